// The two meshes of the races.
#pragma once

#include <deal.II/grid/grid_generator.h>

#include <string>

/// The course's built-in shell if that is `name`, or else its cube.
inline dealii::Triangulation<3> mesh_named(const std::string &name, const int refinements)
{
  dealii::Triangulation<3> mesh;
  if (name == "shell")
    dealii::GridGenerator::hyper_shell(mesh, dealii::Point<3>(), 0.5, 1., 6);
  else
    dealii::GridGenerator::hyper_cube(mesh);
  mesh.refine_global(refinements);
  return mesh;
}
