"""The lecturer's guide works as it is printed, and its handout holds no solution."""

import html
import os
import re
import subprocess
import unittest

from commands import ROOT, CommandTest, copy_of_course

from homework.exercise import Exercise, exercise_folders
from homework.handout import traces

EXERCISES = [Exercise(folder) for folder in exercise_folders()]


def without_blanks(text):
    return re.sub(r"\s", "", text)


def readable_text(folder):
    """All that the files of a folder say, also in HTML, without blanks."""
    pages = [path.read_text(errors="replace") for path in folder.rglob("*")
             if path.is_file() and "fonts" not in path.parts]
    pages += [html.unescape(re.sub(r"<[^>]*>", "", page)) for page in pages if "<html" in page]
    return without_blanks("".join(pages))


class Round(CommandTest):
    def test_the_guide_and_its_handout(self):
        guide = (ROOT / "doc/teaching.md").read_text()
        section = re.search(r"^## A whole round\n(.*?)^## Marking", guide, re.M | re.S)[1]
        script = "".join(re.findall(r"^```console\n(.*?)^```$", section, re.M | re.S))
        table = re.search(r"^```text\n(.*?)^```$", section, re.M | re.S)[1]

        # What a lecturer leaves lying about.
        self.root = course = copy_of_course(self.home / "course")
        answer = course / "step-01-tensor/exercises/1a-cross-product/answer.h"
        for name in ("answer.h~", "answer.h.orig", ".answer.h.swp", "notes.md"):
            answer.with_name(name).write_text(answer.read_text())
        self.course("start", "3b", course / "solved", "--solution")
        (course / "marks.csv").write_text("name,exercise,seed,score,points,inputs,remarks\n")

        result = subprocess.run(["bash", "-e", "-c", script], cwd=course, text=True,
                                env={**os.environ, "HOME": str(self.home)}, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertTrue(result.stdout.endswith(table), result.stdout)
        self.assertIn("s3,1d-trace,s3,0,4", table)
        self.assertIn("does not compile", (self.home / "marks.csv").read_text())

        # The student's folder is built already, so this costs little.
        answer = self.home / "class/s1/answer.h"
        answer.write_text(answer.read_text().replace("A[0][0]", "std::max(A[0][0], A[0][0])"))
        self.assertRegex(self.course("check", "class/s1", status=1),
                         r"(?s)answer\.h:9: a kernel uses std::max.*0 of 4 points")

        self.root = handout = self.home / "handout"
        self.assertFalse((handout / "marks.csv").exists())
        self.assertIn("scaled_trace", readable_text(handout / "build/book"))
        self.assert_refused("no solution", "start", "1a", "work", "--solution")
        self.assert_no_solution(readable_text(handout))

    def assert_no_solution(self, text):
        """Looks for the longest line of each block that is in no step and no starter."""
        public = without_blanks("".join(
            [e.answer.starter for e in EXERCISES]
            + [path.read_text() for path in ROOT.glob("step-*/*") if path.suffix in (".h", ".cc")]))
        for exercise in EXERCISES:
            longest = [max((line for line in map(without_blanks, block.splitlines())
                            if line not in public), key=len, default="")
                       for block in exercise.answer.blocks]
            secrets = [line for line in longest if len(line) > 25]
            self.assertTrue(secrets, exercise.id)
            self.assertEqual([line for line in secrets if line in text], [], exercise.id)

    def test_the_search_finds_a_stray_solution(self):
        self.course("start", "5a", "work", "--solution", "--seed", "s1")
        self.assertEqual(traces(self.home, EXERCISES),
                         ["work/answer.h holds part of the solution of 5a-manufactured"])
        answer = self.home / "work/answer.h"
        page = html.escape(answer.read_text()).replace("wave", "<b>wave</b>")
        answer.with_name("page.html").write_text(page)
        answer.unlink()
        self.assertEqual(len(traces(self.home, EXERCISES)), 1)


if __name__ == "__main__":
    unittest.main()
