"""Fails the allocations of whole commands in turn. Under the sanitizer, leaks show too."""

import os
import shutil
import unittest

from harness import BUILD, ScratchTest, run
from jobs import JOBS, SANITIZED, contents, copy_inputs

# Of a job that makes more allocations, evenly spaced ones fail.
MOST_RUNS = int(os.environ.get("TILEBAKE_FAILING_RUNS", 25 if SANITIZED else 100))

REPORTS = [
    ["info", "in/meadow/meadow.tmx", "--json"],
    ["check", "in/meadow", "--json"],
    ["diff", "in/meadow/ours.tmx", "in/meadow/theirs.tmx", "--picture", "out/changes.png"],
    ["repair", "in/meadow", "--tileset", "in/meadow/meadow.tsx", "--columns", "15"],
    ["eob", "list", "in/dungeon"],
]


class MemoryTest(ScratchTest):
    def run_failing(self, job, number):
        shutil.rmtree("out", ignore_errors=True)
        environment = dict(os.environ, FAILING_ALLOCATION=str(number))
        program = BUILD / "tests" / "fuzz" / "tilebake-failing"
        return run(program, *job, env=environment, status=None)

    def check(self, job):
        plain = self.run_failing(job, 0)
        self.assertIn(plain.returncode, (0, 1), plain.stderr)
        count = int(plain.stderr.splitlines()[-1])
        whole = contents(self.dir / "out")
        refusals = 0
        for number in range(1, count + 1, 1 + count // MOST_RUNS):
            done = self.run_failing(job, number)
            made = contents(self.dir / "out")
            note = f"without allocation {number} of {count}: {done.stderr}"
            if done.returncode == plain.returncode:
                self.assertTrue(made == whole and done.stdout == plain.stdout, note)
            else:
                self.assertEqual(done.returncode, 2, note)
                self.assertRegex(done.stderr, "error: .*memory", note)
                self.assertTrue(made.items() <= whole.items(), note)
                refusals += 1
        self.assertGreater(refusals, 0)

    def test_a_job_says_that_memory_ran_out_or_is_right(self):
        # On one processor, a command starts no thread.
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
        copy_inputs(self.dir)
        for job in JOBS + REPORTS:
            with self.subTest(" ".join(job)):
                self.check(job)


if __name__ == "__main__":
    unittest.main()
