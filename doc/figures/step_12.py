"""Draws the figures of step 12.

usage: step_12.py [PROGRAM]    The data come from PROGRAM, by default build/release/bin/step-12.
"""

import math
import sys
from itertools import product
from pathlib import Path

from cells import SAMPLES, lagrange, square
from solids import run
from svg import PALETTE, SMALL, TOP, Figure, Point
from vtu import Solution, shade

FOLDER = "step-12-stokes/figures/"
PROGRAM = Path(sys.argv[1]).resolve() if sys.argv[1:] else TOP / "build/release/bin/step-12"
CAVITY = ("--dim=2", "--velocity=ymax: 1; 0", "--velocity=xmin: 0; 0", "--velocity=xmax: 0; 0",
          "--velocity=ymin: 0; 0")
LEAKY = ("--dim=2", "--velocity=all: 0; 0", "--velocity=ymax: 1; 0", "--tolerance=1e-8")


def draw_pressure(f: Figure, flow: Solution, corner: Point, side: float,
                  levels: list[float]) -> None:
    """Orange above zero, and blue below."""
    samples = flow.samples
    for sign, colour in ((1, "orange"), (-1, "blue")):
        flow.samples = [(x, y, sign * p) for x, y, p in samples]
        first = len(f.shapes)
        flow.draw_values(f, square(corner, side), levels)
        recolour(f, first, colour)
    flow.samples = samples


def recolour(f: Figure, first: int, colour: str) -> None:
    f.shapes[first:] = [shape.replace(PALETTE["blue"][0], PALETTE[colour][0])
                        for shape in f.shapes[first:]]


def draw_key(f: Figure, centre: Point, step: Point, levels: list[float]) -> None:
    """The key to `draw_pressure`. It runs along `step`."""
    across = (14, 0) if step[1] else (0, 14)

    def at(k: float, off: float) -> Point:
        return centre[0] + k * step[0] + off * across[0], centre[1] + k * step[1] + off * across[1]

    end = len(levels) + 0.5
    for sign, colour in ((1, "orange"), (-1, "blue")):
        for k, level in enumerate(levels):
            first, start = len(f.shapes), sign * (k + 0.5)
            shade(f, [[at(start, 0), at(start, 1), at(sign * end, 1), at(sign * end, 0)]])
            recolour(f, first, colour)
            f.text(at(start, 1.4 if step[1] else 1.9), f"{sign * level:g}".replace("-", "−"),
                   "grey", SMALL, "start" if step[1] else "middle")
    f.polygon([at(-end, 0), at(-end, 1), at(end, 1), at(end, 0)], "none", "rule", 1)


def streamline(flow: Solution, start: Point) -> list[Point]:
    """Follows the Q2 velocity on the even mesh of the unit square, once round from x = 1/2."""
    n, u = math.isqrt(flow.n_cells), flow.arrays["solution"]
    at_node = {(round(2 * n * x), round(2 * n * y)): complex(u[3 * i], u[3 * i + 1])
               for i, (x, y, _) in enumerate(flow.points)}

    def direction(z: complex) -> complex:
        (i, s), (j, t) = divmod(n * z.real, 1), divmod(n * z.imag, 1)
        v = sum(at_node[2 * int(i) + a, 2 * int(j) + b] * lagrange((0, 0.5, 1), a, s)
                * lagrange((0, 0.5, 1), b, t) for a in range(3) for b in range(3))
        return v / abs(v)

    path, h = [complex(*start)], 0.002
    while len(path) < 3 or not path[-1].real <= 0.5 < path[-2].real:
        path.append(path[-1] + h * direction(path[-1] + h / 2 * direction(path[-1])))
    return [(z.real, z.imag) for z in path]


def cavity() -> None:
    f = Figure(420, "The lid drives one large eddy. The pressure is high where the fluid meets the "
                    "wall, and low where it leaves it")
    with run(PROGRAM, *CAVITY, "--refinements=5") as (_, vtu):
        flow = Solution(vtu, "pressure")
    corner, side, levels = (30, 400), 350, [0.5, 1, 2, 4, 8, 16]
    place = square(corner, side)
    draw_pressure(f, flow, corner, side, levels)
    for y in (0.08, 0.2, 0.33, 0.46, 0.58, 0.68):
        path = [place(*point) for point in streamline(flow, (0.5, y))]
        f.polygon(path[:-1:7], "none", "ink", 1.2)
        f.arrow((path[0][0] + 5, path[0][1]), (path[0][0] - 5, path[0][1]), width=1.5)
    f.line([place(0, 1), place(0, 0), place(1, 0), place(1, 1)], "ink", 3)
    f.line([place(0, 1), place(1, 1)], "red", 4)
    f.text((150, 26), "the lid", "red", anchor="end")
    f.arrow((162, 26), (270, 26), "red", 2)
    draw_key(f, (410, 240), (0, -24), levels)
    f.text((428, 66), "pressure", "grey", SMALL)
    f.save(FOLDER + "cavity.svg")


def pair() -> None:
    f = Figure(370, "A hat function does not feel a zigzag pressure, and a bubble does")
    for top, title, feels in ((0, "Degree 1: a hat", "feels 0 − 0 = 0"),
                              (185, "Degree 2: a bubble", "feels ⅔ (1 − (−1)) = 4/3")):
        def place(x: float, value: float, top: float = top) -> Point:
            return 64 + 94 * x, top + 104 - 48 * value

        f.text((16, top + 22), title, anchor="start")
        f.text((464, top + 22), feels, "blue", anchor="end")
        shape = ([(1 + s, 4 * s * (1 - s)) for s in SAMPLES] if top
                 else [(1, 0), (2, 1), (3, 0)])
        f.polygon([place(*point) for point in shape], "pale-blue", "blue", 2)
        f.line([place(0, 0), place(4, 0)], "grey", 1.2)
        f.line([place(i, (-1)**i) for i in range(5)], "orange", 2.2)
        for i, name in enumerate(("i − 2", "i − 1", "i", "i + 1", "i + 2") if not top
                                 else ("i − 1", "i", "i + 1", "i + 2", "i + 3")):
            f.dot(place(i, 0), 4, "blue")
            f.dot(place(i, (-1)**i), 3.5, "orange")
            f.text((place(i, 0)[0], top + 170), name, "grey", SMALL)
            if top and i < 4:
                f.dot(place(i + 0.5, 0), 4, "paper", "blue", 2)
        for value in (1, 0, -1):
            f.text((44, place(0, value)[1]), f"{value}".replace("-", "−"), "grey", SMALL, "end")
        f.text(place(4.12, 0.8), "p", "orange")
    f.save(FOLDER + "pair.svg")


def checkerboard() -> None:
    f = Figure(340, "The stable pair gives a smooth pressure, and the equal pair one that zigzags")
    levels: list[float] = [1, 2, 4, 8, 16]
    for left, title, options in ((16, "Q2 and Q1", ()),
                                 (250, "Q1 and Q1", ("--pair=equal", "--degree=1"))):
        with run(PROGRAM, *LEAKY, "--refinements=3", *options) as (_, vtu):
            flow = Solution(vtu, "pressure")
        refine(flow, 4)
        f.text((left + 107, 24), title)
        draw_pressure(f, flow, (left, 258), 214, levels)
        place = square((left, 258), 214)
        for k in range(1, 8):
            f.line([place(k / 8, 0), place(k / 8, 1)], "rule", 0.6)
            f.line([place(0, k / 8), place(1, k / 8)], "rule", 0.6)
        f.rect((left, 44), (214, 214))
    draw_key(f, (272, 282), (33, 0), levels)
    f.text((78, 289), "pressure", "grey", SMALL, "end")
    f.save(FOLDER + "checkerboard.svg")


def blocks() -> None:
    f = Figure(330, "The preconditioner finds the pressure, takes its push from the residual, and "
                    "solves for each component of the velocity")
    f.text((130, 24), "residual r_{u}", "blue")
    f.text((370, 24), "residual r_{p}", "orange")
    f.arrow((370, 38), (370, 62), "orange")
    f.box((370, 90), (180, 52), "1. Chebyshev\np = −M^{−1} r_{p}", "orange")
    f.arrow((370, 118), (370, 292), "orange")
    f.dot((370, 150), 3.5, "orange")
    f.arrow((370, 150), (242, 150), "orange")
    f.arrow((130, 38), (130, 122), "blue")
    f.box((130, 150), (220, 52), "2. The push\nb = r_{u} − B^{T} p", "green")
    for x, axis in ((54, "x"), (130, "y"), (206, "z")):
        f.arrow((x, 178), (x, 212), "blue")
        f.box((x, 240), (70, 52), f"V-cycle\nfor b_{{{axis}}}", "blue", SMALL)
        f.arrow((x, 268), (x, 292), "blue")
        f.text((x, 306), f"u_{{{axis}}}", "blue")
    f.text((254, 240), "3. u ≈ A^{−1} b", anchor="start")
    f.text((370, 306), "p", "orange")
    f.save(FOLDER + "blocks.svg")


def refine(flow: Solution, pieces: int) -> None:
    """Samples the bilinear pressure anew, on that many pieces of a cell along each axis."""
    n, finer = flow.n, []
    for first in range(0, len(flow.samples), n * n):
        a, b, c, d = (flow.samples[first + k] for k in (0, n - 1, n * n - n, n * n - 1))
        for t, s in product([k / pieces for k in range(pieces + 1)], repeat=2):
            x, y, p = ((1 - t) * ((1 - s) * a[k] + s * b[k]) + t * ((1 - s) * c[k] + s * d[k])
                       for k in range(3))
            finer.append((x, y, p))
    flow.samples, flow.n = finer, pieces + 1


if __name__ == "__main__":
    cavity()
    pair()
    checkerboard()
    blocks()
