/// @file
/// The curved shapes of a file's cells, for a mesh and all its refinements. deal.II side.
///
/// The triangulation keeps straight cells. A cell's true shape is its straight one plus a *bulge*,
/// which is quadratic on each unrefined cell. Children take their part of it, so no gap can open.
#pragma once

#include <deal.II/grid/manifold.h>
#include <deal.II/grid/tria.h>
#include <deal.II/grid/tria_accessor.h>
#include <deal.II/grid/tria_iterator.h>

#include <memory>

namespace course {

/// The nodes of a cell of second order: three along each axis.
template <int dim>
inline constexpr int n_quadratic_nodes = dim == 2 ? 9 : 27;

/// The point of the unit cell that has node `node`, in lexicographic order.
template <int dim>
dealii::Point<dim> quadratic_node(int node)
{
  dealii::Point<dim> unit;
  for (int d = 0; d < dim; ++d, node /= 3)
    unit[d] = 0.5 * (node % 3);
  return unit;
}

/// The shape function of `node` at `unit`, or its derivative along the axis `derivative`.
template <int dim>
double quadratic_shape(int node, const dealii::Point<dim> &unit, const int derivative = -1)
{
  double product = 1;
  for (int d = 0; d < dim; ++d, node /= 3) {
    const double x = unit[d];
    const double values[] = {(1 - x) * (1 - 2 * x), 4 * x * (1 - x), x * (2 * x - 1)};
    const double slopes[] = {4 * x - 3, 4 - 8 * x, 4 * x - 1};
    product *= d == derivative ? slopes[node % 3] : values[node % 3];
  }
  return product;
}

/// The bulges of a mesh. It is the manifold of its cells, so that each copy of the mesh has them.
template <int dim>
class Bulges : public dealii::FlatManifold<dim> {
public:
  /// For each unrefined cell and each of its nodes, the way from the straight cell to the curved.
  using Nodes = std::vector<dealii::Tensor<1, dim>>;

  /// Shares `nodes` with its copies.
  explicit Bulges(std::shared_ptr<const Nodes> nodes) : nodes(std::move(nodes)) {}

  /// Those of `mesh`, or null if it has none.
  static const Bulges *of(const dealii::Triangulation<dim> &mesh)
  {
    return mesh.n_levels() == 0 ? nullptr
                                : dynamic_cast<const Bulges *>(&mesh.begin(0)->get_manifold());
  }

  /// Where the curved `cell` has the point `unit`.
  dealii::Point<dim> place(typename dealii::Triangulation<dim>::cell_iterator cell,
                           dealii::Point<dim> unit) const
  {
    using Info = dealii::GeometryInfo<dim>;
    const dealii::Point<dim> origin = cell->vertex(0);
    dealii::Tensor<1, dim> offset;
    for (const unsigned v : cell->vertex_indices())
      offset += (cell->vertex(v) - origin) * Info::d_linear_shape_function(unit, v);

    for (; cell->level() > 0; cell = cell->parent()) {
      unsigned child = 0;
      while (cell->parent()->child_index(child) != cell->index())
        ++child;
      unit = (unit + Info::unit_cell_vertex(child)) / 2;
    }
    const std::size_t first = std::size_t(cell->index()) * n_quadratic_nodes<dim>;
    for (int node = 0; node < n_quadratic_nodes<dim>; ++node)
      offset += (*nodes)[first + node] * quadratic_shape(node, unit);
    return origin + offset;
  }

  /// For the triangulation.
  std::unique_ptr<dealii::Manifold<dim>> clone() const override
  {
    return std::make_unique<Bulges>(nodes);
  }

private:
  std::shared_ptr<const Nodes> nodes;
};

/// The middle of `cell`, also if it has a bulge.
template <typename Cell>
auto centre_of(const Cell &cell)
{
  constexpr int dim = Cell::AccessorType::dimension;
  const auto *const bulges = Bulges<dim>::of(cell->get_triangulation());
  return bulges ? bulges->place(cell, quadratic_node<dim>(n_quadratic_nodes<dim> / 2))
                : cell->center();
}

} // namespace course
