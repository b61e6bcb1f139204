"""Remarks on students who share a seed or an answer. They cost no points: the lecturer judges."""

from collections.abc import Callable

from homework.exercise import Exercise
from homework.likeness import skeleton
from homework.students import Student, Work

MOST_NAMES = 5


def remark_on_equal(students: list[Student], exercise: str, remark: str,
                    key: Callable[[Work], str | None]) -> None:
    groups: dict[str, list[Student]] = {}
    for student in students:
        work = student.works.get(exercise)
        if work and work.answer.files and (value := key(work)) is not None:
            groups.setdefault(value, []).append(student)
    for group in (group for group in groups.values() if len(group) > 1):
        for student in group:
            others = [other.name for other in group if other is not student]
            more = f" and {len(others) - MOST_NAMES} more" if len(others) > MOST_NAMES else ""
            student.works[exercise].remarks.append(
                remark.format("; ".join(others[:MOST_NAMES]) + more))


def remark_on_copies(students: list[Student], exercise: Exercise) -> None:
    starter = skeleton(exercise.answer.starter)

    def seed(work: Work) -> str | None:
        """The one that it was started with, which a roster does not change."""
        claim = work.answer.claim
        return claim.seed if claim else work.marks.manifest.seed if work.marks else None

    def code(work: Work) -> str | None:
        text = skeleton(work.answer.text)
        return text if text not in (starter, "") else None

    remark_on_equal(students, exercise.id, "The same seed as {}.", seed)
    remark_on_equal(students, exercise.id,
                    "The same answer as {}, but for constants and layout.", code)
