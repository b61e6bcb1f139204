//: We take as ghosts only the DoFs that our cells really read. That is one layer of nodes, and far
//: fewer than the whole layer of cells that deal.II calls *locally relevant*. Hanging nodes need no
//: thought: step 4 has already swapped in the coarse neighbour's DoFs, and if those live elsewhere,
//: they become ghosts like any other.
#include "partition.h"

#include <algorithm>

namespace course {

template <int dim>
LocalCells<dim>::LocalCells(CellList<dim> global, const dealii::IndexSet &owned)
    : cells(std::move(global))
{
  const Index n_owned = owned.n_elements(), first = n_owned > 0 ? owned.nth_index_in_set(0) : 0;
  std::vector<dealii::types::global_dof_index> foreign;
  if (n_owned < owned.size())
    for (const Index marked : cells.dof_indices)
      if (const Index i = unmarked(marked); i < first || i >= first + n_owned)
        foreign.push_back(i);
  std::sort(foreign.begin(), foreign.end());
  dealii::IndexSet ghosts(owned.size());
  ghosts.add_indices(foreign.begin(), std::unique(foreign.begin(), foreign.end()));
  partitioner = std::make_shared<Partitioner>(owned, ghosts, MPI_COMM_WORLD);
  cells.n_dofs = n_owned + partitioner->n_ghost_indices();
  if (n_owned == owned.size()) // With all DoFs on one rank, its numbers are the global ones.
    return;

  const auto local = [&](const Index i) { return Index(partitioner->global_to_local(i)); };
  for (Index &i : cells.dof_indices)
    i = i < 0 ? ~local(~i) : local(i);

  // The owner alone gives a constrained DoF its row of the identity.
  std::vector<Index> constrained;
  for (const Index i : cells.constrained_dofs)
    if (owned.is_element(i))
      constrained.push_back(local(i));
  cells.constrained_dofs = constrained;

  //: A cell that has a ghost must wait for a message. The others need not, and we split them in two
  //: halves, one to fill each wait.

  for (std::size_t c = 0; c < cells.size(); ++c) {
    const Index *indices = indices_of(cells, c * cells.components);
    if (*std::max_element(indices, indices_of(cells, (c + 1) * cells.components)) >= n_owned)
      cells.parts[c] = border;
    else
      cells.parts[c] = c < cells.size() / 2 ? inner_before : inner_after;
  }
}

template struct LocalCells<1>;
template struct LocalCells<2>;
template struct LocalCells<3>;

} // namespace course
