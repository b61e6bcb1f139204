"""The CMake projects that `copy`, `new` and `start` write. They need nothing of the checkout."""

import json
import posixpath
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from homework.exercise import Criterion, Exercise
from homework.files import ROOT, Files, Refusal, files_below, read_text, steps

# The format of a homework folder. Every later release must still open this one: see
# "The homework folder" in doc/teaching.md, and tests/homework/format-1.
FORMAT = 1

STEP_PROJECT = """\
cmake_minimum_required(VERSION 3.24)
project(Step{number} LANGUAGES CXX)

{includes}
# Of these, only what the step uses is built.
{earlier}
add_subdirectory({step})
"""

STEP_README = """\
# A copy of step {number}

The program is in `{step}/`, and the earlier steps lie beside it. Change any of them.

```sh
cmake -S . -B build
cmake --build build --parallel 2
build/bin/step-{number:02}
```
"""

EXERCISE_PROJECT = """\
cmake_minimum_required(VERSION 3.24)
project(Homework LANGUAGES CXX)

# The checks are small, so we save the compiler's time: no optimisation, and no wide SIMD lanes.
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Homework CACHE STRING "Homework, Debug or Release" FORCE)
endif()
option(COURSE_NATIVE "Compile for this machine's CPU" OFF)

{includes}include(course/homework/marking/Exercise.cmake)
enable_testing()

course_exercise(RACE_CHECKED {race_checked}
  KOKKOS{kokkos}
  DEALII{dealii})
"""

EXERCISE_README = """
## In this folder

Edit `answer.h`. From the course's folder, `./course check DIR` marks it, and `./course hint DIR`
gives the next hint. The steps' sources are in `course/`. To run the checks with CMake alone:

```sh
cmake -S . -B build
cmake --build build --parallel 2
build/{program}
```

Hand in `answer.h` and `homework.json`.
"""


@dataclass(frozen=True)
class Manifest:
    """The file homework.json."""

    exercise: str
    title: str
    seed: str | None
    program: str  # Below the build folder.
    rubric: list[Criterion]

    def encode(self) -> bytes:
        return (json.dumps({"format": FORMAT, **asdict(self)}, indent=2) + "\n").encode()


def manifest_of(exercise: Exercise, seed: str | None, program: str) -> Manifest:
    return Manifest(exercise.id, exercise.title, seed, program, exercise.rubric)


def read_manifest(folder: Path) -> Manifest:
    path = folder / "homework.json"
    if not path.is_file():
        raise Refusal(f"{folder} has no homework.json. Name a folder that './course start' made.")
    return parse_manifest(path.read_bytes(), str(path))


def parse_manifest(content: bytes, path: str) -> Manifest:
    try:
        data = json.loads(content)
        if data["format"] > FORMAT:
            raise Refusal(f"{path} has the format {data['format']}, and this release knows those "
                          f"up to {FORMAT}. Use a newer release of the course.")
        rubric = [Criterion(str(row["check"]), int(row["points"]), str(row["passes_if"]))
                  for row in data["rubric"]]
        if not rubric:
            raise ValueError
        seed = None if data["seed"] is None else str(data["seed"])
        return Manifest(str(data["exercise"]), str(data["title"]), seed, str(data["program"]),
                        rubric)
    except (ValueError, LookupError, TypeError, OverflowError, RecursionError):
        raise Refusal(f"{path} is damaged. Start the exercise again in a new folder, with the "
                      "same seed, and copy answer.h there.") from None


def course_files(last_step: int, *more: str) -> Files:
    """The build's functions, the support code and the steps up to one, without their lessons."""
    folders = [ROOT / name for name in ("cmake", "support", *more)]
    folders += [folder for number, folder in steps().items() if number <= last_step]
    paths = [path for folder in folders
             for path in files_below(folder, without=("README.md", "exercises", "figures"))]
    return {path.relative_to(ROOT).as_posix(): path.read_bytes()
            for path in [ROOT / "LICENSE", *paths]}


def cmake_includes(prefix: str) -> str:
    """The lines with which the course loads its build's functions."""
    names = re.findall(r"^include\((cmake/.*)\)", read_text(ROOT / "CMakeLists.txt"), re.M)
    return "".join(f"include({prefix}{name})\n" for name in names)


def step_project(number: int) -> Files:
    step = steps()[number].name
    earlier = ["support", *(folder.name for n, folder in steps().items() if n < number)]
    project = STEP_PROJECT.format(
        number=number, step=step, includes=cmake_includes(""),
        earlier="".join(f"add_subdirectory({name} EXCLUDE_FROM_ALL)\n" for name in earlier))
    files = course_files(number, "meshes")
    if f"{step}/plot.py" in files:
        files |= {f"doc/figures/{path.name}": path.read_bytes()
                  for path in ROOT.glob("doc/figures/*.py")}
    return {**files, "CMakeLists.txt": project.encode(),
            "README.md": STEP_README.format(number=number, step=step).encode(),
            ".gitignore": b"/build/\n"}


def own_project() -> Files:
    """The example, with the course's libraries in a folder of its own."""
    example = ROOT / "example"
    files = {path.relative_to(example).as_posix(): path.read_bytes()
             for path in files_below(example)}
    project, found = re.subn(r"^find_package\(MatrixFreeCourse\b.*?\)", "add_subdirectory(course)",
                             read_text(example / "CMakeLists.txt"), flags=re.M | re.S)
    if found != 1:
        raise Refusal(f"{example / 'CMakeLists.txt'} must call find_package(MatrixFreeCourse) "
                      "once. Undo your change to it.")
    course = {**course_files(max(steps())),
              "CMakeLists.txt": (ROOT / "CMakeLists.txt").read_bytes()}
    return {".gitignore": b"/build/\n", **files, "CMakeLists.txt": project.encode(),
            **{f"course/{name}": content for name, content in course.items()}}


def included(files: Files, start: list[str], with_sources: bool) -> list[str]:
    """The files that `start` includes, directly or not. `with_sources` adds X.cc to each X.h."""
    found = list(start)
    for name in found:
        wanted = [posixpath.normpath(posixpath.join(folder, header.decode()))
                  for header in re.findall(rb'^\s*#\s*include "(.+?)"', files[name], re.M)
                  for folder in (posixpath.dirname(name), "course", "checks", "")]
        if with_sources:
            wanted.append(name.removesuffix(".h") + ".cc")
        found += [other for other in dict.fromkeys(wanted) if other in files and other not in found]
    return found


def exercise_project(exercise: Exercise, seed: str | None, answer: str) -> Files:
    """The folder of one student, with `answer` as its answer.h."""
    files = {f"course/{name}": content
             for name, content in course_files(exercise.step, "homework/marking").items()}
    own = {"answer.h": answer, **{f"checks/{name}": text for name, text in exercise.checks.items()}}
    files |= {name: exercise.with_numbers(text, seed).encode() for name, text in own.items()}

    needed = included(files, ["checks/check.cc"], with_sources=True)
    sides = {"kokkos": "", "dealii": ""}
    for source in (name for name in needed if name.endswith(".cc")):
        dealii = any(re.search(rb"^\s*#\s*include <deal\.II/", files[name], re.M)
                     for name in included(files, [source], with_sources=False))
        sides["dealii" if dealii else "kokkos"] += f"\n    {source}"
    race_checked = "course/support/races/counts.h" in needed
    project = EXERCISE_PROJECT.format(includes=cmake_includes("course/"),
                                      race_checked="ON" if race_checked else "OFF", **sides)
    program = "bin/races/check" if race_checked else "bin/check"
    manifest = manifest_of(exercise, seed, program)
    for figure in sorted(exercise.folder.glob("figures/*.svg")):
        files[f"figures/{figure.name}"] = read_text(figure).encode()
    return {**files, "CMakeLists.txt": project.encode(), "homework.json": manifest.encode(),
            "README.md": (exercise.task(seed) + EXERCISE_README.format(program=program)).encode(),
            "checks/hints.md": exercise.hints.encode(), ".gitignore": b"/build/\n"}
