"""support/core/simd.h silences the compiler's own AVX-512 headers, and not the code that uses it.

usage: test_simd.py COMPILER
"""

import subprocess
import sys
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE = """#include "support/core/simd.h"
using Pack = std::experimental::native_simd<double>;
Pack root(const Pack x) { return sqrt(x); }
Pack slip(const Pack x) { double forgotten; return x * forgotten; }
"""


class Simd(unittest.TestCase):
    def test_the_only_warning_is_of_our_own_slip(self):
        result = subprocess.run(
            [sys.argv[1], "-std=c++17", "-O3", "-march=skylake-avx512", "-Wall", "-Wextra", "-I",
             ROOT, "-S", "-o", "-", "-x", "c++", "-"], input=SOURCE, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        warnings = [line for line in result.stderr.splitlines() if "[-W" in line]
        self.assertEqual(["forgotten" in line for line in warnings], [True], result.stderr)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
