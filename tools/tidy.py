"""Runs clang-tidy on each source file of a build, once however many targets compile it."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# Without the precompiled header, each file must include all that it needs.
PRECOMPILED = re.compile(r'(-Xclang )?-include(-pch)? (-Xclang )?("[^"]*|\S*)/cmake_pch\.hxx\S*'
                         r'|-ftrack-macro-expansion=0')
# The compile commands are GCC's, with flags and pragmas that Clang need not know. One more degree
# would only repeat the same templates.
FLAGS = ["-w", "-Qunused-arguments", "-DCOURSE_MAX_DEGREE=2"]
# On the deal.II side, half the time would go on the library's templates that a file never uses.
# The other side cannot skip those: the standard library's SIMD types would not compile.
DEALII_SIDE, ONLY_USED_TEMPLATES = "-DOMPI_SKIP_MPICXX", "-fdelayed-template-parsing"


def tidy(database: str, file: str) -> bool:
    """Whether a file and the headers that it includes are clean. Prints what is not."""
    result = subprocess.run(["clang-tidy", "--quiet", "-p", database,
                             *(f"--extra-arg={flag}" for flag in FLAGS),
                             f"--config-file={ROOT}/.clang-tidy", file],
                            capture_output=True, text=True)
    if result.returncode != 0:
        print(result.stdout + result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder that holds compile_commands.json")
    parser.add_argument("jobs", type=int, help="how many files to check at once")
    arguments = parser.parse_args()

    build = arguments.build.resolve()
    commands = {}
    for command in json.loads((build / "compile_commands.json").read_text()):
        folders = Path(command["file"]).resolve().parents
        # Of the files that a build generates, only those that join our sources into one count.
        if folders[0].name == "Unity" or (ROOT in folders and build not in folders):
            command["command"] = PRECOMPILED.sub("", command["command"]).replace(
                DEALII_SIDE, f"{DEALII_SIDE} {ONLY_USED_TEMPLATES}")
            commands[command["file"]] = command
    with tempfile.TemporaryDirectory() as database, ThreadPoolExecutor(arguments.jobs) as pool:
        Path(database, "compile_commands.json").write_text(json.dumps(list(commands.values())))
        clean = list(pool.map(lambda file: tidy(database, file), commands))
    print(f"clang-tidy: {sum(clean)} of {len(clean)} files are clean.")
    return 0 if clean and all(clean) else 1


if __name__ == "__main__":
    sys.exit(main())
