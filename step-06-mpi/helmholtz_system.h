/// @file
/// Step 5's problem on many ranks, for its `run_cycles`. deal.II side.
//: ## One user
//:
//: Nothing above knows which equation it solves. Here we choose one, for the first time in this
//: step: the constructor passes on Helmholtz's factory. The class then stands where step 5's
//: `System` stood.
#pragma once

#include "distributed_system.h"

#include "step-05-helmholtz/solve.h"
#include "support/output/timeline.h"

namespace course {

/// The linear system of the problem that the options describe.
template <int dim>
class HelmholtzSystem : public DistributedSystem<dim> {
public:
  using Vector = DistributedVector<double>; ///< on the device

  /// Sets up the operator. With `--timeline`, it also records one product.
  explicit HelmholtzSystem(const Discretization<dim> &space)
      : DistributedSystem<dim>(space, helmholtz<dim>(space.coefficient()), {},
                               space.problem.options.overlap),
        options(space.problem.options)
  {
    if (!options.timeline.empty()) {
      Vector src = this->make_vector(), dst = this->make_vector();
      write_timeline(options.timeline, fence,
                     [&](const auto &mark) { this->vmult(dst, src, mark); });
    }
  }

  /// The preconditioner that the options ask for.
  AnyPreconditioner<Vector> preconditioner(const Vector &inverse_diagonal) const
  {
    return make_preconditioner(*this, inverse_diagonal, options.preconditioner);
  }

protected:
  const Options &options; ///< the problem's
};

} // namespace course
