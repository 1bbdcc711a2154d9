"""Random maps of every orientation, drawn by tilebake and by tmxrasterizer."""

import random
import unittest

import numpy as np
from harness import ScratchTest, run, tilebake
from PIL import Image
from pictures import pixels, share_off

ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal"]
ALIGNMENTS = ["unspecified", "topleft", "top", "right", "center", "bottomright"]


def attributes(**values):
    return " ".join(f'{name}="{value}"' for name, value in values.items())


class RandomMap:
    """Keeps to what Tiled 1.8 draws as later versions do."""

    def __init__(self, seed, objects=False, turns=False):
        self.random = random.Random(seed)
        self.noise = np.random.default_rng(seed)
        self.orientation = ORIENTATIONS[seed % 4]
        self.infinite = seed // 4 % 2
        self.objects = objects
        self.flag_bits = 2 if self.orientation == "hexagonal" and not turns else 4
        self.width, self.height = self.random.randint(2, 7), self.random.randint(2, 7)
        if self.infinite:  # 1.8 centres an isometric picture only around a map of no size
            self.width = self.height = 0

    def art(self, name, width, height):
        rgba = self.noise.integers(0, 256, (height, width, 4), np.uint8)
        rgba[..., 3] = self.noise.choice([0, 90, 255, 255], (height, width))
        Image.fromarray(rgba).save(name)
        return f'<image source="{name}"/>'

    def tileset(self, first_gid, width, height):
        pick = self.random.randint
        margin, spacing = pick(0, 2), pick(0, 2)
        head = attributes(firstgid=first_gid, tilewidth=width, tileheight=height, margin=margin,
                          spacing=spacing, objectalignment=self.random.choice(ALIGNMENTS))
        image = self.art(f"{first_gid}.png", margin + 2 * (width + spacing),
                         margin + 2 * (height + spacing))
        offset = attributes(x=pick(-5, 5), y=pick(-5, 5))
        return f"<tileset {head}><tileoffset {offset}/>{image}</tileset>"

    def gid(self):
        flags = self.random.getrandbits(self.flag_bits) << 32 - self.flag_bits
        return self.random.randint(1, 8) | (flags if self.random.random() < 0.5 else 0)

    def cells(self, count):
        return ",".join(str(self.gid() * (self.random.random() < 0.7)) for _ in range(count))

    def style(self, tinted=True):
        choose = self.random.choice
        tint = attributes(tintcolor=choose(["#ffffff", "#ff9040", "#c040a0ff"])) * tinted
        return tint + " " + attributes(opacity=choose([1, 1, 0.6]), offsetx=choose([0, -7, 3, 2.5]),
                                       offsety=choose([0, 4, -1.25]))

    def tile_layer(self):
        data = self.cells(self.width * self.height)
        if self.infinite:
            far = (6, 7) if self.orientation == "isometric" else (13, 14)
            data = "".join(
                f"<chunk {attributes(x=x, y=y, width=6, height=5)}>{self.cells(30)}</chunk>"
                for x, y in self.random.sample([(-6, -5), (0, -5), (-6, 0), far], 3))
        size = attributes(width=self.width, height=self.height)
        return f'<layer {size} {self.style()}><data encoding="csv">{data}</data></layer>'

    def object_layer(self):
        pick = self.random.randint
        objects = "".join(
            "<object %s/>" % attributes(gid=self.gid() & ~0x30000000, x=pick(0, 240) / 4,
                                        y=pick(0, 60), width=pick(8, 40), height=pick(8, 40),
                                        rotation=self.random.choice([0, 0, 90, 33.3, -120]))
            for _ in range(5))
        return f"<objectgroup>{objects}</objectgroup>"

    def text(self):
        pick, choose = self.random.randint, self.random.choice
        step = 2 if self.orientation == "hexagonal" else 1
        width, height = pick(4, 12) * step, pick(4, 12) * step
        head = attributes(
            orientation=self.orientation, infinite=self.infinite, width=self.width,
            height=self.height, tilewidth=width, tileheight=height, hexsidelength=2 * pick(0, 3),
            staggeraxis=choose("xy"), staggerindex=choose(["odd", "even"]),
            renderorder=choose(["right-down", "right-up", "left-down", "left-up"]))
        return (f"<map {head}>{self.tileset(1, width, height)}"
                f"{self.tileset(5, pick(3, 30), pick(3, 30))}{self.tile_layer()}"
                f"<group {self.style(tinted=False)}>{self.tile_layer()}</group>"
                f"{self.object_layer() * self.objects}</map>")


class AgainstTiled(ScratchTest):
    def compare(self, seeds, tolerance, share, ours=(), theirs=(), **features):
        for seed in seeds:
            with self.subTest(seed=seed):
                self.write("map.tmx", RandomMap(seed, **features).text())
                tilebake("render", "map.tmx", "ours.png", *ours)
                run("tmxrasterizer", *theirs, "map.tmx", "theirs.png")
                off = share_off(pixels("ours.png"), pixels("theirs.png"), tolerance)
                self.assertLessEqual(off, share)

    def test_tile_layers(self):
        self.compare(range(32), 3, 0)

    def test_turned_hexagons(self):
        self.compare(range(3, 24, 4), 3, 0.002, turns=True)

    def test_tile_objects(self):
        self.compare(range(8), 16, 0.01, objects=True)

    def test_scales(self):
        self.compare(range(4), 16, 0.01, ["--scale", 0.5], ["--scale", 0.5])
        self.compare(range(4), 16, 0.01, ["--scale", 3], ["--scale", 3, "--no-smoothing"])


if __name__ == "__main__":
    unittest.main()
