"""Projects from `copy` and `start` build with plain CMake, after the checkout has gone."""

import re
import shutil
import sys
import unittest

from commands import ROOT, CommandTest, copy_of_course

from homework.files import steps


class Projects(CommandTest):
    def write_and_remove_the_course(self, *commands):
        self.root = copy_of_course(self.home / "course")
        for command in commands:
            self.course(*command)
        shutil.rmtree(self.root)

    def build(self, project):
        self.run_here("cmake", "-S", project, "-B", f"{project}/build")
        result = self.run_here("cmake", "--build", f"{project}/build")
        self.assertNotIn("warning:", result.stdout + result.stderr)

    def test_a_step_builds_and_its_header_can_be_changed(self):
        self.write_and_remove_the_course(["copy", "1", "step"])
        self.build("step")
        self.run_here(sys.executable, ROOT / "tools/compare_output.py",
                      ROOT / "step-01-tensor/expected-output", "step/build/bin/step-01")

        header = self.home / "step/step-01-tensor/tensor.h"
        header.write_text(header.read_text().replace("sqrt(norm_square())", "norm_square()"))
        self.run_here("cmake", "--build", "step/build")
        self.assertIn("285", self.run_here("step/build/bin/step-01", status=1).stdout)

    def test_each_step_has_all_that_it_includes(self):
        for number, step in steps().items():
            with self.subTest(step=number):
                project = self.home / str(number)
                self.course("copy", str(number), project)
                self.assertEqual(list(project.rglob("exercises")), [])
                sources = [*project.glob("*/*.h"), *project.glob("*/*.cc")]
                self.run_here("cmake", "-S", project, "-B", project / "build", "-G", "Ninja")
                for source in sources:
                    generated = project / "build" / source.parent.name
                    for header in re.findall(r'^#include "(.*)"', source.read_text(), re.M):
                        self.assertTrue(any((folder / header).exists()
                                            for folder in (source.parent, project, generated)),
                                        f"{source}: {header}")
                plan = self.run_here("ninja", "-C", project / "build", "-n").stdout
                self.assertEqual(re.findall(r"executable bin/(.*)", plan), [step.name[:7]])

    def test_a_copy_of_step_8_draws_its_plots(self):
        self.write_and_remove_the_course(["copy", "8", "step"])
        lesson = self.home / "step/step-08-performance"
        self.run_here(sys.executable, lesson / "plot.py", lesson / "measured/h100.json", "plots")
        self.assertEqual(len(list(self.home.glob("plots/*.svg"))), 4)

    def test_an_exercise_builds_and_tests_itself(self):
        self.write_and_remove_the_course(["start", "2b", "work", "--solution"])
        self.build("work")
        log = self.run_here("ctest", "--test-dir", "work/build", "-V").stdout
        self.assertIn("no_race: passed", log)


if __name__ == "__main__":
    unittest.main()
