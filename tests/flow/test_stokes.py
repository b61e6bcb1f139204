"""Step 12 gives known flows in few iterations, and refuses data that have no one solution."""

import itertools
import math
import unittest

from grids import block, steps
from parts import HeatTest, named_file, wavy
from running import ROOT

SWIRL = ("--prm", ROOT / "step-12-stokes" / "manufactured.prm", "--tolerance=1e-8")
WALLS = ("--velocity=ymin: 0; 0", "--velocity=ymax: 0; 0")
CHANNEL = ("--dim=2", "--velocity=xmin: 4*y*(1-y); 0", *WALLS)
BOX = ("--dim=2", "--refinements=2", "--velocity=all: 0; 0")


def swirl(*x):
    squares = [math.sin(math.pi * a)**2 for a in x]
    slopes = [math.pi * math.sin(2 * math.pi * a) * squares[d - 1] * squares[d - 2]
              for d, a in enumerate(x)]
    return [slopes[d - 2] - slopes[d - 1] for d in range(3)]


class Values(HeatTest):
    def test_poiseuille_is_exact(self):
        for ranks, degree in ((1, 2), (3, 3), (1, 4)):
            for cycle in self.on(ranks).solve(
                    *CHANNEL, f"--degree={degree}", "--cycles=3", "--refine-where=1.2-x-y",
                    "--exact=4*y*(1-y); 0", "--exact-pressure=8*(1-x)", "--probe=0.25,0.5"):
                self.assertLess(max(cycle["error"], cycle["pressure_error"]), 1e-9)
                self.assertAlmostEqual(cycle["probes"][0]["pressure"], 6, delta=1e-9)

    def test_the_swirl_has_step_104s_errors_in_flat_iterations(self):
        cycles = self.solve(*SWIRL, "--refinements=2", "--cycles=2")
        for cycle, dofs, error, of_pressure in zip(cycles, (2312, 15468), (4.5e-2, 6.0e-3),
                                                   (1.5e-1, 1.2e-2), strict=True):
            self.assertEqual(cycle["dofs"], dofs)
            self.assertLessEqual(cycle["iterations"], 30)
            self.assertAlmostEqual(cycle["pressure_error"] / of_pressure, 1, delta=0.05)
            # Its three Gauss points see 1/1200 of a square whose integral is 1/840.
            self.assertAlmostEqual(cycle["error"] / error, math.sqrt(1200 / 840), delta=0.03)

    def test_by_its_own_quadrature_the_error_is_step_104s(self):
        rule = [(0.5 - 0.15**0.5, 5 / 18), (0.5, 8 / 18), (0.5 + 0.15**0.5, 5 / 18)]
        line = [((cell + x) / 4, w / 4) for cell in range(4) for x, w in rule]
        points = [tuple(zip(*factors)) for factors in itertools.product(line, repeat=3)]
        probes = self.last(*SWIRL, "--refinements=2",
                           *("--probe=" + ",".join(map(str, x)) for x, _ in points))["probes"]
        square = sum(math.prod(weights) * math.dist(probe["value"], swirl(*x))**2
                     for (x, weights), probe in zip(points, probes, strict=True))
        self.assertAlmostEqual(math.sqrt(square), 4.5e-2, delta=1e-3)

    def test_the_product_is_dealiis_on_turned_and_curved_cells(self):
        for dim, degree in itertools.product((2, 3), (2, 3, 4)):
            mesh = self.mesh(named_file(block(*[steps(0, 1, 2)] * dim), move=wavy, nodes=3**dim,
                                        boundaries={"wall": lambda *x: x[0] == 0}, seed=degree))
            cycle = self.on(3 if dim == degree else 1).last(
                mesh, f"--degree={degree}", "--cycles=2", "--refine-where=0.9-x-y", "--verify",
                "--viscosity=1+x*y", "--velocity=wall: " + ";".join("0" * dim), "--time-operator")
            self.assertGreater(cycle["hanging_dofs"], 0)
            self.assertLess(cycle["operator_error"], 1e-12)

    def test_two_fluids_shear_as_by_hand(self):
        mesh = self.mesh(named_file(block(steps(0, 1, 2), steps(0, 1, 2)),
                                    regions={"honey": lambda x, y: y < 0.5}))
        profile = "(y < 0.5 ? y : 1000*y - 499.5) / 500.5; 0"
        cycle = self.last(mesh, "--viscosity=honey: 1000", f"--velocity=all: {profile}",
                          "--cycles=2", "--refine-where=x-y+0.1", f"--exact={profile}",
                          "--exact-pressure=0")
        self.assertLess(max(cycle["error"], cycle["pressure_error"]), 1e-8)

    def test_a_jump_of_1000_takes_at_most_60_iterations(self):
        cube = "abs(x-0.5) < 0.25 && abs(y-0.5) < 0.25 && abs(z-0.5) < 0.25"
        ball = "(x-0.5)^2 + (y-0.5)^2 + (z-0.5)^2 < 0.09"
        norms = []
        for shape, ranks in ((cube, 1), (cube, 3), (ball, 1)):
            cycle = self.on(ranks).last("--refinements=2", "--cycles=2", "--refine-where=0.6-x",
                                        "--velocity=all: 0; 0; 0", "--force=0; 0; x",
                                        f"--viscosity={shape} ? 1000 : 1", "--tolerance=1e-8")
            self.assertGreater(cycle["hanging_dofs"], 0)
            self.assertLessEqual(cycle["iterations"], 60)
            norms.append(cycle["norm"])
        self.assertAlmostEqual(norms[0] / norms[1], 1, delta=1e-7)

    def test_a_thin_fluid_beside_a_rigid_one_keeps_its_digits(self):
        def probe(nu):
            result = self.start(*CHANNEL, "--refinements=3", f"--viscosity=x < 0.5 ? {nu} : 1",
                                "--velocity=xmin: 1; 0", "--probe=0.9,0.25", "--tolerance=1e-8")
            row = next(line for line in result.stdout.splitlines() if " s]" in line)
            return [float(word) for word in row.split()[5:8]]

        for found, expected in zip(probe("1e12"), probe("1e7"), strict=True):
            self.assertAlmostEqual(found, expected, delta=1e-5)

    def test_a_closed_box_has_the_mean_pressure_0_in_any_units(self):
        for nu in (1e-9, 1, 1e21):
            cycle = self.last(*BOX, f"--viscosity={nu}", f"--force=0; -{nu}", "--probe=0.3,0")
            self.assertAlmostEqual(cycle["probes"][0]["pressure"] / nu, 0.5, delta=1e-9)
            self.assertLess(cycle["norm"], 1e-10)

    def test_an_equal_pair_shows_its_fault(self):
        pressures = [cycle["probes"][0]["pressure"] for cycle in self.solve(
            *BOX, "--velocity=ymax: 1; 0", "--degree=1", "--pair=equal", "--cycles=3",
            "--tolerance=1e-8", "--probe=0.25,0.5")]
        self.assertGreater(abs(pressures[2]), 2 * abs(pressures[1]))


class Refusals(HeatTest):
    def test_what_interpolation_leaves_is_no_imbalance(self):
        cycle = self.last(*BOX, "--refinements=1", "--velocity=xmin: pi/2*sin(pi*y); 0",
                          "--velocity=xmax: 6*y*(1-y); 0", "--probe=0.5,0.5")
        self.assertAlmostEqual(cycle["probes"][0]["value"][0], 1.52, delta=0.05)

    def test_each_names_its_cause(self):
        self.assert_ends(2, (*BOX, "--velocity=xmin: 1; 0"), "let 1 in and 0 out")
        self.assert_ends(2, (*BOX, "--velocity=xmin: 1; 0", "--velocity=xmax: 0.99; 0"), "0.99 out")
        self.assert_ends(2, ("--dim=2", "--force=1; 0"), "nothing holds the fluid")
        self.assert_ends(2, (*BOX, "--refinements=0"), "is one cell")
        self.assert_ends(2, (*BOX, "--degree=1"), "--degree must be 2")
        self.assert_ends(2, (*BOX, "--viscosity=x - 0.5"), "--viscosity")
        self.assert_ends(2, (*BOX, "--viscosity=x < 0.5 ? 1e20 : 1"), "a factor of 1e12")
        self.assert_ends(2, (*BOX, "--velocity=lid: 1; 0"), "'xmin'")
        result = self.on(3).start(*BOX, "--velocity=xmin: 1; 0")
        self.assertEqual((result.returncode, result.stderr.count("let 1 in and 0 out")), (2, 1))


if __name__ == "__main__":
    unittest.main()
