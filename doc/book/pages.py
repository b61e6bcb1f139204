"""Which pages the book has, in what order, and where a link between files leads in the book."""

import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Optional
from urllib.parse import quote, unquote

from reference import Reference

HEADING = re.compile(r'<h([23]) id="([^"]*)">(.*?)</h\1>', re.S)
FOLD_END = "</details><!-- fold -->"
FOLD = re.compile(r'<details class="fold" id="([^"]*)"><summary>(.*?) <small>.*?</summary>(.*?)'
                  + FOLD_END, re.S)


def sections_of(markup: str, anchor: str = "", title: str = "") -> list[tuple[str, str, str]]:
    """The anchor, title and text of a page's start, of its sections, and then of those in folds.
    A fold starts a section, so that a link to what it holds opens it."""
    first, *rest = HEADING.split(FOLD.sub("", markup))
    sections = [(anchor, title, first), *zip(rest[1::4], rest[2::4], rest[3::4])]
    for name, summary, text in FOLD.findall(markup):
        sections += sections_of(text, name, summary)
    return sections


def rows_of(markup: str) -> list[tuple[str, list[str]]]:
    """The anchor, if it has one, and the cells of each row in the bodies of a page's tables."""
    rows = re.findall(r'<tr(?: id="([^"]*)")?[^>]*>\s*(<td.*?)</tr>', markup, re.S)
    return [(name, re.findall(r"<td[^>]*>(.*?)</td>", row, re.S)) for name, row in rows]


@dataclass(eq=False)
class Page:
    """A Markdown file; or another file or a folder, which a link has asked to see."""

    path: Path
    name: str
    title: str
    part: str = ""
    parent: Optional["Page"] = None

    @property
    def url(self) -> str:
        return f"{self.name}.html"


class Book:
    """The pages that are made from the files below `root`."""

    def __init__(self, root: Path, output: Path):
        self.root = root
        self.output = output
        self.reference = Reference(root, output)
        self.problems = list(self.reference.warnings)
        self.pages: dict[Path, Page] = {}
        self.chapters: list[Page] = []

        part = ""
        for entry in (root / "doc/book/contents").read_text(encoding="utf-8").splitlines() + ["*"]:
            if entry.startswith("#"):
                part = entry.lstrip("# ")
            elif entry:
                pattern = f"{entry}README.md" if entry.endswith("/") else f"doc/{entry}.md"
                for path in sorted(root.glob(pattern)):
                    if path not in self.pages:
                        self.add_chapter(path, part)

    def add_chapter(self, path: Path, part: str) -> None:
        chapter = self.page(path)
        chapter.part = part
        self.chapters.append(chapter)
        for exercise in sorted(path.parent.glob("exercises/*/README.md")):
            self.page(exercise).parent = chapter

    def page(self, path: Path) -> Page:
        """The page that shows a file. The first call adds it to the book."""
        if path not in self.pages:
            name = title = path.relative_to(self.root).as_posix()
            if path.suffix == ".md":
                heading = re.match(r"\s*# (.+)", path.read_text(encoding="utf-8-sig"))
                title = re.sub(r"[`*$]", "", heading[1]) if heading else title
                name = re.sub(r"^doc/(.*)\.md$|^(.*)/README\.md$", r"\1\2", name)
            else:
                name = f"show-{name}"
            name = re.sub(r"\W|_", "-", name.lower())
            while any(page.name == name for page in self.pages.values()):
                name += "-2"
            self.pages[path] = Page(path, name, title)
        return self.pages[path]

    def read(self, name: str) -> str:
        """A file of the book."""
        return (self.output / name).read_text(encoding="utf-8")

    def write(self, name: str, text: str) -> None:
        (self.output / name).write_text(text, encoding="utf-8")

    def find(self, target: str, origin: Path) -> Optional[Path]:
        """The file that a link in the file `origin` names. Notes a problem if there is none."""
        path = (origin.parent / unquote(target)).resolve() if target else origin
        if path.exists() and path.is_relative_to(self.root):
            return path
        self.problems.append(f"{origin.relative_to(self.root)}: the link to {target} is broken")
        return None

    def copy(self, path: Path) -> str:
        """Copies a file into the book, and returns its address there."""
        place = path.relative_to(self.root)
        (self.output / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(path, self.output / place)
        return quote(place.as_posix())

    def url(self, link: str, origin: Path) -> Optional[str]:
        """Where a link in the file `origin` leads. None if the book must not, or cannot, follow."""
        if re.match(r"[a-z]+:", link):
            return link
        target, mark, anchor = link.partition("#")
        path = self.find(target, origin)
        if path is None:
            return None
        if (path / "README.md").exists():
            path /= "README.md"
        # Beside an exercise's README lie its hints and its solution.
        if "exercises" in path.relative_to(self.root).parts and path.name != "README.md":
            return None
        if path in self.reference.sources:
            line = re.match(r"L(\d+)", anchor)
            return self.reference.sources[path] + (f"#l{int(line[1]):05}" if line else "")
        if path.suffix == ".md":
            return self.page(path).url + mark + anchor
        if path.suffix in (".svg", ".png", ".jpg", ".pdf", ".msh"):
            return self.copy(path)
        return self.page(path).url
