"""Results do not depend on the units of the data or of the mesh, nor on where the mesh lies."""

import os
import random
import re
import unittest

from grids import block, gmsh_file
from running import SAMPLES, SolverTest

# The unit of length, the mesh's origin, and the unit of u.
CORNERS = [(1e-9, 0, 1e-100), (1e-9, 0, 1e100), (1e5, 0, 1e100), (1e5, 0, 1e-100),
           (0.7, 5412345.678, 1e40)]


def units(seed):
    dice = random.Random(seed)
    return CORNERS + [(10**dice.uniform(-9, 5), 0, 10**dice.uniform(-100, 100)) for _ in range(2)]


class Units(SolverTest):
    """With MULTIGRID in the environment, STEP is step 7."""

    def problem(self, dim, length, origin, unit, **formulas):
        """A bent L, with formulas in X, Y and Z from 0 to 1."""
        cells = block(*[(0, 0.5, 1)] * dim)[:-1]
        (self.folder / "a.msh").write_text(gmsh_file(cells, move=lambda x, y, *z: [
            origin + length * value for value in (x + 0.1 * x * y, y, *z)]))
        scales = {"coefficient": length**-2, "rhs": unit / length**2}
        return ["--mesh=a.msh", "--refinements=0", *(
            f"--{name}={scales.get(name, unit)!r}*("
            + re.sub("[XYZ]", lambda x: f"(({x[0].lower()}-{origin!r})/{length!r})", text) + ")"
            for name, text in formulas.items())]

    def test_adaptivity_iterations_norms_and_verify(self):
        for dim, cycles in ((2, 5), (3, 2)):
            def run(length, origin, unit):
                return self.solve("--degree=2", "--refine=adaptive", "--cycles", cycles, "--verify",
                                  *self.problem(dim, length, origin, unit, coefficient="1+X",
                                                rhs="Y+900*exp(-9*X-9*Y)", boundary="X*Y"))
            plain = run(1, 0, 1)
            self.assertGreater(plain[-1]["hanging_dofs"], 0)
            for length, origin, unit in units(dim):
                with self.subTest(dim=dim, length=length, origin=origin, unit=unit):
                    for cycle, expected in zip(run(length, origin, unit), plain, strict=True):
                        self.assertEqual(cycle["dofs"], expected["dofs"])
                        self.assertAlmostEqual(cycle["iterations"], expected["iterations"], delta=1)
                        self.assertAlmostEqual(
                            cycle["norm"] / unit / length**(dim / 2) / expected["norm"], 1,
                            delta=1e-7 if origin else 1e-10)
                        # Far away, a point's last digit moves the coefficient by 1e-9.
                        self.assertLess(cycle["operator_error"], 1e-10 if origin else 1e-12)

    def test_which_errors_count_as_round_off(self):
        for length, origin, unit in [(1, 0, 1), *units(4)]:
            for u, is_exact in (("X+2*Y", True), ("exp(X)*sin(Y)", False)):
                with self.subTest(u=u, length=length, origin=origin, unit=unit):
                    result = self.start("--degree=2", "--cycles=2", "--refine=adaptive",
                                        *self.problem(2, length, origin, unit, coefficient="0",
                                                      rhs="0", boundary=u, exact=u))
                    row = re.findall(r"(?m)^ +\d+ .*s\]$", result.stdout)[1].split()
                    self.assertEqual([word[0] == "[" or word == "-" for word in row[5:9]],
                                     [is_exact] * 4, row)
                    if is_exact:  # No cell is worse than another.
                        self.assertEqual(row[0], "12")

    def test_the_corner_is_refined_alike_for_any_source(self):
        for f in (1, 1e-25, 1e40):
            cycles = self.solve("--mesh=corner", "--dim=2", "--rhs", f, "--refine=adaptive")
            self.assertEqual(cycles[-1]["cells"], 60, f)

    def test_a_solution_whose_square_leaves_the_range_of_double(self):
        [plain] = self.solve("--dim=2", "--cycles=1", "--coefficient=1e100", "--rhs=1e100")
        for f in (1e-100, 1e280):
            [cycle] = self.solve("--dim=2", "--cycles=1", "--coefficient=1e100", "--rhs", f)
            self.assertAlmostEqual(cycle["norm"] / (f / 1e100) / plain["norm"], 1, places=10)

    def test_verify_passes_on_cells_that_are_small_against_their_coordinates(self):
        for options in (("--mesh", SAMPLES / "far-cube.msh", "--cycles=1"),
                        ("--mesh=shell", "--dim=2", "--degree=2", "--refinements=0", "--cycles=24",
                         "--refine=adaptive", "--boundary=((x-0.6)^2+(y-0.8)^2)^0.01")):
            for cycle in self.solve(*options, "--verify"):
                self.assertLess(cycle["operator_error"], 1e-11)

    def test_huge_data_in_one_region(self):
        for jump in (0.5, 0.3):
            for size in (1e8, 1e11, 1e30):
                data = f"if(x<{jump},{size},0)"
                options = ("--dim=2", "--coefficient", data, "--rhs", data, "--boundary=1",
                           "--exact=1", "--cycles=3")
                if jump == 0.3 and size == 1e30:
                    self.assert_ends(1, options, "jumps too far", "faces")
                    continue
                choices = ["multigrid"] if "MULTIGRID" in os.environ else ["jacobi", "chebyshev"]
                for choice in choices:
                    with self.subTest(data, preconditioner=choice):
                        for cycle in self.solve(*options, "--preconditioner", choice):
                            self.assertLess(cycle["error"], 1e-10 if jump == 0.5 else 1e-7)

    def test_huge_data_without_a_preconditioner(self):
        [cycle] = self.solve("--coefficient=if(x<0.5,1e30,0)", "--rhs=if(x<0.5,1e30,0)",
                             "--boundary=1", "--exact=1", "--cycles=1", "--preconditioner=none")
        self.assertLess(cycle["error"], 1e-10)


if __name__ == "__main__":
    unittest.main()
