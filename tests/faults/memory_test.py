"""Runs the commands of other suites short of memory. Each must say so or else be right, leak
nothing, and leave no file that is not whole.

Failing every allocation would take hours. Each call in the code sees one fail beneath it, in the
first command that gets there.
"""

import importlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections import namedtuple
from pathlib import Path
from unittest import mock

from harness import BUILD, SOURCE, ScratchTest, tilebake
from jobs import JOBS, contents, copy_inputs

SUITES = ["convert", "arrays", "batch", "check", "diff", "merge", "repair", "sheets", "pack",
          "phaser"]  # fmt: skip
REPORTS = [
    ["info", "in/meadow/meadow.tmx", "--json"],
    ["eob", "list", "in/dungeon"],
]

Outcome = namedtuple("Outcome", "status printed files")
tried_calls = set()


def copy_current_folder(target):
    def pipes(folder, names):
        return [name for name in names if Path(folder, name).is_fifo()]

    shutil.copytree(".", target, symlinks=True, ignore=pipes, dirs_exist_ok=True)


class Trial:
    """A command in a copy of the current folder."""

    def __init__(self, program, folder):
        self.program, self.folder = program, folder
        self.before = contents(folder)

    def restore(self):
        for path in self.folder.iterdir():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
        copy_current_folder(self.folder)

    def run(self, failing):
        """The outcome, the number of leaks, and the first allocation under each call."""
        print(failing, file=self.program.stdin, flush=True)
        printed = ""
        while not printed.endswith("\f\n"):
            line = self.program.stdout.readline()
            if not line:
                raise AssertionError(f"it crashed without allocation {failing}: {printed}")
            printed += line
        status, leaks, *firsts = self.program.stdout.readline().split()
        outcome = Outcome(int(status), printed, contents(self.folder))
        if outcome.files != self.before:
            self.restore()
        return outcome, int(leaks), [first.split(":") for first in firsts]

    def faults(self):
        _, _, firsts = self.run(0)
        if tried_calls.issuperset(call for _, call in firsts):
            return
        # Again, now that the libraries have made what they keep for good.
        whole, leaks, firsts = self.run(0)
        if leaks:
            yield f"{leaks} blocks leak"
        numbers = {int(number) for number, call in firsts if call not in tried_calls}
        tried_calls.update(call for _, call in firsts)
        for number in sorted(numbers):
            outcome, leaks, _ = self.run(number)
            has_reason = whole.status == 2 or re.search("error: .*memory", outcome.printed)
            refused = outcome.status == 2 and has_reason
            strays = outcome.files.items() - whole.files.items() - self.before.items()
            lost = self.before.keys() - outcome.files.keys()
            if leaks or strays or lost or not (refused or outcome == whole):
                yield (f"without allocation {number}: status {outcome.status}, {leaks} leaks, "
                       f"wrong files {[*dict(strays), *lost]}: {outcome.printed}")


def faults_of(arguments):
    with tempfile.TemporaryDirectory(prefix="tilebake-") as folder:
        copy_current_folder(folder)
        command = [BUILD / "tests/fuzz/tilebake-failing",
                   *(str(word).replace(os.getcwd(), folder) for word in arguments)]
        with subprocess.Popen(command, cwd=folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, errors="replace") as program:
            return list(Trial(program, Path(folder)).faults())


class MemoryTest(ScratchTest):
    def setUp(self):
        super().setUp()
        # On one processor, a command starts no thread.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    def check(self, *arguments):
        with self.subTest(" ".join(map(str, arguments))):
            self.assertEqual("\n".join(faults_of(arguments)), "")

    def test_each_job(self):
        copy_inputs(self.dir)
        for job in JOBS + REPORTS:
            self.check(*job)

    def test_the_commands_of_other_suites(self):
        def check_and_run(*arguments, **options):
            has_threads = any(str(word).startswith(("-j", "--jobs")) for word in arguments)
            if options.keys() <= {"status"} and not has_threads:
                self.check(*arguments)
            return tilebake(*arguments, **options)

        sys.path.append(str(SOURCE / "tests" / "cli"))
        with mock.patch("harness.tilebake", check_and_run):
            for name in SUITES:
                suite = importlib.import_module(f"{name}_test")
                result = unittest.TestLoader().loadTestsFromModule(suite).run(
                    unittest.TestResult())
                self.assertEqual(result.errors + result.failures, [])


if __name__ == "__main__":
    unittest.main()
