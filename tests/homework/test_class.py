"""Rosters, uploads, remarks, tables and pages. Nothing is compiled: test_marking.py does that."""

import contextlib
import csv
import gzip
import io
import json
import re
import sys
import tarfile
import unittest
import zipfile
from dataclasses import replace
from html.parser import HTMLParser
from unittest import mock

from commands import CommandTest, contents

from homework import uploads
from homework.__main__ import main
from homework.answers import stamp
from homework.editions import current_edition
from homework.exercise import Exercise, exercise_folders, find_exercise
from homework.files import Refusal
from homework.gradescope.__main__ import mark
from homework.grading import Bench
from homework.handout import holds_marks
from homework.likeness import nearest_exercise, skeleton
from homework.marks import Conditions, Marks, Result
from homework.projects import manifest_of
from homework.roster import parse_roster

A, B = find_exercise("1b"), find_exercise("5a")


def solution(exercise, seed):
    return exercise.with_numbers(exercise.answer.solution, seed).encode()


def work(exercise, seed, more=b""):
    """The two files of a student who has solved an exercise. `more` sets the answer apart."""
    return {"answer.h": solution(exercise, seed) + more + stamp(exercise, seed),
            "homework.json": manifest_of(exercise, seed, "bin/check").encode()}


def below(prefix, files):
    return {prefix + name: content for name, content in files.items()}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def by_comparison(bench, exercise, seed, answer):
    """In place of the compiler: an answer is right if it holds the solution for the seed."""
    text = answer.files.get("answer.h", b"")
    right = solution(exercise, seed) in text and all(
        name.decode() in answer.files for name in re.findall(rb'include "(mine\.h)"', text))
    return Marks(manifest_of(exercise, seed, ""), bench.conditions,
                 [Result(row, "" if right else f"found: {text[:40].decode()}")
                  for row in exercise.rubric])


class ClassTest(CommandTest):
    def write(self, files):
        for name, content in files.items():
            (self.home / name).parent.mkdir(parents=True, exist_ok=True)
            (self.home / name).write_bytes(content)

    def table(self, *arguments):
        """The output of `grade`. An argument that starts with ./ is a path in our folder."""
        words = [str(self.home / word) if word.startswith("./") else word for word in arguments]
        out, self.errors = io.StringIO(), io.StringIO()
        with (mock.patch.object(sys, "argv", ["course", "grade", *words]),
              mock.patch.object(Bench, "mark_answer", by_comparison),
              contextlib.redirect_stdout(out), contextlib.redirect_stderr(self.errors)):
            self.assertEqual(main(), 0, self.errors.getvalue())
        return out.getvalue()

    def assert_rows(self, arguments, *expected):
        """Each row is a name, a score, and words of the remarks. No words mean no remarks."""
        rows = list(csv.DictReader(io.StringIO(self.table(*arguments))))
        self.assertEqual([(row["name"], int(row["score"])) for row in rows],
                         [(name, score) for name, score, *_ in expected], rows)
        for row, (_, _, *words) in zip(rows, expected):
            self.assertRegex(row["remarks"], ".*".join(map(re.escape, words)) or "^$")
        return rows


class Rosters(ClassTest):
    def test_as_spreadsheets_save_it(self):
        for text in ("name,seed\nAnn Ø,007\n", "Term 1;;\r\n;;\r\nSEED;Group;Name\r\n007;a,b;Ann Ø",
                     "Name\tSeed \n\n Ann Ø \t'007\n\t\n", 'sep=,\r"name", "seed"\r"Ann Ø",007\r',
                     "First name,Last name,Seed\nAnn,Ø,007\n",
                     "Student,ID,seed\n    Points Possible,,\nAnn Ø,5,007\n"):
            with self.subTest(text=text):
                self.assertEqual([(m.name, m.seed) for m in parse_roster(text, "r").members],
                                 [("Ann Ø", "007")])

    def test_a_doubtful_one_is_refused(self):
        for text, words in [("", "headings"), ("name,id\na,1", "headings"),
                            ("name,seed\n", "no student"), ("name,seed,Seed\n", "two columns"),
                            ("name,seed\na,1\nb\n", "r:3: this row needs"),
                            ("name,seed\na,1\nA,2", "twice"), ("name;seed\na;1,2E+11", "rounded"),
                            ("name,seed\nLi, Wei,7", "more cells")]:
            with self.subTest(text=text), self.assertRaisesRegex(Refusal, words):
                parse_roster(text, "r")

    def test_the_seed_is_the_lecturers(self):
        self.write({"r.csv": b"\xef\xbb\xbfName;Seed\r\nAnn;s1\r\nBo;s2\r\nCy;s3\r\n",
                    **below("ann/", work(A, "s1")), **below("Bo/", work(A, "s1")),
                    **below("Di/", work(A, "s4", b"int di;"))})
        rows = self.assert_rows(
            ["--roster", "./r.csv", "./Di", "./Bo", "./ann"],
            ("Ann", 10, "same seed as Bo", "same answer as Bo"),
            ("Bo", 0, "claim the seed s1, and the roster has s2"),
            ("Cy", 0, "Nothing was handed in"), ("Di", 10, "fits no one on the roster"))
        self.assertEqual([row["seed"] for row in rows], ["s1", "s2", "s3", "s4"])

    def test_a_name_that_fits_two_is_given_to_neither(self):
        roster = parse_roster("name,seed,email,ID\nWei Li,1,a@x,8\nWei Li,2,b@x,9", "r")
        self.assertIsNone(roster.find("Wei Li"))
        self.assertEqual((roster.find("B@x").seed, roster.find("liwei", "8").seed), ("2", "1"))
        self.assertIsNone(parse_roster("name,seed,ID\nWei Li,1,8", "r").find("liwei", "9"))


class Copies(ClassTest):
    def test_equal_seeds_and_equal_answers_are_remarked_on(self):
        starter = {"answer.h": A.with_numbers(A.answer.starter, None).encode() + stamp(A, None)}
        self.write({**below("a/", work(A, "s1")), **below("b/", work(A, "s2", b"\n/* mine */\n")),
                    **below("c/", work(A, "s2", b"int c;")), **below("d/", work(A, "s4", b";")),
                    **below("e/", starter), **below("f/", starter)})
        rows = self.assert_rows([f"./{name}" for name in "abcdef"], ("a", 10, "same answer as b,"),
                                ("b", 10, "same seed as c.", "same answer as a,"),
                                ("c", 10, "same seed as b."), ("d", 10), ("e", 0, "found"),
                                ("f", 0, "found"))
        self.assertNotIn("same", rows[-1]["remarks"])

    def test_only_constants_and_layout_are_overlooked(self):
        self.assertEqual(skeleton("x=1e-3*(-2.5)+f(-1); // a"), skeleton("x = .5 * 7\n+ f(2);"))
        for other in ("x1 = a + 2;", "x = a - 2;", "x = b + 2;"):
            self.assertNotEqual(skeleton("x = a + 2;"), skeleton(other))

    def test_each_solution_is_known_by_its_code(self):
        for exercise in map(Exercise, exercise_folders()):
            self.assertEqual(nearest_exercise(solution(exercise, "s1").decode()), exercise.id)
        self.assertIsNone(nearest_exercise("namespace course::answer { int x; }"))


class Editions(ClassTest):
    """test_exercises.py has the compiler tell them apart."""

    def test_the_remark_reaches_the_lecturer_and_the_student(self):
        self.write(below("ada/", work(A, "ada")))
        remark, plain = "It was marked by an older edition.", by_comparison
        with mock.patch(f"{__name__}.by_comparison",
                        lambda *arguments: replace(plain(*arguments), notes=(remark,))):
            self.assert_rows(["./ada"], ("ada", 10, remark))
            for form in ("moodle", "canvas"):
                self.table("--format", form, "--feedback", f"./{form}", "./ada")
                self.assertIn(remark, self.errors.getvalue())
                self.assertIn(remark, (self.home / form / "ada.html").read_text())

    def test_each_starter_that_has_one_is_read(self):
        for exercise in map(Exercise, exercise_folders()):
            self.assertEqual(current_edition(exercise) > 1,
                             "editions.h" in exercise.checks["check.cc"], exercise.id)


class Uploads(ClassTest):
    def assert_upload(self, files, score, *words):
        """Of the student s1. A file's name ends up as the student's, without its ending."""
        with self.subTest(files=[*files]):
            self.setUp()
            self.write(files)
            self.assert_rows(["--as", "1b", "./" + next(iter(files)).partition("/")[0]],
                             ("s1", score, *words))

    def test_an_answer_alone_or_by_another_name(self):
        answer, manifest = work(A, "x").values()
        self.assert_upload({"s1/answer.h": answer}, 10, "No homework.json")
        self.assert_upload({"s1.h": answer}, 10, "s1.h was taken for answer.h")
        self.assert_upload({"s1/answer.h": answer, "s1/homework.json": b"{"}, 10, "is damaged")
        self.assert_upload({"s1/answer.h": solution(A, "s1")}, 10, "unknown", "the seed s1")
        self.assert_upload({"s1/answer.h": solution(A, None)}, 10, "the book's numbers")
        self.assert_upload({"s1/answer.h": solution(A, "x")}, 0, "marks are too low")
        for name in ("answer (1).h", "Answer.H", "answer.h.txt", "answer-2.h", "final.h"):
            self.assert_upload({f"s1/{name}": solution(A, "x"), "s1/homework (1).json": manifest},
                               10, f"{name} was taken for answer.h")
        self.assert_upload({"s1/answer (10).h": answer, "s1/answer (9).h": answer[200:]}, 10,
                           "answer (10).h was marked, and not answer (9).h")
        self.assert_upload({"s1/answer-1.h": b'#include "mine.h"\n' + answer, "s1/mine-1.h": b""},
                           10, "taken")
        self.assert_upload(below("s1/", work(B, "x")), 0, "seems to be an answer to 5a")
        self.assert_upload({"s1/homework.json": manifest}, 0, "There is no answer.h")

    def test_archives(self):
        files = work(A, "x")
        self.assert_upload({"s1.zip": zipped({**below("w/", files), "w/build/answer.h": "",
                                              "__MACOSX/w/._answer.h": ""})}, 10)
        self.assert_upload({"s1/a.ZIP": zipped({"b.zip": zipped(below("w\\", files))})}, 10)
        packed = io.BytesIO()
        with tarfile.open(fileobj=packed, mode="w:gz") as tar:
            self.write(below("work/", files))
            tar.add(self.home / "work", "work")
        self.assert_upload({"s1.tar.gz": packed.getvalue()}, 10)
        for name, content in (("s1.zip", zipped(files)), ("s1.tgz", packed.getvalue())):
            self.assert_upload({name: content[:200]}, 0, f"{name} is damaged")
        self.assert_upload({"s1.zip": zipped(files, zipfile.ZIP_BZIP2)}, 0, "rare method")
        self.assert_upload({"s1.rar": b""}, 0, "Use zip")

    def test_archives_have_limits(self):
        files = work(A, "x")
        with mock.patch.multiple(uploads, MOST_BYTES=10**5, MOST_FILES=5):
            self.assert_upload({"s1.zip": zipped(files | {"big": bytes(10**5)})}, 0, "too large")
            self.assert_upload({"s1.zip": zipped(files | dict.fromkeys("abcd", ""))}, 0, "large")
            self.assert_upload({"s1.tgz": gzip.compress(bytes(2 * 10**5))}, 0, "too large")
            half = zipped({"half": bytes(6 * 10**4)})
            self.assert_upload({"s1/a.zip": half, "s1/b.zip": half}, 0, "b.zip is too large")
        for _ in range(4):
            files = {"s1.zip": zipped(files)}
        self.assert_upload(files, 0, "lies in 3 other archives")

    def test_nothing_is_written_and_no_link_is_followed(self):
        self.write({"class/s1.zip": zipped({**below("../../", work(A, "x")),
                                            f"{self.home}/outside.h": ""}),
                    **below("solved/", work(A, "y")), "class/s2/notes": b""})
        (self.home / "class/s2/answer.h").symlink_to(self.home / "solved/answer.h")
        before = contents(self.home)
        self.assert_rows(["./class/s1.zip", "./class/s2", "./class/s3"], ("s1", 10),
                         ("s2", 0, "no answer.h"), ("s3", 0, "There is no folder or file"))
        self.assertEqual(contents(self.home), before)


class Downloads(ClassTest):
    def test_moodle_with_folders_and_without_packed_and_unpacked(self):
        for number, gap in enumerate(("/", "_/", "_")):
            files = {**below(f"Ann Ø_17_assignsubmission_file{gap}", work(A, "s1")),
                     f"Bo Li_9_assignsubmission_file{gap}w.zip": zipped(work(A, "s2", b";")),
                     f"Bo Li_8_assignsubmission_onlinetext{gap}onlinetext.html": b""}
            self.write({"moodle.zip": zipped(files), **below(f"{number}/", files)})
            pieces = dict.fromkeys(f"./{number}/{name.partition('/')[0]}" for name in files)
            self.assert_rows(["./moodle.zip"], ("Ann Ø", 10), ("Bo Li (9)", 10),
                             ("Bo Li (8)", 0, "no answer.h"))
            self.assertEqual(self.table("--inputs", "1", *pieces),
                             self.table("--inputs", "1", "./moodle.zip"))
            self.assert_rows([f"./{number}"], ("Ann Ø", 10), ("Bo Li (8)", 0, "no answer.h"),
                             ("Bo Li (9)", 10))

    def test_a_folder_of_the_whole_class(self):
        self.write({"r.csv": b"name,seed\nAnn,s1\nBo,s2", **below("class/Ann/", work(A, "s1")),
                    "class/Bo.zip": zipped(work(A, "s2", b";"))})
        self.assert_rows(["--roster", "./r.csv", "./class"], ("Ann", 10), ("Bo", 10))

    def test_a_date_in_a_name_is_no_download(self):
        self.write({"ann_2026_10_05.zip": zipped(work(A, "s1")),
                    "bo_2026_10_05.zip": zipped(work(A, "s2", b";"))})
        self.assert_rows(["./ann_2026_10_05.zip", "./bo_2026_10_05.zip"], ("ann_2026_10_05", 10),
                         ("bo_2026_10_05", 10))

    def test_folders_of_one_name(self):
        self.write({**below("x/w/", work(A, "s1")), **below("y/w/", work(A, "s2", b";")),
                    **below("z/w/", work(B, "s1"))})
        self.assert_rows(["./x/w", "./z/w"], ("w", 10), ("w", 10), ("w", 20))
        self.assert_rows(["./x/w", "./y/w"], (f"'{self.home}/x/w", 10), (f"'{self.home}/y/w", 10))


class Text(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(page)

    def handle_starttag(self, tag, _):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


class Tables(ClassTest):
    """Two exercises, from one download of Canvas's."""

    ARGUMENTS = ["--roster", "./r.csv", "--as", "1b,5a", "./submissions.zip"]

    def setUp(self):
        super().setUp()
        second = dict(zip(("answer-1.h", "homework-1.json"), work(B, "s1").values()))
        self.write({
            "r.csv": "name,seed,Email,ID number\nAnn Ø,s1,a@x,007\nBo Li,s2,b@x,8\n"
                     "=<i>/..,s3,c@x,9".encode(),
            "submissions.zip": zipped({
                **below("øann_11_501_", work(A, "s1")), **below("øann_11_502_", second),
                "libo_LATE_12_503_answer.h": b"// <script>\n" + work(A, "s1")["answer.h"],
                "guest_13_link.html": b""})})

    def test_our_own_has_totals(self):
        rows = self.assert_rows(
            self.ARGUMENTS, ("Ann Ø", 10, "'øann' were taken"), ("Ann Ø", 10, "answer-1.h"),
            ("Ann Ø", 20), ("Bo Li", 0, "late"), ("Bo Li", 0, "no answer.h"), ("Bo Li", 0),
            *[("'=<i>/..", 0, "Nothing")] * 2, ("'=<i>/..", 0),
            *[("guest", 0, "fits no one")] * 2, ("guest", 0))
        self.assertEqual([(row["exercise"], row["points"]) for row in rows[:3]],
                         [(A.id, "10"), (B.id, "10"), ("total", "20")])

    def test_for_an_import(self):
        self.assertEqual(self.table("--format", "moodle", *self.ARGUMENTS).splitlines(), [
            f"Name,Email address,ID number,{A.id},{B.id},Total", "Ann Ø,a@x,007,10,10,20",
            "Bo Li,b@x,8,0,0,0", "'=<i>/..,c@x,9,0,0,0"])
        self.assertEqual(self.table("--format", "canvas", *self.ARGUMENTS).splitlines(), [
            f"Student,ID,SIS User ID,SIS Login ID,Section,{A.id},{B.id}",
            "Points Possible,,,,,10,10", "Ann Ø,11,,,,10,10", "Bo Li,12,,,,0,0",
            "'=<i>/..,,,,,0,0"])
        self.assertRegex(self.errors.getvalue(), "(?s)same answer as Ann Ø.*guest: not in the tab")

    def test_pages_hold_text_and_name_no_one_else(self):
        self.table("--feedback", "./pages", *self.ARGUMENTS)
        pages = {path.name: Text(page.decode())
                 for path, page in contents(self.home / "pages").items()}
        self.assertEqual(sorted(pages), ["Ann_Ø.html", "Bo_Li.html", "guest.html", "i.html"])
        self.assertIn("Ann Ø: 20 of 20 points", pages["Ann_Ø.html"].text)
        self.assertIn("=<i>/..: 0 of 20", pages["i.html"].text)
        self.assertIn("found: // <script>", pages["Bo_Li.html"].text)
        self.assertNotRegex(pages["Bo_Li.html"].text, "Ann|s1")
        self.assertFalse({"i", "script"} & (pages["i.html"].tags | pages["Bo_Li.html"].tags))
        self.assert_refused("exists already", "grade", "--feedback", "pages", "submissions.zip")

    def test_a_handout_takes_none_of_it(self):
        for form in ("csv", "moodle", "canvas"):
            table = self.table("--format", form, "--feedback", f"./{form}", *self.ARGUMENTS)
            self.write({f"{form}.csv": table.encode()})
        self.assertEqual([path for path in contents(self.home)
                          if not holds_marks(self.home / path)], [])
        self.assertFalse(any(map(holds_marks, self.root.glob("step-*/measured/*.csv"))))


class Autograder(ClassTest):
    def test_its_archive_has_the_scripts_and_no_solution(self):
        self.write({"r.csv": b"name,seed\nAnn,s1\n"})
        self.assert_refused("'email'", "autograder", "1b", "a.zip", "--roster", "r.csv")
        self.assertRegex(self.course("autograder", "1b", "a.zip"), r"(?s)Ubuntu 22.04.*3.0GB")
        self.assert_refused("exists already", "autograder", "1b", "a.zip")
        with zipfile.ZipFile(self.home / "a.zip") as archive:
            for name in ("setup.sh", "run_autograder"):
                self.assertEqual(archive.getinfo(name).external_attr >> 16, 0o100755)
            self.assertEqual([archive.read(name).decode() for name in archive.namelist()
                              if name.endswith("/answer.h")], [A.answer.starter])

    def test_the_email_address_gives_the_seed(self):
        self.write(below("upload/", work(A, "s1")))
        bench, metadata = Bench(self.home, Conditions(1), False), self.home / "metadata.json"
        for email, score, words in (("A@x", 10, "^10 of 10"), ("b@x", 0, "the seed s2"),
                                    ("c@x", 10, "not on the roster")):
            metadata.write_text(json.dumps({"users": [{"email": email}]}))
            with mock.patch.object(Bench, "mark_answer", by_comparison):
                results = mark(bench, A, self.home / "upload", metadata,
                               "name,seed,email\nAnn,s1,a@x\nBo,s2,b@x").gradescope()
            self.assertEqual(results["score"], score)
            self.assertRegex(results["output"], words)

    def test_results_are_left_if_the_marking_breaks_down(self):
        """Here the system to mark in is an empty folder."""
        self.write({"source/exercise": b"1b", "source/roster.csv": b"", "debian/empty": b"",
                    "submission/answer.h": b"", "submission_metadata.json": b"{}"})
        script = self.root / "homework/gradescope/run_autograder"
        self.run_here("bash", "-c", '! AUTOGRADER_FOLDER=$PWD "$0"', script)
        results = json.loads((self.home / "results/results.json").read_text())
        self.assertEqual(results["score"], 0)
        self.assertIn("stopped before it was done", results["output"])

    def test_a_damaged_upload_gets_results_that_say_why(self):
        self.write({"upload/work.zip": b"PK"})
        self.course("check", "upload", "--as", "1b", "--json", "r.json", status=1)
        self.assertIn("work.zip is damaged", (self.home / "r.json").read_text())
        self.assert_refused("no folder", "check", "none", "--as", "1b", "--json", "r.json")
        self.assertIn("no folder", json.loads((self.home / "r.json").read_text())["output"])


if __name__ == "__main__":
    unittest.main()
