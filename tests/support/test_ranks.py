"""The frame of the MPI steps on three ranks: one voice, one status, and no hang."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
PLATE = ROOT / "meshes" / "plate.msh"
OPEN_MPI = dict(line.split("=") for line in
                subprocess.check_output(ROOT / "tools/mpi_settings", text=True).split())


def run(*options, **variables):
    return subprocess.run(["mpirun", "-n", "3", os.environ["PROGRAM"], "--dim=2", *options],
                          env={**os.environ, **OPEN_MPI, **variables}, stdin=subprocess.DEVNULL,
                          capture_output=True, text=True, timeout=120)


class Ranks(unittest.TestCase):
    def assert_one_error(self, result, status, part):
        # Open MPI 5 ends its own paragraphs with a null byte, and they may overtake our line.
        errors = re.findall(r"(?m)^\0*error:.*", result.stderr)
        self.assertEqual((result.returncode, len(errors)), (status, 1), result.stderr)
        self.assertIn(part, errors[0])

    def test_the_distributed_oracle_is_the_assembled_matrix(self):
        for options, cells in ((["--refine=adaptive", "--cycles=2"], 7),
                               (["--refinements=0", "--cycles=1"], 1),
                               (["--mesh", PLATE, "--refinements=0", "--cycles=2",
                                 "--refine-where=1-x"], 608)):
            with self.subTest(options), tempfile.TemporaryDirectory() as name:
                folder = Path(name)
                result = run(*options, "--json", folder / "r.json", "--output", folder)
                self.assertEqual((result.returncode, result.stderr), (0, ""))
                self.assertEqual(len(result.stdout.splitlines()), 2)
                [cycle] = json.loads((folder / "r.json").read_text())["cycles"]
                self.assertEqual(cycle["cells"], cells)
                self.assertLess(max(cycle["operator_error"], cycle["diagonal_error"]), 1e-11)

                index = ElementTree.parse(folder / "solution-0.pvtu")
                pieces = [ElementTree.parse(folder / piece.get("Source")).find(".//Piece")
                          for piece in index.iter("Piece")]
                self.assertEqual(sum(int(piece.get("NumberOfCells")) for piece in pieces), cells)

    def test_help_is_printed_once(self):
        result = run("--help")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual(result.stdout.count("--overlap"), 1)
        self.assertNotIn("PETSc", result.stdout)

    def test_a_mistake_that_all_ranks_see(self):
        self.assert_one_error(run("--degre=2"), 2, "--degree")
        self.assert_one_error(run("--refinements=30"), 2, "too large")

    def test_a_mistake_that_only_the_first_rank_sees(self):
        self.assert_one_error(run("--timeline", PLATE / "t.json"), 2, "cannot be written")

    def test_ranks_that_give_up_while_others_wait_for_them(self):
        self.assert_one_error(run(BAD_INPUT="2"), 2, "bad input halfway")
        self.assert_one_error(run(FAILURE="12"), 1, "a failure halfway")


if __name__ == "__main__":
    unittest.main()
