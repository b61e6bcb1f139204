"""Turns Markdown as a git host reads it into input for Doxygen, and weaves the program in.

Doxygen lays out paragraphs, lists, tables and quotes. Whatever it would misread, such as a formula
or a backslash, is written as HTML here and kept from it: it sees a ticket in its place, a word that
`Weaver.redeem` exchanges afterwards.
"""

import itertools
import re
import textwrap
from collections import Counter
from html import escape
from pathlib import Path

import exercises
from formulas import formula
from pages import FOLD_END, Book, Page
from program import PROGRAM, PROGRAM_ITEM, PROSE, Source
from reference import text_of

FENCE = re.compile(r"^(?P<indent> *)```(?P<language>[\w+-]*)\n(?P<body>.*?)^ *```$", re.M | re.S)
LINK = re.compile(r"\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*)\]"
                  r"\((?P<target>(?:[^\s()]|\([^\s()]*\))+)\)")
IMAGE = re.compile("!" + LINK.pattern + r"(?:\n+\*(?P<caption>(?:[^*\n]|\n(?!\n))+)\*$)?", re.M)
LITERAL = re.compile(r"""
      (?P<ticks>`+) (?P<code>(?:(?!\n\n).)+?) (?P=ticks)
    | \$\$ (?P<display>.+?) \$\$
    | \$ (?P<math>(?!\s)(?:(?!\n\n)[^$])+(?<!\s)) \$(?!\d)
    | \\ (?P<escaped>[^\w\s]|_)
    | < (?P<address>https?://[^\s>]+) >
    | (?P<html><!--.*?--> | </?(?:details|summary|br|sub|sup|kbd|b|i|em|code)\ ?/?> | &\#?\w+;)
    """, re.X | re.S)
TICKET = re.compile(r"zqx(\d+)xqz")
OUTPUT = re.compile(r"^\[[^\]]*\]\(([^)]*expected-output)\)$", re.M)


class Weaver:
    """Makes the text of one page."""

    def __init__(self, book: Book, page: Page):
        self.book = book
        self.page = page
        self.kept: list[tuple[str, str]] = []
        self.anchors: Counter[str] = Counter()
        self.reserved: set[str] = set()  # the anchors of the page's own headings
        self.plain_program: list[str] = []

    def ticket(self, markup: str, text: str = "") -> str:
        """A word that stands for some HTML, or for `text` where no HTML is wanted."""
        self.kept.append((markup, text))
        return f"zqx{len(self.kept) - 1}xqz"

    def redeem(self, markup: str) -> str:
        return TICKET.sub(lambda ticket: self.kept[int(ticket[1])][0], markup)

    def plain(self, markup: str) -> str:
        return TICKET.sub(lambda ticket: self.kept[int(ticket[1])][1], markup)

    def weave(self) -> str:
        """The page, for Doxygen."""
        path = self.page.path
        if path.is_dir():
            files = sorted(file.name for file in path.iterdir() if file.name[0] not in "._")
            body = self.ticket(verbatim("\n".join(files)))
        elif path.suffix != ".md":
            body = self.ticket(verbatim(path.read_text(encoding="utf-8-sig", errors="replace")))
        else:
            text = re.sub(r"\A\s*# .*", "", path.read_text(encoding="utf-8-sig"))
            if self.page.parent:
                text = exercises.commands(self.page) + text
            if exercises.MARK in text.splitlines():
                text = text.replace(exercises.MARK, exercises.tables(self.book))
            text = FENCE.sub(self.fence, text)
            self.reserved = set(map(anchor_of, re.findall(r"^#+ (.+)", text, re.M)))
            text = PROGRAM.sub(lambda part: PROGRAM_ITEM.sub(self.source_file, part[0]), text)
            text = OUTPUT.sub(self.output, text)
            if self.plain_program:
                text += "\n\n## The plain program\n\nThe same files, without the lesson.\n\n"
                text += self.ticket("\n".join(self.plain_program))
            body = self.translate(text, path)
        label = "mainpage" if self.page.name == "index" else self.page.name
        return f"# {self.ticket(escape(self.page.title))} {{#{label}}}\n\n{body}\n"

    # The program and its output

    def source_file(self, item: re.Match[str]) -> str:
        """A file's prose and code, in turns."""
        file = self.book.find(item[1], self.page.path)
        if file is None:
            return ""
        source = Source(file, self.book.root)
        self.book.problems += source.problems
        lines, markup = source.lines, self.book.reference.lines(file)
        code = [i for stretch in source.stretches for i in stretch.numbers
                if not PROSE.match(lines[i])]

        pieces = []
        waiting: list[int] = []
        for stretch in source.stretches:
            if stretch.title:
                pieces.append(self.fold(stretch.title, source.count(stretch), file))
            for is_code, group in itertools.groupby(stretch.numbers, lambda i: i in code):
                if not is_code:
                    prose = "\n".join(PROSE.sub(r"\1", lines[i]) for i in group)
                    prose = re.sub(r"^(?=#+ )", "#", FENCE.sub(self.fence, prose), flags=re.M)
                    pieces.append(self.translate(prose, file))
                    continue
                waiting += group
                # The comment at the head of a file is too little for a listing: it joins the next.
                if waiting[-1] == code[-1] or any(re.match(r"\s*(?!///)\S", lines[i])
                                                  for i in waiting):
                    pieces.append(self.ticket(self.listing(file, markup, waiting, "woven")))
                    waiting = []
            if stretch.title:
                if set(waiting) & set(stretch.numbers):
                    pieces.append(self.ticket(self.listing(file, markup, waiting, "woven")))
                    waiting = []
                pieces.append(self.ticket(FOLD_END))
        self.plain_program.append(
            f'<details class="plain"><summary>{escape(item[1])}</summary>'
            f'{self.listing(file, markup, code, "plain")}</details>')
        return "\n\n".join(["", *pieces, ""])

    def fold(self, title: str, count: int, file: Path) -> str:
        """The start of a fold. Its title holds no link, since a click on it must open the fold."""
        words = self.translate(title, file)
        anchor = self.unique(f"fold-{anchor_of(self.plain(words))}")
        summary = re.sub(r"</?a\b[^>]*>", "", self.redeem(words))
        size = f"{count} line{'s' * (count != 1)} of code"
        return self.ticket(f'<details class="fold" id="{anchor}"><summary>{summary} '
                           f'<small>{size}</small></summary>')

    def listing(self, file: Path, markup: list[str], numbers: list[int], kind: str) -> str:
        """Some lines of a file, without blank ones at the ends or in pairs."""
        filled = {i for i in numbers if text_of(markup[i]).strip()}
        if not filled:
            return ""
        shown = [i for before, i in zip([-1, *numbers], numbers)
                 if i in filled or (before in filled and i < max(filled))]
        # A browser leaves an empty line out of a copy, unless it holds a break.
        rows = "".join(f'<div class="line" data-line="{i + 1}">'
                       f'{markup[i] if i in filled else "<br>"}</div>\n' for i in shown)
        url = self.book.url(f"{file.name}#L{shown[0] + 1}", file)
        name = escape(file.relative_to(self.book.root).as_posix())
        label = escape(file.name) if file.parent == self.page.path.parent else name
        return (f'<div class="listing {kind}" data-file="{name}"><a class="file" href="{url}">'
                f'{label}</a><div class="fragment">{rows}</div></div>')

    def output(self, link: re.Match[str]) -> str:
        """An expected output, with what is not compared exactly in a paler ink."""
        file = self.book.find(link[1], self.page.path)
        if file is None:
            return ""
        text = escape(file.read_text(encoding="utf-8-sig"))
        text, loose = re.subn(r"\[[^\]\n]*\]|~", r'<span class="loose">\g<0></span>', text)
        legend = ("<figcaption>What stands in [brackets], or after a ~, may differ on your machine."
                  "</figcaption>" if loose and "legend" not in self.anchors else "")
        self.anchors.update(["legend"] if legend else [])
        return self.ticket(f'<figure class="output"><pre>{text}</pre>{legend}</figure>')

    # Markdown

    def translate(self, text: str, origin: Path) -> str:
        """Markdown from the file `origin`, with tickets for all but its paragraphs' structure."""
        text = LITERAL.sub(self.literal, text)
        text = IMAGE.sub(lambda image: self.image(image, origin), text)
        text = LINK.sub(lambda link: self.link(link, origin), text)
        text = re.sub(r"^(#+) (.+)", lambda found: self.heading(found, origin), text, flags=re.M)
        text = "\n\n".join(map(self.paragraph, text.split("\n\n")))
        for stars, tag in ((r"\*\*", "strong"), (r"\*", "em")):
            text = re.sub(rf"{stars}(?=[^\s*])((?:.|\n(?!\n))+?)(?<=\S){stars}",
                          lambda words: self.wrap(tag, words[1]), text)
        text = re.sub(r'(?<![^\s(|])"(?=\S)', "“", text).replace('"', "”")
        return re.sub(r"[\\@%#&<$]|::|(?<![-|:])--(?=\w)",
                      lambda sign: self.ticket(escape(sign[0]), sign[0]), text)

    def wrap(self, tag: str, text: str, attributes: str = "") -> str:
        return self.ticket(f"<{tag}{attributes}>") + text + self.ticket(f"</{tag}>")

    def paragraph(self, text: str) -> str:
        """A sentence may end in a number that falls at the start of a line. That begins no list."""
        if re.match(r"\n*(?: |\d+\. )", text) or re.search(r"^ *1\. ", text, re.M):
            return text
        return re.sub(r"^ *(\d+)(?=\. )", lambda number: self.ticket(number[1]), text, flags=re.M)

    def fence(self, block: re.Match[str]) -> str:
        body = textwrap.dedent(block["body"])
        if block["language"] == "math":
            return block["indent"] + self.ticket(formula(body, display=True))
        return block["indent"] + self.ticket(verbatim(body, block["language"]))

    def literal(self, found: re.Match[str]) -> str:
        if code := found["code"]:
            line = found.string[found.string.rfind("\n", 0, found.start()) + 1:]
            code = re.sub(r"\n *", " ", code.replace(r"\|", "|") if line.startswith("|") else code)
            markup = f"<code>{escape(code)}</code>"
            if (page := self.book.reference.classes.get(code)) and not line.startswith("#"):
                markup = f'<a class="api" href="{page}">{markup}</a>'
            return self.ticket(markup, code)
        if tex := found["display"] or found["math"]:
            return self.ticket(formula(tex, display=bool(found["display"])), tex)
        if address := found["address"]:
            return self.wrap("a", self.ticket(escape(address)), f' href="{escape(address)}"')
        return self.ticket(found["html"] or escape(found["escaped"]), found["escaped"] or "")

    def heading(self, found: re.Match[str], origin: Path) -> str:
        """A heading, with the anchor that a git host gives it. One in a source file gives way."""
        anchor = anchor_of(self.plain(found[2]))
        if origin != self.page.path and anchor in self.reserved:
            anchor += "-in-code"
        anchor = self.unique(anchor)
        return "\n" + self.wrap(f"h{len(found[1])}", found[2], f' id="{anchor}"') + "\n"

    def unique(self, anchor: str) -> str:
        self.anchors[anchor] += 1
        return anchor + (f"-{self.anchors[anchor] - 1}" if self.anchors[anchor] > 1 else "")

    def link(self, found: re.Match[str], origin: Path) -> str:
        url = self.book.url(self.plain(found["target"]), origin)
        if url is None:
            return found["text"]
        for number in map(int, TICKET.findall(found["text"])):  # no link within a link
            markup, text = self.kept[number]
            self.kept[number] = (re.sub(r"</?a\b[^>]*>", "", markup), text)
        return self.wrap("a", found["text"], f' href="{escape(url)}"')

    def image(self, found: re.Match[str], origin: Path) -> str:
        """A figure. Its text is its caption, unless a paragraph in italics follows."""
        file = self.book.find(found["target"], origin)
        if file is None:
            return ""
        markup = f'<img src="{self.book.copy(file)}" alt="{escape(self.plain(found["text"]))}">'
        if (toy := file.with_suffix(".js")).exists():
            markup += f'<script defer src="{self.book.copy(toy)}"></script>'
        caption = self.wrap("figcaption", found["caption"] or found["text"])
        return self.wrap("figure", self.ticket(markup) + caption)


def anchor_of(heading: str) -> str:
    words = LINK.sub(r"\g<text>", heading).strip().lower()
    return re.sub(r"[^\w -]", "", words).replace(" ", "-")


def verbatim(text: str, language: str = "") -> str:
    """A block of commands or code, with its comments in a paler ink."""
    markup = escape(text.rstrip("\n"), quote=False)
    if sign := {"sh": "#", "console": "#", "cmake": "#", "cpp": "//"}.get(language):
        markup = re.sub(rf"(?<!\S){sign} .*", r'<span class="loose">\g<0></span>', markup)
    return f'<pre class="block {language}">{markup}</pre>'
