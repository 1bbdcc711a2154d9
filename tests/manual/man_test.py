"""The man pages, as `man` shows them, say all that --help says."""

import os
import unittest

from harness import BUILD, run
from programs import commands, help_text


def squeezed(text):
    return "".join(text.replace("`", "").split())


class ManTest(unittest.TestCase):
    def test_pages_hold_the_help(self):
        environment = dict(os.environ, MANWIDTH="80", LC_ALL="C.UTF-8")
        for command in commands():
            page = BUILD / "manual" / f"{command[0]}.1"
            shown = run("man", "--warnings", "-l", page, env=environment)
            self.assertEqual(shown.stderr, "")
            for line in help_text(command).removeprefix("usage:").splitlines():
                if line not in ("Options:", "Examples:") and "-h, --help" not in line:
                    self.assertTrue(squeezed(line) in squeezed(shown.stdout), line)


if __name__ == "__main__":
    unittest.main()
