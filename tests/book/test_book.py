"""The book shows the course as it is: all of the code, and the very output that is tested."""

import html
import re
import unittest

from weaving import LESSONS, ROOT, UNLISTED, the_book


def text_of(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def listings(page, kind):
    """The lines that a page shows of each file, in order and without the blank ones."""
    files = {}
    pattern = rf'<div class="listing {kind}" data-file="([^"]*)">(.*?)\n</div></div>'
    for name, markup in re.findall(pattern, page, re.S):
        lines = map(text_of, re.findall(r'<div class="line"[^>]*>(.*)', markup))
        files.setdefault(ROOT / name, []).extend(line for line in lines if line.strip())
    return files


class Book(unittest.TestCase):
    def setUp(self):
        self.book, self.result = the_book()

    def lessons(self):
        self.assertGreater(len(LESSONS), 1)
        return [(step, (self.book / f"{step.name}.html").read_text()) for step in LESSONS]

    def test_doxygen_does_not_warn_and_no_link_is_broken(self):
        self.assertEqual(self.result.returncode, 0, "\n" + self.result.stderr)

    def test_the_listings_add_up_to_the_code(self):
        for step, page in self.lessons():
            for kind in ("woven", "plain"):
                for file, shown in listings(page, kind).items():
                    with self.subTest(file=file, kind=kind):
                        code = [line for line in file.read_text().splitlines()
                                if line.strip() and not line.lstrip().startswith(UNLISTED)]
                        self.assertEqual(shown, code)

    def test_every_source_file_of_a_step_is_listed(self):
        for step, page in self.lessons():
            with self.subTest(step=step.name):
                sources = {*step.glob("*.h"), *step.glob("*.cc")}
                self.assertEqual(sources - set(listings(page, "woven")), set())

    def test_the_tuning_files_that_are_listed_are_all_that_there_are(self):
        tuning = ROOT / "support/tuning"
        listed = {file for _, page in self.lessons() for file in listings(page, "woven")}
        self.assertEqual({file for file in listed if tuning in file.parents},
                         {*tuning.rglob("*.h"), *tuning.rglob("*.cc")})

    def test_each_lesson_shows_its_expected_output(self):
        for step, page in self.lessons():
            with self.subTest(step=step.name):
                shown = re.findall(r'<figure class="output"><pre>(.*?)</pre>', page, re.S)
                self.assertIn((step / "expected-output").read_text(), list(map(text_of, shown)))

    def test_no_markdown_is_left_in_the_prose(self):
        code = r'<(pre|code)\b.*?</\1>|<div class="line".*?</div>|<span class="math.*?</span>'
        markdown = r".{0,40}(?:`|\$|\w\]\([\w.#]|\| ?---|zqx).{0,40}"
        for file in self.book.glob("*.html"):
            with self.subTest(page=file.name):
                prose = text_of(re.sub(code, "", file.read_text(), flags=re.S))
                self.assertEqual(re.findall(markdown, prose), [])


if __name__ == "__main__":
    unittest.main()
