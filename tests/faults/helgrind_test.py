"""Helgrind finds no race, in the dependencies either, which ThreadSanitizer cannot see into."""

import unittest

from harness import BUILD, SOURCE, TILEBAKE, ScratchTest, run, skip_all
from jobs import JOBS, SANITIZED, copy_inputs

# Helgrind cannot follow how glibc hands a finished thread's stack to a new one.
HELGRIND = ["env", "GLIBC_TUNABLES=glibc.pthread.stack_cache_size=0", "valgrind", "--tool=helgrind"]
HELGRIND += ["--quiet", "--error-exitcode=99", "--fair-sched=yes"]
HELGRIND += [f"--suppressions={SOURCE}/tests/faults/helgrind.supp"]


class HelgrindTest(ScratchTest):
    def test_threads_that_share_the_library(self):
        run(*HELGRIND, BUILD / "tests" / "test-faults-threads")

    def test_commands_on_several_threads(self):
        copy_inputs(self.dir)
        for job in JOBS:
            if "--jobs" in run(TILEBAKE, *job, "--help").stdout:
                with self.subTest(" ".join(job)):
                    run(*HELGRIND, TILEBAKE, *job, "-j3")
                    run("rm", "-r", "out")


if __name__ == "__main__":
    if SANITIZED:
        skip_all("Valgrind cannot run a program that has AddressSanitizer")
    unittest.main()
