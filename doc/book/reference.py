"""Runs Doxygen, and reads back what it made of the C++ sources."""

import html
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

from members import Class, Member
from program import listed_files

HERE = Path(__file__).resolve().parent
SOURCE_LINE = re.compile(r'<a id="l(\d+)"[^>]*></a><span class="lineno">.*?</span>(.*?)</div>')
# Doxygen writes this link even if all nested classes are private, and the page lists none.
NESTED_LINK = '<a href="#nested-classes">Classes</a> &#124;'
# Lists of members by letter, and of all pages. The book has a search instead.
INDEX_PAGE = re.compile(r"(functions|globals|namespacemembers)(_[a-z~]+)*|doxygen_crawl")
# An older Doxygen lacks these features, and would warn of their settings.
NEWER_SETTINGS = {"HTML_CODE_FOLDING": "NO", "HTML_COPY_CLIPBOARD": "NO",
                  "HTML_COLORSTYLE": "LIGHT", "PAGE_OUTLINE_PANEL": "NO"}


def doxygen(folder: Path, inputs: list[Path], output: Path, **settings: object) -> list[str]:
    """Runs Doxygen in `folder` on files below it. Returns its warnings."""
    settings.update(OUTPUT_DIRECTORY=output, HTML_HEADER=HERE / "header.html",
                    HTML_FOOTER=HERE / "footer.html")
    known = subprocess.run(["doxygen", "-s", "-g", "-"], capture_output=True, encoding="utf-8")
    settings.update({name: value for name, value in NEWER_SETTINGS.items()
                     if name in known.stdout.split()})
    lines = [(HERE / "Doxyfile").read_text(encoding="utf-8")]
    lines += [f'{name} = "{value}"' for name, value in settings.items()]
    lines += [f'INPUT += "{file.relative_to(folder)}"' for file in inputs]
    result = subprocess.run(["doxygen", "-"], input="\n".join(lines) + "\n", cwd=folder,
                            capture_output=True, encoding="utf-8")
    if result.returncode != 0:
        raise OSError(f"Doxygen failed: {result.stderr.strip()}")
    return result.stderr.splitlines()


def text_of(markup: str) -> str:
    """HTML without its tags."""
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def read_classes(compounds: ElementTree.Element, root: Path) -> list[Class]:
    """The classes of a tag file."""
    classes = {name: Class(name, root / file.findtext("path", "") / file.findtext("name", ""))
               for file in compounds.findall("compound[@kind='file']")
               for name in (entry.text or "" for entry in file.findall("class"))}
    described = {compound.findtext("name", ""): compound for compound in compounds
                 if compound.findtext("name") in classes}
    for name, compound in described.items():
        bases = [(base.text or "").partition("<")[0].split("::")[-1]
                 for base in compound.findall("base")]
        for source in [compound, *(described[other] for other in described
                                   if other.split("::")[-1] in bases)]:
            for member in source.findall("member"):
                classes[name].members.setdefault(member.findtext("name", ""), Member(
                    f"{member.findtext('anchorfile')}#{member.findtext('anchor')}",
                    member.findtext("type", ""), member.get("kind") == "function"))
    return list(classes.values())


class Reference:
    """The API reference of the C++ files in the folders of `root`, and of those further down that
    a lesson lists. It is written to `output`."""

    def __init__(self, root: Path, output: Path):
        self.output = output
        self.sources: dict[Path, str] = {}  # the page that shows a file
        self.classes: dict[str, str] = {}  # the page of a class in namespace course
        self.symbols: dict[str, str] = {}  # where each qualified name is described

        found = {file for file in root.glob("*/*")
                 if file.parent.name not in ("tests", "homework", "build")}
        found.update(*map(listed_files, root.glob("*/README.md")))
        files = sorted(file for file in found
                       if file.suffix in (".h", ".cc") and file.is_relative_to(root))
        tags = output / "reference.tag"
        self.warnings = doxygen(root, files, output, GENERATE_TAGFILE=tags)
        compounds = ElementTree.parse(tags).getroot()
        self.types = read_classes(compounds, root)
        for compound in compounds:
            name = compound.findtext("name", "")
            page = compound.findtext("filename", "").removesuffix(".html")
            if compound.get("kind") == "file":
                self.sources[root / compound.findtext("path", "") / name] = f"{page}_source.html"
                continue
            if compound.get("kind") in ("class", "struct"):
                self.classes[name.removeprefix("course::")] = self.symbols[name] = f"{page}.html"
            for member in compound.iter("member"):
                self.symbols.setdefault(f"{name}::{member.findtext('name')}",
                                        f"{page}.html#{member.findtext('anchor')}")
        tags.unlink()
        for file in output.glob("*.html"):
            markup = file.read_text(encoding="utf-8")
            if INDEX_PAGE.fullmatch(file.stem):
                file.unlink()
            elif NESTED_LINK in markup and 'name="nested-classes"' not in markup:
                file.write_text(markup.replace(NESTED_LINK, ""), encoding="utf-8")

    def lines(self, file: Path) -> list[str]:
        """Each line of a file as HTML: coloured and linked, if Doxygen has read the file."""
        plain = file.read_text(encoding="utf-8-sig").splitlines()
        lines = [html.escape(line) for line in plain]
        if file in self.sources:
            page = (self.output / self.sources[file]).read_text(encoding="utf-8")
            for number, markup in SOURCE_LINE.findall(page):
                i = int(number) - 1
                if i < len(plain) and text_of(markup) == plain[i]:
                    lines[i] = markup
        return lines
