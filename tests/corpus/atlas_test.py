"""Every corpus map draws the same after extrude and after pack, from atlases with little waste."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import CORPUS, HEADLESS, ScratchTest, corpus_list, require_shared, tilebake
from pictures import pixels

require_shared()
MAPS = [name for name in corpus_list("maps.txt") if os.environ.get("ONLY", "") in name]
ROWS = [line.split("\t") for line in corpus_list("render.tsv")[1:]]
OLD_TILED_DRAWS = {row[0] for row in ROWS if row[4] == "yes"}


def totals(report):
    """Tiles, textures and bytes: before, and after."""
    return [[int(n) for n in re.findall(r"\d+", line)] for line in report.splitlines()[:2]]


def needed_bytes(packed):
    """Those of the tiles that the id table lists, each with a border of one pixel."""
    table = json.loads(next(packed.parent.glob("*-ids.json")).read_text())
    gids = {gid for tileset in table["tilesets"] for gid in tileset["gids"].values()}
    flat = packed.with_name("flat.tmj")
    tilebake("convert", packed, flat, "--embed-tilesets")
    area = 0
    for tileset in json.loads(flat.read_text())["tilesets"]:
        if "image" in tileset:
            ids = range(tileset["firstgid"], tileset["firstgid"] + tileset["tilecount"])
            size = (tileset["tilewidth"] + 2) * (tileset["tileheight"] + 2)
            area += size * len(gids.intersection(ids))
        for tile in tileset.get("tiles", []):
            area += tile.get("imagewidth", 0) * tile.get("imageheight", 0)
    return 4 * area


def ours(path, picture, time):
    tilebake("render", path, picture, "--time", time, "-j", 1)
    return picture.read_bytes()


def rasterized(path, picture, time):
    command = ["tmxrasterizer", "--no-smoothing", "--advance-animations", str(time), path, picture]
    subprocess.run(command, env=HEADLESS, capture_output=True, check=True)
    return picture.read_bytes()


def try_map(name):
    """The outputs that draw differently, the report's totals, and the bytes that were needed."""
    source = CORPUS / name
    with tempfile.TemporaryDirectory(prefix="tilebake-") as scratch:
        folder = Path(scratch)
        extruded, packed = folder / "extruded" / source.name, folder / "packed" / source.name
        tilebake("extrude", source, extruded, "-j", 1)
        report = tilebake("pack", source, "-o", packed.parent, "-j", 1).stdout
        needed = needed_bytes(packed)
        animated = '"animation"' in packed.with_name("flat.tmj").read_text()
        judges = [ours]
        if name in OLD_TILED_DRAWS and shutil.which("tmxrasterizer"):
            judges.append(rasterized)
        different = []
        for draw in judges:
            for time in (0, 450, 1730) if animated else (0,):
                before = draw(source, folder / "picture.png", time)
                for output in (extruded, packed):
                    if draw(output, folder / "picture.png", time) != before:
                        different.append((name, output.parent.name, draw.__name__, time))
        return different, totals(report), needed


class EachMap(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            cls.results = dict(zip(MAPS, pool.map(try_map, MAPS)))

    def test_draws_as_before(self):
        self.maxDiff = None
        self.assertEqual([case for found, _, _ in self.results.values() for case in found], [])

    def test_atlases_waste_little(self):
        held = sum(after[2] for _, (_, after), _ in self.results.values())
        needed = sum(needed for _, _, needed in self.results.values())
        print(f"atlases hold {held / needed:.3f} times the pixels of their tiles")
        self.assertLessEqual(held, 1.1 * needed)

    def test_sourceoftales_shrinks_to_a_fifth(self):
        game = [sums for name, (_, sums, _) in self.results.items() if "sourceoftales" in name]
        if not game:
            self.skipTest("filtered out")
        share = sum(after[2] for _, after in game) / sum(before[2] for before, _ in game)
        print(f"sourceoftales, one by one: {share:.3f} of its textures")
        self.assertLess(share, 0.2)


class WholeGame(ScratchTest):
    def test_sourceoftales_in_one_run(self):
        maps = [CORPUS / name for name in corpus_list("maps.txt") if "sourceoftales" in name]
        before, after = totals(tilebake("pack", *maps, "-o", "out").stdout)
        print(f"sourceoftales, in one run: {after[2] / before[2]:.3f} of its textures")
        self.assertEqual(after[2], sum(pixels(path).size for path in Path("out").rglob("*.png")))
        self.assertLess(after[2], before[2])
        for source in maps[::6]:
            packed = Path("out", source.name)
            self.assertEqual(ours(source, Path("a.png"), 0), ours(packed, Path("b.png"), 0))


if __name__ == "__main__":
    unittest.main()
