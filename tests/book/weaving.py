"""What the tests of the book share."""

import atexit
import functools
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LESSONS = [*sorted(main.parent for main in ROOT.glob("step-*/main.cc")), ROOT / "bridge"]


def weave(source, output, *options):
    return subprocess.run([sys.executable, ROOT / "doc/book/weave.py", source, output, *options],
                          capture_output=True, text=True)


@functools.cache
def the_book(*options):
    """The folder of the course's book, and how its weaving ended. All tests of a run share it."""
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    return Path(folder.name), weave(ROOT, folder.name, *options)
