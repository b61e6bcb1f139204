"""The files that a lesson lists under "The program", and the marks in them: prose and folds."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Optional
from urllib.parse import unquote

PROGRAM = re.compile(r"^## The program\n(.*?)(?=^## |\Z)", re.M | re.S)
PROGRAM_ITEM = re.compile(r"^(?:[-*]|\d+\.) \[[^\]]*\]\(([^)]*)\).*(?:\n +\S.*)*", re.M)
PROSE = re.compile(r"\s*//: ?(.*)")
MARKER = re.compile(r"\s*//([<>])(.*)")
COMMENT_OR_LITERAL = re.compile(r"""//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'""")


def listed_files(readme: Path) -> list[Path]:
    """The files of a lesson's program, in its order. Those that do not exist are left out."""
    program = "".join(PROGRAM.findall(readme.read_text(encoding="utf-8-sig")))
    paths = [(readme.parent / unquote(link)).resolve() for link in PROGRAM_ITEM.findall(program)]
    return [path for path in paths if path.is_file()]


def code_lines(text: str) -> set[int]:
    """The lines, counted from 0, that hold more than blanks and comments."""
    code = COMMENT_OR_LITERAL.sub(
        lambda found: re.sub(r"\S", "", found[0]) if found[0][0] == "/" else found[0], text)
    return {i for i, line in enumerate(code.splitlines()) if line.strip()}


@dataclass
class Stretch:
    """A fold of a file, or what lies between folds."""

    title: Optional[str]  # None, unless it is a fold
    numbers: list[int]  # its lines, counted from 0, without the markers


class Source:
    """A file of a lesson, cut at its markers. One that is out of place is noted, and ignored."""

    def __init__(self, file: Path, root: Path):
        text = file.read_text(encoding="utf-8-sig")
        self.lines = text.splitlines()
        self.code = code_lines(text)
        self.stretches = [Stretch(None, [])]
        self.problems: list[str] = []
        for i, line in enumerate(self.lines):
            if marker := MARKER.match(line):
                self.cut(marker[1], marker[2].strip(), f"{file.relative_to(root)}:{i + 1}")
            else:
                self.stretches[-1].numbers.append(i)

    def cut(self, sign: str, words: str, place: str) -> None:
        folded = self.stretches[-1].title is not None
        if sign == ">" and folded:
            self.problems.append(f"{place}: folds do not nest. End the one before with '//<'.")
        elif sign == ">" and not words:
            self.problems.append(f"{place}: the fold has no title. Write '//> Title'.")
        elif sign == "<" and not folded:
            self.problems.append(f"{place}: there is no fold to end. Start one with '//> Title'.")
        elif sign == "<" and words:
            self.problems.append(f"{place}: the end of a fold takes no words. Write '//<' alone.")
        else:
            self.stretches.append(Stretch(words or None, []))

    def count(self, stretch: Stretch) -> int:
        """Its lines of code."""
        return len(self.code.intersection(stretch.numbers))
