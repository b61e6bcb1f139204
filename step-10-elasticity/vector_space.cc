//: ### The layout
//:
//: One function decides where an unknown lives. Step 6 wants each rank to own one range of entries. So
//: a rank with $m$ nodes keeps $m$ entries of the first component, then $m$ of the second, and so on.
#include "vector_space.h"

#include "support/core/threads.h"

namespace course {

template <int dim>
Index VectorSpace<dim>::entry(const Index node, const int c) const
{
  const auto next = std::upper_bound(firsts.begin(), firsts.end(), node);
  const Index first = *std::prev(next), n_owned = *next - first;
  return components * first + c * n_owned + (node - first);
}

//: The list of cells is the scalar one, with each cell's indices and its mask once for each component.
//: Each index has a mark of its own. So a node may be fixed along $x$ and free along $y$, and no kernel
//: needs to hear of it.

template <int dim>
LocalCells<dim> VectorSpace<dim>::list_cells() const
{
  CellList<dim> list = nodes.cells();
  const std::size_t n = dofs_per_cell(list);
  std::vector<Index> indices(components * list.dof_indices.size()), constrained;
  std::vector<Mask> masks(components * list.size());
  in_pieces(masks.size(), 1024, [&](const std::size_t begin, const std::size_t end) {
    for (std::size_t slot = begin; slot < end; ++slot) {
      const int c = int(slot % components);
      masks[slot] = list.masks[slot / components];
      for (std::size_t i = 0; i < n; ++i) {
        const Index node = indices_of(list, slot / components)[i];
        indices[slot * n + i] = fixed[c].count(node) > 0 ? ~entry(node, c) : entry(node, c);
      }
    }
  });
  for (int c = 0; c < components; ++c) {
    for (const Index hanging : list.constrained_dofs)
      constrained.push_back(entry(hanging, c));
    for (const auto &[node, where] : fixed[c])
      constrained.push_back(entry(node, c));
  }
  std::sort(constrained.begin(), constrained.end());

  list.components = components;
  list.dof_indices.swap(indices);
  list.masks.swap(masks);
  list.constrained_dofs.swap(constrained);
  const unsigned rank = dealii::Utilities::MPI::this_mpi_process(MPI_COMM_WORLD);
  dealii::IndexSet owned(list.n_dofs *= components);
  owned.add_range(components * firsts[rank], components * firsts[rank + 1]);
  return {std::move(list), owned};
}

//: Step 6 now finds the ghosts of that list, and step 7 its lower degrees and its patches. Multigrid
//: asks only one thing of us: the same kind of list on a coarser mesh.

template <int dim>
Hierarchy<dim> VectorSpace<dim>::hierarchy() const
{
  return {nodes.dof_handler.get_triangulation(), cells, [this](const auto &coarser) {
            const Space<dim> linear(coarser, 1, {}, nodes.mapping.get_degree());
            return VectorSpace(linear, components, supports).cells;
          }};
}

//> The constructor, the boundary values, and the way back to deal.II

static std::vector<Index> firsts_of_ranks(const Index n_owned)
{
  std::vector<Index> firsts{0};
  for (const Index n : dealii::Utilities::MPI::all_gather(MPI_COMM_WORLD, n_owned))
    firsts.push_back(firsts.back() + n);
  return firsts;
}

template <int dim>
VectorSpace<dim>::VectorSpace(const Space<dim> &nodes, const int components,
                              std::vector<Support<dim>> given)
    : nodes(nodes), components(components), supports(std::move(given)),
      fixed(find_fixed_nodes(nodes, components, supports)),
      firsts(firsts_of_ranks(nodes.dof_handler.n_locally_owned_dofs())), cells(list_cells())
{
}

template <int dim>
SolverVector<double> VectorSpace<dim>::lift() const
{
  HostVector g(cells.partitioner);
  for (int c = 0; c < components; ++c)
    for (const auto &[node, where] : fixed[c])
      if (g.in_local_range(entry(node, c)))
        g(entry(node, c)) = supports[where.support].g->value(where.x);
  g.update_ghost_values();
  return SolverVector<double>(std::vector<double>(g.begin(), g.begin() + cells.cells.n_dofs));
}

template <int dim>
auto VectorSpace<dim>::to_host(const SolverVector<double> &u) const -> Field
{
  const std::vector<double> entries = u.to_host();
  const dealii::IndexSet &owned = nodes.dof_handler.locally_owned_dofs();
  const auto relevant = dealii::DoFTools::extract_locally_relevant_dofs(nodes.dof_handler);
  Field field(components);
  for (int c = 0; c < components; ++c) {
    field[c].reinit(owned, relevant, MPI_COMM_WORLD);
    std::copy_n(entries.begin() + std::ptrdiff_t(c) * owned.n_elements(), owned.n_elements(),
                field[c].begin());
    nodes.constraints.distribute(field[c]);
    field[c].update_ghost_values();
  }
  nodes.mapping.update_ghost_cells();
  return field;
}

template class VectorSpace<2>;
template class VectorSpace<3>;

//<

} // namespace course
