"""The commands, as far as they need no Kokkos."""

import json
import os
import re
import shutil
import unittest
from decimal import Decimal

from commands import ROOT, CommandTest, contents, copy_of_course

from homework.exercise import Exercise, draw, exercise_folders, split_hints
from homework.files import Refusal, steps
from homework.gradebook import as_text
from homework.variants import Source

EXERCISES = [Exercise(folder) for folder in exercise_folders()]


class Variants(unittest.TestCase):
    def test_one_source_gives_starter_solution_and_mistake(self):
        source = Source('x\n#if SOLUTION\n// MISTAKE "x" -> "y\\n" says "no"\n#ifdef A\nx x\n'
                        "#else\n#endif\n#else\ntodo\n#endif\n#if B\n#else\n#endif\n", "answer.h")
        rest = "#if B\n#else\n#endif\n"
        self.assertEqual(source.starter, "x\ntodo\n" + rest)
        self.assertEqual(source.solution, "x\n#ifdef A\nx x\n#else\n#endif\n" + rest)
        [mistake] = source.mistakes()
        self.assertEqual(mistake.text, "x\n#ifdef A\ny\n x\n#else\n#endif\n" + rest)
        self.assertEqual(mistake.says, "no")

    def test_a_block_that_could_leak_is_refused(self):
        for text in ("#if SOLUTION\n", "#if !SOLUTION\n#endif\n", "#ifndef SOLUTION\n#endif\n",
                     "#if solution\n#endif\n", "#if SOLUTION\n#elif A\n#endif\n",
                     "#if SOLUTION\n#if SOLUTION\n#endif\n#endif\n",
                     '// MISTAKE "a" -> "b" says "c"\n', "#if SOLUTION\n// MISTAKE a\n#endif\n"):
            with self.subTest(text=text), self.assertRaises(Refusal):
                Source(text, "answer.h")


class Catalogue(CommandTest):
    def test_each_step_has_three_exercises_with_hints_in_stages(self):
        listed = json.loads(self.course("exercises", "--json"))
        for step in steps():
            self.assertGreaterEqual(sum(entry["step"] == step for entry in listed), 3)
        self.assertEqual([(entry["id"], entry["title"], entry["points"]) for entry in listed],
                         [(e.id, e.title, e.points) for e in EXERCISES])
        for exercise in EXERCISES:
            self.assertGreaterEqual(len(split_hints(exercise.hints)), 3, exercise.id)

    def test_seeds_give_other_numbers_within_their_ranges(self):
        for exercise in EXERCISES:
            drawn = [exercise.numbers(str(seed)) for seed in range(30)]
            self.assertGreater(len({str(numbers) for numbers in drawn}), 1, exercise.id)
            for name, (_, low, high) in exercise.ranges.items():
                for numbers in [exercise.numbers(None), *drawn]:
                    self.assertTrue(Decimal(low) <= Decimal(numbers[name]) <= Decimal(high))
                    self.assertEqual("." in numbers[name], "." in low)

    def test_a_seed_draws_the_same_in_every_release(self):
        self.assertEqual(draw("1.5", "9.5", "1d-trace:factor:s1"), "1.7")

    def test_an_incomplete_exercise_is_refused_by_its_fault(self):
        self.root = copy_of_course(self.home / "course")
        folder = self.root / "step-01-tensor/exercises/1b-one-pass"
        for file, old, new, words in [
                ("README.md", "10 points", "11 points", "promises 11"),
                ("README.md", "20 minutes", "a while", "20 minutes, 10 points"),
                ("README.md", "| 3 |", "| three |", "has the row"),
                ("README.md", "0.30 to 0.90", "0.90 to 0.30", "smaller end"),
                ("check.cc", "CHECK(update)", "CHECK(other)", "the rubric has"),
                ("check.cc", "/// One", "#if SOLUTION\n#endif\n/// One", "Only answer.h"),
                ("answer.h", "given::omega", "given::tau", "given::tau"),
                ("hints.md", "## ", "", "Hint 1")]:
            with self.subTest(words=words):
                text = (folder / file).read_text()
                (folder / file).write_text(text.replace(old, new))
                self.assert_refused(words, "start", "1b", "work")
                self.assertFalse((self.home / "work").exists())
                (folder / file).write_text(text)

        self.course("start", "1b", "clean", "--seed", "1")
        for path in folder.iterdir():
            path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
        self.course("start", "1b", "windows", "--seed", "1")
        self.assertEqual(contents(self.home / "clean"), contents(self.home / "windows"))


class Folders(CommandTest):
    def test_start_writes_the_students_numbers_and_no_solution(self):
        self.course("start", "1b", "work", "--seed", "s1")
        work = self.home / "work"
        omega = re.search(r"\| `omega` \| (.*) \|", (work / "README.md").read_text())[1]
        self.assertIn(f"omega = {omega};", (work / "answer.h").read_text())
        self.assertIn(omega, (work / "checks/check.cc").read_text())
        for name, content in contents(work).items():
            self.assertNotRegex(content, rb"SOLUTION|MISTAKE|given::|\"relax\"", name)
            self.assertNotIn(bytes(ROOT) + b"/", content, name)

    def test_nothing_is_overwritten(self):
        (self.home / "work").mkdir()
        (self.home / "work/.notes").write_text("mine")
        before = contents(self.home)
        for command in (["copy", "1"], ["new"], ["start", "1a"], ["handout"]):
            for target in ("work", "work/.notes"):
                self.assert_refused("exists already", *command, target)
        self.assert_refused("something else", "check", "work", "--json", "work/.notes")
        self.assertEqual(contents(self.home), before)

    def test_bad_input_is_refused(self):
        self.assert_refused("no step", "copy", "0", "work")
        self.assert_refused("no exercise", "start", "../1a", "work")
        self.assert_refused("homework.json", "check", ".")
        self.assert_refused("homework.json", "hint", "nowhere")
        self.assert_refused("seconds", "check", ".", "--seconds", "0")
        self.assert_refused("lies in the course", "handout", ROOT / "doc/handout")
        self.assertEqual(contents(self.home), {})
        for text, words in [('{"format": 2}', "newer release"), ("", "damaged"), ("[]", "damaged"),
                            ('{"format": 1, "rubric": [7]}', "damaged")]:
            (self.home / "homework.json").write_text(text)
            self.assert_refused(words, "check", ".")

    def test_a_folder_of_format_1_opens(self):
        work = shutil.copytree(ROOT / "tests/homework/format-1", self.home / "work")
        self.assertIn("Hint 1 of 2\n\nAdd.", self.course("hint", "work"))
        self.assertIn("Hint 2 of 2\n\nDo not multiply.", self.course("hint", "work"))
        self.assertIn("no more hints", self.course("hint", "work"))

        report = self.course("check", "work", "--inputs", "5", "--json", "out/r.json", status=1)
        self.assertIn("That is not twice the input.", report)
        results = json.loads((self.home / "out/r.json").read_text())
        self.assertEqual(results["score"], 1)
        self.assertEqual([(t["name"], t["score"], t["max_score"], t["status"])
                          for t in results["tests"]],
                         [("small", 1, 1, "passed"), ("large", 0, 2, "failed")])

        # An answer that is older than the build counts, and so does a folder that has moved.
        (work / "answer.h").write_text("inline int twice(int x) { return 2 * x; }\n")
        os.utime(work / "answer.h", (0, 0))
        self.assertIn("3 of 3", self.course("check", "work", "--json", "out/r.json"))
        work.rename(self.home / "moved")
        self.assertIn("3 of 3", self.course("check", "moved"))

    def test_names_stay_text_in_a_spreadsheet(self):
        for name in ("=1+1", "+1", "-1", "@x", "\t=1", " =1", "007", "1e5", "1-2", "TRUE", "May 5"):
            self.assertEqual(as_text(name), "'" + name)
        for name in ("s1", "May", "Østergård", ""):
            self.assertEqual(as_text(name), name)


if __name__ == "__main__":
    unittest.main()
