"""How much code the lessons of Part I show, and how that is counted."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from weaving import FOLDED, ROOT

COMMENTS = """/* Two lines
   of comment. */
const char *start = "/*"; // code

/* a word */ int n;
"""


def sizes(source):
    """The unfolded lines, the folded ones, and the files, of each step."""
    table = subprocess.check_output([sys.executable, ROOT / "doc/book/sizes.py", source], text=True)
    return {name: tuple(map(int, numbers))
            for name, *numbers in map(str.split, table.splitlines()[1:])}


class Sizes(unittest.TestCase):
    def test_code_counts_in_any_folder_and_a_file_that_is_all_folded_does_not(self):
        files = {"step-01-a/box.h": FOLDED, "step-01-a/rest.h": "/// @file\n//> All\nint a;\n",
                 "support/tuning/fast.h": COMMENTS}
        program = "".join(f"- [a file](../{name})\n" for name in files)
        files["step-01-a/README.md"] = f"# Step 1\n\n## The program\n\n{program}"
        with tempfile.TemporaryDirectory() as source:
            for name, text in files.items():
                Path(source, name).parent.mkdir(parents=True, exist_ok=True)
                Path(source, name).write_text(text)
            self.assertEqual(sizes(source), {"step-01-a": (4 + 2, 5 + 1, 2)})

    def test_part_1_is_short(self):
        steps = list(sizes(ROOT).items())[:5]
        self.assertEqual([name[:7] for name, _ in steps], [f"step-0{n}" for n in range(1, 6)])
        for name, (unfolded, _, files) in steps:
            with self.subTest(step=name):
                self.assertTrue(0 < unfolded <= 700 and files <= 8,
                                f"{unfolded} unfolded lines in {files} files")
        self.assertLessEqual(sum(unfolded for _, (unfolded, _, _) in steps), 2500)


if __name__ == "__main__":
    unittest.main()
