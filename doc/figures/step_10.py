"""Draws the figures of step 10.

usage: step_10.py [PROGRAM]    The data come from PROGRAM, by default build/release/bin/step-10.
"""

import math
import sys
from collections import Counter
from itertools import product
from pathlib import Path

from cells import square
from plot import Axis, Plot, decades
from solids import COOK, draw_membrane, run
from svg import SMALL, TOP, Figure, Point
from vtu import Grid, Solution, draw_scale

STEP = "step-10-elasticity/"
FOLDER = STEP + "figures/"
PROGRAM = Path(sys.argv[1]).resolve() if sys.argv[1:] else TOP / "build/release/bin/step-10"
LOADED = (*COOK, "--young=250", "--traction=loaded: 0; 100/16", "--tolerance=1e-7")
ROUND = ((0, 0), (1, 0), (1, 1), (0, 1))
COMPONENTS = (("x", "blue"), ("y", "orange"), ("z", "green"))
Place = tuple[float, float, float]


def membrane() -> None:
    f = Figure(420, "Cook's membrane is clamped on the left, and sheared upwards on the right")
    with run(PROGRAM, *LOADED, "--degree=4", "--refinements=2", "--poisson=0.4999") as (cycle, vtu):
        body = Solution(vtu, "von_mises", 1)
    place, levels = square((105, 396), 5.4), [4.0 * k for k in range(1, 8)]
    draw_membrane(f, place, body, levels)
    f.text((88, 278), "clamped", anchor="end")
    f.line([place(48, 44), place(48, 60)], "red", 4)
    for y in (44.3, 49.7, 55.1):
        f.arrow(place(50.2, y), place(50.2, y + 4.6), "red", 2)
    f.text(place(52.5, 52), "loaded", "red", anchor="start")
    f.text(place(34, 26), "at rest", "grey", anchor="start")
    u = cycle["probes"][0]["value"]
    f.dot(place(48, 52), 4.5, "paper", "ink")
    f.dot(place(48 + u[0], 52 + u[1]), 4.5, "ink", "paper")
    draw_scale(f, (410, 396), levels, "von Mises")
    f.save(FOLDER + "membrane.svg")


def draw_matrix(f: Figure, centre: Point, entries: list[float], colour: str) -> None:
    x, y = centre
    for i, entry in enumerate(entries):
        f.text((x - 22 + 44 * (i % 2), y - 11 + 22 * (i // 2)), f"{entry:g}".replace("-", "−"),
               colour if entry else "grey")
    for side in (-1, 1):
        f.line([(x + side * dx, y + dy) for dx, dy in ((43, -23), (48, -23), (48, 23), (43, 23))],
               "ink", 1.2)


def strain() -> None:
    f = Figure(310, "A stretch and a shear strain a square, and a small rotation does not")
    cases = (("stretch", (0.2, 0, 0, 0)), ("shear", (0, 0.2, 0, 0)),
             ("small rotation", (0, -0.1, 0.1, 0)))
    for k, (name, (a, b, c, d)) in enumerate(cases):
        x = 150 + 130 * k
        place = square((x - 46, 142), 84)
        f.text((x, 24), name)
        f.polygon([place(s + a * s + b * t, t + c * s + d * t) for s, t in ROUND],
                  "pale-blue", "blue", 2)
        f.polygon([place(s, t) for s, t in ROUND], "none", "grey", 1.2, dashed=True)
        draw_matrix(f, (x, 194), [a, b, c, d], "blue")
        draw_matrix(f, (x, 264), [a, (b + c) / 2, (b + c) / 2, d], "orange")
    f.text((50, 194), "gradient\n∇u", "blue")
    f.text((50, 264), "strain\nε", "orange")
    f.save(FOLDER + "strain.svg")


def slots() -> None:
    f = Figure(350, "A sweep takes a line of one slot, and the loop over points a point of each")
    f.text((20, 22), "In a sweep, a thread has one line of one slot.", anchor="start")
    f.text((20, 190), "At the points, it has one point of all three.", anchor="start")
    for (c, (axis, colour)), top in product(enumerate(COMPONENTS), (44, 212)):
        left = 46 + 146 * c
        for i, j in product(range(4), repeat=2):
            mine = (c, j) == (1, 1) if top == 44 else (i, j) == (2, 1)
            f.rect((left + 24 * i, top + 24 * j), (24, 24), colour if mine else "pale-" + colour,
                   "paper")
        f.text((left + 48, top + 112), f"slot {c}: u_{{{axis}}}", colour, SMALL)
    f.arrow((196, 80), (284, 80), "paper", 2)
    for left in (106, 252):
        f.line([(left + 146 * k / 20, 248 - 22 * math.sin(math.pi * k / 20)) for k in range(21)])
    for c in range(3):
        f.dot((106 + 146 * c, 248), 4, "paper", "ink")
    f.save(FOLDER + "slots.svg")


def layout() -> None:
    f = Figure(270, "Each rank keeps its entries in blocks by component, and not node by node")
    for top, title, by_component in ((62, "Ours: a block for each component", True),
                                     (188, "Interleaved: node by node", False)):
        f.text((16, top - 38), title, anchor="start")
        left = 16
        for rank, nodes in enumerate((range(4), range(4, 7))):
            entries = [(c, node) for c in range(3) for node in nodes]
            if not by_component:
                entries.sort(key=lambda entry: entry[1])
            for i, (c, node) in enumerate(entries):
                axis, colour = COMPONENTS[c]
                f.rect((left + 21 * i, top), (21, 32), "pale-" + colour, "paper", 1)
                f.text((left + 21 * i + 10.5, top + 15), f"{axis}_{{{node}}}", size=SMALL)
                if i % (len(nodes) if by_component else 3) == 0:
                    f.text((left + 21 * i + 10.5, top - 11), str(3 * nodes[0] + i), "grey", SMALL)
            width = 21 * len(entries)
            f.rect((left, top), (width, 32), "none", "ink", 1.2)
            f.text((left + width / 2, top + 50), f"rank {rank}: nodes {nodes[0]} to {nodes[-1]}",
                   "grey", SMALL)
            left += width + 7
    f.save(FOLDER + "layout.svg")


def deflection(gap: float, degree: int, refinements: int) -> float:
    """That of Cook's membrane, for nu = 1/2 - gap."""
    with run(PROGRAM, *LOADED, f"--poisson=0.5-{gap}", f"--degree={degree}",
             f"--refinements={refinements}") as (cycle, _):
        return float(cycle["probes"][0]["value"][1])


def converged(gap: float) -> float:
    """Aitken's extrapolation from Q4 on three meshes."""
    a, b, c = (deflection(gap, 4, refinements) for refinements in (2, 3, 4))
    return c - (c - b)**2 / (c - 2 * b + a)


def locking() -> None:
    gaps = (0.2, 0.1, 0.03, 0.01, 3e-3, 1e-3, 1e-4, 1e-5)
    across = decades("½ − ν", -5, -1)
    across.limits = (1e-5, 0.2)
    plot = Plot("As Poisson's ratio nears one half, Q1 locks, and Q2 and Q4 do not", across,
                Axis("deflection, over the converged one", (0, 0.25, 0.5, 0.75, 1),
                     limits=(0, 1.08)), margin=30)
    limits = [converged(gap) for gap in gaps]
    for degree, colour, shift in ((1, "red", -16), (2, "orange", 16), (4, "blue", -13)):
        shares = [deflection(gap, degree, 2) / limit for gap, limit in zip(gaps, limits)]
        plot.curve(list(zip(gaps, shares)), "", colour)
        x, y = plot.at(3e-5, shares[-1])
        plot.text((x, y + shift), f"Q{degree}", colour)
    plot.save(FOLDER + "locking.svg")


def outer_faces(grid: Grid) -> list[list[int]]:
    """The samples around each face of the boundary, for Q2 in 3D."""
    ring = ((0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1))
    faces = [[first + side * 3**axis + s * 3**((axis + 1) % 3) + t * 3**((axis + 2) % 3)
              for s, t in (ring if side else ring[::-1])]
             for first in range(0, len(grid.points), 27) for axis in range(3) for side in (0, 2)]
    keys = [frozenset(tuple(round(x, 6) for x in grid.points[i]) for i in face) for face in faces]
    counts = Counter(keys)
    return [face for face, key in zip(faces, keys) if counts[key] == 1]


def is_outer(x: Place) -> bool:
    return math.hypot(x[0] / 3.25, x[1] / 2.75) > 0.99


def colour_of(face: list[Place]) -> str:
    for colour, holds in (("blue", [x[2] > 0.299 for x in face]),
                          ("green", [min(x[:2]) < 1e-6 for x in face]),
                          ("orange", [is_outer(x) for x in face])):
        if all(holds):
            return "pale-" + colour
    return "pale-grey"


def draw_plate(f: Figure, grid: Grid, scale: float, height: float, side: int) -> list[Point]:
    """From the hole if `side` is 1, and from outside if it is -1. Returns the samples' places."""
    depths = [side * (0.646 * x + 0.763 * y - 2.2) for x, y, _ in grid.points]
    seen = [(240 + 84 * side * (0.763 * x - 0.646 * y - 0.35),
             height - 84 * (0.9 * z + 0.44 * side * (0.646 * x + 0.763 * y - 2.2)))
            for x, y, z in grid.moved(scale)]
    for face in sorted(outer_faces(grid), key=lambda face: -sum(depths[i] for i in face)):
        ring = [seen[i] for i in face]
        if sum(a[0] * b[1] - a[1] * b[0] for a, b in zip(ring, ring[1:] + ring[:1])) < 0:
            f.polygon(ring, colour_of([grid.points[i] for i in face]), "grey", 0.7)
    return seen


def le10() -> None:
    f = Figure(410, "A quarter of a thick plate sags under a pressure on its top")
    with run(PROGRAM, f"--mesh={STEP}le10.msh", "--young=210e3", "--pressure=top: 1",
             "--fix=y0: free; 0; free", "--fix=x0: 0; free; free", "--fix=outer: 0; 0; free",
             "--fix=midline: free; free; 0") as (_, vtu):
        grid = Grid(vtu)
    scale = 2000

    def sample(*x: float) -> int:
        return min(range(len(grid.points)), key=lambda i: math.dist(grid.points[i], x))

    seen = draw_plate(f, grid, scale, 92, 1)
    f.text((14, 20), "from the hole", "grey", SMALL, "start")
    f.text((330, 26), "top", "blue")
    f.text((92, 168), "x0", "green")
    f.text((396, 162), "y0", "green")
    x, y = seen[sample(2, 0, 0.3)]
    f.dot((x, y), 5.5, "ink", "paper")
    f.text((x + 2, y - 17), "D", bold=True)

    seen = draw_plate(f, grid, scale, 306, -1)
    f.text((14, 236), "from outside", "grey", SMALL, "start")
    midline = sorted({seen[i] for i, x in enumerate(grid.points)
                      if is_outer(x) and abs(x[2]) < 1e-6})
    f.line(midline, "red", 3.5)
    f.text((midline[-1][0] + 2, midline[-1][1] + 54), "midline", "red")
    f.arrow((midline[-1][0], midline[-1][1] + 44), midline[-3], "red", gap=3)
    f.text((110, 366), "outer", "orange")
    f.text((466, 394), f"displacements × {scale:,}", "grey", SMALL, "end")
    f.save(FOLDER + "le10.svg")


if __name__ == "__main__":
    membrane()
    strain()
    slots()
    layout()
    locking()
    le10()
