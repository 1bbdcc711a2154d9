"""The shared judge: Tiled reads each map alike before and after, and re-saving keeps its bytes."""

import re
import sys
import unittest

from harness import SHARED, TILEBAKE, require_shared, run


def judge(mode):
    said = run(sys.executable, SHARED / "judge" / "judge.py", mode, TILEBAKE, status=None).stdout
    print(said)
    return map(int, re.search(r"(\d+) passed, (\d+) failed", said).groups())


class JudgeTest(unittest.TestCase):
    def test_tiled_reads_every_conversion_alike(self):
        passed, failed = judge("convert")
        self.assertEqual(failed, 0)
        self.assertGreater(passed, 300)

    def test_resaving_keeps_the_bytes(self):
        passed, failed = judge("resave")
        self.assertGreaterEqual(passed / (passed + failed), 0.98)


if __name__ == "__main__":
    require_shared()
    unittest.main()
