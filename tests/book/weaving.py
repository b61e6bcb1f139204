"""What the tests of the book share."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LESSONS = [*sorted(main.parent for main in ROOT.glob("step-*/main.cc")), ROOT / "bridge"]


def weave(source, output):
    return subprocess.run([sys.executable, ROOT / "doc/book/weave.py", source, output],
                          capture_output=True, text=True)


class WithBook(unittest.TestCase):
    """Tests of the course's book, which they find in the folder `book`."""

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.book = Path(folder.name)
        cls.result = weave(ROOT, cls.book)
