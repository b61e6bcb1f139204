//: A gas at rest must stay at rest. Its pressure pushes on each cell from all sides, and the cell's term must cancel that exactly. It does if our $p + 1$
//: points integrate the terms with $J^{-1} \det J$ exactly. In 3D those have twice the mapping's degree, and so we may have to lower it.
#include "dg_space.h"

#include "support/mesh/support_points.h"

#include <deal.II/base/quadrature_lib.h>
#include <deal.II/fe/fe_dgq.h>

#include <numeric>

namespace course {

template <int dim>
DgSpace<dim>::DgSpace(const dealii::Triangulation<dim> &mesh, const int degree,
                      const int mapping_degree, const int components)
    : components(components),
      mapping(mesh, std::min(mapping_degree, dim == 3 ? degree / 2 + 1 : degree + 2),
              /* may_flatten: */ true),
      dof_handler(mesh)
{
  //> The cells, and the faces that they and the ghost cells have
  dof_handler.distribute_dofs(dealii::FE_DGQ<dim>(degree));
  mapping.update_ghost_cells();
  std::vector<Cell<dim>> seen = owned_cells(dof_handler);
  const std::size_t n_cells = seen.size(), per_cell = dof_handler.get_fe().dofs_per_cell;
  for (const Cell<dim> &cell : dof_handler.active_cell_iterators())
    if (cell->is_ghost())
      seen.push_back(cell);

  cells.nodes = coordinates_of(dealii::QGaussLobatto<1>(degree + 1));
  cells.points = coordinates_of(dealii::QGauss<1>(degree + 1));
  cells.weights = dealii::QGauss<1>(degree + 1).get_weights();
  cells.mapping_nodes = coordinates_of(dealii::QGaussLobatto<1>(mapping.get_degree() + 1));
  cells.support_points = all_support_points<dim>(mapping, seen);
  faces = pair_faces(seen, cells, components);

  const Index n_owned = Index(n_cells * components * per_cell);
  const Index first = n_cells > 0 ? Index(dof_handler.locally_owned_dofs().nth_index_in_set(0)) : 0;
  cells.support_points.resize(n_cells * dim *
                              std::size_t(std::pow(cells.mapping_nodes.size(), dim)));
  cells.components = components;
  cells.masks.resize(n_cells * components);
  cells.parts.resize(n_cells);
  cells.dof_indices.resize(n_owned);
  for (std::size_t c = 0; c < n_cells; ++c)
    std::iota(&cells.dof_indices[c * components * per_cell],
              cells.dof_indices.data() + (c + 1) * components * per_cell,
              first_entry(seen[c], components) - first * components);
  dealii::IndexSet owned(dof_handler.n_dofs() * components);
  owned.add_range(first * components, first * components + n_owned);
  //<

  //: Only the faces read ghosts. So we hand them to step 6 in place of the cells, and get local numbers back, and a `border` part.
  //: Then we mark what is not ours to write to.

  LocalCells<dim - 1> local(std::move(faces.flat), owned);
  partitioner = local.partitioner;
  CellList<dim - 1> &flat = faces.flat = std::move(local.cells);
  for (Index &index : flat.dof_indices)
    if (index >= n_owned)
      index = ~index;
  std::replace(flat.parts.begin(), flat.parts.end(), int(inner_after), int(inner_before));

  const Index per_side = Index(components * dofs_per_cell(flat));
  for (const Index face : faces.on_boundary) {
    flat.parts[face] = border;
    for (Index i = 0; i < per_side; ++i) {
      outside.push_back(flat.n_dofs++);
      flat.dof_indices[(2 * face + 1) * per_side + i] = ~outside.back();
    }
  }
  cells.n_dofs = flat.n_dofs;
}

template struct DgSpace<2>;
template struct DgSpace<3>;

} // namespace course
