"""No file of the build includes both sides. With only one Kokkos, the compiler lets that pass.

usage: test_sides.py BUILD
"""

import re
import subprocess
import sys
import tempfile
import unittest
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv[1]).resolve()


@cache
def sides_of(file):
    """The libraries that one of our files includes by itself."""
    return set(re.findall(r'^#\s*include\s*[<"](deal\.II|Kokkos)', file.read_text(), re.M))


def on_both_sides(build, top):
    """The sources below `top` whose objects have needed both, and the number of all objects."""
    listing = subprocess.run(["ninja", "-t", "deps"], cwd=build, capture_output=True, text=True,
                             check=True).stdout
    # A newer CMake also records what each program was linked from.
    objects = [block.splitlines()[1:] for block in listing.split("\n\n")
               if re.match(r".*\.o: .*\(VALID\)", block)]
    found = []
    for needs in objects:
        files = [build / line.strip() for line in needs]
        ours = [file for file in files if file.is_relative_to(top) and file.exists()]
        if len(set().union(*map(sides_of, ours))) == 2:
            found.append(ours[0].relative_to(top).as_posix())
    return found, len(objects)


class Sides(unittest.TestCase):
    def test_the_course(self):
        found, n_objects = on_both_sides(BUILD, ROOT)
        self.assertGreater(n_objects, 30)
        # The bridge is there to meet deal.II's own Kokkos code.
        self.assertEqual([source for source in found if not source.startswith("bridge/")], [])

    def test_a_file_that_reaches_the_other_side_through_a_header(self):
        top = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        (top / "deal.II").mkdir()
        for name, text in {
            "deal.II/tria.h": "", "Kokkos_Core.hpp": "", "tensor.h": "#include <Kokkos_Core.hpp>\n",
            "good.cc": '#include "tensor.h"\n',
            "bad.cc": '#include "tensor.h"\n#include <deal.II/tria.h>\n',
            "build.ninja": "rule cc\n  command = c++ -I. -MD -MF $out.d -c $in -o $out\n"
                           "  depfile = $out.d\n  deps = gcc\n"
                           "build good.o: cc good.cc\nbuild bad.o: cc bad.cc\n",
        }.items():
            (top / name).write_text(text)
        subprocess.run(["ninja"], cwd=top, capture_output=True, check=True)
        self.assertEqual(on_both_sides(top, top), (["bad.cc"], 2))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
