"""Turns a deck's file into Markdown for remark, with the lesson's pieces in their places."""

import re
from dataclasses import dataclass
from html import unescape
from pathlib import Path

from doc.book.formulas import formula
from lesson import Lesson, Mistake

NOTES = re.compile(r"^\?\?\? (\d+) min\n", re.M)
LITERAL = re.compile(r"`(?P<code>[^`]+)`|\$\$(?P<display>.+?)\$\$|\$(?P<math>[^$]+)\$", re.S)
# The blank between a number and its unit, where no line should end.
UNIT = re.compile(r"(?<=\d) (?=(?:%|[kMG]B|[mµn]?s|min|h|°C)(?!\w))")
# A title that starts with one of these and a colon gives its slide a label and a colour.
KINDS = ("By hand", "Question", "Predict")


def sealed(text: str) -> str:
    """Text as HTML in which Markdown finds nothing to do."""
    return re.sub(r"[^\w ]|_", lambda sign: f"&#{ord(sign[0])};", text)


def markdown(text: str) -> str:
    """The text with its formulas and code as HTML."""
    def literal(found: re.Match[str]) -> str:
        if found["code"]:
            return f"<code>{sealed(found['code'])}</code>"
        markup = formula(found["display"] or found["math"], display=bool(found["display"]))
        return re.sub(r"(?<=>)[^<]+", lambda tex: sealed(unescape(tex[0])), markup)

    return UNIT.sub("&nbsp;", LITERAL.sub(literal, text))


def listing(text: str, language: str, label: str = "") -> str:
    """slides.css finds the size of the letters from that of the text."""
    lines = text.splitlines()
    size = f"--rows: {len(lines)}; --columns: {max(map(len, lines))}"
    text += "\n"  # remark may drop what follows the last line break.
    return (f'<div class="listing"><small>{sealed(label)}</small><pre style="{size}">'
            f'<code class="{language}">{sealed(text)}</code></pre></div>')


def division(kind: str, text: str) -> str:
    return f'<div class="{kind}">\n\n{text}\n\n</div>'


@dataclass
class Slide:
    """What is marked as `part-N` in its body appears at the Nth key."""

    kind: str
    title: str
    body: str
    last_part: int
    minutes: int
    notes: str

    def source(self, start: int) -> list[str]:
        """One of remark's slides for each part. `start` is the minute at which it is due."""
        heading = f'<p class="kind">{self.kind}</p>\n\n## {self.title}'
        notes = f"**Minutes {start} to {start + self.minutes}.** {self.notes}"
        pages = []
        for part in range(self.last_part + 1):
            body = re.sub(r'class="part-(\d+)"',
                          lambda mark: 'class="later"' if int(mark[1]) > part else 'class="part"',
                          self.body)
            classes = [self.kind.lower().replace(" ", "-") or "plain",
                       *["unfinished"] * (part < self.last_part)]
            pages.append(f"class: {', '.join(classes)}\ncount: {str(part == 0).lower()}\n\n"
                         f"{heading}\n\n{body}\n\n???\n\n{notes}\n")
        return pages


class Deck:
    """The slides of one lecture, and the lesson's files that they show."""

    def __init__(self, file: Path, lesson: Lesson):
        self.name = file.stem
        self.lesson = lesson
        self.files: set[Path] = set()
        self.slides: list[Slide] = []
        self.problems: list[str] = []
        self.part, self.figure = 0, ""  # of the slide that is being read
        number = 1
        for text in re.split(r"^(?=## )", file.read_text(encoding="utf-8-sig"), flags=re.M):
            try:
                self.slides.append(self.slide(text))
            except Mistake as mistake:
                self.problems.append(f"{file}:{number}: {mistake}")
            number += text.count("\n")

    @property
    def minutes(self) -> int:
        return sum(slide.minutes for slide in self.slides)

    def source(self) -> str:
        pages, start = [], 0
        for slide in self.slides:
            pages += slide.source(start)
            start += slide.minutes
        return "\n---\n".join(pages)

    def slide(self, text: str) -> Slide:
        """What stands before the first heading is the title's slide."""
        if len(pieces := NOTES.split(text)) != 3 or not pieces[2].strip():
            raise Mistake("a slide ends in its notes, below one line such as '??? 3 min'.")
        body, minutes, notes = pieces
        kind, title = "Cover", self.lesson.title
        if body.startswith("## "):
            title, _, body = body[3:].partition("\n")
            kind = next((kind for kind in KINDS if title.startswith(f"{kind}: ")), "")
            title = title.removeprefix(f"{kind}: ")
        if kind in ("Question", "Predict") and "Answer:" not in notes:
            raise Mistake("the notes of a question give its answer, after 'Answer:'.")

        self.part, self.figure = 0, ""
        words = []
        for i, part in enumerate(re.split(r"^--\n", body, flags=re.M)):
            self.part += i > 0
            words.append(division(f"part-{self.part}", self.fill(part)))
        body = division("body", division("words", "\n\n".join(words)) + self.figure)
        notes = markdown(notes.strip()).replace("Answer:", "\n\n**Answer:**")
        return Slide(kind, markdown(title), body, self.part, int(minutes), notes)

    def fill(self, text: str) -> str:
        pieces = re.split(r"^@(\w*) *(.*)$", text, flags=re.M)
        filled = [markdown(pieces[0])]
        for name, words, rest in zip(pieces[1::3], pieces[2::3], pieces[3::3]):
            filled += [self.reference(name, words.strip()), markdown(rest)]
        return "\n\n".join(filled)

    def reference(self, name: str, words: str) -> str:
        match name:
            case "aims":
                return markdown(self.lesson.aims())
            case "formula":
                return markdown(f"$${self.lesson.formula(words)}$$")
            case "table" | "rows":
                return self.table(self.lesson.table(words), row_by_row=name == "rows")
            case "code":
                file, _, words = words.partition(": ")
                return listing(self.lesson.code(file, words), "cpp", file.removeprefix("../"))
            case "output":
                return listing(self.lesson.output(words), "no-highlight", "expected-output")
            case "command":
                return listing(self.lesson.command(words), "no-highlight")
            case "figure":
                self.add_figure(self.lesson.path(f"figures/{words}.svg"))
                return ""
        raise Mistake(f"there is no reference '@{name}'. doc/slides/README.md lists them.")

    def table(self, cells: list[list[str]], row_by_row: bool) -> str:
        """Row by row, the first column shows from the start: it says what is to be found."""
        head, *rows = [[markdown(cell) for cell in row] for row in cells]
        for row in rows if row_by_row else []:
            self.part += 1
            row[1:] = [f'<span class="part-{self.part}">{cell}</span>' for cell in row[1:]]
        return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))

    def add_figure(self, picture: Path) -> None:
        """A script of the same name is its widget, which slides.js starts."""
        if self.figure:
            raise Mistake("a slide has room for one figure.")
        title = re.search(r"<title>(.*?)</title>", picture.read_text(encoding="utf-8"))
        words = sealed(unescape(title[1])) if title else ""
        widget = ""
        self.files.add(picture)
        if (script := picture.with_suffix(".js")).exists():
            self.files.add(script)
            widget = f' data-widget="{self.name}/{script.name}"'
        self.figure = (f'\n\n<figure{widget}><img src="{self.name}/{picture.name}" '
                       f'alt="{words}"></figure>')
