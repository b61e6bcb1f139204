//> The details of that
//: The element knows where each lexicographic node stands in deal.II's own order, which deal.II
//: calls *hierarchic*. The same table finds the nodes along $x$: they are the first $p + 1$.
#include "list_cells.h"

#include "support/core/cell_lists.h"
#include "support/core/threads.h"
#include "support/errors.h"
#include "support/mesh/support_points.h"

#include <deal.II/base/quadrature_lib.h>
#include <deal.II/fe/fe_q.h>
#include <deal.II/fe/fe_tools.h>

namespace course {

template <int dim>
LexicographicIndices<dim>::LexicographicIndices(const dealii::DoFHandler<dim> &dof_handler)
{
  require(dof_handler.get_fe_collection().size() == 1,
          "the DoFHandler has no element, or several (hp). Call distribute_dofs with one FE_Q.");
  const auto *element = dynamic_cast<const dealii::FE_Q<dim> *>(&dof_handler.get_fe());
  if (element == nullptr)
    throw InputError("the element " + dof_handler.get_fe().get_name() +
                     " is not supported. Use FE_Q, on quadrilaterals or hexahedra, not triangles.");
  numbering = element->get_poly_space_numbering_inverse();
  by_kind.resize(numbering.size());
}

template <int dim>
void LexicographicIndices<dim>::get(const Cell<dim> &cell, Index *indices)
{
  cell->get_dof_indices(by_kind);
  for (std::size_t i = 0; i < numbering.size(); ++i)
    indices[i] = by_kind[numbering[i]];
}

template <int dim>
std::vector<double> nodes_of(const dealii::FiniteElement<dim> &element)
{
  const auto numbering =
      dealii::FETools::lexicographic_to_hierarchic_numbering<dim>(element.degree);
  std::vector<double> nodes;
  for (unsigned i = 0; i <= element.degree; ++i)
    nodes.push_back(element.unit_support_point(numbering[i])[0]);
  return nodes;
}

//: A cell's shape is a polynomial too. `MappingQ` finds its support points by asking the mesh where
//: its curved boundaries lie. That is slow, so `in_pieces` lets the host's threads share the cells.

template <int dim>
std::vector<double> all_support_points(const dealii::MappingQ<dim> &mapping,
                                       const std::vector<Cell<dim>> &cells)
{
  const auto numbering =
      dealii::FETools::lexicographic_to_hierarchic_numbering<dim>(mapping.get_degree());
  std::vector<double> coordinates(cells.size() * numbering.size() * dim);
  const auto compute = [&](const std::size_t begin, const std::size_t end) {
    double *next = coordinates.data() + begin * numbering.size() * dim;
    for (std::size_t c = begin; c < end; ++c) {
      const auto points = support_points<dim>(mapping, cells[c]);
      for (const unsigned i : numbering)
        for (int d = 0; d < dim; ++d)
          *next++ = points[i][d];
    }
  };
  in_pieces(cells.size(), 256, compute);
  return coordinates;
}

//: deal.II also keeps the cells that have been refined. We want the others, the *active* ones.
//: Until step 6, our process owns them all.

template <int dim>
std::vector<Cell<dim>> owned_cells(const dealii::DoFHandler<dim> &dof_handler)
{
  std::vector<Cell<dim>> cells;
  for (const auto &cell : dof_handler.active_cell_iterators()) {
    require(cell->level() == 0 || cell->parent()->n_children() == 1U << dim,
            "the mesh has anisotropic refinement. Split cells in all directions at once.");
    // In 2D, deal.II's DoFs and constraints rely on neighbours giving an edge the same direction.
    if constexpr (dim == 2)
      for (const unsigned l : cell->line_indices())
        require(cell->line(l)->vertex_index(0) ==
                    cell->vertex_index(dealii::GeometryInfo<2>::line_to_cell_vertices(l, 0)),
                "two cells give their common edge opposite directions. Call "
                "GridTools::consistently_order_cells before you create the mesh.");
    if (cell->is_locally_owned())
      cells.push_back(cell);
  }
  return cells;
}

//: deal.II writes every constraint as $u_i = \sum_j c_{ij} u_j + b_i$. With an empty sum, the DoF
//: is *fixed*, and we can mark it. Any other constraint would be ignored in silence and give a
//: wrong answer that looks right. So we refuse it by name.

template <int dim>
CellList<dim>
list_cells(const dealii::MappingQ<dim> &mapping, const dealii::DoFHandler<dim> &dof_handler,
           const dealii::AffineConstraints<double> &constraints,
           const dealii::Quadrature<1> &quadrature, const Substitution<dim> &substitute)
{
  LexicographicIndices<dim> lexicographic(dof_handler);
  const dealii::FiniteElement<dim> &element = dof_handler.get_fe();
  const std::vector<Cell<dim>> cells = owned_cells(dof_handler);

  CellList<dim> list;
  list.nodes = nodes_of(element);
  list.points = coordinates_of(quadrature);
  list.weights = quadrature.get_weights();
  list.mapping_nodes = coordinates_of(dealii::QGaussLobatto<1>(mapping.get_degree() + 1));

  list.n_dofs = dof_handler.n_dofs();
  for (const auto &line : constraints.get_lines())
    list.constrained_dofs.push_back(line.index);
  std::sort(list.constrained_dofs.begin(), list.constrained_dofs.end());

  const std::size_t n = element.dofs_per_cell;
  list.dof_indices.resize(cells.size() * n);
  in_pieces(cells.size(), 1024, [&](const std::size_t begin, const std::size_t end) {
    LexicographicIndices<dim> mine = lexicographic;
    for (std::size_t c = begin; c < end; ++c)
      mine.get(cells[c], &list.dof_indices[c * n]);
  });
  for (const Cell<dim> &cell : cells) {
    list.materials.push_back(cell->material_id());
    for (const unsigned side : cell->face_indices())
      if (cell->at_boundary(side))
        list.boundary_faces.push_back(
            {Index(list.size()), int(side), cell->face(side)->boundary_id()});
    list.masks.push_back(substitute ? substitute(cell, &list.dof_indices[list.size() * n]) : 0);
  }
  in_pieces(list.dof_indices.size(), 1 << 16, [&](const std::size_t begin, const std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      if (Index &index = list.dof_indices[i]; constraints.is_constrained(index)) {
        require(constraints.get_constraint_entries(index)->empty(),
                "a constraint ties one DoF to others. Periodic and other general constraints are "
                "not supported; for hanging nodes, use step 4's list_cells_with_masks.");
        index = ~index;
      }
  });
  list.parts.resize(cells.size(), 0);
  list.support_points = all_support_points(mapping, cells);
  return list;
}

//: Memory is fetched in pieces of 32 or 64 bytes. If we number the DoFs in the order in which the
//: cells first read them, most of each piece is wanted at once.

template <int dim>
void renumber_for_cell_loop(dealii::DoFHandler<dim> &dof_handler)
{
  LexicographicIndices<dim> lexicographic(dof_handler);
  const dealii::IndexSet owned = dof_handler.locally_owned_dofs();
  constexpr auto unseen = dealii::numbers::invalid_dof_index;
  std::vector<dealii::types::global_dof_index> numbers(owned.n_elements(), unseen);

  // A process owns one range of numbers, unless its user has renumbered them.
  const bool is_range = owned.is_contiguous() && !numbers.empty();
  const std::size_t first = is_range ? owned.nth_index_in_set(0) : 0;
  std::size_t n_seen = 0;
  std::vector<Index> indices(dof_handler.get_fe().n_dofs_per_cell());
  for (const Cell<dim> &cell : owned_cells(dof_handler)) {
    lexicographic.get(cell, indices.data());
    for (const Index i : indices)
      if (const std::size_t place = is_range ? i - first : owned.index_within_set(i);
          place < numbers.size() && numbers[place] == unseen)
        numbers[place] = is_range ? first + n_seen++ : owned.nth_index_in_set(n_seen++);
  }
  dof_handler.renumber_dofs(numbers);
}

template class LexicographicIndices<1>;
template class LexicographicIndices<2>;
template class LexicographicIndices<3>;
template decltype(nodes_of<2>) nodes_of<2>;
template decltype(nodes_of<3>) nodes_of<3>;
template decltype(all_support_points<2>) all_support_points<2>;
template decltype(all_support_points<3>) all_support_points<3>;
template decltype(owned_cells<2>) owned_cells<2>;
template decltype(owned_cells<3>) owned_cells<3>;
template decltype(list_cells<1>) list_cells<1>;
template decltype(list_cells<2>) list_cells<2>;
template decltype(list_cells<3>) list_cells<3>;
template void renumber_for_cell_loop(dealii::DoFHandler<1> &);
template void renumber_for_cell_loop(dealii::DoFHandler<2> &);
template void renumber_for_cell_loop(dealii::DoFHandler<3> &);

} // namespace course
