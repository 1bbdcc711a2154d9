"""What --for phaser writes. tests/phaser has real Phaser draw the same maps."""

import json
import unittest
from pathlib import Path

import awkward_maps as awkward
from harness import ScratchTest, tilebake
from pictures import pixels


def leaves(layers):
    for layer in layers:
        yield from leaves(layer["layers"]) if "layers" in layer else [layer]


def gids_of(layer):
    runs = [part.get("data", []) for part in layer.get("chunks", [layer])]
    return sum(runs, []) + [item.get("gid", 0) for item in layer.get("objects", [])]


class PhaserTest(ScratchTest):
    def setUp(self):
        super().setUp()
        awkward.write_all(self.dir / "maps")

    def convert(self, name, text=None, *options, status=0):
        if text:
            self.write(f"maps/{name}.tmx", text)
        out = Path("out", f"{name}.json")
        self.done = tilebake(
            "convert", f"maps/{name}.tmx", out, "--for", "phaser", *options, status=status
        )
        return None if status else json.loads(out.read_text())

    def test_phaser_finds_every_tile(self):
        tilebake("convert", "maps", "-o", "out", "--to", "json", "--for", "phaser")
        self.check_folder()

    def test_phaser_finds_every_packed_tile(self):
        done = tilebake("pack", "maps", "-o", "out", "--for", "phaser", "--verify")
        self.assertIn("verified", done.stdout)
        self.check_folder()
        for option in ("--mixed", "--to=tmx"):
            done = tilebake("pack", "maps", "-o", "no", "--for=phaser", option, status=2)
            self.assertIn("Phaser reads only", done.stderr)

    def check_folder(self):
        tilebake("check", "out", "--for", "phaser", "--strict")
        for name in awkward.MAPS:
            converted = json.loads(Path("out", f"{name}.json").read_text())
            self.assertGreater(float(converted["version"]), 1)
            known = {0}
            for sheet in converted["tilesets"]:
                height, width, _ = pixels(Path("out", sheet["image"])).shape
                self.assertEqual((width, height), (sheet["imagewidth"], sheet["imageheight"]))
                room = sheet["spacing"] - 2 * sheet["margin"]
                columns = (width + room) // (sheet["tilewidth"] + sheet["spacing"])
                count = columns * ((height + room) // (sheet["tileheight"] + sheet["spacing"]))
                self.assertEqual((columns, count), (sheet["columns"], sheet["tilecount"]), name)
                self.assertNotIn("transparentcolor", sheet)
                known |= set(range(sheet["firstgid"], sheet["firstgid"] + count))
            for layer in leaves(converted["layers"]):
                self.assertLessEqual({gid & 0x1FFFFFFF for gid in gids_of(layer)}, known, name)

    def test_a_map_that_is_reached_through_a_link(self):
        Path("far").mkdir()
        awkward.write_all(self.dir / "far/away")
        Path("link").symlink_to("far/away")
        for path in Path("link").glob("*.tmx"):
            tilebake("convert", path, f"out/{path.stem}.json", "--for", "phaser")
        tilebake("check", "out", "--for", "phaser", "--strict")

    def test_a_plain_sheet_is_left_alone(self):
        converted = self.convert("flips")
        self.assertEqual(converted["tilesets"][0]["image"], "../maps/sheet.png")
        self.assertNotIn("tileoffset", converted["tilesets"][0])
        self.assertEqual(converted["layers"][0]["data"][1], 1 | awkward.FLIPS[7])

    def test_a_key_and_a_tint_go_into_pictures(self):
        source = pixels("maps/sheet.png")
        keyed = pixels(Path("out", self.convert("key")["tilesets"][0]["image"]))
        magenta = (source == (255, 0, 255, 255)).all(2)
        self.assertTrue((keyed[magenta] == 0).all() and (keyed == source)[~magenta].all())
        text = awkward.tmx(awkward.sheet() + awkward.layer([1], 'tintcolor="#ff0000"'))
        converted = self.convert("red", text)
        self.assertEqual(set(converted["layers"][0]["data"]), {17})
        red = pixels("out/red-set-redrawn.png")
        self.assertTrue((red == source[:16, :16] * (1, 0, 0, 1)).all())

    def test_a_collection_keeps_its_gids_and_properties(self):
        tree, part, keyed = self.convert("collection")["tilesets"][:3]
        self.assertEqual([sheet["firstgid"] for sheet in (tree, part, keyed)], [1, 5, 10])
        self.assertEqual([tree["name"], keyed["name"]], ["props/tall", "props/tall-2"])
        self.assertEqual(tree["tileoffset"], {"x": 0, "y": 16})
        self.assertEqual(tree["tiles"][0]["type"], "tree")
        self.assertEqual(tree["tiles"][0]["properties"][0]["name"], "solid")
        self.assertEqual([frame["tileid"] for frame in tree["tiles"][0]["animation"]], [0, 4])
        self.assertIn('the animation of "props/sheet" is left out', self.done.stderr)
        self.assertEqual(keyed["image"], "../maps/tall.png")  # Tiled ignores a tile's own key
        cut = pixels(Path("out", part["image"]))
        self.assertTrue((cut == pixels("maps/sheet.png")[4:24, 8:20]).all())

    def test_tile_objects_stand_on_their_corner_in_drawing_order(self):
        items = self.convert("objects")["layers"][0]["objects"]
        self.assertEqual([item["id"] for item in items], [4, 3, 2, 1, 5])
        self.assertEqual(
            [[item[key] for key in ("x", "y", "width", "height")] for item in items[1:]],
            [[67, 25, 16, 16], [43, 53, 16, 16], [30, 66, 32, 32], [1, 2, 3, 4]],
        )
        self.assertEqual(items[0]["gid"], 4 | awkward.H)
        self.assertEqual(items[0]["properties"], [{"name": "alpha", "type": "float", "value": 0.5}])
        turned = self.convert("turned")["layers"][0]["objects"][4]
        self.assertEqual((turned["gid"], turned["rotation"]), (6 | awkward.V, 90))
        lamp = self.convert("template")["layers"][0]["objects"][0]
        self.assertEqual((lamp["type"], lamp["gid"], "template" in lamp), ("lamp", 6, False))

    def test_grids(self):
        layer = self.convert("infinite")["layers"][0]
        bounds = [layer[key] for key in ("startx", "starty", "width", "height")]
        self.assertEqual(bounds, [-4, -4, 10, 28])
        self.assertEqual(self.convert("staggered-y-odd")["orientation"], "staggered")
        even = self.convert("staggered-y-even")
        self.assertEqual((even["orientation"], even["layers"][0]["offsetx"]), ("hexagonal", 16))
        layers = list(leaves(self.convert("groups")["layers"]))
        self.assertEqual([x["name"] for x in layers], ["cells", "cells-2", "cells-3", "things"])
        self.assertEqual({x["opacity"] for x in layers}, {0.5})

    def test_old_json_is_respelled(self):
        sheet = {"firstgid": 1, "name": "s", "image": "sheet.png", "tilewidth": 8, "tileheight": 8}
        old = {"version": 1, "width": 0, "height": 0, "tilewidth": 8, "tileheight": 8}
        old["tilesets"] = [dict(sheet, tileproperties={"2": {"wet": "yes"}})]
        old["layers"] = [{"type": "objectgroup", "objects": [{"id": 1, "class": "door"}]}]
        self.write("maps/old.json", json.dumps(old))
        tilebake("convert", "maps/old.json", "new.json", "--for", "phaser")
        new = json.loads(Path("new.json").read_text())
        self.assertEqual(new["tilesets"][0]["tiles"][0]["properties"][0]["value"], "yes")
        self.assertEqual(new["layers"][0]["objects"][0]["type"], "door")

    def test_a_recorded_size_stands_in_for_a_picture(self):
        sheet = awkward.sheet("art.webp", image_extra='width="32" height="16"')
        converted = self.convert("webp", awkward.tmx(sheet + awkward.layer([2])))
        self.assertEqual(converted["tilesets"][0]["tilecount"], 2)
        self.assertIn("art.webp", self.done.stderr)

    def test_refusals(self):
        sheet, layer, tmx = awkward.sheet(), awkward.layer, awkward.tmx
        for text, options, message in [
            (tmx("", 'orientation="oblique"'), [], "oblique"),
            (tmx(sheet + layer([1], 'mode="add"')), [], "blend mode"),
            (tmx(sheet + layer([17])), [], "gid 17, which has no picture"),
            (tmx(awkward.sheet("gone.png") + layer([1])), [], "error: image gone.png"),
            (tmx('<tileset firstgid="1" source="gone.tsx"/>'), [], "error: tileset maps/gone.tsx"),
            (tmx(""), ["--encoding", "zlib"], "no compressed layers"),
        ]:
            self.convert("bad", text, *options, status=2)
            self.assertIn(message, self.done.stderr)
        self.assertFalse(Path("out").exists())
        for source, out, message in [("key.tmx", "x.tmx", "JSON"), ("set.tsx", "x.json", "maps,")]:
            done = tilebake("convert", f"maps/{source}", out, "--for=phaser", status=2)
            self.assertIn(message, done.stderr)


if __name__ == "__main__":
    unittest.main()
