"""`./course races DIR`, on a small project with its own copy of step 2's sweeps."""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from checking import ROOT

PROJECT = f"""
cmake_minimum_required(VERSION 3.24)
project(Mine CXX)
include("{ROOT}/cmake/TwoSides.cmake")
course_checked_program(mine KOKKOS main.cc)
"""

MAIN = """
#include "sum_factorization.h"
using namespace course;

int main(int argc, char **)
{
  using Array = CellArray<2, 3, double>;
  const Matrix<3, 3, double> matrix;
  Kokkos::parallel_for("two sweeps", Array::policy(5, 1), KOKKOS_LAMBDA(const Team &team) {
    const Array u(team.team_scratch(scratch_level));
    Array::for_each_entry<3>(team, [&](int i) { u.entry<3>(i) = i; });
    team.team_barrier();
    interpolate(team, matrix, u);
  });
  return argc - 1;
}
"""


def races(*words):
    return subprocess.run([sys.executable, ROOT / "support/races/races.py", *words], text=True,
                          capture_output=True)


class Command(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        cls.folder = Path(scratch.name, "my project")
        cls.folder.mkdir()
        (cls.folder / "CMakeLists.txt").write_text(PROJECT)
        (cls.folder / "main.cc").write_text(MAIN)
        cls.sweeps = cls.folder / "sum_factorization.h"
        text = (ROOT / "step-02-shape-eval" / cls.sweeps.name).read_text()
        cls.sweeps.write_text(re.sub(r'#include "(\w+\.h)"', r'#include "step-02-shape-eval/\1"',
                                     text))

    def edit(self, path, text):
        self.addCleanup(path.write_text, path.read_text())
        path.write_text(text)

    def assert_refused(self, result, message):
        self.assertEqual(result.returncode, 2)
        self.assertIn(message, result.stderr)
        self.assertNotIn("Traceback", result.stderr)

    def test_a_clean_project_gets_its_counts(self):
        result = races(self.folder)
        self.assertEqual(result.returncode, 0, result.stderr)
        self.assertRegex(result.stdout, r"two sweeps +1 +15 +0 +0 +0 +[\d,]+ +[\d,]+\n")
        self.assertIn("No races", result.stdout)

    def test_deleting_a_barrier_and_leaving_it_out_give_one_report(self):
        text = self.sweeps.read_text()
        line = text[:text.index("team.team_barrier();")].count("\n") + 1
        left_out = races(self.folder, "--without", f"sum_factorization.h:{line}")
        self.edit(self.sweeps, text.replace("team.team_barrier();", "", 1))
        deleted = races(self.folder)
        self.assertEqual((left_out.returncode, deleted.returncode), (1, 1), deleted.stderr)
        self.assertRegex(deleted.stdout, r"fault: scratch race: .*\n.*\n +at +sum_factorization.h:")
        self.assertEqual(deleted.stdout, left_out.stdout)

    def test_a_project_that_does_not_build(self):
        self.edit(self.folder / "main.cc", "int main() { return undeclared; }")
        self.assert_refused(races(self.folder), "undeclared")

    def test_a_program_that_fails_is_not_called_clean(self):
        self.assert_refused(races(self.folder, "--", "fail"), "failed with status 1")

    def test_bad_arguments(self):
        self.assert_refused(races("99"), "there is no step-99")
        self.assert_refused(races(self.folder / "missing"), "neither a step's number nor a folder")
        self.assert_refused(races(self.folder, "--without", "main.cc:1"), "no team_barrier")
        self.assert_refused(races(self.folder, "--without", ""), "no team_barrier")


if __name__ == "__main__":
    unittest.main()
