/// @file
/// The hierarchy of levels, and the V-cycle. deal.II side.
//: ## The levels
//:
//: A level is an operator, a smoother, the way down to the next, and three vectors. We have built
//: all of them. `Number` is the precision of the whole cycle. An operator is a sum over quadrature
//: points, so to scale it we scale their weights.
#pragma once

#include "coarse_solver.h"
#include "diagonal.h"
#include "transfer.h"

#include "step-06-mpi/distributed_system.h"

#include <deal.II/multigrid/mg_transfer_global_coarsening.h>

#include <deque>
#include <optional>

namespace course {

/// What a V-cycle spends on one level.
struct LevelProfile {
  int degree;           ///< of the level's elements
  std::uint64_t cells;  ///< on all ranks
  std::uint64_t dofs;   ///< on all ranks
  double smoothing = 0; ///< seconds in the smoother, or in the direct solver
  double transfer = 0;  ///< seconds for the residual, its restriction and the prolongation
};

/// One V-cycle in precision `Number`, as a preconditioner. All ranks must make the same calls.
template <int dim, typename Number>
class Multigrid {
  using Operator = DistributedOperator<dim, Number>;
  using Vector = typename Operator::Vector;

  static CellList<dim> scaled(CellList<dim> cells, const double scale)
  {
    for (double &weight : cells.weights)
      weight *= std::pow(scale, 1. / dim);
    return cells;
  }

  struct Level {
    /// Computes its own diagonal, unless it gets the `inverse` of that.
    Level(const Discretization<dim> &space, const CellList<dim> &cells, const double scale,
          const std::vector<double> *inverse = nullptr)
        : A({scaled(cells, scale), space.dof_handler.locally_owned_dofs()}, space.coefficient(),
            space.problem.options.overlap),
          smoother(
              A, inverse ? Jacobi<Operator>(A, A.make_free_vector(*inverse)) : Jacobi<Operator>(A),
              smoother_degree),
          x(A.make_vector()), b(A.make_vector()), residual(A.make_vector()),
          profile{int(space.dof_handler.get_fe().degree),
                  space.dof_handler.get_triangulation().n_global_active_cells(),
                  space.dof_handler.n_dofs()}
    {
    }
    Operator A;
    Chebyshev<Operator> smoother;
    std::optional<Transfer<dim, Number>> transfer; // to the next coarser level
    Vector x, b, residual;
    LevelProfile profile;
  };

  //: We build from the top. First the degree is halved until it is 1. Then deal.II coarsens the
  //: mesh: in each round, every family of cells that can merge does, wherever it is. So each level
  //: covers the whole domain, with hanging nodes of its own. deal.II's objects for a level are
  //: needed only until the transfer below it stands.

public:
  /// The degree of the Chebyshev polynomial, before and after each coarse correction.
  static constexpr int smoother_degree = 5;

  /// Builds all levels, from that of `finest` down, whose operator has that `diagonal`.
  Multigrid(const Discretization<dim> &finest, const Diagonal &diagonal) : scale(diagonal.scale)
  {
    auto meshes = dealii::MGTransferGlobalCoarseningTools::create_geometric_coarsening_sequence(
        finest.dof_handler.get_triangulation());
    std::size_t mesh = meshes.size() - 1;
    int degree = int(finest.dof_handler.get_fe().degree);
    levels.emplace_back(finest, finest.cells(), scale, &diagonal.inverse);

    std::unique_ptr<const Discretization<dim>> lowest;
    while (degree > 1 || mesh > 0) {
      if (degree > 1)
        degree = coarser_degree(degree);
      else
        --mesh;
      auto coarse =
          std::make_unique<const Discretization<dim>>(finest.problem, *meshes[mesh], degree);
      const CellList<dim> cells = coarse->cells();
      levels.back().transfer.emplace(find_patches(lowest ? *lowest : finest, *coarse, cells),
                                     coarse->dof_handler.locally_owned_dofs());
      levels.emplace_back(*coarse, cells, scale);
      lowest = std::move(coarse);
    }
    coarse_solver.emplace(lowest ? *lowest : finest, scale);
  }

  //: ## The V-cycle
  //:
  //: CG stays in double. The precision changes in the two copies here, and nowhere else. The
  //: first also multiplies by $s$, since $A x = r$ is $s A x = s r$.

  /// Sets `dst` to an approximate solution for the right-hand side `src`.
  void vmult(DistributedVector<double> &dst, const DistributedVector<double> &src)
  {
    Level &top = levels.front();
    copy_entries(top.b, src, top.A.matrix_free.n_dofs(), scale);
    cycle(0, [](double &) {});
    copy_entries(dst, top.x, top.A.matrix_free.n_dofs());
  }

  /// Runs one cycle with a fence after each phase, and tells where the time went. Finest first.
  std::vector<LevelProfile> profile()
  {
    cycle(0, [](double &) {}); // A GPU loads each kernel when it is first launched.
    fence();
    Stopwatch clock;
    cycle(0, [&](double &seconds) {
      fence();
      seconds += std::exchange(clock, Stopwatch()).seconds();
    });
    std::vector<LevelProfile> profiles;
    for (const Level &level : levels)
      profiles.push_back(level.profile);
    return profiles;
  }

  //: And this is multigrid. Smooth; hand what is left of the residual to the next level; add its
  //: answer; smooth again. The two smoothings are the same polynomial, and the restriction is the
  //: transpose of the prolongation. That makes the cycle symmetric, as CG requires.

private:
  /// Approximates `x` from `b` on level `l`. Calls `charge(account)` after each phase.
  template <typename Charge>
  void cycle(const std::size_t l, const Charge &charge)
  {
    auto &[A, smoother, transfer, x, b, residual, time] = levels[l];
    if (l + 1 == levels.size()) {
      x = A.make_free_vector(coarse_solver->solve(b.to_host()));
      charge(time.smoothing);
      return;
    }
    smoother.vmult(x, b);
    charge(time.smoothing);

    A.vmult(residual, x);
    residual.sadd(-1, 1, b);
    transfer->restrict_to(levels[l + 1].b, residual);
    charge(time.transfer);

    cycle(l + 1, charge);

    transfer->prolongate_and_add(x, levels[l + 1].x);
    charge(time.transfer);

    smoother.improve(x, b);
    charge(time.smoothing);
  }

  double scale;
  std::deque<Level> levels; // A deque never moves its entries, and each smoother refers to its `A`.
  std::optional<CoarseSolver> coarse_solver;
};

} // namespace course
