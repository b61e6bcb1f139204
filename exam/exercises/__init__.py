"""The questions, with their answers. A handout takes nothing from a folder of this name."""

from exam.exercises import at_scale, equations, kernel
from exam.question import Recipe

RECIPES = sorted((recipe for part in (kernel, at_scale, equations) for recipe in vars(part).values()
                  if isinstance(recipe, Recipe)), key=lambda recipe: recipe.step)
