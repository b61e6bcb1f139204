"""Breaks a temporary copy of the course in each way of mutations.py, and expects a test to fail.

One source file is compiled again, and linked in front of all that a test program is made of. Its
definitions then take the place of the sound ones. The build itself is only read.
"""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from mutations import KERNELS, MUTATIONS, ON_RANKS, SHRINK_KERNELS, Edit

ROOT = Path(__file__).resolve().parents[2]
PROGRAM, PROGRAM_ON_RANKS = "test-operators", "test-levels"
QUICKLY = ["-w", "-DKOKKOS_IMPL_FORCEINLINE_FUNCTION=inline"]


def edited(text: str, edit: Edit) -> str:
    pattern = r"\s+".join(map(re.escape, edit.before.split()))
    result, count = re.subn(pattern, lambda _: edit.after, text)
    if count != 1:
        sys.exit(f"error: '{edit.before}' occurs {count} times in {edit.file}, not once. "
                 "Bring tests/mutations/mutations.py up to date.")
    return result


def compiles(source: Path, unit: Path) -> bool:
    """Whether `source` is `unit`, or a file by which CMake joins it to others."""
    return source.resolve() == unit or (source.parent.name == "Unity"
                                        and str(unit) in source.read_text(encoding="utf-8"))


class Build:
    """The commands that made a program, to be run again with changes."""

    def __init__(self, folder: Path, program: str = PROGRAM) -> None:
        self.folder, self.program = folder, program
        listing = self.run(["ninja", "-t", "commands", program])
        self.commands = [shlex.split(line) for line in listing.splitlines()]

    def run(self, command: list[str]) -> str:
        result = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        if result.returncode != 0:
            sys.exit(f"{result.stderr}error: {command[0]} failed in {self.folder}.")
        return result.stdout

    def make_mutant(self, copy: Path, unit: str) -> Path:
        """The program, with `unit` compiled from `copy`."""
        command = next(words for words in self.commands
                       if "-c" in words and compiles(Path(words[-1]), ROOT / unit))
        flags = command[:command.index("-MD")]
        first = next(i for i, word in enumerate(flags) if word.startswith("-I"))
        flags.insert(first, f"-I{copy}")
        mutant, program = str(copy / "mutant.o"), copy / self.program
        # A precompiled header counts only in a file that is optimised.
        level = "-Og" if any("cmake_pch" in flag for flag in flags) else "-O0"
        self.run([*flags, level, *QUICKLY, "-o", mutant, "-c", str(copy / unit)])

        dropped = {":", "&&", command[command.index("-o") + 1]}
        linker, *words = (word for word in self.commands[-1]
                          if word not in dropped and "--dependency-file" not in word)
        words[words.index("-o") + 1] = str(program)
        self.run([linker, mutant, *words, f"-Wl,-rpath,{self.folder / 'lib'}",
                  "-Wl,--allow-multiple-definition"])
        return program


def run_tests(program: Path, tests: set[str]) -> str:
    launcher = ["mpirun", "-n", "3"] if program.name == PROGRAM_ON_RANKS else []
    return subprocess.run([*launcher, str(program), "--gtest_color=no",
                           "--gtest_filter=" + ":".join(tests)],
                          cwd=ROOT, capture_output=True, text=True).stdout


def passed(test: str, output: str) -> bool:
    """Whether `test` has passed, on every rank."""
    return f"OK ] {test} " in output and f"FAILED  ] {test}" not in output


def edited_copy(copy: Path, unit: str, edits: list[Edit]) -> Path:
    """Fills the folder `copy` with the sources that `unit` needs, after `edits`."""
    for part in [*ROOT.glob("step-0[1-7]-*"), ROOT / "support", ROOT / "tests/operators"]:
        shutil.copytree(part, copy / part.relative_to(ROOT))
    for edit in edits + (SHRINK_KERNELS if unit == KERNELS else []):
        file = copy / edit.file
        file.write_text(edited(file.read_text(encoding="utf-8"), edit), encoding="utf-8")
    return copy


def run_mutant(build: Build, unit: str, edits: list[Edit], tests: set[str]) -> str:
    """What `tests` print after `edits`."""
    with tempfile.TemporaryDirectory() as folder:
        return run_tests(build.make_mutant(edited_copy(Path(folder), unit, edits), unit), tests)


def require_passed(tests: set[str], output: str) -> None:
    for test in tests:
        if not passed(test, output):
            sys.exit(f"{output}error: {test} does not pass without a mutation.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a Ninja build with up-to-date tests")
    parser.add_argument("words", nargs="?", default="", help="only mutations whose names hold them")
    parser.add_argument("--on-ranks", action="store_true", help="those of steps 6 and 7")
    arguments = parser.parse_args()
    chosen = [mutation for mutation in (ON_RANKS if arguments.on_ranks else MUTATIONS)
              if arguments.words in mutation.name]
    if not chosen:
        parser.error(f"no mutation has '{arguments.words}' in its name.")
    for edit in SHRINK_KERNELS + [mutation.edit for mutation in chosen]:
        edited((ROOT / edit.file).read_text(encoding="utf-8"), edit)

    build = Build(arguments.build.resolve(), PROGRAM_ON_RANKS if arguments.on_ranks else PROGRAM)
    if tests := {mutation.test for mutation in chosen if mutation.unit != KERNELS}:
        require_passed(tests, run_tests(build.folder / "bin" / build.program, tests))
    if tests := {mutation.test for mutation in chosen if mutation.unit == KERNELS}:
        require_passed(tests, run_mutant(build, KERNELS, [], tests))

    n_caught = 0
    for name, edit, unit, test in chosen:
        output = run_mutant(build, unit, [edit], {test})
        caught = f"RUN      ] {test}" in output and not passed(test, output)
        print(f"{'caught' if caught else 'MISSED'} by {test}: {name}", flush=True)
        n_caught += caught
    print(f"{n_caught} of {len(chosen)} mutations were caught.")
    return 0 if n_caught == len(chosen) else 1


if __name__ == "__main__":
    sys.exit(main())
