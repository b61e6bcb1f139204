/// @file
/// An equation's linear system on a distributed mesh. deal.II side.
//: ## The system
//:
//: A system is an operator that knows its `Space`, and so its boundary values. deal.II's error
//: estimator and its output want more ghosts than our operator has, so the solution moves into a
//: vector of deal.II's when it reaches the host.
#pragma once

#include "distributed_operator.h"

#include "step-05-helmholtz/space.h"

#include <deal.II/dofs/dof_tools.h>
#include <deal.II/lac/la_parallel_vector.h>

#include <optional>

namespace course {

/// The linear system on many ranks.
template <int dim>
class DistributedSystem : public DistributedOperator<dim> {
public:
  using Vector = DistributedVector<double>;                              ///< on the device
  using HostVector = dealii::LinearAlgebra::distributed::Vector<double>; ///< on the host

  /// `space` must outlive it.
  DistributedSystem(const Space<dim> &space, const Factory<dim> &equation,
                    const CellValues &cell_values = {}, const bool overlap = true)
      : DistributedSystem(space, local_cells(space), equation, cell_values, overlap)
  {
  }

  /// This rank's cells, for step 7. The first call gets the list that the operator was made from.
  LocalCells<dim> take_cells() const
  {
    return kept ? *std::exchange(kept, std::nullopt) : local_cells(space);
  }

  //: The boundary values are looked up by global number, for owned DoFs and ghosts alike. So the
  //: lift needs no message.

  /// The boundary values at the fixed DoFs, and zeros at the free ones.
  SolverVector<double> lift() const
  {
    std::vector<double> g(this->matrix_free.n_dofs());
    const Partitioner &numbers = *this->partitioner;
    for (const auto &line : space.constraints.get_lines())
      if (numbers.in_local_range(line.index) || numbers.is_ghost_entry(line.index))
        g[numbers.global_to_local(line.index)] = line.inhomogeneity;
    return SolverVector<double>(g);
  }

  /// The solution `u`, with its constrained entries and deal.II's ghosts filled in. The mapping
  /// learns its ghost cells' shapes too.
  HostVector to_host(const Vector &u) const
  {
    HostVector solution(space.dof_handler.locally_owned_dofs(),
                        dealii::DoFTools::extract_locally_relevant_dofs(space.dof_handler),
                        MPI_COMM_WORLD);
    std::copy_n(u.to_host().begin(), solution.locally_owned_size(), solution.begin());
    space.constraints.distribute(solution);
    solution.update_ghost_values();
    space.mapping.update_ghost_cells();
    return solution;
  }

  const Space<dim> &space; ///< the DoFs

private:
  DistributedSystem(const Space<dim> &space, LocalCells<dim> &&cells, const Factory<dim> &equation,
                    const CellValues &cell_values, const bool overlap)
      : DistributedOperator<dim>(cells, equation, cell_values, overlap), space(space),
        kept(std::move(cells))
  {
  }

  static LocalCells<dim> local_cells(const Space<dim> &space)
  {
    return {space.cells(), space.dof_handler.locally_owned_dofs()};
  }

  mutable std::optional<LocalCells<dim>> kept;
};

} // namespace course
