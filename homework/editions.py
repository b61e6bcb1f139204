"""Tells from an answer's text by which edition of its task marking/editions.h marks it."""

import os
import re

from homework.answers import Answer
from homework.exercise import Exercise
from homework.likeness import without_comments


def edition_of(source: str) -> int:
    """The starters of release 1.0 name none. Of several, the oldest counts."""
    named = re.findall(r"\bconstexpr\s+\w+\s+edition\s*[={]\s*([0-9]{1,9})\s*\}?\s*;",
                       without_comments(source))
    return min(map(int, named), default=1)


def oldest_edition() -> int:
    """The one that the lecturer demands at least. CMake hands these flags to the compiler."""
    demands = re.findall(r"-D\s*COURSE_OLDEST_EDITION=([0-9]+)", os.environ.get("CXXFLAGS", ""))
    return int(demands[-1]) if demands else 1


def notes_on_edition(exercise: Exercise, answer: Answer) -> list[str]:
    current, own = edition_of(exercise.answer.starter), edition_of(answer.text)
    if own >= current:
        return []
    if (used := max(own, oldest_edition())) >= current:
        return [f"It has no line 'edition = {current}'. It was marked by that edition of the task "
                "all the same, as the lecturer demands."]
    return [f"It was marked by an older edition of the task, {used}, which has fewer variants. "
            f"Today's starter has the line 'edition = {current}', and this answer has not."]
