"""Draws the figures of step 2."""

import itertools
from collections.abc import Sequence

from cells import NODES, POINTS, SAMPLES, lagrange, outline, square
from plot import Axis, Plot, decades
from svg import SERIES, SMALL, TOP, Figure, Point

FOLDER = "step-02-shape-eval/figures/"


def nodes_and_points() -> None:
    f = Figure(275, "The four cubic shape functions of a line, and the nodes and points of a cell")

    def graph(x: float, y: float) -> Point:
        return 26 + 200 * x, 186 - 140 * y

    f.line([graph(0, 0), graph(1, 0)], "grey", 1)
    f.line([graph(0, 1), graph(1, 1)], "rule", 1, dashed=True)
    f.text(graph(-0.07, 1), "1", "grey", SMALL)
    f.text(graph(-0.07, 0), "0", "grey", SMALL)
    for j, node in enumerate(NODES):
        f.line([graph(x, lagrange(NODES, j, x)) for x in SAMPLES], SERIES[j], 2.2)
        f.text(graph(node, 1.14), f"ℓ_{{{j}}}", SERIES[j], 18)
    cell = square((280, 216), 176)
    f.polygon(outline(cell), stroke="grey", width=1)
    for places, fill, y in ((NODES, "ink", 110), (POINTS, "paper", 250)):
        for x in places:
            f.dot(graph(x, 0), 4.5, fill, "ink")
        for x, t in itertools.product(places, places):
            f.dot(cell(x, t), 4.5, fill, "ink")
        f.dot((y, 250), 4.5, fill, "ink")
        f.text((y + 12, 250), "nodes" if fill == "ink" else "quadrature points", anchor="start")
    f.save(FOLDER + "nodes-and-points.svg")


def by_hand() -> None:
    nodes, points = [0.0, 1.0], [0.25, 0.75]
    f = Figure(215, "Two sweeps take the values 0, 16, 32, 80 at the nodes to 14, 26, 34, 54")
    stages = ((nodes, nodes, "at the nodes", "grey"), (points, nodes, "S along x", "blue"),
              (points, points, "then S along y", "orange"))
    for k, (xs, ys, name, colour) in enumerate(stages):
        cell = square((30 + 161 * k, 150), 108)
        f.polygon(outline(cell), stroke="rule")
        for fixed in ([], ys, xs)[k]:
            ends = [cell(t, fixed) if k == 1 else cell(fixed, t) for t in (0, 1)]
            f.line(ends, colour, 3)
        for x, y in itertools.product(xs, ys):
            value = sum(u * lagrange(nodes, i % 2, x) * lagrange(nodes, i // 2, y)
                        for i, u in enumerate((0, 16, 32, 80)))
            f.dot(cell(x, y), 16, "pale-" + colour, colour)
            f.text(cell(x, y), f"{value:g}")
        f.text((84 + 161 * k, 192), name, colour)
        if k:
            f.arrow((161 * k - 12, 96), (161 * k + 20, 96), "grey")
    f.save(FOLDER + "by-hand.svg")


def sweeps() -> None:
    f = Figure(225, "A cell of 4 by 4 by 4 values, seen as 16 lines along each axis in turn")
    for axis, colour in enumerate(SERIES[:3]):
        def place(index: Sequence[int]) -> Point:
            return (20 + 156 * axis + 31 * index[0] + 11.5 * index[2],
                    150 - 31 * index[1] - 9 * index[2])

        f.polygon(map(place, ((0, 0, 0), (3, 0, 0), (3, 0, 3), (3, 3, 3), (0, 3, 3), (0, 3, 0))),
                  "pale-grey", "rule", 1)
        for corner in ((0, 3, 0), (3, 0, 0), (3, 3, 3)):
            f.line([place((3, 3, 0)), place(corner)], "rule", 1)
        for s, t in sorted(itertools.product(range(4), repeat=2), reverse=True):
            line = [place([s, t][:axis] + [i] + [s, t][axis:]) for i in range(4)]
            chosen = (s, t) == (0, 0)
            f.line(line, "ink" if chosen else colour, 3.5 if chosen else 1.4)
            for point in line:
                f.dot(point, 4.5 if chosen else 2.3, "ink" if chosen else colour)
        f.text((82 + 156 * axis, 178), f"along {'xyz'[axis]}", colour, bold=True)
    f.text((240, 206), "One thread takes one line.")
    f.save(FOLDER + "sweeps.svg")


def collocation() -> None:
    f = Figure(275, "Three sweeps give the values, and one more gives each derivative")
    f.box((52, 138), (80, 52), "u at the\nnodes", text_size=SMALL)
    for k, axis in enumerate("xyz"):
        f.arrow((96 + 48 * k, 138), (140 + 48 * k, 138), "blue", 2)
        f.text((116 + 48 * k, 118), f"S_{{{axis}}}", "blue")
        y = 48 + 90 * k
        f.arrow((324, 120 + 18 * k), (386, y + 14 * (1 - k)), "orange", 2)
        f.text((348, (76, 120, 202)[k]), f"D_{{{axis}}}", "orange")
        f.box((428, y), (76, 44), f"∂u / ∂{axis}", "orange")
    f.box((280, 138), (80, 52), "u at the\npoints", "blue", SMALL)
    f.text((165, 186), "in place, in one array", "blue", SMALL)
    f.text((468, 261), "into three more arrays", "orange", SMALL, "end")
    f.save(FOLDER + "collocation.svg")


def barrier() -> None:
    f = Figure(395, "A thread reads what all the others wrote, so it must wait for them")
    for left, name in ((50, "along x: rows"), (290, "along y: columns")):
        f.text((left + 70, 22), name)
        for row, column in itertools.product(range(4), repeat=2):
            thread = row if left == 50 else column
            f.box((left + 17 + 35 * column, 160 - 35 * row), (32, 32), str(thread), SERIES[thread])
    f.arrow((205, 108), (275, 108), "grey")
    f.text((240, 90), "barrier", size=SMALL, bold=True)
    for thread, end in enumerate((170, 215, 270, 190)):
        y, colour = 335 - 32 * thread, SERIES[thread]
        f.text((14, y), f"thread {thread}", colour, SMALL, "start")
        f.box((end - 42, y), (84, 26), f"row {thread}", colour, SMALL)
        f.line([(end, y), (272, y)], "grey", dashed=True)
        f.box((334, y), (100, 26), f"column {thread}", colour, SMALL)
    f.line([(277, 220), (277, 354)], "ink", 3.5)
    f.text((277, 206), "barrier", size=SMALL, bold=True)
    f.text((224, 348), "waiting", "grey", SMALL)
    f.arrow((86, 374), (400, 374), "grey", 1)
    f.text((408, 374), "time", "grey", SMALL, "start")
    f.save(FOLDER + "barrier.svg")


def operations() -> None:
    output = (TOP / FOLDER).with_name("expected-output").read_text(encoding="utf-8")
    rows = [[float(word) for word in line.split()]
            for line in output.partition("gain\n")[2].splitlines()]
    plot = Plot("Operations for each point of a 3D cell, by three methods",
                Axis("degree p", [row[0] for row in rows]), decades("operations a point", 1, 4))
    names = (("dense", "red"), ("sweeps", "orange"), ("collocation", "green"))
    for column, (name, colour) in enumerate(names, 1):
        plot.curve([(row[0], row[column] / (row[0] + 1)**3) for row in rows], name, colour)
    plot.save(FOLDER + "operations.svg")


if __name__ == "__main__":
    nodes_and_points()
    by_hand()
    sweeps()
    collocation()
    barrier()
    operations()
