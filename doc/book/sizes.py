"""Prints how much code each step's page shows. Blank lines and comments do not count.

The exit status is 1 if a fold's marker is out of place.
"""

import argparse
import sys
from dataclasses import dataclass, field
from pathlib import Path

from program import Source, listed_files


@dataclass
class Size:
    unfolded: int = 0
    folded: int = 0
    files: int = 0  # those with any unfolded code
    problems: list[str] = field(default_factory=list)


def size_of(readme: Path, root: Path) -> Size:
    size = Size()
    for file in listed_files(readme):
        if file.is_relative_to(root):
            source = Source(file, root)
            unfolded = sum(source.count(part) for part in source.stretches if part.title is None)
            size.unfolded += unfolded
            size.folded += len(source.code) - unfolded
            size.files += unfolded > 0
            size.problems += source.problems
    return size


def sizes(root: Path) -> dict[str, Size]:
    """By the name of each step's folder."""
    return {readme.parent.name: size_of(readme, root)
            for readme in sorted(root.glob("step-*/README.md"))}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, nargs="?", default=Path(__file__).parent / "../..",
                        help="the top folder of a copy of the course (default: this one)")
    steps = sizes(parser.parse_args().source.resolve())
    if not steps:
        parser.error("that folder has no steps. Name the top folder of the course.")
    width = max(map(len, steps))
    print(f"{'step':{width}}  unfolded  folded  files")
    for name, size in steps.items():
        print(f"{name:{width}}  {size.unfolded:8}  {size.folded:6}  {size.files:5}")
    problems = [problem for size in steps.values() for problem in size.problems]
    for problem in problems:
        print(problem, file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
