"""Each starter builds and loses marks, each solution gets them all, and no mistake does.

An answer that a release gave full marks keeps them. A neighbour's answer loses some.

usage: test_exercises.py [--bench DIR] [--seed S] [--draws N] [--neighbours] [--alone] [--show]
                         [ID...]
"""

import argparse
import copy
import os
import re
import sys
import tempfile
import time
import unittest
from dataclasses import dataclass, replace
from pathlib import Path
from unittest import mock

from test_variants import RELEASED, choices, code_of, deciding_numbers

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))
from homework.answers import Answer  # noqa: E402
from homework.exercise import Exercise, exercise_folders, find_exercise  # noqa: E402
from homework.files import ROOT, Refusal, read_text  # noqa: E402
from homework.grading import Bench  # noqa: E402
from homework.marks import Conditions, mark, run_check  # noqa: E402
from homework.projects import exercise_project  # noqa: E402

EDITIONS = "homework/marking/editions.h"
EDITION_2 = "namespace course::answer { inline constexpr int edition = 2; }"
HOST_ONLY = "for the host only"


@dataclass(frozen=True)
class Trial:
    """An answer, the seed by which it is marked, and what must come of that."""

    name: str
    seed: str | None
    answer: str
    scores: range
    says: str = ""


def neighbour(exercise, name):
    """The solution of a student who has drawn the same numbers but one, and that one step off."""
    values, own = choices(exercise, name), exercise.numbers(options.seed)[name]
    other = values[values.index(own) - 1 if own != values[0] else 1]
    return re.sub(rf"\bgiven::{name}\b", f"({other})", exercise.answer.solution)


def trials_of(exercise):
    """The solution comes first."""
    points, source = exercise.points, exercise.answer
    full, fewer = range(points, points + 1), range(points)
    trials = [Trial("the solution", options.seed, source.solution, full),
              Trial("the starter", None, source.starter, range(points // 2 + 1))]
    trials += [Trial(f"the mistake that says '{mistake.says}'", None, mistake.text,
                     range(1) if HOST_ONLY in mistake.says else fewer, mistake.says)
               for mistake in source.mistakes()]

    if (released := RELEASED / f"{exercise.id}.h").exists():
        old, new = read_text(released), exercise.with_numbers(source.solution, options.seed)
        if options.seed != "s1" or code_of(old).split() != code_of(new).split():
            trials.append(Trial("the solution of release 1.0", "s1", old, full))
    if options.neighbours:
        trials += [Trial(f"a neighbour with another {name}", options.seed,
                         neighbour(exercise, name), fewer) for name in deciding_numbers(exercise)]
    return trials


def answer_file(n):
    return f"{n}-answer.h" if n else "answer.h"


def set_apart(source, n):
    """An answer or its checks, with the namespaces, the file and the CHECKs of trial `n`."""
    for old, new in [
            (r"^namespace course::answer \{",
             f"namespace course::answer {{}} namespace course::answer_{n} {{ "
             "using namespace answer;"),
            (r"^namespace course::marking \{",
             f"namespace course::marking::trial_{n} {{ namespace answer = answer_{n};"),
            (r'^#include "answer.h"', f'#include "{answer_file(n)}"'),
            (f'^#include "{EDITIONS}"', f'#include "{n}-editions.h"'),
            (r"^(\s*)CHECK\(", rf"\1CHECK(trial_{n}_")]:
        source = re.sub(old, new, source, flags=re.M)
    return source


def mark_together(exercise, trials):
    """Marks all trials with one run of the compiler. Most of its time goes on headers, and on the
    templates of the steps, and the trials share those."""
    joint = copy.copy(exercise)
    joint.rubric = [replace(row, check=f"trial_{n}_{row.check}")
                    for n in range(len(trials)) for row in exercise.rubric]
    files = exercise_project(joint, None, trials[0].answer) | {"checks/check.cc": b""}
    for n, trial in enumerate(trials):
        for name, source in [(answer_file(n), trial.answer),
                             (f"checks/{n}-check.h", exercise.checks["check.cc"]),
                             (f"checks/{n}-editions.h", read_text(ROOT / EDITIONS))]:
            files[name] = set_apart(exercise.with_numbers(source, trial.seed), n).encode()
        files["checks/check.cc"] += b'#include "%d-check.h"\n' % n
    bench.lay_out(files)
    marks = mark(bench.folder, bench.conditions, bench.options)
    size = len(exercise.rubric)
    return [replace(marks, results=marks.results[n * size:(n + 1) * size])
            for n in range(len(trials))]


def mark_alone(exercise, trials):
    """Marks each trial in turn, with just the files that a student has."""
    for trial in trials:
        marks = bench.mark_text(exercise, trial.seed, trial.answer)
        if options.show:
            print(f"({trial.name})", marks.report(), sep="\n", end="\n\n")
        yield marks


def can_share_a_compiler(exercise, trials):
    """Only if no trial could borrow a header or a macro from another, and each has numbers of its
    own in all files."""
    directives = [re.findall(r"^\s*#.*", trial.answer, re.M) for trial in trials]
    helpers = [text for name, text in exercise.checks.items() if name != "check.cc"]
    return (all(lines == directives[0] for lines in directives)
            and not any("given::" in text or '"answer.h"' in text for text in helpers))


class Exercises(unittest.TestCase):
    def judge(self, trials, all_marks):
        for trial, marks in zip(trials, all_marks, strict=True):
            report = f"for {trial.name}\n{marks.report()}"
            self.assertTrue(marks.built, report)
            self.assertIn(marks.score, trial.scores, report)
            self.assertIn(trial.says, "\n".join(result.fault for result in marks.results), report)
            if trial.name == "the solution":
                self.passes_on_other_inputs(marks)

    def passes_on_other_inputs(self, marks):
        for inputs in range(2, 1 + options.draws):
            for result in marks.results:
                self.assertEqual(run_check(bench.folder, marks.manifest.program,
                                           result.criterion.check, Conditions(inputs)), "",
                                 f"with --inputs {inputs}")

    def prove(self, exercise):
        self.assertTrue(exercise.answer.mistakes(), "answer.h has no MISTAKE line.")
        trials = trials_of(exercise)
        # A call that no GPU would compile costs all answers of its build their points.
        apart = [trial for trial in trials if HOST_ONLY in trial.says]
        self.prove_trials(exercise, [trial for trial in trials if trial not in apart])
        self.judge(apart, mark_alone(exercise, apart))

    def prove_trials(self, exercise, trials):
        if not (options.alone or options.show) and can_share_a_compiler(exercise, trials):
            try:
                return self.judge(trials, mark_together(exercise, trials))
            except self.failureException:
                # One trial can spoil the others' build, so only a marking of its own can fail it.
                print(f"        {exercise.id}: once more, one answer at a time", flush=True)
        self.judge(trials, mark_alone(exercise, trials))

    def test_starter_solution_and_mistakes(self):
        for exercise in exercises:
            start = time.monotonic()
            with self.subTest(exercise=exercise.id):
                self.prove(exercise)
            print(f"{time.monotonic() - start:4.0f} s  {exercise.id}", flush=True)

    def mark_old_answer(self, first_lines, own_bench=None):
        """The solution of 7b in release 1.0, after these lines."""
        exercise = find_exercise("7b")
        if exercise.id not in [each.id for each in exercises]:
            self.skipTest("it takes exercise 7b")
        text = first_lines + read_text(RELEASED / f"{exercise.id}.h")
        return (own_bench or bench).mark_answer(exercise, "s1", Answer({"answer.h": text.encode()}))

    def test_an_older_edition_keeps_its_marks_and_is_remarked_on_whatever_its_text_says(self):
        marks = self.mark_old_answer(f"#if 0\n{EDITION_2}\n#endif\n")
        self.assertEqual(marks.score, 10)
        self.assertRegex(" ".join(marks.notes), "marked by an older edition of the task, 1,")

    def test_the_current_edition_gets_no_remark(self):
        marks = self.mark_old_answer(f"{EDITION_2}\n")
        self.assertEqual(([result.score for result in marks.results], marks.notes), ([4, 0, 0], ()))

    def test_the_oldest_edition_can_be_shut_out(self):
        # CMake reads CXXFLAGS only for a new build folder, such as each `grade` has.
        with (tempfile.TemporaryDirectory() as new,
              mock.patch.dict(os.environ, CXXFLAGS="-DCOURSE_OLDEST_EDITION=2")):
            marks = self.mark_old_answer("", Bench(Path(new), bench.conditions, many=False))
        self.assertEqual([result.score for result in marks.results], [4, 0, 0])
        self.assertIn("needs the factor safety", marks.results[1].fault)
        self.assertRegex(" ".join(marks.notes), "^It has no line .* as the lecturer demands.$")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("ids", nargs="*", metavar="ID", help="the exercises (default: all)")
    parser.add_argument("--bench", type=Path, help="a folder of this test's own, to build in")
    parser.add_argument("--seed", default="s1", help="for the solution's numbers")
    parser.add_argument("--draws", type=int, default=2, help="sets of inputs for the solution")
    parser.add_argument("--neighbours", action="store_true",
                        help="also mark the solution with each of its numbers one step off")
    parser.add_argument("--alone", action="store_true", help="compile each answer by itself")
    parser.add_argument("--show", action="store_true", help="print what a student would read")
    options = parser.parse_args()
    try:
        exercises = [*map(find_exercise, options.ids)] or [*map(Exercise, exercise_folders())]
    except Refusal as refusal:
        parser.error(str(refusal))
    # Without this, ccache passes over all that uses a precompiled header.
    os.environ.setdefault("CCACHE_SLOPPINESS", "pch_defines,time_macros")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.bench / "project" if options.bench else Path(scratch)
        bench = Bench(folder.resolve(), Conditions(inputs=1), many=len(exercises) > 1)
        unittest.main(argv=sys.argv[:1])
