"""What the command-line tests share. ctest sets the variables that this reads."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

TILEBAKE = os.environ["TILEBAKE"]
SOURCE = Path(os.environ["TILEBAKE_SOURCE"])
BUILD = Path(os.environ["TILEBAKE_BUILD"])
SHARED = Path(os.environ["TILEBAKE_SHARED"])
CASES = SOURCE / "tests" / "cases"
SAMPLES = SOURCE / "samples"
CORPUS = SHARED / "corpus"
HEADLESS = dict(os.environ, QT_QPA_PLATFORM="offscreen")


def skip_all(reason):
    """Ends the whole file, which ctest then reports as skipped."""
    print(f"skipped: {reason}")
    sys.exit(77)


def require_shared():
    if not SHARED.is_dir():
        skip_all(f"there is no {SHARED}")


def run(*command, status=0, **options):
    """Runs a program, and checks its exit status unless `status` is None."""
    options.setdefault("env", HEADLESS)
    done = subprocess.run(
        [str(word) for word in command],
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
        **options,
    )
    if status is not None and done.returncode != status:
        raise AssertionError(
            f"{' '.join(map(str, command))} exited {done.returncode}, not {status}:\n"
            f"{done.stdout}{done.stderr}"
        )
    return done


def tilebake(*arguments, **options):
    return run(TILEBAKE, *arguments, **options)


def writable_copy(source, target):
    shutil.copytree(source, target, copy_function=shutil.copyfile)
    for folder in [target, *(path for path in target.rglob("*") if path.is_dir())]:
        folder.chmod(0o755)
    return target


def corpus_list(name):
    """The paths in one of the corpus's lists, relative to it."""
    return (CORPUS / name).read_text().splitlines()


class ScratchTest(unittest.TestCase):
    """Each test runs in an empty folder of its own, `self.dir`."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="tilebake-")
        self.addCleanup(scratch.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        self.dir = Path(scratch.name)
        os.chdir(self.dir)

    def write(self, name, content):
        path = self.dir / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path
