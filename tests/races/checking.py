"""What the tests of the race checker share."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "support/races"))
import races  # noqa: E402

PROGRAMS = races.checked_programs(Path(os.environ["BUILD"]))
STEPS = sorted(name for name in PROGRAMS if name.startswith("step-"))
FAULT = 3
runs_of = races.runs_of


def run(name, *options, without=None):
    """Runs a checked program of the build."""
    settings = {"COURSE_RACES_WITHOUT": without} if without else {}
    return subprocess.run([ROOT / "tools/launch", PROGRAMS[name], *options], cwd=ROOT, text=True,
                          capture_output=True, env=os.environ | settings)
