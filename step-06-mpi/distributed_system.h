/// @file
/// The linear system on a distributed mesh, for step 5's `run_cycles`. deal.II side.
//: ## The system
//:
//: This class stands where step 5's `System` stood, and has the same three functions. deal.II's
//: error estimator and its output want more ghosts than our operator has, so the solution moves
//: into a vector of deal.II's when it reaches the host.
#pragma once

#include "distributed_operator.h"

#include "step-05-helmholtz/solve.h"
#include "support/output/timeline.h"

#include <deal.II/dofs/dof_tools.h>
#include <deal.II/lac/la_parallel_vector.h>

namespace course {

/// The cells of `space`, in this rank's numbering.
template <int dim>
LocalCells<dim> local_cells(const Discretization<dim> &space)
{
  return {space.cells(), space.dof_handler.locally_owned_dofs()};
}

/// The linear system on many ranks.
template <int dim>
class DistributedSystem : public DistributedOperator<dim> {
public:
  using Vector = DistributedVector<double>;                              ///< on the device
  using HostVector = dealii::LinearAlgebra::distributed::Vector<double>; ///< on the host

  /// Sets up the operator. With `--timeline`, it also records one product.
  explicit DistributedSystem(const Discretization<dim> &space)
      : DistributedOperator<dim>(local_cells(space), space.coefficient(),
                                 space.problem.options.overlap),
        space(space)
  {
    if (!space.problem.options.timeline.empty()) {
      Vector src = this->make_vector(), dst = this->make_vector();
      write_timeline(space.problem.options.timeline, fence,
                     [&](const auto &mark) { this->vmult(dst, src, mark); });
    }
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

  /// The preconditioner that the options ask for.
  AnyPreconditioner<Vector> preconditioner(const Vector &inverse_diagonal) const
  {
    return make_preconditioner(*this, inverse_diagonal, space.problem.options.preconditioner);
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

protected:
  const Discretization<dim> &space; ///< the DoFs and the problem
};

} // namespace course
