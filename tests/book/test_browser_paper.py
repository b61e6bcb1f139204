"""The book on paper. Chromium prints, and Poppler reads the PDF back."""

import base64
import re
import subprocess
import unittest

from reader import Reader, lesson_with
from weaving import LESSONS, ROOT, UNLISTED

A4, LETTER = (8.27, 11.69), (8.5, 11)
MARGIN = 15 / 25.4 * 72  # in points


def poppler(pdf, program, *options):
    out = ["-"] if program == "pdftotext" else []
    return subprocess.run([program, *options, "-", *out], input=pdf, check=True,
                          capture_output=True).stdout


def squeezed(text):
    return re.sub(r"\s", "", text)


class Paper(Reader):
    def print(self, paper):
        return base64.b64decode(self.call("Page.printToPDF", paperWidth=paper[0],
                                          paperHeight=paper[1])["data"])

    def assert_whole(self, pdf, lines):
        """These lines of code are there to their ends, and no word stands in a side margin."""
        boxes = poppler(pdf, "pdftotext", "-bbox").decode()
        width = float(re.search(r'<page width="([\d.]+)"', boxes)[1])
        words = re.findall(r'xMin="([\d.]+)".*?xMax="([\d.]+)".*?>(.*)</word>', boxes)
        self.assertEqual([word for left, right, word in words
                          if float(left) < MARGIN or float(right) > width - MARGIN], [])
        text = squeezed(poppler(pdf, "pdftotext", "-raw").decode())
        self.assertEqual([line for line in lines if squeezed(line) not in text], [])

    def assert_handout(self, widget, paper, dark):
        """Prints the lesson that has this widget."""
        self.open(lesson_with(f"figures/{widget}.js"))
        if dark:
            self.click("#theme")
        pdf = self.print(paper)
        pages = poppler(pdf, "pdftotext", "-raw").decode().split("\f")[:-1]
        text = squeezed("".join(pages))
        with self.subTest("code"):
            self.assert_whole(pdf, self.all(".woven .line", "e.textContent"))
        with self.subTest("folds"):
            self.assertFalse("Theplainprogram" in text)
            self.assertGreater(len(pages[-1].split()), 5, "the last page is empty")
            answers = self.all("details:not(.plain, .fold) p", """[...e.childNodes]
                .filter(node => node.nodeType === Node.TEXT_NODE).map(node => node.data)""")
            self.assertTrue(squeezed(max(sum(answers, []), key=len)) in text)
        with self.subTest("widget"):
            self.assertFalse(squeezed(self.all("figure button", "e.textContent")[-1]) in text)
            figure = next(ROOT.glob(f"step-*/figures/{widget}.svg")).read_text()
            self.assertTrue(squeezed("".join(re.findall(r">([^<]*)</text>", figure))) in text)
            self.assertTrue(self.shows("figure button"))
            self.assertFalse(self.shows(f"img[src$='{widget}.svg']"))

    def test_a_lesson_is_a_handout_on_a4_from_the_dark_theme(self):
        self.assert_handout("sweeps", A4, dark=True)

    def test_a_lesson_is_a_handout_on_letter_from_the_light_theme(self):
        self.assert_handout("masks", LETTER, dark=False)

    def test_the_dark_theme_prints_as_the_light_one_does(self):
        def pages():
            return poppler(self.print(A4), "pdftoppm", "-r", "50", "-gray")

        self.open("refresher.html")
        light = pages()
        self.click("#theme")
        self.assertTrue(pages() == light, "the theme that the reader chose")
        self.assertEqual(self.one("html", "getComputedStyle(e).colorScheme"), "dark")
        self.evaluate("localStorage.clear()")
        self.open("refresher.html", system="dark")
        self.assertTrue(pages() == light, "the theme of the system")

    def test_one_pdf_holds_the_whole_course(self):
        pdf = (self.book / "course.pdf").read_bytes()
        self.open("index.html")
        titles = self.all("#book-contents > a:not(.here, .level2, .level3)", "e.textContent")[:-3]
        pages = poppler(pdf, "pdftotext", "-raw").decode().split("\f")
        for title in titles:
            start = rf"\d*{re.escape(squeezed(title))}"  # The page's number may come first.
            self.assertTrue(any(re.match(start, squeezed(page)) for page in pages), title)
        code = [line for step in LESSONS for file in step.glob("*") if file.suffix in (".h", ".cc")
                for line in file.read_text().splitlines() if not line.lstrip().startswith(UNLISTED)]
        tasks = [readme.read_text().splitlines()[0].strip("# ").replace("`", "")
                 for readme in ROOT.glob("step-*/exercises/*/README.md")]
        self.assert_whole(pdf, code + tasks)
        self.assertNotRegex("".join(pages), r"\\(nabla|begin|frac)\b")
        self.assertNotIn(b"(file:", pdf)


if __name__ == "__main__":
    unittest.main()
