"""Races our operators on a CPU: against deal.II's MatrixFree, and against themselves on more cores.

The runners of a race take turns, and the best run of each counts. Only ratios are worth keeping.
"""

import argparse
import json
import math
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
Command = list[str | Path]

# For each degree, the refinements that give the shell and the cube 0.2 to 2.2 million DoFs.
REFINEMENTS = {1: (5, 6), 2: (4, 5), 3: (4, 5), 4: (4, 5),
               5: (3, 4), 6: (3, 4), 7: (3, 4), 8: (3, 4)}


def results(command: Command, threads: int | None = None) -> Any:
    """Runs one of the steps, and returns what it writes as JSON, with its `peak_bytes`."""
    environment = dict(os.environ)
    if threads:
        environment |= {"OMP_NUM_THREADS": str(threads), "OMP_PROC_BIND": "spread"}
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "results.json")
        process = subprocess.Popen([*command, "--json", file], stdout=subprocess.DEVNULL,
                                   env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, command)
        return json.loads(file.read_text()) | {"peak_bytes": 1024 * usage.ru_maxrss}


def problem(mesh: str, degree: int, refinements: int) -> Command:
    return ["--mesh", mesh, "--degree", str(degree), "--refinements", str(refinements),
            "--cycles", "1"]


def rate(command: Command, threads: int | None = None) -> float:
    return float(results([*command, "--time-operator"], threads)["cycles"][0]["dofs_per_second"])


def peer(options: argparse.Namespace, form: str, mesh: str, degree: int, refinements: int) -> Any:
    return json.loads(subprocess.check_output(
        [options.peer, form, mesh, str(degree), str(refinements)]))


def take_turns(rounds: int, *runners: Callable[[], float]) -> list[float]:
    """The largest number that each runner gives."""
    return [max(runs) for runs in zip(*([run() for run in runners] for _ in range(rounds)))]


def require_same_product(name: str, ours: Any, theirs: Any) -> None:
    """A race counts only if both runners multiply by the same matrix."""
    norms = ours["product_norm"], theirs["product_norm"]
    if ours["dofs"] != theirs["dofs"] or not math.isclose(*norms, rel_tol=1e-10):
        sys.exit(f"error: the {name} peer has another operator. Its product has {theirs['dofs']} "
                 f"DoFs and the norm {norms[1]}, and ours {ours['dofs']} and {norms[0]}")


def degrees(options: argparse.Namespace) -> None:
    print("mesh,degree,ours,usual peer,tuned peer,over usual,over tuned")
    for degree in options.degree or REFINEMENTS:
        for mesh, refinements in zip(("shell", "cube"), REFINEMENTS[degree]):
            step_5 = [options.bin / "step-05", *problem(mesh, degree, refinements)]
            reference = results([*step_5, "--time-operator"])["cycles"][0]

            def checked_rate(form: str) -> float:
                found = peer(options, form, mesh, degree, refinements)
                require_same_product(form, reference, found)
                return float(found["dofs_per_second"])

            ours, usual, tuned = take_turns(options.rounds, lambda: rate(step_5),
                                            lambda: checked_rate("usual"),
                                            lambda: checked_rate("tuned"))
            print(f"{mesh},{degree},{ours:.3g},{usual:.3g},{tuned:.3g},"
                  f"{ours / usual:.2f},{ours / tuned:.2f}", flush=True)


def solid(options: argparse.Namespace) -> None:
    """Step 10, against the peer that has an FESystem. They have 0.3 to 0.8 million DoFs."""
    print("mesh,degree,ours,peer,ratio")
    for degree in options.degree or range(1, 5):
        sizes = {1: (5, 6), 2: (4, 5), 3: (3, 4), 4: (3, 4)}.get(degree, (0, 0))
        for mesh, refinements in zip(("shell", "cube"), sizes):
            step_10 = [options.bin / "step-10", *problem(mesh, degree, refinements)]
            reference = results([*step_10, "--time-operator"])["cycles"][0]

            def checked_rate() -> float:
                found = json.loads(subprocess.check_output(
                    [options.peer.with_name("solid"), mesh, str(degree), str(refinements)]))
                require_same_product("solid", reference, found)
                return float(found["dofs_per_second"])

            ours, theirs = take_turns(options.rounds, lambda: rate(step_10), checked_rate)
            print(f"{mesh},{degree},{ours:.3g},{theirs:.3g},{ours / theirs:.2f}", flush=True)


def set_up(options: argparse.Namespace) -> None:
    meshes = dict(zip(("shell", "cube"), REFINEMENTS[4]))
    ours: list[dict[str, float]] = []
    theirs: list[dict[str, float]] = []
    for _ in range(options.rounds):
        ours += results([options.bin / "step-08", "--only", "set-up"])["set_up"]
        theirs.append({mesh: peer(options, "usual", mesh, 4, refinements)["setup_seconds"]
                       for mesh, refinements in meshes.items()})
    print("mesh,our seconds,peer's seconds")
    for mesh in meshes:
        print(mesh, *(f"{min(run[mesh] for run in runs):.3g}" for runs in (ours, theirs)), sep=",")


def ranks(options: argparse.Namespace) -> None:
    """Step 5, step 6 on one rank, and step 6 on all cores; and step 5 on as many threads."""
    shell = problem("shell", 4, options.refinements)
    runners = {
        "step 5": lambda: rate([options.bin / "step-05", *shell]),
        "1 rank": lambda: rate(["mpirun", "-n", "1", options.bin / "step-06", *shell]),
        f"{options.cores} ranks":
            lambda: rate(["mpirun", "-n", str(options.cores), options.bin / "step-06", *shell])}
    if options.threaded:
        runners[f"{options.cores} threads"] = \
            lambda: rate([options.threaded / "step-05", *shell], options.cores)
    print("runner,dofs_per_second")
    for name, best in zip(runners, take_turns(options.rounds, *runners.values())):
        print(f"{name},{best:.4g}")


def memory(options: argparse.Namespace) -> None:
    """The peak memory of a solve for each further DoF. A loose tolerance allocates no less."""
    runs = [results([options.bin / "step-05", *problem("shell", 4, refinements),
                     "--tolerance", "0.5"])
            for refinements in (options.refinements - 1, options.refinements)]
    (few, small), (many, large) = ((run["cycles"][0]["dofs"], run["peak_bytes"]) for run in runs)
    print(f"{(large - small) / (many - few):.0f} bytes for each further DoF, from {few} to {many}")


def main() -> None:
    races = {"degrees": degrees, "solid": solid, "set-up": set_up, "ranks": ranks,
             "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("race", choices=races)
    parser.add_argument("--bin", type=Path, default=ROOT / "build/release/bin",
                        help="the folder of the steps")
    parser.add_argument("--peer", type=Path, default=ROOT / "build/peer/peer",
                        help="the program that peer/ builds")
    parser.add_argument("--threaded", type=Path, help="a folder of steps built with OpenMP")
    parser.add_argument("--rounds", type=int, default=10, help="runs of each runner")
    parser.add_argument("--degree", type=int, choices=REFINEMENTS, action="append",
                        help="for `degrees` and `solid`: only this one")
    parser.add_argument("--cores", type=int, default=2, help="for `ranks`")
    parser.add_argument("--refinements", type=int, default=4, help="for `ranks` and `memory`")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be 1 or more")
    try:
        races[options.race](options)
    except FileNotFoundError as error:
        parser.error(f"there is no {error.filename}. doc/speed.md says how to build it")
    except subprocess.CalledProcessError as error:
        sys.exit(f"error: {error.cmd[0]} ended with status {error.returncode}")


if __name__ == "__main__":
    main()
