"""The marks of a class as a table: our own, or one that Moodle or Canvas imports."""

import re
from collections.abc import Iterator

from homework.classes import Marked, total
from homework.marks import Marks
from homework.students import Student, Work

COLUMNS = ["name", "exercise", "seed", "score", "points", "inputs", "remarks"]
FOR_MOODLE = ["Email address", "ID number", "Username"]
FOR_CANVAS = ["ID", "SIS User ID", "SIS Login ID", "Section"]

Table = list[list[object]]


def as_text(cell: str) -> str:
    """A cell that a spreadsheet takes for no formula, number, date or truth value."""
    plain = cell[:1].isalpha() and not re.fullmatch(
        r"(?i)true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\W\d]*\d", cell)
    return one_line(cell if plain or not cell else "'" + cell)


def as_identifier(cell: str) -> str:
    """A cell that is no formula. An import compares it letter by letter, so 007 stays as it is."""
    return one_line("'" + cell if re.match(r"\s*[-=+@]", cell) else cell)


def one_line(cell: str) -> str:
    return re.sub(r"[\0-\x08\n-\x1f\x7f-\x9f]", " ", cell)


def faults(marks: Marks) -> list[str]:
    """Each fault on one line, after the checks that it failed."""
    checks: dict[str, list[str]] = {}
    for result in marks.results:
        if result.fault:
            line = " ".join(result.fault.split())[:600]
            checks.setdefault(line, []).append(result.criterion.check)
    return [f"{', '.join(names)}: {fault}" if marks.built else fault
            for fault, names in checks.items()]


def remarks(student: Student, work: Work) -> list[str]:
    """All that the lecturer should know, but for the faults of the answer."""
    return list(dict.fromkeys([*student.remarks, *work.remarks,
                               *(work.marks.notes if work.marks else ())]))


def why_unmarked(student: Student) -> str:
    reason = "There is no answer.h." if student.handed_in else "Nothing was handed in."
    return " ".join(["Not marked:", *student.remarks, *(student.notes or [reason])])


def own_table(marked: Marked) -> Table:
    """A row for each student and exercise, and one for the total of several."""
    table: Table = [[*COLUMNS]]
    for student in marked.students:
        name = as_text(student.name)
        for exercise, work in student.works.items():
            if marks := work.marks:
                table.append([name, exercise, as_text(marks.manifest.seed or ""), marks.score,
                              marks.points, marks.conditions.inputs,
                              as_text(" | ".join(remarks(student, work) + faults(marks)))])
        if not student.works:
            table.append([name, "", "", 0, "", "", as_text(why_unmarked(student))])
        if len(student.works) > 1:
            table.append([name, "total", "", *total(student), "", ""])
    return table


def enrolled(marked: Marked) -> list[Student]:
    """With a roster, those on it: Moodle refuses a whole file for one user that it cannot find."""
    return [student for student in marked.students if student.member] or marked.students


def scores(marked: Marked, student: Student) -> list[object]:
    works = [student.works.get(exercise.id) for exercise in marked.exercises]
    return [work.marks.score if work and work.marks else 0 for work in works]


def cell(student: Student, column: str) -> str:
    if column == "ID" and student.canvas_id:
        return student.canvas_id
    return as_identifier(student.member.cells.get(column, "")) if student.member else ""


def moodle_table(marked: Marked) -> Table:
    students = enrolled(marked)
    columns = [column for column in FOR_MOODLE if any(cell(s, column) for s in students)]
    table: Table = [["Name", *columns, *(exercise.id for exercise in marked.exercises), "Total"]]
    return table + [[as_identifier(s.name), *(cell(s, column) for column in columns),
                     *scores(marked, s), total(s)[0]] for s in students]


def canvas_table(marked: Marked) -> Table:
    """With no total: Canvas would make an assignment of it, and count each point twice."""
    table: Table = [["Student", *FOR_CANVAS, *(exercise.id for exercise in marked.exercises)],
                    ["Points Possible", *("" for _ in FOR_CANVAS),
                     *(exercise.points for exercise in marked.exercises)]]
    return table + [[as_identifier(s.name), *(cell(s, column) for column in FOR_CANVAS),
                     *scores(marked, s)] for s in enrolled(marked)]


FORMATS = {"csv": own_table, "moodle": moodle_table, "canvas": canvas_table}


def left_unsaid(marked: Marked, form: str) -> Iterator[str]:
    """What a table for an import has no place for."""
    students = enrolled(marked)
    for student in marked.students:
        if not any(student is other for other in students):
            yield one_line(f"{student.name}: not in the table, with {total(student)[0]} points.")
        elif form == "moodle" and student.member and not any(
                cell(student, column) for column in FOR_MOODLE):
            yield one_line(f"{student.name}: the roster has no email address, ID number or "
                           "username, so Moodle must know the name as one of these.")
        if not student.works:
            yield one_line(f"{student.name}: {why_unmarked(student)}")
        for exercise, work in student.works.items():
            if lines := remarks(student, work):
                yield one_line(f"{student.name}, {exercise}: {' '.join(lines)}")
