/// @file
/// The DoFs of a lower degree, from those of a higher. deal.II side.
//: ## A lower degree
//:
//: The first coarse level has our mesh and half our degree. deal.II could number its DoFs, but it
//: would walk through all faces and edges again, and find out what our list of cells already knows:
//: which cells share what.
//:
//: So each coarse node borrows the number of the nearest fine node. From Q4 to Q2 those are the
//: nodes 0, 2 and 4 along each axis. Two cells that share the coarse node then agree on its number,
//: because they share the fine one. A borrowed node lies on the same face or edge as the coarse one.
//: So fixed DoFs keep their marks, and step 4's swapped indices and masks stay right.
#pragma once

#include "device.h"

#include "step-06-mpi/partition.h"

#include <deal.II/base/quadrature_lib.h>
#include <deal.II/lac/la_parallel_vector.h>

namespace course {

//: There is one catch. From Q3 to Q2, the middle of an edge is as near to node 1 as to node 2, and
//: two neighbours may walk along that edge in opposite directions. So we list all nearest nodes,
//: and take the one whose DoF has the least number.

/// For each node of a cell of degree `coarse`, the nearest nodes of degree `fine`.
inline std::vector<std::vector<int>> nearest_nodes(const int dim, const int fine, const int coarse)
{
  if (dim == 0)
    return {{0}};
  std::vector<std::vector<int>> result;
  for (const std::vector<int> &lines : nearest_nodes(dim - 1, fine, coarse))
    for (int j = 0; j <= coarse; ++j) {
      std::vector<int> &nearest = result.emplace_back();
      for (int i = 0; i <= fine; ++i)
        if (2 * std::abs(i * coarse - j * fine) <= coarse) // within half a fine step
          for (const int line : lines)
            nearest.push_back(line * (fine + 1) + i);
    }
  return result;
}

//: The borrowed numbers have gaps. To close them, each rank counts through the borrowed DoFs that it
//: owns, and starts where the ranks before it have ended. `MPI_Scan` gives such running sums. A vector of
//: deal.II's carries the new numbers to the ghosts.

/// The cells of `fine`, with the coarser_degree(). All ranks must call it.
template <int dim>
LocalCells<dim> lower_degree(const LocalCells<dim> &fine)
{
  const int from = int(fine.cells.nodes.size()) - 1, degree = coarser_degree(from);
  CellList<dim> cells = with_same_shapes(fine.cells);
  cells.nodes = coordinates_of(dealii::QGaussLobatto<1>(degree + 1));
  cells.points = coordinates_of(dealii::QGauss<1>(degree + 1));
  cells.weights = dealii::QGauss<1>(degree + 1).get_weights();

  const auto nearest = nearest_nodes(dim, from, degree);
  std::vector<bool> is_borrowed(fine.cells.n_dofs);
  cells.dof_indices.reserve(cells.masks.size() * nearest.size());
  for (std::size_t c = 0; c < cells.masks.size(); ++c)
    for (const std::vector<int> &nodes : nearest) {
      const Index *indices = indices_of(fine.cells, c);
      Index least = indices[nodes[0]];
      for (const int node : nodes)
        least = std::min(least, indices[node]);
      cells.dof_indices.push_back(least);
      is_borrowed[unmarked(least)] = true;
    }

  const unsigned n_fine = fine.partitioner->locally_owned_size();
  Index first = 0, n_owned = std::count(is_borrowed.begin(), is_borrowed.begin() + n_fine, true);
  MPI_Scan(&n_owned, &first, 1, MPI_INT64_T, MPI_SUM, MPI_COMM_WORLD);
  first -= n_owned;
  dealii::IndexSet owned(dealii::Utilities::MPI::sum(std::uint64_t(n_owned), MPI_COMM_WORLD));
  owned.add_range(first, first + n_owned);

  dealii::LinearAlgebra::distributed::Vector<double> numbers(fine.partitioner);
  for (unsigned i = 0; i < n_fine; ++i)
    if (is_borrowed[i])
      numbers.local_element(i) = double(first++);
  numbers.update_ghost_values();
  const auto number = [&](const Index i) { return Index(numbers.local_element(i)); };
  for (Index &i : cells.dof_indices)
    i = i < 0 ? ~number(~i) : number(i);
  for (const Index i : fine.cells.constrained_dofs)
    if (is_borrowed[i])
      cells.constrained_dofs.push_back(number(i));
  return {std::move(cells), owned};
}

} // namespace course
