"""The lecturer's list of students and their seeds, as a spreadsheet saves it."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass

from homework.files import Refusal

# Our name for a column, and the headings that it may have, in small letters and without gaps.
HEADINGS = {
    "name": ("name", "student", "studentname", "fullname"),
    "first": ("firstname", "givenname"),
    "last": ("lastname", "surname", "familyname"),
    "seed": ("seed",),
    "Email address": ("emailaddress", "email"),
    "ID number": ("idnumber",),
    "Username": ("username",),
    "ID": ("id", "canvasid"),
    "SIS User ID": ("sisuserid",),
    "SIS Login ID": ("sisloginid",),
    "Section": ("section",),
}
IDENTIFIERS = ("Email address", "ID number", "Username", "ID", "SIS User ID", "SIS Login ID")


@dataclass(frozen=True, eq=False)
class Member:
    name: str
    seed: str
    cells: dict[str, str]  # By the keys of HEADINGS.

    def identifiers(self) -> set[str]:
        return {folded(self.cells.get(column, "")) for column in IDENTIFIERS} - {""}


def folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def squeezed(text: str) -> str:
    """Letters and digits alone, with no accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))


def spellings(name: str) -> set[str]:
    """Squeezed, with the family name first or last."""
    words = name.replace(",", " ").split()
    return {squeezed("".join(words[i:] + words[:i])) for i in range(len(words))} - {""}


class Roster:
    def __init__(self, members: list[Member]):
        self.members = members

    def find(self, name: str, canvas_id: str = "") -> Member | None:
        """The one student that a folder's name can mean. The closest kind of match decides."""
        members = self.members
        if canvas_id:
            members = [m for m in members if m.cells.get("ID", "") in ("", canvas_id)]
        found = ([m for m in members if canvas_id and canvas_id == m.cells.get("ID")]
                 or [m for m in members if folded(name) == folded(m.name)]
                 or [m for m in members if folded(name) in m.identifiers()]
                 or [m for m in members if squeezed(name) in spellings(m.name)])
        return found[0] if len(found) == 1 else None


def columns_of(row: list[str]) -> list[str]:
    """Our name for each cell of a row of headings, or nothing."""
    return [next((column for column, headings in HEADINGS.items() if squeezed(cell) in headings),
                 "") for cell in row]


def by_column(columns: list[str], cells: list[str], place: str) -> dict[str, str]:
    """Of two columns with one meaning, the first counts."""
    if "".join(cells[len(columns):]).strip():
        raise Refusal(f"{place}: this row has more cells than the headings. Put a name that has "
                      "a comma in quotes.")
    # `grade` and spreadsheets put a ' in front of text that looks like a number.
    return {column: re.sub(r"^'(?!.*')", "", cell.strip())
            for column, cell in reversed([*zip(columns, cells)]) if column}


def name_in(cells: dict[str, str]) -> str:
    """Beside a first name, a column 'name' may hold the family name alone."""
    first, name = cells.get("first", ""), cells.get("name", "")
    if name and first in name:
        return name
    return f"{first} {cells.get('last', name)}".strip()


def find_table(text: str, source: str) -> list[tuple[int, dict[str, str]]]:
    """The rows below the headings, with their lines. The headings show what parts the cells."""
    for delimiter in ",;\t":
        reader = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter,
                            skipinitialspace=True)
        for row in reader:
            columns = columns_of(row)
            if "seed" in columns and ("name" in columns or {"first", "last"} <= {*columns}):
                if columns.count("seed") > 1:
                    raise Refusal(f"{source} has two columns 'seed'. Keep one.")
                return [(reader.line_num, by_column(columns, cells, f"{source}:{reader.line_num}"))
                        for cells in reader if "".join(cells).strip()]
    raise Refusal(f"{source} has no row with the headings 'name' and 'seed'. Save the roster as "
                  "CSV, with these two columns.")


def parse_roster(text: str, source: str) -> Roster:
    try:
        rows = find_table(text, source)
    except csv.Error as error:
        raise Refusal(f"{source} is no table: {error}. Save the roster as CSV.") from None
    members: list[Member] = []
    for line, cells in rows:
        member = Member(name_in(cells), cells.get("seed", ""), cells)
        if member.name == "Points Possible" or columns_of([member.seed]) == ["seed"]:
            continue  # The second row of Canvas's gradebook, or the headings again.
        if not member.name or not member.seed or "\n" in member.name + member.seed:
            raise Refusal(f"{source}:{line}: this row needs a name and a seed, each on one line. "
                          f"It has {member.name!r} and {member.seed!r}. If it is no student's, "
                          "delete it.")
        if re.fullmatch(r"\d[.,]\d+E\+\d+", member.seed):
            raise Refusal(f"{source}:{line}: a spreadsheet has rounded the seed to {member.seed}. "
                          "Format the column as text, and enter it again.")
        if any(folded(other.name) == folded(member.name)
               and other.identifiers() == member.identifiers() for other in members):
            raise Refusal(f"{source}:{line}: {member.name} is on the roster twice. Delete a row, "
                          "or tell them apart in a column 'email' or 'ID'.")
        members.append(member)
    if not members:
        raise Refusal(f"{source} has no student below its headings.")
    return Roster(members)
