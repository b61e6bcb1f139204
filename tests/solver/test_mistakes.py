"""Each kind of mistake ends step 5 with the right status, and a line or two that name it."""

import unittest

from running import MESHES, SAMPLES, SolverTest


class Mistakes(SolverTest):
    def test_options_and_parameters(self):
        self.assert_ends(2, ["--degre", 2], "--degree")
        self.assert_ends(2, ["--degree", 9], "1 to 8")
        self.assert_ends(2, ["--dim", 1], "2 to 3")
        (self.folder / "a.prm").write_text("set cylces = 2\n")
        self.assert_ends(2, ["--prm", "a.prm"], "a.prm", "'cycles'")

    def test_expressions(self):
        for option in ("--coefficient", "--rhs", "--boundary", "--exact", "--refine-where"):
            self.assert_ends(2, [option, "sin(x"], option, "'sin(x'", "parenthesis")
            self.assert_ends(2, [option, "sqrt(0.5-x)"], option, "'sqrt(0.5-x)'", "NaN at (")

    def test_files_that_are_missing_empty_or_cut_off(self):
        (self.folder / "empty.msh").touch()
        (self.folder / "cut.msh").write_bytes((MESHES / "plate.msh").read_bytes()[:9000])
        for option in ("--mesh", "--prm"):
            self.assert_ends(2, [option, "lost.msh"], "lost.msh", "No such file")
            self.assert_ends(2, [option, "empty.msh"], "is empty")
        self.assert_ends(2, ["--mesh", "cut.msh"], "cut off")

    def test_meshes_that_we_cannot_use(self):
        self.assert_ends(2, ["--mesh", SAMPLES / "square-order3.msh"], "third order", "Order = 2")
        self.assert_ends(2, ["--mesh", SAMPLES / "plate-triangles.msh"], "triangles", "recombine")
        self.assert_ends(2, ["--mesh", SAMPLES / "tangled.msh"], "inverted at (1.9, 1.9)")

    def test_paths_that_cannot_be_written_are_found_before_the_solve(self):
        (self.folder / "file").touch()
        for options in (["--json", "nowhere/r.json"], ["--output", "file"]):
            self.assert_ends(2, options, options[1], "cannot be written")
            self.assertEqual(self.start(*options).stdout, "")

    def test_problems_that_are_too_large(self):
        for option in ("--refinements", "--cycles"):
            self.assert_ends(2, [option, 14], "too large", "GB", "32-bit")

    def test_running_out_of_memory_anyway(self):
        for megabytes in (350, 500, 650):
            with self.subTest(megabytes):
                result = self.shell(f'ulimit -d {megabytes}000; "$0" --refinements=6 --cycles=1')
                self.assertEqual((result.returncode, len(result.stderr.splitlines())), (1, 1),
                                 result.stderr)
                self.assertIn("the memory ran out", result.stderr)

    def test_data_that_overflow_are_not_taken_for_solved(self):
        self.assert_ends(1, ["--boundary=1e300", "--coefficient=1e300"], "range of double")

    def test_data_that_underflow_are_not_taken_for_zero(self):
        for options in (["--rhs=1e-300"], ["--rhs=1e-307*1e-16*x"],
                        ["--rhs=0", "--boundary=1e-300*y"]):
            self.assert_ends(2, options, "range of double", "units")
        [plain] = self.solve("--cycles=1")
        for f in (1e-200, 1e-120, 0, 1e200):
            [cycle] = self.solve(f"--rhs={f}", "--cycles=1")
            self.assertAlmostEqual(cycle["norm"], f * plain["norm"], delta=1e-9 * f * plain["norm"])

    def test_cells_that_their_coordinates_cannot_tell_apart(self):
        self.assert_ends(2, ["--mesh", SAMPLES / "far-square.msh", "--degree=1", "--cycles=29",
                             "--refine=adaptive", "--rhs=0",
                             "--boundary=((x-500000)^2+(y-5400000)^2)^0.01"], "1e-13", "(500000")

    def test_a_failed_solve_names_its_cause_and_keeps_earlier_results(self):
        results = ["--cycles=2", "--json=r.json", "--output=."]
        self.assertEqual(self.start(*results).returncode, 0)
        before = {file: file.read_bytes() for file in self.folder.iterdir()}
        self.assert_ends(1, [*results, "--coefficient=-2000", "--refinements=2"],
                         "residual", "coefficient is negative")
        self.assert_ends(2, [*results, "--degree=2", "--refine-where=log(x-0.5)"], "NaN")
        self.assertEqual({file: file.read_bytes() for file in before}, before)


if __name__ == "__main__":
    unittest.main()
