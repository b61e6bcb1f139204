"""./course exam: its answers are right, its numbers vary, and students get none of it."""

import re
import subprocess
import sys
import tempfile
import unittest
from fractions import Fraction as F
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT))
from exam.exercises import RECIPES  # noqa: E402
from exam.question import tex  # noqa: E402
from homework.handout import copy_course  # noqa: E402

# Each question, with the numbers of its lesson's case by hand as far as it has one.
KNOWN = {
    "bandwidth": ((100, 50, 1000, 25), [[16], [F("32.8")], [3]]),
    "sweeps": ((0, 16, 32, 80, 8), [[14, 26, 34, 54], [24, 40], [74358]]),
    "cell_loop": ((4, 0, 0, 1, 0, 0, 4), [[-4, 4], [0, -4, 8, -4, 0], [2592, F("179.6875")]]),
    "hanging_nodes": ((0, 1, 4, 1, 8, 2, 5, 0), [[0, F(1, 4), 1], [4, 8, -1], [77]]),
    "chebyshev": ((2, 21, 0, 4), [[1, F(1, 2)], [12, 6], [32, 16]]),
    "ranks": ((0, 1, 4, 9, 16, 100, 20), [[4, -5], [-10, 94], [188]]),
    "two_levels": ((16, 0, 0), [[8, 4, 0], [8, 8, 4], [10, 7, 4]]),
    "roofline": ((4, 7, 170, 1000, 10000, 2), [[F(9548, 64)], [F(64000, 9548)], [F(9548, 320)]]),
    "rod": ((1, 100, 3, 20, 1000), [[40], [60], [F(1000, 1001)]]),
    "hooke": ((200, F(1, 4), 4, -1, -1, 3, -1), [[F("0.01"), F("0.02")], [8, 0, F("1.6")]]),
    "newton": ((2, 0, 2, 3), [[4, 10], [F("1.6")], [2]]),
    "stokes": ((1, 2, 5, 1, 2, 2), [[F(3, 2)], [3, 2], [50, 9]]),
    "upwind": ((1, 2, 3, 4, 1, F(1, 4)), [[4, 1, 2, 3], [4, 1, 2, 3], [F(1, 4)]]),
}
BY_NAME = {recipe.make.__name__: recipe for recipe in RECIPES}


def results(question):
    return [list(part.results) for part in question.parts if part.results]


class Questions(unittest.TestCase):
    def test_each_gives_the_known_answers(self):
        self.assertEqual(set(KNOWN), set(BY_NAME))
        for name, (numbers, expected) in KNOWN.items():
            with self.subTest(name):
                self.assertEqual(results(BY_NAME[name].make(*numbers)), expected)

    def test_the_other_branch_of_a_question_is_right_too(self):
        self.assertEqual(results(BY_NAME["upwind"].make(1, 2, 3, 4, -1, F(1, 4)))[1], [2, 3, 4, 1])
        slow = BY_NAME["roofline"].make(4, 7, 170, 1000, 340, 1)
        self.assertEqual((results(slow)[1:], slow.parts[-1].way[:3]), ([[2], [50]], "Yes"))

    def test_each_step_has_one_of_ten_points_with_over_a_hundred_answers(self):
        self.assertEqual([recipe.step for recipe in RECIPES], list(range(1, 14)))
        for name, recipe in BY_NAME.items():
            with self.subTest(name):
                drawn = [recipe.draw(str(seed)) for seed in range(400)]
                self.assertEqual({question.points for question in drawn}, {10})
                self.assertGreater(len({str(results(question)) for question in drawn}), 100)

    def test_a_number_is_exact_where_that_is_short(self):
        self.assertEqual(tex(123456, F(-3, 8), F(-2, 7), F(1000, 1001)),
                         r"(123456, -0.375, -\tfrac{2}{7}, 0.999)")


class Command(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def exam(self, *arguments, course=ROOT):
        return subprocess.run([course / "course", "exam", "--output", "out", *arguments],
                              cwd=self.folder, capture_output=True, text=True)

    def sections(self, name):
        return re.findall(r"</h2>(.*?)</section>", (self.folder / "out" / name).read_text(), re.S)

    def test_a_paper_is_its_answers_page_without_the_answers(self):
        self.assertEqual(self.exam("a", "b").returncode, 0)
        paper, answers = self.sections("papers/a.html"), self.sections("answers/a.html")
        self.assertEqual([text.count('"answer"') for text in answers], [4] * len(RECIPES))
        self.assertEqual([re.sub('<p class="answer">.*?</p>', "", text) for text in answers], paper)
        self.assertNotEqual(paper, self.sections("papers/b.html"))
        self.assertEqual(self.exam("a", "--steps", "2-3,7").returncode, 0)
        self.assertEqual(self.sections("papers/a.html"), [paper[1], paper[2], paper[6]])

    def test_bad_input_is_refused_and_nothing_is_written(self):
        for arguments, words in ((["../a"], "is no seed"), ([], "SEED"),
                                 (["a", "--steps", "5-1"], "no list of steps"),
                                 (["a", "--steps", "1-20"], "no question on step 14"),
                                 (["a", "--output", ROOT / "doc/out"], "the next handout")):
            with self.subTest(arguments=arguments):
                result = self.exam(*arguments)
                self.assertEqual(result.returncode, 2)
                self.assertIn(words, result.stderr)
                self.assertEqual([*self.folder.iterdir(), *ROOT.glob("doc/out")], [])

    def test_a_handout_has_no_question_and_says_so(self):
        handout = self.folder / "handout"
        copy_course(handout, [])
        self.assertEqual([file for file in handout.rglob("*.py")
                          if re.search(r"^@question\(", file.read_text(), re.M)], [])
        result = self.exam("a", course=handout)
        self.assertEqual(result.returncode, 2)
        self.assertIn("has no exam questions", result.stderr)


if __name__ == "__main__":
    unittest.main()
