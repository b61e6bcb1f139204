"""What the tests of the book share."""

import atexit
import functools
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LESSONS = [*sorted(main.parent for main in ROOT.glob("step-*/main.cc")), ROOT / "bridge"]
# The starts of a source's lines that no listing shows.
UNLISTED = ("//:", "//>", "//<")
# A source with a fold before its first code, one inside a class, and one that runs to its end.
FOLDED = """/// @file
//> Preliminaries
#pragma once
//<
//: ## Boxes
namespace course {
struct Box {
  double h;
  //> A `Box` in a hurry
  //: A zebra.
  //:
  //: ## Cached
  //: It keeps its volume, $h^3$.
  double cache = 0; // a remark
  // Only a remark.
  bool valid = false;
  //<
}; // unfolded
//> Lids
/// A lid.
struct Lid {};
}
"""


def weave(source, output, *options):
    return subprocess.run([sys.executable, ROOT / "doc/book/weave.py", source, output, *options],
                          capture_output=True, text=True)


@functools.cache
def the_book(*options):
    """The folder of the course's book, and how its weaving ended. All tests of a run share it."""
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    return Path(folder.name), weave(ROOT, folder.name, *options)


def make_slides(source, output):
    return subprocess.run([sys.executable, ROOT / "doc/slides/make.py", source, output],
                          capture_output=True, text=True)


@functools.cache
def the_slides():
    """The folder of the course's slides, and how their making ended."""
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    return Path(folder.name), make_slides(ROOT, folder.name)
