"""One folder makes a step, whatever its number. Nothing is compiled here."""

import json
import re
import shutil
import sys
import unittest

from commands import ROOT, CommandTest, copy_of_course

FILES = {
    "CMakeLists.txt": "course_program(step-12 DEALII main.cc KOKKOS device.cc USES tensor)\n",
    "main.cc": "int main() {}\n",
    "device.cc": "",
    "expected-output": "",
    "runs.conf": "ranks = 3\n# races = --no\nraces = --rhs 'x + y'\nraces=--dim=2\n",
}


class NewStep(CommandTest):
    def setUp(self):
        super().setUp()
        self.root = copy_of_course(self.home / "course")
        for later in self.root.glob("step-[1-9]*"):
            shutil.rmtree(later)
        self.step = self.root / "step-12-x"
        self.step.mkdir()
        for name, text in FILES.items():
            (self.step / name).write_text(text)

    def program(self, path, body):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{body}\n")
        path.chmod(0o755)

    def test_it_is_built_tested_and_checked_for_races(self):
        build = self.home / "build"
        self.run_here("cmake", "-S", self.root, "-B", build, "-G", "Ninja")
        self.assertIn("step-12.output", self.run_here("ctest", "--test-dir", build, "-N").stdout)

        self.program(self.home / "fakes/cmake", f'echo "$*" >>"{self.home}/calls"')
        self.program(self.home / "fakes/mpirun", f'echo "$*" >>"{self.home}/calls"')
        for name in "12", self.step:
            (self.home / "calls").write_text("")
            said = self.run_here("sh", "-c", 'PATH="$PWD/fakes:$PATH" exec "$@"', "sh",
                                 sys.executable, self.root / "support/races/races.py", name,
                                 "--build", build).stdout
            self.assertEqual(re.findall("Checking (.*)", said),
                             ["step-12 --rhs 'x + y'", "step-12 --dim=2"])
            calls = (self.home / "calls").read_text()
            self.assertIn("--target step-12-races\n", calls)
            self.assertIn(f"-n 3 {build}/bin/races/step-12 --dim=2\n", calls)

    def test_it_is_copied_and_sets_exercises(self):
        self.course("copy", "12", "copy")
        self.assertIn("build/bin/step-12\n", (self.home / "copy/README.md").read_text())
        self.assertIn("(step-12-x)", (self.home / "copy/CMakeLists.txt").read_text())

        shutil.copytree(next(ROOT.glob("step-01-*/exercises/1a-*")), self.step / "exercises/12a-x")
        last = json.loads(self.course("exercises", "--json"))[-1]
        self.assertEqual((last["id"], last["step"]), ("12a-x", 12))
        self.course("start", "12a", "work")
        self.assertTrue((self.home / "work/course/step-12-x/main.cc").exists())


class Declarations(unittest.TestCase):
    def test_each_line_of_the_steps_is_one_that_the_tools_read(self):
        files = list(ROOT.glob("step-*/runs.conf"))
        self.assertGreaterEqual(len(files), 5)
        for file in files:
            for line in file.read_text().splitlines():
                self.assertRegex(line, r"^(#.*|default = yes|ranks = [1-9]\d*|races = .+|)$", file)


if __name__ == "__main__":
    unittest.main()
