"""Compares C++ sources: with each other, and with the starters."""

import re
from collections import Counter
from functools import cache

from homework.exercise import exercise_folders
from homework.files import read_text
from homework.variants import Source

# An answer keeps more than this share of its starter's telling names.
LEAST_SHARE = 0.5


def without_comments(source: str) -> str:
    return re.sub(r'("(?:\\.|[^"\\\n])*")|//.*|/\*(?s:.*?)(?:\*/|\Z)',
                  lambda match: match[1] or " ", source)


def skeleton(source: str) -> str:
    """The code without its comments and its layout, and with 0 for each constant."""
    code = without_comments(source)
    words = re.findall(r"given::\w+|\.?\d(?:[eE][-+]|[\w.'])*|\w+|\S", code)
    spaced = " ".join("0" if re.match(r"given::|\.?\d", word) else word for word in words)
    # A seed may draw a negative number, which `start` puts in brackets.
    return re.sub(r"(?<=[=,({]) - 0", " 0", spaced.replace("( - 0 )", "0")).replace("( 0 )", "0")


def names_in(source: str) -> set[str]:
    return set(re.findall(r"[A-Za-z_]\w+", skeleton(source)))


@cache
def starters_names() -> dict[str, set[str]]:
    return {folder.name: names_in(Source(read_text(answer), str(answer)).starter)
            for folder in exercise_folders() if (answer := folder / "answer.h").is_file()}


def nearest_exercise(source: str) -> str | None:
    """The exercise from whose starter this has grown. A name counts less if many have it."""
    starters, names = starters_names(), names_in(source)
    uses = Counter(name for starter in starters.values() for name in starter)

    def share(exercise: str) -> float:
        weights = {name: 1 / (uses[name] * uses[name]) for name in starters[exercise]}
        return sum(weights.get(name, 0) for name in names) / (sum(weights.values()) or 1)

    best = max(starters, key=share)
    return best if share(best) > LEAST_SHARE else None
