"""Compares the solvers' estimate of their memory with what they take, and prints the ratios.

It needs about 6 GB and most of an hour. With a GPU's build, it also asks nvidia-smi for the GPU's.
"""

import argparse
import itertools
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

FACTOR = 1.5
# Memory does not grow with the iterations, so a few are enough.
ALWAYS = ["--cycles=1", "--tolerance=0.999", "--json=r.json"]
# Each step takes the first of these that it knows.
PROBLEMS = [["--boundary=1"], ["--model=neo-hooke", "--fix=all: 1e-3*x; 0; 0"],
            ["--fix=all: x; 0; 0"]]
COARSE_CELLS = {"cube": (1, 1), "ball": (5, 7), "shell": (6, 6)}  # in 2D and in 3D
EXTRAS = [["--coefficient=1+x*y", "--rhs=sin(x)"], ["--output=out"], ["--verify"],
          ["--preconditioner=none"], ["--refine-where=sin(20*x)", "--cycles=2"],
          ["--refine=adaptive", "--cycles=2"]]


def sized(mesh: str, dim: int, degree: int, points: float) -> list[str]:
    """The options of the finest such problem that has no more quadrature points than `points`."""
    refinements = 0
    while COARSE_CELLS[mesh][dim - 2] * ((degree + 1) << (refinements + 1))**dim <= points:
        refinements += 1
    return [f"--mesh={mesh}", f"--dim={dim}", f"--degree={degree}", f"--refinements={refinements}"]


def cases(points: float) -> Iterator[list[str]]:
    """Each degree on straight and on curved cells, and then each option that matters."""
    for dim, degree, mesh in itertools.product((2, 3), range(1, 9), ("cube", "shell")):
        yield sized(mesh, dim, degree, points)
    for degree, extra in itertools.product((1, 4), EXTRAS):
        share = 8 if "--cycles=2" in extra or "--verify" in extra else 2
        yield sized("ball", 3, degree, points / share) + extra
    yield [*sized("cube", 3, 8, points / 8), "--refine-where=sin(99*(x+2*y+3*z))", "--cycles=2"]
    yield [*sized("cube", 3, 4, points), "--precision=double"]


def runs(folder: Path, points: float) -> Iterator[tuple[Path, list[str]]]:
    """Each step in `folder`, with each case whose options its help lists."""
    for program in sorted(folder.glob("step-[0-9][0-9]")):
        known = re.findall(r"--[\w-]+", subprocess.check_output([program, "--help"], text=True))
        for options in cases(points):
            for problem in PROBLEMS:
                if all(word.partition("=")[0] in known for word in ALWAYS + problem + options):
                    yield program, problem + options
                    break


def gpu_bytes() -> float:
    used = subprocess.check_output(["nvidia-smi", "--query-gpu=memory.used", "--id=0",
                                    "--format=csv,noheader,nounits"], text=True)
    return float(used) * 2**20


def measure(command: list[str], on_gpu: bool) -> list[tuple[float, float]]:
    """The estimate and the peak for the host, and then for the GPU. Empty for a refusal."""
    with tempfile.TemporaryDirectory() as folder:
        gpu_peak = 0.
        with subprocess.Popen([command[0], *ALWAYS, *command[1:]],
                              cwd=folder, stdout=subprocess.DEVNULL) as program:
            while not (ended := os.wait4(program.pid, os.WNOHANG))[0]:
                gpu_peak = max(gpu_peak, gpu_bytes() if on_gpu else 0)
                time.sleep(0.02)
        if os.waitstatus_to_exitcode(ended[1]) == 2:
            return []
        last = json.loads(Path(folder, "r.json").read_text())["cycles"][-1]
    host = [(last["estimated_bytes"], 1024. * ended[2].ru_maxrss)]
    return host + [(last["estimated_gpu_bytes"], gpu_peak)] if on_gpu else host


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bin", type=Path, help="the folder that holds the steps' programs")
    parser.add_argument("--points", type=float, default=8e6, help="quadrature points in a case")
    parser.add_argument("--every", type=int, default=1, help="take only every n-th case")
    parser.add_argument("--gpu", action="store_true")
    arguments = parser.parse_args()

    ratios = []
    chosen = list(runs(arguments.bin.resolve(), arguments.points))[::arguments.every]
    if not chosen:
        parser.error(f"{arguments.bin} holds no solver. Build the steps first.")
    for program, options in chosen:
        pairs = measure([str(program), *options], arguments.gpu)
        ratios += [estimate / peak for estimate, peak in pairs]
        print(*(f"{estimate / 1e6:6.0f} MB for {peak / 1e6:6.0f}: {estimate / peak:.2f} "
                for estimate, peak in pairs),
              "" if pairs else "refused:", program.name, *options, flush=True)
    print(f"The estimate is {min(ratios):.2f} to {max(ratios):.2f} times the peak.")
    return 0 if 1 / FACTOR <= min(ratios) and max(ratios) <= FACTOR else 1


if __name__ == "__main__":
    sys.exit(main())
