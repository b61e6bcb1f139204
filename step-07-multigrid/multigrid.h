/// @file
/// The hierarchy of levels, and the V-cycle. deal.II side.
//: ## The levels
//:
//: A level is an operator, a smoother, the way down to the next, and three vectors. We have built
//: all of them. `Number` is the precision of the whole cycle.
#pragma once

#include "cell_values.h"
#include "coarse_solver.h"
#include "diagonal.h"
#include "transfer.h"
#include "v_cycle.h"

#include "step-01-tensor/runtime.h"
#include "step-05-helmholtz/chebyshev.h"
#include "support/core/timing.h"

#include <deal.II/multigrid/mg_transfer_global_coarsening.h>

#include <deque>
#include <optional>

namespace course {

/// A VCycle in precision `Number`.
template <int dim, typename Number>
class Multigrid : public VCycle {
  using Operator = DistributedOperator<dim, Number>;
  using Vector = typename Operator::Vector;

  struct Level {
    /// Computes its own diagonal, unless it gets the `inverse` of that.
    Level(const Space<dim> &space, Operator &&on_space, const CycleSettings &settings,
          const std::vector<double> *inverse = nullptr)
        : A(std::move(on_space)),
          smoother(
              A, inverse ? Jacobi<Operator>(A, A.make_free_vector(*inverse)) : Jacobi<Operator>(A),
              settings.smoother_degree, settings.smoother_range),
          x(A.make_vector()), b(A.make_vector()), residual(A.make_vector()),
          profile{space.degree(), space.dof_handler.get_triangulation().n_global_active_cells(),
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
  /// Builds all levels, from that of `A` down. The coarsest takes the equation `in_double`.
  Multigrid(const DistributedSystem<dim> &A, const Diagonal &diagonal,
            const Factory<dim, Number> &equation, const Factory<dim, double> &in_double,
            const CycleSettings &settings = {})
      : scale(diagonal.scale)
  {
    const dealii::Triangulation<dim> &finest = A.space.dof_handler.get_triangulation();
    auto meshes =
        dealii::MGTransferGlobalCoarseningTools::create_geometric_coarsening_sequence(finest);
    std::size_t mesh = meshes.size() - 1;
    const Space<dim> *space = &A.space;
    CellList<dim> cells = diagonal.scaled(space->cells());
    const auto make_operator = [&] {
      return Operator({cells, space->dof_handler.locally_owned_dofs()}, equation,
                      cell_values(finest, *meshes[mesh]), A.overlap);
    };
    levels.emplace_back(*space, make_operator(), settings, &diagonal.inverse);

    std::unique_ptr<const Space<dim>> lowest;
    while (space->degree() > 1 ||
           (mesh > 0 && meshes[mesh]->n_global_active_cells() > settings.enough_cells)) {
      if (space->degree() == 1)
        --mesh;
      auto coarse =
          std::make_unique<const Space<dim>>(*meshes[mesh], coarser_degree(space->degree()),
                                             space->fixed, space->mapping.get_degree());
      cells = diagonal.scaled(coarse->cells());
      levels.back().transfer.emplace(find_patches(*space, *coarse, cells),
                                     coarse->dof_handler.locally_owned_dofs());
      lowest = std::move(coarse);
      space = lowest.get();
      levels.emplace_back(*space, make_operator(), settings);
    }
    coarse_solver.emplace(cells, space->dof_handler.locally_owned_dofs(), in_double,
                          cell_values(finest, *meshes[mesh]));
  }

  //: ## The V-cycle
  //:
  //: CG stays in double. The precision changes in the two copies here, and nowhere else. The
  //: first also multiplies by $s$, since $A x = r$ is $s A x = s r$.

  void vmult(DistributedVector<double> &dst, const DistributedVector<double> &src) override
  {
    Level &top = levels.front();
    copy_entries(top.b, src, top.A.matrix_free.n_dofs(), scale);
    cycle(0, [](double &) {});
    copy_entries(dst, top.x, top.A.matrix_free.n_dofs());
  }

  std::vector<LevelProfile> profile() override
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
