"""The course and its book, without the solutions."""

import html
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from homework.exercise import Exercise, exercise_folders
from homework.feedback import SIGN
from homework.files import ROOT, Refusal, files_below, require_new
from homework.uploads import ARCHIVE

# Shorter pieces of a solution, counted without blanks, are found in any program.
TELLING_LENGTH = 60


def squeezed(text: str) -> str:
    """Code without its comments and blanks, with any number in place of each given::NAME."""
    return re.sub(r"\(-[\d.]+\)|given::\w+|\d[\d.]*", "0", re.sub(r"//.*|\s", "", text))


def traces(folder: Path, exercises: list[Exercise]) -> list[str]:
    """The files below `folder` that hold a piece of a solution."""
    secrets = {squeezed(block): exercise.id for exercise in exercises
               for block in exercise.answer.blocks if len(squeezed(block)) >= TELLING_LENGTH}
    found = []
    for path in sorted(folder.rglob("*")):
        if path.is_file():
            text = path.read_text(encoding="utf-8", errors="replace")
            if path.suffix == ".html":
                text = html.unescape(re.sub(r"<[^>]*>", "", text))
            text = squeezed(text)
            found += [f"{path.relative_to(folder)} holds part of the solution of {name}"
                      for secret, name in secrets.items() if secret in text]
    return list(dict.fromkeys(found))


def holds_marks(path: Path) -> bool:
    """Whether a file is a roster, a table or a page from `grade`, or an archive, which may be a
    download of answers. A spreadsheet may have saved a table again."""
    if path.suffix.lower() == ".csv":
        return bool(re.search(rb"(?i)\bseed\b|Points Possible|\b\d+[a-z]-[a-z]",
                              path.read_bytes()[:2000]))
    if path.suffix == ".html":
        return SIGN.encode() in path.read_bytes()[:200]
    return bool(ARCHIVE.search(path.name))


def copy_course(target: Path, exercises: list[Exercise]) -> None:
    """Copies all but the solutions, and the tests that need them. Of an exercise's folder only the
    files that the tool knows are taken, so a lecturer's notes may lie there."""
    paths = [path for path in files_below(ROOT, without=("exercises",))
             if not path.is_relative_to(ROOT / "tests/homework") and not holds_marks(path)]
    for exercise in exercises:
        paths += [exercise.folder / name
                  for name in ("README.md", "hints.md", "answer.h", *exercise.checks)]
        paths += exercise.folder.glob("figures/*.svg")
    for path in paths:
        copy = target / path.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    for exercise in exercises:
        answer = target / exercise.folder.relative_to(ROOT) / "answer.h"
        answer.write_text(exercise.answer.starter, encoding="utf-8")


def handout(target: Path) -> None:
    require_new(target)
    if ROOT in (parents := target.resolve().parents) and ROOT / "build" not in parents:
        raise Refusal(f"{target} lies in the course, so the next handout would contain it. "
                      "Name a folder outside, or below build/.")
    exercises = [Exercise(folder) for folder in exercise_folders()]
    with tempfile.TemporaryDirectory() as scratch:
        course = Path(scratch, "course")
        copy_course(course, exercises)
        weaver = subprocess.run([sys.executable, "-B", course / "doc/book/weave.py", course,
                                 course / "build/book"], capture_output=True, text=True)
        if not (course / "build/book").exists():
            raise Refusal(f"the book cannot be made.\n{weaver.stderr.strip()}")
        if found := traces(course, exercises):
            raise Refusal(f"{'; '.join(found)}. Take it out of the course, and try again.")
        print(weaver.stderr, end="", file=sys.stderr)
        shutil.copytree(course, target, dirs_exist_ok=True)
