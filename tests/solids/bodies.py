"""Meshes and options that the tests of steps 10 and 11 share."""

import json
import subprocess

from parts import HeatTest
from running import ROOT, VTK_PYTHON

COOK = ("--mesh", ROOT / "step-10-elasticity" / "cook.msh", "--fix=clamped: 0; 0")
LE10 = ("--mesh", ROOT / "step-10-elasticity" / "le10.msh", "--young=210e3", "--pressure=top: 1",
        "--fix=y0: free; 0; free", "--fix=x0: 0; free; free", "--fix=outer: 0; 0; free",
        "--fix=midline: free; free; 0", "--probe=2,0,0.3")
ROLLERS = ("--fix=xmin: 0; free; free", "--fix=ymin: free; 0; free", "--fix=zmin: free; free; 0")

READ_VTU = """
import json, sys
from vtkmodules.vtkIOXML import vtkXMLPUnstructuredGridReader
reader = vtkXMLPUnstructuredGridReader()
reader.SetFileName(sys.argv[1])
reader.Update()
mesh = reader.GetOutput()
data = mesh.GetPointData()
arrays = data.GetVectors(), data.GetArray("stress"), data.GetArray("von_mises")
print(json.dumps([[mesh.GetPoint(p), *(array.GetTuple(p) for array in arrays)]
                  for p in range(mesh.GetNumberOfPoints())]))
"""


def flat(numbers):
    if isinstance(numbers, dict):
        return flat([numbers[name] for name in sorted(numbers)])
    return [x for part in numbers for x in flat(part)] if isinstance(numbers, list) else [numbers]


def diagonal(a, b, c):
    return [[a, 0, 0], [0, b, 0], [0, 0, c]]


class SolidTest(HeatTest):
    def assert_near(self, found, expected, delta=1e-9):
        if isinstance(expected, dict):
            self.assertEqual(found.keys(), expected.keys())
        for a, b in zip(flat(found), flat(expected), strict=True):
            self.assertAlmostEqual(a, b, delta=delta, msg=f"{found} is not {expected}")

    def points_of(self, file):
        """Each point's place, displacement, stress and von Mises stress, as VTK reads them."""
        return json.loads(subprocess.run([VTK_PYTHON, "-c", READ_VTU, self.folder / file],
                                         capture_output=True, text=True, check=True).stdout)
