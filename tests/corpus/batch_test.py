"""A batch of the whole corpus works alone, and the engine's and C's forms take real maps."""

import shutil
import unittest
from pathlib import Path

from harness import CORPUS, ScratchTest, corpus_list, require_shared, run, tilebake

require_shared()
MAPS = [name for name in corpus_list("maps.txt") if name.endswith(".tmx")]


class BatchTest(ScratchTest):
    def convert(self, extension, *options, status=0):
        out = self.dir / "out"
        return tilebake(
            "convert", *MAPS, "-o", out, "--to", extension, *options, cwd=CORPUS, status=status
        )

    def test_the_folder_draws_alone(self):
        self.convert("tmj")
        # At another depth, no path that leads outside still finds its file.
        Path("moved").mkdir()
        shutil.move("out", "moved/out")
        drawn = 0
        for name in MAPS:
            region = "--region=0,0,320,240"
            if tilebake("render", CORPUS / name, "a.png", region, status=None).returncode == 0:
                tilebake("render", Path("moved/out", name).with_suffix(".tmj"), "b.png", region)
                self.assertEqual(Path("a.png").read_bytes(), Path("b.png").read_bytes(), name)
                drawn += 1
        self.assertGreater(drawn, 200)

    def test_every_header_compiles(self):
        self.convert("h")
        headers = list(Path("out").rglob("*.h"))
        self.assertEqual(len(headers), len(MAPS))
        run("cc", "-std=c89", "-pedantic-errors", "-fsyntax-only", "-x", "c", *headers)


if __name__ == "__main__":
    unittest.main()
