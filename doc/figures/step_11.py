"""Draws the figures of step 11.

usage: step_11.py [PROGRAM]    The data come from PROGRAM, by default build/release/bin/step-11,
                               and the linear solutions from the step-10 beside it.
"""

import math
import sys
from pathlib import Path

from cells import square
from plot import Axis, Plot, decades
from solids import COOK, draw_membrane, draw_wall, run
from svg import SMALL, TOP, Figure
from vtu import Solution, draw_scale

STEP = "step-11-newton/"
FOLDER = STEP + "figures/"
PROGRAM = Path(sys.argv[1]).resolve() if sys.argv[1:] else TOP / "build/release/bin/step-11"
LINEAR = PROGRAM.with_name("step-10")
DISK = ("--dim=2", "--mesh=ball", "--degree=3", "--refinements=3", "--probe=0,0")
LOADED = (*COOK, "--young=1.0985", "--traction=loaded: 0; 1/16")


def fold() -> None:
    plot = Plot("Gelfand's problem has two solutions below lambda = 2, and none above",
                Axis("λ", (0, 0.5, 1, 1.5, 2, 2.5)), Axis("u(0)", (0, 1, 2, 3, 4, 5)), margin=30)
    plot.polygon([plot.at(*x) for x in ((2, 0), (2.5, 0), (2.5, 5), (2, 5))], "pale-grey", "none")
    plot.text(plot.at(2.25, 3.5), "no\nsolution", "grey", SMALL)
    for low, high, dashed in ((0.0, 2 * math.log(2), False), (2 * math.log(2), 5.0, True)):
        centres = [low + (high - low) * k / 60 for k in range(61)]
        roots = [(math.expm1(u / 2), min(u, 5)) for u in centres]  # u(0) = 2 ln(1 + a)
        plot.curve([(8 * a / (1 + a)**2, u) for a, u in roots], "", "blue", False, dashed)
    for value in (0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 1.9, 1.98):
        with run(PROGRAM, *DISK, f"--lambda={value}") as (cycle, _):
            plot.dot(plot.at(value, cycle["probes"][0]["value"]), 4.5, "orange")
    plot.dot(plot.at(2, 2 * math.log(2)), 4.5, "paper", "ink", 2)
    plot.text(plot.at(2.06, 2 * math.log(2)), "the fold", anchor="start")
    plot.text(plot.at(0.95, 3.5), "unstable", "blue", anchor="end")
    plot.text(plot.at(0.5, 0.55), "stable", "blue")
    plot.text(plot.at(1.72, 1.3), "the program", "orange", anchor="end")
    plot.save(FOLDER + "fold.svg")


def newton() -> None:
    """From 1 the first step leads to 0. All steps after the next are too small to see."""
    plot = Plot("Each of Newton's steps follows the tangent of the residual to its zero",
                Axis("u", (-0.5, 0, 0.5, 1), limits=(-0.5, 1.1)),
                Axis("r(u) = 4u − e^{u}", (-2, -1, 0, 1), limits=(-2.7, 1.5)), margin=24)

    def residual(u: float) -> float:
        return 4 * u - math.exp(u)

    plot.line([plot.at(-0.5, 0), plot.at(1.1, 0)], "grey", 1.2)
    plot.curve([(k / 40, residual(k / 40)) for k in range(-20, 45)], "", "blue", False)
    u = 1.0
    for k, colour in enumerate(("orange", "green", "purple")):
        onward = u - residual(u) / (4 - math.exp(u))
        x, y = plot.at(u, 0)
        plot.line([(x, y), plot.at(u, residual(u))], colour, 1, dashed=True)
        if k < 2:
            plot.arrow(plot.at(u, residual(u)), plot.at(onward, 0), colour, 1.8, gap=3)
            plot.dot(plot.at(u, residual(u)), 4, colour)
        plot.dot((x, y), 4, "paper", colour, 2)
        plot.text((x + (0, 0, 14)[k], y + (16, -16, 16)[k]), ("1", "0", "1/3")[k], colour)
        u = onward
    plot.save(FOLDER + "newton.svg")


def residuals() -> None:
    plot = Plot("Near the solution, each of Newton's steps doubles the digits",
                Axis("Newton's step", range(8)), decades("residual", -16, 0, 4), margin=70)
    for options, name, colour in ((DISK, "Gelfand", "blue"),
                                  (("--model=neo-hooke", *LOADED, "--refinements=3"), "Cook",
                                   "orange")):
        with run(PROGRAM, *options) as (cycle, _):
            plot.curve(list(enumerate(cycle["newton_residuals"])), name, colour)
    plot.save(FOLDER + "residuals.svg")


def rubber() -> None:
    f = Figure(440, "Under a large load, the linear solution of Cook's membrane moves too far")
    options = (*LOADED, "--degree=4", "--refinements=2")
    with run(PROGRAM, "--model=neo-hooke", *options) as (_, vtu):
        body = Solution(vtu, "von_mises", 1)
    with run(LINEAR, *options) as (_, vtu):
        linear = Solution(vtu, "von_mises", 1)
    place, levels = square((95, 420), 4.9), [0.04 * k for k in range(1, 8)]
    draw_membrane(f, place, body, levels)
    f.polygon([place(*point) for point in linear.outline()], "none", "orange", 2)
    f.text(place(23, 70), "linear", "orange", anchor="end")
    f.text(place(50, 71), "neo-Hookean", anchor="start")
    f.arrow(place(49, 70), place(37, 66), width=1.2)
    f.text(place(38, 30), "at rest", "grey", anchor="start")
    draw_scale(f, (400, 420), levels, "von Mises")
    f.save(FOLDER + "rubber.svg")


def beam() -> None:
    f = Figure(480, "A cantilever curls up under its load, where the linear one grows longer")
    place = square((62, 446), 13.6)
    f.polygon([place(*x) for x in ((0, 0), (20, 0), (20, 1), (0, 1))], "pale-grey", "grey", 1)
    f.text(place(20.6, 0.5), "at rest", "grey", SMALL, "start")
    for traction, name, colour in (("2.5e-4", "0.00025", "blue"), ("1e-3", "0.001", "orange"),
                                   ("4e-3", "0.004", "green")):
        options = (f"--mesh={STEP}beam.msh", "--fix=wall: 0; 0", f"--traction=tip: 0; {traction}",
                   "--probe=20,0.5")
        with run(PROGRAM, "--model=neo-hooke", *options) as (cycle, vtu):
            body = Solution(vtu, "von_mises", 1)
        for border in body.borders():
            f.polygon([place(*point) for point in border], "pale-" + colour, colour, 1)
        u = cycle["probes"][0]["value"]
        x, y = place(20 + u[0], 0.5 + u[1])
        f.arrow((x, y), (x, y - 32), colour, 2)
        f.text((x + 36, y - 14) if colour == "orange" else (x - 30, y - 44), f"t = {name}", colour,
               SMALL, "start")
        if colour != "green":
            with run(LINEAR, *options) as (cycle, vtu):
                outline = Solution(vtu, "von_mises", 1).outline()
            f.polygon([place(*point) for point in outline], "none", colour, 1.2, dashed=True)
            f.text(place(21.6, 0.5 + cycle["probes"][0]["value"][1]), "linear", colour, SMALL,
                   "start")
    draw_wall(f, place(0, -1), place(0, 2))
    f.save(FOLDER + "beam.svg")


if __name__ == "__main__":
    fold()
    newton()
    residuals()
    rubber()
    beam()
