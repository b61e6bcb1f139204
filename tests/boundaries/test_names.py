"""Names and curved cells, as Gmsh and Abaqus save them; and what a wrong name or value is told."""

import math
import os
import unittest

from grids import block, steps
from parts import BENDS, PIPE, T4, HeatTest, named_file, wavy
from running import SAMPLES

CAE = """*Heading
*Part, name=Bar
*Node
{nodes}
*Element, type=DC3D8
1, 1, 2, 5, 4, 7, 8, 11, 10
2, 2, 3, 6, 5, 8, 9, 12, 11
*Nset, nset=Copper
1, 2, 4, 5, 7, 8, 10, 11
*Elset, elset=Copper
1
*End Part
*Assembly, name=Assembly
*Instance, name=Bar-1, part=Bar
*End Instance
*Nset, nset="Hot end", instance=Bar-1
1, 4, 7, 10
*Elset, elset="Hot end", instance=Bar-1
1
*Elset, elset=_Film_S4, internal, instance=Bar-1
2
*Surface, type=ELEMENT, name=Film
_Film_S4, S4
*End Assembly
""".format(nodes="\n".join(f"{i + 1}, {i % 3}., {i // 3 % 2}., {i // 6}." for i in range(12)))


class Files(HeatTest):
    def info(self, *words):
        result = self.launch(os.environ["MESH_INFO"], *words)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return " ".join(result.stdout.split())

    def test_every_format_gives_the_same_curved_cells(self):
        files = sorted(set(BENDS.glob("bend*")) - {BENDS / "bend.geo"})
        self.assertEqual(len(files), 11)
        for file in files:
            with self.subTest(file.name):
                self.assertIn("4 curved hexahedra in 3D, with 18 vertices", said := self.info(file))
                self.assertIn("volume 2.354361", said)  # The true one is 2.356194.
                self.assertIn("scaled Jacobian 1.000", said)

    def test_a_file_without_names_has_its_area_and_its_worst_cell(self):
        said = self.info(SAMPLES / "plate-order2.msh")
        for part in ("260 curved quadrilaterals", "x from 0 to 2", "area 1.80366",  # 2 - pi / 16
                     "(0.5724, 0.7426): scaled Jacobian 0.559", "80 7.570758 (without a name)"):
            self.assertIn(part, said)

    def test_every_version_of_gmsh_gives_the_same_names(self):
        for file in BENDS.glob("*.msh"):
            with self.subTest(file.name):
                said = self.info(file)
                for part in ("1 2 0.9809836 inner layer", "7 4 2.354361 whole", "1 2 1.570203 bore",
                             "3 4 4.710608 round sides", "9 1 0.5 9", "seam (and 2 faces inside",
                             "11 6.208721 (without a name)", "which --fix takes: rim"):
                    self.assertIn(part, said)

    def test_names_and_numbers_in_several_groups_at_once(self):
        flux = math.pi / 2 / (math.log(1.5) / 4 + math.log(2 / 1.5))
        for file, layer, sides, bore in (("bend.msh", "inner layer", "round sides", "bore"),
                                         ("bend-binary.msh", "1", "3", "1"),
                                         ("bend-20.inp", "INNER_LAYER", "round_sides", "Bore")):
            fluxes = self.last("--mesh", BENDS / file, "--refinements=1", "--degree=3",
                               f"--diffusion={layer}: 4", f"--dirichlet={sides}: 0",
                               f"--dirichlet={bore}: 1")["fluxes"]
            self.assertAlmostEqual(fluxes["bore"], flux, delta=2e-3 * flux)
            self.assertAlmostEqual(fluxes["skin"], -fluxes["bore"], delta=1e-9)
            self.assertNotIn("seam", fluxes)

    def test_the_sets_and_surfaces_of_cae(self):
        cycle = self.last(self.mesh(CAE, "bar.inp"), "--diffusion=copper: 2",
                          "--dirichlet=hot end: 10", "--robin=Film: 2; 0")
        self.assert_fluxes(cycle, {"Hot end": 5, "Film": -5})

    def test_names_stay_text(self):
        name = 'Wärme: 5" <b>%s'
        mesh = self.mesh(named_file(block([0, 1], [0, 1]), None, {name: lambda x, y: x == 0}))
        cycle = self.last(mesh, "--robin=all: 1; 0", f"--neumann={name}: 1")
        self.assert_fluxes(cycle, {name: 1, "all": 0})

    def test_a_round_hole_stays_round_and_watertight_in_every_solver(self):
        for degree in (1, 3):
            options = ("--mesh", PIPE, "--refinements=0", "--cycles=3", "--refine-where=x-y",
                       "--coefficient=0", "--rhs=0", "--boundary=1", "--degree", degree)
            for cycle in self.on(3).solve(*options) + self.step_5(*options):
                self.assertAlmostEqual(cycle["norm"]**2, 0.02356078, delta=1e-8)

    def test_a_linear_solution_is_exact_on_curved_cells_that_hang(self):
        for dim, nodes in ((2, 8), (2, 9), (3, 20), (3, 27)):
            mesh = self.mesh(named_file(block(*[steps(0, 1, 2)] * dim), None, None, wavy, nodes, 5))
            cycle = self.step_5(mesh, "--degree=3", "--refinements=0", "--cycles=3", "--rhs=0",
                                "--refine-where=0.95-x-y-z", "--coefficient=0",
                                "--boundary=x+2*y-z", "--exact=x+2*y-z")[-1]
            self.assertGreater(cycle["hanging_dofs"], 0)
            self.assertLess(cycle["error"], 1e-11)

    def test_a_curve_that_inverts_its_cell_is_refused(self):
        def dent(x, y):
            return (x, 1.2) if (x, y) == (0.5, 0) else (x, y)
        self.assert_ends(2, [self.mesh(named_file(block([0, 1], [0, 1]), move=dent, nodes=8))],
                         "a curved cell is inverted")

    def test_a_parameter_file_may_repeat_an_option(self):
        (self.folder / "t4.prm").write_text(
            f"set mesh = {T4}\nset diffusion = plate: 52\nset dirichlet = all: 100\n"
            "set neumann = all: 0\nset dirichlet = heated: 100\nset robin = cooled: 750; 0\n"
            "set probe = 0.6, 0.2\nset probe = 0, 0, 0\n")
        self.assert_probes(self.last("--prm=t4.prm"), [18.2629719, 100], 1e-7)


class Mistakes(HeatTest):
    def test_names(self):
        bend = ("--mesh", BENDS / "bend.msh")
        for options, *parts in (
                (["--mesh", T4, "--dirichlet=hot: 1"], "'hot'", "'all', 'cooled', 'heated'"),
                (["--mesh", T4, "--dirichlet=plate: 1"], "That is a region"),
                (["--mesh", T4, "--rhs=cooled: 1"], "That is a boundary", "'all', 'plate'"),
                (["--dim=2", "--neumann=zmin: 1"], "'xmin', 'xmax', 'ymin', 'ymax'."),
                ([*bend, "--dirichlet=seam: 1"], "2 of its faces lie inside"),
                ([*bend, "--dirichlet=rim: 1"], "no whole face")):
            self.assert_ends(2, options, *parts)

    def test_values(self):
        for option, *parts in (
                ("--dirichlet=100", "'NAME: EXPR'"), ("--robin=xmin: 750", "'NAME: H; U'"),
                ("--robin=xmin: 750;", "'NAME: H; U'"), ("--neumann=xmin: 1;2", "'NAME: EXPR'"),
                ("--diffusion=0", "must be above 0"), ("--diffusion=x-0.5", "above 0", "at ("),
                ("--robin=xmin: -1; 0", "H must be 0 or more"), ("--rhs=nx", "names the normal"),
                ("--neumann=all: 2x", "does not parse"), ("--degree=5", "-DCOURSE_MAX_DEGREE=5"),
                ("--probe=1", "two or three numbers"), ("--probe=0.5,0.5", "the mesh is 3D"),
                ("--probe=1.001,0.5,0.5", "outside the mesh")):
            self.assert_ends(2, ["--dirichlet=xmax: 0", option], *parts)

    def test_an_option_without_effect_and_a_region_without_k_are_pointed_out(self):
        said = self.start("--mesh", PIPE, "--dirichlet=bore: 1", "--robin=all: 1; 0",
                          "--diffusion=steel: 50").stdout
        self.assertIn("--dirichlet on 'bore' has no effect", said)
        self.assertIn("Some cells have no --diffusion", said)
        self.assertNotIn("--robin on", said)

    def test_abaqus_groups_that_are_no_faces(self):
        mesh = self.mesh(CAE.replace("*End Part", """*Element, type=T3D2, elset=Wire
3, 1, 4
4, 7, 10
*Nset, nset=Wire
1, 4, 7, 10
*Surface, name=Free
Copper,
*End Part"""), "bar.inp")
        for name in ("Bar-1.Wire", "Bar-1.Free"):
            self.assert_ends(2, [mesh, f"--dirichlet={name}: 1"], "no whole face")

    def test_a_probe_on_a_round_boundary_is_inside_and_one_past_it_is_not(self):
        ball = ("--mesh=ball", "--degree=1", "--boundary=3")
        self.assert_probes(self.last(*ball, "--probe=0.6,0,0.8"), [3])
        self.assert_ends(2, [*ball, "--probe=0.62,0,0.8"], "outside the mesh")


if __name__ == "__main__":
    unittest.main()
