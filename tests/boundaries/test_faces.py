"""The face kernels equal what deal.II assembles: on curved, turned and locally refined cells."""

import unittest

from grids import block, steps
from parts import BENDS, HeatTest, named_file, wavy

# With so small a k, the faces' terms are the largest, and none can hide behind a cell's.
DATA = ("--verify", "--diffusion=1e-4*(2+x*y)", "--tolerance=0.1", "--preconditioner=jacobi",
        "--robin=all: 3+x+nx*ny-nz; sin(y+z)+ny")


class Faces(HeatTest):
    def assert_assembled(self, ranks, *options):
        cycles = self.on(ranks).solve(*DATA, *options)
        with self.subTest(options, ranks=ranks):
            self.assertGreater(cycles[-1]["hanging_dofs"], 0)
            for cycle in cycles:
                for what in ("operator", "diagonal", "load", "lift"):
                    self.assertLess(cycle[f"{what}_error"], 1e-12, what)

    def test_cells_that_are_curved_and_turned_every_way(self):
        sides = {"fixed": lambda x, y, *_: y == 0 and x < 0.5, "heated": lambda x, *_: x == 1}
        for dim, nodes in ((2, 9), (3, 27)):
            for degree in (1, 2, 3, 4):
                mesh = self.mesh(named_file(block(*[steps(0, 1, 2)] * dim), None, sides, wavy,
                                            nodes, seed=degree))
                self.assert_assembled(1 + degree % 3, mesh, "--degree", degree, "--cycles=3",
                                      "--refine-where=0.45-abs(x-y)-z/2", "--dirichlet=fixed: 1+x",
                                      "--neumann=heated: y*nx")

    def test_edges_that_hang_alone_at_the_boundary(self):
        self.assert_assembled(1, "--mesh=corner", "--cycles=3", "--degree=3",
                              "--refine-where=(x>0)+(y>0)+(z>0)-0.5")

    def test_the_shell_and_a_file_of_gmsh(self):
        self.assert_assembled(2, "--mesh=shell", "--cycles=3", "--degree=3",
                              "--refine-where=x+y-0.3")
        self.assert_assembled(1, "--mesh", BENDS / "bend-20-v2.msh", "--cycles=3",
                              "--refine-where=x-1.2", "--rhs=inner layer: y",
                              "--coefficient=outer layer: 1+z")


if __name__ == "__main__":
    unittest.main()
