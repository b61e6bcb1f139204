"""A formula's TeX: as markup for formulas.js, and as plain text for the search."""

import re
import unicodedata
from html import escape, unescape

TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.S)
OPENING, CLOSING = ("{", r"\begin", r"\left"), ("}", r"\end", r"\right")
GAPS = {r"\quad": "gap", r"\qquad": "wide-gap"}
# Most commands have the name of an entity of HTML. These have none, or one that means another sign.
SIGNS = {"cdot": "·", "dots": "…", "partial": "∂", "infty": "∞", "to": "→", "sqrt": "√", "|": "‖",
         ",": " ", ";": " ", " ": " ", "det": "det ", "sin": "sin ", "cos": "cos ", "min": "min",
         "max": "max", "log": "log "}
# The signs that Unicode also has raised or lowered, by TeX's mark and their plain form.
SHIFTED = {(mark, chr(int(parts[1], 16))): chr(code) for code in range(0xB0, 0x2D00)
           for mark, kind in (("^", "<super>"), ("_", "<sub>"))
           if len(parts := unicodedata.decomposition(chr(code)).split()) == 2 and parts[0] == kind}


def formula(tex: str, display: bool) -> str:
    """A displayed formula is cut at its wide spaces, where a narrow page breaks it first."""
    if not display:
        return f'<span class="math">{escape(tex)}</span>'
    markup, part, depth = "", "", 0
    for token in TOKEN.findall(tex):
        depth += (token in OPENING) - (token in CLOSING)
        if token in GAPS and depth == 0:
            markup += f'<span class="math {GAPS[token]}">{escape(part)}</span>'
            part = ""
        else:
            part += token
    return f'<span class="display">{markup}<span class="math">{escape(part)}</span></span>'


def as_text(tex: str) -> str:
    """A formula in Unicode, or three dots if it is too much for that."""
    def shift(found: re.Match[str]) -> str:
        signs = (found[2] or found[3]).replace("-", "−").replace(" ", "")
        return "".join(SHIFTED.get((found[1], sign), "^") for sign in signs)

    def sign(found: re.Match[str]) -> str:
        entity = unescape(f"&{found[1]};")
        return SIGNS.get(found[1], entity if len(entity) == 1 else "\\")

    text = re.sub(r"\\(?:text|mathrm|operatorname)\{([^{}]*)\}", r"{\1}", tex)
    text = re.sub(r"\\([a-zA-Z]+|.)", sign, text)
    text = re.sub(r"([_^])(?:\{([^{}]+)\}|(.))", shift, text)
    return "…" if re.search(r"[\\^_&]", text) else re.sub(r"[{}]", "", text).strip()
