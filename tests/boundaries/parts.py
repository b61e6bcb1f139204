"""Mesh files with names, curved cells and cells that are turned every way; and runs of step 9."""

import itertools
import math
import random
from pathlib import Path

from grids import ROUND
from launching import RanksTest
from running import ROOT, STEP

BENDS = Path(__file__).resolve().parent / "meshes"
T4 = ROOT / "step-09-boundaries" / "t4.msh"
PIPE = ROOT / "step-09-boundaries" / "pipe.msh"

CORNERS = {2: ROUND, 3: [(*corner, k) for k in (0, 1) for corner in ROUND]}
# The corners between which Gmsh puts each further node.
BETWEEN = {2: "01 12 23 30 0123",
           3: "01 03 04 12 15 23 26 37 45 47 56 67 0123 0145 0347 1256 2367 4567 01234567"}
TYPES = {(1, 2): 1, (2, 4): 3, (2, 8): 16, (2, 9): 10, (3, 8): 5, (3, 20): 17, (3, 27): 12}


def mean(points):
    return tuple(round(sum(x) / len(points), 12) for x in zip(*points))


def turned(cell, draw):
    """The same cell, with its axes in any order and in either direction."""
    dim = len(cell[0])
    axes, flips = draw.sample(range(dim), dim), [draw.randrange(2) for _ in range(dim)]
    return [cell[CORNERS[dim].index(tuple(corner[a] ^ flip for a, flip in zip(axes, flips)))]
            for corner in CORNERS[dim]]


def named_file(cells, regions=None, boundaries=None, move=lambda *x: x, nodes=None, seed=None):
    """Gmsh 2.2. A name's function picks cells or faces by their centres, before `move`."""
    dim, draw = len(cells[0][0]), random.Random(seed)
    numbers, elements, names = {}, [], []

    def add(points, element_dim, group):
        tags = [numbers.setdefault(mean([x]), len(numbers) + 1) for x in points]
        elements.append((len(elements) + 1, TYPES[element_dim, len(tags)], 2, group, 1, *tags))

    for cell in cells:
        corners = cell if seed is None else turned(cell, draw)
        more = [mean([corners[int(c)] for c in word]) for word in BETWEEN[dim].split()]
        groups = [g for g, has in enumerate((regions or {}).values(), 1) if has(*mean(cell))]
        for group in groups or [0]:
            add([*corners, *more][:nodes or 2**dim], dim, group)
        for axis, end in itertools.product(range(dim), (0, 1)):
            face = [cell[CORNERS[dim].index((*on[:axis], end, *on[axis:]))]
                    for on in (ROUND if dim == 3 else [(0,), (1,)])]
            for group, has in enumerate((boundaries or {}).values(), 1):
                if has(*mean(face)):
                    add(face, dim - 1, group)
    for group_dim, groups in ((dim, regions), (dim - 1, boundaries)):
        names += [f'{group_dim} {g} "{name}"' for g, name in enumerate(groups or {}, 1)]
    places = [(number, *move(*x), 0)[:4] for x, number in numbers.items()]
    return "\n".join(["$MeshFormat\n2.2 0 8\n$EndMeshFormat", "$PhysicalNames", str(len(names)),
                      *names, "$EndPhysicalNames", "$Nodes", str(len(places)),
                      *(" ".join(map(repr, row)) for row in places), "$EndNodes", "$Elements",
                      str(len(elements)), *(" ".join(map(str, row)) for row in elements),
                      "$EndElements", ""])


def wavy(*x):
    return tuple(a + 0.06 * math.sin(2 * x[d - 1] + 3 * a) for d, a in enumerate(x))


class HeatTest(RanksTest):
    def start(self, *options):
        """One rank starts sooner without mpirun."""
        return self.launch(STEP, *options) if self.ranks == 1 else super().start(*options)

    def last(self, *options):
        return self.solve(*options)[-1]

    def mesh(self, text, name="part.msh"):
        (self.folder / name).write_text(text, encoding="utf-8")
        return f"--mesh={name}"

    def assert_fluxes(self, cycle, expected, delta=1e-9):
        self.assertEqual(cycle["fluxes"].keys(), expected.keys())
        for name, flux in expected.items():
            self.assertAlmostEqual(cycle["fluxes"][name], flux, delta=delta, msg=name)
        self.assertAlmostEqual(cycle["imbalance"], 0, delta=delta)

    def assert_probes(self, cycle, expected, delta=1e-10):
        for probe, value in zip(cycle["probes"], expected, strict=True):
            self.assertAlmostEqual(probe["value"], value, delta=delta, msg=probe["point"])
