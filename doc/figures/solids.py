"""What the figures of steps 10 and 11 share: a run of a program, a wall, and Cook's membrane."""

import json
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from cells import Map
from svg import TOP, Figure, Point
from vtu import Solution

Cycle = dict[str, Any]
COOK = ("--mesh=step-10-elasticity/cook.msh", "--fix=clamped: 0; 0", "--probe=48,52")
AT_REST = ((0, 0), (48, 44), (48, 60), (0, 44))


@contextmanager
def run(program: Path, *options: str) -> Iterator[tuple[Cycle, Path]]:
    """The first cycle of a run, and its VTU file, which lasts as long as the context."""
    with tempfile.TemporaryDirectory() as folder:
        results = Path(folder, "results.json")
        subprocess.run([str(program), *options, "--json", str(results), "--output", folder],
                       cwd=TOP, check=True)
        yield json.loads(results.read_text())["cycles"][0], Path(folder, "solution-0.0.vtu")


def draw_wall(f: Figure, low: Point, high: Point) -> None:
    """An upright wall, hatched on its left."""
    for y in range(round(high[1]), round(low[1]), 9):
        f.line([(low[0], y), (low[0] - 9, y + 9)], "grey", 1)
    f.line([low, high], "ink", 3)


def draw_membrane(f: Figure, place: Map, body: Solution, levels: list[float]) -> None:
    """Cook's membrane, deformed and shaded, with its outline at rest and its wall."""
    body.draw_values(f, place, levels)
    for border in body.borders():
        f.polygon([place(*point) for point in border], "none", "grey", 0.5)
    f.polygon([place(*point) for point in body.outline()])
    f.polygon([place(*point) for point in AT_REST], "none", "grey", 1.5, dashed=True)
    draw_wall(f, place(0, 0), place(0, 44))
