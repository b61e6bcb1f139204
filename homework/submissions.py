"""Whose files are whose: a student's folder or archive, or a download of a whole class."""

import contextlib
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from homework.uploads import (ARCHIVE, DAMAGE, NOT_WANTED, Entry, Unopened, Upload, in_archive,
                              in_folder, open_file)

# Moodle writes NAME_NUMBER_assignsubmission_file, as a folder or in front of each file's name.
MOODLE = re.compile(r"(?P<name>[^/]+)_(?P<number>\d+)_assignsubmission(_[a-z]+)?(_/|[_/])"
                    r"(?P<file>.+)")
# Canvas writes lastfirst_LATE_STUDENT_FILE_ in front of each file's name. STUDENT and FILE are
# numbers, and the second is too long for a part of a date.
CANVAS = re.compile(r"(?!answer|homework)(?P<name>\w+?)(?P<late>_LATE)?_(?P<number>\d+)_"
                    r"(\d{3,}_|(?=(text|link)\.html$))(?P<file>[^/]+)")


@dataclass
class Submission:
    name: str
    source: Path
    upload: Upload = field(default_factory=Upload)
    number: str = ""  # Tells namesakes apart, within one download.
    canvas_id: str = ""
    late: bool = False


def bare_name(name: str) -> str:
    return re.sub(r"\.(h|rar|7z)$", "", ARCHIVE.sub("", name))


def from_download(source: Path, entries: list[Entry]) -> list[Submission]:
    """The students of a download from Moodle or Canvas. None, if it is no such thing."""
    matches = [MOODLE.fullmatch(entry.path) or CANVAS.fullmatch(entry.path) for entry in entries]
    if 2 * sum(map(bool, matches)) <= len(matches):
        return []
    found: dict[tuple[str, str], Submission] = {}
    for entry, match in zip(entries, matches):
        if match:
            name, number, file = match["name"], match["number"], match["file"]
        else:
            name, number, file = bare_name(entry.path.partition("/")[0]), "", entry.path
        submission = found.setdefault((name, number), Submission(name, source, number=number))
        submission.upload.add([entry._replace(path=file)])
        if match and match.re is CANVAS:
            submission.canvas_id, submission.late = number, bool(match["late"])
    return list(found.values())


def from_class_folder(source: Path, entries: list[Entry]) -> list[Submission]:
    """A student for each folder or file at the top."""
    found: dict[str, Submission] = {}
    for entry in entries:
        name = bare_name(entry.path.partition("/")[0])
        found.setdefault(name, Submission(name, source)).upload.add([entry])
    return list(found.values())


@contextlib.contextmanager
def listing(path: Path) -> Iterator[list[Entry]]:
    """What a folder or an archive holds. A damaged archive is told of when it is read in full."""
    with contextlib.ExitStack() as stack:
        entries = list(in_folder(path))
        if ARCHIVE.search(path.name) and path.is_file():
            with contextlib.suppress(Unopened, *DAMAGE):
                entries = list(in_archive(path.name, stack.enter_context(path.open("rb"))))
        yield [entry for entry in entries if not NOT_WANTED.search(entry.path)]


def own_entries(path: Path) -> list[Entry]:
    if path.is_dir():
        return list(in_folder(path))
    return [Entry(path.name, 0, partial(open_file, path))]


def one_student(path: Path) -> Submission:
    name = path.resolve().name
    submission = Submission(name if path.is_dir() else bare_name(name), path)
    if path.exists():
        submission.upload.add(own_entries(path))
    else:
        submission.upload.notes.append(f"There is no folder or file {path}.")
    return submission


def read_submissions(path: Path, is_student: Callable[[str], bool]) -> list[Submission]:
    """The one or many submissions that the command line names by `path`."""
    name = path.resolve().name
    if not is_student(bare_name(name)):
        # A download that was unpacked, and is named piece by piece.
        pieces = [entry._replace(path=f"{name}/{entry.path}") if path.is_dir() else entry
                  for entry in own_entries(path)]
        if found := from_download(path.parent, pieces):
            return found
        with listing(path) as entries:
            inner = [entry._replace(path=entry.path.partition("/")[2]) for entry in entries]
            wrapped = len({entry.path.partition("/")[0] for entry in entries}) == 1
            for level in [entries, inner] if wrapped else [entries]:
                if found := from_download(path, level):
                    return found
                if any(is_student(bare_name(entry.path.partition("/")[0])) for entry in level):
                    return from_class_folder(path, level)
    return [one_student(path)]
