"""Each kind of fault is found in a small broken kernel, and not in its clean twin."""

import re
import unittest

from checking import FAULT, ROOT, run

KINDS = {
    "scratch race": ["read_after_write", "write_after_read", "sum_in_scratch", "same_iteration",
                     "by_rank", "whole_structs", "single_bytes"],
    "divergent barrier": ["early_return", "barrier_in_branch", "barrier_in_loop"],
    "unwritten scratch": ["add_to_unwritten"],
    "global race": ["scatter_without_atomics", "scatter_without_colours", "read_beside_atomics",
                    "stencil_in_place"],
    "out of bounds": ["past_scratch", "too_little_scratch", "past_view"],
    "wrong memory": ["host_pointer", "forgotten_mirror"],
}
CASES = {case: kind for kind, cases in KINDS.items() for case in cases}


def cited_lines(case):
    """The numbers of the lines that the function `case` marks."""
    source = (ROOT / "tests/races/faults.cc").read_text()
    function = re.search(rf"^void {case}\(.*?^}}", source, re.M | re.S)
    first = source[:function.start()].count("\n") + 1
    return [first + i for i, line in enumerate(function[0].splitlines()) if "// cited" in line]


class Faults(unittest.TestCase):
    def test_every_case_has_a_verdict(self):
        self.assertEqual(run("faults").stdout.split(), sorted(CASES))

    def test_clean_kernels_pass(self):
        for case in CASES:
            with self.subTest(case):
                result = run("faults", case, "clean")
                self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_broken_kernels_get_the_same_report_each_time(self):
        for case, kind in CASES.items():
            with self.subTest(case):
                result = run("faults", case, "broken")
                self.assertEqual(result.returncode, FAULT)
                self.assertRegex(result.stderr, rf"(?s)^fault: {kind}: .*\ncure: .+\n$")
                self.assertTrue(cited_lines(case))
                for line in cited_lines(case):
                    self.assertIn(f" tests/races/faults.cc:{line}: ", result.stderr)
                self.assertEqual(run("faults", case, "broken").stderr, result.stderr)

    def test_slips_that_would_give_wrong_numbers_in_silence(self):
        self.assertEqual(run("slips", "0").returncode, 0)
        kinds = [*["second submit"] * 3, *["nothing submitted"] * 2, "read after submit",
                 "unwritten scratch", "data of cells", "data of points"]
        for slip, kind in enumerate(kinds, 1):
            with self.subTest(slip):
                result = run("slips", str(slip))
                self.assertEqual(result.returncode, FAULT, result.stderr)
                self.assertRegex(result.stderr,
                                 rf"(?s)^fault: {kind}: .* tests/races/slips.cc:.*\ncure: .+\n$")

    def test_a_report_names_the_entry_and_both_teams(self):
        self.assertRegex(run("faults", "scatter_without_atomics", "broken").stderr,
                         r'(?s)entry 63 of the view "out".*Thread 63 of team 0.*Thread 0 of team 1')

    def test_a_race_between_two_threads_is_shown_before_one_between_two_iterations(self):
        self.assertIn("one thread did both", run("faults", "same_iteration", "broken").stderr)
        self.assertNotIn("one thread did both", run("faults", "write_after_read", "broken").stderr)


if __name__ == "__main__":
    unittest.main()
