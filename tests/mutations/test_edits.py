"""A student edits step 5 as its lesson shows, and runs it. What is shown must be what runs."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from mutate import ROOT, Build, edited_copy
from mutations import KERNELS, Edit

sys.path.insert(0, str(ROOT / "tests/solver"))
from grids import block, gmsh_file, steps  # noqa: E402

BUILD = Build(Path(os.environ["BUILD"]), "step-05")
EQUATION = "step-05-helmholtz/helmholtz.h"


class Edits(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "sheared.msh").write_text(
            gmsh_file(block(*[steps(0, 1, 2)] * 3), move=lambda x, y, z: (x + z / 4, y, z)))

    def edit(self, *edits):
        copy = edited_copy(self.folder / "copy", KERNELS, list(edits))
        return BUILD.make_mutant(copy, KERNELS)

    def run_on(self, program, mesh, *options):
        """The status and the standard error, which has the JSON. Cycle 2 has hanging nodes."""
        result = subprocess.run([program, "--mesh", mesh, "--degree=2", "--cycles=2",
                                 "--refine-where=x-0.3", "--json=/dev/stderr", *options],
                                cwd=self.folder, capture_output=True, text=True)
        return result.returncode, result.stderr

    def norm(self, program, mesh, a, f):
        status, said = self.run_on(program, mesh, f"--coefficient={a}", f"--rhs={f}",
                                   "--boundary=x*y")
        self.assertEqual(status, 0, said)
        return json.loads(said)["cycles"][-1]["norm"]

    def test_both_point_functions_count_on_every_kind_of_cell(self):
        # -4 Laplace u + 2 a u = f is the sound program's equation, with a / 2 and f / 4.
        mutant = self.edit(Edit(EQUATION, "{stored.mu * u.value", "{2 * stored.mu * u.value"),
                           Edit(EQUATION, "{Metric()(point),", "{4 * Metric()(point),"))
        sound = BUILD.folder / "bin/step-05"
        for mesh in ("cube", "sheared.msh", "ball"):
            with self.subTest(mesh):
                found = self.norm(mutant, mesh, "6+2*x", "8")
                self.assertAlmostEqual(found / self.norm(sound, mesh, "3+x", "2"), 1, 10)
                self.assertNotAlmostEqual(found / self.norm(sound, mesh, "6+2*x", "8"), 1, 2)
                status, said = self.run_on(mutant, mesh, "--verify")
                self.assertEqual(status, 1)
                self.assertIn("the matrix-free operator differs", said)

    def assert_verify_blames(self, part, edit):
        status, said = self.run_on(self.edit(edit), "cube", "--verify")
        self.assertEqual(status, 1)
        self.assertIn(f"the matrix-free {part} differs", said)

    def test_verify_checks_the_load(self):
        self.assert_verify_blames("load", Edit("support/equation/table.h",
                                               "? point.index", "? point.cell"))

    def test_verify_checks_the_lift_though_the_boundary_values_are_zero(self):
        self.assert_verify_blames("lift", Edit("step-05-helmholtz/kernels_of.h",
                                               "{cell_matrix, reads_fixed}",
                                               "{cell_matrix, false}"))


if __name__ == "__main__":
    unittest.main()
