"""LDtk's own samples convert whole, draw as LDtk's data says, and open in Tiled."""

import json
import unittest
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
from harness import CORPUS, ScratchTest, require_shared, run, tilebake
from pictures import pixels, share_off
from PIL import Image, ImageOps

require_shared()
PROJECTS = sorted((CORPUS / "ldtk").rglob("*.ldtk"))


def levels_of(path):
    for level in json.loads(path.read_text())["levels"]:
        external = level.get("externalRelPath")
        yield json.loads((path.parent / external).read_text()) if external else level


def tiles_of(layer):
    return layer["autoLayerTiles"] + layer["gridTiles"]


def art_name(layer):
    return layer["__identifier"] + (" tiles" if layer["__type"] == "IntGrid" else "")


def placed(converted, layer):
    """How often the layer or group shows a tile at each top left corner, with each flip."""
    found = Counter()
    grid = converted["tilewidth"]
    for plane in layer.get("layers", [layer]):
        for i, gid in enumerate(plane.get("data", [])):
            if gid:
                found[i % plane["width"] * grid, i // plane["width"] * grid, gid >> 30] += 1
        for item in plane.get("objects", []):
            found[item["x"], item["y"] - item["height"], item["gid"] >> 30] += 1
    return found


def draw(path, level):
    """The level's tiles, straight from LDtk's data."""
    picture = Image.new("RGBA", (level["pxWid"], level["pxHei"]))
    for layer in filter(tiles_of, reversed(level["layerInstances"])):
        with Image.open(path.parent / layer["__tilesetRelPath"]) as file:
            atlas, size = file.convert("RGBA"), layer["__gridSize"]
        for tile in tiles_of(layer):
            (x, y), (left, top) = tile["px"], tile["src"]
            part = atlas.crop((left, top, left + size, top + size))
            part = ImageOps.mirror(part) if tile["f"] & 1 else part
            part = ImageOps.flip(part) if tile["f"] & 2 else part
            opacity = tile.get("a", 1) * layer["__opacity"]
            if opacity < 1:
                part.putalpha(part.getchannel("A").point(lambda a, o=opacity: round(a * o)))
            picture.alpha_composite(
                part, (x + layer["__pxTotalOffsetX"], y + layer["__pxTotalOffsetY"])
            )
    return np.array(picture)


class LdtkTest(ScratchTest):
    def check_level(self, level, converted):
        layers = {layer["name"]: layer for layer in converted["layers"]}
        for layer in level["layerInstances"]:
            name, grid = layer["__identifier"], layer["__gridSize"]
            if tiles_of(layer):
                wanted = Counter((*t["px"], [0, 2, 1, 3][t["f"]]) for t in tiles_of(layer))
                self.assertEqual(placed(converted, layers[art_name(layer)]), wanted)
            if layer["__type"] == "IntGrid":
                first = {t["name"]: t["firstgid"] for t in converted["tilesets"]}.get(name, 1)
                step = grid // converted["tilewidth"]
                cells = np.reshape(layers[name]["data"], (converted["height"], -1))[::step, ::step]
                values = np.where(cells, cells - first + 1, 0)
                self.assertEqual(values.ravel().tolist(), layer["intGridCsv"])
            if layer["__type"] == "Entities":
                self.check_entities(layer["entityInstances"], layers[name]["objects"])

    def check_entities(self, entities, objects):
        self.assertEqual([o["type"] for o in objects], [e["__identifier"] for e in entities])
        for entity, item in zip(entities, objects):
            top = item["y"] - (item["height"] if "gid" in item else 0)
            pivot = entity["__pivot"]
            anchor = [item["x"] + pivot[0] * item["width"], top + pivot[1] * item["height"]]
            self.assertEqual(anchor, entity["px"])
            fields = [f for f in entity["fieldInstances"] if f["__value"] is not None]
            names = ["__iid", *(field["__identifier"] for field in fields)]
            self.assertCountEqual([p["name"] for p in item["properties"]], names)

    def check_picture(self, path, level, file):
        layers = [f"--layer={art_name(x)}" for x in level["layerInstances"] if tiles_of(x)]
        if layers:
            region = f"--region=0,0,{level['pxWid']},{level['pxHei']}"
            tilebake("render", file, "level.png", region, *layers)
            self.assertEqual(share_off(pixels("level.png"), draw(path, level), 4), 0)

    def test_nothing_is_missing(self):
        self.assertEqual(len(PROJECTS), 17)
        for index, path in enumerate(PROJECTS):
            out = self.dir / str(index)
            done = tilebake("convert", path, "-o", out, "--to", "tmj", "--embed-tilesets")
            drawable = path.stem != "WorldMap_Free_layout"
            self.assertEqual(done.stderr == "", drawable)
            self.assertEqual("NuclearBlaze_by_deepnight.aseprite" in done.stderr, not drawable)
            levels = list(levels_of(path))
            world = json.loads((out / f"{path.stem}.world").read_text())
            names = [f"{level['identifier']}.tmj" for level in levels]
            self.assertEqual([entry["fileName"] for entry in world["maps"]], names)
            self.assertCountEqual([file.name for file in out.rglob("*.tm?")], names)
            for level, name in zip(levels, names):
                with self.subTest(f"{path.name} {name}"):
                    self.check_level(level, json.loads((out / name).read_text()))
                    if drawable:
                        self.check_picture(path, level, out / name)

    def test_tiled_opens_every_map(self):
        tilebake("convert", CORPUS / "ldtk", "-o", "out", "--to", "tmx")
        maps = sorted(Path("out").rglob("*.tmx"))
        self.assertEqual(len(maps), sum(len(list(levels_of(path))) for path in PROJECTS))
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda m: run("tiled", "--export-map", "json", m, f"{m}.json"), maps))
        for path in maps:
            self.assertGreater(json.loads(Path(f"{path}.json").read_text())["width"], 0)


if __name__ == "__main__":
    unittest.main()
