"""The files that a run leaves: what they hold, and what they do to those of others."""

import json
import os
import subprocess
import unittest

from running import SAMPLES, STEP, VTK_PYTHON, SolverTest

# Prints the points of a file, and what VTK interpolates at one point inside each cell.
READ = """import json, sys
from vtkmodules.vtkCommonCore import reference
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader
reader = vtkXMLUnstructuredGridReader()
reader.SetFileName(sys.argv[1])
reader.Update()
mesh = reader.GetOutput()
u, inside = mesh.GetPointData().GetArray("solution"), []
for cell in map(mesh.GetCell, range(mesh.GetNumberOfCells())):
    x, weights = [0.] * 3, [0.] * cell.GetNumberOfPoints()
    cell.EvaluateLocation(reference(0), [0.1, 0.3, 0.8], x, weights)
    inside.append([*x, sum(w * u.GetValue(cell.GetPointId(i)) for i, w in enumerate(weights))])
print(json.dumps([[mesh.GetPoint(i) for i in range(mesh.GetNumberOfPoints())], inside]))
"""
SMALL = ("--dim=2", "--output=o")


class Results(SolverTest):
    def read(self, name):
        return json.loads(subprocess.check_output([VTK_PYTHON, "-c", READ, self.folder / name]))

    def files(self):
        return {str(file.relative_to(self.folder)): file.read_bytes()
                for file in self.folder.rglob("*") if file.is_file()}

    def started(self, *options):
        """A run that has finished a cycle, and waits to write its JSON into a pipe."""
        os.mkfifo(self.folder / "gate")
        run = subprocess.Popen([STEP, *SMALL, "--cycles=1", "--json=gate", *options],
                               cwd=self.folder, stdout=subprocess.PIPE, text=True)
        self.addCleanup(run.communicate)
        self.addCleanup(run.kill)
        while "iterations" not in (line := run.stdout.readline()):
            self.assertTrue(line)
        return run

    def test_vtk_finds_the_solution_inside_the_cells(self):
        for dim, degree in ((2, 1), (2, 4), (3, 1), (3, 3)):
            with self.subTest(dim=dim, degree=degree):
                u = "x*y+z" if degree == 1 else "x^3-3*x*y^2+x*y*z"
                self.solve("--dim", dim, "--degree", degree, "--refinements=0", "--cycles=1",
                           "--coefficient=0", "--rhs=0", "--boundary", u, "--output=o")
                [[*place, value]] = self.read("o/solution-0.vtu")[1]
                x, y, z = 0.1, 0.3, 0.8 * (dim - 2)
                for found, expected in zip((*place, value), (x, y, z, eval(u.replace("^", "**")))):
                    self.assertAlmostEqual(found, expected, places=11)

    def test_map_coordinates_and_huge_values_keep_their_digits(self):
        self.solve("--mesh", SAMPLES / "far-square.msh", "--refinements=2", "--degree=2",
                   "--cycles=1", "--coefficient=1", "--rhs=1e42", "--boundary=1e42", "--output=o")
        points, inside = self.read("o/solution-0.vtu")
        self.assertEqual(sorted({y for _, y, _ in points}), [5400000 + i / 16 for i in range(17)])
        for *_, value in inside:
            self.assertAlmostEqual(value / 1e42, 1, places=9)

    def test_a_new_series_replaces_all_of_the_old_one_and_nothing_else(self):
        self.solve(*SMALL, "--cycles=4")
        (self.folder / "o/solution.unfinished").mkdir()
        others = {"o/notes.txt": b"mine", "o/solution-7.vtu": b"<mine/>",
                  "o/solution.unfinished/notes.txt": b"mine",
                  "o/solution-8.vtu": (self.folder / "o/solution-3.vtu").read_bytes()}
        for name, content in others.items():
            (self.folder / name).write_bytes(content)
        self.solve(*SMALL, "--cycles=2", "--rhs=7")
        files = self.files()
        self.assertEqual(set(files),
                         {"o/solution-0.vtu", "o/solution-1.vtu", "results.json", *others})
        self.assertEqual({name: files[name] for name in others}, others)

        self.assert_ends(2, (*SMALL, "--cycles=8"), "solution-7.vtu", "did not write")
        self.assertEqual(self.files(), files)

    def test_a_second_run_is_refused_while_the_first_writes(self):
        first = self.started()
        self.assert_ends(2, SMALL, "another run")
        self.assertEqual(len(json.loads((self.folder / "gate").read_text())["cycles"]), 1)
        self.assertEqual(first.wait(), 0)
        self.assertEqual(set(self.files()), {"o/solution-0.vtu"})

    def test_what_a_killed_run_has_left_stays_until_there_is_something_new(self):
        first = self.started()
        first.kill()
        first.wait()
        (self.folder / "r.json.unfinished").write_text("{}")
        left = self.files()
        self.assertIn("o/solution.unfinished/solution-0.vtu", left)
        for mistake in ("--refinements=30", "--rhs=sqrt(x-1)", "--degre=2"):
            self.assert_ends(2, (*SMALL, "--json=r.json", mistake))
            self.assertEqual(self.files(), left)
        self.assertEqual(self.start(*SMALL, "--json=r.json", "--cycles=1").returncode, 0)
        self.assertEqual(set(self.files()), {"o/solution-0.vtu", "r.json"})

    def test_a_failed_write_is_status_1(self):
        for command in ('"$0" --dim=2 --json=r.json >/dev/full', '"$0" --help >/dev/full',
                        '"$0" --dim=2 --json=r.json >&-', '"$0" --dim=2 --json=/dev/full',
                        'ulimit -f 1; "$0" --dim=2 --output=o',
                        'exec > >(:); wait $!; "$0" --dim=2'):
            with self.subTest(command):
                result = self.shell(command)
                self.assertEqual((result.returncode, len(result.stderr.splitlines())), (1, 1),
                                 result.stderr)
        self.assertFalse((self.folder / "r.json").exists())


if __name__ == "__main__":
    unittest.main()
