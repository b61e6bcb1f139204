"""What surrounds the pages and holds them together: side bar, previous and next, links."""

import re
from html import escape, unescape
from pathlib import Path
from typing import Optional
from urllib.parse import unquote

from pages import HEADING, Book, Page

REFERENCE = {"annotated.html": "Classes", "namespacecourse.html": "Functions",
             "files.html": "Source files"}
# Doxygen's own scripts. Which of them it writes depends on its version.
SCRIPTS = ["jquery.js", "dynsections.js"]
# A newer Doxygen hides a link to its list of all pages, which the book leaves out.
CRAWLER_LINK = re.compile(r'<a href="doxygen_crawl.html"(/>|></a>)')


def anchor(url: str, text: str, kind: str = "") -> str:
    return f'<a href="{url}" class="{kind}">{text}</a>'


def side_bar(book: Book, page: Optional[Page], markup: str) -> str:
    """The contents, opened at the sections and the exercises of `page`."""
    rows = []
    part = ""
    for chapter in book.chapters:
        if chapter.part != part:
            part = chapter.part
            rows.append(f"<b>{escape(part)}</b>")
        title = "Welcome" if chapter.name == "index" else escape(chapter.title)
        rows.append(anchor(chapter.url, title, "here" if chapter is page else ""))
        if chapter is page:
            rows += [anchor(f"#{name}", re.sub(r"</?a\b[^>]*>", "", text), f"level{level}")
                     for level, name, text in HEADING.findall(markup)]
        elif page and page.parent is chapter:
            rows += [anchor(other.url, escape(other.title), "level2" + " here" * (other is page))
                     for other in book.pages.values() if other.parent is chapter]
    rows.append("<b>API reference</b>")
    rows += [anchor(url, text) for url, text in REFERENCE.items() if (book.output / url).exists()]
    return "\n".join(rows)


def neighbours(book: Book, page: Optional[Page]) -> str:
    """The links at the foot of a page."""
    links = []
    if page and page.parent:
        links = [("previous", "Back to the lesson", page.parent)]
    elif page in book.chapters:
        i = book.chapters.index(page)
        links = [("previous", "Previous", other) for other in book.chapters[:i][-1:]]
        links += [("next", "Next", other) for other in book.chapters[i + 1:i + 2]]
    return "".join(anchor(other.url, f"<small>{word}</small>{escape(other.title)}", kind)
                   for kind, word, other in links)


def add_frames(book: Book) -> None:
    """Fills in each page's frame."""
    pages = {page.url: page for page in book.pages.values()}
    scripts = "".join(f'<script src="{name}"></script>' for name in SCRIPTS
                      if (book.output / name).exists())
    for url in (file.name for file in book.output.glob("*.html")):
        page = pages.get(url)
        markup = CRAWLER_LINK.sub("", book.read(url))
        markup = markup.replace("<!--scripts-->", scripts)
        markup = markup.replace("<!--contents-->", side_bar(book, page, markup))
        book.write(url, markup.replace("<!--neighbours-->", neighbours(book, page)))


def broken_links(folder: Path) -> list[str]:
    """The links of a finished book that lead to no file, or to no anchor in it."""
    texts = {file.name: file.read_text(encoding="utf-8") for file in folder.glob("*.html")}
    anchors = {name: set(re.findall(r'\b(?:id|name)="([^"]*)"', text))
               for name, text in texts.items()}
    problems = []
    for name, text in sorted(texts.items()):
        for link in sorted(set(re.findall(r'<\w+ [^<>]*?\b(?:href|src)="(?!\w+:)([^"]*)"', text))):
            file, _, place = unquote(unescape(link)).partition("#")
            file = file or name
            if not (folder / file).exists() or (place and place not in anchors.get(file, ())):
                problems.append(f"{name}: the link to {link} is broken")
    return problems
