"""Runs the manual's ```sh blocks and C examples, each page's in order, as a reader would."""

import os
import re
import shlex
import shutil
import unittest

from harness import BUILD, SOURCE, ScratchTest, run, writable_copy
from pages import PAGES, blocks
from programs import HAS_VIEWER

# Lines that fetch, build, install, test or time tilebake itself.
LEFT_OUT = re.compile(
    r"(sudo|apt|apt-get|npm|ctest|cpack|ninja|git clone|cd tilebake"
    r"|cmake (-S \. )?(-B|--build|--install) build\S*"
    r"|(python3 )?(\./)?(\.ci|tools|tests)/\S+)(\s|$)"
)

# Any failure ends a block, but for the status with which a command reports its findings, and a
# writer whose reader has seen enough. A window is closed once it has stayed open for a moment.
PREAMBLE = r"""
set -o pipefail -o errtrace
trap 'case $?:$BASH_COMMAND in
      1:*tilebake\ check\ * | 1:*tilebake\ diff\ * | 1:*tilebake\ merge\ * | 141:*) ;;
      *) echo "failed: $BASH_COMMAND" >&2; exit 1 ;;
      esac' ERR
tilebake-view() {
    [[ $* == *--screenshot* ]] && local seconds=0
    timeout "${seconds:-1}" tilebake-view "$@" || [ $? = 124 ]
}
"""

# For a C example that is only statements.
FRAME = "#include <stdio.h>\n#include <tilebake/tilebake.h>\nint main(void)\n{\n%s}\n"


def script(block):
    lines = block.replace("\\\n", "").splitlines()
    kept = [
        line
        for line in lines
        if not LEFT_OUT.match(line) and (HAS_VIEWER or not line.startswith("tilebake-view"))
    ]
    return "\n".join([PREAMBLE, *kept, "true"])


class ExamplesTest(ScratchTest):
    def setUp(self):
        super().setUp()
        prefix = self.dir / "prefix"
        # Naming the component keeps the manifest of a real installation from this build.
        run("cmake", "--install", BUILD, "--prefix", prefix, "--component", "Unspecified")
        (pkgconfig,) = prefix.glob("**/pkgconfig")
        self.environment = {
            "PATH": f"{prefix / 'bin'}:{os.environ['PATH']}",
            "HOME": str(self.dir),
            "PKG_CONFIG_PATH": str(pkgconfig),
            "CMAKE_PREFIX_PATH": str(prefix),
            "LD_LIBRARY_PATH": str(pkgconfig.parent),
            "SDL_VIDEODRIVER": "dummy",
            "QT_QPA_PLATFORM": "offscreen",
        }
        self.root = self.dir / "root"

    def start_page(self):
        """Gives it the root of a repository in which nothing has run yet."""
        shutil.rmtree(self.root, ignore_errors=True)
        for folder in "samples", "docs":
            writable_copy(SOURCE / folder, self.root / folder)
        (self.root / "build").symlink_to(BUILD)
        self.call("git", "init")

    def call(self, *command):
        return run(*command, cwd=self.root, env=self.environment, input="", timeout=300).stdout

    def run_c(self, code):
        if "int main(" not in code:
            code = FRAME % code
        packages = ["tilebake-image", *["sdl2"] * ("<SDL.h>" in code)]
        if "sdl2" in packages and not HAS_VIEWER:
            return
        flags = shlex.split(self.call("pkg-config", "--cflags", "--libs", *packages))
        self.call("cc", "-std=c11", "-Wall", "-Wextra", "-Werror", self.write("example.c", code),
                  "-o", self.dir / "example", *flags, "-lm")
        self.call(self.dir / "example")

    def test_every_page(self):
        for page in PAGES:
            with self.subTest(page=str(page.relative_to(SOURCE))):
                self.start_page()
                for language, text in blocks(page):
                    if language == "sh":
                        self.call("bash", "-c", script(text))
                    elif language == "c":
                        self.run_c(text)

    def test_a_failure_in_a_block_is_noticed(self):
        self.start_page()
        for block in "tilebake info none.tmx | cat\ntrue", "false\ntrue", "tilebake diff a b":
            with self.assertRaisesRegex(AssertionError, "failed: "):
                self.call("bash", "-c", script(block))


if __name__ == "__main__":
    unittest.main()
