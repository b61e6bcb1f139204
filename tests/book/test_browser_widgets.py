"""The widgets of steps 2 and 4 in their pages. The tests `toys.*` check their numbers."""

import unittest

from reader import SHIFT, Reader, lesson_with


class Sweeps(Reader):
    def setUp(self):
        super().setUp()
        self.open(lesson_with("figures/sweeps.js"))

    def says(self, *keys):
        self.press(*keys)
        return self.text("#sweep-toy p")

    def test_it_opens_with_a_sweep_and_a_thread_to_follow(self):
        self.assertRegex(self.says(), r"(?s)^Sweep 1 of 6: S along x.*number 0\nreads")
        self.assertEqual(len(self.all("#sweep-toy polyline.own", "1")), 1)
        self.click("#sweep-toy input")
        self.assertIn("number 1\n", self.says("Home", "ArrowRight"))

    def test_the_bilinear_cell_is_the_one_by_hand(self):
        self.click("#sweep-toy input")
        self.press("Home")
        self.press("Tab", "Tab", modifiers=SHIFT)
        self.assertIn("reads 0, 16\nand writes 4, 12", self.says("ArrowUp", "Tab", "Home"))
        self.assertIn("1/4 and 3/4", self.says())
        self.assertIn("reads 4, 44\nand writes 14, 34", self.says("Tab", "Tab", "Tab", "Enter"))
        self.assertEqual(set(self.all("#sweep-toy text", "e.textContent")),
                         {"x", "y", "14", "26", "34", "54"})
        self.assertIn("reads 14, 26\nand writes 24, 24", self.says(" "))
        self.assertIn("Sweep 4 of 4: D along y", self.says("Enter"))
        self.assertIn("The 4 nodes", self.says("Enter"))

    def test_back_leads_past_the_nodes_to_the_last_sweep(self):
        self.click("#sweep-toy button", "Back")
        self.assertIn("Before the first sweep", self.says())
        self.assertIn("Sweep 6 of 6: D along z", self.says("Enter"))


class Masks(Reader):
    def setUp(self):
        super().setUp()
        self.open(lesson_with("figures/masks.js"))

    def says(self):
        return self.text(".masks-toy")

    def choose(self, name, *keys):
        self.click(f".masks-toy [aria-label={name}]")
        self.press("Escape", *keys)

    def click_at(self, x, y):
        """A place in the unit square of the 2D mesh."""
        self.place(".masks-toy svg")
        box = self.one(".masks-toy svg", "e.getBoundingClientRect().toJSON()")
        point = (box["x"] + box["width"] * (10 + 400 * x) / 420,
                 box["y"] + box["height"] * (410 - 400 * y) / 420)
        self.mouse(*point)
        return point

    def test_it_shows_the_counts_that_the_step_prints_and_explains_its_dots(self):
        self.choose("Degree", "End")
        self.assertIn("7 cells; 143 DoFs, 14 of them hanging; 3 different masks", self.says())
        self.choose("Degree", "Home", "ArrowDown")
        self.choose("Dimension", "ArrowDown")
        self.assertIn("15 cells; 235 DoFs, 54 of them hanging; 7 different masks", self.says())
        circles = self.all(".masks-toy circle", "`${e.cx.baseVal.value} ${e.cy.baseVal.value}`")
        self.assertEqual(len(circles), 36)
        self.assertIn(f"You see {len(set(circles))} dots, because 18 hanging DoFs lie between",
                      self.says())

    def test_a_message_stays_until_the_next_action(self):
        x, y = self.click_at(0.4, 0.4)
        self.move(x + 3, y + 3)
        self.move(x + 120, y - 120)
        self.settle()
        self.assertRegex(self.says(), r"(?s)neighbours were refined too.*Mask \d+")
        self.click(".masks-toy button", "Undo")
        self.assertIn("7 cells", self.says())
        self.assertNotIn("refined too", self.says())

    def test_a_smallest_cell_says_why_it_will_not_split(self):
        for _ in range(2):
            self.click_at(0.02, 0.02)
        self.assertNotIn("will not split", self.says())
        self.click_at(0.02, 0.02)
        self.assertRegex(self.says(), r"(?s)13 cells.*will not split.*too small to draw")

    def test_enter_and_space_refine_and_keep_the_focus(self):
        self.choose("Degree", "Tab", "Tab")
        self.place(".masks-toy svg")
        corner = "[e.x.baseVal.value, e.y.baseVal.value, scrollY]"
        before = self.one("rect:focus", corner)
        for key, cells in (("Enter", 10), (" ", 16)):
            self.press(key)
            self.settle()
            self.assertIn(f"{cells} cells", self.says())
            self.assertEqual(self.one("rect:focus", corner), before)


if __name__ == "__main__":
    unittest.main()
