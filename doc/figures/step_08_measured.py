"""Draws the results of `step-08 --json FILE`: ladder.svg, roofline.svg, degrees.svg and sizes.svg.

A plot whose experiment is not in the file is left out.
"""

import argparse
import json
import math
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from plot import Axis, Plot, decades
from svg import SMALL, Figure, Point

Row = dict[str, Any]

# What the plots read from each row of each table.
FIELDS = {"ceilings": ("bytes_per_second", "double_per_second", "float_per_second"),
          "ladder": ("name", "dofs_per_second", "bytes", "operations", "share"),
          "degrees": ("degree", "distorted", "affine", "rectangular"),
          "sizes": ("dofs", "distorted", "affine", "rectangular")}
KINDS = {"distorted": "blue", "affine": "orange", "rectangular": "green"}


def check(value: Any, where: str, is_name: bool) -> None:
    if is_name and not (isinstance(value, str) and value.isprintable()):
        raise ValueError(f"{where} is missing, or is not a line of text")
    if not is_name and not (type(value) in (int, float) and 1e-20 < value < 1e20):
        raise ValueError(f"{where} is missing, or is not a number between 1e-20 and 1e20")


def read(file: Path) -> tuple[str, dict[str, list[Row]]]:
    """The back end, and the tables of FIELDS. One that the file lacks is empty."""
    try:
        results = json.loads(file.read_bytes())
    except ValueError as error:
        raise ValueError(f"it is not JSON, or is cut short ({error})") from None
    if not isinstance(results, dict):
        results = {}
    tables = {table: results.get(table, []) for table in FIELDS}
    for table, rows in tables.items():
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise ValueError(f"'{table}' is not a list of objects")
        for number, row in enumerate(rows, 1):
            for field in FIELDS[table]:
                check(row.get(field), f"'{field}' in row {number} of '{table}'", field == "name")
    if not (tables["ladder"] or tables["degrees"] or tables["sizes"]):
        raise ValueError("it holds none of the experiments ladder, degrees and sizes")
    backend = results.get("backend", "an unknown back end")
    check(backend, "'backend'", True)
    return backend, tables


def unit_for(rate: float) -> tuple[float, str]:
    return (1e9, "billion DoFs a second") if rate >= 2e9 else (1e6, "million DoFs a second")


def three_digits(value: float) -> str:
    return f"{value:,.{max(0, 2 - math.floor(math.log10(value)))}f}"


def from_zero(label: str, most: float) -> Axis:
    """A linear axis that reaches `most` in at most six round steps."""
    power = math.floor(math.log10(most))
    step = min(k * 10.0**power for k in (0.2, 0.5, 1, 2) if most < 6 * k * 10.0**power)
    return Axis(label, [i * step for i in range(int(most / step) + 2)])


def around(label: str, values: Sequence[float]) -> Axis:
    """The whole decades that hold all `values`."""
    return decades(label, math.floor(math.log10(min(values)) - 1e-9),
                   math.floor(math.log10(max(values)) + 1e-9) + 1)


def ladder(backend: str, rungs: list[Row]) -> Figure:
    """A bar for each rung's rate, in front of a pale one for its bound."""
    rates = [rung["dofs_per_second"] for rung in rungs]
    bounds = [rate / rung["share"] for rate, rung in zip(rates, rungs)]
    unit, label = unit_for(max(rates))
    f = Figure(92 + 26 * len(rungs), f"The rate of each rung on {backend}, and its bound")
    f.text((14, 20), f"{label} at Q4, on {backend}", anchor="start")
    f.text((414, 48), "rate", "grey", SMALL, "end")
    f.text((468, 48), "share", "grey", SMALL, "end")
    scale = 166 / max(*rates, *bounds)
    for i, (rung, rate, bound) in enumerate(zip(rungs, rates, bounds)):
        y = 72 + 26 * i
        f.text((28, y), str(i + 1), "grey", SMALL, "end")
        f.text((36, y), rung["name"], size=SMALL, anchor="start")
        f.rect((206, y - 9), (scale * bound, 18), "pale-blue", "none")
        f.rect((206, y - 6), (max(scale * rate, 0.8), 12), "blue", "none")
        f.text((414, y), three_digits(rate / unit), size=SMALL, anchor="end")
        f.text((468, y), f"{100 * rung['share']:.0f} %", size=SMALL, anchor="end")
    for x, colour, name in ((186, "blue", "measured"), (296, "pale-blue", "the roofline's bound")):
        f.rect((x, f.height - 24), (20, 12), colour, "none")
        f.text((x + 27, f.height - 18), name, "grey", SMALL, "start")
    return f


def draw_roof(plot: Plot, bandwidth: float, peak: float, dashed: bool = False) -> None:
    first, last = plot.x.ticks[0], plot.x.ticks[-1]
    plot.curve([(first, bandwidth * first), (peak / bandwidth, peak), (last, peak)], "", "grey",
               dots=False, dashed=dashed)


def name_dots(plot: Plot, dots: Sequence[tuple[str, Point]], avoid: Sequence[Point] = ()) -> None:
    """Draws each dot, and writes its name in the nearest free place, at the end of a thin line."""
    taken = [*avoid, *(dot for _, dot in dots)]
    for name, (x, y) in dots:
        places = [(x + reach * math.cos(angle), y + reach * math.sin(angle))
                  for reach in (17, 28, 40)
                  for angle in map(math.radians, (0, 45, 90, 135, 180, 315, 270, 225))]
        place = max(places, key=lambda p: min(15, *(math.dist(p, other) for other in taken)))
        taken.append(place)
        part = 1 - 9 / math.dist(place, (x, y))
        plot.line([(x, y), (x + part * (place[0] - x), y + part * (place[1] - y))], "blue", 0.8)
        plot.text(place, name, "blue", SMALL)
    for _, dot in dots:
        plot.dot(dot, 4.5, "blue", "paper", 1)


def roofline(backend: str, rungs: list[Row], ceilings: Row) -> Figure:
    bandwidth, double, single = (ceilings[field] / 1e9 for field in FIELDS["ceilings"])
    data = [(rung["operations"] / rung["bytes"], rung["operations"] * rung["dofs_per_second"] / 1e9)
            for rung in rungs]
    x = around("operations a byte", [double / bandwidth, single / bandwidth, *(i for i, _ in data)])
    y = around(f"GFLOP/s at Q4, on {backend}",
               [bandwidth * x.ticks[0], double, single, *(speed for _, speed in data)])
    plot = Plot(f"The rungs under the roofline of {backend}", x, y, 400, 66)
    draw_roof(plot, bandwidth, single, dashed=True)
    draw_roof(plot, bandwidth, double)
    name_ends(plot, [("float", "grey", single), ("double", "grey", double)], x.ticks[-1])
    plot.text((plot.left + 6, plot.top + 15), f"memory: {three_digits(bandwidth)} GB/s", "grey",
              SMALL, "start")

    along = [x.ticks[0] * (x.ticks[-1] / x.ticks[0])**(k / 100) for k in range(1, 100)]
    roofs = [plot.at(i, min(bandwidth * i, peak)) for i in along for peak in (double, single)]
    name_dots(plot, [(str(i), plot.at(*point)) for i, point in enumerate(data, 1)], roofs)
    rows = math.ceil(len(rungs) / 2)
    for i, rung in enumerate(rungs):
        left, level = 72 + 210 * (i // rows), plot.height + 14 + 19 * (i % rows)
        plot.text((left, level), str(i + 1), "blue", SMALL, "end")
        plot.text((left + 8, level), rung["name"], size=SMALL, anchor="start")
    plot.height += 16 + 19 * rows
    return plot


def name_ends(plot: Plot, ends: list[tuple[str, str, float]], x: float) -> None:
    """Writes the names of curves that end at `x`, each with its colour and height, well apart."""
    level = math.inf
    for name, colour, y in sorted(ends, key=lambda end: end[2]):
        right, wanted = plot.at(x, y)
        level = min(wanted, level - 16)
        plot.text((right + 9, level), name, colour, SMALL, "start")


def rate_plot(title: str, x: Axis, words: str, curves: dict[str, list[Point]]) -> Figure:
    """Rates in DoFs a second. A curve that is none of KINDS is a bound."""
    most = max(rate for points in curves.values() for _, rate in points)
    unit, label = unit_for(most)
    plot = Plot(title, x, from_zero(f"{label}{words}", most / unit), margin=98)
    ends = []
    for name, points in curves.items():
        scaled = sorted((place, rate / unit) for place, rate in points)
        colour = KINDS.get(name, "blue")
        plot.curve(scaled, "", colour, dots=name in KINDS, dashed=name not in KINDS)
        ends.append((name, colour, scaled[-1][1]))
    name_ends(plot, ends, scaled[-1][0])
    return plot


def distorted_bytes(degree: float) -> float:
    """The bytes for each DoF of step 5's operator on distorted cells, as `cost_of` counts them."""
    return 32 + (7 * 8 + 4) * ((degree + 1) / degree)**3


def degrees(backend: str, rows: list[Row], ceilings: list[Row]) -> Figure:
    ticks = sorted({row["degree"] for row in rows})
    curves = {kind: [(row["degree"], row[kind]) for row in rows] for kind in KINDS}
    if ceilings:
        curves["bound"] = [(p, ceilings[0]["bytes_per_second"] / distorted_bytes(p)) for p in ticks]
    plot = rate_plot("The rate against the degree",
                     Axis("degree", ticks, limits=(ticks[0] / 2, ticks[-1])),
                     f", on {backend}", curves)
    if ceilings:
        plot.text((240, plot.height + 8), "bound: what the bandwidth allows on distorted cells",
                  "grey", SMALL)
        plot.height += 26
    return plot


def sizes(backend: str, rows: list[Row]) -> Figure:
    return rate_plot("The rate against the number of DoFs",
                     around("DoFs", [row["dofs"] for row in rows]), f" at Q4, on {backend}",
                     {kind: [(row["dofs"], row[kind]) for row in rows] for kind in KINDS})


def draw(backend: str, tables: dict[str, list[Row]], folder: Path) -> None:
    rungs, ceilings = tables["ladder"], tables["ceilings"]
    plots: dict[str, tuple[list[str], Callable[[], Figure]]]
    plots = {"ladder": (["ladder"], lambda: ladder(backend, rungs)),
             "roofline": (["ladder", "ceilings"], lambda: roofline(backend, rungs, ceilings[0])),
             "degrees": (["degrees"], lambda: degrees(backend, tables["degrees"], ceilings)),
             "sizes": (["sizes"], lambda: sizes(backend, tables["sizes"]))}
    folder.mkdir(parents=True, exist_ok=True)
    for name, (needs, make) in plots.items():
        if missing := [table for table in needs if not tables[table]]:
            print(f"left out {name}.svg: the file has no '{missing[0]}'")
        else:
            make().save(str(folder.resolve() / f"{name}.svg"))
            print(f"wrote {folder / name}.svg")


def main() -> None:
    parser = argparse.ArgumentParser(prog="plot.py", description=__doc__)
    parser.add_argument("file", metavar="FILE", type=Path, help="what step-08 has written")
    parser.add_argument("folder", metavar="DIR", type=Path, help="where the plots go")
    options = parser.parse_args()
    try:
        results = read(options.file)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        parser.exit(2, f"error: cannot read {options.file}: {cause}.\n"
                       "`step-08 --json FILE` writes the file that this command needs.\n")
    try:
        draw(*results, options.folder)
    except OSError as error:
        print(f"error: cannot write into the folder {options.folder}: {error.strerror}.",
              file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
