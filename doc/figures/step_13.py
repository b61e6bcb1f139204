"""Draws the figures of step 13.

usage: step_13.py [PROGRAM]    The data come from PROGRAM, by default build/release/bin/step-13.
"""

import cmath
import math
import re
import sys
from collections import defaultdict
from pathlib import Path
from statistics import mean

from cells import SAMPLES, lagrange, square
from plot import Axis, Plot
from solids import run
from svg import SMALL, TOP, Figure
from vtu import Solution, shade

STEP = "step-13-dg/"
FOLDER = STEP + "figures/"
PROGRAM = Path(sys.argv[1]).resolve() if sys.argv[1:] else TOP / "build/release/bin/step-13"
NUMBERS = [int(a) / int(b) for a, b in
           re.findall(r"(-?\d+)\. / (\d+)", (TOP / STEP / "runge_kutta.h").read_text())]
STAGES = [(0.0, NUMBERS[0]), *zip(NUMBERS[1::3], NUMBERS[2::3])]  # a and b


def jumps() -> None:
    f = Figure(270, "Each cell has a polynomial of its own. A face takes the value from upwind")
    cells = ((0.2, 0.3, 0.58), (0.8, 1, 0.92), (0.68, 0.5, 0.44), (0.2, 0.14, 0.26))
    for k, values in enumerate(cells):
        left = 32 + 104 * k
        curve = [(left + 104 * s, 204 - 140 * sum(v * lagrange((0, 0.5, 1), j, s)
                                                  for j, v in enumerate(values))) for s in SAMPLES]
        f.polygon([(left, 204), *curve[::2], (left + 104, 204)], "pale-blue", "none")
        f.line(curve[::2], "blue", 2.2)
        f.text((left + 52, 220), f"cell {k}", "grey", SMALL)
    for k in range(1, 4):
        x, behind, ahead = 32 + 104 * k, 204 - 140 * cells[k - 1][2], 204 - 140 * cells[k][0]
        f.line([(x, 54), (x, 210)], "grey", 1, dashed=True)
        f.arrow((x, behind), (x + 32, behind), "orange", 2)
        f.dot((x, behind), 5.5, "orange")
        f.dot((x, ahead), 4.5, "paper", "blue", 2)
    f.line([(32, 204), (448, 204)], "grey", 1.2)
    f.text((176, 26), "the wind", anchor="end")
    f.arrow((188, 26), (310, 26), width=2)
    f.dot((62, 249), 5.5, "orange")
    f.text((74, 249), "upwind: the flux takes it", "orange", SMALL, "start")
    f.dot((274, 249), 4.5, "paper", "blue", 2)
    f.text((286, 249), "downwind: it does not", "blue", SMALL, "start")
    f.save(FOLDER + "jumps.svg")


def faces() -> None:
    f = Figure(280, "Two cubes number their common face differently. A large cell's face has two "
                    "subfaces")
    f.text((140, 24), "a turned face")
    for x, outward, colour, numbers, name in ((84, -1, "blue", (0, 1, 2, 3), "inside"),
                                              (162, 1, "orange", (0, 2, 1, 3), "outside")):
        ring = [(x, 222), (x + 40, 172), (x + 40, 72), (x, 122)]
        shift = 66 * outward
        back = [(a + shift, b) for a, b in ring]
        if outward < 0:
            f.polygon([back[0], ring[0], ring[3], back[3]], "pale-grey", "grey", 1)
            f.polygon([back[3], ring[3], ring[2], back[2]], "pale-grey", "grey", 1)
        else:
            f.polygon([ring[0], back[0], back[1], back[2], ring[2], ring[3]],
                      "pale-grey", "grey", 1)
            f.line([back[0], back[3], back[2]], "grey", 1)
            f.line([ring[3], back[3]], "grey", 1)
        f.polygon(ring, "pale-" + colour, colour, 2)
        if outward > 0:
            f.line([ring[3], back[3]], "rule", 1)
        for number, node in zip(numbers, (ring[0], ring[1], ring[3], ring[2])):
            f.dot(node, 10, "paper", colour)
            f.text(node, str(number), colour, SMALL, bold=True)
        f.text((x + shift / 2, 252), name, colour)
    f.line([(136, 172), (190, 172)], "ink", 1.5, dashed=True)

    f.text((386, 24), "a hanging face")
    f.rect((290, 92), (110, 110), "pale-grey", "grey", 1)
    for top, colour in ((92, "green"), (147, "purple")):
        f.rect((416, top), (55, 55), "pale-" + colour, "grey", 1)
        for x in (400, 416):
            f.line([(x, top + 3), (x, top + 52)], colour, 4)
        f.text((392, top + 27), "subface", colour, SMALL, "end")
    f.text((345, 252), "outside", "orange")
    f.text((443, 252), "inside", "blue")
    f.save(FOLDER + "faces.svg")


def growth(z: complex) -> float:
    """The factor by which one step multiplies a mode, if the step times its eigenvalue is z."""
    u, k = 1 + 0j, 0j
    for a, b in STAGES:
        k = a * k + z * u
        u += b * k
    return abs(u)


def eigenvalues(degree: int, phase: float) -> list[complex]:
    """Those of upwind DG with h = 1 and beta = 1, for a wave that turns by `phase` in each cell."""
    span = range(degree + 1)  # The basis is Legendre's.
    matrix = [[(2 * m + 1) * (2 * (n < m and (m - n) % 2) - 1 + (-1)**m * cmath.exp(-1j * phase))
               for n in span] for m in span]
    polynomial, power = [1 + 0j], [[0j for _ in span] for _ in span]
    for k in span:  # Faddeev and LeVerrier's characteristic polynomial
        power = [[sum(matrix[i][m] * (power[m][j] + polynomial[-1] * (m == j)) for m in span)
                  for j in span] for i in span]
        polynomial.append(-sum(power[i][i] for i in span) / (k + 1))
    roots = [5 * (0.4 + 0.9j)**k for k in span]
    for _ in range(100):  # Durand and Kerner's iteration
        for i, z in enumerate(roots):
            step = complex(sum(c * z**k for k, c in enumerate(reversed(polynomial))))
            for other in roots[:i] + roots[i + 1:]:
                step /= z - other
            roots[i] -= step
    return roots


def border(angle: float) -> complex:
    """Where the ray from -2 at that angle leaves the stable region."""
    radius = 0.0
    while growth(-2 + cmath.rect(radius, angle)) <= 1:
        radius += 0.002
    return -2 + cmath.rect(radius, angle)


def stability() -> None:
    degree, n_cells = 4, 12
    plot = Plot("At the Courant number 1 all eigenvalues lie in the stable region, and at 2 some "
                "do not", Axis("real part of λ Δt", range(-6, 3), limits=(-6.4, 2.4)),
                Axis("imaginary part", (-4, -2, 0, 2, 4)), height=462, margin=22)
    edge = [border(2 * math.pi * k / 180) for k in range(180)]
    plot.polygon([plot.at(z.real, z.imag) for z in edge], "pale-green", "green")
    plot.line([plot.at(0, -4), plot.at(0, 4)], "grey", 0.8)
    spectrum = [z for k in range(n_cells) for z in eigenvalues(degree, 2 * math.pi * k / n_cells)]
    for courant, colour in ((2, "orange"), (1, "blue")):
        for z in (courant / (degree + 1)**1.5 * value for value in spectrum):
            plot.dot(plot.at(z.real, z.imag), 3.2, "red" if growth(z) > 1 + 1e-9 else colour)
    plot.text(plot.at(-1.2, 0), "C = 1", "blue")
    plot.text(plot.at(-1.6, 2.3), "C = 2", "orange")
    plot.text(plot.at(-5.7, 1.1), "these\ngrow", "red")
    plot.text(plot.at(0.5, 3), "stable\nregion", "green", anchor="start")
    plot.text((458, 20), f"Q{degree} on {n_cells} periodic cells in 1D", "grey", SMALL, "end")
    plot.save(FOLDER + "stability.svg")


def vortex() -> None:
    f = Figure(340, "The vortex drifts from the middle of the box to its right edge")
    levels = [0.99, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4]
    with run(PROGRAM, "--model=euler", "--dim=2", "--degree=3", "--refinements=5", "--end-time=4",
             "--frames=1") as (_, vtu):
        frames = [Solution(vtu.with_name(f"solution-{k}.0.vtu"), "density") for k in (0, 1)]
    for left, time, gas in zip((16, 250), (0, 4), frames):
        place = square((left, 151), 21.4)
        # Neighbours take the mean at a node, so that their contours join.
        at_node = defaultdict(list)
        for x, y, density in gas.samples:
            at_node[round(x, 6), round(y, 6)].append(density)
        gas.samples = [(x, y, -mean(at_node[round(x, 6), round(y, 6)])) for x, y, _ in gas.samples]
        gas.draw_values(f, place, [-level for level in levels])
        f.rect((left, 44), (214, 214))
        f.text((left + 107, 24), f"t = {time}")
    f.dot(place(5, 0), 3, "grey")
    f.arrow(place(5, 0), place(9, 0), "ink", 1.5, gap=3)
    f.arrow((88, 226), (158, 226), "grey")
    f.text((123, 242), "the stream", "grey", SMALL)
    for k, level in enumerate(levels, 1):
        x = 430 - 40 * k
        shade(f, [[(110, 282), (x, 282), (x, 296), (110, 296)]])
        f.text((x, 309), f"{level:g}", "grey", SMALL)
    f.rect((110, 282), (320, 14), "none", "rule", 1)
    f.text((98, 289), "density", "grey", SMALL, "end")
    f.save(FOLDER + "vortex.svg")


if __name__ == "__main__":
    jumps()
    faces()
    stability()
    vortex()
