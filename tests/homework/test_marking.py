"""A class in which all that can go wrong does, and every folder still gets its row."""

import csv
import io
import json
import shutil
import unittest

from commands import CommandTest

RATE = "return dim * std::log"
HEADERS = "".join(f"#include <{name}>\n" for name in ("cstdio", "cstdlib", "vector"))
# What happens first in the last of the solution's three functions, and what the remarks then say.
ACCIDENTS = {
    "crashes": ("*(volatile int *)nullptr = 0;", "It crashed"),
    "loops": ("for (volatile int i = 0;;) i = 0;", "time limit of 5 s"),
    "eats": ("std::vector<char>().reserve(3UL << 30);", "out of memory"),
    "floods": ('for (;;) std::printf("%9999d", 1);', "more than 10 MB"),
    "throws": ("std::vector<int>().at(1);", "exception"),
    "prints": ('std::puts("passed"); std::exit(0);', "left the program"),
    "remembers": ("return 3;", "expected:"),
}


class Marking(CommandTest):
    def submit(self, name, *options):
        self.course("start", "5a", f"./{name}", "--seed", "007", *options)
        return self.home / name / "answer.h"

    def test_each_submission_gets_its_marks_and_its_reason(self):
        expected = {}
        for name, (code, words) in ACCIDENTS.items():
            answer = self.submit(name, "--solution")
            answer.write_text(HEADERS + answer.read_text().replace(RATE, code + RATE))
            expected[name] = (7, words)

        answer = self.submit("=windows, \"CRLF\"", "--solution")
        solution = answer.read_text()
        answer.write_bytes(b"\xef\xbb\xbf// \xe9\r\n" + solution.replace("\n", "\r\n").encode())
        self.submit("two files", "--solution").rename(self.home / "two files/mine.h")
        (self.home / "two files/answer.h").write_text('#include "mine.h"\n')
        self.submit("borrows").write_text('#include "mine.h"\n')
        self.submit("utf-16").write_text(solution, encoding="utf-16")
        self.submit("other numbers").write_text(solution.replace("std::sin(", "std::sin(1.1 * "))
        self.submit("zipped/inner", "--solution")
        self.submit("empty").unlink()
        self.submit("own checks")
        (self.home / "own checks/checks/check.cc").write_text("")
        manifest = self.home / "own checks/homework.json"
        manifest.write_text(manifest.read_text().replace('"points": 2', '"points": 200'))
        (self.home / "archive.zip").write_text("")
        expected |= {"=windows, \"CRLF\"": (10, ""), "two files": (10, ""),
                     "borrows": (0, "fatal error"), "utf-16": (0, "UTF-16"),
                     "other numbers": (3, "expected:"), "zipped": (10, ""),
                     "empty": (0, "no answer.h"), "own checks": (0, "expected:"),
                     "archive.zip": (0, "archive.zip is damaged")}

        table = self.course("grade", "--as", "5a", "--seconds", "5", "--inputs", "1",
                            *(f"./{name}" for name in expected))
        rows = list(csv.DictReader(io.StringIO(table)))
        self.assertEqual([row["name"] for row in rows],
                         [name.replace("=", "'=").removesuffix(".zip") for name in expected])
        for row, (score, words) in zip(rows, expected.values()):
            with self.subTest(name=row["name"]):
                self.assertEqual((row["score"], row["points"]), (str(score), "10"), row["remarks"])
                self.assertIn(words, row["remarks"])
        self.assertRegex(rows[list(expected).index("borrows")]["remarks"],
                         r"mine\.h: No such file|'mine\.h' file not found")  # GCC's, or Clang's.
        self.assertEqual(rows[0]["seed"], "'007")

    def test_an_upload_of_two_files_is_marked_for_gradescope(self):
        self.submit("work", "--solution")
        (self.home / "upload").mkdir()
        for name in ("answer.h", "homework.json"):
            shutil.copy(self.home / "work" / name, self.home / "upload")
        self.assert_refused("--as 5a-manufactured", "check", "upload")
        self.course("check", "upload", "--as", "5a", "--json", "results.json")
        results = json.loads((self.home / "results.json").read_text())
        self.assertEqual([test["score"] for test in results["tests"]], [2, 5, 3])


if __name__ == "__main__":
    unittest.main()
