"""Each exercise has hundreds of variants, and a seed keeps the numbers that a release gave it.

This compiles nothing. `test_exercises.py --neighbours` proves that each number counted here costs
marks if it is off by one step.

usage: test_variants.py [--counts]
"""

import csv
import math
import re
import sys
import unittest
from decimal import Decimal
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from homework.exercise import GIVEN, Exercise, exercise_folders, find_exercise  # noqa: E402

RELEASED = Path(__file__).resolve().parent / "release-1.0/answers"


def code_of(source):
    return re.sub(r'"(?:[^"\\\n]|\\.)*"|//.*|/\*(?s:.*?)\*/', "", source)


def deciding_numbers(exercise):
    """The names that both the solution and the checks compute with. Others only size the checks."""
    return sorted(set(GIVEN.findall(code_of(exercise.answer.solution)))
                  & set(GIVEN.findall(code_of("".join(exercise.checks.values())))))


def choices(exercise, name):
    """All that a seed can draw for one name, in ascending order."""
    low, high = map(Decimal, exercise.ranges[name][1:])
    step = Decimal(10) ** min(low.as_tuple().exponent, high.as_tuple().exponent)
    return [f"{low + i * step:f}" for i in range(int((high - low) / step) + 1)]


def n_variants(exercise):
    return math.prod(len(choices(exercise, name)) for name in deciding_numbers(exercise))


def released_numbers():
    with open(RELEASED / "numbers.csv", newline="") as table:
        return list(csv.DictReader(table))


class Variants(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.exercises = [Exercise(folder) for folder in exercise_folders()]

    def test_each_exercise_has_hundreds(self):
        counts = {exercise.id: n_variants(exercise) for exercise in self.exercises}
        self.assertEqual({name: count for name, count in counts.items() if count < 200}, {})

    def test_seeds_reach_hundreds_of_solutions(self):
        for exercise in self.exercises:
            code = code_of(exercise.answer.solution)
            solutions = {exercise.with_numbers(code, f"s{seed}") for seed in range(1000)}
            self.assertGreaterEqual(len(solutions), 200, exercise.id)

    def test_a_number_that_only_sizes_the_checks_does_not_count(self):
        exercise = find_exercise("6c")
        self.assertEqual(sorted(exercise.ranges), ["courant", "ranks"])
        self.assertEqual(deciding_numbers(exercise), ["courant"])
        self.assertEqual(n_variants(exercise), 801)

    def test_the_task_names_each_number(self):
        for exercise in self.exercises:
            task = exercise.readme.partition("## Your numbers")[0]
            self.assertEqual([name for name in exercise.ranges if f"`{name}`" not in task], [],
                             exercise.id)

    def test_released_numbers_are_drawn_as_they_were(self):
        for row in released_numbers():
            self.assertEqual(list(find_exercise(row["exercise"]).ranges[row["name"]]),
                             [row["value"], row["low"], row["high"]], row)

    def test_a_number_that_a_released_task_gains_has_an_edition(self):
        old = {(row["exercise"], row["name"]) for row in released_numbers()}
        for exercise in self.exercises:
            if not (RELEASED / f"{exercise.id}.h").exists():
                continue
            for name in (name for name in exercise.ranges if (exercise.id, name) not in old):
                with self.subTest(exercise=exercise.id, name=name):
                    self.assertRegex(exercise.answer.starter, r"constexpr int edition = \d+;")
                    checks = code_of("".join(exercise.checks.values()))
                    self.assertNotIn(name, GIVEN.findall(
                        re.sub(r"since_edition<\d+>\([^,]*,", "", checks)))


if __name__ == "__main__":
    if sys.argv[1:] == ["--counts"]:
        for each in map(Exercise, exercise_folders()):
            print(f"{n_variants(each):9}  {each.id}: {', '.join(deciding_numbers(each))}")
    else:
        unittest.main()
