"""A reader of the book: keys, clicks and taps, as Chromium's own input events.

Scripts only look at a page, bring a thing into view before it is clicked, and fill the clipboard.
"""

import atexit
import base64
import functools
import json
import unittest

from browser import Browser
from weaving import ROOT, the_book

KEYS = {"Tab": 9, "Enter": 13, "Escape": 27, " ": 32, "PageDown": 34, "End": 35, "Home": 36,
        "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40}
CONTROL, SHIFT = 2, 8
DESKTOP, PHONE = (1400, 900), (390, 844)


@functools.cache
def the_browser():
    browser = Browser()
    atexit.register(browser.close)
    browser.call("Emulation.setFocusEmulationEnabled", enabled=True)
    browser.call("Browser.grantPermissions",
                 permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
    return browser


def page_of(path):
    """The page that shows a step's or an exercise's folder."""
    return "-".join(path.relative_to(ROOT).parts) + ".html"


def lesson_with(pattern):
    """The page of the first step that holds such a file."""
    return page_of(ROOT / min(ROOT.glob(f"step-*/{pattern}")).relative_to(ROOT).parts[0])


class Reader(unittest.TestCase):
    maxDiff = None

    def weave(self):
        return the_book("--pdf")

    def setUp(self):
        self.book, woven = self.weave()
        self.assertEqual(woven.returncode, 0, woven.stderr)
        self.browser = the_browser()
        self.call, self.evaluate = self.browser.call, self.browser.evaluate

    def tearDown(self):
        self.assertEqual(self.browser.errors(), [])
        self.evaluate("localStorage.clear()")

    # Looking

    def all(self, selector, expression):
        """The value of an expression in `e`, for each element that the selector finds."""
        return self.evaluate(f"[...document.querySelectorAll({json.dumps(selector)})]"
                             f".map(e => {expression})")

    def one(self, selector, expression):
        values = self.all(selector, expression)
        self.assertTrue(values, f"the page has no {selector}")
        return values[0]

    def text(self, selector):
        return self.one(selector, "e.innerText")

    def shows(self, selector):
        return any(self.all(selector, "e.checkVisibility()"))

    def has_focus(self, selector):
        return any(self.all(selector, "e === document.activeElement"))

    def in_section(self, expression):
        """Its values for the blocks from the heading in the address to the next, joined."""
        return self.one(":target", f"""(() => {{
            const values = [];
            while ((e = e.nextElementSibling) && !e.matches('h2, h3')) values.push({expression});
            return values.join(' '); }})()""")

    def section(self):
        return self.in_section("e.textContent")

    def italics_of_section(self):
        return self.in_section("[...e.querySelectorAll('em')].map(em => em.textContent)").lower()

    def address(self):
        return self.evaluate("location.href").removeprefix(self.book.as_uri() + "/")

    def settle(self):
        """Waits until the page has drawn what has happened."""
        self.evaluate("""document.fonts.ready.then(() => new Promise(
                           done => requestAnimationFrame(() => requestAnimationFrame(done))))""")

    def until(self, condition):
        """Waits for a condition. The limit is there only so that a broken page ends the test."""
        self.assertTrue(self.evaluate(f"""(async () => {{
            for (let i = 0; i < 3000 && !({condition}); ++i)
              await new Promise(done => setTimeout(done, 10));
            return Boolean({condition}); }})()"""), condition)

    def picture(self, **clip):
        """A PNG of the screen, or of a part of the page."""
        area = {"clip": {**clip, "scale": 1}} if clip else {}
        return base64.b64decode(self.call("Page.captureScreenshot", **area)["data"])

    # Going about

    def use_screen(self, screen):
        phone = screen != DESKTOP
        self.call("Emulation.setDeviceMetricsOverride", width=screen[0], height=screen[1],
                  deviceScaleFactor=1, mobile=phone)
        self.call("Emulation.setTouchEmulationEnabled", enabled=phone)

    def load(self, action):
        """Does what leads to another page, and waits for that page."""
        self.browser.events = []
        action()
        self.browser.wait_for("Page.loadEventFired")
        self.settle()

    def open(self, page, screen=DESKTOP, system="light"):
        self.use_screen(screen)
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": system}])
        self.load(lambda: self.call("Page.navigate", url=f"{self.book.as_uri()}/{page}"))

    def back(self):
        """Presses the mouse's Back button."""
        self.load(lambda: self.mouse(5, 400, button="back"))

    def assert_back_returns(self, link):
        self.place(link)
        top = self.one(link, "e.getBoundingClientRect().top")
        self.follow(link)
        self.back()
        self.assertAlmostEqual(self.one(link, "e.getBoundingClientRect().top"), top, delta=2)

    # Keys

    def press(self, *keys, modifiers=0):
        for key in keys:
            text = {"Enter": "\r"}.get(key, key if len(key) == 1 and modifiers != CONTROL else "")
            code = KEYS.get(key) or (ord(key.upper()) if key.isalnum() else 0)
            for event in ("keyDown", "keyUp"):
                self.call("Input.dispatchKeyEvent", type=event, key=key, text=text,
                          windowsVirtualKeyCode=code, modifiers=modifiers)

    def paste(self, text):
        """Replaces what the box in focus holds."""
        self.evaluate(f"navigator.clipboard.writeText({json.dumps(text)})")
        self.press("a", "v", modifiers=CONTROL)

    def clipboard(self):
        return self.evaluate("navigator.clipboard.readText()")

    # The pointer

    def place(self, selector, text=""):
        """Brings the first such element that holds `text` into view, and returns a point in it."""
        point = self.evaluate(f"""{{
            const e = [...document.querySelectorAll({json.dumps(selector)})]
              .find(e => e.checkVisibility() && e.textContent.includes({json.dumps(text)}));
            e?.scrollIntoView({{block: 'nearest', inline: 'nearest'}});
            const box = e?.getClientRects()[0];
            box && [box.x + box.width / 2, box.y + box.height / 2] }}""")
        self.assertTrue(point, f"the page shows no {selector} {text}")
        self.settle()
        return point

    def move(self, x, y):
        self.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)

    def mouse(self, x, y, button="left", modifiers=0):
        self.move(x, y)
        for event in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=event, x=x, y=y, button=button,
                      clickCount=1, modifiers=modifiers)

    def click(self, selector, text=""):
        self.mouse(*self.place(selector, text))

    def follow(self, selector, text=""):
        self.load(lambda: self.click(selector, text))

    def tap(self, x, y):
        """Touches the screen, and waits for the click that the browser makes of that."""
        self.evaluate("tapped = false; addEventListener('click', () => { tapped = true; })")
        self.call("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
        self.until("tapped")
