"""The whole course as one PDF: its pages, joined into one, which Chromium prints."""

import re
from html import escape
from pathlib import Path

from chromium import print_page
from pages import Book, Page


def article(page: Page, markup: str, printed: set[str]) -> str:
    """A page without its frame. Anchors get its name, and links to what is not printed go."""
    def link(found: re.Match[str]) -> str:
        url, _, place = found[2].partition("#")
        name = url.removesuffix(".html") or page.name
        if name not in printed or place == "the-plain-program":
            return f"<a{found[1]}"
        return f'<a{found[1]} href="#{name}{"." + place if place else ""}"'

    body = markup.partition('<div class="contents">')[2].partition("</div><!-- contents -->")[0]
    body = re.sub(r'<h2 id="the-plain-program">.*|<script.*?</script>', "", body, flags=re.S)
    body = re.sub(r'(<\w+[^<>]* id=")', rf"\g<1>{page.name}.", body)
    body = re.sub(r'<a\b([^<>]*) href="(?!\w+:)([^"]*)"', link, body)
    level = 2 if page.parent else 1
    if page.parent:
        body = re.sub(r"(</?h)([2-5])\b", lambda tag: f"{tag[1]}{int(tag[2]) + 1}", body)
    return (f'<article id="{page.name}" class="level{level}"><h{level} class="page">'
            f'{escape(page.title)}</h{level}><div class="contents">{body}</div></article>\n')


def joined(book: Book) -> str:
    """A title page with the contents, then each chapter with its exercises."""
    pages = [page for chapter in book.chapters for page in book.pages.values()
             if chapter in (page, page.parent)]
    contents, part = "", ""
    for chapter in book.chapters[1:]:
        contents += f"<b>{escape(chapter.part)}</b>" if chapter.part != part else ""
        contents += f'<a href="#{chapter.name}">{escape(chapter.title)}</a>'
        part = chapter.part
    title, names = escape(pages[0].title), {page.name for page in pages}
    head = book.read(pages[0].url).partition("</head>")[0]
    head = re.sub(r'<script[^>]* src="(?!katex|formulas)[^>]*></script>', "", head)
    head = re.sub(r"<title>.*</title>", lambda _: f"<title>{title}</title>", head)
    articles = "".join(article(page, book.read(page.url), names) for page in pages)
    return (f"{head}<style>@page {{ size: A4; }}</style></head><body><main>"
            f'<nav id="cover"><p>{title}</p>{contents}</nav>'
            + articles.replace("<details", "<details open") + "</main></body></html>")


def write_pdf(book: Book, pdf: Path) -> None:
    whole = book.output / "whole-course.html"
    whole.write_text(joined(book), encoding="utf-8")
    complaint = "Chromium could not print the book."
    print_page(whole.as_uri(), pdf, complaint)
    whole.unlink()
