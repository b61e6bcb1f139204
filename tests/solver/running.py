"""Runs the solver that the variable STEP names, in a folder of the test's own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
MESHES = ROOT / "meshes"
SAMPLES = ROOT / "tests" / "support" / "meshes"
STEP = os.path.abspath(os.environ["STEP"])
VTK_PYTHON = os.environ.get("COURSE_PYTHON", "/usr/bin/python3")


class SolverTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="my results ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, *options):
        return subprocess.run([STEP, *map(str, options)],
                              cwd=self.folder, capture_output=True, text=True, timeout=600)

    def shell(self, command):
        """Runs a command of bash, in which $0 is the solver."""
        return subprocess.run(["bash", "-c", command, STEP], cwd=self.folder, capture_output=True,
                              text=True, timeout=600)

    def solve(self, *options):
        """The cycles of a run that must succeed in silence."""
        result = self.start(*options, "--json", "results.json")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return json.loads((self.folder / "results.json").read_text())["cycles"]

    def assert_ends(self, status, options, *parts):
        """The run must end with `status`, and a line or two that hold all `parts`."""
        with self.subTest(options):
            result = self.start(*options)
            self.assertEqual(result.returncode, status, result.stderr)
            self.assertIn(len(result.stderr.splitlines()), (1, 2), result.stderr)
            for part in parts:
                self.assertIn(part, result.stderr)
