"""Mends the links that Doxygen puts into code, and links the reference to the lessons."""

import re
from collections import defaultdict
from html import escape
from typing import Optional

from members import Members
from pages import Book, sections_of
from reference import SOURCE_LINE, text_of

UNIT = re.compile(r"<[^>]*>|&#?\w+;|.")
PLAIN_ENUM = re.compile(r"\benum (?!class|struct)[^{;]*\{([^}]*)\}")
ENUMERATOR = re.compile(r'(?<!::)<a class="code hl_enumvalue"[^>]*>(\w+)</a>')
DEFINITION = re.compile(r'<p class="definition">Definition at line <a [^>]*href="([^"]*)"')

Link = tuple[int, int, Optional[str]]


def relink(markup: str, links: list[Link]) -> str:
    """A line of code, in which the text between each two columns gets this link, or none."""
    units = UNIT.findall(markup)
    columns = [i for i, unit in enumerate(units) if unit[0] != "<"]
    for start, end, url in links:
        first, last = columns[start], columns[end - 1]
        before = "".join(units[:first])
        if before.rfind("<a ") > before.rfind("</a>"):
            if units[last + 1] != "</a>" or not units[first - 1].startswith("<a "):
                continue
            if url and f'href="{url}"' in units[first - 1]:
                continue
            units[first - 1] = units[last + 1] = ""
        if url:
            units[first] = f'<a class="code" href="{url}">{units[first]}'
            units[last] += "</a>"
    return "".join(units)


def link_members(book: Book) -> None:
    """Rewrites the pages of the source files, from which the listings are cut."""
    texts = {file: file.read_text(encoding="utf-8-sig") for file in book.reference.sources}
    # Without `Enum::` before it, a name is no value of an `enum class`, whatever Doxygen thinks.
    unscoped = re.findall(r"\w+", " ".join(PLAIN_ENUM.findall("".join(texts.values()))))
    for file, url in book.reference.sources.items():
        text, links = texts[file], defaultdict(list)
        for start, end, target in Members(file, book.root, book.reference.types).links():
            margin = text.rfind("\n", 0, start) + 1
            links[text.count("\n", 0, start)].append((start - margin, end - margin, target))
        lines = text.split("\n")

        def mend(line: re.Match[str]) -> str:
            i = int(line[1]) - 1
            markup = ENUMERATOR.sub(lambda link: link[0 if link[1] in unscoped else 1], line[2])
            if links[i] and text_of(markup) == lines[i]:
                markup = relink(markup, links[i])
            return f"{line[0][:line.start(2) - line.start()]}{markup}</div>"

        book.write(url, SOURCE_LINE.sub(mend, book.read(url)))


def link_lessons(book: Book) -> None:
    """Starts the page of each class with a link to the section that lists its definition."""
    taught: dict[str, str] = {}
    for page in book.chapters:
        for name, title, text in sections_of(book.read(page.url))[1:]:
            words = escape(f"{page.title}, “{text_of(title)}”")
            link = f'<a href="{page.url}#{name}">{words}</a>'
            listings = r'<div class="listing woven"[^>]*><a [^>]*href="([^"#]*)(.*?)\n</div></div>'
            for source, lines in re.findall(listings, text, re.S):
                for number in re.findall(r'data-line="(\d+)"', lines):
                    taught.setdefault(f"{source}#l{int(number):05}", link)
    for url in book.reference.classes.values():
        markup = book.read(url)
        if (definition := DEFINITION.search(markup)) and definition[1] in taught:
            start = '<div class="contents">'
            book.write(url, markup.replace(
                start, f'{start}<p class="lesson">Taught in {taught[definition[1]]}.</p>', 1))
