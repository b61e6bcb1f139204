"""Where nothing holds the solution, it has the mean zero, or the data are refused."""

import unittest

from grids import block, steps
from parts import HeatTest, named_file

ROD = ("--dim=2", "--neumann=xmin: -1", "--neumann=xmax: 1")


class Insulated(HeatTest):
    def test_what_enters_leaves_and_the_mean_is_zero(self):
        for ranks, more in ((1, ()), (1, ("--degree=1", "--preconditioner=chebyshev")),
                            (1, ("--refinements=2", "--preconditioner=jacobi")),
                            (1, ("--refinements=2", "--preconditioner=none")),
                            (3, ("--refinements=2", "--cycles=3", "--refine-where=0.3-x")),
                            (1, ("--dim=3", "--refinements=3", "--robin=ymin: 0; 5"))):
            with self.subTest(more):
                cycle = self.on(ranks).last(*ROD, "--exact=x-0.5", *more)
                self.assertLess(cycle["error"], 1e-10)
                self.assertAlmostEqual(cycle["imbalance"], 0, delta=1e-10)

    def test_no_data_give_zero(self):
        self.assertEqual(self.last("--dim=2")["norm"], 0)

    def test_two_materials(self):
        cycle = self.last(*ROD, "--refinements=4", "--diffusion=if(x<0.5,1,1e6)", "--probe=0,0",
                          "--tolerance=1e-9")
        self.assert_probes(cycle, [-0.375 - 1e-6 / 8], 1e-8)
        self.assertLessEqual(cycle["iterations"], 15)

    def test_data_that_balance_where_a_coarse_mesh_does_not(self):
        cycles = self.solve("--mesh=ball", "--dim=2", "--degree=1", "--cycles=4", "--rhs=-4",
                            "--neumann=all: 2", "--exact=x^2+y^2-0.5")
        self.assertLess(cycles[-1]["error"], cycles[-2]["error"] / 3.5)
        cycles = self.solve("--dim=2", "--degree=1", "--cycles=4", "--rhs=-9*exp(3*x)",
                            "--neumann=all: 3*exp(3*x)*nx", "--exact=exp(3*x)-(exp(3)-1)/3")
        self.assertLess(cycles[-1]["error"], cycles[-2]["error"] / 3.5)

    def test_what_was_added_for_that_is_in_the_books(self):
        cycle = self.last("--mesh=ball", "--dim=2", "--rhs=1", "--neumann=all: -0.5")
        self.assertGreater(cycle["evened_out"], 1e-3)
        self.assertAlmostEqual(cycle["source"] + cycle["fluxes"]["all"] + cycle["evened_out"], 0,
                               delta=1e-12)
        self.assertIn("Nothing holds the solution on the mesh", self.start(*ROD).stdout)

    def test_data_that_do_not_balance_are_refused(self):
        self.assert_ends(2, ["--rhs=1"], "no steady state", "add up to 1,", "--dirichlet")
        self.assert_ends(2, [*ROD, "--neumann=xmax: 1.001"], "add up to 0.001,")

    def test_a_weak_hold_is_a_hold(self):
        for option in ("--coefficient=1e-7", "--robin=xmin: 1e-7; 0"):
            cycle = self.last("--dim=2", "--refinements=3", "--rhs=1", option, "--probe=0,0")
            self.assertAlmostEqual(cycle["probes"][0]["value"] / 1e7, 1, delta=1e-6)

    def test_each_piece_counts(self):
        cells = [cell for x in (0, 2, 4) for cell in block(steps(x, x + 1, 2), steps(0, 1, 2))]
        mesh = self.mesh(named_file(cells, {"last": lambda x, y: x > 4},
                                    {"fixed": lambda x, y: x == 0,
                                     "ends": lambda x, y: x in (1, 2, 3, 4, 5)}))
        options = [mesh, "--dirichlet=fixed: 7", "--neumann=ends: nx", "--diffusion=last: 2",
                   "--refinements=1"]
        for ranks in (1, 3):
            cycle = self.on(ranks).last(*options, "--probe=1,1", "--probe=3,0", "--probe=4,0.5")
            self.assert_probes(cycle, [8, 0.5, -0.25])
        self.on(1).assert_ends(2, [*options, "--rhs=last: 3"], "around (4.25, 0.25)", "up to 3,")


if __name__ == "__main__":
    unittest.main()
