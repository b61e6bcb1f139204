"""Step 9's temperatures, fluxes, rates and iterations, against benchmarks and exact solutions."""

import json
import math
import subprocess
import unittest

from grids import block, steps
from parts import PIPE, T4, HeatTest, named_file, wavy
from running import VTK_PYTHON

LAYERS = ("--dim=2", "--refinements=1", "--dirichlet=xmin: 0", "--dirichlet=xmax: 1")
INSULATED_PIPE = ("--mesh", PIPE, "--diffusion=steel: 50", "--diffusion=mineral wool: 0.04",
                  "--robin=bore: 1000; 150", "--robin=jacket: 10; 20")
READ_VTU = """import json, sys, vtk
reader = vtk.vtkXMLPUnstructuredGridReader()
reader.SetFileName(sys.argv[1])
reader.Update()
mesh = reader.GetOutput()
material, flux = mesh.GetCellData().GetArray("material"), mesh.GetPointData().GetArray("heat_flux")
print(json.dumps([[material.GetValue(c), mesh.GetPoint(p), flux.GetTuple(p)]
                  for c in range(mesh.GetNumberOfCells())
                  for p in map(mesh.GetCell(c).GetPointId, range(9))]))
"""


class Values(HeatTest):
    def test_nafems_t4(self):
        for ranks in (1, 3):
            first, _, third = self.on(ranks).solve(
                "--mesh", T4, "--cycles=3", "--diffusion=52", "--dirichlet=heated: 100",
                "--robin=cooled: 750; 0", "--probe=0.6,0.2")
            self.assertEqual((first["dofs"], third["dofs"]), (753, 11457))
            self.assertEqual(first["probes"][0]["point"], [0.6, 0.2])
            self.assert_probes(first, [18.2629719], 1e-7)
            self.assert_probes(third, [18.2536101], 1e-7)
            self.assert_fluxes(third, {"heated": 10290, "cooled": -10290}, 1)
            self.assertAlmostEqual(sum(third["fluxes"].values()), 0, delta=1e-7)

    def test_two_layers(self):
        for ranks, k, tolerance in ((1, 1e3, 1e-12), (3, 1e3, 1e-12), (1, 1e6, 1e-6)):
            cycle = self.on(ranks).last(*LAYERS, "--cycles=3", f"--diffusion=x < 0.5 ? 1 : {k}",
                                        "--probe=0.5,0.3", "--probe=1,1", "--tolerance", tolerance)
            flux = 2 * k / (k + 1)
            self.assert_probes(cycle, [flux / 2, 1], 10 * tolerance)
            self.assert_fluxes(cycle, {"xmin": -flux, "xmax": flux, "ymin": 0, "ymax": 0},
                               1000 * tolerance)

    def test_the_pipe_loses_what_its_resistances_let_through(self):
        resistance = 1 / (1000 * 0.05) + math.log(1.2) / 50 + math.log(10 / 6) / 0.04 + 1
        loss = 2 * math.pi * 130 / resistance
        cycle = self.last(*INSULATED_PIPE, "--refinements=1", "--probe=0.0866025,0.05")
        self.assert_fluxes(cycle, {"bore": loss, "jacket": -loss}, 2e-3)
        self.assert_probes(cycle, [20 + loss / (2 * math.pi)], 0.02)

    def test_fixed_sides_share_their_corners_fairly(self):
        u = "x^2+2*y*z+3*y"
        for ranks in (1, 3):
            cycle = self.on(ranks).last(f"--boundary={u}", f"--exact={u}", "--diffusion=2",
                                        "--coefficient=1", f"--rhs={u}-4", "--refinements=1",
                                        "--cycles=3", "--refine-where=0.9-x-y")
            self.assertLess(cycle["error"], 1e-11)
            self.assertAlmostEqual(cycle["source"], -4, delta=1e-10)
            self.assert_fluxes(cycle, dict(xmin=0, xmax=4, ymin=-8, ymax=8, zmin=-2, zmax=2))

    def test_all_conditions_together_converge_at_the_full_rate(self):
        u, slope = "exp(x)*sin(y)", "exp(x)*(sin(y)*nx+cos(y)*ny)"
        for degree, inner in ((1, f"--neumann=inner: {slope}"), (2, f"--dirichlet=inner: {u}"),
                              (4, f"--neumann=inner: {slope}")):
            coarse, fine = self.solve("--mesh=shell", "--dim=2", "--refinements=2", "--cycles=2",
                                      "--degree", degree, inner, f"--exact={u}",
                                      f"--robin=outer: 2+x; {u}+{slope}/(2+x)")
            self.assertGreater(math.log2(coarse["error"] / fine["error"]), degree + 0.8)

    def test_fixed_values_know_the_normal(self):
        for ranks in (1, 3):
            cycle = self.on(ranks).last("--dirichlet=xmin: 3+nx", "--dirichlet=xmax: 3+nx+ny+nz",
                                        "--refinements=1", "--cycles=2", "--refine-where=0.9-x-y",
                                        "--exact=2+2*x")
            self.assertLess(cycle["error"], 1e-11)

    def test_the_later_condition_wins(self):
        cycle = self.last("--dim=2", "--dirichlet=all: 5", "--neumann=ymin: 0",
                          "--robin=ymax: 0; 9", "--dirichlet=xmin: 1", "--diffusion=7",
                          "--diffusion=all: 2", "--probe=0.5,0.5")
        self.assert_probes(cycle, [3])
        self.assert_fluxes(cycle, dict(xmin=-8, xmax=8, ymin=0, ymax=0))
        for first, second, corner in (("xmin: 1", "ymin: 2", 2), ("ymin: 2", "xmin: 1", 1)):
            self.assert_probes(self.last("--dim=2", "--dirichlet", first, "--dirichlet", second,
                                         "--probe=0,0"), [corner])

    def test_units_do_not_matter(self):
        for k, size in ((1e-30, 1e20), (1e25, 1e-40)):
            cycle = self.last("--dim=2", "--refinements=3", f"--diffusion={k}", "--probe=1,0.5",
                              f"--dirichlet=xmin: {size}", f"--robin=xmax: {k}; 0")
            self.assert_probes(cycle, [size / 2], 1e-10 * size)
            self.assertAlmostEqual(cycle["fluxes"]["xmin"] / (k * size), 0.5, delta=1e-9)

    def test_fluxes_that_rounding_has_spoilt_are_not_given(self):
        self.assert_ends(1, [*LAYERS, "--refinements=3", "--diffusion=if(x<0.5,1,1e15)"],
                         "ounding")

    def test_the_file_for_paraview_has_materials_and_heat_flux(self):
        mesh = self.mesh(named_file(
            block(steps(0, 1, 2), steps(0, 1, 2)),
            {"both": lambda x, y: True, "left": lambda x, y: x < 0.5},
            {"cold": lambda x, y: x == 0, "hot": lambda x, y: x == 1}))
        self.on(2).solve(mesh, "--diffusion=left: 3", "--dirichlet=cold: 0", "--dirichlet=hot: 2",
                         "--refinements=1", "--output=out")
        read = subprocess.run([VTK_PYTHON, "-c", READ_VTU, self.folder / "out/solution-0.pvtu"],
                              capture_output=True, text=True, check=True)
        points = json.loads(read.stdout)
        self.assertEqual(len(points), 16 * 9)
        for material, (x, _, _), flux in points:
            self.assertIn(material, [2] if x < 0.49 else [1] if x > 0.51 else [1, 2])
            self.assertLess(math.dist(flux, (-3, 0, 0)), 1e-9)


class Jumps(HeatTest):
    def test_a_million_between_regions_takes_at_most_15_iterations(self):
        regions = {"island": lambda *x: all(0.25 < a < 0.75 for a in x),
                   "wall": lambda x, *_: x < 0.25,
                   "checks": lambda *x: sum(int(4 * a) for a in x) % 2 == 0}
        sides = {"hot": lambda x, *_: x == 0, "cold": lambda x, *_: x == 1}
        for dim, ranks in ((2, 3), (3, 1)):
            mesh = self.mesh(named_file(block(*[steps(0, 1, 4)] * dim), regions, sides, wavy))
            for jump in ("island: 1e6", "island: 1e-6", "wall: 1e6", "checks: 1e6"):
                cycle = self.on(ranks).last(mesh, "--diffusion", jump, "--refinements", 5 - dim,
                                            "--dirichlet=hot: 1", "--robin=cold: 5; 0", "--rhs=1",
                                            "--tolerance=1e-9")
                with self.subTest(jump, dim=dim):
                    self.assertLessEqual(cycle["iterations"], 15)
                    self.assertLess(abs(cycle["imbalance"] / cycle["fluxes"]["cold"]), 1e-6)

    def test_and_so_on_a_mesh_too_large_for_elimination(self):
        mesh = self.mesh(named_file(block(*[steps(0, 1, 20)] * 3),
                                    {"middle": lambda x, y, z: 0.25 < x < 0.75},
                                    {"ends": lambda x, y, z: x in (0, 1)}))
        for ranks, condition in ((1, "--dirichlet=ends: nx*(0.25+0.25e-6)"),
                                 (3, "--neumann=ends: nx")):
            cycle = self.on(ranks).last(mesh, condition, "--diffusion=middle: 1e6",
                                        "--tolerance=1e-9", "--probe=0.9,0.3,1", "--probe=0.5,0,0")
            self.assertLessEqual(cycle["iterations"], 15)
            self.assert_probes(cycle, [0.15 + 0.25e-6, 0], 1e-8)

    def test_so_does_a_formula_that_the_coarsest_mesh_cannot_see(self):
        cycle = self.last(*LAYERS, "--refinements=5", "--diffusion=if(sin(8*pi*x)>0,1,1e6)",
                          "--tolerance=1e-9")
        self.assertLessEqual(cycle["iterations"], 15)
        self.assertAlmostEqual(cycle["fluxes"]["xmax"], 2e6 / (1e6 + 1), delta=1e-6)

    def test_a_cooled_patch_that_the_coarsest_points_miss(self):
        cycle = self.on(2).last("--refinements=3", "--rhs=1", "--tolerance=1e-9",
                                "--robin=xmin: if(y<0.125 && z<0.125, 50, 0); 0")
        self.assertLessEqual(cycle["iterations"], 15)
        self.assertAlmostEqual(cycle["fluxes"]["xmin"], -1, delta=1e-7)

    def test_adaptivity_is_not_drawn_to_a_true_kink_or_a_given_flux(self):
        # The exact solution is linear in each layer, so no cell is worse than another.
        cycles = self.solve("--dim=2", "--refinements=2", "--cycles=2", "--refine=adaptive",
                            "--diffusion=if(x<0.5,1,1000)", "--robin=xmin: 3; 1",
                            "--neumann=xmax: 2")
        self.assertEqual([cycle["cells"] for cycle in cycles], [16, 64])

    def test_it_finds_where_a_given_flux_is_missed(self):
        options = ("--dim=2", "--degree=1", "--dirichlet=xmax: 0", "--refinements=2",
                   "--neumann=xmin: if(y<0.25, 1, 0)", "--probe=0,0")
        alone, together = (self.on(ranks).solve(*options, "--refine=adaptive", "--cycles=6")
                           for ranks in (1, 3))
        self.assertEqual([c["dofs"] for c in alone], [c["dofs"] for c in together])
        self.assertLess(alone[1]["cells"], 40)
        exact = self.on(1).last(*options, "--degree=4", "--refinements=4")["probes"][0]["value"]
        self.assert_probes(alone[-1], [exact], 3e-4)


if __name__ == "__main__":
    unittest.main()
