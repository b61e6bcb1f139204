"""Asks an answer's compiled checks by which edition of the task they mark. Its text could lie."""

import re
import tempfile
from pathlib import Path

from homework.exercise import Exercise
from homework.limits import MB, Limits, run_limited
from homework.marks import CHECK_MEMORY


def current_edition(exercise: Exercise) -> int:
    """The starters of release 1.0 name none."""
    named = re.search(r"^inline constexpr int edition = (\d+);", exercise.answer.starter, re.M)
    return int(named[1]) if named else 1


def editions_in_use(program: Path, seconds: int) -> tuple[int, int]:
    """The one that the answer names, and the one that marks it. Silence counts as the oldest."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "editions")
        run_limited([program, "--editions", file], Path(scratch), Limits(seconds, CHECK_MEMORY, MB))
        told = re.fullmatch(rb"(\d{1,9}) (\d{1,9})", file.read_bytes() if file.is_file() else b"")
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
