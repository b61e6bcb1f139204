"""What no GPU would compile is found, and nothing else."""

import os
import re
import shutil
import unittest

from commands import ROOT, CommandTest

from homework.call_graph import CallGraph
from homework.host_calls import find_faults


class HostCalls(CommandTest):
    def test_each_marked_line_is_found_and_no_other(self):
        answer = self.home / "answer.h"
        shutil.copy(ROOT / "tests/homework/kernels/answer.h", answer)
        (self.home / "check.cc").write_text(
            '#include "answer.h"\nvoid check() { course::answer::launch(); }\n')
        compiler = os.environ.get("CXX", "c++")
        self.run_here(compiler, "-std=c++17", "-fPIC", "-gdwarf-4", "-ffunction-sections", "-c",
                      f"-I{ROOT}/homework/marking/marked", f"-I{ROOT}/support/races/kokkos",
                      self.home / "check.cc")
        self.run_here(compiler, "-shared", "check.o", "-o", "check.so")

        faults = find_faults(CallGraph(self.home / "check.o", self.home / "check.so"), self.home)
        lines = answer.read_text().splitlines()
        expected = [(number, match[1]) for number, line in enumerate(lines, 1)
                    if (match := re.search("// HOST (.*)", line))]
        self.assertEqual(len(faults), len(expected), faults)
        for fault, (number, words) in zip(faults, expected):
            self.assertIn(words, fault.what)
            # Compilers differ on whether a function starts at its name or at its brace.
            self.assertIn(fault.place.line - number, (0, 1) if "calls" in words else (0,))


if __name__ == "__main__":
    unittest.main()
