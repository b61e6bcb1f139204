"""The slides in a browser: all fits, the keys work, and they print."""

import base64
import unittest

from reader import Reader
from test_browser_paper import poppler
from weaving import the_slides

SLIDE = ".remark-slides-area .remark-visible"
FINISHED = ".remark-slides-area .remark-slide-content:not(.unfinished)"
NOTES = ".remark-notes-current-area"
# What is wrong with each finished slide. We lay them out for the printer, to see all at once.
FAULTS = """(() => {
  const room = e.querySelector('.body').getBoundingClientRect();
  const outside = (box, outer) => box.left < outer.left - 1 || box.right > outer.right + 1
                                  || box.top < outer.top - 1 || box.bottom > outer.bottom + 1;
  const words = e.querySelector('.words'), column = words.getBoundingClientRect();
  const all = selector => [...e.querySelectorAll(selector)];
  const faults = {
    'too tall': outside(column, room),
    'too wide': words.scrollWidth > words.clientWidth + 1
      || all('.math').some(m => m.getBoundingClientRect().left < column.left - 1)
      || all('pre code').some(code => code.scrollWidth > code.clientWidth),
    'small code': all('pre').some(pre => parseFloat(getComputedStyle(pre).fontSize) < 16),
    'lost line': all('pre').some(pre => pre.querySelectorAll('.remark-code-line').length
                                        !== Number(pre.style.getPropertyValue('--rows'))),
    'no picture': all('img').some(img => !img.naturalWidth),
    'bad formula': [...e.closest('.remark-slide-container').querySelectorAll('.math')]
      .some(m => !m.querySelector('.katex') || m.querySelector('.katex-error, [mathcolor]')),
    'raw Markdown': /[$`]|\\*\\*|\\| ?---/.test(e.closest('.remark-slide-container').textContent
      .replace(e.querySelector('.toy')?.textContent, '')),
  };
  return Object.keys(faults).filter(name => faults[name])
    .map(name => `${e.querySelector('h2').textContent}: ${name}`);
})()"""


class Slides(Reader):
    def weave(self):
        return the_slides()

    def faults(self):
        self.call("Emulation.setEmulatedMedia", media="print")
        self.evaluate("document.body.offsetHeight")  # The layout asks for the fonts.
        self.settle()
        return sum(self.all(FINISHED, FAULTS), [])

    def go_to(self, selector):
        """Types the number of the first slide that has such an element, as a speaker would."""
        self.press(*self.one(f".remark-slide-content:has({selector}) .remark-slide-number",
                             "e.textContent"), "Enter")
        self.settle()

    def test_every_slide_is_whole_and_needs_no_network(self):
        self.open("index.html")
        pages = self.all("td:first-child a", "e.getAttribute('href')")
        self.assertEqual(pages, sorted(page.name for page in self.book.glob("step-*.html")))
        for page in pages:
            with self.subTest(page=page):
                self.open(page)
                self.assertEqual(self.faults(), [])
                self.assertEqual(self.browser.errors(), [])
                urls = [sent["request"]["url"]
                        for sent in self.browser.seen("Network.requestWillBeSent")]
                inside = (self.book.as_uri(), "data:")
                self.assertEqual([url for url in urls if not url.startswith(inside)], [])

    def test_a_slide_that_overflows_would_be_noticed(self):
        page = self.book / "overfull.html"
        self.addCleanup(page.unlink)
        page.write_text((self.book / "step-01.html").read_text().replace(
            "Afterwards you can:", "word " * 300 + "x" * 200, 1))
        self.open(page.name)
        self.assertEqual([fault.rpartition(": ")[2] for fault in self.faults()],
                         ["too tall", "too wide"])

    def test_the_speaker_sees_an_answer_and_the_room_does_not(self):
        self.open("step-01.html")
        self.press(*self.one(".question .remark-slide-number", "e.textContent"), "Enter")
        self.assertIn("QUESTION", self.text(SLIDE))
        self.assertNotIn("Answer:", self.text("body"))
        self.press("p")
        self.assertRegex(self.text(NOTES), r"(?s)Minutes \d+ to \d+.*Answer:")

    def test_a_key_shows_the_next_row_of_a_table(self):
        self.open("step-01.html")
        self.go_to("td .later")
        self.assertNotIn("16\xa0ms", self.text(SLIDE))
        self.press("ArrowRight")
        self.assertIn("16\xa0ms", self.text(SLIDE))
        self.assertNotIn("0.8\xa0ms", self.text(SLIDE))

    def test_a_widget_works_on_its_slide_and_keeps_its_keys(self):
        for page, control, keys, words in (("step-02.html", "input", ["Home"], "number 0\n"),
                                           ("step-04.html", "button", ["Tab", " "], "7 cells")):
            with self.subTest(page=page):
                self.open(page)
                self.go_to(".toy")
                place = self.address()
                self.assertFalse(self.shows(f"{SLIDE} img"))
                self.assertTrue(self.one(f"{SLIDE} .toy", "e.scrollHeight <= e.clientHeight"))
                self.click(f"{SLIDE} {control}")
                self.assertNotIn(words, self.text(SLIDE))
                self.press(*keys)
                self.assertIn(words, self.text(SLIDE))
                self.assertEqual(self.address(), place)
                self.press("PageDown")
                self.assertNotEqual(self.address(), place)

    def printed(self, page):
        self.open(page)
        pdf = base64.b64decode(self.call("Page.printToPDF", preferCSSPageSize=True)["data"])
        return [" ".join(text.split())
                for text in poppler(pdf, "pdftotext", "-raw").decode().split("\f")[:-1]]

    def test_a_deck_prints_a_page_for_each_slide_and_its_notes_only_on_request(self):
        pages = self.printed("step-02.html")
        titles = self.all(f"{FINISHED} h2", "e.textContent.replaceAll('\\xa0', ' ')")
        self.assertEqual(len(pages), len(titles))
        self.assertEqual([title for title, page in zip(titles, pages) if title not in page], [])
        self.assertNotRegex(" ".join(pages), "Answer:|Next sweep")
        notes = " ".join(self.printed("step-02.html?notes"))
        self.assertEqual(notes.count("Minutes "), len(titles))
        self.assertIn("Answer:", notes)


if __name__ == "__main__":
    unittest.main()
