"""Plausible ways to break steps 2 to 7, each with the test that must notice."""

from typing import NamedTuple


class Edit(NamedTuple):
    """Replaces `before`, which must occur once in `file`. White space may differ."""

    file: str
    before: str
    after: str


class Mutation(NamedTuple):
    name: str
    edit: Edit
    unit: str  # The source file that is compiled again.
    test: str


# Step 5's kernels use the headers of all steps. Cut down to Q2 in 3D, they compile in seconds.
KERNELS = "step-05-helmholtz/device.cc"
SHRINK_KERNELS = [
    Edit("support/equation/cell_matrices.h", "with_degree<1, highest>", "with_degree<2, 2>"),
]

EVEN_ODD = "support/tuning/even_odd.h"
SHAPES = "support/tuning/cell_shapes.h"
SHORTCUTS = "support/tuning/shortcuts.h"
SWEEPS = "step-02-shape-eval/sum_factorization.h"
EVALUATION = "step-03-fe-evaluation/fe_evaluation.h"
MATRIX_FREE = "step-03-fe-evaluation/matrix_free.cc"
SCHEDULE = "step-03-fe-evaluation/schedule.h"
HANGING = "step-04-hanging-nodes/hanging_nodes.h"
CONSTRAINTS = "step-04-hanging-nodes/constraints.cc"
OPERATOR = "step-05-helmholtz/local_operator.h"
GENERIC = "step-05-helmholtz/kernels.h"
GEOMETRY = "step-05-helmholtz/merged_geometry.h"
CHEBYSHEV = "step-05-helmholtz/chebyshev.h"

MUTATIONS = [
    Mutation("the even-odd form mirrors a derivative without its sign",
             Edit(EVEN_ODD, "keeps_sign ? a - b : b - a", "a - b"),
             KERNELS, "Traps.BallAndShell"),
    Mutation("a transposed derivative overwrites the one before",
             Edit(SWEEPS, "<Write::add, Matrix1D,", "<Write::overwrite, Matrix1D,"),
             KERNELS, "Traps.BallAndShell"),
    Mutation("the gather reads constrained entries",
             Edit(EVALUATION, "u[index] : Number(0)", "u[index] : u[~index]"),
             KERNELS, "Traps.ConstrainedEntriesDoNotLeakIn"),
    Mutation("the scatter takes DoF 0 for a constrained one",
             Edit(EVALUATION, "else if (index >= 0)", "else if (index > 0)"),
             KERNELS, "Traps.AnEdgeHangsAndNoFace"),
    Mutation("a batch has the mask of its last cell alone",
             Edit(MATRIX_FREE, "|= masks[c]", "= masks[c]"),
             MATRIX_FREE, "Traps.ATeamWithConstrainedAndFreeCells"),
    Mutation("slightly distorted cells count as affine",
             Edit(SHAPES, "miss.norm() > rounding", "miss.norm() > 0.9 * edges[0].norm()"),
             MATRIX_FREE, "Properties.TheRandomMeshesAreHard"),
    Mutation("slightly sheared cells count as rectangular",
             Edit(SHAPES, "edges[e]) > rounding", "edges[e]) > 1e-6"),
             MATRIX_FREE, "Traps.RightAnglesSurviveRoundingAndNoShear"),
    Mutation("colouring overlooks the last DoF of a cell",
             Edit(SCHEDULE, "i < dofs_per_cell;", "i + 1 < dofs_per_cell;"),
             "tests/operators/test_traps.cc", "Traps.NoTwoCellsOfAColourWriteOneEntry"),
    Mutation("the scatter interpolates instead of doing the transpose",
             Edit(HANGING, "transposed ? Ht : H", "H"),
             KERNELS, "Traps.ConstrainedEntriesDoNotLeakIn"),
    Mutation("an edge that hangs alone is not interpolated",
             Edit(HANGING, "|| on_edge", ""),
             KERNELS, "Traps.AnEdgeHangsAndNoFace"),
    Mutation("every child is taken for the first",
             Edit(HANGING, "? degree - i : i", "? i : i"),
             KERNELS, "Traps.AllMasks"),
    Mutation("the neighbour's axes are taken for ours",
             Edit(CONSTRAINTS, "position(other_end(corner, d)) - position(corner)",
                  "(position(other_end(corner, d)) > position(corner) ? 1 : -1) * "
                  "(d == 0 ? 1 : d == 1 ? degree + 1 : (degree + 1) * (degree + 1))"),
             CONSTRAINTS, "Traps.NeighboursInEveryOrientation"),
    Mutation("a re-entrant edge gets no boundary values",
             Edit(CONSTRAINTS, "fix_wireframe(mapping, dof_handler, ids, g, constraints);", ""),
             CONSTRAINTS, "Solves.ACoarseCellAtAReentrantEdge"),
    Mutation("the product does not start from zero",
             Edit(OPERATOR, "dst = 0;", ""),
             "tests/operators/test_traps.cc", "Traps.DstIsOverwrittenAndIsNotSrc"),
    Mutation("the diagonal leaves out the transposed interpolation",
             Edit(GENERIC, "phi.template resolve_constraints<true>();", ""),
             KERNELS, "Traps.AnEdgeHangsAndNoFace"),
    Mutation("the quick diagonal counts each mixed term once",
             Edit("support/tuning/quick_diagonal.h", "a == b ? 0.5 : 1", "0.5"),
             KERNELS, "Traps.BallAndShell"),
    Mutation("the boundary values change sides without changing sign",
             Edit(OPERATOR, "load.add(-1, lift)", "load.add(1, lift)"),
             "tests/operators/test_solves.cc",
             "Solves.BoundaryDataWhereHangingNodesMeetTheBoundary"),
    Mutation("the metric has its two factors in the wrong order",
             Edit(GEOMETRY, "invert(point.jacobian)", "transpose(invert(point.jacobian))"),
             KERNELS, "Traps.BallAndShell"),
    Mutation("the shortcut overlooks a K that varies within a cell",
             Edit(SHORTCUTS, "fabs(miss * trial.gradient[i]) <= allowed", "true"),
             "tests/operators/equations.cc", "Equations.AnyOtherFormGetsTheGeneralCellMatrix"),
    Mutation("Chebyshev's recurrence keeps its first factor",
             Edit(CHEBYSHEV, "rho = next;", ""),
             "tests/operators/test_solves.cc", "Solves.ChebyshevAppliesItsPolynomial"),
]

PARTITION = "step-06-mpi/partition.cc"
EXCHANGE = "step-06-mpi/ghost_exchange.cc"
PARCEL = "step-06-mpi/device.cc"
PATCHES = "step-07-multigrid/patches.cc"
COARSE = "step-07-multigrid/coarse_solver.cc"
CYCLE = "step-07-multigrid/v_cycle.cc"

# These need test-levels, on three ranks.
ON_RANKS = [
    Mutation("no cell waits for its ghosts",
             Edit(PARTITION, "= border;", "= inner_before;"),
             PARTITION, "Ranks.AgreeWithTheMatrix"),
    Mutation("the ghosts keep their sums after a compress",
             Edit(EXCHANGE, "start(ghosts, shared, v); clear_ghosts(v);",
                  "start(ghosts, shared, v);"),
             EXCHANGE, "Ranks.AgreeWithTheMatrix"),
    Mutation("a parcel overwrites where it should add",
             Edit(PARCEL, "Kokkos::atomic_add(&vector[entries[i]], buffer(i));",
                  "vector[entries[i]] = buffer(i);"),
             PARCEL, "Ranks.AgreeWithTheMatrix"),
    Mutation("a fine DoF belongs to every patch that has it",
             Edit(PATCHES, "taken[dof] = true;", ""),
             PATCHES, "Transfer.BetweenMeshes"),
    Mutation("a hanging cell claims its neighbour's DoFs",
             Edit(PATCHES, "cells.masks[c] != 0 &&", "false &&"),
             PATCHES, "Transfer.BetweenDegrees"),
    Mutation("the coarse matrix keeps only one cell's share of an entry",
             Edit(COARSE, "matrix.add(", "matrix.set("),
             COARSE, "CoarseSolver.UndoesTheMatrix"),
    Mutation("the cycle drops the coarse correction",
             Edit("step-07-multigrid/multigrid.h",
                  "transfer->prolongate_and_add(x, levels[l + 1].x);", ""),
             CYCLE, "VCycle.RemovesNineTenthsOfAnError"),
]
