/// @file
/// Finds the ways in which a solid could move without straining. deal.II side. Link `vectors`.
#pragma once

#include "step-10-elasticity/vector_space.h"

namespace course {

/// Throws an InputError that describes a motion, if the `supports` leave one free. Pieces of the mesh
/// that share no face move by themselves, but stay joined where they share an edge or a vertex.
template <int dim>
void require_held(const dealii::Triangulation<dim> &mesh,
                  const std::vector<Support<dim>> &supports);

} // namespace course
