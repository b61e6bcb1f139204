"""Reads the VTK file that its argument names, with VTK's library, and prints it in Gmsh's format.

vtk.cc runs this in a process of its own, since a damaged file can crash that library.
The exit status is 3 for a damaged file, whose flaw is printed, 4 without VTK, and 5 past the limit.
"""

import codecs
import re
import resource
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

# Gmsh's type, and the order of the nodes, for VTK's pixel, quadrilateral, voxel and hexahedron,
# and for its cells of second order.
EDGES = (*range(8), 8, 11, 16, 9, 17, 10, 18, 19, 12, 15, 13, 14)
USABLE = {8: (3, (0, 1, 3, 2)), 9: (3, range(4)),
          11: (5, (0, 1, 3, 2, 4, 5, 7, 6)), 12: (5, range(8)),
          23: (16, range(8)), 28: (10, range(9)),
          25: (17, EDGES), 29: (12, (*EDGES, 24, 22, 20, 21, 23, 25, 26))}
# A polygon or a Lagrange cell with that many points is one of those.
PLAIN = {(7, 4): 9, (70, 4): 9, (72, 8): 12, (70, 9): 28, (72, 27): 29}
# The other cells will be refused or left out. Only their kind counts, so one type stands for each.
STAND_INS = {(15, 1): (0, 1, 2, 3, 4, 21, 35, 68, 75),
             (2, 3): (5, 6, 7, 22, 34, 36, 69, 76),
             (4, 4): (10, 13, 14, 15, 16, 24, 26, 27, 31, 32, 37, 41, 42, 71, 73, 74, 78, 80, 81),
             (36, 16): (30, 33, 70, 72, 77, 79)}
OTHERS = {kind: stand_in for stand_in, kinds in STAND_INS.items() for kind in kinds}


def refuse(flaw: str) -> NoReturn:
    print(flaw)
    sys.exit(3)


def lower_limit(kind: int, limit: int) -> None:
    soft, hard = resource.getrlimit(kind)
    resource.setrlimit(kind, (limit if soft == resource.RLIM_INFINITY else min(soft, limit), hard))


def read(path: Path) -> Any:
    """The file's data set, if VTK reads it without a complaint."""
    core, legacy, xml = (import_module(f"vtkmodules.vtk{name}")
                         for name in ("CommonCore", "IOLegacy", "IOXML"))
    complaints = core.vtkStringOutputWindow()
    core.vtkOutputWindow.SetInstance(complaints)

    data = path.read_bytes()
    if b"\0" not in data:
        data = re.sub(rb"\r\n?", b"\n", data.removeprefix(codecs.BOM_UTF8)).lstrip() + b"\n"
    lower_limit(resource.RLIMIT_CORE, 0)
    lower_limit(resource.RLIMIT_CPU, 20 + len(data) // 10**5)
    lower_limit(resource.RLIMIT_DATA, 10**9 + 200 * len(data))

    if data.startswith(b"<"):
        reader = xml.vtkXMLUnstructuredGridReader()
        reader.SetFileName(str(path))
    else:
        reader = legacy.vtkDataSetReader()
        reader.SetBinaryInputString(data, len(data))
        reader.ReadFromInputStringOn()
    reader.Update()
    if said := complaints.GetOutput():
        refuse("VTK says: " + re.sub(r"^\w+ \(0x\w+\): ", "", said.splitlines()[1]))
    mesh = reader.GetOutput()

    # The library does not compare these two counts, and takes a file that ends between them.
    if not data.startswith(b"<") and mesh.IsA("vtkUnstructuredGrid"):
        counts = [re.search(rb"(?i)\b%s\s+(\d+)" % word, data.split(b"\n", 2)[2])
                  for word in (b"CELLS", b"CELL_TYPES")]
        n_cells = mesh.GetNumberOfCells()
        has_offsets = re.search(rb"(?i)\bOFFSETS\s", data) is not None
        if [count and int(count[1]) for count in counts] != [n_cells + has_offsets, n_cells]:
            refuse("its CELLS and CELL_TYPES are missing, or their counts disagree")
    return mesh


def write(mesh: Any) -> None:
    print("$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes", mesh.GetNumberOfPoints(), sep="\n")
    for node in range(mesh.GetNumberOfPoints()):
        print(node, *mesh.GetPoint(node))
    print("$EndNodes\n$Elements", mesh.GetNumberOfCells(), sep="\n")
    nodes = import_module("vtkmodules.vtkCommonCore").vtkIdList()
    for cell in range(mesh.GetNumberOfCells()):
        mesh.GetCellPoints(cell, nodes)
        n_nodes = nodes.GetNumberOfIds()
        kind = PLAIN.get((mesh.GetCellType(cell), n_nodes), mesh.GetCellType(cell))
        if kind in USABLE and n_nodes == len(USABLE[kind][1]):
            print(cell, USABLE[kind][0], 0, *map(nodes.GetId, USABLE[kind][1]))
        elif kind in OTHERS:
            print(cell, OTHERS[kind][0], 0, *[0] * OTHERS[kind][1])
        else:
            refuse(f"\nit has a cell of the type {kind} with {n_nodes} points")
    print("$EndElements")


def main(path: str, max_elements: str) -> int:
    try:
        mesh = read(Path(path))
    except ImportError:
        return 4
    if max(mesh.GetNumberOfCells(), mesh.GetNumberOfPoints() // 8) > int(max_elements):
        return 5
    write(mesh)
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
