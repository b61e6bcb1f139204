"""A copy of ./course on a make-believe machine, whose programs only note how they were called."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BASICS = "bash env dirname readlink cat grep sed sort head find mktemp rm getconf nproc".split()


class OnFakeMachine(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="a machine ")
        self.addCleanup(folder.cleanup)
        self.top = Path(folder.name).resolve()
        shutil.copy(ROOT / "course", self.top)
        shutil.copytree(ROOT / "tools", self.top / "tools")
        self.write("calls", "")
        for name in BASICS:
            self.link(name)
        self.program("bin/python3", f'exec "{sys.executable}" "$@"')
        for name, version in {"c++": "12.2.0", "cmake": "3.25.1", "ninja": "1.11.1"}.items():
            self.program(f"bin/{name}", f'[ "$1" != --version ] || echo {version}')
        self.program("bin/make")
        self.write("json/include/nlohmann/json.hpp", "")
        self.environment = {"PATH": str(self.top / "bin"), "DEAL_II_DIR": str(self.top / "dealii"),
                            "CMAKE_PREFIX_PATH": str(self.top / "json")}

    def write(self, name, text):
        file = self.top / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.unlink(missing_ok=True)
        file.write_text(text)
        return file

    def program(self, name, body=""):
        note = f'echo "${{0##*/}} $*" >>"{self.top}/calls"'
        self.write(name, f"#!/bin/sh\n{note}\n{body}\n").chmod(0o755)

    def link(self, name):
        """Gives the machine the real program."""
        self.write(f"bin/{name}", "").unlink()
        (self.top / "bin" / name).symlink_to(shutil.which(name))

    def remove_json(self):
        """Hides nlohmann-json, which the real machine has in a place where the scripts look."""
        script = self.top / "tools/machine.sh"
        script.write_text(script.read_text().replace(":/usr/local:/usr:/opt/homebrew", ""))
        shutil.rmtree(self.top / "json")

    def calls(self):
        return (self.top / "calls").read_text()

    def course(self, *arguments, cwd=None, **variables):
        return subprocess.run([self.top / "course", *arguments], cwd=cwd, capture_output=True,
                              text=True, env={**self.environment, **variables})
