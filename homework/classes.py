"""Marks a class."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from homework.answers import Answer
from homework.copies import remark_on_copies
from homework.exercise import Exercise, exercise_folders
from homework.grading import Bench
from homework.marks import Marks, no_marks
from homework.projects import manifest_of
from homework.seeds import mark_with_seed
from homework.students import Student, Work


@dataclass(frozen=True)
class Marked:
    """A class whose works all have their marks."""

    exercises: list[Exercise]
    students: list[Student]


def marks_of(student: Student) -> list[Marks]:
    return [work.marks for work in student.works.values() if work.marks]


def total(student: Student) -> tuple[int, int]:
    """The score, and of how many points."""
    return sum(m.score for m in marks_of(student)), sum(m.points for m in marks_of(student))


def handed_in(students: list[Student]) -> list[Exercise]:
    return [Exercise(folder) for folder in exercise_folders()
            if any(folder.name in student.works for student in students)]


def mark_work(bench: Bench, exercise: Exercise, student: Student, work: Work) -> Marks:
    seed = student.member.seed if student.member else None
    claim = work.answer.claim
    if claim and seed is not None and claim.seed != seed:
        work.remarks.append(f"Its files claim {'no seed' if claim.seed is None else 'the seed '}"
                            f"{claim.seed or ''}, and the roster has {seed}.")
    if work.answer.files:
        marks = mark_with_seed(bench, exercise, work.answer, student.name, seed)
    else:
        reason = "There is no answer.h." if student.handed_in else "Nothing was handed in."
        seed = claim.seed if claim and seed is None else seed
        marks = no_marks(manifest_of(exercise, seed, ""), bench.conditions, reason)
    return replace(marks, notes=(*student.notes, *marks.notes))


def mark_class(bench: Bench, students: list[Student], wanted: list[Exercise],
               show: Callable[[str], None]) -> Marked:
    """Exercise by exercise, so that the bench compiles the rest of each only once."""
    exercises = wanted or handed_in(students)
    # Loose folders of different exercises are no sheet that everyone had to do.
    for_all = bool(wanted) or len(exercises) == 1 or any(
        student.member or len(student.works) > 1 for student in students)
    for exercise in exercises:
        for number, student in enumerate(students, 1):
            if for_all or exercise.id in student.works:
                show(f"Marking {exercise.id}: {number} of {len(students)}")
                # Put last, so that the works end up in the order of the exercises.
                work = student.works.pop(exercise.id, Work(Answer({})))
                student.works[exercise.id] = work
                work.marks = mark_work(bench, exercise, student, work)
        remark_on_copies(students, exercise)
    show("")
    return Marked(exercises, students)
