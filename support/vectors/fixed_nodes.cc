// A cell can tell by itself which of its nodes are fixed, so all ranks agree without a message.
#include "step-10-elasticity/vector_space.h"

#include "support/mesh/wireframe.h"

#include <deal.II/fe/fe_nothing.h>
#include <deal.II/fe/fe_values.h>

namespace course {
namespace {

/// The edges of the unrefined faces of `support`, and its own curves and points.
template <int dim>
Wireframe frame_of(const dealii::Triangulation<dim> &mesh, const Support<dim> &support)
{
  Wireframe frame(mesh, support.ids);
  for (const auto &[index, from, to] : support.stretches) {
    const dealii::CellAccessor<dim> cell(&mesh, 0, int(index));
    frame.vertices[cell.vertex_index(from)] = true;
    for (const unsigned l : cell.line_indices())
      if (std::set{cell.line(l)->vertex_index(0), cell.line(l)->vertex_index(1)} ==
          std::set{cell.vertex_index(from), cell.vertex_index(to)})
        frame.mark(cell.line(l));
  }
  return frame;
}

} // namespace

template <int dim>
FixedNodes<dim> find_fixed_nodes(const Space<dim> &nodes, const int components,
                                 const std::vector<Support<dim>> &supports)
{
  const dealii::FiniteElement<dim> &element = nodes.dof_handler.get_fe();
  const dealii::FE_Nothing<dim> nothing;
  dealii::FEValues<dim> at_nodes(nodes.mapping, nothing,
                                 dealii::Quadrature<dim>(element.get_unit_support_points()),
                                 dealii::update_quadrature_points);
  std::vector<Wireframe> frames;
  for (const Support<dim> &support : supports)
    frames.push_back(frame_of(nodes.dof_handler.get_triangulation(), support));

  FixedNodes<dim> fixed(components);
  std::vector<dealii::types::global_dof_index> numbers(element.dofs_per_cell);
  for (const auto &cell : nodes.dof_handler.active_cell_iterators()) {
    if (cell->is_artificial())
      continue;
    bool is_open = false;
    const bool has_faces = cell->at_boundary();
    for (std::size_t s = 0; s < supports.size(); ++s) {
      const auto fix = [&](const unsigned i) {
        if (!std::exchange(is_open, true)) {
          cell->get_dof_indices(numbers);
          if (cell->is_locally_owned())
            at_nodes.reinit(typename dealii::Triangulation<dim>::cell_iterator(cell));
        }
        if (nodes.constraints.is_constrained(numbers[i]))
          return;
        FixedNode<dim> &node = fixed[supports[s].component][numbers[i]];
        node.support = std::max(node.support, s);
        if (cell->is_locally_owned())
          node.x = at_nodes.quadrature_point(i);
      };
      frames[s].for_each_dof(cell, fix);
      for (unsigned side = 0; has_faces && side < cell->n_faces(); ++side)
        if (supports[s].ids.count(cell->face(side)->boundary_id()) > 0)
          for (unsigned i = 0; i < element.dofs_per_cell; ++i)
            if (element.has_support_on_face(i, side))
              fix(i);
    }
  }
  return fixed;
}

template decltype(find_fixed_nodes<2>) find_fixed_nodes<2>;
template decltype(find_fixed_nodes<3>) find_fixed_nodes<3>;

} // namespace course
