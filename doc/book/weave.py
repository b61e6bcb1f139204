"""Makes the book: a site that works offline, from the Markdown files and sources of the course.

The exit status is 1 if Doxygen warns or a link is broken. The book is written all the same.
"""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from frame import add_frames, broken_links
from glossary import link_terms
from katex import copy_katex
from links import link_lessons, link_members
from markup import Weaver
from pages import Book
from pdf import write_pdf
from reference import HERE, doxygen
from search import write_index

THEME = Path(os.environ.get("DOXYGEN_AWESOME_DIR", "/usr/share/doxygen-awesome-css"))
LUNR = Path(os.environ.get("LUNR_DIR", "/usr/share/javascript/lunr"))
PDF = "course.pdf"


def write_pages(book: Book, scratch: Path) -> None:
    """Weaves each page, those that links add on the way too, and has Doxygen lay them out."""
    weavers: list[Weaver] = []
    while len(weavers) < len(book.pages):
        weaver = Weaver(book, list(book.pages.values())[len(weavers)])
        (scratch / f"{weaver.page.name}.md").write_text(weaver.weave(), encoding="utf-8")
        weavers.append(weaver)
    book.problems += doxygen(scratch, sorted(scratch.glob("*.md")), scratch / "html",
                             AUTOLINK_SUPPORT="NO")
    for weaver in weavers:
        markup = (scratch / "html" / weaver.page.url).read_text(encoding="utf-8")
        book.write(weaver.page.url, weaver.redeem(markup))


def copy_assets(output: Path) -> None:
    for file in (*HERE.glob("*.css"), *HERE.glob("*.js"), THEME / "doxygen-awesome.css",
                 LUNR / "lunr.js"):
        shutil.copyfile(file, output / file.name)
    copy_katex(output)


def make_book(root: Path, output: Path, pdf: bool) -> list[str]:
    """Writes the book, in place of an earlier one. Returns what is wrong with it."""
    if not (root / "doc/book/contents").is_file():
        raise OSError(f"{root} has no doc/book/contents. Name the top folder of the course.")
    if output.exists() and any(output.iterdir()) and not (output / "search-index.js").exists():
        raise OSError(f"{output} holds files and is no book. Name a new or an empty folder.")
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        (scratch / "book").mkdir()
        book = Book(root, scratch / "book")
        link_members(book)
        write_pages(book, scratch)
        link_lessons(book)
        link_terms(book)
        write_index(book)
        add_frames(book)
        copy_assets(book.output)
        if pdf:
            write_pdf(book, book.output / PDF)
        if output.exists():
            shutil.rmtree(output)
        shutil.copytree(book.output, output)
    return book.problems + broken_links(output)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the top folder of the course, or of a copy")
    parser.add_argument("output", type=Path, help="the folder to write the book to")
    parser.add_argument("--pdf", action="store_true", help=f"also print all of it, as {PDF}")
    arguments = parser.parse_args()
    try:
        problems = make_book(arguments.source.resolve(), arguments.output.resolve(), arguments.pdf)
    except (OSError, UnicodeError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    for problem in dict.fromkeys(problems):
        print(problem, file=sys.stderr)
    print(f"The book is at {(arguments.output.resolve() / 'index.html').as_uri()}")
    if arguments.pdf:
        print(f"Its PDF is at {(arguments.output.resolve() / PDF).as_uri()}")
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
