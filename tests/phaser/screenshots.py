"""Real Phaser draws what --for phaser writes as we draw the original. Start it with ./run."""

import json
import shutil
import unittest
import xml.etree.ElementTree as ET
from pathlib import Path

import awkward_maps
import numpy as np
from harness import CORPUS, ScratchTest, corpus_list, run, tilebake
from PIL import Image

EXAMPLES = CORPUS / "tiled" / "examples"
# The page samples the nearest pixel, but these maps' tiles are turned or scaled beforehand.
REDRAWN = {"scaled", "hexagonal", "test_hexagonal_tile_60x60x30"}
BORDER = 160  # around the map's cells, for what reaches past them


def on_black(path):
    with Image.open(path) as image:
        rgba = np.array(image.convert("RGBA"), dtype=float)
    return rgba[..., :3] * rgba[..., 3:] / 255


def regions(source):
    """What to show, in our pixels and in Phaser's, whose isometric maps start at cell 0,0."""
    text = source.read_text()
    root = json.loads(text) if source.suffix == ".json" else ET.fromstring(text)
    columns, rows, width, height = (
        int(root.get(key)) for key in ("width", "height", "tilewidth", "tileheight")
    )
    size = [min(side + 2 * BORDER, 3072) for side in (columns * width, rows * height)]
    shift = (rows - 1) * width // 2 if root.get("orientation") == "isometric" else 0
    return [-BORDER, -BORDER, *size], [-BORDER - shift, -BORDER, *size]


class ConvertTest(ScratchTest):
    command = "convert"

    def output_of(self, name):
        return name.with_suffix(".json").as_posix()

    def shoot(self, folder, maps):
        shots = [
            {
                "map": self.output_of(name),
                "region": regions(folder / name)[1],
                "picture": f"{name.stem}.phaser.png",
            }
            for name in maps
        ]
        script = Path(__file__).parent / "shoot.mjs"
        done = run("node", script, shutil.which("chromium"), "out", input=json.dumps(shots))
        return json.loads(done.stdout)

    def shares_off(self, folder, maps):
        """For each map, the share of its drawn pixels that are more than 8 of 255 off."""
        sources = [folder / name for name in maps]
        tilebake(self.command, *sources, "-o", "out", "--to=json", "--for=phaser")
        problems = self.shoot(folder, maps)
        self.assertEqual({name: heard for name, heard in problems.items() if heard}, {})
        shares = {}
        for name in maps:
            region = ",".join(map(str, regions(folder / name)[0]))
            sampling = "--filter=" + ("linear" if name.stem in REDRAWN else "nearest")
            tilebake("render", folder / name, f"{name.stem}.png", f"--region={region}", sampling)
            ours, theirs = on_black(f"{name.stem}.png"), on_black(f"{name.stem}.phaser.png")
            off = np.abs(ours - theirs).max(2) > 8
            shares[name.stem] = off.sum() / (ours.max(2) > 0).sum()
            print(f"{shares[name.stem]:8.3%} off  {self.command} {name}")
        return shares

    def test_awkward_maps(self):
        awkward_maps.write_all(self.dir / "maps")
        shares = self.shares_off(self.dir / "maps", [Path(f"{n}.tmx") for n in awkward_maps.MAPS])
        self.assertEqual({name: share for name, share in shares.items() if share > 0}, {})

    @unittest.skipUnless(EXAMPLES.is_dir(), "there is no corpus")
    def test_tiled_examples(self):
        maps = [
            Path(name).relative_to("tiled/examples")
            for name in corpus_list("maps.txt")
            if name.startswith("tiled/examples/") and "sewer_automap" not in name
        ]
        self.assertEqual(len(maps), 12)
        shares = self.shares_off(EXAMPLES, maps)
        # Its turned tiles overlap, and Phaser draws staggered columns in another order.
        self.assertLess(shares.pop("test_hexagonal_tile_60x60x30"), 0.02)
        # Scaled and rotated objects are sampled a little differently.
        self.assertEqual({name: share for name, share in shares.items() if share > 0.005}, {})


class PackTest(ConvertTest):
    command = "pack"

    def output_of(self, name):
        return f"{name.stem}.json"


if __name__ == "__main__":
    unittest.main()
