"""Which function of an object file calls which, and where. GNU binutils do the reading."""

import os
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Call(NamedTuple):
    """One function names another. Both are symbols, as the linker spells them."""

    caller: str
    callee: str
    offset: int  # In the caller's code.


class Place(NamedTuple):
    file: Path
    line: int


def binutil(*command: str | Path, text: str = "") -> str:
    return subprocess.run(command, input=text, capture_output=True, check=True, encoding="utf-8",
                          errors="surrogateescape", env={**os.environ, "LC_ALL": "C"}).stdout


def spelt_out(symbol: str) -> str:
    """A function's name as in its source, without parameters and template arguments."""
    name = binutil("c++filt", "--no-params", text=symbol).strip()
    while (shorter := re.sub(r"(?<!operator)<[^<>]*>|\[abi:\w+\]", "", name)) != name:
        name = shorter
    return re.sub(r"\bcourse::(answer::)?|\b__\w+::", "", name)


class CallGraph:
    """Of an object that has a section for each function, and is linked into `binary`."""

    def __init__(self, object_file: Path, binary: Path):
        self.binary = binary
        listing = binutil("readelf", "--wide", "--sections", "--relocs", object_file)
        self.alignments = {symbol: int(alignment) for symbol, alignment in re.findall(
            r"^ *\[ *\d+\] \.text\.(\S+) .* (\d+)$", listing, re.M)}
        self.addresses = {symbol: int(address, 16) for address, symbol in re.findall(
            r"^(\w+) [TtWw] (\S+)$", binutil("nm", binary), re.M)}
        # A constructor has two symbols, of which one names its section.
        sections = {self.addresses.get(symbol): symbol for symbol in self.alignments}
        self.calls: dict[str, list[Call]] = {}
        for caller, rows in re.findall(
                r"^Relocation section '\.rela?\.text\.(\S+)'.*\n((?:.+\n)+)", listing, re.M):
            self.calls[caller] = []
            for offset, kind, name in re.findall(r"^(\w+) +\w+ (R_\w+) +\w+ +(\S+)", rows, re.M):
                symbol = name.removeprefix(".text.")
                if symbol in self.addresses or re.search("PLT|CALL|JUMP", kind):
                    callee = sections.get(self.addresses.get(symbol, -1), symbol)
                    self.calls[caller].append(Call(caller, callee, int(offset, 16)))

    def reached_from(self, symbols: Iterable[str]) -> set[str]:
        """These functions and all that they call, directly or not."""
        found = set(symbols)
        waiting = list(found)
        while waiting:
            new = {call.callee for call in self.calls.get(waiting.pop(), [])} - found
            found |= new
            waiting += new
        return found

    def places(self, points: list[tuple[str, int]]) -> list[Place]:
        """The source of each offset in a function. That of another library's has the line 0."""
        addresses = [self.addresses[symbol] + offset if symbol in self.addresses else 0
                     for symbol, offset in points]
        lines = binutil("addr2line", "--exe", self.binary,
                        text="".join(f"{address:x}\n" for address in addresses))
        return [Place(Path(os.path.normpath(file)), int(line or 0)) for file, line in
                re.findall(r"^(.*):(?:(\d+)|\?)(?: \(discriminator \d+\))?$", lines, re.M)]
