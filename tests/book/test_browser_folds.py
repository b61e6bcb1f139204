"""The folds of a lesson's program, in a course of one small step."""

import base64
import tempfile
import unittest
from pathlib import Path

from reader import Reader
from test_browser_paper import poppler
from weaving import FOLDED, weave

COURSE = {
    "doc/book/contents": "index\nstep-*/\n",
    "doc/index.md": "# Front\n\nSee [the cache](../step-01-a/README.md#cached).\n",
    "step-01-a/README.md": "# Step 1\n\n## The program\n\n- [box.h](box.h)\n",
    "step-01-a/box.h": FOLDED,
}
HURRY = "#fold-a-box-in-a-hurry"


class Folds(Reader):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        source, book = Path(folder.name, "source"), Path(folder.name, "book")
        for name, text in COURSE.items():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            (source / name).write_text(text)
        cls.woven = book, weave(source, book, "--pdf")

    def weave(self):
        return self.woven

    def open_lesson(self):
        self.open("index.html")
        self.follow("#neighbours .next")

    def assert_open(self, *expected):
        self.settle()
        self.assertEqual(self.all(".fold[open]", "'#' + e.id"), list(expected))

    def test_a_click_or_a_key_opens_and_closes_a_fold(self):
        self.open_lesson()
        self.assertEqual(self.all(".woven .line", "e.checkVisibility() ? e.dataset.line : ''"),
                         ["", "", "6", "7", "8", "", "", "", "18", "", "", ""])
        self.click(f"{HURRY} summary code")
        self.assert_open(HURRY)
        self.assertIn("double cache", self.text(HURRY))
        self.press("Enter")
        self.assert_open()
        self.press(" ")
        self.assert_open(HURRY)

    def test_a_link_opens_the_fold_that_it_leads_into(self):
        self.open("index.html")
        self.follow("main a", "the cache")
        self.assert_open(HURRY)
        self.open("structcourse_1_1Lid.html")
        self.follow(".lesson a")
        self.assert_open("#fold-lids")

    def test_a_search_hit_opens_its_fold_each_time(self):
        self.open_lesson()
        for _ in range(2):
            self.click("#search")
            self.paste("zebra")
            self.until("document.querySelector('#found:not([hidden], [aria-busy=true]) a')")
            self.press("Enter")
            self.assert_open(HURRY)
            self.click(f"{HURRY} summary")
            self.assert_open()

    def test_folds_print_open(self):
        self.open_lesson()
        page = base64.b64decode(self.call("Page.printToPDF")["data"])
        for pdf in (page, (self.book / "course.pdf").read_bytes()):
            self.assertRegex(poppler(pdf, "pdftotext", "-raw").decode(),
                             r"(?s)in a hurry.*A zebra.*double cache.*struct Lid")
        self.assert_open()


if __name__ == "__main__":
    unittest.main()
