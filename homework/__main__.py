"""The commands. Exit status: 0 done, 1 `check` found less than full marks, 2 bad input."""

import argparse
import contextlib
import csv
import io
import json
import re
import secrets
import shlex
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from homework.answers import stamp
from homework.classes import mark_class
from homework.exercise import Exercise, exercise_folders, find_exercise, split_hints
from homework.feedback import write_pages
from homework.files import Refusal, read_text, require_new, steps, write_files
from homework.gradebook import FORMATS, left_unsaid
from homework.gradescope.archive import ADVICE, write_archive
from homework.grading import Bench, BrokenChecks
from homework.handout import handout
from homework.marks import Conditions, Marks, mark, unmarked
from homework.projects import exercise_project, own_project, read_manifest, step_project
from homework.roster import parse_roster
from homework.seeds import mark_upload
from homework.students import gather


def run_copy(arguments: argparse.Namespace) -> int:
    match = re.fullmatch(r"(?:step-)?([0-9]{1,2})(-[\w-]+/?)?", arguments.step)
    if not match or (number := int(match[1])) not in steps():
        raise Refusal(f"there is no step '{arguments.step}'. Give a number from 1 to "
                      f"{max(steps())}.")
    require_new(arguments.folder)
    write_files(arguments.folder, step_project(number))
    print(f"Step {number} is in {arguments.folder / steps()[number].name}. "
          f"{arguments.folder / 'README.md'} says how to build it.")
    return 0


def run_new(arguments: argparse.Namespace) -> int:
    folder = arguments.folder
    require_new(folder)
    files = own_project()
    write_files(folder, files)
    programs = re.findall(r"^course_program\(\s*([\w-]+)", files["CMakeLists.txt"].decode(), re.M)
    build = folder / "build"
    print(f"Your project is in {folder}; doc/package.md explains it. Build and run it:\n")
    for command in (["cmake", "-S", folder, "-B", build],
                    ["cmake", "--build", build, "--parallel", "2"],
                    *([build / "bin" / program] for program in programs)):
        print(" ", shlex.join(map(str, command)))
    return 0


def run_exercises(arguments: argparse.Namespace) -> int:
    exercises = [Exercise(folder) for folder in exercise_folders()]
    if arguments.json:
        print(json.dumps([{"id": e.id, "step": e.step, "title": e.title, "points": e.points,
                           "time": e.time} for e in exercises], indent=2))
    else:
        width = max((len(e.id) for e in exercises), default=0)
        for e in exercises:
            print(f"{e.id:{width}}  {e.time:>10}  {e.points:3} points  {e.title}")
    return 0


def run_start(arguments: argparse.Namespace) -> int:
    exercise = find_exercise(arguments.id)
    if arguments.solution and not exercise.answer.blocks:
        raise Refusal(f"this copy of the course has no solution of {exercise.id}. "
                      "'./course hint DIR' may help.")
    require_new(arguments.folder)
    answer = exercise.answer.solution if arguments.solution else exercise.answer.starter
    files = exercise_project(exercise, arguments.seed, answer)
    files["answer.h"] += stamp(exercise, arguments.seed)
    write_files(arguments.folder, files)
    print(f"{exercise.title}: read {arguments.folder / 'README.md'}, and edit "
          f"{arguments.folder / 'answer.h'}.")
    return 0


def conditions(arguments: argparse.Namespace) -> Conditions:
    inputs = secrets.randbelow(10**6) if arguments.inputs is None else arguments.inputs
    return Conditions(inputs, arguments.seconds)


@contextlib.contextmanager
def new_bench(arguments: argparse.Namespace, many: bool) -> Iterator[Bench]:
    with tempfile.TemporaryDirectory() as folder:
        yield Bench(Path(folder), conditions(arguments), many)


def marks_for_check(arguments: argparse.Namespace) -> Marks:
    if not arguments.exercise:
        if arguments.seed is not None:
            raise Refusal("--seed needs --as. A folder's own checks have their numbers in them.")
        return mark(arguments.folder, conditions(arguments))
    exercise = find_exercise(arguments.exercise)
    if not arguments.folder.exists():
        raise Refusal(f"there is no folder or file {arguments.folder}.")
    with new_bench(arguments, many=False) as bench:
        return mark_upload(bench, exercise, arguments.folder, arguments.seed)


def write_results(path: Path | None, results: dict[str, object]) -> None:
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(results, indent=2) + "\n")


def run_check(arguments: argparse.Namespace) -> int:
    results = arguments.json
    if results and results.is_file() and results.stat().st_size and (
            b'"max_score"' not in results.read_bytes()):
        raise Refusal(f"{results} holds something else than results. Name another file.")
    try:
        marks = marks_for_check(arguments)
    except (Refusal, BrokenChecks) as reason:
        write_results(results, unmarked(f"Not marked: {reason}"))
        raise
    print(marks.report(), flush=True)
    write_results(results, marks.gradescope())
    return 0 if marks.score == marks.points else 1


def run_hint(arguments: argparse.Namespace) -> int:
    read_manifest(arguments.folder)
    hints = split_hints(read_text(arguments.folder / "checks/hints.md"))
    tally = arguments.folder / "checks/hints-shown"  # A byte for each.
    shown = tally.stat().st_size if tally.exists() else 0
    if shown >= len(hints):
        print("There are no more hints. Here they are again.", *hints, sep="\n\n")
    else:
        print(f"Hint {shown + 1} of {len(hints)}\n\n{hints[shown]}")
        tally.write_bytes(b"|" * (shown + 1))
    return 0


def show_progress(line: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\033[K{line}", end="", file=sys.stderr, flush=True)


def run_grade(arguments: argparse.Namespace) -> int:
    names = [name.strip() for names in arguments.exercises for name in names.split(",")]
    wanted = {exercise.id: exercise for exercise in map(find_exercise, names)}
    path = arguments.roster
    roster = parse_roster(read_text(path), str(path)) if path else None
    if arguments.feedback:
        require_new(arguments.feedback)
    students = gather(arguments.folders, roster, list(wanted))
    if arguments.feedback:
        arguments.feedback.mkdir(parents=True, exist_ok=True)
    with new_bench(arguments, many=sum(len(student.works) for student in students) > 3) as bench:
        marked = mark_class(bench, students, list(wanted.values()), show_progress)
    csv.writer(sys.stdout, lineterminator="\n").writerows(FORMATS[arguments.format](marked))
    if arguments.format != "csv":
        for line in left_unsaid(marked, arguments.format):
            print(line, file=sys.stderr)
    if arguments.feedback:
        write_pages(arguments.feedback, students)
    return 0


def run_autograder(arguments: argparse.Namespace) -> int:
    exercise = find_exercise(arguments.id)
    write_archive(arguments.file, exercise, arguments.roster)
    print(f"The autograder of {exercise.id}, for {exercise.points} points, is {arguments.file}.")
    print(ADVICE)
    return 0


def run_handout(arguments: argparse.Namespace) -> int:
    handout(arguments.folder)
    print(f"The course without its solutions is in {arguments.folder}. Its book is "
          f"{arguments.folder / 'build/book/index.html'}.")
    return 0


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise argparse.ArgumentTypeError(f"'{text}' is no whole number of up to nine digits")
    return int(text)


def time_limit(text: str) -> int:
    if not 1 <= whole_number(text) <= 3600:
        raise argparse.ArgumentTypeError("give 1 to 3600 seconds")
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="./course", description=__doc__)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    sub = {}
    for run, summary in [
            (run_copy, "Writes a step as a CMake project of its own."),
            (run_new, "Writes the example as a CMake project, for an equation of your own."),
            (run_exercises, "Lists the exercises."),
            (run_start, "Writes one exercise as a CMake project of its own."),
            (run_check, "Builds an exercise and marks it. The exit status is 0 at full marks."),
            (run_hint, "Gives the next hint."),
            (run_grade, "Marks a class with this copy's checks, as CSV on standard output. "
                        "It runs the students' code with your rights, and is no sandbox."),
            (run_autograder, "Writes an exercise's autograder, as an archive for Gradescope."),
            (run_handout, "Writes the course and its book without the solutions.")]:
        name = run.__name__.removeprefix("run_")
        sub[name] = commands.add_parser(name, help=summary, description=summary)
        sub[name].set_defaults(run=run)

    sub["copy"].add_argument("step", metavar="N", help="the step's number")
    sub["exercises"].add_argument("--json", action="store_true", help="as a JSON list")
    sub["start"].add_argument("id", metavar="ID", help="an exercise, such as 1a")
    sub["start"].add_argument("--seed", metavar="S", help="any text; it draws your own numbers")
    sub["start"].add_argument("--solution", action="store_true", help="with the solution in it")
    sub["check"].add_argument("--json", metavar="FILE", type=Path, help="results for Gradescope")
    sub["check"].add_argument("--as", dest="exercise", metavar="ID",
                              help="use this copy's checks of ID, whatever the folder holds")
    sub["check"].add_argument("--seed", metavar="S", help="with --as: whatever the folder claims")
    sub["grade"].add_argument("folders", metavar="DIR", type=Path, nargs="+",
                              help="a student's folder or archive, or a download from Moodle or "
                                   "Canvas")
    sub["grade"].add_argument("--as", dest="exercises", metavar="ID", action="append", default=[],
                              help="the exercises to mark, as in 1a,1b (default: all that came)")
    sub["grade"].add_argument("--feedback", metavar="DIR", type=Path,
                              help="a new or empty folder, for a page for each student")
    sub["grade"].add_argument("--format", choices=FORMATS, default="csv",
                              help="of the table (default: %(default)s)")
    sub["autograder"].add_argument("id", metavar="ID", help="an exercise, such as 1a")
    sub["autograder"].add_argument("file", metavar="FILE", type=Path, help="a new zip file")
    for name in ("grade", "autograder"):
        sub[name].add_argument("--roster", metavar="FILE.csv", type=Path,
                               help="the students, in the columns name and seed")
    for name in ("copy", "new", "start", "handout"):
        sub[name].add_argument("folder", metavar="DIR", type=Path, help="a new or empty folder")
    for name in ("check", "hint"):
        sub[name].add_argument("folder", metavar="DIR", type=Path, help="a folder from 'start'")
    for name in ("check", "grade"):
        sub[name].add_argument("--inputs", metavar="N", type=whole_number,
                               help="the random inputs of an earlier run (default: new ones)")
        sub[name].add_argument("--seconds", metavar="T", type=time_limit,
                               default=Conditions.seconds,
                               help="processor time for each check (default: %(default)s)")
    return parser


def main() -> int:
    arguments = make_parser().parse_args()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        return int(arguments.run(arguments))
    except (Refusal, BrokenChecks) as refusal:
        print(f"error: {refusal}", file=sys.stderr)
    except OSError as error:
        print(f"error: {error.filename or 'output'}: {error.strerror}.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 2


if __name__ == "__main__":
    sys.exit(main())
