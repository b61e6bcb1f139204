"""The search box, with keys that are pressed and messages that are pasted."""

import re
import unittest

from messages import messages
from reader import SHIFT, Reader

# What other programs print, and words of the advice that must be found for it.
FOREIGN = {
    "Illegal instruction (core dumped)": "COURSE_NATIVE",
    "tools/launch: line 6:  4711 Illegal instruction     (core dumped) /x/step-05": "COURSE_NATIVE",
    "deal.II 9.4 or later was not found.": "DEAL_II_DIR",
    "CMake Error at cmake/Dependencies.cmake:19 (message):\n  deal.II 9.5 or later was\n  not "
    "found.  Version 9.3.2 is there, and is too old.": "DEAL_II_DIR",
    "c++: fatal error: Killed signal terminated program cc1plus": "PARALLEL_LEVEL",
    "-" * 74 + "\nmpirun has detected an attempt to run as root.\n\nRunning as root is *strongly* "
    "discouraged as any mistake (e.g., in\ndefining TMPDIR)": "--allow-run-as-root",
    "./course start: error: the following arguments are required: ID, DIR": "./course help",
}
# Any backslash but that of a line break in C++, and what raises or lowers.
TEX = r"\\(?!n)|\\nabla|[_^]\{|\w\^\w"


def letters(text):
    return re.sub(r"[^a-z]", "", text.lower())


class Search(Reader):
    def start(self, page="index.html"):
        self.open(page)
        self.click("#search")

    def hits(self):
        self.until("document.querySelector('#found:not([hidden], [aria-busy=true]) > *')")
        return self.all("#found a", "e.getAttribute('href')")

    def test_one_can_type_and_tab_leaves_the_box(self):
        self.start()
        self.press(*"Mirror deep_copy")
        self.assertEqual(self.one("#search", "e.value"), "Mirror deep_copy")
        self.assertRegex(self.hits()[0], r"^step-01-.*#.")
        self.press("Tab")
        self.assertTrue(self.has_focus("#theme"))
        self.assertFalse(self.shows("#found"))
        self.press("Tab", modifiers=SHIFT)
        self.assertTrue(self.has_focus("#search"))

    def test_a_name_leads_to_its_reference_and_is_found_before_it_is_finished(self):
        self.start()
        self.press(*"DeviceVec")
        self.assertIn("classcourse_1_1DeviceVector.html", self.hits())
        self.press(*"tor")
        self.assertEqual(self.hits()[0], "classcourse_1_1DeviceVector.html")

    def test_a_pasted_message_leads_to_its_cure(self):
        self.start("troubleshooting.html")
        for message, cure in FOREIGN.items():
            with self.subTest(message=message):
                self.click("#search")
                self.paste(message)
                self.assertTrue(self.hits())
                self.press("Enter")
                self.settle()
                self.assertIn(cure, self.text("tr:target"))
                self.assertTrue(50 < self.one("tr:target", "e.getBoundingClientRect().top") < 800)

    def test_every_message_of_the_course_finds_its_row(self):
        self.start("troubleshooting.html")
        quoted = dict(self.all("tr[id]", """['troubleshooting.html#' + e.id,
            [...e.cells[0].querySelectorAll('code')].map(code => code.textContent)]"""))
        for source, found in messages().items():
            self.assertTrue(found, f"no message was read from {source}")
            for message in found:
                with self.subTest(source=source, message=message):
                    self.paste(f"error: {message}")
                    quotes = quoted.get("".join(self.hits()[:1]), [])
                    self.assertTrue(any(re.search(".*".join(map(letters, quote.split("..."))),
                                                  letters(message)) for quote in quotes),
                                    "doc/troubleshooting.md has no row that quotes it")

    def test_a_term_leads_first_to_where_it_is_taught(self):
        for words, step, teaching in (("barrier", "step-02", "barrier"),
                                      ("hanging node", "step-04", "hang"),
                                      ("Sum factorization", "step-02", "sum factorisation")):
            with self.subTest(words=words):
                self.start()
                self.press(*words)
                self.assertTrue(self.hits())
                self.load(lambda: self.press("Enter"))
                self.assertRegex(self.address(), rf"^{step}-(?!.*exercises).*#.")
                self.assertIn(teaching, self.italics_of_section())

    def test_excerpts_show_no_tex(self):
        self.start()
        for words in ("Jacobian", "eigenvalue", "weak form", "Lagrange", "residual", "Kronecker"):
            with self.subTest(words=words):
                self.paste(words)
                self.assertTrue(self.hits())
                self.assertNotRegex(self.text("#found"), TEX)

    def test_arrows_move_through_the_hits_and_escape_closes_them(self):
        self.start()
        self.press(*"scratch")
        hits = self.hits()
        self.press("ArrowUp")
        self.assertEqual(self.all("#found [aria-selected=true]", "e.getAttribute('href')"),
                         hits[-1:])
        self.press("Escape")
        self.assertFalse(self.shows("#found"))
        self.assertEqual(self.one("#search", "e.value"), "scratch")
        self.press("ArrowDown")
        self.assertEqual(self.hits(), hits)
        self.press("ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp")
        self.load(lambda: self.press("Enter"))
        self.assertEqual(self.address(), hits[2])

    def test_signs_and_markup_stay_text(self):
        self.start()
        for query in ('<img src=x onerror="throw 1">', ":* +^~ \\", "__proto__ constructor"):
            self.paste(query)
            self.assertEqual(self.hits(), [])
            self.assertEqual(self.text("#found"), "Nothing found.")
        self.paste("template typename")
        self.assertTrue(self.hits())
        self.assertIn("template <", self.text("#found"))
        self.assertEqual(set(self.all("#found *", "e.localName")), {"a", "small", "b"})


if __name__ == "__main__":
    unittest.main()
