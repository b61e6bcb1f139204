// deal.II would copy the fine mesh and then coarsen the copy, which keeps the room of all its cells.
// We coarsen only p4est's list of leaves, and let a new mesh grow to it from the unrefined cells.
#include "support/mesh/coarser_mesh.h"

#include "support/dealii_versions.h"
#include "support/errors.h"

#include <deal.II/distributed/p4est_wrappers.h>
#include <deal.II/distributed/tria.h>
#include <deal.II/grid/grid_tools.h>
#include <deal.II/grid/manifold.h>

#include <optional>
#include <set>

namespace course {
namespace {

template <int dim>
void copy_unrefined_cells(const dealii::Triangulation<dim> &from, dealii::Triangulation<dim> &to)
{
  std::vector<dealii::Point<dim>> vertices;
  std::vector<dealii::CellData<dim>> cells(from.n_cells(0));
  for (const auto &cell : from.cell_iterators_on_level(0))
    for (const unsigned v : cell->vertex_indices()) {
      const unsigned vertex = cells[cell->index()].vertices[v] = cell->vertex_index(v);
      vertices.resize(std::max<std::size_t>(vertices.size(), vertex + 1));
      vertices[vertex] = cell->vertex(v);
    }
  to.create_triangulation(vertices, cells, dealii::SubCellData());

  std::set<dealii::types::manifold_id> manifolds{dealii::numbers::flat_manifold_id};
  const auto copy_manifold = [&](const auto &old, const auto &copy) {
    if (manifolds.insert(old->manifold_id()).second)
      to.set_manifold(old->manifold_id(), old->get_manifold());
    copy->set_manifold_id(old->manifold_id());
  };
  auto copy = to.begin(0);
  for (const auto &cell : from.cell_iterators_on_level(0)) {
    copy->set_material_id(cell->material_id());
    copy_manifold(cell, copy);
    for (const unsigned f : cell->face_indices()) {
      copy_manifold(cell->face(f), copy->face(f));
      if (cell->at_boundary(f))
        copy->face(f)->set_boundary_id(cell->face(f)->boundary_id());
    }
    if constexpr (dim == 3)
      for (const unsigned l : cell->line_indices())
        copy_manifold(cell->line(l), copy->line(l));
    ++copy;
  }
}

/// A user may have moved vertices, or set materials, after the refinement. `coarse` takes them from
/// the same cell of `fine`. Where this rank's `fine` lacks that cell, it moves with its parent.
template <int dim>
void follow(const dealii::Triangulation<dim> &fine, dealii::Triangulation<dim> &coarse)
{
  using Cell = typename dealii::Triangulation<dim>::cell_iterator;
  using Info = dealii::GeometryInfo<dim>;
  std::vector<std::optional<dealii::Tensor<1, dim>>> shifts(coarse.n_vertices());
  const auto compare = [&](const auto &self, const Cell &ours, const Cell &theirs) -> void {
    ours->recursively_set_material_id(theirs->material_id());
    for (const unsigned v : ours->vertex_indices())
      shifts[ours->vertex_index(v)] = theirs->vertex(v) - ours->vertex(v);
    for (unsigned c = 0; c < std::min(ours->n_children(), theirs->n_children()); ++c)
      self(self, ours->child(c), theirs->child(c));
  };
  Cell theirs = fine.begin(0);
  for (const Cell &ours : coarse.cell_iterators_on_level(0))
    compare(compare, ours, theirs++);

  for (const Cell &parent : coarse.cell_iterators())
    for (unsigned c = 0; c < parent->n_children(); ++c)
      for (const unsigned v : parent->vertex_indices())
        if (auto &shift = shifts[parent->child(c)->vertex_index(v)]; !shift) {
          const auto unit = Info::child_to_cell_coordinates(Info::unit_cell_vertex(v), c);
          shift.emplace();
          for (const unsigned w : parent->vertex_indices())
            *shift += Info::d_linear_shape_function(unit, w) * *shifts[parent->vertex_index(w)];
        }
  for (const Cell &cell : coarse.active_cell_iterators())
    for (const unsigned v : cell->vertex_indices())
      cell->vertex(v) += *std::exchange(shifts[cell->vertex_index(v)], dealii::Tensor<1, dim>());
}

} // namespace

template <int dim>
std::unique_ptr<const dealii::Triangulation<dim>>
coarser_mesh(const dealii::Triangulation<dim> &fine)
{
  using Mesh = dealii::parallel::distributed::Triangulation<dim>;
  using Types = dealii::internal::p4est::types<dim>;
  using P4est = dealii::internal::p4est::functions<dim>;
  const auto *const distributed = dynamic_cast<const Mesh *>(&fine);
  require(distributed != nullptr, "multigrid needs a parallel::distributed::Triangulation.");

  const std::shared_ptr<typename Types::forest> forest(
      P4est::copy_forest(const_cast<typename Types::forest *>(distributed->get_p4est()), 0),
      P4est::destroy);
  constexpr int keep_families = 1;
  const auto always = [](typename Types::forest *, typename Types::topidx,
                         typename Types::quadrant **) { return 1; };
  P4est::partition(forest.get(), keep_families, nullptr);
  P4est::coarsen(forest.get(), /* recursively: */ 0, always, nullptr);
  P4est::balance(
      forest.get(),
      typename Types::balance_type(dim == 2 ? int(P4EST_CONNECT_FULL) : int(P8EST_CONNECT_FULL)),
      nullptr);
  P4est::partition(forest.get(), keep_families, nullptr);

  auto coarse = std::make_unique<Mesh>(communicator(fine));
  copy_unrefined_cells(fine, *coarse);
  coarse->load(forest.get());
  follow(fine, *coarse);
  return coarse;
}

template decltype(coarser_mesh<2>) coarser_mesh<2>;
template decltype(coarser_mesh<3>) coarser_mesh<3>;

} // namespace course
