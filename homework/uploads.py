"""Reads what a student has handed in. Archives are read in memory, and never unpacked to disk."""

import bz2
import gzip
import io
import lzma
import os
import re
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from homework.files import Files
from homework.limits import MB

# For the archives of one student together.
MOST_BYTES = 200 * MB
MOST_FILES = 10_000
MOST_LEVELS = 3

ARCHIVE = re.compile(r"\.(zip|tar|tgz|tar\.(gz|bz2|xz))$", re.I)
DECOMPRESSORS: dict[str, Callable[[IO[bytes]], IO[bytes] | io.BufferedIOBase]] = {
    "tar": lambda file: file, "tgz": gzip.open, "gz": gzip.open, "bz2": bz2.open, "xz": lzma.open}
WANTED = re.compile(r"(\.(h|hpp)|answer[^/]*\.(txt|cc|cpp)|homework[^/]*\.json(\.txt)?)$", re.I)
# What a system adds, and the parts of a homework folder that are not the student's.
NOT_WANTED = re.compile(r"(^|/)(\.|__MACOSX/|build/|checks/|"
                        r"course/(support|homework/marking|step-\d\d-[^/]*)/)")


class Unopened(Exception):
    """An archive that we will not read. The message goes on from its name."""


DAMAGE = (zipfile.BadZipFile, tarfile.TarError, zlib.error, lzma.LZMAError, EOFError, OSError,
          ValueError, NotImplementedError)
TOO_LARGE = (f"is too large. Unpacked, the limit is {MOST_BYTES // MB} MB in {MOST_FILES} files. "
             "Leave out the folder build.")


class Entry(NamedTuple):
    """A file in a folder or in an archive."""

    path: str
    unpacked: int  # Its size if it is in an archive, or else 0.
    open: Callable[[], IO[bytes]]


def tidy(name: str) -> str:
    """A name from an archive, as a path that only leads down."""
    return "/".join(part for part in re.split(r"[/\\]", name) if part not in ("", ".", ".."))


def in_folder(folder: Path) -> Iterator[Entry]:
    """Its plain files. A link could lead to anything of the lecturer's, so we follow none."""
    for parent, folders, names in os.walk(folder):
        above = Path(parent).relative_to(folder)
        folders[:] = sorted(name for name in folders if not NOT_WANTED.search(f"{above / name}/"))
        for path in (Path(parent, name) for name in sorted(names)):
            if path.is_file() and not path.is_symlink():
                yield Entry((above / path.name).as_posix(), 0, partial(open_file, path))


def open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def open_in_zip(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if member.flag_bits & 1:
        raise Unopened("has a password.")
    # Python unpacks the other methods with no bound on the size.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unopened("is packed by a rare method. Use plain zip.")
    return archive.open(member)


def open_in_tar(archive: tarfile.TarFile, member: tarfile.TarInfo) -> IO[bytes]:
    return archive.extractfile(member) or io.BytesIO()


def in_archive(name: str, content: IO[bytes]) -> Iterator[Entry]:
    if name.lower().endswith(".zip"):
        archive = zipfile.ZipFile(content)
        for info in archive.infolist():
            if not info.filename.endswith("/"):
                yield Entry(tidy(info.filename), info.file_size,
                            partial(open_in_zip, archive, info))
        return
    # To list a tar file is to unpack it.
    unpacked = DECOMPRESSORS[name.lower().rpartition(".")[2]](content).read(MOST_BYTES + 1)
    if len(unpacked) > MOST_BYTES:
        raise Unopened(TOO_LARGE)
    tar = tarfile.open(fileobj=io.BytesIO(unpacked), mode="r:")
    for member in tar:
        if member.isfile():
            yield Entry(tidy(member.name), member.size, partial(open_in_tar, tar, member))


def why_unread(name: str, error: Exception) -> str:
    if isinstance(error, Unopened):
        return f"{name} {error}"
    if isinstance(error, OSError) and error.strerror:
        return f"{name} cannot be read: {error.strerror}."
    return f"{name} is damaged, or is not the kind of archive that its name says."


@dataclass
class Upload:
    """The files of one student that may matter, each cut off just past 1 MB."""

    files: Files = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)  # On what could not be read.
    n_bytes: int = 0
    n_files: int = 0

    def add(self, entries: Iterable[Entry], level: int = 0) -> None:
        """Reads these entries, and those of the archives among them."""
        for entry in entries:
            try:
                self._add(entry, level)
            except (Unopened, *DAMAGE) as error:
                self.notes.append(why_unread(entry.path, error))

    def _add(self, entry: Entry, level: int) -> None:
        if NOT_WANTED.search(entry.path):
            return
        if re.search(r"\.(rar|7z)$", entry.path, re.I):
            raise Unopened("is a kind of archive that we cannot open. Use zip.")
        if WANTED.search(entry.path):
            self._count([entry] if level == 0 else [])
            with entry.open() as file:
                self.files[entry.path] = file.read(MB + 1)
        elif ARCHIVE.search(entry.path):
            if level == MOST_LEVELS:
                raise Unopened(f"lies in {MOST_LEVELS} other archives.")
            self._count([entry] if level == 0 else [])
            with entry.open() as file:
                content = file.read(MOST_BYTES + 1)
            if len(content) > MOST_BYTES:
                raise Unopened(TOO_LARGE)
            inner = list(in_archive(entry.path, io.BytesIO(content)))
            self._count(inner)
            self.add((e._replace(path=f"{entry.path}/{e.path}") for e in inner), level + 1)

    def _count(self, entries: list[Entry]) -> None:
        n_bytes = self.n_bytes + sum(entry.unpacked for entry in entries)
        if n_bytes > MOST_BYTES or self.n_files + len(entries) > MOST_FILES:
            raise Unopened(TOO_LARGE)
        self.n_bytes, self.n_files = n_bytes, self.n_files + len(entries)
