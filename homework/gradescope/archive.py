"""Writes the archive that Gradescope builds its image from."""

import io
import os
import zipfile
from pathlib import Path

from homework.exercise import Exercise
from homework.files import ROOT, Files, Refusal, read_text
from homework.projects import course_files
from homework.roster import parse_roster

# The base image is older than the keys that sign Debian's packages, so we bring those along.
KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")

ADVICE = """\
Upload it under 'Configure Autograder', and pick:

  base image                Ubuntu 22.04, the variant Base
  container specifications  2.0 CPU, 3.0GB RAM, in the assignment's settings
  timeout                   10 minutes

With the default of 768 MB, the compiler may be killed."""


def contents(exercise: Exercise, roster: Path | None) -> Files:
    """The two scripts, and as much of the course as marks this exercise. It has no solution."""
    course = course_files(exercise.step, "homework")
    course |= {name: (ROOT / name).read_bytes()
               for name in ("CMakeLists.txt", "tools/machine.sh")}
    own = {"README.md": exercise.readme, "answer.h": exercise.answer.starter,
           "hints.md": exercise.hints, **exercise.checks}
    course |= {f"{exercise.folder.relative_to(ROOT).as_posix()}/{name}": text.encode()
               for name, text in own.items()}
    names = ""
    if roster:
        members = parse_roster(names := read_text(roster), str(roster)).members
        if not all(member.cells.get("Email address") for member in members):
            raise Refusal(f"{roster} must have each student's 'email', by which Gradescope knows "
                          "them.")
    if not KEYRING.is_file():
        raise Refusal(f"{KEYRING} is missing. Install debian-archive-keyring.")
    return {**{name: course[f"homework/gradescope/{name}"]
               for name in ("setup.sh", "run_autograder")},
            "exercise": f"{exercise.id}\n".encode(), "roster.csv": names.encode(),
            KEYRING.name: KEYRING.read_bytes(),
            **{f"course/{name}": content for name, content in course.items()}}


def write_archive(target: Path, exercise: Exercise, roster: Path | None) -> None:
    if os.path.lexists(target):
        raise Refusal(f"{target} exists already, and nothing is ever overwritten. Name a new file.")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in contents(exercise, roster).items():
            member = zipfile.ZipInfo(name)
            member.external_attr = (0o100755 if content.startswith(b"#!") else 0o100644) << 16
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(packed.getvalue())
