"""Mesh files as other programs write them. The solution x + 2 y tells where the cells lie."""

import os
import subprocess
import unittest
from unittest import mock

from running import SAMPLES, VTK_PYTHON, SolverTest

LINEAR = ("--refinements=0", "--cycles=1", "--degree=2", "--coefficient=0", "--rhs=0",
          "--boundary=x+2*y")
ONE, TWO = (1, 1.632993162), (2, 3.055050463)
FAR = (4, 1141244.0742)  # The exact integral over 0.1 by 0.102, at (500000, 5400000.004).

# Saves two cubes in each way that VTK has, as ParaView does.
SAVE = """import sys
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkIOLegacy import vtkDataSetWriter, vtkUnstructuredGridReader
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridWriter
reader, image = vtkUnstructuredGridReader(), vtkImageData()
reader.SetFileName(sys.argv[1])
reader.Update()
image.SetDimensions(3, 2, 2)
for name in "old.vtk old-binary.vtk new.vtk new-binary.vtk image.vtk new.vtu".split():
    writer = vtkXMLUnstructuredGridWriter() if name[-1] == "u" else vtkDataSetWriter()
    if "binary" in name:
        writer.SetFileTypeToBinary()
    if "old" in name:
        writer.SetFileVersion(42)
    writer.SetInputData(image if "image" in name else reader.GetOutput())
    writer.SetFileName(name)
    writer.Write()
"""


class Files(SolverTest):
    def assert_mesh(self, path, cells, norm):
        with self.subTest(path):
            [cycle] = self.solve("--mesh", path, *LINEAR)
            self.assertEqual(cycle["cells"], cells)
            self.assertAlmostEqual(cycle["norm"] / norm, 1, delta=1e-9)

    def test_the_cells_lie_where_the_file_says(self):
        for name, expected in {
                "reference-point.inp": ONE, "instance-moved.inp": (1, 11.5181017),
                "two-parts.inp": (2, 4.830458915), "include-part.inp": TWO, "mixed-types.inp": TWO,
                "cax4.inp": TWO, "continued-line.inp": TWO, "fortran-d.inp": TWO,
                "blank-coordinate.inp": ONE, "far-rounded.inp": FAR,
                "far-rounded.msh": FAR, "group-dimension.msh": ONE,
                "comments-first.msh": TWO, "metadata.vtk": TWO, "voxel.vtk": TWO,
                "v51.vtk": TWO}.items():
            self.assert_mesh(SAMPLES / name, *expected)

    def test_files_that_are_refused(self):
        for name, part in (("elgen.inp", "*Elgen"), ("ribbed-shell.inp", "x-y plane"),
                           ("wrong-node-count.msh", "counts")):
            self.assert_ends(2, ["--mesh", SAMPLES / name], name, part)
        flat = (SAMPLES / "ribbed-shell.inp").read_text().replace("1, 0, 1", "1.5, 0, 0")
        (self.folder / "flat.inp").write_text(flat.replace("1, 1, 1\n", "1.5, 1, 0\n"))
        self.assert_ends(2, ["--mesh=flat.inp"], "overlap at one face")
        os.mkfifo(self.folder / "pipe.msh")
        self.assert_ends(2, ["--mesh=pipe.msh"], "pipe")
        self.assert_ends(2, ["--mesh=/dev/zero"], "device")

    def test_all_that_vtk_saves(self):
        subprocess.run([VTK_PYTHON, "-c", SAVE, SAMPLES / "metadata.vtk"], cwd=self.folder,
                       check=True)
        text = (SAMPLES / "v51.vtk").read_text()
        (self.folder / "it's $(a) b.vtk").write_text(text, encoding="utf-8-sig", newline="\r\n")
        files = list(self.folder.iterdir())
        self.assertEqual(len(files), 7)
        for file in files:
            self.assert_mesh(file.name, *TWO)

    def test_a_damaged_vtk_file_is_refused_and_leaves_nothing_behind(self):
        text = (SAMPLES / "voxel.vtk").read_text()
        for before, after in (("POINTS 12", "POINTS 11"), ("POINTS 12", "POINTS 99999999999"),
                              ("CELLS 2", "CELLS 3"), ("CELLS 2 18", "CELLS 1 9"),
                              ("CELL_TYPES 2\n11", "CELL_TYPES 1"), ("CELL_TYPES 2\n11\n11", ""),
                              ("8 0 1", "8 77 1"), ("11\n11", "11\n9")):
            (self.folder / "a.vtk").write_text(text.replace(before, after))
            with mock.patch.dict(os.environ, TMPDIR=str(self.folder)):
                self.assert_ends(2, ["--mesh=a.vtk"], "damaged")
        self.assertEqual(os.listdir(self.folder), ["a.vtk"])

    def test_without_vtk_the_message_names_the_package(self):
        with mock.patch.dict(os.environ, COURSE_PYTHON=str(self.folder / "no-python")):
            self.assert_ends(2, ["--mesh", SAMPLES / "v51.vtk"], "python3-vtk9")


if __name__ == "__main__":
    unittest.main()
