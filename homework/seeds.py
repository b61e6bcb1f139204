"""With which seed an answer is marked, and what its student must be told of that."""

from dataclasses import replace
from pathlib import Path

from homework.answers import Answer, Search
from homework.exercise import Exercise
from homework.grading import Bench
from homework.marks import Marks
from homework.submissions import one_student


def in_words(seed: str | None) -> str:
    return "the book's numbers" if seed is None else f"the seed {seed}"


def mark_with_seed(bench: Bench, exercise: Exercise, answer: Answer, name: str,
                   given: str | None) -> Marks:
    """The seed that the lecturer has `given` counts. Without it, the one that the files claim.
    Without that, the better of two guesses: no seed, and the student's `name`."""
    claim, notes = answer.claim, []
    seed = given if given is not None else claim.seed if claim else None
    marks = bench.mark_answer(exercise, seed, answer)
    if claim and claim.seed != seed:
        notes.append(f"It was marked with {in_words(seed)}, as the lecturer gave it. It was "
                     "started with other numbers." if exercise.numbers(seed)
                     != exercise.numbers(claim.seed) else "It was started with another seed.")
    elif claim and given is None and ".json" not in claim.path.lower():
        notes.append(f"No homework.json came with it, so the seed is the one in {claim.path}.")
    elif claim and given is None and claim.exercise != exercise.id:
        notes.append(f"The seed is that of {claim.exercise}, from {claim.path}.")
    elif not claim and given is None and marks.built and exercise.ranges:
        if marks.score < marks.points and name:
            marks = max(marks, bench.mark_answer(exercise, name, answer), key=lambda m: m.score)
        notes.append("No homework.json came with it, so its seed is unknown. It was marked with "
                     f"{in_words(marks.manifest.seed)}.")
        if marks.score < marks.points:
            notes.append("If it has another seed, these marks are too low: hand in homework.json.")
    return replace(marks, notes=(*answer.notes, *notes, *marks.notes))


def mark_upload(bench: Bench, exercise: Exercise, path: Path, given: str | None) -> Marks:
    """Marks the folder, archive or file of one student as `exercise`."""
    submission = one_student(path)
    search = Search(submission.upload)
    answer = search.answers([exercise.id]).get(exercise.id, Answer({}))
    marks = mark_with_seed(bench, exercise, answer, submission.name, given)
    return replace(marks, notes=(*search.notes, *marks.notes))
