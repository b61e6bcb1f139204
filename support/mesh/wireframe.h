/// @file
/// Edges and vertices of an unrefined mesh, and all that they have been split into. deal.II side.
#pragma once

#include <deal.II/grid/tria.h>
#include <deal.II/grid/tria_accessor.h>
#include <deal.II/grid/tria_iterator.h>

#include <set>

namespace course {

/// Some edges and vertices of a mesh.
struct Wireframe {
  /// Those on the edges of the unrefined faces that have one of the boundary `ids`.
  template <int dim>
  Wireframe(const dealii::Triangulation<dim> &mesh, const std::set<dealii::types::boundary_id> &ids)
      : edges(mesh.n_raw_lines()), vertices(mesh.n_vertices())
  {
    for (const auto &cell : mesh.cell_iterators_on_level(0))
      for (const auto &face : cell->face_iterators())
        if (ids.count(face->boundary_id()) > 0) {
          if constexpr (dim == 2)
            mark(face);
          else
            for (const unsigned l : face->line_indices())
              mark(face->line(l));
        }
  }

  /// Adds `edge`, its ends, and its children.
  template <typename Edge>
  void mark(const Edge &edge)
  {
    edges[edge->index()] = vertices[edge->vertex_index(0)] = vertices[edge->vertex_index(1)] = true;
    for (unsigned c = 0; c < edge->n_children(); ++c)
      mark(edge->child(c));
  }

  /// Calls `f(i)` for each DoF `i` of `cell` that lies on the frame. The element is an FE_Q.
  template <typename Cell, typename F>
  void for_each_dof(const Cell &cell, const F &f) const
  {
    // deal.II lists a cell's DoFs on vertices first, and then those inside edges.
    bool touches = false;
    for (const unsigned v : cell->vertex_indices())
      if (vertices[cell->vertex_index(v)]) {
        touches = true;
        f(v);
      }
    const unsigned n = cell->get_fe().dofs_per_line;
    if (touches)
      for (const unsigned l : cell->line_indices())
        for (unsigned i = 0; i < n && edges[cell->line_index(l)]; ++i)
          f(cell->n_vertices() + l * n + i);
  }

  std::vector<bool> edges;    ///< by deal.II's index
  std::vector<bool> vertices; ///< likewise
};

} // namespace course
