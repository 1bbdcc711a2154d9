"""docs/commands.md is what the commands' own texts give."""

import unittest

from harness import BUILD, SOURCE


class ReferenceTest(unittest.TestCase):
    def test_is_fresh(self):
        self.assertEqual(
            (SOURCE / "docs" / "commands.md").read_text(),
            (BUILD / "manual" / "tilebake.md").read_text(),
            "refresh docs/commands.md with: cmake --build build --target reference",
        )


if __name__ == "__main__":
    unittest.main()
