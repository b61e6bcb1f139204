"""The files that a page needs to draw its formulas."""

import os
import shutil
from pathlib import Path

KATEX = Path(os.environ.get("KATEX_DIR", "/usr/share/javascript/katex"))


def copy_katex(output: Path) -> None:
    for file in (KATEX / "katex.min.css", KATEX / "katex.min.js",
                 Path(__file__).with_name("formulas.js")):
        shutil.copyfile(file, output / file.name)
    shutil.copytree(KATEX / "fonts", output / "fonts", dirs_exist_ok=True,
                    ignore=shutil.ignore_patterns("*.ttf", "*.woff"))
