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
      : DistributedOperator<dim>({space.cells(), space.dof_handler.locally_owned_dofs()}, equation,
                                 cell_values, overlap),
        space(space)
  {
  }

  //: The boundary values are looked up by global number, for owned DoFs and ghosts alike. So the
  //: lift needs no message.

  /// The boundary values at the fixed DoFs, and zeros at the free ones.
  SolverVector<double> lift() const
  {
    std::vector<double> g(this->matrix_free.n_dofs());
    for (unsigned i = 0; i < g.size(); ++i)
      g[i] = space.constraints.get_inhomogeneity(this->partitioner->local_to_global(i));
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
};

} // namespace course
