"""Marks answers with this copy's checks. Of a student's folder it takes only the headers."""

from dataclasses import replace
from pathlib import Path

from homework.answers import Answer
from homework.editions import notes_on_edition
from homework.exercise import Exercise
from homework.files import Files, Refusal, write_files
from homework.marks import Conditions, Marks, mark, no_marks, unreadable
from homework.projects import exercise_project, read_manifest


class BrokenChecks(Exception):
    """Not even the starter builds, so no submission can be blamed."""


class Bench:
    """One project that answers pass through in turn, so that all else is compiled once."""

    def __init__(self, folder: Path, conditions: Conditions, many: bool):
        self.folder = folder
        self.conditions = conditions
        self.options = (f"-DCOURSE_PRECOMPILE={'ON' if many else 'OFF'}",)
        self.sound: set[str] = set()  # The exercises that have been seen to build.

    def lay_out(self, files: Files) -> None:
        for old in [*self.folder.glob("*.h"), *self.folder.glob("checks/*")]:
            if old.relative_to(self.folder).as_posix() not in files:
                old.unlink()
        write_files(self.folder, files)

    def mark_text(self, exercise: Exercise, seed: str | None, answer: str) -> Marks:
        """Marks one of the exercise's own variants."""
        self.lay_out(exercise_project(exercise, seed, answer))
        return mark(self.folder, self.conditions, self.options)

    def require_sound(self, exercise: Exercise, seed: str | None) -> None:
        if not (starter := self.mark_text(exercise, seed, exercise.answer.starter)).built:
            raise BrokenChecks(f"not even the starter of {exercise.id} builds here. "
                               + starter.results[0].fault)

    def mark_answer(self, exercise: Exercise, seed: str | None, answer: Answer) -> Marks:
        files = exercise_project(exercise, seed, "")
        del files["answer.h"]
        self.lay_out(files | answer.files)
        if reason := unreadable(self.folder / "answer.h"):
            return no_marks(read_manifest(self.folder), self.conditions, reason)
        try:
            marks = mark(self.folder, self.conditions, self.options)
        except Refusal as refusal:
            raise BrokenChecks(refusal) from None
        if not marks.built and exercise.id not in self.sound:
            self.require_sound(exercise, seed)
        self.sound.add(exercise.id)
        if not marks.built:
            return marks
        program = self.folder / "build" / marks.manifest.program
        return replace(marks, notes=notes_on_edition(exercise, program, self.conditions.seconds))
