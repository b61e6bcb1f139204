"""What a slide refers to is what its lesson holds, and a reference that fails is an error."""

import html
import re
import tempfile
import unittest
from pathlib import Path

from weaving import ROOT, make_slides, the_slides

LESSON = {
    "step-01-a/README.md": """# Step 1: Boxes

Afterwards you can:

- open a [box](box.h).

$$V = h^3.$$

| side | volume |
|---|---|
| 2 | 8 |
| 3 | 27 |

```sh
./course run 1 -- \\
  --side 3
./course run 1
```
""",
    "step-01-a/box.h": """namespace course {
  double volume(const double h)
  {
    //: The lesson's prose.
    if (h < 0) { return 0; }
    return h * h * h;
  }
  double area(const double h) { return h * h; }
}
""",
    "step-01-a/expected-output": "Boxes\n  side 2\n  volume 8\nDone\n",
    "step-01-a/figures/box.svg": "<svg><title>A box</title></svg>",
    "step-02-b/README.md": "# Step 2: A step without a deck\n",
}
COVER = "@aims\n\n??? 2 min\nWelcome.\n\n"


def source_of(page):
    """What remark is given."""
    return html.unescape(re.search(r"<textarea.*?>(.*)</textarea>", page.read_text(), re.S)[1])


class References(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.course, self.output = Path(folder.name, "course"), Path(folder.name, "slides")
        for name, text in LESSON.items():
            self.write(name, text)

    def write(self, name, text):
        (self.course / name).parent.mkdir(parents=True, exist_ok=True)
        (self.course / name).write_text(text)

    def make(self, body, title="Volumes", notes="??? 3 min\nSay it.\n"):
        self.write("doc/slides/decks/step-01.md", f"{COVER}## {title}\n\n{body}\n\n{notes}")
        return make_slides(self.course, self.output)

    def slides(self, body):
        result = self.make(body)
        self.assertEqual(result.returncode, 0, result.stderr)
        return source_of(self.output / "step-01.html").split("\n---\n")

    def test_each_kind_of_reference_shows_its_piece_and_no_more(self):
        cover, slide = self.slides("""@code box.h: double volume(
@code box.h: if (h ... return h
@output side ... volume
@command --side
@formula h^3
@table volume; 27
@figure box""")
        self.assertRegex(cover, r"(?s)## Step 1: Boxes.*- open a box\.")
        listings = re.findall(r"<code.*?>(.*?)&#10;</code>", slide)
        self.assertEqual(list(map(html.unescape, listings)), [
            "double volume(const double h)\n{\n  if (h < 0) { return 0; }\n  return h * h * h;\n}",
            "if (h < 0) { return 0; }\nreturn h * h * h;", "side 2\nvolume 8",
            "./course run 1 -- \\\n  --side 3"])
        self.assertIn('"math">V = h^3<', html.unescape(slide))
        self.assertIn("| side | volume |\n| --- | --- |\n| 3 | 27 |\n", slide)
        self.assertIn('<img src="step-01/box.svg" alt="A box">', slide)
        self.assertEqual((self.output / "step-01/box.svg").read_text(),
                         LESSON["step-01-a/figures/box.svg"])
        self.assertIn("Minutes 2 to 5.", slide)

    def test_a_change_of_the_lesson_reaches_the_slides(self):
        self.assertIn("volume 8", self.slides("@output side ... volume")[1])
        self.write("step-01-a/expected-output", "side 4\nvolume 64\n")
        self.assertIn("volume 64", self.slides("@output side ... volume")[1])

    def test_an_output_can_end_with_a_column(self):
        self.write("step-01-a/expected-output", "side  volume  time\n   2       8   0.1\n")
        self.assertIn(">side  volume\n   2       8\n<",
                      html.unescape(self.slides("@output side ... 2 | volume")[1]))

    def test_parts_and_rows_appear_one_by_one(self):
        hidden = [re.findall(r'class="later">\s*(\w+)', slide)
                  for slide in self.slides("@rows volume\n--\nCubes")[1:]]
        self.assertEqual(hidden, [["8", "27", "Cubes"], ["27", "Cubes"], ["Cubes"], []])

    def assert_refused(self, result, words):
        self.assertEqual(result.returncode, 2)
        self.assertIn(f"step-01.md:6: {words}", result.stderr)
        self.assertFalse(self.output.exists())

    def test_a_reference_that_fails_is_an_error_with_its_place(self):
        for body, words in {
            "@figure lid": "step-01-a has no file 'figures/lid.svg'",
            "@figure box\n@figure box": "a slide has room for one figure",
            "@code lid.h: x": "step-01-a has no file 'lid.h'",
            "@code box.h: prose": "no lines of box.h hold 'prose'",
            "@code box.h: const double h": "2 lines of box.h hold",
            "@code box.h: area ... volume": "no line of box.h after 'area' holds 'volume'",
            "@output Done": "no line of expected-output after 'Done' holds '{'",
            "@output side ... Done | time": "no lines of the excerpt hold 'time'",
            "@formula h^2": "no formulas of README.md",
            "@table volume; 64": "no rows of the table hold '64'",
            "@command run 1": "2 commands of README.md",
            "@picture box": "there is no reference '@picture'",
        }.items():
            with self.subTest(body=body):
                self.assert_refused(self.make(body), words)

    def test_a_slide_needs_notes_and_a_question_its_answer(self):
        for notes in "", "???\nSay it.\n", "??? 3 min\n":
            self.assert_refused(self.make("Words", notes=notes), "a slide ends in its notes")
        self.assert_refused(self.make("Why?", "Question: Lids"), "the notes of a question give")

    def test_a_folder_of_other_files_is_left_alone(self):
        self.output.mkdir()
        (self.output / "thesis.tex").touch()
        self.assertIn("holds files and no slides", self.make("Words").stderr)
        self.assertEqual([file.name for file in self.output.iterdir()], ["thesis.tex"])


class Lectures(unittest.TestCase):
    def test_each_deck_fills_a_lecture_and_makes_the_room_work(self):
        folder, result = the_slides()
        self.assertEqual(result.returncode, 0, "\n" + result.stderr)
        decks = sorted(ROOT.glob("doc/slides/decks/*.md"))
        self.assertGreater(len(decks), 12)
        for deck in decks:
            with self.subTest(deck=deck.name):
                source = source_of(folder / f"{deck.stem}.html")
                self.assertIn(int(re.findall(r"Minutes \d+ to (\d+)", source)[-1]), range(45, 91))
                kinds = re.findall(r"^class: ([\w-]+)$", source, re.M)
                self.assertIn("by-hand", kinds)
                self.assertGreaterEqual(kinds.count("question") + kinds.count("predict"), 3)
                self.assertNotRegex(deck.read_text(), r"```|!\[", "refer to it, and do not paste")


if __name__ == "__main__":
    unittest.main()
