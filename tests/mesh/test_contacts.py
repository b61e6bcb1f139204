"""Parts that touch or overlap without sharing nodes, and their neighbours that are sound."""

import math
import unittest

from grids import block, gmsh_file, steps
from running import SAMPLES, SolverTest

ONCE = ("--refinements=0", "--cycles=1", "--degree=1")
UNIT = steps(0, 1, 2)


def far_and_turned(x, y, *z):
    if z:
        y, z = 0.6 * y - 0.8 * z[0], [0.8 * y + 0.6 * z[0]]
    return 5e5 + math.cos(1) * x - math.sin(1) * y, 5.4e6 + math.sin(1) * x + math.cos(1) * y, *z


def tiny_and_bent(x, y, *z):
    return tuple(1e-9 * value for value in (x + 0.1 * y * sum(z), y, *z))


def ring(radii, n):
    return [[(r * math.cos(k % n * 2 * math.pi / n), r * math.sin(k % n * 2 * math.pi / n))
             for r, k in cell] for cell in block(radii, range(n + 1))]


class Contacts(SolverTest):
    def judge(self, verdict, *parts):
        """The verdict must be the same in 2D and 3D, and wherever the mesh lies."""
        for depth, move in (((), lambda *x: x), ((), far_and_turned), ((UNIT,), far_and_turned),
                            ((UNIT,), tiny_and_bent)):
            with self.subTest(parts=parts, depth=depth, move=move):
                self.judge_file(verdict,
                                gmsh_file(*(block(*part, *depth) for part in parts), move=move))

    def judge_file(self, verdict, text):
        (self.folder / "a.msh").write_text(text)
        options = ("--mesh=a.msh", *ONCE)
        if verdict == "touch":
            self.assert_ends(2, options, "touch near (", "BooleanFragments", "--slits")
        if verdict == "overlap":
            self.assert_ends(2, (*options, "--slits"), "overlap near (", "BooleanFragments")
        else:
            self.solve(*options, *(["--slits"] if verdict == "touch" else []))

    def test_parts_that_touch(self):
        self.judge("touch", (UNIT, UNIT), (steps(1, 2, 2), UNIT))
        self.judge("touch", (UNIT, UNIT), (steps(1, 2, 3), steps(0.9, 1.7, 3)))
        self.judge("touch", (UNIT, UNIT), (steps(1 - 1e-7, 2, 1), steps(0.1, 0.2, 1)))
        self.judge("touch", (UNIT, UNIT), (steps(1 + 1e-7, 2, 1), steps(1, 2, 1)))

    def test_a_small_part_in_the_middle_of_a_warped_face(self):
        for gap, verdict in ((0, "touch"), (0.001, "sound")):
            self.judge_file(verdict, gmsh_file(block((0, 1), (0, 1), (0, 1)),
                                               block((1 + gap, 2), (0.1, 0.3), (0.2, 0.4)),
                                               move=tiny_and_bent))

    def test_bars_that_lie_across_each_other(self):
        self.judge_file("touch", gmsh_file(block((0, 9), (1, 2), (0, 1)),
                                           block((1, 2), (0, 9), (1, 2))))

    def test_a_hanging_node_in_the_file(self):
        self.judge_file("touch", gmsh_file(block((0, 1), (0, 1)) + block((1, 2), UNIT)))

    def test_parts_that_overlap(self):
        self.judge("overlap", (UNIT, UNIT), (UNIT, UNIT))
        self.judge("overlap", (UNIT, UNIT), (steps(0.5, 1.5, 2), steps(0.5, 1.5, 2)))
        self.judge("overlap", (UNIT, UNIT), (steps(0.99, 2, 2), steps(0.1, 0.8, 2)))
        self.judge("overlap", (steps(0, 1, 5), steps(0, 1, 5)), ((0.45, 0.46), (0.45, 0.46)))
        self.judge("overlap", ((0, 9), (1, 1.1)), ((1, 1.1), (0, 9)))

    def test_rings_that_were_meshed_apart(self):
        self.judge_file("touch", gmsh_file(ring((1, 2), 8), ring((2, 3), 16)))
        self.judge_file("overlap", gmsh_file(ring((1, 2), 11), ring((2, 3), 8)))

    def test_sound_meshes(self):
        self.judge("sound", (UNIT, UNIT), (steps(1.001, 2, 2), UNIT))
        layers = (0, 1e-5, 1e-3, 0.5, 0.50001, 1)
        self.judge("sound", (layers, layers))
        self.judge_file("sound", gmsh_file(block((0, 1), (0, 1)) + block((1, 2), (1, 2))))
        self.judge_file("sound", gmsh_file(ring((1, 2), 8), ring((2.3, 3), 7)))

    def test_slits_leave_a_wall(self):
        options = ("--mesh", SAMPLES / "touching.msh", "--refinements=0", "--cycles=1",
                   "--coefficient=0")
        self.assert_ends(2, options, "touch near (0.5, ")
        (self.folder / "half.msh").write_text(gmsh_file(block(steps(0, 0.5, 4), steps(0, 1, 8))))
        [both], [half] = self.solve(*options, "--slits"), self.solve(*options, "--mesh=half.msh")
        self.assertAlmostEqual(both["norm"] / half["norm"], math.sqrt(2), places=4)


if __name__ == "__main__":
    unittest.main()
