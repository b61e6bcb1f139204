"""Reads the VTU file of a solve. In 2D, it draws the mesh and the solution."""

import base64
import math
import struct
import zlib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from cells import Map
from svg import PALETTE, SMALL, Figure, Point

Sample = tuple[float, float, float]  # x, y and the solution there


def _floats(array: ElementTree.Element) -> list[float]:
    """The solvers write a header of 24 characters, and then one compressed block."""
    data = zlib.decompress(base64.b64decode((array.text or "").strip()[24:]))
    return [value for value, in struct.iter_unpack("<d", data)]


def _above(corners: list[Sample], level: float) -> Iterator[Point]:
    """The part of a polygon where the solution exceeds `level`."""
    for a, b in zip(corners, corners[1:] + corners[:1]):
        if a[2] > level:
            yield a[0], a[1]
        if (a[2] > level) != (b[2] > level):
            t = (level - a[2]) / (b[2] - a[2])
            yield a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])


def _union(polygons: list[list[Point]]) -> Iterator[list[Point]]:
    """The loops that remain when the sides that two polygons share are dropped."""
    onward: dict[Point, list[Point]] = defaultdict(list)
    for polygon in polygons:
        for a, b in zip(polygon, polygon[1:] + polygon[:1]):
            if a in onward[b]:
                onward[b].remove(a)
            elif a != b:
                onward[a].append(b)
    for start in list(onward):
        loop = [start]
        while onward[loop[-1]]:
            loop.append(onward[loop[-1]].pop())
        if len(loop) > 3:
            yield loop


def shade(f: Figure, polygons: list[list[Point]]) -> None:
    """One translucent coat of colour. Coats add up to a scale that suits either theme."""
    rounded = [[(round(x, 1), round(y, 1)) for x, y in polygon] for polygon in polygons]
    path = "".join("M" + " ".join(f"{x:g},{y:g}" for x, y in loop) for loop in _union(rounded))
    f.shapes.append(f'<path d="{path}" fill="{PALETTE["blue"][0]}" fill-opacity="0.16"/>')


def draw_scale(f: Figure, corner: Point, levels: list[float], title: str) -> None:
    """The key to `draw_values`, which rises from its lower left corner."""
    (x, y), step = corner, 20
    top = y - step * (len(levels) + 1)
    for k, level in enumerate(levels, 1):
        shade(f, [[(x, y - step * k), (x + 14, y - step * k), (x + 14, top), (x, top)]])
        f.text((x + 20, y - step * k), f"{level:g}", "grey", SMALL, "start")
    f.rect((x, top), (14, y - top), "none", "rule", 1)
    f.text((x + 14, top - 14), title, "grey", SMALL)


class Grid:
    """Each cell of the file has n samples a direction of its own, in lexicographic order."""

    def __init__(self, file: Path) -> None:
        [piece] = ElementTree.parse(file).iter("Piece")
        [points] = map(_floats, piece.iterfind("Points/DataArray"))
        self.points = list(zip(points[0::3], points[1::3], points[2::3]))
        self.n_cells = int(piece.attrib["NumberOfCells"])
        self.arrays = {array.attrib["Name"]: _floats(array)
                       for array in piece.iterfind("PointData/DataArray[@type='Float64']")}

    def moved(self, scale: float) -> list[tuple[float, float, float]]:
        """The samples' places, plus a multiple of the displacement."""
        u = self.arrays["solution"]
        return [(x + scale * u[3 * i], y + scale * u[3 * i + 1], z + scale * u[3 * i + 2])
                for i, (x, y, z) in enumerate(self.points)]


class Solution(Grid):
    """One scalar `field` in 2D. With a `scale`, it lies on the deformed body."""

    def __init__(self, file: Path, field: str = "solution", scale: float = 0) -> None:
        super().__init__(file)
        values = self.arrays[field]
        places = self.moved(scale) if scale else self.points
        self.samples = [(x, y, value) for (x, y, _), value in zip(places, values)]
        self.largest = max(values)
        self.n = math.isqrt(len(values) // self.n_cells)

    def _squares(self, step: int) -> Iterator[list[Sample]]:
        n = self.n
        for first in range(0, len(self.samples), n * n):
            for i in (x + n * y for y in range(0, n - 1, step) for x in range(0, n - 1, step)):
                yield [self.samples[first + i + step * k] for k in (0, 1, n + 1, n)]

    def draw_values(self, f: Figure, place: Map, levels: list[float]) -> None:
        for level in levels:
            shade(f, [[place(*point) for point in _above(corners, level)]
                      for corners in self._squares(1)])

    def draw_mesh(self, f: Figure, place: Map, colour: str, width: float) -> None:
        for corners in self._squares(self.n - 1):
            f.polygon([place(x, y) for x, y, _ in corners], "none", colour, width)

    def borders(self) -> list[list[Point]]:
        """Each cell's border, through all of its samples there."""
        n = self.n
        ring = [*range(n - 1), *range(n - 1, n * n - 1, n), *range(n * n - 1, n * n - n, -1),
                *range(n * n - n, 0, -n)]
        return [[self.samples[first + i][:2] for i in ring]
                for first in range(0, len(self.samples), n * n)]

    def outline(self) -> list[Point]:
        """The border of a body without holes or hanging nodes."""
        [loop] = _union([[(round(x, 6), round(y, 6)) for x, y in cell] for cell in self.borders()])
        return loop
