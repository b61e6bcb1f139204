"""Step 5 against exact solutions, and against values from deal.II with an assembled matrix."""

import contextlib
import json
import math
import os
import pty
import re
import subprocess
import unittest
from xml.etree import ElementTree

from running import MESHES, ROOT, SAMPLES, STEP, SolverTest

PLATE = ("--mesh", MESHES / "plate.msh", "--refinements", 0)
WEDGE = ("--mesh", MESHES / "wedge.msh", "--refinements", 0, "--degree", 2)


class Values(SolverTest):
    def assert_cycle(self, cycle, cells, dofs, hanging, norm):
        self.assertEqual((cycle["cells"], cycle["dofs"], cycle["hanging_dofs"]),
                         (cells, dofs, hanging))
        self.assertAlmostEqual(cycle["norm"] / norm, 1, delta=1e-9)

    def test_the_default_problem(self):
        rows = [(8, 343, 0, 0.0205439331638), (64, 2197, 0, 0.0205268513569),
                (512, 15625, 0, 0.0205261010124), (4096, 117649, 0, 0.0205260811484)]
        for options, counts in (([], (10, 14, 29, 58)),
                                (["--preconditioner=none"], (27, 60, 114, 227))):
            for cycle, row, count in zip(self.solve(*options), rows, counts, strict=True):
                self.assert_cycle(cycle, *row)
                self.assertAlmostEqual(cycle["iterations"], count, delta=max(2, count / 10))

    def test_the_default_coefficient_as_an_expression(self):
        [cycle] = self.solve("--cycles=1", "--coefficient=10/(0.05+2*(x^2+y^2+z^2))",
                             "--preconditioner=jacobi")
        self.assert_cycle(cycle, 8, 343, 0, 0.0205439331638)

    def test_local_refinement_and_mesh_files(self):
        for options, row in (
                (("--cycles=3", "--refine-where=0.5-sqrt(x^2+y^2+z^2)"),
                 (64, 2521, 585, 0.0205381918441)),
                ((*PLATE, "--cycles=1"), (260, 2460, 0, 0.0437441608553)),
                ((*PLATE, "--cycles=2", "--refine-where=1-x"), (608, 5713, 70, 0.0437456107203)),
                ((*WEDGE, "--cycles=1"), (44, 455, 0, 0.00716390686138)),
                ((*WEDGE, "--cycles=3", "--refine-where=0.3-x"),
                 (1542, 14293, 1836, 0.00717594468431))):
            with self.subTest(options):
                cycle = self.solve(*options, "--verify")[-1]
                self.assert_cycle(cycle, *row)
                for part in ("operator", "diagonal", "load", "lift"):
                    self.assertLess(cycle[f"{part}_error"], 1e-12)

    def test_other_ways_to_save_the_plate(self):
        for name in ("plate-v2.msh", "plate-crlf.msh", "plate-binary.msh"):
            with self.subTest(name):
                [cycle] = self.solve("--mesh", SAMPLES / name, "--refinements=0", "--cycles=1")
                self.assert_cycle(cycle, 260, 2460, 0, 0.0437441608553)

    def test_a_quadratic_solution_is_exact_on_straight_cells(self):
        u = "x^2+y^2+z^2"
        for dim, mesh in ((3, ()), (3, ("--mesh=corner",)), (3, WEDGE), (2, PLATE)):
            with self.subTest(mesh):
                cycles = self.solve(*mesh, "--degree=2", "--cycles=2", "--refine-where=0.6-x-y",
                                    "--exact", u, "--boundary", u,
                                    "--rhs", f"10/(0.05+2*({u}))*({u})-{2 * dim}")
                self.assertGreater(cycles[-1]["hanging_dofs"], 0)
                self.assertLess(max(cycle["error"] for cycle in cycles), 1e-10)

    def test_the_manuals_parameter_file_shows_the_orders_three_and_two(self):
        manual = (ROOT / "doc" / "options.md").read_text()
        text = re.search(r"```\n(# u = .*?)```", manual, re.DOTALL)[1]
        (self.folder / "a.prm").write_text(text, encoding="utf-8-sig", newline="\r\n")
        before, last = self.solve("--prm=a.prm")[-2:]
        for field, order in (("error", 3), ("h1_error", 2)):
            self.assertAlmostEqual(math.log2(before[field] / last[field]), order, delta=0.05)

    def test_adaptive_refinement_beats_global_refinement_at_a_corner(self):
        u = "(x^2+y^2)^(1/3)*sin(2/3*(atan2(y-x,-x-y)+3*pi/4))"
        problem = ("--dim=2", "--mesh=corner", "--degree=2", "--coefficient=0", "--rhs=0",
                   "--exact", u, "--boundary", u)
        everywhere = self.solve(*problem, "--cycles=4")[-1]
        adaptive = self.solve(*problem, "--cycles=8", "--refine=adaptive")[-1]
        self.assertLess(adaptive["dofs"], everywhere["dofs"] / 2)
        self.assertLess(adaptive["h1_error"], everywhere["h1_error"] / 2)

    def test_curved_meshes_are_watertight_under_any_refinement(self):
        # In 3D and from degree 3 on, Gauss's points do not integrate a curved cell's terms exactly.
        # Global refinement has that error too: 4.7e-7 on the ball.
        for mesh in ("ball", "shell"):
            for dim, degree, limit in ((2, 5, 1e-11), (3, 1, 1e-11), (3, 2, 1e-11), (3, 3, 4.7e-7)):
                with self.subTest(mesh=mesh, dim=dim, degree=degree):
                    cycles = self.solve("--mesh", mesh, "--dim", dim, "--degree", degree,
                                        "--refinements=0", "--cycles=3", "--refine-where=x-0.1*y",
                                        "--coefficient=0", "--rhs=0", "--boundary=x+2*y",
                                        "--exact=x+2*y")
                    self.assertGreater(cycles[-1]["hanging_dofs"], 0)
                    self.assertLess(max(cycle["error"] for cycle in cycles), limit)

    def test_local_refinement_of_the_ball_lowers_the_error(self):
        cycles = self.solve("--mesh=ball", "--coefficient=0", "--rhs=6", "--exact=1-x^2-y^2-z^2",
                            "--cycles=2", "--refine-where=x")
        self.assertLess(cycles[1]["error"], 0.8 * cycles[0]["error"])

    def test_the_heading_has_the_equation(self):
        heading = self.start(*PLATE, "--cycles=1", "--boundary=x  + y").stdout.split("\n\n")[0]
        for part in ("-Laplace u + a u = f", "a = 10/(0.05+2*(x^2+y^2+z^2))", "f = 1", "g = x + y"):
            self.assertIn(part, heading)

    def test_timing_replaces_the_solve(self):
        [cycle] = self.solve("--time-operator", "--cycles=1")
        self.assertGreater(cycle["dofs_per_second"], 0)
        self.assertNotIn("norm", cycle)

    def test_the_timed_product_has_the_norm_that_deal_ii_finds(self):
        [cycle] = self.solve("--time-operator", "--cycles=1", "--degree=4", "--refinements=2")
        # From `peer usual cube 4 2`, in step 8.
        self.assertAlmostEqual(cycle["product_norm"] / 0.003868858137823, 1, delta=1e-11)

    def test_a_terminal_shows_the_stages_of_a_large_run_and_is_left_clean(self):
        for rhs, last in (("1", "s]"), ("sqrt(0.5-x)", "mesh.")):
            screen, terminal = pty.openpty()
            with subprocess.Popen([STEP, "--dim=2", "--degree=8", "--refinements=6", "--cycles=1",
                                   "--tolerance=0.9", "--rhs", rhs], stdout=terminal,
                                  stderr=terminal):
                os.close(terminal)
                shown = b""
                with contextlib.suppress(OSError):  # Linux ends a terminal's output with an error.
                    while more := os.read(screen, 4096):
                        shown += more
            os.close(screen)
            self.assertIn(b"s: numbering the DoFs", shown)
            rest = shown.decode().rpartition("\r\033[K")[2]
            self.assertNotIn("\033", rest)
            self.assertTrue(rest.strip().endswith(last), rest)

    def test_a_formula_at_more_points_than_one_round_takes(self):
        options = ("--dim=2", "--degree=8", "--refinements=7", "--cycles=1", "--time-operator")
        [built_in] = self.solve(*options)
        [typed] = self.solve(*options, "--coefficient=10/(0.05+2*(x^2+y^2))")
        self.assertAlmostEqual(typed["product_norm"] / built_in["product_norm"], 1, delta=1e-12)

    def test_the_json_may_follow_the_table(self):
        output = self.start("--cycles=2", "--json=/dev/stdout").stdout
        self.assertEqual(len(json.loads(output[output.index("{"):])["cycles"]), 2)

    def test_each_cycle_has_its_vtu_file(self):
        self.solve("--cycles=2", "--output", "new/folder")
        files = sorted((self.folder / "new" / "folder").iterdir())
        self.assertEqual([file.name for file in files], ["solution-0.vtu", "solution-1.vtu"])
        self.assertEqual(ElementTree.parse(files[1]).find(".//Piece").get("NumberOfCells"), "64")


if __name__ == "__main__":
    unittest.main()
