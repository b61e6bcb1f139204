"""An exercise's folder. Its README.md is the one home of its title, points and numbers."""

import hashlib
import re
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

from homework.files import ROOT, Refusal, read_text, steps
from homework.variants import Source

GIVEN = re.compile(r"\bgiven::(\w+)")
NUMBER = r"-?\d+(?:\.\d+)?"


@dataclass(frozen=True)
class Criterion:
    """A row of a rubric."""

    check: str
    points: int
    passes_if: str


class Summary(NamedTuple):
    """What a list of exercises says of each."""

    title: str
    time: str
    points: int


def read_summary(readme: Path) -> Summary:
    text = read_text(readme)
    title = re.match(r"\s*# (?:Exercise \w+: )?(.+)", text)
    effort = re.search(r"([\d.]+ (?:minutes|hours?)), (\d+) points?", text)
    if not title or not effort:
        raise Refusal(f"{readme} must start with '# Title', and say what it takes and gives, as in "
                      "'20 minutes, 10 points'.")
    return Summary(title[1].strip(), effort[1], int(effort[2]))


def split_hints(markdown: str) -> list[str]:
    """The text below each heading of the second level."""
    return [hint.strip() for hint in re.split(r"^## .*\n", markdown, flags=re.M)[1:]]


def draw(low: str, high: str, key: str) -> str:
    """A number in a range, with as many decimals as the range has. It depends on `key` alone:
    a later release must draw the same, or it could not mark work that an earlier one started."""
    step = Decimal(10) ** -max(len(end.partition(".")[2]) for end in (low, high))
    choices = int((Decimal(high) - Decimal(low)) / step) + 1
    digest = hashlib.sha256(key.encode(errors="backslashreplace")).hexdigest()
    return f"{Decimal(low) + int(digest, 16) % choices * step:f}"


class Exercise:
    """The folder step-NN-*/exercises/ID. Raises a Refusal if it is incomplete."""

    def __init__(self, folder: Path):
        self.folder = folder
        self.id = folder.name
        self.step = int(folder.parents[1].name[5:7])
        for name in ("README.md", "answer.h", "check.cc", "hints.md"):
            self._require((folder / name).is_file(), name, "is missing.")
        self.readme = read_text(folder / "README.md")
        self.answer = Source(read_text(folder / "answer.h"), f"{folder}/answer.h")
        self.hints = read_text(folder / "hints.md")
        self._require(bool(split_hints(self.hints)), "hints.md", "has no heading '## Hint 1'.")
        # The checks' sources, and any headers that the answer is given.
        self.checks = {path.name: read_text(path) for path in sorted(folder.glob("[!.]*"))
                       if path.suffix in (".h", ".cc") and path.name != "answer.h"}
        self._read_readme()
        self._compare_with_sources()

    def _require(self, condition: bool, file: str, complaint: str) -> None:
        if not condition:
            raise Refusal(f"{self.folder / file} {complaint} See doc/teaching.md.")

    def _rows(self, heading: str, pattern: str, example: str) -> list[tuple[str, ...]]:
        """The rows of the table below a heading."""
        section = re.search(rf"^## {heading}\s*$(.*?)(?=^## |\Z)", self.readme, re.M | re.S)
        rows = []
        for line in re.findall(r"^\|.*", section[1] if section else "", re.M)[2:]:
            match = re.fullmatch(rf"\|`(\w+)`\|{pattern}\|", re.sub(r"\s*\|\s*", "|", line))
            self._require(bool(match), "README.md", f"has the row '{line}'. Write '{example}'.")
            rows += [match.groups()] if match else []
        return rows

    def _read_readme(self) -> None:
        self.title, self.time, self.points = read_summary(self.folder / "README.md")
        self.rubric = [Criterion(check, int(points), text) for check, points, text in self._rows(
            "Rubric", r"([1-9]\d*)\|(.+)", "| `name` | 5 | when it passes |")]
        total = sum(criterion.points for criterion in self.rubric)
        self._require(total == self.points > 0, "README.md",
                      f"promises {self.points} points, but its '## Rubric' has {total}.")
        self.ranges = {name: rest for name, *rest in self._rows(
            "Your numbers", rf"({NUMBER})\|({NUMBER}) to ({NUMBER})", "| `a` | 2 | 1 to 5 |")}
        for name, (_, low, high) in self.ranges.items():
            self._require(Decimal(low) <= Decimal(high), "README.md",
                          f"draws '{name}' from {low} to {high}. Put the smaller end first.")

    def _compare_with_sources(self) -> None:
        defined = sorted(re.findall(r"^\s*CHECK\((\w+)\)", self.checks["check.cc"], re.M))
        listed = sorted(criterion.check for criterion in self.rubric)
        self._require(defined == listed, "check.cc",
                      f"has the CHECKs {defined}, but the rubric has {listed}.")
        for file, text in self.checks.items():
            self._require(not Source(text, str(self.folder / file)).blocks, file,
                          "holds a solution, but students get it whole. Only answer.h may.")
        sources = {**self.checks, "answer.h": self.answer.starter + self.answer.solution}
        for file, text in sources.items():
            for name in GIVEN.findall(text):
                self._require(name in self.ranges, file,
                              f"uses given::{name}, which '## Your numbers' does not list.")

    def numbers(self, seed: str | None) -> dict[str, str]:
        """The numbers of the student with this seed. With none, those that the book shows."""
        return {name: value if seed is None else draw(low, high, f"{self.id}:{name}:{seed}")
                for name, (value, low, high) in self.ranges.items()}

    def with_numbers(self, source: str, seed: str | None) -> str:
        """C++ with each given::NAME written out."""
        numbers = {name: f"({value})" if value.startswith("-") else value
                   for name, value in self.numbers(seed).items()}
        return GIVEN.sub(lambda match: numbers[match[1]], source)

    def task(self, seed: str | None) -> str:
        """The README, with one student's numbers."""
        table = "| name | value |\n|---|---|\n" + "".join(
            f"| `{name}` | {value} |\n" for name, value in self.numbers(seed).items())
        return re.sub(r"^(## Your numbers\s*\n(?:(?!\||## ).*\n)*)(?:\|.*\n?)+",
                      lambda match: match[1] + table, self.readme, flags=re.M)


def exercise_folders() -> list[Path]:
    return [folder for step in steps().values() for folder in sorted(step.glob("exercises/[!.]*"))
            if folder.is_dir()]


def find_exercise(name: str) -> Exercise:
    """The exercise with this ID, or with this first part of one, such as 2b."""
    folders = exercise_folders()
    found = ([folder for folder in folders if folder.name == name]
             or [folder for folder in folders if folder.name.split("-")[0] == name])
    if len(found) > 1:
        places = " and ".join(str(folder.relative_to(ROOT)) for folder in found)
        raise Refusal(f"'{name}' stands for {places}. Give a whole ID that only one has.")
    if not found:
        raise Refusal(f"there is no exercise '{name}'. './course exercises' lists them.")
    return Exercise(found[0])
