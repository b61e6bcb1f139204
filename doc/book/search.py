"""What search.js looks through: sections, the glossary's terms, known messages, and names."""

import json
import re
from html import escape, unescape

from formulas import as_text
from pages import Book, Page, rows_of, sections_of
from reference import text_of

Entry = dict[str, object]

# A table of faults has this above its first column.
FAULTS = re.compile(r"<table[^>]*>\s*<tr[^>]*>\s*<th[^>]*>(?:what )?you see\b.*?</table>", re.S)
# Code or a quote of several words in that column is a message. Three dots stand for any text.
MESSAGE = re.compile(r"(?:<code>|“)([^<”]* [^<”]*)(?:</code>|”)")


def words_of(markup: str) -> str:
    """The prose and the code of a piece of a page, as plain text."""
    markup = re.sub(r'<a class="file".*?</a>|///<?(?: @file)?|<nav .*?</nav>', "", markup)
    markup = re.sub(r'<span class="math( ?)[^"]*">([^<]*)</span>',
                    lambda tex: escape(as_text(unescape(tex[2]))) + tex[1], markup)
    return " ".join(text_of(re.sub(r"<br ?/?>|</summary>", " ", markup)).split())


def name_faults(markup: str) -> str:
    """Gives each row of a table of faults an anchor, from its first words."""
    taken: set[str] = set()

    def name_row(row: re.Match[str]) -> str:
        name = "-".join(["if", *re.findall(r"[a-z0-9]+", words_of(row[1]).lower())[:6]])
        while name in taken:
            name += "-2"
        taken.add(name)
        return row[0].replace("<tr", f'<tr id="{name}"', 1)

    return FAULTS.sub(lambda table: re.sub(r"<tr[^>]*>\s*<td[^>]*>(.*?)</td>", name_row, table[0],
                                           flags=re.S), markup)


def entry(kind: str, url: str, page: str, title: str, text: str, **more: object) -> Entry:
    return {"kind": kind, "url": url, "page": page, "title": words_of(title),
            "text": words_of(text), **more}


def entries_of(book: Book, page: Page, markup: str) -> list[Entry]:
    """A term leads to where it is taught, and a fault to its row."""
    markup = markup.partition('<div class="contents">')[2]
    entries = []
    if page.parent:  # All exercises begin with the same commands.
        markup = markup.partition("</pre>")[2]
    if page.name == "glossary":
        titles = {other.url: other.title for other in book.pages.values()}
        for _, (term, meaning, *_) in rows_of(markup):
            link = re.search(r'href="([^"]*)"', term)
            url = link[1] if link else page.url
            entries.append(entry("term", url, titles.get(url.partition("#")[0], ""), term, meaning))
        markup = re.sub(r"<h2.*", "", markup, flags=re.S)
    for name, (seen, *advice) in rows_of("".join(FAULTS.findall(markup))):
        entries.append(entry("fault", f"{page.url}#{name}", page.title,
                             re.sub(r"<br ?/?>", " · ", seen), " ".join(advice),
                             messages=list(map(unescape, MESSAGE.findall(seen)))))
    sections = sections_of(FAULTS.sub("", markup), title=escape(page.title))
    kind = "exercise" if page.parent else "section"
    return entries + [entry(kind, f"{page.url}#{name}", page.title, title, text)
                      for name, title, text in sections if name != "the-plain-program"]


def write_index(book: Book) -> None:
    entries = []
    for page in book.pages.values():
        if page.path.suffix == ".md":
            markup = name_faults(book.read(page.url))
            book.write(page.url, markup)
            entries += entries_of(book, page, markup)
    entries += [entry("name", url, "API reference", escape(name.removeprefix("course::")), "")
                for name, url in book.reference.symbols.items()]
    book.write("search-index.js", f"const searchIndex = {json.dumps(entries)};\n")
