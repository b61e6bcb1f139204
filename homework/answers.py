"""Finds the answers among a student's files, and notes what it had to assume."""

import json
import posixpath
import re
from dataclasses import dataclass, field
from typing import NamedTuple

from homework.exercise import Exercise, exercise_folders
from homework.files import Files, Refusal
from homework.likeness import nearest_exercise
from homework.limits import MB
from homework.projects import parse_manifest
from homework.uploads import Upload

JSON_TEXT = rb'"(?:[ !#-\[\]-~]|\\["\\bfnrt]|\\u[0-9a-f]{4})*"'
STAMP = re.compile(rb"^// Exercise (\S+), seed (null|%s)\." % JSON_TEXT, re.M)
# What a browser, a file manager or Canvas adds to the name of a second file.
COPY = re.compile(r"( ?\(\d+\)|-\d+| - Copy| copy( \d+)?)+(?=\.h$)")


class Claim(NamedTuple):
    """What a file says of itself, or of its neighbour."""

    exercise: str
    seed: str | None
    path: str


@dataclass
class Answer:
    files: Files  # answer.h and the student's other headers. Empty, if answer.h is missing.
    claim: Claim | None = None
    notes: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.files[name].decode("utf-8-sig", "replace")
                         for name in sorted(self.files))


def stamp(exercise: Exercise, seed: str | None) -> bytes:
    """A last line for answer.h, by which it can be marked when it is handed in alone."""
    return f"\n// Exercise {exercise.id}, seed {json.dumps(seed)}. Keep this line.\n".encode()


def stamp_of(path: str, content: bytes) -> Claim | None:
    match = STAMP.search(content)
    return Claim(match[1].decode(errors="replace"), json.loads(match[2]), path) if match else None


def read_manifests(upload: Upload) -> tuple[list[Claim], list[str]]:
    """What each homework.json claims, and a note on each that is of no use."""
    claims, notes = [], []
    for path, content in upload.files.items():
        if re.search(r"\.json(\.txt)?$", path, re.I):
            try:
                manifest = parse_manifest(content, path)
                claims.append(Claim(manifest.exercise, manifest.seed, path))
            except Refusal:
                notes.append(f"{path} is damaged or of a newer release, and was not used.")
    return claims, notes


def candidates(files: Files) -> list[str]:
    """The files that may be an answer, the likeliest first: answer.h, and then the latest copy."""
    sources = {path: text for path, text in files.items() if ".json" not in path.lower()[-9:]}
    included = {posixpath.join(posixpath.dirname(path), name.decode(errors="replace"))
                for path, text in sources.items()
                for name in re.findall(rb'#\s*include\s*"(.*?)"', text) if name != b"answer.h"}

    def rank(path: str) -> tuple[bool, bool, int, list[int]]:
        name = posixpath.basename(path)
        return (name == "answer.h", "answer" in name.lower(), -path.count("/"),
                [int(number) for number in re.findall(r"[0-9]{1,9}", name)])

    return sorted((path for path, text in sources.items() if path not in included and (
        rank(path)[1] or re.search(rb"namespace\s+(course::)?answer\b", text))),
        key=rank, reverse=True)


def beside(path: str, other: str) -> bool:
    return posixpath.dirname(path) == posixpath.dirname(other)


def headers_for(path: str, files: Files, answers: list[str]) -> Files:
    """The answer as answer.h, and the headers beside it, also by the names that they once had."""
    own = {name: text for other, text in files.items()
           if beside(path, other) and other not in answers and len(text) <= MB
           and re.fullmatch(r"[^\0\ud800-\udfff]{1,60}\.h", name := posixpath.basename(other))}
    return {COPY.sub("", name): text for name, text in own.items()} | own | {
        "answer.h": files[path]}


class Search:
    """Sorts one student's files by exercise."""

    def __init__(self, upload: Upload):
        self.files = upload.files
        self.manifests, notes = read_manifests(upload)
        self.notes = upload.notes + notes  # On the upload as a whole.
        self.paths = candidates(self.files)
        self.known = {folder.name for folder in exercise_folders()}

    def claimed_exercise(self, path: str) -> str | None:
        """A homework.json speaks for the answer beside it, if there is one of each."""
        claims = [stamp_of(path, self.files[path])]
        manifests = [claim for claim in self.manifests if beside(path, claim.path)]
        rivals = [other for other in self.paths if beside(path, other) and other != path]
        if len(manifests) == 1 and not rivals:
            claims += manifests
        return next((c.exercise for c in claims if c and c.exercise in self.known), None)

    def answer(self, exercise: str, paths: list[str]) -> Answer:
        """From the first of these files."""
        path, notes = paths[0], []
        if len(paths) > 1:
            notes.append(f"Of {len(paths)} answers, {path} was marked, and not {paths[1]}.")
        elif posixpath.basename(path) != "answer.h":
            notes.append(f"{path} was taken for answer.h.")
        line = stamp_of(path, self.files[path])
        manifests = sorted(self.manifests, key=lambda claim: not beside(path, claim.path))
        own = [claim for claim in manifests if claim.exercise == exercise]
        claim = next(iter([*own, *([line] if line else []), *manifests]), None)
        if line and claim and line.seed != claim.seed:
            notes.append(f"{path} was started with another seed than {claim.path} names.")
        return Answer(headers_for(path, self.files, self.paths), claim, notes)

    def answers(self, wanted: list[str]) -> dict[str, Answer]:
        """By exercise. If one is wanted and none is for it, any answer is taken for that one."""
        sorted_out: dict[str, list[str]] = {}
        unknown: list[str] = []
        for path in self.paths:
            exercise = self.claimed_exercise(path) or nearest_exercise(
                self.files[path].decode(errors="replace"))
            (sorted_out.setdefault(exercise, []) if exercise else unknown).append(path)
        found = {exercise: self.answer(exercise, paths) for exercise, paths in sorted_out.items()}
        for exercise, answer in found.items():
            if not answer.claim:
                answer.notes.append(f"By its code, it is an answer to {exercise}.")
        if len(wanted) == 1 and wanted[0] not in found and (unknown or len(self.paths) == 1):
            answer = self.answer(wanted[0], unknown or self.paths)
            if not unknown:
                answer.notes.append(f"It seems to be an answer to {next(iter(found))}.")
            return {wanted[0]: answer}
        self.notes += [f"{path} fits no exercise, and was not marked." for path in unknown]
        for claim in self.manifests:
            if claim.exercise in self.known:
                found.setdefault(claim.exercise, Answer({}, claim))
        return found
