"""Finds what a slide refers to in the files of its lesson."""

import re
import textwrap
from pathlib import Path

TABLE = re.compile(r"^(?:\|.*\n)+", re.M)
FORMULA = re.compile(r"^(?:```math\n(.*?)^```|\$\$(.*?)\$\$)", re.M | re.S)
COMMANDS = re.compile(r"^```(?:sh|console)\n(.*?)^```", re.M | re.S)
AIMS = re.compile(r"Afterwards\s+you\s+can:\n\n(.*?)\n\n", re.S)
LINK = re.compile(r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]\([^\s()]+\)")
# The lesson's prose, the reference's comments, and the markers of folds.
NO_CODE = re.compile(r"\s*//[:/<>]")


class Mistake(Exception):
    """A deck is malformed, or refers to something that its lesson does not have."""


def only(candidates: list[str], words: str, what: str) -> int:
    """Which of the candidates holds these words."""
    found = [i for i, candidate in enumerate(candidates) if words in candidate]
    if len(found) != 1:
        raise Mistake(f"{len(found) or 'no'} {what} hold '{words}'. Give words that just one has.")
    return found[0]


def excerpt(lines: list[str], words: str, name: str) -> str:
    """`FIRST ... LAST` are words of two lines, and `FIRST` alone runs to the next brace. Either
    goes on until its braces are closed."""
    start, _, end = words.partition(" ... ")
    first = only(lines, start, f"lines of {name}")
    depth, ended = 0, False
    for last in range(first, len(lines)):
        depth += lines[last].count("{") - lines[last].count("}")
        ended = ended or (end or "{") in lines[last]
        if ended and depth <= 0:
            return re.sub(r"\n{3,}", "\n\n", textwrap.dedent("\n".join(lines[first:last + 1])))
    missing = "}" if ended else end or "{"
    raise Mistake(f"no line of {name} after '{start}' holds '{missing}'.")


class Lesson:
    """A step's folder. Each method returns a piece of one of its files."""

    def __init__(self, folder: Path):
        self.folder = folder
        self.readme = self.read("README.md")
        self.title = self.readme.partition("\n")[0].removeprefix("# ")

    def path(self, name: str) -> Path:
        if not (self.folder / name).is_file():
            raise Mistake(f"{self.folder.name} has no file '{name}'.")
        return self.folder / name

    def read(self, name: str) -> str:
        return self.path(name).read_text(encoding="utf-8-sig")

    def code(self, name: str, words: str) -> str:
        lines = [line for line in self.read(name).splitlines() if not NO_CODE.match(line)]
        return excerpt(lines, words, name).replace("///<", "//")

    def output(self, words: str) -> str:
        """Words after ` | ` are the heading of the last column to show."""
        words, _, heading = words.partition(" | ")
        text = excerpt(self.read("expected-output").splitlines(), words, "expected-output")
        if not heading:
            return text
        lines = text.splitlines()
        width = lines[only(lines, heading, "lines of the excerpt")].index(heading) + len(heading)
        return "\n".join(line[:width] for line in lines)

    def aims(self) -> str:
        if not (found := AIMS.search(self.readme)):
            raise Mistake("README.md has no list after 'Afterwards you can:'.")
        return LINK.sub(r"\1", found[1])

    def formula(self, words: str) -> str:
        formulas = ["".join(groups) for groups in FORMULA.findall(self.readme)]
        return formulas[only(formulas, words, "formulas of README.md")].strip().rstrip(".,")

    def command(self, words: str) -> str:
        commands: list[str] = re.findall(r"(?:.*\\\n)*.+", "".join(COMMANDS.findall(self.readme)))
        return commands[only(commands, words, "commands of README.md")]

    def table(self, words: str) -> list[list[str]]:
        """Its cells. Words after a semicolon pick a row; without any, we take all."""
        words, *picks = words.split("; ")
        tables: list[str] = TABLE.findall(LINK.sub(r"\1", self.readme))
        head, _, *rows = tables[only(tables, words, "tables of README.md")].splitlines()
        rows = [rows[only(rows, pick, "rows of the table")] for pick in picks] or rows
        return [[cell.strip() for cell in re.split(r"(?<!\\)\|", row)[1:-1]]
                for row in (head, *rows)]
