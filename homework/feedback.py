"""A page for each student. It names no other student, and needs no other file."""

import re
import shlex
from html import escape
from pathlib import Path

from homework.classes import marks_of, total
from homework.files import Files, write_files
from homework.marks import Marks, plain
from homework.students import Student

SIGN = '<meta name="generator" content="course grade">'
PAGE = """\
<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
{sign}
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Marks of {name}</title>
<style>
body {{ font: 1rem/1.5 sans-serif; max-width: 50rem; margin: 2rem auto; padding: 0 1rem; }}
h2 {{ border-bottom: 1px solid #bbb; margin-top: 2rem; }}
pre {{ background: #f3f3f3; padding: 0.7rem; white-space: pre-wrap; overflow-wrap: anywhere; }}
.passed {{ color: #17632a; }}
.failed {{ color: #a51d1d; }}
.note {{ border-left: 4px solid #c98a00; padding-left: 0.7rem; }}
</style>
<h1>{name}: {score} of {points} points</h1>
{body}
</html>
"""


def notes(lines: list[str]) -> list[str]:
    return [f'<p class="note">{escape(line)}</p>' for line in lines]


def section(marks: Marks) -> list[str]:
    manifest = marks.manifest
    lines = [f"<h2>{escape(manifest.exercise.split('-')[0])}. {escape(plain(manifest.title))}: "
             f"{marks.score} of {marks.points}</h2>", *notes(list(marks.notes))]
    if not marks.built:
        return [*lines, f"<pre>{escape(marks.results[0].fault)}</pre>"]
    previous = ""
    for result in marks.results:
        verdict, row = "failed" if result.fault else "passed", result.criterion
        lines.append(f'<p><b class="{verdict}">{verdict}, {result.score} of {row.points}</b> '
                     f"<code>{escape(row.check)}</code>: {escape(plain(row.passes_if))}</p>")
        if result.fault:
            fault = "As above." if result.fault == previous else result.fault
            lines.append(f"<pre>{escape(fault)}</pre>")
        previous = result.fault
    seed = [] if manifest.seed is None else [f"--seed={manifest.seed}"]
    command = shlex.join(["./course", "check", "DIR", "--as", manifest.exercise, *seed,
                          "--inputs", str(marks.conditions.inputs)])
    return [*lines, f"<p>To repeat this marking: <code>{escape(command)}</code></p>"]


def page(student: Student) -> str:
    lines = [line for marks in marks_of(student) for line in section(marks)]
    score, points = total(student)
    return PAGE.format(sign=SIGN, name=escape(student.name), score=score, points=points,
                       body="\n".join(lines or notes([*student.notes, "No answer was found."])))


def write_pages(folder: Path, students: list[Student]) -> None:
    """NAME.html, in letters that any system takes. Namesakes get a number."""
    pages: Files = {}
    for student in students:
        stem = re.sub(r"[^\w@.-]+", "_", student.name).strip("._-")[:50] or "student"
        name, count = f"{stem}.html", 1
        while name.casefold() in map(str.casefold, pages):
            count += 1
            name = f"{stem}-{count}.html"
        pages[name] = page(student).encode(errors="replace")
    write_files(folder, pages)
