"""Asks an answer's compiled checks by which edition of the task they mark. Its text could lie."""

import re
from pathlib import Path

from homework.exercise import Exercise
from homework.marks import ask_checks


def current_edition(exercise: Exercise) -> int:
    """The starters of release 1.0 name none."""
    named = re.search(r"^inline constexpr int edition = (\d+);", exercise.answer.starter, re.M)
    return int(named[1]) if named else 1


def editions_in_use(program: Path, seconds: int) -> tuple[int, int]:
    """The one that the answer names, and the one that marks it. Silence counts as the oldest."""
    said, _ = ask_checks(program, ["--editions"], seconds)
    told = re.fullmatch(r"([0-9]{1,9}) ([0-9]{1,9})", said)
    return (int(told[1]), int(told[2])) if told else (1, 1)


def notes_on_edition(exercise: Exercise, program: Path, seconds: int) -> tuple[str, ...]:
    if (current := current_edition(exercise)) == 1:
        return ()
    own, used = editions_in_use(program, seconds)
    if own >= current:
        return ()
    if used >= current:
        return (f"It has no line 'edition = {current}'. It was marked by that edition of the task "
                "all the same, as the lecturer demands.",)
    return (f"It was marked by an older edition of the task, {used}, which has fewer variants. "
            f"Today's starter has the line 'edition = {current}', and this answer has not.",)
