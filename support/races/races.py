"""Builds a step or a project with the race checker, and runs it. See doc/races.md.

Exit status: 0 if there is no fault, 1 if there is one, 2 if the program cannot be checked.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parents[2]

COLUMNS = ["launches", "barriers", "atomics", "global read", "written", "scratch read", "written"]


def refuse(message: str) -> NoReturn:
    print(f"error: {message}", file=sys.stderr)
    sys.exit(2)


def cmake(*arguments: str | Path) -> None:
    """Runs CMake, and shows what it says only if it fails."""
    result = subprocess.run(["cmake", *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                            text=True, errors="replace",
                            env={"CMAKE_GENERATOR": "Ninja", **os.environ})
    if result.returncode != 0:
        refuse(f"the program does not build.\n\n{result.stdout}")


def checked_programs(build: Path) -> dict[str, Path]:
    """The programs of a configured build that can be checked, by name."""
    note = build / "checked-programs"
    lines = note.read_text().splitlines() if note.exists() else []
    return {name: Path(folder, name) for name, folder in (line.split(" ", 1) for line in lines)}


def step_of(folder: Path) -> str:
    """The name of the program that a step's folder makes."""
    return folder.name[:len("step-NN")]


def runs_of(program: str) -> list[list[str]]:
    """The options of each run that a step's runs.conf declares, or else one run without any."""
    files = [file for file in ROOT.glob("step-*/runs.conf") if step_of(file.parent) == program]
    return [shlex.split(options) for file in files
            for options in re.findall(r"^[ \t]*races[ \t]*=(.*)", file.read_text(), re.M)] or [[]]


def build_programs(what: str, build: Path | None) -> tuple[Path, list[Path]]:
    """Builds a step or a project. Returns the folder of its sources, and its checked programs."""
    step = re.fullmatch(r"(?:step-)?(\d\d?)", what)
    if step and (what.isdigit() or not Path(what).is_dir()):
        name = f"step-{int(step[1]):02}"
    elif Path(what).resolve().parent == ROOT and Path(what).resolve().name.startswith("step-"):
        name = step_of(Path(what).resolve())
    elif Path(what).resolve() == ROOT:
        refuse("that folder is the whole course. Name one step: ./course races 2")
    elif Path(what, "CMakeLists.txt").is_file():
        name = None
    else:
        refuse(f"'{what}' is neither a step's number nor a folder with a CMakeLists.txt. "
               "'./course copy N DIR' makes such a folder.")
    if name and not any(ROOT.glob(f"{name}-*")):
        refuse(f"there is no {name}. The steps are the folders step-* of {ROOT}.")

    source = ROOT if name else Path(what).resolve()
    build = build or (ROOT / "build/release" if name else source / "build")
    fresh = not (build / "CMakeCache.txt").exists()
    options = ["--preset", "release", "-DBUILD_TESTING=OFF"] if name and fresh else []
    print(f"Building {name or what} with the race checker ...", file=sys.stderr, flush=True)
    cmake("-S", source, "-B", build, *options)
    programs = {key: path for key, path in checked_programs(build).items() if name in (None, key)}
    if not programs:
        refuse(f"{name or what} has no program with kernels that can be built here.")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or "2"
    cmake("--build", build, "--parallel", jobs, "--target", *(f"{key}-races" for key in programs))
    return source, list(programs.values())


def print_counts(log: str) -> None:
    """Prints what each kernel did, from the lines that a checked program wrote on its launches."""
    kernels: dict[str, list[int]] = {}
    for line in log.splitlines():
        *counts, label = line.split(" ", len(COLUMNS))
        before = kernels.get(label, [0] * len(COLUMNS))
        kernels[label] = [a + int(b) for a, b in zip(before, counts)]
    rows = [["kernel (reads and writes in bytes)", *COLUMNS]]
    rows += [[label, *(f"{n:,}" for n in counts)] for label, counts in sorted(kernels.items())]
    widths = [max(map(len, column)) for column in zip(*rows)]
    for label, *cells in rows:
        print(label.ljust(widths[0]), *(c.rjust(w) for c, w in zip(cells, widths[1:])), sep="  ")


def check(program: Path, options: list[str], source: Path, without: str | None) -> int:
    """Runs one checked program, prints the verdict, and returns our exit status."""
    print("Checking", program.name, *(f"'{o}'" if " " in o else o for o in options), flush=True)
    with tempfile.NamedTemporaryFile("r", errors="replace") as log:
        settings = {"COURSE_RACES_LOG": log.name, "COURSE_RACES_TOP": str(source)}
        if without:
            settings["COURSE_RACES_WITHOUT"] = without
        result = subprocess.run([ROOT / "tools/launch", program, *options], text=True,
                                errors="replace", capture_output=True, env=os.environ | settings)
        launches = log.read()
    report = re.search(r"^fault: .*?^cure: .*?\n", result.stderr, re.M | re.S)
    if report:
        print("\n" + report[0], end="")
        return 1
    if result.returncode != 0:
        print(result.stdout + result.stderr, end="", flush=True)
        refuse(f"{program.name} failed with status {result.returncode} before the checker found a "
               "fault, so the rest of it is unchecked. Make it pass, then check again.")
    print()
    print_counts(launches)
    print()
    return 0


def find_barrier(place: str, source: Path) -> str:
    """`place`, which reads FILE:LINE, if that line holds a barrier."""
    file, _, line = place.rpartition(":")
    for path in [*source.rglob(Path(file).name or "?"), *ROOT.glob(f"step-*/{Path(file).name}")]:
        if path.is_file() and path.match(file) and line.isdigit() and int(line) > 0:
            lines = path.read_text(errors="replace").splitlines()
            if "team_barrier" in "".join(lines[int(line) - 1:int(line)]):
                return f"{Path(file)}:{int(line)}"
    refuse(f"there is no team_barrier at '{place}'. Name one as FILE:LINE.")


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="./course races", description="Looks for missing barriers and other faults of GPU "
        "kernels, on the CPU.", epilog="Options after '--' go to the program.")
    parser.add_argument("what", metavar="N|DIR", help="a step's number, or a project's folder")
    parser.add_argument("--without", metavar="FILE:LINE", help="act as if that barrier were gone")
    parser.add_argument("--build", metavar="DIR", type=Path, help="the build folder to use")
    end = words.index("--") if "--" in words else len(words)
    arguments = parser.parse_args(words[:end])

    source, programs = build_programs(arguments.what, arguments.build)
    without = None if arguments.without is None else find_barrier(arguments.without, source)
    for program in programs:
        for options in [words[end + 1:]] if "--" in words else runs_of(program.name):
            if check(program, options, source, without) != 0:
                return 1
    print("No races, and no other faults.")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
