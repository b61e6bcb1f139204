"""Runs a build, and shows one line of progress on standard error. What the compiler says goes to
a log, and is shown only if the build fails. The exit status is then 1.
"""

import argparse
import os
import re
import subprocess
import sys
from pathlib import Path

# Ninja starts its own lines so, as NINJA_STATUS tells it to.
NINJA_STATUS = "[%f/%t] "
PROGRESS = re.compile(r"\[(\d+)/(\d+)\] ")


class Line:
    """On a terminal it is written anew as the build goes on. Elsewhere it is written once."""

    def __init__(self, words: str):
        self.words = words
        self.live = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
        print(f"{words} ...", end="" if self.live else "\n", file=sys.stderr, flush=True)

    def show(self, state: str, end: str = "") -> None:
        if self.live:
            print(f"\r{self.words} ... {state}\x1b[K", end=end, file=sys.stderr, flush=True)


def build(command: list[str], log: Path, line: Line) -> tuple[int, str]:
    """The build's exit status, and all that it has said but for its progress."""
    said = []
    with log.open("w", encoding="utf-8", buffering=1) as file, subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
            errors="replace", env={**os.environ, "NINJA_STATUS": NINJA_STATUS}) as process:
        for text in process.stdout or ():
            file.write(text)
            if not (progress := PROGRESS.match(text)):
                said.append(text)
            elif progress[1] != "0":
                line.show(f"{progress[1]} of {progress[2]}")
    return process.returncode, "".join(said)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", help="what is built, as in 'step 1'")
    parser.add_argument("log", type=Path, help="the file that gets all output")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()

    line = Line(f"Building {arguments.what}")
    try:
        status, said = build(arguments.command, arguments.log, line)
    except KeyboardInterrupt:
        line.show("stopped", end="\n")
        return 130
    except OSError as error:
        status, said = 1, f"{error}\n"
    line.show("failed" if status else "done", end="\n")
    if status:
        print(said, end="", file=sys.stderr)
        print("error: the build failed. Start with the first error above.", file=sys.stderr)
    return 1 if status else 0


if __name__ == "__main__":
    sys.exit(main())
