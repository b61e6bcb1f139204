"""Builds a homework folder, runs its checks, and reports."""

import re
import signal
import tempfile
import textwrap
from dataclasses import dataclass
from pathlib import Path

from homework.exercise import Criterion
from homework.files import Refusal
from homework.host_calls import host_call
from homework.limits import MB, Limits, Outcome, run_limited
from homework.projects import Manifest, read_manifest

BUILD_LIMITS = Limits(seconds=300, memory=4096 * MB, file_size=2048 * MB)
CHECK_MEMORY = 2048 * MB


@dataclass(frozen=True)
class Conditions:
    """What one marking may differ in from the next."""

    inputs: int  # Seeds the checks' random inputs.
    seconds: int = 10  # For each check.


@dataclass(frozen=True)
class Result:
    criterion: Criterion
    fault: str  # Empty if the check passed.

    @property
    def score(self) -> int:
        return 0 if self.fault else self.criterion.points


def printable(text: str) -> str:
    """With nothing that steers a terminal."""
    return re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", "", text)


def wrapped(line: re.Match[str]) -> str:
    return textwrap.fill(line[0], 90, subsequent_indent=" " * 10)


def plain(markdown: str) -> str:
    return re.sub(r"\\, |[`$\\]", "", markdown)


@dataclass(frozen=True)
class Marks:
    manifest: Manifest
    conditions: Conditions
    results: list[Result]
    built: bool = True
    notes: tuple[str, ...] = ()  # What had to be assumed of the files.

    @property
    def score(self) -> int:
        return sum(result.score for result in self.results)

    @property
    def points(self) -> int:
        return sum(result.criterion.points for result in self.results)

    def summary(self) -> str:
        return f"{self.score} of {self.points} points, with --inputs {self.conditions.inputs}."

    def report(self) -> str:
        """For the student. A fault that several checks share is told once."""
        lines = [f"{self.manifest.exercise}: {self.manifest.title}", ""]
        lines += [*map(printable, self.notes), ""] if self.notes else []
        previous = ""
        for result in self.results:
            criterion = result.criterion
            lines.append(f"{'FAILED' if result.fault else 'passed'}  {result.score}/"
                         f"{criterion.points}  {criterion.check}: {plain(criterion.passes_if)}")
            if result.fault:
                fault = "As above." if result.fault == previous else result.fault
                fault = re.sub(r"^(input|likely): .*", wrapped, fault, flags=re.M)
                lines += ["", textwrap.indent(fault, " " * 8), ""]
            previous = result.fault
        return "\n".join(lines).rstrip() + "\n\n" + self.summary()

    def gradescope(self) -> dict[str, object]:
        """The contents of Gradescope's results.json."""
        return {"score": self.score, "output": "\n".join([*self.notes, self.summary()]),
                "output_format": "text",
                "tests": [{"name": result.criterion.check, "score": result.score,
                           "max_score": result.criterion.points,
                           "status": "failed" if result.fault else "passed",
                           "output": result.fault, "output_format": "text"}
                          for result in self.results]}


def unmarked(reason: str) -> dict[str, object]:
    """Gradescope's results.json, if no check could run."""
    return {"score": 0, "output": reason, "output_format": "text",
            "tests": [{"name": "marking", "score": 0, "max_score": 0, "status": "failed",
                       "output": reason, "output_format": "text"}]}


def no_marks(manifest: Manifest, conditions: Conditions, reason: str) -> Marks:
    return Marks(manifest, conditions, [Result(row, reason) for row in manifest.rubric], False)


def excerpt(text: str, folder: Path, n_lines: int = 30) -> str:
    """The start of a program's output, with short paths and nothing that steers a terminal."""
    lines = printable(text.replace(f"{folder}/", "")).splitlines()
    return "\n".join(line[:300] for line in lines[:n_lines]).rstrip()


def first_error(log: str, folder: Path) -> str:
    """The compiler's first complaint, and the line of the answer that led to it."""
    error = re.search(r"^.*(error:|undefined reference|out of memory|exhausted)", log, re.M)
    if not error:
        return excerpt("\n".join(log.splitlines()[-12:]), folder)
    origins = re.findall(r"^\S.*answer\.h:\d+:\d+: +required from.*\n", log[:error.start()], re.M)
    complaint = re.split(r"^ninja: |^g?make\b", log[error.start():], flags=re.M)[0]
    return excerpt("".join(origins[:1]) + complaint, folder, 12)


def unreadable(answer: Path) -> str:
    """Why a compiler could make nothing of this file, if so."""
    if not answer.is_file():
        return "There is no answer.h."
    if answer.stat().st_size > MB:
        return "answer.h is larger than 1 MB, the limit."
    if b"\0" in answer.read_bytes():
        return "answer.h is not plain text, or is saved as UTF-16. Save it as UTF-8."
    return ""


def build(folder: Path, options: tuple[str, ...]) -> str:
    """Builds the checks. Returns why the answer does not compile, if so."""
    cache = folder / "build/CMakeCache.txt"
    # A build folder is of no use once its project has moved.
    if not ((folder / "build/cmake_install.cmake").exists() and cache.exists()
            and b"CMAKE_HOME_DIRECTORY:INTERNAL=%s\n" % bytes(folder) in cache.read_bytes()):
        setup = run_limited(["cmake", "--fresh", "-S", folder, "-B", folder / "build", *options],
                            folder, BUILD_LIMITS)
        if setup.status != 0:
            complaint = setup.output[max(0, setup.output.find("CMake Error")):]
            raise Refusal(f"CMake cannot set up {folder}. './course doctor' may say why.\n"
                          + excerpt(complaint, folder, 8))
    # An answer that comes from a backup or an archive can be older than the last build.
    (folder / "checks/check.cc").touch()
    outcome = run_limited(["cmake", "--build", "build"], folder, BUILD_LIMITS)
    return "It does not compile.\n" + first_error(outcome.output, folder) if outcome.status else ""


def accident(outcome: Outcome, seconds: int, folder: Path) -> str:
    """Why a check ended without a verdict."""
    if race := re.search(r"^fault: .*?^cure: .*?$", outcome.output, re.M | re.S):
        return excerpt(race[0], folder, 60)
    if outcome.status == -signal.SIGXFSZ:
        return "It printed or wrote more than 10 MB. Is there a loop that never ends?"
    if outcome.status == -signal.SIGXCPU:
        cause = f"It ran past its time limit of {seconds} s. Is there a loop that never ends?"
    elif outcome.status < 0:
        cause = (f"It crashed: {signal.strsignal(-outcome.status)}. Look for an index out of "
                 "range, or a function that returns nothing.")
    else:
        cause = f"It left the program, with status {outcome.status}, before the check was done."
    return excerpt("\n".join([cause, *outcome.output.splitlines()[-10:]]), folder)


def ask_checks(program: Path, arguments: list[str], seconds: int) -> tuple[str, Outcome]:
    """The reply, and how the program ends. It replies in a file, so printing earns nothing."""
    with tempfile.TemporaryDirectory() as scratch:
        reply = Path(scratch, "reply")
        outcome = run_limited([program, *arguments, reply], Path(scratch),
                              Limits(seconds, CHECK_MEMORY, 10 * MB))
        said = reply.read_text(encoding="utf-8", errors="replace") if reply.is_file() else ""
    return said, outcome


def run_check(folder: Path, program: str, check: str, conditions: Conditions) -> str:
    """What went wrong, if anything."""
    said, outcome = ask_checks(folder / "build" / program, [check, str(conditions.inputs)],
                               conditions.seconds)
    if said == "passed" and outcome.status == 0:
        return ""
    fault = "" if said == "passed" else excerpt(said, folder)
    if fault and outcome.output.strip():
        fault += "\nIt printed:\n" + excerpt(outcome.output, folder, 10)
    return fault or accident(outcome, conditions.seconds, folder)


def mark(folder: Path, conditions: Conditions, options: tuple[str, ...] = ()) -> Marks:
    """Marks a homework folder with the checks that it holds. `options` are for CMake."""
    manifest = read_manifest(folder)
    folder = folder.resolve()
    for name in ("CMakeLists.txt", "checks/check.cc"):
        if not (folder / name).is_file():
            raise Refusal(f"{folder} has no {name}. To mark its answer.h with the course's "
                          f"checks, add '--as {manifest.exercise}'.")
    if reason := unreadable(folder / "answer.h") or build(folder, options):
        return no_marks(manifest, conditions, reason)
    for_no_gpu = host_call(folder, manifest.program)
    return Marks(manifest, conditions, [
        Result(row, run_check(folder, manifest.program, row.check, conditions) or for_no_gpu)
        for row in manifest.rubric])
