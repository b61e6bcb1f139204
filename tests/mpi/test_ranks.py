"""Step 6 gives step 5's results on any number of ranks, and ends cleanly when it cannot."""

import csv
import itertools
import re
import unittest
from xml.etree import ElementTree

from launching import PLATE, WEDGE, RanksTest
from running import ROOT, SAMPLES

EVERY_WAY = list(itertools.product((1, 2, 3, 5), ("on", "off")))
U = "x^2+y^2+z^2"
QUADRATIC = ("--degree=2", "--exact", U, "--boundary", U, "--rhs", f"10/(0.05+2*({U}))*({U})-6")


class Comparison(RanksTest):
    def compare(self, options, ways):
        """Each pair of ranks and overlap must give step 5's norms, and the assembled operator.

        Returns the last cycle of each run.
        """
        expected, last = self.step_5(*options), []
        for ranks, overlap in ways:
            with self.subTest(options, ranks=ranks, overlap=overlap):
                cycles = self.on(ranks).solve(*options, "--verify", "--overlap", overlap)
                self.assert_same_solutions(cycles, expected)
                for cycle in cycles:
                    self.assertLess(cycle["operator_error"], 1e-12)
                    for part in ("diagonal", "load", "lift"):
                        self.assertLess(cycle[f"{part}_error"], 1e-12)
                last.append(cycles[-1])
        return last

    def assert_one_error(self, status, options, part):
        with self.subTest(options):
            result = self.on(3).start(*options)
            errors = re.findall(r"(?m)^\0*error:.*", result.stderr)  # Open MPI 5 sends null bytes.
            self.assertEqual((result.returncode, len(errors)), (status, 1), result.stderr)
            self.assertIn(part, errors[0])


class Quick(Comparison):
    def test_an_adaptive_ball_with_and_without_overlap(self):
        options = ("--mesh=ball", "--degree=2", "--cycles=2", "--refine-where=x+y/2+z/4")
        for cycle in self.compare(options, EVERY_WAY):
            self.assertGreater(cycle["hanging_dofs"], 0)

    def test_boundary_data_and_neighbours_across_an_edge_on_m57(self):
        options = (*QUADRATIC, "--cycles=2", "--refine-where=2-x-y-z")
        for cycle in self.compare(options, [(2, "on"), (3, "off"), (5, "on")]):
            self.assertEqual(cycle["cells"], 57)
            self.assertLess(cycle["error"], 1e-10)

    def test_ranks_without_cells_or_free_dofs(self):
        # Q1 has no free DoF on the first mesh, and one on the second.
        self.compare(("--refinements=0", "--cycles=2", "--degree=1", "--boundary=1+x"), [(4, "on")])
        self.compare(("--refinements=0", "--cycles=1", "--output=."), [(4, "off")])
        self.assertEqual(sorted(self.cells_in_pieces("solution-0.pvtu")), [0, 0, 0, 1])

    def test_a_mesh_file_and_its_pieces_for_paraview(self):
        self.compare((*PLATE, "--output=out"), [(3, "on")])
        for cycle, cells in enumerate((260, 608)):
            pieces = self.cells_in_pieces(f"out/solution-{cycle}.pvtu")
            self.assertEqual((len(pieces), sum(pieces)), (3, cells))
            # Only the left half is refined, so this takes a new partition. Siblings stay together.
            self.assertLessEqual(max(pieces) - min(pieces), 8)

    def cells_in_pieces(self, name):
        index = self.folder / name
        return [int(ElementTree.parse(index.parent / piece.get("Source"))
                    .find(".//Piece").get("NumberOfCells"))
                for piece in ElementTree.parse(index).iter("Piece")]

    def test_adaptive_cycles_at_a_re_entrant_corner(self):
        options = ("--prm", ROOT / "step-05-helmholtz/corner.prm", "--refine=adaptive",
                   "--cycles=8")
        [cycle] = self.compare(options, [(3, "on")])
        self.assertGreater(cycle["hanging_dofs"], 0)
        self.assertLess(cycle["h1_error"], 0.04)

    def test_the_timeline_shows_what_overlaps(self):
        update, compress = ["start update", "finish update"], ["start compress", "finish compress"]
        inner, border = "inner cells", "border cells"
        for overlap, phases in (
                ("on", [update[0], inner, update[1], border, compress[0], inner, compress[1]]),
                ("off", [*update, inner, border, inner, *compress])):
            [cycle] = self.on(2).solve("--cycles=1", "--time-operator", "--timeline=t.csv",
                                       "--overlap", overlap)
            self.assertGreater(cycle["dofs_per_second"], 0)
            rows = list(csv.DictReader((self.folder / "t.csv").read_text().splitlines()))
            self.assertEqual([(row["rank"], row["phase"]) for row in rows],
                             list(itertools.product("01", phases)))

    def test_bad_input_that_one_rank_alone_meets(self):
        # Of 8 x 8 cells, only the last lies where the formula fails.
        formula = "sqrt(1.9-x-y)"
        for option in ("--rhs", "--boundary"):
            self.assert_one_error(2, ["--dim=2", "--refinements=3", option, formula], formula)


class Slow(Comparison):
    def test_the_default_problem_with_and_without_overlap(self):
        self.compare(("--cycles=2",), EVERY_WAY)

    def test_the_wedge(self):
        self.compare(WEDGE, [(5, "on")])

    def test_adaptive_cycles_at_a_re_entrant_edge(self):
        self.compare(("--mesh=corner", "--degree=2", "--refine=adaptive", "--cycles=2"),
                     [(3, "on")])

    def test_the_other_preconditioners(self):
        for name in ("none", "jacobi"):
            self.compare((*PLATE, "--preconditioner", name), [(2, "on")])

    def test_more_mistakes(self):
        for option in ("--coefficient", "--exact", "--refine-where"):
            self.assert_one_error(2, ["--dim=2", "--refinements=3", option, "sqrt(1.8-x-y)"],
                                  option)
        self.assert_one_error(2, ["--mesh", SAMPLES / "tangled.msh"], "inverted")
        self.assert_one_error(1, ["--dim=2", "--refinements=3", "--coefficient=-1e6*(x+y>1.8)"],
                              "negative")


if __name__ == "__main__":
    unittest.main()
