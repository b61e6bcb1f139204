"""Leads each link of the glossary to the section that teaches its term."""

import re
from typing import Optional

from pages import HEADING, Book
from reference import text_of

TERM = re.compile(r'<td[^>]*><a href="([\w-]+\.html)">(.*?)</a>')


def singular(markup: str) -> str:
    return " ".join(re.sub(r"(?<=ch)es$|(?<=child)ren$|s$", "", word)
                    for word in re.findall(r"\w+", text_of(markup).lower()))


def section_of(term: str, markup: str) -> Optional[str]:
    """A lesson sets a term in italics where it defines it: whole, or else its first word."""
    _, *rest = HEADING.split(markup)
    for wanted in (singular(term), singular(term.split()[0])):
        for name, text in zip(rest[1::4], rest[3::4]):
            if wanted in map(singular, re.findall(r"<em>(.*?)</em>", text, re.S)):
                return name
    return None


def link_terms(book: Book) -> None:
    """A link that names its section stays as it is."""
    def complete(link: re.Match[str]) -> str:
        if section := section_of(link[2], book.read(link[1])):
            return link[0].replace('.html"', f'.html#{section}"', 1)
        book.problems.append(f"doc/glossary.md: no section of {link[1]} has '{text_of(link[2])}' "
                             "in italics. Name the section in the link.")
        return link[0]

    if page := book.pages.get(book.root / "doc/glossary.md"):
        book.write(page.url, TERM.sub(complete, book.read(page.url)))
