"""Step 13 keeps what it must, converges at its order, and stops with the time, place and cure."""

import json
import math
import subprocess
import unittest
from xml.etree import ElementTree

from grids import block, steps
from parts import HeatTest, named_file
from running import VTK_PYTHON

WAVE = ("--dim=2", "--velocity=1; 0.5", "--exact=sin(2*pi*(x + y - 1.5*t))")
JOINED = ("--periodic=xmin; xmax", "--periodic=ymin; ymax", "--periodic=zmin; zmax")
VORTEX = ("--model=euler", "--dim=2", "--degree=3")

READ_FRAME = """
import json, sys
from vtkmodules.vtkIOXML import vtkXMLPUnstructuredGridReader
reader = vtkXMLPUnstructuredGridReader()
reader.SetFileName(sys.argv[1])
reader.Update()
data = reader.GetOutput().GetPointData()
print(json.dumps([data.GetArray(name).GetRange(0) for name in ("solution", "density", "pressure")]))
"""


def rippled(*x):
    """Curves the unit box, and keeps its opposite sides alike."""
    return tuple(a + 0.05 * math.sin(2 * math.pi * (x[d - 1] + 0.1)) for d, a in enumerate(x))


def rate(cycles):
    return math.log2(cycles[-2]["error"] / cycles[-1]["error"])


class Case(HeatTest):
    def turned_box(self, dim, seed, size=1):
        """Curved cells that are turned every way, with the cube's names."""
        sides = {"xyz"[d] + word: lambda *x, d=d, end=end: x[d] == end
                 for d in range(dim) for end, word in enumerate(("min", "max"))}
        return self.mesh(named_file(block(*[steps(0, 1, 3)] * dim), boundaries=sides, seed=seed,
                                    move=lambda *x: [size * a for a in rippled(*x)], nodes=3**dim))

    def frames(self):
        sets = ElementTree.parse(self.folder / "out" / "solution.pvd").iter("DataSet")
        return [(float(one.get("timestep")), self.folder / "out" / one.get("file")) for one in sets]


class Properties(Case):
    def test_a_constant_state_stays_on_curved_and_hanging_faces(self):
        for dim in (2, 3):
            for degree in (1, 2, 3, 4):
                mesh = self.turned_box(dim, degree) if degree % 2 else "--mesh=shell"
                cycle = self.last(mesh, f"--dim={dim}", f"--degree={degree}", "--model=euler",
                                  "--cycles=2", "--refine-where=0.5-x-y", "--end-time=0.01",
                                  "--exact=1; 0.3; 0.2; " + "0.1; " * (dim - 2) + "1")
                self.assertLess(cycle["error"], 1e-13, (dim, degree))

    def test_periodic_faces_keep_the_mass_and_agree_with_dealii_on_any_ranks(self):
        gas = "--initial=1 + 0.2*sin(5*x + y); 1; -0.5; {}1 + x*y/4"
        for dim, degree, data in ((2, 4, ("--model=euler", gas.format(""))),
                                  (3, 2, ("--model=euler", gas.format("z/2; "))),
                                  (2, 3, ("--velocity=1; -2", "--initial=x*y + 1")),
                                  (3, 1, ("--velocity=1; -2; 3", "--initial=x*y + z"))):
            one, three = (self.on(ranks).last(
                self.turned_box(dim, degree), *JOINED[:dim], *data, f"--degree={degree}",
                "--cycles=2", "--refine-where=0.7-x-y/2-z/2", "--end-time=0.01", "--verify")
                for ranks in (1, 3))
            for cycle in (one, three):
                self.assertLess(cycle["operator_error"], 1e-12)
                self.assertLess(abs(cycle["mass_change"]), 1e-14)
            self.assertEqual(one["time_steps"], three["time_steps"])
            self.assertAlmostEqual(one["norm"], three["norm"], delta=1e-13)

    def test_periodic_boundaries_match_in_any_units(self):
        for size in (1e-9, 1e7):
            cycle = self.last(self.turned_box(2, 1, size), *JOINED[:2], "--exact=1",
                              f"--velocity={size}; {size}", "--inflow=0", "--end-time=0.1")
            self.assertLess(cycle["error"] / size, 1e-13)

    def test_the_order_holds_with_an_inflow_that_changes(self):
        for degree in (1, 2, 3, 4):
            cycles = self.solve(*WAVE, f"--degree={degree}", "--refinements=4", "--cycles=2",
                                "--end-time=0.2")
            self.assertGreater(rate(cycles), degree + 0.9)
            self.assertEqual(cycles[-1]["time"], 0.2)

    def test_the_order_holds_on_curved_and_hanging_cells(self):
        for dim, first, wind in ((2, 2, "-y; x"), (3, 1, "-y; x; 0")):
            cycles = [self.last(f"--dim={dim}", "--mesh=shell", f"--refinements={first + more}",
                                "--cycles=2", "--refine-where=x", f"--velocity={wind}",
                                "--exact=sin(2*(x*cos(t) + y*sin(t)) + z)", "--end-time=0.1")
                      for more in (0, 1)]
            self.assertGreater(rate(cycles), 2.5)

    def test_the_vortex_has_step_67s_error(self):
        cycle = self.last(*VORTEX, "--refinements=5", "--end-time=4", "--probe=9,0")
        self.assertAlmostEqual(cycle["error"], 3.1e-4, delta=1e-4)
        density = (1 - 0.4 * (5 * math.e / (2 * math.pi))**2 / 5.6)**2.5
        for found, expected in zip(cycle["probes"][0]["value"], (density, 1, 0, density**1.4)):
            self.assertAlmostEqual(found, expected, delta=1e-3)

    def test_the_vortex_comes_round_again(self):
        cycle = self.last(*VORTEX, "--refinements=4", "--end-time=10", *JOINED[:2])
        self.assertLess(cycle["error"], 0.05)


class Files(Case):
    def test_an_animation_changes_no_step(self):
        options = (*VORTEX, "--refinements=4", "--end-time=0.25")
        plain = self.last(*options)
        cycle = self.on(3).last(*options, "--output=out", "--frames=4")
        self.assertAlmostEqual(cycle["error"], plain["error"], delta=1e-13)
        times, files = zip(*self.frames())
        self.assertEqual([math.floor(16 * t + 1e-9) for t in times], [0, 1, 2, 3, 4])
        ranges = json.loads(subprocess.check_output([VTK_PYTHON, "-c", READ_FRAME, files[-1]]))
        for found, expected in zip(ranges, ((0.07, 1.93), (0.36, 1), (0.24, 1)), strict=True):
            self.assertLess(math.dist(found, expected), 0.03, found)

    def test_a_step_that_is_too_long_keeps_what_was_written(self):
        self.assert_ends(1, (*WAVE, *JOINED[:2], "--refinements=3", "--courant=2.1", "--end-time=5",
                             "--output=out", "--json=out.json"),
                         "at t = 0.9", "the solution is", " at (", "Lower --courant")
        self.assertEqual([file.exists() for _, file in self.frames()], [True] * 4)
        self.assertLess(json.loads((self.folder / "out.json").read_text())["cycles"][0]["time"], 1)

    def test_a_gas_says_what_is_negative(self):
        self.assert_ends(1, (*VORTEX, "--refinements=4",
                             "--initial=x < 0.5 ? 1 : 0.01; 0; 0; x < 0.5 ? 1 : 0.001"),
                         "the density is -", "at (0.52", "no limiter")
        one, three = (self.on(ranks).start(*VORTEX, "--refinements=4", "--courant=4")
                      for ranks in (1, 3))
        self.assertEqual((one.returncode, three.returncode), (1, 1))
        self.assertRegex(one.stderr, r"at t = .*the pressure is -.* at \(.*\n.*Lower --courant")
        self.assertEqual(three.stderr.count(one.stderr), 1, three.stderr)

    def test_bad_input_names_its_cause(self):
        for options, part in ((("--exact=x",), "needs a --velocity"),
                              (("--velocity=1; 1; 1",), "nothing to carry"),
                              (("--velocity=t; 1; 1", "--exact=1"), "names the time"),
                              ((*WAVE, "--inflow=xmin: 1"), "with no name"),
                              ((*WAVE, "--end-time=1e12"), "the limit is 1e+08"),
                              ((*WAVE, "--courant=0"), "above 0"),
                              ((*WAVE, "--periodic=xmin; ymax"), "no translation"),
                              ((*WAVE, "--periodic=xmin; xmin"), "Name each face once"),
                              ((*VORTEX, "--initial=1; 0; 0; x - 0.5"), "a pressure of -"),
                              ((*VORTEX, "--initial=1; 0; 1"), "needs 4")):
            self.assert_ends(2, options, part)


if __name__ == "__main__":
    unittest.main()
