"""Draws the figures of step 9.

usage: step_09.py [PROGRAM]    The data come from PROGRAM, by default build/release/bin/step-09.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import Any

from cells import square
from plot import Axis, Plot, decades
from svg import SMALL, TOP, Figure, Point
from vtu import Solution

STEP = "step-09-boundaries/"
FOLDER = STEP + "figures/"
PROGRAM = Path(sys.argv[1]).resolve() if sys.argv[1:] else TOP / "build/release/bin/step-09"
View = Callable[[float, float, float], Point]
ROUND = ((0, 0), (1, 0), (1, 1), (0, 1))


def solve(*options: str) -> tuple[list[dict[str, Any]], Solution]:
    """The cycles of a run, and its first solution."""
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.json")
        subprocess.run([str(PROGRAM), *options, "--json", str(results), "--output", folder],
                       cwd=TOP, check=True)
        return json.loads(results.read_text())["cycles"], Solution(Path(folder, "solution-0.0.vtu"))


def oblique(corner: Point, side: float) -> View:
    """x goes to the right, y into the page and z up."""
    return lambda x, y, z: (corner[0] + side * (x + 0.42 * y), corner[1] - side * (z + 0.3 * y))


def draw_edges(f: Figure, view: View, low: tuple[float, float, float], size: float,
               colour: str) -> None:
    for a, b in product(product((0, 1), repeat=3), repeat=2):
        if a < b and sum(i != j for i, j in zip(a, b)) == 1:
            f.line([view(*(x + size * i for x, i in zip(low, end))) for end in (a, b)], colour, 1.2)


def plate() -> None:
    f = Figure(380, "A plate that is heated below, cooled on two sides and insulated on the left")
    _, solution = solve(f"--mesh={STEP}t4.msh", "--degree=4", "--diffusion=52",
                        "--dirichlet=heated: 100", "--robin=cooled: 750; 0")
    place = square((150, 330), 285)
    solution.draw_values(f, place, [10 * k for k in range(1, 10)])
    solution.draw_mesh(f, place, "grey", 0.35)
    f.line([place(0, 0), place(0, 1)], "grey", 5)
    f.line([place(0, 1), place(0.6, 1), place(0.6, 0)], "green", 5)
    f.line([place(0, 0), place(0.6, 0)], "red", 5)
    f.text((235, 356), "heated: u = 100", "red")
    f.text((235, 22), "cooled", "green")
    f.text((336, 140), "cooled:\nheat leaves in\nproportion to u", "green", anchor="start")
    f.text((136, 140), "insulated:\nno heat\ncrosses", "grey", anchor="end")
    f.dot(place(0.6, 0.2), 6, "ink", "paper")
    f.text((336, place(0.6, 0.2)[1]), "P", anchor="start", bold=True)
    f.save(FOLDER + "plate.svg")


def face() -> None:
    f = Figure(230, "One layer of a cell's nodes is gathered, and swept to the face's points")
    view = oblique((22, 165), 98)
    f.polygon([view(s, t, 1) for s, t in ROUND], "pale-blue", "none")
    draw_edges(f, view, (0, 0, 0), 1, "grey")
    for x, y, z in product((0, 0.5, 1), repeat=3):
        f.dot(view(x, y, z), 4.5 if z == 1 else 3, "blue" if z == 1 else "rule")
    gauss = (0.5 - 0.15**0.5, 0.5, 0.5 + 0.15**0.5)
    for left, places, colour, words in ((222, (0, 0.5, 1), "blue", "9 nodes"),
                                        (374, gauss, "orange", "9 points")):
        flat = square((left, 145), 88)
        f.polygon([flat(s, t) for s, t in ROUND], "pale-blue", "grey", 1.2)
        for s, t in product(places, repeat=2):
            f.dot(flat(s, t), 4.5, colour)
        f.text((left + 44, 200), words, colour)
    f.text((92, 200), "27 nodes", "grey")
    for start, words in ((172, "gather"), (322, "two\nsweeps")):
        f.arrow((start, 101), (start + 42, 101), "grey")
        f.text((start + 20, 128), words, "grey", SMALL)
    f.save(FOLDER + "face.svg")


def edge() -> None:
    f = Figure(270, "Where a hanging face meets the boundary, an edge of a boundary face hangs")
    view = oblique((80, 245), 150)
    f.polygon([view(1, s / 2, 0.5 + t / 2) for s, t in ROUND], "pale-orange", "none")
    f.polygon([view(1 + s / 2, t / 2, 1) for s, t in ROUND], "pale-blue", "none")
    draw_edges(f, view, (0, 0, 0), 1, "grey")
    draw_edges(f, view, (1, 0, 0.5), 0.5, "ink")
    f.line([view(1, 0, 1), view(1, 0.5, 1)], "red", 4)
    f.dot(view(1, 0.5, 1), 5, "paper", "red", 2)
    f.text((185, 26), "the top is the boundary", "grey", SMALL)
    f.text((346, 78), "boundary face", "blue", SMALL, "start")
    f.text((232, 76), "hanging edge", "red", SMALL, "end")
    f.arrow((320, 206), view(1, 0.25, 0.7), "orange", gap=2)
    f.text((324, 216), "hanging face", "orange", SMALL, "start")
    f.save(FOLDER + "edge.svg")


def rates() -> None:
    plot = Plot("A jump on faces keeps the rate, and one inside cells spoils it",
                Axis("cells along one axis", (2, 4, 8, 16, 32, 64), log=True),
                decades("L2 error", -7, -1, 2))
    for jump, name, colour in (("1/3", "inside cells", "red"), ("1/2", "on faces", "blue")):
        k = f"if(x<{jump},1,10)"
        u = f"sin(pi*(x-{jump}))/{k}"
        cycles, _ = solve("--dim=2", "--refinements=1", "--cycles=6", f"--diffusion={k}",
                          f"--rhs=pi^2*sin(pi*(x-{jump}))", f"--dirichlet=xmin: {u}",
                          f"--dirichlet=xmax: {u}", f"--exact={u}")
        plot.curve([(cycle["cells"]**0.5, cycle["error"]) for cycle in cycles], name, colour)
    plot.save(FOLDER + "rates.svg")


def pipe() -> None:
    plot = Plot("The temperature falls in the wool, and hardly at all in the steel",
                Axis("radius, in cm", (4, 5, 6, 7, 8, 9, 10, 11)),
                Axis("temperature, in °C", (0, 50, 100, 150), limits=(0, 175)), 300, 24)
    radii = [5 + k / 4 for k in range(21)]
    [cycle], _ = solve(f"--mesh={STEP}pipe.msh", "--refinements=1", "--diffusion=steel: 50",
                       "--diffusion=mineral wool: 0.04", "--robin=bore: 1000; 150",
                       "--robin=jacket: 10; 20", *(f"--probe={r / 100},0" for r in radii))
    for start, end, colour in ((5, 6, "pale-grey"), (6, 10, "pale-orange")):
        plot.polygon([plot.at(r, u) for r, u in ((start, 0), (end, 0), (end, 175), (start, 175))],
                     colour, "none")
    for r, words in ((4.5, "steam"), (5.5, "steel"), (8, "mineral wool"), (10.5, "air")):
        plot.text(plot.at(r, 165), words, size=SMALL)
    for start, u in ((4, 150), (10, 20)):
        plot.line([plot.at(start, u), plot.at(start + 1, u)], "blue", 2, dashed=True)
    plot.curve([(r, probe["value"]) for r, probe in zip(radii, cycle["probes"])], "", "blue", False)
    plot.save(FOLDER + "pipe.svg")


if __name__ == "__main__":
    plate()
    face()
    edge()
    rates()
    pipe()
