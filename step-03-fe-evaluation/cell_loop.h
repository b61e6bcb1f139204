/// @file
/// MatrixFree's arrays on the device, and the launch of a cell loop. Kokkos side.
//: ## The cell loop
//:
//: `CellData` is the share of a `MatrixFree` that travels with each kernel. All of its arrays
//: follow the schedule.
#pragma once

#include "mapping.h"
#include "matrix_free.h"
#include "schedule.h"

#include "support/core/host_arrays.h"
#include "support/tuning/prefetch.h"

namespace course {

/// What FEEvaluation reads.
template <int dim, typename Number>
struct CellData {
  DeviceVector<int> dof_indices;  ///< pack by pack, DoF by DoF, lane by lane; `~i` if constrained
  DeviceVector<Mask> masks;       ///< for each cell
  DeviceVector<Mask> batch_masks; ///< for each batch, the bits that any of its cells has
  bool atomic = false;            ///< whether additions to a vector must be atomic

  PointData<Number, dim> positions;               ///< empty without Settings::store_geometry
  PointData<Number, dim * dim> inverse_jacobians; ///< likewise; row by row
  PointData<Number> JxW;                          ///< likewise

  //> Two hints for a CPU
  DeviceVector<bool> all_free; ///< for each batch, whether none of its DoFs is constrained
  StoredRange read_ahead;      ///< what the operation will read at the points
  //<
};

//> The rest of a `MatrixFree`: what the set-up keeps
/// All of a MatrixFree.
template <int dim, typename Number>
struct MatrixFree<dim, Number>::Device {
  CellData<dim, Number> cells;        ///< goes to each kernel
  Schedule schedule;                  ///< the order of the cells, and the launches
  std::vector<double> nodes;          ///< the element's, in [0, 1]
  std::vector<double> points;         ///< the quadrature's, in [0, 1]
  std::vector<double> weights;        ///< the quadrature's
  Mapping<dim> at_points;             ///< the mapping at the quadrature points
  Mapping<dim> at_centers;            ///< the mapping at the cells' centres
  DeviceVector<int> constrained_dofs; ///< in ascending order
  Index n_cells = 0;                  ///< without the padding
  Index n_dofs = 0;                   ///< the length of a vector
  bool affine = false;                ///< whether every cell's Jacobian is constant
  bool rectangular = false;           ///< whether, besides, its edges are at right angles
  bool has_masks = false;             ///< whether any cell has a mask

  /// The `dim` coordinates of each quadrature point, in the order of MappedPoint::index.
  DeviceVector<double> coordinates() const;
};

//: The cells of a pack have their indices interleaved, so that the lanes find theirs side by side.

/// Sets `result` to `f(cell, i)` for each of the `cells` of a schedule and each `i` below `n`,
/// interleaved().
template <typename Number, typename T, typename F>
void fill_interleaved(const DeviceVector<T> &result, const DeviceVector<Index> &cells,
                      const Offset n, const F &f)
{
  const Offset per_pack = threads_per_team(int(n));
  Kokkos::parallel_for(
      "interleave", Range(0, cells.size() / n_lanes<Number> * per_pack),
      KOKKOS_LAMBDA(const Offset item) {
        const Offset first = item / per_pack * n_lanes<Number>;
        for (Offset i = item % per_pack; i < n; i += per_pack)
          for (Offset c = first; c < first + n_lanes<Number>; ++c)
            result[interleaved<Number>(c, i, n)] = f(cells[c], i);
      });
  Kokkos::fence(); // `f` may read what the host has only lent.
}

/// Takes `n` indices for each cell to the device, in the order of `schedule`. Padding gets `~0`.
template <typename Number, typename Integer>
DeviceVector<int> interleave(const std::vector<Integer> &indices, const Offset n,
                             const Schedule &schedule)
{
  const DeviceVector<int> result(Offset(schedule.cells.size()) * n);
  const auto given = lend_to_device(indices);
  fill_interleaved<Number>(
      result, DeviceVector<Index>(schedule.cells), n,
      KOKKOS_LAMBDA(const Index cell, const Offset i) {
        return cell >= 0 ? int(given(cell * n + i)) : ~0;
      });
  return result;
}
//<

//: Scratch is asked for at the launch, so we must know how many functions an operation evaluates.
//: `n_evaluations<Operation>` is the operation's member of that name if it has one, and else 1.

//> `n_evaluations`
/// The number of FEEvaluations that `Operation` constructs: its `n_evaluations`, or else one.
template <typename Operation, typename = int>
inline constexpr int n_evaluations = 1;
template <typename Operation>
inline constexpr int n_evaluations<Operation, decltype(+Operation::n_evaluations)> =
    Operation::n_evaluations;
//<

//: The kernel is a thin shell around the user's operation. Everything is a member, so everything
//: goes to the device by value: the views, and the 1D matrices inside `data`. Two operators of
//: different degree can then never mix up their tables. Each batch gets a fresh copy of the team's
//: scratch handle, and so claims the same bytes again.
//:
//: `league_rank()` is the number of our team. It does `batches_per_team` batches in a row: one on a
//: GPU, and on a CPU the block that we coloured as a whole. `flatten` asks the compiler to inline
//: all that the kernel calls.

/// Runs `operation` on a team's batches.
template <typename Operation, typename Vector>
struct CellKernel {
  using Evaluation = typename Operation::Evaluation; ///< fixes all sizes

  Operation operation;            ///< the user's
  typename Evaluation::Data data; ///< tables and arrays
  Vector dst;                     ///< is added to
  Vector src;                     ///< is read
  Launch launch;                  ///< the batches to do

  /// The work of one thread of `team`.
  [[gnu::flatten]] KOKKOS_FUNCTION void operator()(const Team &team) const
  {
    const int first = launch.begin + team.league_rank() * batches_per_team;
    for (int b = 0; b < batches_per_team && first + b < launch.end; ++b) {
      typename Evaluation::Batch batch{team, data, first + b, team.team_scratch(scratch_level)};
      operation(batch, dst, src);
    }
  }
};

//: Launches run one after another, and that is all that colouring needs. One mistake deserves its
//: check: if `dst` were `src`, some cells would read entries that others have already changed.

template <int dim, typename Number>
template <typename Operation>
void MatrixFree<dim, Number>::cell_loop(const Operation &operation, const Vector &dst,
                                        const Vector &src, const int part) const
{
  using Evaluation = typename Operation::Evaluation;
  dst.require_size(n_dofs());
  src.require_size(n_dofs());
  require(n_dofs() == 0 || dst.view().data() != src.view().data(),
          "dst and src are the same vector. A cell loop cannot work in place: use two.");

  typename Evaluation::Data tables(device());
  //> A hint for a CPU
  tables.cells.read_ahead = stored_range(&operation);
  //<
  for (const Launch &launch : device().schedule.launches)
    if (part == all_parts || part == launch.part) {
      const int n_teams = (launch.end - launch.begin + batches_per_team - 1) / batches_per_team;
      const auto teams = Evaluation::Array::policy(n_teams, (1 + dim) * n_evaluations<Operation>);
      Kokkos::parallel_for(Operation::label, teams,
                           CellKernel<Operation, Vector>{operation, tables, dst, src, launch});
    }
}

//: `store_at_points` calls `f` for each `MappedPoint`, and fills a `PointData` with the results.
//: `at_points` and `at_centers` hold the mapping for those two kinds of place.

template <int dim, typename Number>
template <int n, typename F>
PointData<Number, n> MatrixFree<dim, Number>::evaluate_coefficients(const F &f,
                                                                    const Where where) const
{
  return store_at_points<Number, n>(
      where == Where::points ? device().at_points : device().at_centers, f, where);
}

} // namespace course
