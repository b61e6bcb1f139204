"""Step 7's iterations stay within their limits on every cycle, and its solutions are step 5's.

PYTHONPATH must hold tests/solver and tests/mpi.
"""

import unittest

from grids import block, gmsh_file, steps
from launching import PLATE, WEDGE, RanksTest

CORNER = ("--mesh=corner", "--refine=adaptive")
SHELL = ("--mesh=shell", "--refine=adaptive")


def grid_file(dim, n):
    """A Gmsh file of the unit square or cube, in n cells a direction of unequal size."""
    return gmsh_file(block(*[[x**1.1 for x in steps(0, 1, n)]] * dim))


class Limits(RanksTest):
    def within(self, limit, ranks, *options):
        """Nine digits may take `limit` iterations on each cycle. Returns the last cycle."""
        cycles = self.on(ranks).solve("--tolerance=1e-9", *options)
        counts = [cycle["iterations"] for cycle in cycles]
        with self.subTest(options, ranks=ranks):
            self.assertLessEqual(max(counts), limit, counts)
        return cycles[-1]


class Quick(Limits):
    def test_the_cube_at_degree_four(self):
        self.within(7, 1, "--degree=4", "--cycles=4")
        self.within(7, 3, "--degree=4", "--cycles=3", "--precision=double")

    def test_the_cube_at_every_degree(self):
        for degree in range(1, 9):
            self.within(9, 1, "--degree", degree, "--cycles", 4 if degree == 1 else 2)

    def test_adaptive_meshes(self):
        for ranks, options in ((2, (*CORNER, "--cycles=3")), (1, (*SHELL, "--cycles=3")),
                               (3, (*CORNER, "--dim=2", "--cycles=8")),
                               (1, (*SHELL, "--dim=2", "--cycles=5", "--precision=double"))):
            self.assertGreater(self.within(10, ranks, *options)["hanging_dofs"], 0)

    def test_the_wedge(self):
        cycle = self.within(12, 2, *WEDGE)
        self.assertAlmostEqual(cycle["norm"] / 0.00717594468431, 1, delta=1e-8)

    def test_the_norms_are_those_of_step_5(self):
        for ranks, options, precision in (
                (1, ("--cycles=3",), "mixed"), (2, PLATE, "double"),
                (2, ("--mesh=ball", "--cycles=2", "--refine-where=x", "--boundary=x*y"), "mixed")):
            with self.subTest(options):
                self.assert_same_solutions(self.on(ranks).solve(*options, "--precision", precision),
                                           self.step_5(*options))

    def test_a_coarse_mesh_of_ten_thousand_cells(self):
        (self.folder / "grid.msh").write_text(grid_file(2, 100))
        cycle = self.within(9, 2, "--mesh=grid.msh", "--refinements=0", "--cycles=1", "--degree=2",
                            "--coefficient=0", "--rhs=2*x*(1-x)+2*y*(1-y)")
        self.assertEqual(cycle["cells"], 10000)
        # The solution x (1 - x) y (1 - y) lies in Q2.
        self.assertAlmostEqual(cycle["norm"], 1 / 30, delta=1e-9)

    def test_a_hierarchy_of_one_level_on_ranks_without_cells(self):
        options = ("--refinements=0", "--degree=1", "--cycles=3", "--boundary=1+x")
        self.assert_same_solutions(self.on(4).solve(*options), self.step_5(*options))

    def test_data_past_the_range_of_float(self):
        options = ("--dim=2", "--cycles=1", "--refinements=4")
        [plain] = self.step_5(*options)
        for size in (1e-30, 1e40):
            [cycle] = self.on(2).solve(*options, "--rhs", size)
            self.assertEqual(cycle["iterations"], 6)
            self.assertAlmostEqual(cycle["norm"] / size / plain["norm"], 1, delta=1e-10)
        for coefficient in ("if(x<0.5,1e20,0)", "if(x<0.5,1e11,0)", "1e100"):
            options = ("--coefficient", coefficient, "--boundary=1", "--cycles=2")
            self.assert_same_solutions(self.on(2).solve(*options), self.step_5(*options))

    def test_adaptivity_on_the_ball_beats_a_global_refinement_on_any_number_of_ranks(self):
        u = "exp(3*x)*cos(3*y)"
        options = ("--mesh=ball", "--degree=5", "--refine=adaptive", "--coefficient=0", "--rhs=0",
                   "--boundary", u, "--exact", u)
        cycles = self.on(1).solve(*options)
        self.assertLess(cycles[-1]["error"], 3.2e-5)
        self.assert_same_solutions(self.on(3).solve(*options, "--cycles=3"), cycles[:3])


class Slow(Limits):
    def test_the_cube_at_degree_four(self):
        self.within(7, 5, "--degree=4", "--cycles=3", "--overlap=off")
        self.within(7, 2, "--degree=4", "--cycles=6", "--dim=2")

    def test_every_degree_on_several_ranks(self):
        for degree in range(1, 9):
            self.within(9, 2, "--degree", degree, "--cycles", 3 if degree < 7 else 2,
                        "--precision=double")
            self.within(9, 1, "--degree", degree, "--cycles=5", "--dim=2")

    def test_adaptive_meshes(self):
        self.within(10, 3, *CORNER, "--cycles=4", "--precision=double")
        self.within(10, 3, *SHELL, "--cycles=3")

    def test_the_wedge(self):
        self.within(12, 1, *WEDGE)
        self.within(12, 5, *WEDGE, "--precision=double")

    def test_a_coarse_mesh_of_ten_thousand_hexahedra(self):
        (self.folder / "grid.msh").write_text(grid_file(3, 22))
        options = ("--mesh=grid.msh", "--refinements=0", "--cycles=1", "--degree=2")
        for ranks in (1, 3):  # So large a level gets algebraic multigrid.
            cycle = self.within(7, ranks, *options)
            self.assertEqual(cycle["cells"], 10648)
            self.assertAlmostEqual(cycle["norm"], 0.02052608, delta=1e-6)  # as on the cube


if __name__ == "__main__":
    unittest.main()
