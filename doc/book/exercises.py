"""What the book says of the exercises, in Markdown, from the data that `./course` reads too."""

import sys
from pathlib import Path

from pages import Book, Page

sys.path.append(str(Path(__file__).resolve().parents[2]))
from homework.exercise import read_summary  # noqa: E402
from homework.files import Refusal  # noqa: E402

# Where a page wants the list.
MARK = "<!-- the exercises -->"


def commands(exercise: Page) -> str:
    """What an exercise's page begins with."""
    name = exercise.path.parent.name
    folder = "~/" + name.split("-")[0]
    return (f"\n\n```sh\n./course start {name} {folder}\n./course check {folder}\n"
            f"./course hint {folder}\n```\n")


def tables(book: Book) -> str:
    """A table for each step, for a page in doc/."""
    text = ""
    for step in book.chapters:
        rows = ""
        for page in (page for page in book.pages.values() if page.parent is step):
            try:
                summary = read_summary(page.path)
            except Refusal as refusal:
                book.problems.append(str(refusal))
                continue
            name = f"{page.path.parent.name.split('-')[0]}: {summary.title}".replace("|", r"\|")
            rows += (f"| [{name}](../{page.path.relative_to(book.root).as_posix()}) "
                     f"| {summary.time} | {summary.points} |\n")
        if rows:
            text += f"## {step.title}\n\n| exercise | time | points |\n|---|---|---|\n{rows}\n"
    return text
