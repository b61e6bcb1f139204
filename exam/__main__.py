"""Writes an exam and its answers for each seed. The same seed gives the same numbers."""

import argparse
import re
import sys
from pathlib import Path

from doc.book.katex import copy_katex
from exam.paper import page
from exam.question import Recipe
from homework.files import ROOT, Refusal


def seed(text: str) -> str:
    """It names a file."""
    if not re.fullmatch(r"\w[\w.-]{0,63}", text):
        raise argparse.ArgumentTypeError(
            f"'{text}' is no seed. Use up to 64 letters and digits, with '.' or '-' between them.")
    return text


def steps(text: str) -> set[int]:
    chosen: set[int] = set()
    for piece in text.split(","):
        found = re.fullmatch(r"\s*(\d\d?)(?:-(\d\d?))?\s*", piece)
        if not found or not (span := range(int(found[1]), int(found[2] or found[1]) + 1)):
            raise argparse.ArgumentTypeError(f"'{text}' is no list of steps, such as 1-5,7.")
        chosen.update(span)
    return chosen


def recipes_for(chosen: set[int] | None) -> list[Recipe]:
    if not (ROOT / "exam/exercises").is_dir():
        raise Refusal("this copy of the course has no exam questions. It is a lecturer's handout.")
    from exam.exercises import RECIPES

    if missing := (chosen or set()) - {recipe.step for recipe in RECIPES}:
        raise Refusal(f"there is no question on step {min(missing)}. "
                      f"The steps are {RECIPES[0].step} to {RECIPES[-1].step}.")
    return [recipe for recipe in RECIPES if chosen is None or recipe.step in chosen]


def write_exams(seeds: list[str], recipes: list[Recipe], output: Path) -> None:
    """Papers and answers have a folder each, so that the first can be passed on."""
    if output.is_relative_to(ROOT) and not output.is_relative_to(ROOT / "build"):
        raise Refusal(f"{output} lies in the course, so the next handout would contain it. "
                      "Name a folder outside, or below build/.")
    for name, with_answers in (("papers", False), ("answers", True)):
        (output / name).mkdir(parents=True, exist_ok=True)
        copy_katex(output / name)
        for each in seeds:
            text = page(each, [recipe.draw(each) for recipe in recipes], with_answers)
            (output / name / f"{each}.html").write_text(text, encoding="utf-8")
        print(f"The {name} are in {output / name}")


def main() -> int:
    parser = argparse.ArgumentParser(prog="./course exam", description=__doc__)
    parser.add_argument("seeds", metavar="SEED", nargs="+", type=seed,
                        help="a word or a number that names one paper")
    parser.add_argument("--steps", type=steps, help="such as 1-5,7; the default is all")
    parser.add_argument("--output", metavar="DIR", type=Path, default=ROOT / "build/exam",
                        help="the default is build/exam")
    arguments = parser.parse_args()
    try:
        write_exams(arguments.seeds, recipes_for(arguments.steps), arguments.output.resolve())
    except (Refusal, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
