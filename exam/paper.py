"""An exam as a page to print, with its answers or without."""

import re
from html import escape
from pathlib import Path
from string import Template

from doc.book.formulas import formula
from exam.question import Part, Question, tex


def markup(text: str) -> str:
    return "".join(formula(piece, display=False) if i % 2 else escape(piece)
                   for i, piece in enumerate(re.split(r"\$", text)))


def item(part: Part, with_answer: bool) -> str:
    text = f"<li><small>{part.points} point{'s' * (part.points > 1)}</small>{markup(part.task)}"
    if with_answer:
        result = markup(f"${tex(*part.results)}$. ") if part.results else ""
        text += f'<p class="answer">{result}{markup(part.way)}</p>'
    return text + "</li>"


def page(seed: str, questions: list[Question], with_answers: bool) -> str:
    sections = [f"<section><h2>{number}. {escape(question.title)}</h2>"
                f"<p>{markup(question.setting)}</p><ol>"
                + "\n".join(item(part, with_answers) for part in question.parts) + "</ol></section>"
                for number, question in enumerate(questions, 1)]
    return Template(Path(__file__).with_name("paper.html").read_text(encoding="utf-8")).substitute(
        title="Answers" if with_answers else "Exam", seed=escape(seed),
        points=sum(question.points for question in questions), questions="\n".join(sections))
