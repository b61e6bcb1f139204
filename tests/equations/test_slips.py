"""A slip in the example's equation gives a compiler error whose first lines name it."""

import json
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "example/fibres.cc"
COMMANDS = json.loads(Path(os.environ["BUILD"], "compile_commands.json").read_text())
COMMAND = shlex.split(next(c["command"] for c in COMMANDS if Path(c["file"]).resolve() == SOURCE))

STORED = """template <typename Value>
  struct Stored { Value k; };
  KOKKOS_FUNCTION Stored<double> store(const MappedPoint<3> &) const { return {1}; }
  template <typename Value>
  KOKKOS_FUNCTION static Terms<3, Value> apply(const Stored<Value> &s, const Terms<3, Value> &u)
  {
    if (s.k > 0) return u;
    return {};
  }
  /// The f for"""


class Slips(unittest.TestCase):
    def first_error(self, before, after):
        """What the compiler says up to its first error, and the line that it shows after that."""
        text = SOURCE.read_text()
        self.assertEqual(text.count(before), 1)
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "fibres.cc").write_text(text.replace(before, after))
            said = subprocess.run([*COMMAND[:COMMAND.index("-o")], f"-I{SOURCE.parent}",
                                   "-fsyntax-only", "fibres.cc"], cwd=folder, capture_output=True,
                                  text=True, env=os.environ | {"LC_ALL": "C"}).stderr.splitlines()
        errors = [i for i, line in enumerate(said) if "error:" in line]
        # A template's slip is reported once for double and once for float.
        self.assertEqual(len({said[i].split("error:")[0] for i in errors}), 1, "\n".join(said))
        # From version 14 on, GCC shows an indented line of source below each of these messages.
        earlier = [line for line in said[:errors[0]] if not re.match(r" +(\d+ )?\|", line)]
        self.assertLess(len(earlier), 8, "\n".join(said))
        return "\n".join(said[errors[0]:errors[0] + 2])

    def test_a_misspelt_name(self):
        self.assertIn("needs `Terms<dim> weak_form(", self.first_error(" weak_form(", " weakform("))
        self.assertIn("needs `double source(", self.first_error(" source(", " rhs("))

    def test_another_dimension(self):
        self.assertIn("make_equation's dim",
                      self.first_error("return make_equation<3>(Fibres());",
                                       "make_equation<2>(Fibres()); return {};"))

    def test_a_missing_const(self):
        self.assertIn("need `const`", self.first_error("&u) const", "&u)"))

    def test_the_terms_in_the_wrong_order(self):
        self.assertIn("return {u.gradient", self.first_error("{0, u.gradient +", "{u.gradient,"))

    def test_a_flux_for_terms(self):
        self.assertIn("must return Terms<dim>", self.first_error(
            "  KOKKOS_FUNCTION Terms<3> weak_form(",
            "  auto weak_form(MappedPoint<3>, Terms<3> u) const { return u.gradient; }\n"
            "  Terms<3> unused("))

    def test_a_branch_on_a_pack(self):
        self.assertIn("if (s.k > 0)", self.first_error("/// The f for", STORED))


if __name__ == "__main__":
    unittest.main()
