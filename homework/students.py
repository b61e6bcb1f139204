"""A class: who is in it, and what each has handed in."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from homework.answers import Answer, Search
from homework.marks import Marks
from homework.roster import Member, Roster, folded
from homework.submissions import Submission, read_submissions


@dataclass
class Work:
    """Of one student, for one exercise."""

    answer: Answer
    marks: Marks | None = None
    remarks: list[str] = field(default_factory=list)  # For the lecturer: they may name others.


@dataclass
class Student:
    name: str
    member: Member | None = None
    canvas_id: str = ""
    works: dict[str, Work] = field(default_factory=dict)  # By exercise.
    notes: list[str] = field(default_factory=list)  # On files that could not be used.
    remarks: list[str] = field(default_factory=list)  # For the lecturer.
    handed_in: bool = False

    def take(self, submission: Submission, answers: dict[str, Answer], notes: list[str]) -> None:
        self.handed_in = True
        self.canvas_id = submission.canvas_id or self.canvas_id
        self.notes += notes
        for exercise, answer in answers.items():
            work = Work(answer, remarks=["Canvas calls it late."] if submission.late else [])
            if (earlier := self.works.get(exercise)) and earlier.answer.files:
                if not answer.files:
                    continue
                work.remarks.append(f"It was handed in twice. That in {submission.source} counts.")
            self.works[exercise] = work


def join_pieces(submissions: list[Submission]) -> list[Submission]:
    """The files of an unpacked download come one by one. Those of a student belong together."""
    whole: dict[object, Submission] = {}
    for place, piece in enumerate(submissions):
        key = (piece.source, piece.name, piece.number) if piece.number else place
        if (first := whole.setdefault(key, piece)) is not piece:
            first.upload.files |= piece.upload.files
            first.upload.notes += piece.upload.notes
    return list(whole.values())


def gather(paths: list[Path], roster: Roster | None, wanted: list[str]) -> list[Student]:
    """Those on the roster in its order, and then all others in the order of `paths`."""
    submissions = join_pieces([submission for path in paths for submission in read_submissions(
        path, lambda name: bool(roster and roster.find(name)))])
    searches = [Search(submission.upload) for submission in submissions]
    answers = [search.answers(wanted) for search in searches]
    namesakes = Counter((s.source, s.name) for s in submissions if s.number)
    # Two folders of one name are one student's if they hold different exercises.
    uses = Counter((s.name, exercise) for s, found in zip(submissions, answers)
                   for exercise in found or [""] if not s.number)
    clashes = {name for (name, _), count in uses.items() if count > 1}

    students: dict[object, Student] = {
        member: Student(member.name, member) for member in (roster.members if roster else [])}
    for submission, search, found in zip(submissions, searches, answers):
        name = submission.name
        if submission.number and namesakes[submission.source, name] > 1:
            name += f" ({submission.number})"
        member = roster.find(name, submission.canvas_id) if roster else None
        if not member and not submission.number and name in clashes:
            name = str(submission.source)
        student = students.setdefault(member or (name, submission.canvas_id), Student(name))
        if roster and not member and not student.handed_in:
            student.remarks.append("This name fits no one on the roster, or more than one.")
        if member and folded(name) not in (folded(member.name), *member.identifiers()) and (
                not submission.canvas_id or submission.canvas_id != member.cells.get("ID")):
            student.remarks.append(f"The files of '{name}' were taken for this student's.")
        student.take(submission, {exercise: answer for exercise, answer in found.items()
                                  if exercise in wanted or not wanted}, search.notes)
    return list(students.values())
