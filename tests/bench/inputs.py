"""Seeded maps and art for the benchmark, made without tilebake."""

import base64
import json
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

TILE = 16
COLUMNS = 16
METHODS = {"csv": 'encoding="csv"', "zlib": 'encoding="base64" compression="zlib"'}
SHEET = (
    f'<tileset firstgid="1" name="sheet" tilewidth="{TILE}" tileheight="{TILE}" tilecount="256" '
    f'columns="{COLUMNS}"><image source="sheet.png" width="256" height="256"/></tileset>\n'
)


class Inputs:
    """Each method writes a file into the working folder, and returns its name."""

    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.sheet("sheet.png", COLUMNS)

    def sheet(self, name, columns):
        """Tiles of a few shades each, like pixel art. The lower half has holes and shadows."""
        count = columns * columns
        bases = self.random.integers(40, 200, (count, 1, 1, 3))
        shades = self.random.integers(0, 4, (count, TILE // 2, TILE // 2, 1))
        shades = shades.repeat(2, 1).repeat(2, 2)
        shades += self.random.random((count, TILE, TILE, 1)) < 0.1
        alpha = np.where(np.arange(count)[:, None, None, None] < count // 2, 255, 0 * shades)
        alpha = np.maximum(alpha, np.array([0, 96, 255, 255, 255])[shades])
        tiles = np.concatenate([bases + 12 * shades, alpha], 3).astype(np.uint8)
        tiles[tiles[..., 3] == 0] = 0
        rows = tiles.reshape(columns, columns, TILE, TILE, 4).swapaxes(1, 2)
        Image.fromarray(rows.reshape(columns * TILE, -1, 4)).save(name)
        return name

    def cells(self, side, level):
        """Patches of ground with a few variants each, or above them scattered details."""
        shape = side, side
        if level > 0:
            used = self.random.random(shape) < 0.12 / level
            return (self.random.integers(129, 257, shape) * used).astype("<u4")
        patches = self.random.integers(0, 32, (side // 12 + 1,) * 2).repeat(12, 0).repeat(12, 1)
        variants = self.random.integers(0, 4, shape) * (self.random.random(shape) < 0.3)
        return (1 + 4 * patches[:side, :side] + variants).astype("<u4")

    def layers(self, side, count, encoding="csv", chunked=False):
        text = []
        for level in range(count):
            cells = self.cells(side, min(level, 3))
            data = "".join(
                f'<chunk x="{x}" y="{y}" width="16" height="16">'
                f"{encoded(cells[y:y + 16, x:x + 16], encoding)}</chunk>\n"
                for y in range(0, side - 15, 16)
                for x in range(0, side - 15, 16)
            ) if chunked else encoded(cells, encoding)  # fmt: skip
            text.append(
                f' <layer id="{level + 1}" name="layer {level}" width="{side}" height="{side}">\n'
                f"  <data {METHODS[encoding]}>{data}</data>\n </layer>\n"
            )
        return "".join(text)

    def objects(self, count, extent, tiles=False):
        text = [' <objectgroup id="9999" name="things">\n']
        for i, (x, y) in enumerate(self.random.integers(0, 4 * extent, (count, 2)) / 4):
            gid = f' gid="{129 + i % 128}" rotation="{i % 4 * 30}"' if tiles else ""
            text.append(
                f'  <object id="{i + 1}" name="thing {i}" type="enemy"{gid} x="{x:g}" y="{y:g}" '
                'width="16" height="16">\n   <properties>\n'
                f'    <property name="health" type="int" value="{i % 100}"/>\n'
                f'    <property name="script" value="patrol_{i % 37}"/>\n'
                f'    <property name="speed" type="float" value="{i % 7 + 0.5}"/>\n'
                "   </properties>\n  </object>\n"
            )
        return "".join(text) + " </objectgroup>\n"

    def map(self, name, side, content, grid='orientation="orthogonal"', infinite=0, tilesets=SHEET):
        Path(name).write_text(
            '<?xml version="1.0" encoding="UTF-8"?>\n'
            f'<map version="1.8" {grid} renderorder="right-down" width="{side}" height="{side}" '
            f'tilewidth="{TILE}" tileheight="{TILE}" infinite="{infinite}">\n'
            f" {tilesets}{content}</map>\n"
        )
        return name

    def ldtk(self, name, levels, side=64):
        def level(index):
            tiles = [
                {"px": [i % side * TILE, i // side * TILE], "t": t - 1, "f": 0, "a": 1,
                 "src": [(t - 1) % COLUMNS * TILE, (t - 1) // COLUMNS * TILE]}
                for i, t in enumerate(self.cells(side, 0).ravel().tolist())
            ]  # fmt: skip
            layer = {
                "__identifier": "Ground", "__type": "Tiles", "__cWid": side, "__cHei": side,
                "__gridSize": TILE, "__opacity": 1, "__tilesetDefUid": 1, "layerDefUid": 2,
                "visible": True, "gridTiles": tiles, "iid": f"layer-{index}",
            }  # fmt: skip
            return {
                "identifier": f"Level_{index}", "iid": f"level-{index}", "uid": 10 + index,
                "worldX": index * side * TILE, "worldY": 0, "pxWid": side * TILE,
                "pxHei": side * TILE, "layerInstances": [layer],
            }  # fmt: skip

        tileset = {
            "identifier": "Sheet", "uid": 1, "relPath": "sheet.png", "pxWid": 256, "pxHei": 256,
            "tileGridSize": TILE, "spacing": 0, "padding": 0,
        }  # fmt: skip
        layer = {"identifier": "Ground", "uid": 2, "__type": "Tiles", "gridSize": TILE}
        project = {
            "jsonVersion": "1.5.3", "defaultGridSize": TILE, "worldLayout": "Free",
            "defs": {"tilesets": [tileset], "layers": [layer], "entities": [], "enums": []},
            "levels": [level(index) for index in range(levels)],
        }  # fmt: skip
        Path(name).write_text(json.dumps(project))
        return name


def encoded(cells, encoding):
    if encoding == "csv":
        return "\n" + ",\n".join(",".join(map(str, row)) for row in cells.tolist()) + "\n"
    return "\n   " + base64.b64encode(zlib.compress(cells.tobytes())).decode() + "\n  "
