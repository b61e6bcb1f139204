"""`new` writes a project that needs nothing of the checkout. Nothing is compiled here."""

import re
import shlex
import shutil
import unittest

from commands import ROOT, CommandTest, contents, copy_of_course


class New(CommandTest):
    def plan(self, project, *options):
        """What a build would do."""
        self.run_here("cmake", "-S", project, "-B", f"{project}/build", "-G", "Ninja", *options)
        return self.run_here("ninja", "-C", f"{project}/build", "-t", "commands", "all").stdout

    def test_the_example_builds_as_it_is_told_after_the_checkout_has_gone(self):
        self.root = copy_of_course(self.home / "course")
        for name in "data/more.txt", "build/CMakeCache.txt":
            (self.root / "example" / name).parent.mkdir(exist_ok=True)
            (self.root / "example" / name).write_text("more")
        example = {name: content for name, content in contents(self.root / "example").items()
                   if name.parts[0] not in ("build", "CMakeLists.txt")}
        said = self.course("new", "my own")
        shutil.rmtree(self.root)

        written = contents(self.home / "my own")
        self.assertEqual({name: written.get(name) for name in example}, example)
        self.assertEqual([name for name in written if {"build", "exercises"} & {*name.parts}], [])
        self.assertEqual([shlex.split(line) for line in said.splitlines() if line.startswith(" ")],
                         [["cmake", "-S", "my own", "-B", "my own/build"],
                          ["cmake", "--build", "my own/build", "--parallel", "2"],
                          ["my own/build/bin/fibres"]])
        plan = self.plan("my own")
        self.assertEqual(re.findall(r" -o (\S*bin/\S+)", plan), ["bin/fibres"])
        self.assertNotIn(f"{ROOT}/", plan)

    def test_the_solver_library_needs_no_json(self):
        self.course("new", "mine")
        (self.home / "mine/only.cc").write_text("int main() {}\n")
        (self.home / "mine/CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.24)\nproject(Only CXX)\nadd_subdirectory(course)\n"
            "course_program(only DEALII only.cc USES solver)\n")
        plan = self.plan("mine", "-DCMAKE_DISABLE_FIND_PACKAGE_nlohmann_json=ON")
        self.assertIn("solver_vector.cc", plan)
        self.assertNotIn("json.cc", plan)

    def test_an_example_that_does_not_look_for_the_course_is_refused(self):
        self.root = copy_of_course(self.home / "course")
        (self.root / "example/CMakeLists.txt").write_text("project(Other)\n")
        self.assert_refused("must call find_package", "new", "mine")
        self.assertFalse((self.home / "mine").exists())


if __name__ == "__main__":
    unittest.main()
