"""The book in a browser, from file:// and on a screen as narrow as a phone's."""

import unittest

from browser import Browser
from weaving import LESSONS, ROOT, WithBook

# The formulas that MathJax has not drawn, or that hold a mistake.
BAD_FORMULAS = """[...document.querySelectorAll('.math')]
  .filter(formula => !formula.querySelector('svg')
                     || formula.querySelector('.noError, .MathJax_SVG .merror, .MathJax_Error')
                     || MathJax.Hub.getAllJax(formula).some(jax => jax.texError))
  .map(formula => formula.textContent)"""


class InBrowser(WithBook):
    def setUp(self):
        self.browser = Browser()
        self.addCleanup(self.browser.close)

    def test_each_page_renders_offline_on_a_phone(self):
        names = [step.name for step in LESSONS] + [page.stem for page in ROOT.glob("doc/*.md")]
        pages = [self.book / f"{name}.html" for name in names + ["classcourse_1_1Tensor"]]
        for page in pages + sorted(self.book.glob("*-exercises-*.html")):
            with self.subTest(page=page.name):
                self.browser.open(page, width=360, height=740)
                self.assertEqual(self.browser.evaluate(BAD_FORMULAS), [])
                self.assertEqual(self.browser.errors(), [])
                urls = [sent["request"]["url"]
                        for sent in self.browser.seen("Network.requestWillBeSent")]
                inside = (self.book.as_uri(), "data:")
                self.assertEqual([url for url in urls if not url.startswith(inside)], [])
                self.assertLessEqual(self.browser.evaluate("document.documentElement.scrollWidth"),
                                     self.browser.evaluate("document.documentElement.clientWidth"))

    def test_a_formula_with_a_mistake_would_be_noticed(self):
        page = self.book / "mistake.html"
        page.write_text((self.book / "index.html").read_text().replace(
            "</main>", r'<span class="math">\(\nosuchmacro\)</span></main>'))
        self.browser.open(page)
        self.assertEqual(len(self.browser.evaluate(BAD_FORMULAS)), 1)

    def test_search_finds_prose_and_names(self):
        self.browser.open(self.book / "index.html")
        for words, page in (("Mirror deep_copy", "step-01-tensor.html#"),
                            ("DeviceVector", "classcourse_1_1DeviceVector.html")):
            found = self.browser.evaluate(
                f"""Object.assign(document.getElementById('search'), {{value: '{words}'}}).oninput()
                    .then(() => [...document.querySelectorAll('#found a')].map(a => a.href))""")
            self.assertIn(page, " ".join(found))

    def test_the_switch_changes_light_to_dark_and_back(self):
        self.browser.open(self.book / "index.html")
        colours = [self.browser.evaluate("""document.getElementById('theme').click();
                                            getComputedStyle(document.body).backgroundColor""")
                   for _ in range(3)]
        self.assertNotEqual(colours[0], colours[1])
        self.assertEqual(colours[0], colours[2])


if __name__ == "__main__":
    unittest.main()
