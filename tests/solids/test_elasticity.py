"""Step 10 gives the values of benchmarks, of mathematics and of deal.II's assembled matrix."""

import math
import unittest

from bodies import COOK, LE10, ROLLERS, SolidTest, diagonal
from grids import block, steps
from parts import named_file, wavy

SIDES = {"left": lambda x, *_: x == 0, "right": lambda x, *_: x == 1}


class Values(SolidTest):
    def test_nafems_le10(self):
        one, three = (self.on(ranks).last(*LE10) for ranks in (1, 3))
        self.assertEqual(one["dofs"], 2295)
        self.assertAlmostEqual(one["probes"][0]["stress"][1][1], -5.759113, delta=1e-5)
        self.assert_near(three["probes"][0], one["probes"][0])
        self.assert_near(three["reactions"], one["reactions"])
        # The pressure acts on a quarter of an elliptic ring, and only the midline holds it up.
        self.assert_near(one["reactions"]["midline"], [0, 0, math.pi / 4 * (3.25 * 2.75 - 2)], 1e-4)
        fine = self.on(2).last(*LE10, "--degree=4", "--refinements=1", "--tolerance=1e-9")
        self.assertAlmostEqual(fine["probes"][0]["stress"][1][1], -5.38, delta=0.01 * 5.38)
        self.assertLessEqual(fine["iterations"], 20)

    def test_a_linear_displacement_is_exact_on_any_mesh(self):
        for dim, nodes, u in ((2, 9, "x+2*y; 3*y-x"), (3, 27, "x+2*y; 3*y-x+z; y-2*z")):
            mesh = self.mesh(named_file(block(*[steps(0, 1, 2)] * dim), None, None, wavy, nodes, 1))
            cycle = self.on(dim).last(mesh, "--degree=3", "--cycles=3", "--refine-where=1.1-x-y-z",
                                      f"--fix=all: {u}", f"--exact={u}", "--poisson=0.25",
                                      "--young=2.5", "--probe=" + ",".join(["0.4"] * dim))
            self.assertGreater(cycle["hanging_dofs"], 0)
            self.assertLess(cycle["error"], 1e-11)
            # Both of Lamé's constants are 1.
            self.assert_near(cycle["probes"][0]["stress"], [[6, 1, 0], [1, 10, 0], [0, 0, 4]]
                             if dim == 2 else [[4, 1, 0], [1, 8, 2], [0, 2, -2]], 1e-8)

    def test_a_rigid_motion_has_no_stress(self):
        cycle = self.last("--mesh=shell", "--cycles=2", "--refine-where=x", "--probe=0,0,1",
                          "--fix=inner: 1+y-z; 2-x+3*z; x-3*y")
        self.assert_near(cycle["probes"][0]["value"], [0, 5, 0], 1e-2)
        self.assert_near([cycle["probes"][0]["stress"], cycle["reactions"]["inner"]], [0] * 12)

    def test_a_thick_pipe_under_pressure_converges_to_lames_solution(self):
        u = "1.3/3 * (0.4 + 1/(x^2+y^2))"
        *_, last, now = self.solve("--dim=2", "--mesh=shell", "--refinements=2", "--cycles=2",
                                   "--pressure=inner: 1", f"--exact=x*{u}; y*{u}",
                                   "--fix=outer: 1.3/3*1.4*x; 1.3/3*1.4*y")
        self.assertGreater(last["error"] / now["error"], 7)
        self.assertGreater(last["h1_error"] / now["h1_error"], 3.5)

    def test_two_materials_in_a_row(self):
        mesh = self.mesh(named_file(block(steps(0, 1, 2), steps(0, 1, 2)),
                                    {"soft": lambda x, y: x < 0.5}, SIDES))
        for young in (("--young=1e3", "--young=soft: 1"), ("--young=if(x<0.5, 1, 1e3)",)):
            cycle = self.last(mesh, *young, "--poisson=0", "--refinements=2", "--fix=left: 0; 0",
                              "--traction=right: 2; 0", "--probe=1,0.3")
            self.assert_near(cycle["probes"][0]["value"], [1.001, 0])
            self.assert_near(cycle["reactions"], {"left": [-2, 0]})

    def test_units_change_nothing(self):
        for length, young in ((1e-9, 2e11), (1e12, 1e-30), (1e-3, 1e40)):
            mesh = self.mesh(named_file(block(steps(0, 1, 2), steps(0, 1, 2)), None, SIDES,
                                        lambda x, y: (length * x, length * y)))
            cycle = self.last(mesh, "--refinements=2", f"--young={young}", "--poisson=0",
                              "--fix=left: 0; 0", f"--pressure=right: {young}",
                              f"--probe={length},0")
            self.assertAlmostEqual(cycle["probes"][0]["value"][0] / length, -1, delta=1e-9)
            self.assertLess(cycle["iterations"], 15)

    def test_degree_1_locks_and_degree_4_does_not(self):
        low, high = (self.last(*COOK, "--young=250", "--poisson=0.4999", "--refinements=2",
                               "--traction=loaded: 0; 100/16", "--probe=48,60", "--tolerance=1e-8",
                               f"--degree={degree}")["probes"][0]["value"][1] for degree in (1, 4))
        self.assertLess(low, 7.77 / 3)
        self.assertAlmostEqual(high, 7.77, delta=0.1)

    def test_the_file_for_paraview(self):
        self.on(2).solve(*ROLLERS, "--refinements=1", "--traction=xmax: 2; 0; 0", "--output=out")
        points = self.points_of("out/solution-0.pvtu")
        self.assertEqual(len(points), 8 * 27)
        for (x, y, z), *found in points:
            self.assert_near(found, [[2 * x, -0.6 * y, -0.6 * z], diagonal(2, 0, 0), 2])

    def test_the_indicator_finds_the_clamped_corner_on_any_ranks(self):
        options = (*COOK, "--traction=loaded: 0; 1/16", "--probe=48,52")
        exact = self.last(*options, "--degree=4", "--refine=adaptive", "--cycles=9")
        uniform = self.last(*options, "--refinements=4")
        one, three = (self.on(n).last(*options, "--refine=adaptive", "--cycles=9") for n in (1, 3))
        self.assertEqual(one["dofs"], three["dofs"])
        self.assertLess(one["dofs"], uniform["dofs"])
        self.assertLess(abs(one["norm"] - exact["norm"]), abs(uniform["norm"] - exact["norm"]))


class Machinery(SolidTest):
    def test_the_kernels_equal_the_assembled_matrix(self):
        for dim, nodes in ((2, 9), (3, 27)):
            for degree in (1, 2, 3, 4):
                # Straight cells keep one Jacobian and one material for each, and curved ones many.
                curved = (dim + degree) % 2 == 0 or degree == 4
                mesh = self.mesh(named_file(
                    block(*[steps(0, 1, 2)] * dim), {"stiff": lambda x, *_: x < 0.5}, SIDES,
                    wavy if curved else lambda x, y, *z: (x + y / 3, y, *z), nodes, seed=degree))
                third = "; 1+z" * (dim - 2)
                cycles = self.on(1 + degree % 3).solve(
                    mesh, "--degree", degree, "--cycles=2", "--refine-where=0.3-abs(x-y)-z/2",
                    "--verify", "--tolerance=0.1", "--young=stiff: " + ("3+x*y" if curved else "3"),
                    "--poisson=stiff: 0.4", "--pressure=all: 1+x", f"--fix=left: y; 0{third}",
                    f"--traction=right: nx; y{third}", f"--fix=right: free; 0{third}",
                    f"--force=x; 2{third}")
                with self.subTest(dim=dim, degree=degree):
                    self.assertGreater(cycles[-1]["hanging_dofs"], 0)
                    for cycle in cycles:
                        for what in ("operator", "diagonal", "load", "lift"):
                            self.assertLess(cycle[f"{what}_error"], 1e-12, what)

    def test_iterations_are_few_and_flat(self):
        clamped = ("--fix=xmin: 0; 0; 0", "--force=0; -1; 0", "--refinements=2")
        for ranks, options in ((1, (*clamped, "--cycles=3", "--degree=1")),
                               (3, (*clamped, "--cycles=3", "--refine-where=.3-x-y", "--degree=3")),
                               (2, (*COOK, "--force=0; 1", "--refinements=3", "--cycles=3"))):
            counts = [c["iterations"] for c in self.on(ranks).solve(*options, "--tolerance=1e-9")]
            self.assertLessEqual(max(counts), min(20, counts[0] + 3), counts)

    def test_a_large_unrefined_mesh_gets_algebraic_multigrid(self):
        mesh = self.mesh(named_file(block(*[steps(0, 1, 18)] * 3), None, SIDES, wavy))
        cycle = self.on(2).last(mesh, "--degree=1", "--fix=left: 0; 0; 0", "--force=0; 0; 1",
                                "--tolerance=1e-9")
        self.assertIn(cycle["iterations"], range(2, 8))

    def test_every_preconditioner_gives_the_same(self):
        options = (*COOK, "--traction=loaded: 0; 1", "--refinements=1")
        expected = self.last(*options)["norm"]
        for choice in ("preconditioner=none", "preconditioner=chebyshev", "precision=double"):
            self.assertAlmostEqual(self.last(*options, f"--{choice}")["norm"] / expected, 1, 9)


if __name__ == "__main__":
    unittest.main()
