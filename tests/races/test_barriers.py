"""No barrier of the course is spare: without any one of them, the checker finds a race."""

import re
import unittest

from checking import ROOT, STEPS, run, runs_of


def barriers():
    """The step and FILE:LINE of each barrier in the lessons' code."""
    for path in sorted([*ROOT.glob("step-*/*.h"), *ROOT.glob("step-*/*.cc")]):
        for number, line in enumerate(path.read_text().splitlines(), 1):
            if re.search(r"\bteam_barrier\s*\(", line.split("//")[0]):
                yield path.parent.name[:len("step-NN")], f"{path.relative_to(ROOT)}:{number}"


class Barriers(unittest.TestCase):
    def test_each_is_needed_by_its_own_step(self):
        self.assertGreaterEqual(len(list(barriers())), 10)
        for step, place in barriers():
            if step in STEPS:
                with self.subTest(place):
                    reports = (run(step, *words, without=place).stderr for words in runs_of(step))
                    self.assertTrue(any(re.search("^fault: .* race: ", r, re.M) for r in reports),
                                    f"no race without the barrier at {place}")


if __name__ == "__main__":
    unittest.main()
