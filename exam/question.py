"""What a question is, and how a seed gives it its numbers."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

Number = Fraction | int


def tex(*numbers: Number) -> str:
    """One number, or several as a vector. It is exact if that is short, or else has five digits."""
    def one(x: Number) -> str:
        decimal = f"{float(x):.5g}"
        if x.denominator == 1:
            return str(x)
        if Fraction(decimal) != x and x.denominator < 100:
            return rf"{'-' * (x < 0)}\tfrac{{{abs(x.numerator)}}}{{{x.denominator}}}"
        return decimal

    return one(numbers[0]) if len(numbers) == 1 else f"({', '.join(map(one, numbers))})"


@dataclass(frozen=True)
class Part:
    """`results` are the numbers that it asks for, and `way` says how to get them."""

    points: int
    task: str
    way: str
    results: Sequence[Number] = ()


@dataclass(frozen=True)
class Question:
    """Its texts are plain, with formulas between dollars."""

    title: str
    setting: str
    parts: list[Part]

    @property
    def points(self) -> int:
        return sum(part.points for part in self.parts)


@dataclass(frozen=True)
class Recipe:
    """A function that makes a question, and what each of its arguments is drawn from."""

    step: int
    make: Callable[..., Question]
    choices: dict[str, Sequence[Number]]

    def draw(self, seed: str) -> Question:
        """It does not depend on which other questions the paper has."""
        dice = random.Random(f"{seed} {self.make.__name__}")
        return self.make(**{name: dice.choice(values) for name, values in self.choices.items()})


def question(step: int, **choices: Sequence[Number]) -> Callable[[Callable[..., Question]], Recipe]:
    """Makes a recipe of the function below it."""
    return lambda make: Recipe(step, make, choices)
