/// @file
/// Multigrid for any equation, as its users see it. deal.II side.
//: ## What a user sees
//:
//: Multigrid needs an operator on each level, in float or in double. So it takes the equation as
//: two of step 5's factories, and calls one of them for each level that it makes. That is all that
//: it knows of the equation, and so it is compiled once, for all of them.
#pragma once

#include "step-06-mpi/distributed_system.h"

namespace course {

/// What a V-cycle spends on one level.
struct LevelProfile {
  int degree;           ///< of the level's elements
  std::uint64_t cells;  ///< on all ranks
  std::uint64_t dofs;   ///< on all ranks
  double smoothing = 0; ///< seconds in the smoother, or in the direct solver
  double transfer = 0;  ///< seconds for the residual, its restriction and the prolongation
};

/// Choices for a V-cycle.
struct CycleSettings {
  int smoother_degree = 5;          ///< of Chebyshev's polynomial, before and after each correction
  double smoother_range = 15;       ///< it damps the eigenvalues down to the largest over this
  std::uint64_t enough_cells = 100; ///< a mesh of at most that many is not coarsened further
  std::vector<LevelProfile> *profile =
      nullptr;              ///< if given, gets the times of a cycle, finest first
  bool keeps_cells = false; ///< whether the levels keep their lists of cells, for VCycle::update
};

/// What the levels are made from.
template <int dim>
struct Hierarchy {
  const dealii::Triangulation<dim> &mesh; ///< the finest
  LocalCells<dim> cells;                  ///< on it
  /// The cells of a coarser mesh, with degree 1 and the same DoFs fixed.
  std::function<LocalCells<dim>(const dealii::Triangulation<dim> &)> on_coarser;
};

/// That of the space of `A`.
template <int dim>
Hierarchy<dim> hierarchy_of(const DistributedSystem<dim> &A)
{
  return {A.space.dof_handler.get_triangulation(), A.take_cells(),
          [&fine = A.space](const auto &mesh) {
            const Space<dim> space(mesh, 1, fine.fixed, fine.mapping.get_degree());
            return LocalCells<dim>(space.cells(), space.dof_handler.locally_owned_dofs());
          }};
}

/// One V-cycle, as a preconditioner. All ranks must make the same calls.
struct VCycle {
  virtual ~VCycle() = default;
  /// Sets `dst` to an approximate solution for the right-hand side `src`.
  virtual void vmult(DistributedVector<double> &dst, const DistributedVector<double> &src) = 0;
  /// Calls the factories again, after the equation has changed. Needs CycleSettings::keeps_cells.
  virtual void update(const SolverVector<double> &inverse_diagonal) = 0;
};

/// The cycle for `A`, whose equation must be symmetric and positive definite. It works in float if
/// it gets a factory `in_float`, and if the operator's `inverse_diagonal` shows that this is safe.
template <int dim>
std::shared_ptr<VCycle>
make_v_cycle(const DistributedOperator<dim> &A, Hierarchy<dim> hierarchy,
             const SolverVector<double> &inverse_diagonal, const Factory<dim, double> &in_double,
             const Factory<dim, float> &in_float = {}, const CycleSettings &settings = {});

//> The same for a `DistributedSystem`, which knows its hierarchy
/// The same, with hierarchy_of(`A`).
template <int dim>
std::shared_ptr<VCycle>
make_v_cycle(const DistributedSystem<dim> &A, const SolverVector<double> &inverse_diagonal,
             const Factory<dim, double> &in_double, const Factory<dim, float> &in_float = {},
             const CycleSettings &settings = {})
{
  return make_v_cycle(A, hierarchy_of(A), inverse_diagonal, in_double, in_float, settings);
}
//<

} // namespace course
