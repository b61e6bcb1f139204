"""Step 8 and its plot.py, as a reader runs them. The environment's STEP names the program."""

import copy
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

LESSON = Path(__file__).resolve().parents[2] / "step-08-performance"
STEP = [os.path.abspath(os.environ["STEP"])]
PLOT = [sys.executable, LESSON / "plot.py"]
KINDS = ("distorted", "affine", "rectangular")
ALL = {"ladder", "roofline", "degrees", "sizes"}


class Performance(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([*STEP, "--dofs", "2000", "--json", "all.json"], cwd=folder, check=True,
                           stdout=subprocess.DEVNULL)
            cls.text = Path(folder, "all.json").read_text()

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="my plots "))
        self.addCleanup(shutil.rmtree, self.folder)
        self.results = json.loads(self.text)

    def call(self, *command):
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def draw(self, results, encoding="utf-8"):
        """The root element of each plot, by its name."""
        (self.folder / "in.json").write_text(json.dumps(results), encoding)
        out = Path(tempfile.mkdtemp(dir=self.folder), "new/plots").relative_to(self.folder)
        self.last = self.call(*PLOT, "in.json", out)
        self.assertEqual((self.last.returncode, self.last.stderr), (0, ""))
        return {file.stem: ElementTree.parse(file).getroot()
                for file in (self.folder / out).iterdir()}

    def assert_refused(self, command, cause):
        result = self.call(*command)
        self.assertEqual(result.returncode, 2, result.stderr)
        self.assertIn(cause, result.stderr)
        self.assertLessEqual(len(result.stderr.splitlines()), 2, result.stderr)

    def test_the_file_has_the_usual_experiments(self):
        self.assertEqual(set(self.results),
                         {"backend", "ceilings", "ladder", "degrees", "sizes", "hanging"})
        self.assertEqual([row["degree"] for row in self.results["degrees"]], list(range(1, 9)))
        self.assertEqual([row["dofs"] for row in self.results["ladder"]], [13**3] * 10)

    def test_a_share_is_the_rate_over_the_lower_ceiling(self):
        ceilings = self.results["ceilings"][0]
        for rung in self.results["ladder"]:
            peak = ceilings["float_per_second" if rung["name"] == "float" else "double_per_second"]
            bound = min(ceilings["bytes_per_second"] / rung["bytes"], peak / rung["operations"])
            self.assertAlmostEqual(rung["share"] * bound / rung["dofs_per_second"], 1, 6)

    def test_the_lesson_counts_as_the_program_does(self):
        rows = re.findall(r"^\| (\d+) \|[^|]+\| ([\d,]+) \| ([\d,]+) \|$",
                          (LESSON / "README.md").read_text(), re.MULTILINE)
        taught = [[int(entry.replace(",", "")) for entry in row] for row in rows]
        counted = [[number, round(rung["bytes"]), round(rung["operations"])]
                   for number, rung in enumerate(self.results["ladder"], 1)]
        # The rows of the matrix are shorter on a small mesh.
        self.assertEqual(taught[1:], counted[1:])

    def test_only_chooses_experiments_and_the_plots_follow(self):
        result = self.call(*STEP, "--dofs=2e3", "--only", "sizes", "--only=hanging", "--json", "a")
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        results = json.loads((self.folder / "a").read_text())
        self.assertEqual(set(results), {"backend", "sizes", "hanging"})
        self.assertEqual(set(self.draw(results)), {"sizes"})
        self.assertIn("left out ladder.svg", self.last.stdout)

    def test_bad_options_are_refused_and_an_old_file_stays(self):
        (self.folder / "old.json").write_text(self.text)
        for options, cause in ((["--dofs", "many"], "'many'"), (["--dofs", "99"], "from 100"),
                               (["--dofs", "1e15"], "memory"), (["--dofs", "nan"], "'nan'"),
                               (["--dofs"], "needs a value"), (["--only", "all"], "ladder")):
            with self.subTest(options):
                self.assert_refused([*STEP, "--json", "old.json", *options], cause)
        self.assertEqual((self.folder / "old.json").read_text(), self.text)

    def test_slow_and_fast_machines_fit_on_the_card(self):
        fastest = max(rung["dofs_per_second"] for rung in self.results["ladder"])
        for rate, unit, printed in ((4e5, "million", "0.400"), (4e10, "billion", "40.0")):
            results = copy.deepcopy(self.results)
            for table in ("ceilings", "ladder", "degrees", "sizes"):
                for row in results[table]:
                    for key in row:
                        if key.endswith("per_second") or key in KINDS:
                            row[key] *= rate / fastest
            plots = self.draw(results)
            self.assertEqual(set(plots), ALL)
            self.assertIn(printed, plots["ladder"].itertext())
            self.assertIn(f"{unit} DoFs", "".join(plots["ladder"].itertext()))
            for name, dots in (("roofline", 10), ("degrees", 24), ("sizes", 9)):
                width, height = map(float, plots[name].get("viewBox").split()[2:])
                inside = [dot for dot in plots[name].findall("{*}circle")
                          if 0 < float(dot.get("cx")) < width and 0 < float(dot.get("cy")) < height]
                self.assertEqual(len(inside), dots, name)

    def test_a_rate_at_the_bandwidth_bound_lies_on_the_dashed_curve(self):
        merged = next(rung for rung in self.results["ladder"] if rung["name"] == "merged geometry")
        bound = self.results["ceilings"][0]["bytes_per_second"] / merged["bytes"]
        self.results["degrees"] = [{"degree": 4, **dict.fromkeys(KINDS, bound)}]
        plot = self.draw(self.results)["degrees"]
        dot = plot.find("{*}circle")
        self.assertEqual(plot.find("{*}polyline[@stroke-dasharray]").get("points"),
                         f"{dot.get('cx')},{dot.get('cy')}")

    def test_without_ceilings_there_is_no_roofline(self):
        del self.results["ceilings"]
        self.assertEqual(set(self.draw(self.results)), ALL - {"roofline"})

    def test_an_edited_file_is_read_and_its_text_stays_text(self):
        self.results["backend"] = "<my> laptop & I"
        for encoding in ("utf-8-sig", "utf-16"):
            plots = self.draw(self.results, encoding)
            self.assertIn("on <my> laptop & I", "".join(plots["sizes"].itertext()))

    def test_a_bad_file_is_refused_before_anything_is_drawn(self):
        cases = [("", "not JSON"), (self.text[:300], "cut short"), ("[]", "none of"),
                 ('{"backend": "Serial", "cycles": []}', "none of"), ('{"sizes": 3}', "'sizes'")]
        for value in (None, "fast", 0, -1, True, float("nan"), float("inf")):
            self.results["sizes"][1]["affine"] = value
            cases.append((json.dumps(self.results), "'affine' in row 2 of 'sizes'"))
        for text, cause in cases:
            with self.subTest(cause):
                (self.folder / "bad.json").write_text(text)
                self.assert_refused([*PLOT, "bad.json", "plots"], cause)
        self.assert_refused([*PLOT, "absent.json", "plots"], "absent.json")
        self.assertFalse((self.folder / "plots").exists())

    def test_the_folder_must_not_be_a_file(self):
        (self.folder / "a.json").write_text(self.text)
        self.assert_refused([*PLOT, "a.json", "a.json"], "cannot write into the folder a.json")
        self.assertEqual((self.folder / "a.json").read_text(), self.text)


if __name__ == "__main__":
    unittest.main()
