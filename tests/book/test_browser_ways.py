"""Finding one's way: Back, links, lists, the keyboard, and copies of code."""

import json
import re
import subprocess
import unittest

from reader import CONTROL, SHIFT, Reader, lesson_with, page_of
from weaving import LESSONS, ROOT

# The text that stands before a link, in its line of code.
BEFORE = """(() => { const range = new Range(); range.setStart(e.closest('div.line'), 0);
                     range.setEndBefore(e); return range.toString(); })()"""


class Ways(Reader):
    def test_back_returns_to_the_same_place(self):
        self.open(page_of(LESSONS[2]))
        self.click("#book-contents a.level2")
        self.assert_back_returns("#neighbours .next")
        self.click("details.plain summary")
        self.assert_back_returns("details.plain[open] .line:nth-child(n + 15) a.code")

    def assert_calls_are_links(self, links):
        code = re.sub(r"//.*", "", "\n".join(self.all(".woven div.line", "e.textContent")))
        self.assertEqual([name for before, name, url in links
                          if re.search(r"\bphi\.$", before) and "Evaluation" in url],
                         re.findall(r"\bphi\.(\w+)\(", code))

    def assert_no_link_to_a_namesake(self, links):
        for name, url in {(name, url) for before, name, url in links if before.endswith(".")}:
            page, _, anchor = url.partition("#")
            self.assertRegex(page, "^(class|struct)", name)
            self.assertTrue(f'#{anchor}">{name}</a>' in (self.book / page).read_text(), url)

    def test_in_each_listing_a_member_links_to_its_class(self):
        for step in ROOT.glob("step-*"):
            self.open(page_of(step))
            links = self.all(".woven a.code", f"[{BEFORE}, e.textContent, e.getAttribute('href')]")
            for check in (self.assert_calls_are_links, self.assert_no_link_to_a_namesake):
                with self.subTest(step=step.name, check=check.__name__):
                    check(links)

    def test_a_click_on_a_call_leads_to_its_description(self):
        self.open(page_of(LESSONS[2]))
        self.follow(".woven a.code:not(.hl_function)", "submit_gradient")
        self.assertIn("FEEvaluation", self.text(".title"))
        self.assertIn("submit_gradient", self.text(":target + .memtitle"))

    def test_a_class_links_to_its_lesson(self):
        for name in ("FEEvaluation", "DeviceVector"):
            self.open(f"classcourse_1_1{name}.html")
            self.follow("main a[href^=step-]")
            self.assertRegex(self.section(), rf"class {name} (\{{|:)")

    def test_each_term_of_the_glossary_leads_to_a_section(self):
        self.open("glossary.html")
        links = self.all("td:first-child a", "e.getAttribute('href')")
        self.assertEqual(len(links), (ROOT / "doc/glossary.md").read_text().count("\n| ["))
        for page, _, anchor in (link.partition("#") for link in links):
            self.assertTrue(re.search(f'<h[234] id="{anchor}"', (self.book / page).read_text()),
                            f"{page}#{anchor}")
        self.follow("td:first-child a", "collocation")
        self.assertIn("collocation", self.italics_of_section())
        self.assertLess(self.one(":target", "Math.abs(e.getBoundingClientRect().top)"), 100)

    def test_one_page_lists_the_exercises_and_each_begins_with_its_commands(self):
        exercises = json.loads(subprocess.check_output([ROOT / "course", "exercises", "--json"]))
        self.open("teaching.html")
        self.follow("main a", "All exercises")
        rows = self.all("tr:has(td)", "[...e.cells].map(cell => cell.innerText.trim())")
        self.assertEqual(rows, [[f"{e['id'].split('-')[0]}: {e['title']}", e["time"],
                                 str(e["points"])] for e in exercises])
        for exercise in (exercises[0], exercises[-1]):
            self.follow("td a", exercise["title"])
            self.assertRegex(self.text(".textblock"), rf"^\s*(Copy\s+)?\./course start "
                             rf"{exercise['id']} (\S+)\n\./course check \2\n")
            self.back()

    def test_the_plans_link_to_their_exercises(self):
        self.open("teaching.html")
        plans = "table:not(#a-whole-round ~ *)"
        named = re.findall(r"\b\d+[a-z]\b", " ".join(self.all(plans, "e.innerText")))
        self.assertEqual(self.all(f"{plans} a[href*=-exercises-]", "e.innerText"), named)
        self.follow(f"{plans} a", named[-1])
        self.assertIn(f"Exercise {named[-1]}", self.text(".title"))

    def test_the_front_page_tells_what_to_expect(self):
        self.open("index.html")
        for words in ("Linux", "GB of memory", "installs", "apt"):
            self.assertIn(words, self.text("main"))
        self.click("#book-contents a", "Limits")
        self.assertIn("hexahedra", self.section())
        self.assertIn("lecturer", self.text("tr:has(a[href='teaching.html'])"))
        self.follow("tr a[href='teaching.html']")
        self.assertIn("Teaching", self.text(".title"))

    def test_the_first_tab_offers_to_skip_to_the_text(self):
        self.open(page_of(LESSONS[1]))
        self.press("Tab")
        self.assertIn("Skip", self.text(":focus"))
        self.assertGreaterEqual(self.one(":focus", "e.getBoundingClientRect().top"), 0)
        self.press("Enter", "Tab")
        self.assertTrue(self.has_focus("main a"))

    def test_the_switch_changes_light_to_dark_and_back(self):
        self.open("index.html")
        colours = []
        for _ in range(3):
            self.click("#theme")
            colours.append(self.one("body", "getComputedStyle(e).backgroundColor"))
        self.assertNotEqual(colours[0], colours[1])
        self.assertEqual(colours[0], colours[2])


class Copies(Reader):
    def open_plain_program(self):
        """Unfolds a file, and returns its code."""
        self.open(lesson_with("*.h"))
        self.click("details.plain summary")
        source = (ROOT / self.one(".listing.plain", "e.dataset.file")).read_text()
        code = re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m)^ *//[:<>].*\n", "", source)).strip("\n")
        self.assertIn("\n\n", code)
        return code + "\n"

    def test_a_button_copies_a_listing(self):
        code = self.open_plain_program()
        self.click("details[open] button", "Copy")
        self.until("document.activeElement.innerText === 'Copied'")
        self.assertEqual(self.clipboard(), code)

    def test_a_button_copies_commands_and_whole_files_by_the_keyboard_too(self):
        self.open("index.html")
        self.press("Tab", "Enter", "Tab", " ")
        self.until("document.activeElement.innerText === 'Copied'")
        self.assertEqual(self.clipboard(), self.text("pre") + "\n")
        self.open_plain_program()
        file = ROOT / self.one(".listing.plain", "e.dataset.file")
        self.follow("details[open] a.file")
        self.click("button", "Copy")
        self.until("document.activeElement.innerText === 'Copied'")
        self.assertEqual(self.clipboard(), file.read_text())

    def test_a_selection_keeps_its_blank_lines(self):
        code = self.open_plain_program()
        self.mouse(*self.place("details[open] .line:first-child"))
        self.mouse(*self.place("details[open] .line:last-child"), modifiers=SHIFT)
        self.press("c", modifiers=CONTROL)
        self.assertIn("\n\n", self.clipboard().strip())
        self.assertIn(self.clipboard(), code)


if __name__ == "__main__":
    unittest.main()
