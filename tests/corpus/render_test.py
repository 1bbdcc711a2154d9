"""Every map of the corpus is drawn as tmxrasterizer draws it."""

import sys
import unittest

from harness import SHARED, TILEBAKE, require_shared, run


class Corpus(unittest.TestCase):
    def test_pictures_agree_with_tiled(self):
        verdict = run(sys.executable, SHARED / "judge" / "judge.py", "render", TILEBAKE)
        self.assertRegex(verdict.stdout, r"^\d{3} passed, 0 failed")


if __name__ == "__main__":
    require_shared()
    unittest.main()
