"""Writes the slides of each step that has a deck. They work offline."""

import argparse
import os
import shutil
import sys
from html import escape
from pathlib import Path
from string import Template

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[1]))
from deck import Deck  # noqa: E402
from doc.book.chromium import print_page  # noqa: E402
from doc.book.katex import copy_katex  # noqa: E402
from lesson import Lesson, Mistake  # noqa: E402

REMARK = Path(os.environ.get("REMARK_DIR", "/usr/share/javascript/remark-slide"))


def remark() -> bytes:
    """The slide library. Debian's 0.15.0+ds-4 holds a Markdown parser that it forgets to export."""
    return (REMARK / "remark.js").read_bytes().replace(
        b"\nvar marked = (() => {", b"\nvar marked = module.exports = (() => {")


def read_decks(root: Path) -> list[Deck]:
    decks = []
    for file in sorted(root.glob("doc/slides/decks/step-*.md")):
        folders = list(root.glob(f"{file.stem}-*"))
        if len(folders) != 1:
            raise Mistake(f"{file} needs one folder {file.stem}-*, and there are {len(folders)}.")
        decks.append(Deck(file, Lesson(folders[0])))
    if not decks:
        raise Mistake(f"{root} has no doc/slides/decks. Name the top folder of the course.")
    if problems := [problem for deck in decks for problem in deck.problems]:
        raise Mistake("\nerror: ".join(problems))
    return decks


def write_page(page: Path, template: str, **fields: str) -> None:
    text = Template((HERE / template).read_text(encoding="utf-8")).substitute(fields)
    page.write_text(text, encoding="utf-8")


def write_deck(deck: Deck, output: Path, pdf: bool) -> str:
    """Returns its row of the index."""
    page, title = output / f"{deck.name}.html", escape(deck.lesson.title)
    write_page(page, "deck.html", title=title, source=escape(deck.source(), quote=False))
    (output / deck.name).mkdir()
    for file in deck.files:
        shutil.copyfile(file, output / deck.name / file.name)
    links = f'<a href="{page.name}?notes">notes</a>'
    for query, suffix in (("", ".pdf"), ("?notes", "-notes.pdf")) if pdf else ():
        print_page(page.as_uri() + query, output / f"{deck.name}{suffix}",
                   "Chromium could not print the slides.")
        links += f' <a href="{deck.name}{suffix}">{deck.name}{suffix}</a>'
    return (f'<tr><td><a href="{page.name}">{title}</a><td>{len(deck.slides)}'
            f"<td>{deck.minutes}<td>{links}")


def make_slides(root: Path, output: Path, pdf: bool) -> None:
    """Writes them in place of earlier ones, unless a deck has a mistake."""
    decks = read_decks(root)
    if output.exists() and any(output.iterdir()):
        if not (output / "slides.js").exists():
            raise Mistake(f"{output} holds files and no slides. Name a new or an empty folder.")
        shutil.rmtree(output)
    output.mkdir(parents=True, exist_ok=True)
    for file in (HERE / "slides.js", *HERE.glob("*.css")):
        shutil.copyfile(file, output / file.name)
    (output / "remark.js").write_bytes(remark())
    copy_katex(output)
    rows = [write_deck(deck, output, pdf) for deck in decks]
    write_page(output / "index.html", "index.html", rows="\n".join(rows))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, help="the top folder of the course, or of a copy")
    parser.add_argument("output", type=Path, help="the folder to write the slides to")
    parser.add_argument("--pdf", action="store_true", help="also print each deck, and its notes")
    arguments = parser.parse_args()
    try:
        make_slides(arguments.source.resolve(), arguments.output.resolve(), arguments.pdf)
    except (Mistake, OSError, UnicodeError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    print(f"The slides are at {(arguments.output.resolve() / 'index.html').as_uri()}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
