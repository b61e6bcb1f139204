"""usage: python3 -m homework.gradescope EXERCISE BENCH [UPLOAD METADATA]

Prints the results.json of an upload. The roster comes on standard input, and may be empty.
Without an upload it builds the starter in BENCH, so that later only the answer is compiled.
"""

import json
import secrets
import sys
from dataclasses import replace
from pathlib import Path

from homework.exercise import Exercise, find_exercise
from homework.files import Refusal
from homework.grading import Bench, BrokenChecks
from homework.marks import Conditions, Marks, unmarked
from homework.roster import parse_roster
from homework.seeds import mark_upload


def mark(bench: Bench, exercise: Exercise, upload: Path, metadata: Path, names: str) -> Marks:
    if not names:
        return mark_upload(bench, exercise, upload, None)
    roster = parse_roster(names, "the roster")
    # A group has the seed of the first of its members who is on the roster.
    for user in json.loads(metadata.read_bytes())["users"]:
        if member := roster.find(user["email"]):
            return mark_upload(bench, exercise, upload, member.seed)
    marks = mark_upload(bench, exercise, upload, None)
    return replace(marks, notes=("Your email address is not on the roster, so the seed is the one "
                                 "that your files claim. Tell your lecturer.", *marks.notes))


def main(name: str, folder: str, *upload: str) -> None:
    exercise = find_exercise(name)
    bench = Bench(Path(folder), Conditions(secrets.randbelow(10**6)), many=False)
    if not upload:
        bench.require_sound(exercise, None)
        return
    try:
        names = sys.stdin.buffer.read().decode()
        results = mark(bench, exercise, Path(upload[0]), Path(upload[1]), names).gradescope()
    except (Refusal, BrokenChecks, OSError) as reason:
        results = unmarked(f"The fault is not yours. Tell your lecturer: {reason}")
    print(json.dumps(results, indent=2))


if __name__ == "__main__":
    main(*sys.argv[1:])
