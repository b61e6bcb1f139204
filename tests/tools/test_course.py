"""What ./course installs, builds and runs."""

import contextlib
import os
import pty
import subprocess
import unittest

from fake_machine import OnFakeMachine

NINJA = """[0/2] Re-checking globbed directories...
[1/2] Building CXX object a.o
a.cc:1: warning: odd
[2/2] Linking CXX executable a
"""


class Course(OnFakeMachine):
    def setUp(self):
        super().setUp()
        for n in range(1, 8):
            self.write(f"step-0{n}-a/CMakeLists.txt", "")
            self.write(f"step-0{n}-a/expected-output", f"step {n}\n")
            self.program(f"build/release/bin/step-0{n}", f'echo step {n} "$@"')
            self.write(f"step-0{n}-a/runs.conf", "default = yes\n" if n <= 5 else "ranks = 2\n")

    def test_run_builds_and_compares_the_first_five_steps(self):
        result = self.course("run")
        self.assertEqual((result.returncode, result.stdout.count("agrees")), (0, 5))
        self.assertIn("--target step-01 step-02 step-03 step-04 step-05\n", self.calls())

    def test_run_builds_one_step_alone_and_fails_on_other_output(self):
        self.write("step-01-a/expected-output", "step 9\n")
        self.assertEqual(self.course("run", "1").returncode, 1)
        self.assertIn("--target step-01\n", self.calls())

    def let_the_build_say(self, words, status=0):
        self.program("bin/cmake", f"[ $1 != --build ] || {{ printf '{words}'; exit {status}; }}")

    def test_a_build_shows_one_line_and_keeps_the_rest_in_a_log(self):
        self.let_the_build_say(NINJA)
        result = self.course("run")
        self.assertEqual((result.returncode, result.stderr), (0, "Building steps 1 to 5 ...\n"))
        self.assertNotIn("odd", result.stdout)
        self.assertEqual((self.top / "build/release/build.log").read_text(), NINJA)

    def test_on_a_terminal_that_line_counts_in_place(self):
        self.let_the_build_say(NINJA)
        screen, terminal = pty.openpty()
        subprocess.run([self.top / "course", "run", "2"], env=self.environment, check=True,
                       stdout=subprocess.DEVNULL, stderr=terminal)
        os.close(terminal)
        shown = b""
        with open(screen, "rb", buffering=0) as file, contextlib.suppress(OSError):
            while more := file.read(1000):
                shown += more
        states = ("", " 1 of 2", " 2 of 2", " done")
        self.assertEqual(shown.decode().replace("\x1b[K", "").split("\r"),
                         [*(f"Building step 2 ...{state}" for state in states), "\n"])

    def test_a_failed_build_shows_all_that_the_compiler_said_and_runs_nothing(self):
        errors = "".join(f"a.cc:{n}: error: wrong\n" for n in range(3000))
        self.let_the_build_say(NINJA + errors, status=2)
        result = self.course("run", "1")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertEqual(result.stderr, f"Building step 1 ...\na.cc:1: warning: odd\n{errors}"
                         "error: the build failed. Start with the first error above.\n")

    def test_with_options_nothing_is_compared(self):
        result = self.course("run", "5", "--", "--rhs", "x * y")
        self.assertEqual((result.returncode, result.stdout), (0, "step 5 --rhs x * y\n"))

    def test_step_6_runs_on_two_ranks(self):
        self.program("bin/mpirun", 'shift 2; exec "$@"')
        self.assertEqual(self.course("run", "6").returncode, 0)
        self.assertRegex(self.calls(), "mpirun -n 2 .*/step-06\n")

    def test_a_step_past_9_runs_on_the_ranks_that_it_declares(self):
        self.write("step-12-x/CMakeLists.txt", "")
        self.write("step-12-x/expected-output", "twelve\n")
        self.write("step-12-x/runs.conf", "# ranks = 4\r\nraces = --ranks=5\r\n ranks=3 \r")
        self.program("build/release/bin/step-12", "echo twelve")
        self.assertIn("Debian names: openmpi-bin", self.course("run", "12").stderr)
        self.program("bin/mpirun", 'shift 2; exec "$@"')
        for name in "12", "step-12":
            result = self.course("run", name)
            self.assertEqual((result.returncode, result.stderr), (0, "Building step 12 ...\n"))
        self.assertRegex(self.calls(), "(?s)--target step-12\n.*mpirun -n 3 [^\n]*/step-12\n")
        self.assertIn("there is no step 10.", self.course("run", "10").stderr)

        self.program("bin/cmake", "echo '-- Skipping step 12: no luck.'")
        self.assertEqual(self.course("run", "12").stderr, "error: Skipping step 12: no luck.\n")
        self.assertEqual(self.course("run", "1").returncode, 0)

    def test_the_bridge_runs_by_its_name(self):
        self.write("bridge/CMakeLists.txt", "")
        self.write("bridge/expected-output", "across\n")
        self.program("build/release/bin/bridge", "echo across")
        self.assertIn("agrees with bridge/expected-output", self.course("run", "bridge").stdout)
        self.assertIn("--target bridge\n", self.calls())

    def test_a_program_that_cmake_skips_gives_its_reason_in_one_line(self):
        self.write("bridge/CMakeLists.txt", "")
        self.program("bin/cmake", "echo '-- Skipping step 3: no luck.'\n"
                                  "echo '-- Skipping the bridge: too old.'")
        for name, reason in (("3", "step 3: no luck"), ("bridge", "the bridge: too old")):
            result = self.course("run", name)
            self.assertEqual((result.returncode, result.stderr),
                             (2, f"error: Skipping {reason}.\n"))
        self.assertNotIn("--build", self.calls())
        self.assertEqual(self.course("run", "1").returncode, 0)

    def test_a_build_is_set_up_again_only_for_another_target_or_kokkos(self):
        self.write("build/release/build.ninja", "build step-01: phony bin/step-01\n")
        self.write("build/release/CMakeCache.txt",
                   "BUILD_TESTING:BOOL=ON\nBUILD_TESTING:BOOL=OFF\nKokkos_ROOT:PATH=/a\n")
        for step, kokkos, expected in (("1", "", False), ("1", "/a", False), ("1", "/b", True),
                                       ("2", "", True)):
            with self.subTest(step=step, kokkos=kokkos):
                self.write("calls", "")
                self.assertEqual(self.course("run", step, Kokkos_ROOT=kokkos).returncode, 0)
                self.assertEqual("--preset" in self.calls(), expected)

    def test_the_memory_limits_the_jobs(self):
        self.program("bin/nproc", "echo 16")
        for megabytes, jobs in ((1000, 1), (4100, 2)):
            self.program("bin/getconf", f'[ "$1" = PAGESIZE ] && echo 1000000 || echo {megabytes}')
            self.course("run", "1")
            self.assertIn(f"--parallel {jobs} ", self.calls())

    def install_the_books_tools(self):
        self.program("bin/doxygen")
        self.write("katex.min.js", "")
        self.write("lunr.js", "")
        self.write("remark.js", "")
        self.environment.update(dict.fromkeys(
            ["KATEX_DIR", "LUNR_DIR", "DOXYGEN_AWESOME_DIR", "REMARK_DIR"], str(self.top)))

    def test_the_slides_need_their_library_and_neither_doxygen_nor_a_build(self):
        self.install_the_books_tools()
        self.write("doc/slides/make.py", "import sys; print(sys.argv[2:])")
        for name in "doxygen", "c++", "cmake":
            (self.top / "bin" / name).unlink()
        self.assertEqual(self.course("slides").stdout, f"['{self.top}/build/slides']\n")
        self.assertIn("Debian names: chromium", self.course("slides", "--pdf").stderr)
        (self.top / "remark.js").unlink()
        self.assertIn("Debian names: libjs-remark-slide.", self.course("slides").stderr)

    def test_the_exam_and_the_autograder_get_their_arguments(self):
        self.install_the_books_tools()
        for name in "exam", "homework":
            self.write(f"{name}/__init__.py", "")
            self.write(f"{name}/__main__.py", f"import sys; print('{name}', sys.argv[1:])")
        self.assertEqual(self.course("exam", "a b").stdout, "exam ['a b']\n")
        self.assertEqual(self.course("autograder", "1a").stdout,
                         "homework ['autograder', '1a']\n")

    def test_only_the_pdf_needs_chromium(self):
        self.install_the_books_tools()
        self.write("doc/book/weave.py", "import sys; print(sys.argv[3:])")
        self.assertEqual(self.course("book").stdout, "[]\n")
        self.assertIn("Debian names: chromium", self.course("book", "--pdf").stderr)
        self.program("bin/chromium")
        self.program("bin/unshare")
        self.assertEqual(self.course("book", "--pdf").stdout, "['--pdf']\n")

    def test_slow_tests_run_only_with_all(self):
        self.install_the_books_tools()
        for name in "mpirun git node chromium unshare pdftotext ctest".split():
            self.program(f"bin/{name}")
        for name in "gtest/gtest.h", "gmock/gmock.h":
            self.write(f"dealii/include/{name}", "")
        self.environment["COURSE_PYTHON"] = "git"  # Any program that succeeds.
        self.course("test", "--all")
        self.assertRegex(self.calls(), "ctest (?!.*slow)")
        self.let_the_build_say(NINJA)
        self.assertEqual(self.course("test").stderr, "Building the steps and the tests ...\n")
        self.assertRegex(self.calls(), "ctest .*--label-exclude slow")

    def install_apt(self):
        self.program("bin/apt-get")
        self.program("bin/dpkg")
        self.program("bin/sudo", 'exec "$@"')

    def test_only_what_is_missing_is_installed(self):
        (self.top / "bin/ninja").unlink()
        self.install_apt()
        result = self.course("run", "1")
        self.assertEqual(result.stderr, "Installing with apt: ninja-build\nBuilding step 1 ...\n")
        self.assertIn("install --yes --no-install-recommends ninja-build\n", self.calls())

    def test_an_installation_that_was_cut_short_goes_on(self):
        (self.top / "bin/ninja").unlink()
        self.install_apt()
        tidy = f"'{self.top}/tidy'"
        self.program("bin/dpkg", f"[ $1 != --configure ] || : >{tidy}; exit 1")
        self.program("bin/apt-get", f"[ -e {tidy} ]")
        result = self.course("run", "1")
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_vtk_is_installed_when_a_file_first_needs_it(self):
        self.install_apt()
        prm = self.write("a.prm", "set mesh = my part.vtk # from ParaView\n")
        for option, expected in (("--mesh=a.msh", False), ("--mesh=a.VTU", True),
                                 (f"--prm={prm}", True)):
            result = self.course("run", "5", "--", option, COURSE_PYTHON="false")
            self.assertEqual("python3-vtk9" in result.stderr, expected, option)

    def test_without_apt_what_is_missing_is_named(self):
        (self.top / "bin/python3").unlink()
        result = self.course("run", "6")
        self.assertEqual((result.returncode, self.calls()), (1, ""))
        self.assertIn("python3", result.stderr)

    def test_homework_runs_where_the_caller_stands(self):
        self.write("homework/__init__.py", "")
        self.write("homework/__main__.py", "import os, sys; print(os.getcwd(), sys.argv[1:])")
        here = self.write("student/homework/__init__.py", "").parents[1]
        result = self.course("hint", "my work", cwd=here)
        self.assertEqual(result.stdout, f"{here} ['hint', 'my work']\n")

    def test_a_new_project_needs_mpi_and_json_and_an_exercise_neither(self):
        self.write("homework/__init__.py", "")
        self.write("homework/__main__.py", "import sys; print(sys.argv[1:])")
        self.assertIn("\n  new DIR ", self.course("help").stdout)
        self.assertIn("Debian names: openmpi-bin.", self.course("new", "mine").stderr)
        self.program("bin/mpirun")
        self.assertEqual(self.course("new", "mine").stdout, "['new', 'mine']\n")
        self.remove_json()
        for arguments in ("new", "mine"), ("run", "5"):
            self.assertIn("Debian names: nlohmann-json3-dev.", self.course(*arguments).stderr)
        self.assertEqual(self.course("check", "work").stdout, "['check', 'work']\n")

    def test_bad_input_is_refused_before_anything_is_done(self):
        for arguments in ("fly", "run 9", "run 0", "run 100",
                          "run five", "run 5 --degree 2", "run -- --degree 2", "test quick",
                          "book pdf", "slides 3"):
            with self.subTest(arguments=arguments):
                result = self.course(*arguments.split())
                self.assertEqual((result.returncode, self.calls()), (2, ""))
                self.assertRegex(result.stderr, r"\Aerror: .*\n\Z")


if __name__ == "__main__":
    unittest.main()
