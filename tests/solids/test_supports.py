"""Step 10's supports and loads: who wins, what they hold, and what they leave free."""

import unittest

from bodies import COOK, LE10, ROLLERS, SolidTest
from grids import block
from parts import named_file

# A beam of 4 x 1 on two points. The set `upper` has the nodes of a side, and one more.
BEAM = """*NODE
1,0,0
2,2,0
3,4,0
4,0,1
5,2,1
6,4,1
*ELEMENT,TYPE=CPE4
1,1,2,5,4
2,2,3,6,5
*NSET,NSET=pin
1
*NSET,NSET=roller
3
*NSET,NSET=upper
4,5,3
"""


class Reactions(SolidTest):
    def test_sides_that_meet_share_their_nodes_fairly(self):
        for ranks in (1, 3):
            cycle = self.on(ranks).last("--cycles=3", "--refine-where=0.9-x-y", "--young=2.5",
                                        "--poisson=0.25", "--fix=all: x+y; 0; 0")
            self.assert_near(cycle["reactions"], {
                "xmin": [-3, -1, 0], "xmax": [3, 1, 0], "ymin": [-1, -1, 0], "ymax": [1, 1, 0],
                "zmin": [0, 0, -1], "zmax": [0, 0, 1]})

    def test_a_beam_on_two_points_obeys_the_lever(self):
        for ranks in (1, 3):
            cycle = self.on(ranks).last(self.mesh(BEAM, "beam.inp"), "--refinements=2",
                                        "--force=0; -3*x", "--fix=pin: 0; 0",
                                        "--fix=roller: free; 0")
            self.assert_near(cycle["reactions"], {"pin": [0, 8], "roller": [0, 16]}, 1e-8)
            self.assert_near([cycle["total_load"], cycle["imbalance"]], [0, -24, 0, 0], 1e-8)

    def test_a_set_of_nodes_holds_its_faces_and_its_other_nodes(self):
        cycle = self.last(self.mesh(BEAM, "beam.inp"), "--refinements=1", "--force=0; -1",
                          "--fix=upper: 0; 0", "--probe=1,1", "--probe=4,0")
        self.assert_near([probe["value"] for probe in cycle["probes"]], [0] * 4, 1e-14)
        self.assert_near(cycle["reactions"], {"upper": [0, 4]})

    def test_a_curve_is_held_between_its_vertices_too(self):
        cycle = self.last(*LE10, "--refinements=1", "--probe=3.25,0,0", "--probe=2.6,1.65,0",
                          "--probe=2.6,1.65,0.3")
        _, corner, on_curve, above = (probe["value"][2] for probe in cycle["probes"])
        self.assertLess(abs(corner) + abs(on_curve), 1e-2 * abs(above))


class TheLaterWins(SolidTest):
    def value(self, *options):
        return self.last("--dim=2", "--refinements=1", "--poisson=0", "--probe=1,1",
                         *options)["probes"][0]["value"]

    def test_only_where_it_is_not_free(self):
        self.assert_near(self.value("--fix=all: 1; 2", "--fix=xmax: FREE; 3"), [1, 3])

    def test_a_load_replaces_a_load_and_a_whole_support(self):
        self.assert_near(self.value("--fix=all: 2*x; 0", "--traction=xmax: 7; 7",
                                    "--pressure=xmax: -2"), [2, 0])
        self.assert_near(self.value("--fix=xmin: 0; 0", "--fix=xmax: 9; 9",
                                    "--traction=xmax: 2; 0"), [2, 0])

    def test_what_is_covered_is_remarked_on(self):
        result = self.start("--dim=2", "--traction=xmax: 1; 0", "--fix=all: 0; 0")
        self.assertIn("--traction on 'xmax' has no effect", result.stdout)

    def test_a_load_acts_on_the_free_components_of_a_support(self):
        for order in (1, -1):
            both = ("--fix=xmax: free; 0", "--traction=xmax: 2; 5")[::order]
            self.assert_near(self.value("--fix=xmin: 0; 0", *both), [2, 0])


class Refusals(SolidTest):
    def test_a_body_that_can_move(self):
        self.assert_ends(2, ("--force=0; 0; 1",), "the body can still move", "along x and y and z")
        self.assert_ends(2, ROLLERS[::2], "slide along y.")
        self.assert_ends(2, LE10[:-2], "slide along z.")
        self.assert_ends(2, ("--fix=xmin: free; 0; free", "--fix=ymin: 0; free; free", ROLLERS[2]),
                         "turn about the line along z through (0, 0, 0.5)")
        self.assert_ends(2, (self.mesh(BEAM, "beam.inp"), "--fix=roller: 0; 0"),
                         "turn about the point (4, 0)")
        self.on(3).assertEqual(self.start(*ROLLERS[:2]).stderr.count("slide along z"), 1)

    def test_a_load_that_takes_the_only_support_away(self):
        self.assert_ends(2, ("--fix=xmin: 0; 0; 0", "--pressure=all: 1"), "can still move",
                         "--fix on 'xmin' has no effect")

    def test_pieces_that_hang_on_a_vertex_or_on_nothing(self):
        ends = {"left": lambda x, y: x == 0, "right": lambda x, y: x == 3}
        squares = [block([x, x + 1], [x, x + 1])[0] for x in range(3)]
        self.assert_ends(2, (self.mesh(named_file(squares[:2], None, ends)), "--fix=left: 0; 0"),
                         "the piece around (1.5, 1.5)", "turn about the point (1, 1)")
        self.assert_ends(2, (self.mesh(named_file(squares[::2], None, ends)), "--fix=left: 0; 0"),
                         "the piece around (2.5, 2.5)", "slide along x and y")
        # Neither of the last two pieces is held by itself. Together they are an arch.
        cycle = self.last(self.mesh(named_file(squares, None, ends)), "--fix=left: 0; 0",
                          "--fix=right: 0; free", "--force=0; -1")
        self.assert_near(cycle["reactions"]["left"][1], 3, 1e-8)

    def test_bad_options(self):
        for options, *parts in (
                (("--poisson=0.5",), "--poisson is 0.5", "below 0.5"),
                (("--poisson=x/99-2",), "above -1"),
                (("--young=0",), "--young is 0"),
                (("--force=1; 2; 3",), "--force has 3 components, and needs 2"),
                (("--traction=loaded: 1",), "--traction has 1 component, and needs 2"),
                (("--traction=loaded: free; 1",), "free"),
                (("--fix=0; 0",), "NAME"),
                (("--exact=rubber: 0; 0",), "--exact cannot be"),
                (("--degree=5",), "COURSE_MAX_DEGREE"),
                (("--rhs=1",), "--force")):
            self.assert_ends(2, (*COOK, *options), *parts)
        self.assert_ends(2, (*LE10, "--fix=midlin: 0; 0; 0"), "no such boundary", "'midline'")
        self.assert_ends(2, (*LE10, "--pressure=midline: 1"), "only --fix takes")
        self.assert_ends(2, (*LE10, "--fix=midline: nx; 0; 0"), "a curve or a point has none")


if __name__ == "__main__":
    unittest.main()
