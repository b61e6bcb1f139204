"""Finds where an answer's kernel calls a function that only the host has.

A CPU's compiler accepts such a call, and a GPU's does not. We follow the calls in the compiled
checks, from each kernel and from each function that marking/marked/Kokkos_Core.hpp has marked.
"""

import re
from pathlib import Path
from typing import NamedTuple

from homework.call_graph import CallGraph, Place, spelt_out

MARK = 128  # The alignment of a function for the device.

MATHS = ("(?:a?(?:sin|cos|tan)h?|atan2|sincos|exp|exp2|expm1|log|log2|log10|log1p|logb|ilogb|pow|"
         "sqrt|cbrt|hypot|erfc?|[lt]gamma|f?abs|ll?abs|fma|fmax|fmin|fdim|fmod|modf|remainder|"
         "remquo|floor|ceil|trunc|l{0,2}round|l{0,2}rint|nearbyint|frexp|ldexp|scalbl?n|copysign|"
         "nextafter|nan|isnan|isinf|isfinite|signbit)[fl]?")

# Patterns of symbols. A name is its length and its letters, St is std, and Z opens a function.
KOKKOS = r"_ZZ*N[KRO]*6Kokkos"
STANDARD = r"_ZZ*N?[KRO]*(?:S[tabsiod]|9__gnu_cxx)"
LAMBDA = r"_ZZ.*(?:U[lt]\w*_|\d\$_\d+)cl[EIB]"
FOR_ANY_DEVICE = re.compile("|".join([
    KOKKOS,
    rf"_ZSt\d+(?:{MATHS}|move|forward)(?:I.*|[a-z]+)$",
    r"_ZN[KRO]*6course5races",  # The numbers that count operations.
    r"_ZNK?St16initializer_list",
    r"_ZZ*N[KRO]*St12experimental",  # The SIMD packs, which are plain numbers on a GPU.
    r"_Z(?:n[wa]|d[la])",  # new and delete.
    # C's functions, what a compiler makes of printf, and its own helpers.
    rf"(?:{MATHS}|mem(?:cpy|move|set)|malloc|free|printf|puts|putchar)$",
    r"__wrap_mem|_Unwind_|__(?!cxa_throw|cxa_allocate)",
]))


class Fault(NamedTuple):
    place: Place
    what: str
    cure: str


def is_inferred(symbol: str) -> bool:
    """Whether it needs no mark, and is for the device if all that it calls is: a lambda, or what
    the compiler may have written itself, as a constructor, a destructor or an assignment."""
    if re.match(STANDARD, symbol):
        return False
    name = spelt_out(symbol) if re.search(r"[CD][0-25][EIB]|aS[EI]", symbol) else ""
    return bool(re.match(LAMBDA, symbol) or re.search(r"\b(\w+)::~?\1$|::operator=$", name))


def code_at(place: Place, n_lines: int) -> str:
    """The lines up to that one, without their comments."""
    lines = place.file.read_bytes().split(b"\n")[max(0, place.line - n_lines):place.line]
    return re.sub(r"//.*", "", b"\n".join(lines).decode(errors="replace"))


def is_declared_as_kernel(place: Place) -> bool:
    """Whether the lambda at this place starts with Kokkos's macro. Its head may be some lines."""
    return bool(re.search(r"KOKKOS_(CLASS_)?LAMBDA", code_at(place, 4)))


def is_borrowed(name: str, site: Place) -> bool:
    """Whether the source says Kokkos::max, say, for which the race checker uses std::max."""
    return name.startswith("std::") and f"Kokkos::{name.split('::')[1]}" in code_at(site, 1)


def find_faults(graph: CallGraph, folder: Path) -> list[Fault]:
    """Those in the headers of `folder`. The course's own code is not on trial."""
    marked = {symbol for symbol, alignment in graph.alignments.items() if alignment == MARK}
    if not marked:
        return []
    launches = [call for caller, calls in graph.calls.items() if re.match(KOKKOS, caller)
                for call in calls if re.search(r"cl[EIB]", call.callee)
                and not re.match(f"{KOKKOS}|{STANDARD}", call.callee)]
    kernels = sorted({call.callee for call in launches})
    on_device = graph.reached_from([*marked, *kernels])
    suspects = [
        call for call in [*launches, *(call for caller in sorted(on_device)
                                       for call in graph.calls.get(caller, []))]
        if call.callee not in marked and not FOR_ANY_DEVICE.match(call.callee)]
    places = graph.places([point for call in suspects
                           for point in ((call.caller, call.offset), (call.callee, 0))])
    faults = set()
    for call, site, home in zip(suspects, places[::2], places[1::2], strict=True):
        if folder not in (site.file.parent, home.file.parent):
            continue
        if not is_inferred(call.callee):
            name = "throw" if call.callee.startswith("__cxa_") else spelt_out(call.callee)
            if home.file.parent == folder:
                faults.add(Fault(home, f"a kernel calls {name}, which is for the host only.",
                                 "Declare it with KOKKOS_FUNCTION or KOKKOS_INLINE_FUNCTION."))
            elif not is_borrowed(name, site):
                faults.add(Fault(site, f"a kernel uses {name}, which is for the host only.",
                                 "Write it out, or call a function that is declared with "
                                 "KOKKOS_FUNCTION. To be constexpr is not enough."))
        elif call in launches and not is_declared_as_kernel(home):
            # A lambda inside a kernel is for the device already. One in a host's function is not.
            others = [*marked, *(kernel for kernel in kernels if kernel != call.callee)]
            if call.callee not in graph.reached_from(others):
                faults.add(Fault(home, "Kokkos runs this lambda, which is for the host only.",
                                 "Write KOKKOS_LAMBDA in place of its brackets."))
    return sorted(faults)


def host_call(folder: Path, program: str) -> str:
    """Why no GPU would compile the answer in this folder, which is built, if so."""
    target, binary = (("check-races", program) if "races" in program
                      else ("check-kernels", "lib/libcheck-kernels.so"))
    checks = folder / f"build/CMakeFiles/{target}.dir/checks/check.cc.o"
    if not checks.exists() or not (
            faults := find_faults(CallGraph(checks, folder / "build" / binary), folder)):
        return ""
    place, what, cure = faults[0]
    return (f"No GPU would compile this, so it earns no points.\n{place.file.name}:{place.line}: "
            f"{what}\nlikely:   {cure}")
