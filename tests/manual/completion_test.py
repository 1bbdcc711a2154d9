"""Presses Tab in real shells."""

import os
import pty
import re
import select
import subprocess
import unittest

from harness import BUILD, ScratchTest
from programs import commands, options

MANUAL = BUILD / "manual"
PATIENCE = 60


class Completion:
    """What holds in every shell. The programs are functions that print their arguments."""

    def setUp(self):
        super().setUp()
        self.write("level one.tmx", "")
        self.write("art.png", "")
        self.write("artwork/sheet.png", "")
        self.terminal, far_end = pty.openpty()
        shell = subprocess.Popen(
            self.shell,
            stdin=far_end,
            stdout=far_end,
            stderr=far_end,
            start_new_session=True,
            env={"PATH": os.environ["PATH"], "HOME": str(self.dir), "TERM": "dumb"},
        )
        os.close(far_end)
        self.addCleanup(os.close, self.terminal)
        self.addCleanup(shell.wait)
        self.addCleanup(shell.kill)
        self.enter(
            f"{self.start}; "
            + "".join(f"{name}() {{ show \"$@\"; }}; " for name in ("tilebake", "tilebake-view"))
            + "show() { local IFS='|'; printf '\\074\\074%s\\076\\076\\n' \"$*\"; }; show"
        )

    def enter(self, keys):
        """Types a line, and returns the arguments that the program got."""
        os.write(self.terminal, f"{keys}\n".encode())
        screen = b""
        while not (shown := re.search(rb"<<(.*)>>", screen)):
            self.assertTrue(select.select([self.terminal], [], [], PATIENCE)[0], screen)
            screen += os.read(self.terminal, 4096)
        return shown[1].decode().split("|")

    def test_every_command_and_option(self):
        for command in commands():
            for count in range(1, len(command)):
                self.expect_word(command[:count], command[count], [c[-1] for c in commands()])
            for option in options(command):
                self.expect_word(command, option, options(command))

    def expect_word(self, before, word, rivals):
        if sum(rival.startswith(word[:-1]) for rival in rivals) <= 1:
            *_, got = self.enter(" ".join([*before, word[:-1]]) + "\t")
            self.assertEqual(got.rstrip("="), word, before)

    def test_choices(self):
        self.assertEqual(self.enter("tilebake convert --encoding zs\t")[-1], "zstd")
        self.assertEqual(self.enter("tilebake convert --encoding=gz\t")[-1], "--encoding=gzip")
        for command in "convert", "pack":
            self.assertEqual(self.enter(f"tilebake {command} --to js\t")[-1], "json")

    def test_files(self):
        self.assertEqual(self.enter("tilebake info lev\t"), ["info", "level one.tmx"])
        self.assertEqual(self.enter("tilebake convert a b --like lev\t")[-1], "level one.tmx")
        self.assertEqual(self.enter("tilebake info artw\t\t")[-1], "artwork/sheet.png")

    def test_a_name_is_not_a_file(self):
        self.assertEqual(self.enter("tilebake convert a b --layer lev\t")[-1], "lev")


class BashTest(Completion, ScratchTest):
    shell = ["bash", "--norc", "--noprofile", "-i"]
    start = f"for file in '{MANUAL}'/*.bash; do . \"$file\"; done"


class ZshTest(Completion, ScratchTest):
    shell = ["zsh", "-f", "-i"]
    start = f"fpath=('{MANUAL}' $fpath); autoload compinit; compinit -u -D"


if __name__ == "__main__":
    unittest.main()
