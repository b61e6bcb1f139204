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
#include "lower_degree.h"
#include "transfer.h"
#include "v_cycle.h"

#include "step-01-tensor/runtime.h"
#include "step-05-helmholtz/chebyshev.h"
#include "support/core/timing.h"
#include "support/mesh/coarser_mesh.h"

#include <deque>
#include <optional>

namespace course {

/// A VCycle in precision `Number`.
template <int dim, typename Number>
class Multigrid : public VCycle {
  using Operator = DistributedOperator<dim, Number>;
  using Vector = typename Operator::Vector;

  struct Level {
    explicit Level(Operator &&on_level)
        : A(std::move(on_level)), x(A.make_vector()), b(A.make_vector()), residual(A.make_vector())
    {
    }
    Operator A;
    std::optional<Chebyshev<Operator>> smoother;
    std::optional<Transfer<dim, Number>> transfer; // to the next coarser level
    Vector x, b, residual;
    LevelProfile profile;
  };

  //: We build from the top. First the degree is halved until it is 1. Then the mesh is coarsened: in
  //: each round, every family of cells that can merge does, wherever it is. We stop when the mesh
  //: is unrefined, or has at most `enough_cells`. Each level covers the
  //: whole domain, with hanging nodes of its own. A level's mesh and its list of cells are needed
  //: only until the transfer below it stands.

public:
  /// Builds all levels, from that of `A` down. The coarsest takes the equation `in_double`.
  Multigrid(const DistributedOperator<dim> &A, Hierarchy<dim> hierarchy, const Diagonal &diagonal,
            const Factory<dim, Number> &equation, const Factory<dim, double> &in_double,
            const CycleSettings &settings = {})
      : scale(diagonal.scale), settings(settings)
  {
    std::shared_ptr<const dealii::Triangulation<dim>> mesh(&hierarchy.mesh, [](const void *) {});
    LocalCells<dim> cells = diagonal.scaled(std::move(hierarchy.cells));
    CellValues values;
    const auto add_level = [&] {
      values = cell_values(hierarchy.mesh, *mesh);
      Level &level = levels.emplace_back(Operator(cells, equation, values, A.overlap));
      make_smoother(level, diagonal.inverse);
      level.profile = {level.A.matrix_free.degree(), mesh->n_global_active_cells(),
                       cells.partitioner->size()};
      if (settings.keeps_cells)
        kept.push_back({cells, mesh, values, equation, in_double});
    };
    add_level();

    while (levels.back().profile.degree > 1) {
      LocalCells<dim> coarse = lower_degree(cells);
      levels.back().transfer.emplace(patches_between_degrees(cells, coarse), coarse);
      cells = diagonal.scaled(std::move(coarse));
      add_level();
    }
    while (mesh->n_global_levels() > 1 && mesh->n_global_active_cells() > settings.enough_cells) {
      cells.cells.support_points = std::vector<double>(); // Makes room: patches need no shapes.
      const auto fine = std::exchange(mesh, coarser_mesh(*mesh));
      LocalCells<dim> coarse = hierarchy.on_coarser(*mesh);
      levels.back().transfer.emplace(patches_between_meshes(cells, coarse, *fine, *mesh), coarse);
      cells = diagonal.scaled(std::move(coarse));
      add_level();
    }
    coarse_solver.emplace(cells, in_double, values);
  }

  //> `update`, for an equation that changes, as step 11's does
  void update(const SolverVector<double> &inverse_diagonal) override
  {
    require(settings.keeps_cells,
            "this V-cycle cannot be updated. Set CycleSettings::keeps_cells.");
    for (std::size_t l = 0; l < levels.size(); ++l) {
      Operator &A = levels[l].A;
      A.kernels.reset();
      A.kernels = kept[l].equation(A.matrix_free, kept[l].cells.cells, kept[l].values);
      make_smoother(levels[l], inverse_diagonal);
    }
    coarse_solver.emplace(kept.back().cells, kept.back().in_double, kept.back().values);
  }
  //<

  //: ## The V-cycle
  //:
  //: CG stays in double. The precision changes in the two copies here, and nowhere else. The
  //: first also multiplies by $s$, since $A x = r$ is $s A x = s r$.
  //:
  //: To time a phase we must wait for the device, which costs time itself. So only the first two
  //: cycles are timed. The second counts if there is one: in the first, a GPU still loads kernels.

  void vmult(DistributedVector<double> &dst, const DistributedVector<double> &src) override
  {
    Level &top = levels.front();
    copy_entries(top.b, src, top.A.matrix_free.n_dofs(), scale);
    if (settings.profile != nullptr && n_cycles++ < 2)
      timed_cycle();
    else
      cycle(0, [](double &) {});
    copy_entries(dst, top.x, top.A.matrix_free.n_dofs());
  }

private:
  /// The finest level's diagonal is known. The others compute their own.
  void make_smoother(Level &level, const SolverVector<double> &finest_inverse)
  {
    const Operator &A = level.A;
    const auto known = [&] {
      copy_entries(level.x, finest_inverse, A.matrix_free.n_dofs(), 1 / scale);
      level.x = A.make_free_vector(std::move(level.x));
      return Jacobi<Operator>(A, level.x);
    };
    level.smoother.emplace(A, &level == &levels.front() ? known() : Jacobi<Operator>(A),
                           settings.smoother_degree, settings.smoother_range);
  }

  void timed_cycle()
  {
    fence();
    Stopwatch clock;
    cycle(0, [&](double &seconds) {
      fence();
      seconds += std::exchange(clock, Stopwatch()).seconds();
    });
    settings.profile->clear();
    for (Level &level : levels) {
      settings.profile->push_back(level.profile);
      level.profile.smoothing = level.profile.transfer = 0;
    }
  }

  //: And this is multigrid. Smooth; hand what is left of the residual to the next level; add its
  //: answer; smooth again. The two smoothings are the same polynomial, and the restriction is the
  //: transpose of the prolongation. That makes the cycle symmetric, as CG requires.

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
    smoother->vmult(x, b);
    charge(time.smoothing);

    A.vmult(residual, x);
    residual.sadd(-1, 1, b);
    transfer->restrict_to(levels[l + 1].b, residual);
    charge(time.transfer);

    cycle(l + 1, charge);

    transfer->prolongate_and_add(x, levels[l + 1].x);
    charge(time.transfer);

    smoother->improve(x, b);
    charge(time.smoothing);
  }

  double scale;
  CycleSettings settings;
  std::uint64_t n_cycles = 0;
  std::deque<Level> levels; // A deque never moves its entries, and each smoother refers to its `A`.
  std::optional<CoarseSolver> coarse_solver;
  //> What `update` needs of each level
  struct Kept {
    LocalCells<dim> cells;
    std::shared_ptr<const dealii::Triangulation<dim>> mesh; // `values` looks into it.
    CellValues values;
    Factory<dim, Number> equation;
    Factory<dim, double> in_double;
  };
  std::vector<Kept> kept;
  //<
};

} // namespace course
