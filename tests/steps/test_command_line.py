"""What the command line of every step does. The environment's STEP names the program."""

import os
import re
import subprocess
import unittest
from pathlib import Path

LAUNCH = Path(__file__).resolve().parents[2] / "tools/launch"


def run(*options):
    return subprocess.run([LAUNCH, os.environ["STEP"], *options], capture_output=True, text=True,
                          stdin=subprocess.DEVNULL)


class CommandLine(unittest.TestCase):
    def test_help_shows_the_usage_once(self):
        result = run("--help")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        self.assertEqual(result.stdout.lower().count("usage:"), 1, result.stdout)

    def test_an_unknown_option_is_named_in_a_line_or_two(self):
        result = run("--no-such-option")
        self.assertEqual(result.returncode, 2, result.stderr)
        self.assertIn("no-such-option", result.stderr)
        # A paragraph between two rules is mpirun's.
        ours = re.sub(r"(?ms)^-{70,}$.*?^-{70,}\n", "", result.stderr)
        self.assertLessEqual(len(ours.splitlines()), 2, result.stderr)


if __name__ == "__main__":
    unittest.main()
