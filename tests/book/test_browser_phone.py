"""The book from file://, on a phone: nothing is cut off without a sign."""

import unittest

from reader import DESKTOP, PHONE, Reader, page_of
from weaving import LESSONS, ROOT

# Whether all that `e` draws lies inside the screen, and inside each box that would clip it.
WHOLE = """(() => {
  const boxes = [e, ...e.querySelectorAll('.base, svg:not(.base svg)')]
    .flatMap(part => [...part.getClientRects()]);
  let [left, right] = [0, %d];
  for (let outer = e; outer !== document.body; outer = outer.parentNode)
    if (getComputedStyle(outer).overflowX !== 'visible') {
      left = Math.max(left, outer.getBoundingClientRect().left);
      right = Math.min(right, outer.getBoundingClientRect().right);
    }
  return boxes.every(box => box.left > left - 1 && box.right < right + 1);
})()"""
SCROLLS = "e.scrollWidth > e.clientWidth + 1 && getComputedStyle(e).overflowX !== 'visible'"
# KaTeX draws a mistake in red.
MISTAKEN = "!e.querySelector('.katex') || e.querySelector('.katex-error, [mathcolor]')"
TINY = "parseFloat(getComputedStyle(e).fontSize) < 10"
NARROWEST = (360, 740)


class Phone(Reader):
    def those(self, selector, condition):
        """The first words of each such element that meets the condition."""
        return [text for text in self.all(selector, f"({condition}) && e.textContent.slice(0, 60)")
                if text is not None and text is not False]

    def assert_nothing_is_cut_off(self, width):
        self.assertLessEqual(self.one("html", "e.scrollWidth"), width)
        self.assertEqual(self.those(".math, .markdownTable td, figure > img, .toy",
                                    f"!{WHOLE % width}"), [])
        self.assertEqual(self.those("main *:not(.katex *)", f"""{SCROLLS} && e.checkVisibility()
            && !getComputedStyle(e).backgroundAttachment.includes('local')"""), [])

    def test_each_page_renders_offline_and_whole(self):
        pages = [*map(page_of, [*LESSONS, *sorted(ROOT.glob("step-*/exercises/*"))]),
                 *(f"{page.stem}.html" for page in ROOT.glob("doc/*.md")),
                 "classcourse_1_1FEEvaluation.html", "annotated.html", "files.html"]
        for page in pages:
            with self.subTest(page=page):
                self.open(page, PHONE)
                self.assert_nothing_is_cut_off(PHONE[0])
                self.assertEqual(self.those(".math", MISTAKEN), [])
                self.assertEqual(self.those(".math", TINY), [], "too small to read: break them")
                self.assertEqual(self.browser.errors(), [])
                urls = [sent["request"]["url"]
                        for sent in self.browser.seen("Network.requestWillBeSent")]
                inside = (self.book.as_uri(), "data:")
                self.assertEqual([url for url in urls if not url.startswith(inside)], [])
                self.use_screen(NARROWEST)
                self.settle()
                self.assert_nothing_is_cut_off(NARROWEST[0])

    def test_a_formula_with_a_mistake_would_be_noticed(self):
        page = self.book / "mistake.html"
        self.addCleanup(page.unlink)
        page.write_text((self.book / "index.html").read_text().replace(
            "</main>", r'<span class="math">\nosuchmacro</span><span class="math">{</span></main>'))
        self.open(page.name)
        self.assertEqual(len(self.those(".math", MISTAKEN)), 2)

    def test_a_table_of_words_is_stacked_where_it_must_be(self):
        lefts = "[...e.cells].map(cell => cell.getBoundingClientRect().left)"
        self.open("troubleshooting.html", PHONE)
        self.assertEqual(len(set(self.one("tr:has(td)", lefts))), 1)
        self.assertRegex(self.text("tr:has(td)"), r"(?s)cause.+cure.+")
        self.use_screen(DESKTOP)
        self.settle()
        self.assertEqual(len(set(self.one("tr:has(td)", lefts))), 3)

    def test_search_and_back_find_their_places_among_stacked_rows(self):
        self.open("index.html", PHONE)
        self.tap(*self.place("#search"))
        self.paste("error: Doxygen failed: ")
        self.until("document.querySelector('#found a')")
        self.follow("#found a")
        self.assertTrue(50 < self.one("tr:target", "e.getBoundingClientRect().top") < 100)
        self.assert_back_returns("#neighbours .next")

    def test_a_listing_has_a_shadow_on_the_side_where_it_goes_on(self):
        for system in ("light", "dark"):
            self.open(page_of(LESSONS[2]), PHONE, system)
            number = self.all(".woven:not(.fold *) .fragment", SCROLLS).index(True)
            x, y, width, top = self.evaluate(f"""{{
                const e = document.querySelectorAll('.woven:not(.fold *) .fragment')[{number}];
                e.scrollIntoView({{block: 'end'}});
                const box = e.getBoundingClientRect();
                [box.x, box.bottom - 10, box.width, scrollY] }}""")

            def shaded():
                """At the left and the right end of the strip below the last line."""
                self.settle()
                left, middle, right = (self.picture(x=x + dx, y=top + y, width=2, height=2)
                                       for dx in (5, width / 2, width - 7))
                return left != middle, right != middle

            self.assertEqual(shaded(), (False, True))
            self.call("Input.synthesizeScrollGesture", x=340, y=y - 20, xDistance=-900, speed=9000,
                      gestureSourceType="mouse")
            self.assertEqual(shaded(), (True, False))

    def test_a_tap_outside_closes_the_contents_and_does_nothing_else(self):
        self.open("index.html", PHONE)
        self.tap(*self.place("#menu"))
        self.assertTrue(self.shows("#book-contents"))
        self.tap(PHONE[0] - 30, 400)
        self.assertFalse(self.shows("#book-contents"))
        self.assertEqual(self.address(), "index.html")


if __name__ == "__main__":
    unittest.main()
