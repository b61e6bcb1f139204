"""The commands that the README, the manual and the lessons show in `sh` blocks still work.

usage: test_commands.py [PAGE.md...]

The blocks of one page run in order, in one shell, in a scratch folder of links to the course.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from weaving import ROOT

PAGES = [page for pattern in ("README.md", "doc/**/*.md", "step-*/README.md", "bridge/*.md")
         for page in sorted(ROOT.glob(pattern))]

# The test step-NN.output makes this very run and comparison. So here ./course only has to find,
# build and start the step. Steps 1 to 5 take a moment, and show that ./course compares.
PLAIN_RUN = re.compile(r"^\./course run ([6-9]|1\d)$", re.M)
# Any failure ends the script, but `./course check` may find an exercise unfinished.
PREAMBLE = """set -o pipefail
trap 'status=$?; [[ $status:$BASH_COMMAND == 1:*course\\ check* ]] ||
  { echo "status $status from: $BASH_COMMAND"; exit 1; }' ERR
"""
# A preset belongs to the real folder. And the course's tests are only listed, as this is one.
WRAPPER = """#!/bin/sh
case "$*" in *--preset* | *build/release*) {change};; esac
exec {program} "$@"
"""


def script_of(markdown):
    """The `sh` blocks of a page. A remark "# exit status N" says that a command ends with N."""
    blocks = re.findall(r"^ *```sh\n(.*?)^ *```$", markdown, re.M | re.S)
    script = PLAIN_RUN.sub(r"\g<0> -- --help", "".join(blocks))
    return re.sub(r"^((?:.*\\\n)*.*?) +# .*\bexit status (\d+).*",
                  r"status=0; \1 || status=$?; [[ $status == \2 ]]", script, flags=re.M)


def run(script):
    with tempfile.TemporaryDirectory() as home:
        top, wrappers = Path(home, "checkout"), Path(home, ".wrappers")
        (top / "build").mkdir(parents=True)
        for entry in [*ROOT.iterdir(), ROOT / "build/release", ROOT / "build/book"]:
            if entry.name not in ("build", ".git"):
                (top / entry.relative_to(ROOT)).symlink_to(entry)
        wrappers.mkdir()
        to_root = f'case "$*" in *--preset*) cd {shlex.quote(str(ROOT))};; esac'
        for name, change in (("cmake", to_root), ("ctest", f'{to_root}; set -- "$@" --show-only')):
            program = shlex.quote(shutil.which(name))
            (wrappers / name).write_text(WRAPPER.format(change=change, program=program))
            (wrappers / name).chmod(0o755)
        for_mpi = subprocess.check_output(ROOT / "tools/mpi_settings", text=True).split()
        environment = {**os.environ, "HOME": home, "PATH": f"{wrappers}:{os.environ['PATH']}",
                       **dict(line.split("=") for line in for_mpi)}
        return subprocess.run(["bash", "-c", PREAMBLE + script], cwd=top, env=environment,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, text=True, errors="replace")


class Commands(unittest.TestCase):
    def test_a_command_that_fails_is_noticed(self):
        for commands, status in [("true", 0), ("false\ntrue", 1), ("./course nonsense | cat", 1),
                                 ("./course \\\n nonsense  # exit status 2", 0),
                                 ("true  # exit status 2", 1), ("./course run 19", 1)]:
            with self.subTest(commands=commands):
                page = f"```sh\n{commands}\n```\n\n```console\nfalse\n```\n"
                self.assertEqual(run(script_of(page)).returncode, status)

    def test_the_commands_of_each_page_work(self):
        for page in map(Path, sys.argv[1:] or PAGES):
            if script := script_of(page.read_text()):
                with self.subTest(page=str(page)):
                    start = time.monotonic()
                    result = run(script + "\ntrue")
                    print(f"{time.monotonic() - start:5.0f} s  {page}", flush=True)
                    self.assertEqual(result.returncode, 0, "\n" + result.stdout[-3000:])


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
