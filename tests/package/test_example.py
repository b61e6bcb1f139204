"""The example project works outside the checkout, however the course has reached it. So do the
programs of release 1.0.

usage: test_example.py BUILD [TEST...]
"""

import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(sys.argv[1]).resolve()
STEPS = sorted(path.name for path in (BUILD / "bin").glob("step-[0-9][0-9]"))
RELEASED = ROOT / "tests/homework/release-1.0"

FETCH = """include(FetchContent)
FetchContent_Declare(MatrixFreeCourse GIT_REPOSITORY {url} GIT_TAG main OVERRIDE_FIND_PACKAGE)
"""


class Example(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory(suffix=" with spaces")
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)
        self.project = self.home / "project"

    def call(self, *command):
        result = subprocess.run(command, cwd=self.home, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout[-3000:] + result.stderr[-3000:])
        return result.stdout

    def solves(self, *options):
        # To optimise more would take longer than the solve.
        self.call("cmake", "-S", self.project, "-B", "build", "-G", "Ninja",
                  "-DCMAKE_BUILD_TYPE=None", "-DCMAKE_CXX_FLAGS=-Og", "-DCOURSE_NATIVE=OFF",
                  *options)
        self.build()
        self.assertEqual([path.name for path in (self.home / "build").rglob("bin/*")
                          if path.is_file()], ["fibres"])
        alone = self.call("build/bin/fibres")
        self.converges(alone)
        self.agrees_on_two_ranks_in_few_iterations(alone)

    def agrees_on_two_ranks_in_few_iterations(self, alone):
        shared = self.call("mpirun", "--oversubscribe", "-n", "2", "build/bin/fibres")
        self.assertEqual(re.findall(r"L2 error \S+", shared), re.findall(r"L2 error \S+", alone))
        self.assertLessEqual(max(map(int, re.findall(r"(\d+) iterations", alone + shared))), 10)
        pieces = re.findall(r'Piece Source="(.*?)"', (self.home / "fibres.pvtu").read_text())
        self.assertEqual([(self.home / piece).exists() for piece in pieces], [True, True])

    def build(self):
        self.assertNotIn("warning:", self.call("cmake", "--build", "build", "--parallel", "2"))

    def converges(self, output):
        coarse, fine = map(float, re.findall(r"L2 error (\S+)", output))
        self.assertGreater(coarse / fine, 2**4)  # The order of Q3.
        self.assertLess(fine, 1e-4)

    def released_programs_work(self):
        """They take the example's place, so that only what differs from it is compiled."""
        for old in (RELEASED / "example").iterdir():
            new = self.project / old.name
            if not new.exists() or new.read_bytes() != old.read_bytes():
                new.write_bytes(old.read_bytes())
        shutil.copytree(RELEASED / "5b", self.project / "5b")
        shutil.copytree(ROOT / "homework/marking", self.project / "5b/homework/marking")
        with open(self.project / "CMakeLists.txt", "a") as lists:
            lists.write("add_subdirectory(5b)\n")
        self.build()
        self.converges(self.call("build/bin/fibres"))
        check, = (self.home / "build").rglob("bin/check")
        self.assertEqual(self.call(check), "plane: passed\nsolid: passed\nstored: passed\n")

    def works_from(self, prefix):
        self.assertEqual(sorted(path.name for path in (prefix / "bin").iterdir()), STEPS)
        self.call(sys.executable, ROOT / "tools/compare_output.py",
                  ROOT / "step-01-tensor/expected-output", prefix / "bin/step-01")
        self.assertIn(str(prefix), self.call("ldd", prefix / "bin/step-05"))
        shutil.copytree(prefix / "share/matrix-free-course/example", self.project)
        self.solves(f"-DCMAKE_PREFIX_PATH={prefix}")

    def test_it_is_short(self):
        lines = [line.strip() for path in (ROOT / "example").iterdir()
                 for line in path.read_text().splitlines()]
        self.assertLessEqual(sum(bool(line) and not line.startswith("//") for line in lines), 80)

    def test_an_installation_that_was_moved(self):
        self.call("cmake", "--install", BUILD, "--prefix", self.home / "first")
        self.works_from((self.home / "first").rename(self.home / "second"))
        if RELEASED.parent.exists():  # A handout has no tests that hold solutions.
            self.released_programs_work()

    def test_the_debian_package(self):
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.home / "out")
        package, = self.home.glob("out/*.deb")
        depends = self.call("dpkg-deb", "--field", package, "Depends")
        self.assertIn("libdeal.ii-dev", depends)
        self.assertIn("nlohmann-json3-dev", depends)
        self.assertRegex(depends, r"libdeal\.ii-\d")
        self.call("dpkg-deb", "--extract", package, "unpacked")
        self.works_from(self.home / "unpacked/usr")

    def test_a_git_repository_of_the_source_archive(self):
        self.call("cpack", "--config", BUILD / "CPackSourceConfig.cmake", "-B", self.home / "out")
        with tarfile.open(next(self.home.glob("out/*.tar.gz"))) as archive:
            archive.extractall(self.home / "unpacked")
        course, = self.home.glob("unpacked/*")
        self.assertEqual([name for name in ("build", ".git", "course") if (course / name).exists()],
                         ["course"])
        for command in (["init", "--initial-branch=main"], ["add", "."], ["commit", "-m", "All"]):
            self.call("git", "-C", course, "-c", "user.name=Test", "-c", "user.email=", *command)
        shutil.copytree(course / "example", self.project)
        lists = self.project / "CMakeLists.txt"
        fetch = FETCH.format(url=course.as_uri())
        lists.write_text(lists.read_text().replace("find_package(", fetch + "find_package("))
        self.solves()


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1] + sys.argv[2:])
