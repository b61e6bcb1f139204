"""Step 11 gives known solutions, converges quadratically, and says where it must stop."""

import json
import math
import os
import unittest

from bodies import COOK, ROLLERS, SolidTest, diagonal, flat
from running import ROOT

DISK = ("--model=gelfand", "--dim=2", "--mesh=ball", "--probe=0,0")
RUBBER = "--model=neo-hooke"
BEAM = ("--mesh", ROOT / "step-11-newton" / "beam.msh", "--poisson=0", "--fix=wall: 0; 0")
MEMBRANE = (RUBBER, *COOK, "--young=1.0985", "--traction=loaded: 0; 1/16", "--probe=48,52",
            "--probe=48,60")


def centre_of_disk(factor):
    a = (4 - factor - 2 * math.sqrt(4 - 2 * factor)) / factor
    return 2 * math.log(1 + a)


def stress_of(stretches, young=1, poisson=0.3):
    """Cauchy's principal stresses, by differences of the energy."""
    def energy(a, b, c):
        mu, kappa, j = young / (2 + 2 * poisson), young / (3 - 6 * poisson), a * b * c
        return (kappa / 4 * (j**2 - 1 - 2 * math.log(j))
                + mu / 2 * (j**(-2 / 3) * (a * a + b * b + c * c) - 3))

    def scaled(i, factor):
        return energy(*(x * factor if k == i else x for k, x in enumerate(stretches)))

    return [(scaled(i, 1 + 1e-5) - scaled(i, 1 - 1e-5)) / 2e-5 / math.prod(stretches)
            for i in range(3)]


class Values(SolidTest):
    def assert_quadratic(self, cycle):
        residuals = cycle["newton_residuals"]
        pairs = [(a, b) for a, b in zip(residuals, residuals[1:]) if a < 1e-3]
        self.assertGreaterEqual(len(pairs), 2, residuals)
        for before, after in pairs:
            self.assertLess(after, max(150 * before**2, 1e-12), residuals)

    def test_gelfand_on_the_disk(self):
        for ranks, factor in ((1, 1), (3, 1), (1, 1.9)):
            cycle = self.on(ranks).last(*DISK, "--degree=4", "--refinements=2", "--cycles=2",
                                        "--refine-where=x", f"--lambda={factor}")
            self.assertAlmostEqual(cycle["probes"][0]["value"], centre_of_disk(factor), delta=2e-7)
            self.assert_quadratic(cycle)

    def test_cooks_membrane(self):
        for ranks in (1, 3):
            cycles = self.on(ranks).solve(*MEMBRANE, "--cycles=4")
            for c, dofs, expected in ((0, 50, [14.301764, 13.348093]),
                                      (2, 578, [14.713912, 13.750515]),
                                      (3, 2178, [14.730760, 13.767083])):
                self.assertEqual(cycles[c]["dofs"], dofs)
                self.assert_near([p["value"][1] for p in cycles[c]["probes"]], expected, 1e-6)
                self.assert_near(cycles[c]["reactions"], {"clamped": [0, -1]})
                self.assert_quadratic(cycles[c])
            # The levels follow the state, or the iterations would grow.
            self.assertLessEqual(cycles[3]["iterations"], 6 * cycles[3]["newton_steps"])

    def test_load_steps_and_preconditioners_change_nothing(self):
        for option in ("--load-steps=5", "--preconditioner=none", "--preconditioner=chebyshev"):
            cycle = self.last(*MEMBRANE, option)
            self.assertAlmostEqual(cycle["probes"][0]["value"][1], 14.301764, delta=1e-6)
            self.assertGreaterEqual(cycle["load_steps"], 5 if "load" in option else 1)

    def test_a_stretched_cube_has_the_stress_of_the_energy(self):
        cycle = self.on(2).last(RUBBER, "--cycles=3", "--refine-where=0.9-x-y-z", *ROLLERS,
                                "--fix=xmax: 0.8; free; free", "--probe=1,1,1", "--output=out")
        stretches = [1 + u for u in cycle["probes"][0]["value"]]
        stress = stress_of(stretches)
        self.assert_near([stretches[0], stress[1:]], [1.8, 0, 0], 1e-8)
        self.assert_near(cycle["probes"][0]["stress"], diagonal(*stress), 1e-8)
        self.assert_near(cycle["reactions"]["xmax"], [stress[0] * stretches[1]**2, 0, 0], 1e-8)
        for _, _, *found in self.points_of("out/solution-2.pvtu"):
            self.assert_near(found, [diagonal(*stress), stress[0]], 1e-8)

    def test_a_quarter_turn_has_no_stress(self):
        cycle = self.last(RUBBER, "--dim=2", "--refinements=2", "--fix=xmin: -y-x; x-y",
                          "--probe=1,1")
        self.assert_near([cycle["probes"][0][key] for key in ("value", "stress")], [-2] + [0] * 10)

    def test_a_tiny_load_gives_step_10s_solution(self):
        options = (*COOK, "--young=2e11", "--traction=loaded: 0; 1", "--refinements=1")
        self.launch(os.environ["STEP_10"], *options, "--json=10.json").check_returncode()
        linear = json.loads((self.folder / "10.json").read_text())["cycles"][0]["norm"]
        self.assertAlmostEqual(self.last(RUBBER, *options)["norm"] / linear, 1, 9)

    def test_a_cantilever_follows_the_elastica(self):
        # For a force of E I / L^2, a thin rod's tip goes 0.0564 L back and 0.3017 L down.
        cycle = self.last(RUBBER, *BEAM, "--traction=tip: 0; -1/4800", "--refinements=1",
                          "--probe=20,0.5")
        self.assert_near(cycle["probes"][0]["value"], [-20 * 0.0564, -20 * 0.3017], 0.02)

    def test_no_load_is_no_step(self):
        for options in ((*DISK, "--lambda=0"), (RUBBER, *COOK)):
            cycle = self.last(*options)
            self.assertEqual((cycle["norm"], cycle["newton_steps"]), (0, 0))


class Derivatives(SolidTest):
    def test_they_equal_differences_and_the_other_two_tangents(self):
        for dim in (2, 3):
            for degree in (1, 2, 3, 4):
                for law in (("--lambda=2",), (RUBBER, "--young=2+x", "--fix=inner: 0; 0; 0")):
                    cycle = self.on(1 + (degree == 3)).last(
                        *law, "--mesh=shell", f"--dim={dim}", f"--degree={degree}", "--cycles=2",
                        "--refine-where=x-0.1", "--verify", "--tolerance=0.1")
                    with self.subTest(law, dim=dim, degree=degree):
                        self.assertGreater(cycle["hanging_dofs"], 0)
                        self.assertLess(cycle["derivative_error"], 1e-8)
                        if RUBBER in law:
                            self.assertLess(cycle["operator_error"], 1e-12)


class Stops(SolidTest):
    def stopped(self, *options):
        """The message, and the last cycle that is kept."""
        result = self.start(*options, "--cycles=2", "--json=kept.json", "--output=out")
        self.assertEqual(result.returncode, 1, result.stderr)
        self.assertEqual(result.stderr.count("error:"), 1)
        self.assertTrue((self.folder / "out/solution-0.pvtu").exists())
        [cycle] = json.loads((self.folder / "kept.json").read_text())["cycles"]
        return result.stderr, cycle

    def test_past_the_fold(self):
        for ranks, factor in ((1, 2.01), (3, 3), (1, 1e9)):
            message, cycle = self.on(ranks).stopped(*DISK, "--refinements=2", f"--lambda={factor}")
            reached = factor * cycle["load_factor"]
            self.assertAlmostEqual(reached, 2, delta=0.005)
            self.assertIn(f"lambda = {reached:.6g}", message)
            self.assertIn("fold", message)
            self.assertAlmostEqual(cycle["probes"][0]["value"], 2 * math.log(2), delta=0.12)

    def test_a_cell_that_turns_inside_out(self):
        for ranks in (1, 3):
            message, cycle = self.on(ranks).stopped(RUBBER, "--dim=2", "--refinements=1",
                                                    "--fix=all: -2*x; 0", "--probe=1,1")
            self.assertIn("inside out", message)
            self.assertIn(f"past {cycle['load_factor']:.6g} of the load", message)
            self.assertTrue(0.3 < cycle["load_factor"] < 0.5)
            self.assert_near(cycle["probes"][0]["value"], [-2 * cycle["load_factor"], 0])

    def test_a_corner_that_turns_over_between_the_quadrature_points(self):
        message, cycle = self.stopped(RUBBER, "--dim=2", "--refinements=2", "--fix=xmin: 0; 0",
                                      "--traction=xmax: 0; 1", "--probe=0,1")
        self.assertIn("turns the cell at (0, 1) inside out", message)
        self.assertNotIn(None, flat(cycle["probes"][0]["stress"]))

    def test_a_column_buckles_at_eulers_load(self):
        message, cycle = self.stopped(RUBBER, *BEAM, "--traction=tip: -1e-3; 0")
        self.assertIn("buckles", message)
        self.assertAlmostEqual(1e-3 * cycle["load_factor"] / (math.pi**2 / 4 / 4800), 1, delta=0.01)

    def test_options_of_the_other_model(self):
        self.assert_ends(2, ("--fix=all: 0; 0; 0",), "--model neo-hooke")
        self.assert_ends(2, (RUBBER, *COOK, "--lambda=1"), "--model gelfand")
        self.assert_ends(2, (RUBBER, "--force=0; 0; 1"), "can still move")
        self.assert_ends(2, ("--model=hooke",), "gelfand or neo-hooke")
        self.assert_ends(2, ("--lambda=nan",), "a number")
        self.assert_ends(2, ("--load-steps=0",), "from 1")


if __name__ == "__main__":
    unittest.main()
