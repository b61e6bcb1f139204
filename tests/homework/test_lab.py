"""tools/lab, as far as it needs no system. doc/labs.md says what has been tried with one."""

import unittest

from commands import ROOT, CommandTest, contents


class Lab(CommandTest):
    def test_bad_input_is_refused_and_nothing_is_lost(self):
        (self.home / "debian.tar").write_text("mine")
        before = contents(self.home)
        for arguments, words in [([], "usage"), (["make"], "usage"), (["apart", "."], "usage"),
                                 (["leave", "."], "usage"), (["make", "debian.tar"], "exists"),
                                 (["enter", "debian.tar"], "Unpack the image"),
                                 (["apart", ".", "true"], "Unpack the image")]:
            with self.subTest(arguments=arguments):
                result = self.run_here(ROOT / "tools/lab", *arguments, status=2)
                self.assertIn(words, result.stderr)
        self.assertEqual(contents(self.home), before)


if __name__ == "__main__":
    unittest.main()
