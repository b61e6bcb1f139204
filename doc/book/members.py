"""Finds which class the `member` of `object.member` belongs to.

Doxygen knows no type that depends on a template, and then links a member to nothing or to a
namesake. We read the object's declaration, through aliases. If its type is a template's parameter
or `auto`, we take the one class that has all the members that the object is asked for.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Optional

ARGUMENTS = r"\((?:[^()]|\([^()]*\))*\)"
# A name, with the members and calls that follow it.
CHAIN = re.compile(rf"(?<![\w.>:])([A-Za-z_]\w*)(?:{ARGUMENTS})?(?=\s*(?:\.|->))")
ACCESS = re.compile(r"\s*(?:\.|->)(?:template )?([A-Za-z_]\w*)(?=(\s*\()?)")
CALL = re.compile(rf"\s*{ARGUMENTS}")
TYPE = r"\w+(?:\s*::\w+)*"
NO_TYPE = r"(?:return|else|case|new|delete|throw|const|typename|template|struct|class|using)\b"
FOREIGN = ("std", "dealii", "Kokkos")


@dataclass(frozen=True)
class Member:
    url: str
    type: str
    is_function: bool


@dataclass(eq=False)
class Class:
    """A class of the course, with the members that it inherits."""

    name: str
    file: Path
    members: dict[str, Member] = field(default_factory=dict)


def bare(code: str) -> str:
    """C++ with blanks in place of its comments, strings and template arguments."""
    def blank(found: re.Match[str]) -> str:
        return re.sub(r".", " ", found[0])

    code = re.sub(r'//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\])\'|#include.*',
                  blank, code)
    count = 1
    while count:
        code, count = re.subn(r"(?<=\w)<[^<>;{}]*>", blank, code)
    return code


class Members:
    """The accesses to members in one file. It can know only the classes that it includes."""

    def __init__(self, file: Path, root: Path, classes: list[Class]):
        files, texts = [file], []
        for known in files:
            texts.append(known.read_text(encoding="utf-8-sig"))
            files += [path for name in re.findall(r'^#include "(.*)"', texts[-1], re.M)
                      for path in dict.fromkeys([known.parent / name, root / name])
                      if path.is_file() and path not in files]
        self.file, self.all_classes = file, classes
        self.classes = [known for known in classes if known.file in files]
        self.code = bare(texts[0])
        header = file.with_suffix(".h")
        self.header = bare(texts[files.index(header)]) if header in files else ""
        # The file's own aliases come last, and so hide the others.
        aliases = r"\b(?:using|namespace) (\w+) =([^;]*);"
        self.aliases = {name: bare(meaning) for text in reversed(texts)
                        for name, meaning in re.findall(aliases, text)}

    def links(self) -> Iterator[tuple[int, int, Optional[str]]]:
        """Where each member's name starts and ends, and its address in the reference, if any."""
        urls = {}
        for chain in CHAIN.finditer(self.code):
            urls.update({start: member.url for start, member in self.follow(chain)})
        for access in ACCESS.finditer(self.code):
            yield access.start(1), access.end(1), urls.get(access.start(1))

    def follow(self, chain: re.Match[str]) -> Iterator[tuple[int, Member]]:
        """The members in `a.b().c`, as far as they are ours."""
        owners, place = self.classes_of(chain[1], chain.start()), chain.end()
        while access := ACCESS.match(self.code, place):
            members = {owner.members[access[1]] for owner in owners if access[1] in owner.members}
            if len(members) != 1:
                return
            member, place = members.pop(), access.end()
            yield access.start(1), member
            if call := CALL.match(self.code, place):
                place = call.end()
            plain = bool(call) == member.is_function  # and no call of an operator()
            owners = (self.named(bare(member.type)) or []) if plain else []

    def named(self, type: str) -> Optional[list[Class]]:
        """The classes that a type's name may mean. None if it is another library's."""
        words = re.findall(r"\w+", re.sub(r"\b(?:const|constexpr|typename|static)\b", "", type))
        seen = set()
        while words and words[0] in self.aliases and words[0] not in seen:
            seen.add(words[0])
            words[:1] = re.findall(r"\w+", self.aliases[words[0]].replace("typename ", ""))
        if not words or words[0] in FOREIGN:
            return None
        return ([known for known in self.classes if known.name.split("::")[-len(words):] == words]
                or [known for known in self.classes if known.name.endswith(f"::{words[-1]}")])

    def classes_of(self, name: str, place: int) -> list[Class]:
        """What the object `name`, as it is used at `place`, may be."""
        if name == "this":
            return [known for known in self.classes
                    if known.file.with_suffix("") == self.file.with_suffix("")]
        others = rf"(?:\w+(?:{ARGUMENTS})?,\s+)*"
        declaration = re.compile(rf"(?<![\w:.])(?!{NO_TYPE})({TYPE})\s+{others}[&*]*{name}\b")
        found = list(declaration.finditer(self.code))
        before = [one for one in found if one.start() < place][-1:]
        after = [one for one in found if one.start() >= place][:1]
        nearest = before or after or list(declaration.finditer(self.header))
        type = nearest[0][1] if nearest else "auto"
        classes = self.named(type)
        if classes is None or classes:
            return classes or []

        scope = self.code[before[0].end() if before else 0:after[0].start() if after else None]
        asked = {(member, bool(call))
                 for member, call in re.findall(rf"(?<![\w.>]){name}{ACCESS.pattern}", scope)}
        fitting = [known for known in self.all_classes if asked <= {
            (member, what.is_function) for member, what in known.members.items()}]
        classes = [known for known in fitting if known in self.classes]
        # A parameter `Evaluation` stands for an FEEvaluation. One member alone proves too little.
        alike = [known for known in classes if re.search(rf"::[A-Z]*{type}$", known.name)]
        return alike or (classes if len(fitting) == 1 and len(asked) > 1 else [])
