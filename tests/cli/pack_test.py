"""pack."""

import base64
import os
import shutil
import unittest
from pathlib import Path

import numpy as np
from harness import CASES, SAMPLES, ScratchTest, tilebake, writable_copy
from jobs import contents
from numpy.testing import assert_array_equal
from pictures import pixels
from PIL import Image
from sheets import map_xml, noise, save, save_indexed, sheet_xml
from tiled_json import load


def animation(tile, *frames):
    listed = "".join(f'<frame tileid="{frame}" duration="100"/>' for frame in frames)
    return f'<tile id="{tile}"><animation>{listed}</animation></tile>'


class Pack(ScratchTest):
    def pack(self, content, *options):
        """The packed map, which is verified, and its row of gids."""
        self.write("m.tmx", content)
        shutil.rmtree("out", ignore_errors=True)
        self.done = tilebake("pack", "m.tmx", "-o", "out", "--to", "tmj", "--verify", *options)
        packed = load("out/m.tmj")
        return packed, packed["layers"][0]["data"][-packed["width"]:]

    def test_folds_only_what_agrees(self):
        save("s.png", np.hstack([noise(4, 4)] * 9 + [noise(4, 4, 2)]))
        shape = '<objectgroup><object id="{}" x="1" width="{}" height="2"/></objectgroup>'
        records = (
            '<tile id="2" type="lava"/>'
            '<tile id="3"><properties><property name="a" value="b"/></properties></tile>'
            f'<tile id="4">{shape.format(1, 2)}</tile><tile id="5">{shape.format(7, 2)}</tile>'
            f'<tile id="6">{shape.format(1, 3)}</tile>{animation(7, 0, 9)}{animation(8, 1, 9)}'
        )
        flipped = 2 | 0xA0000000
        packed, gids = self.pack(map_xml(sheet_xml("s.png", records), [1, flipped, *range(3, 10)]))
        self.assertEqual(gids, [2, 2 | 0xA0000000, 4, 5, 6, 6, 7, 1, 1])
        tiles = {tile["id"]: tile for tile in packed["tilesets"][0]["tiles"]}
        self.assertEqual([frame["tileid"] for frame in tiles[0]["animation"]], [1, 2])
        self.assertEqual(tiles[3]["type"], "lava")
        self.assertEqual(tiles[4]["properties"][0]["value"], "b")
        self.assertEqual(tiles[6]["objectgroup"]["objects"][0]["width"], 3)
        self.assertIn("after:  7 tiles in 1 texture, 1008 bytes", self.done.stdout)
        table = load("out/m-ids.json")
        self.assertEqual(table["maps"], {"m.tmj": [{"firstgid": 1, "tileset": 0}]})
        self.assertEqual(list(table["tilesets"][0]["gids"].values()), [2, 2, *gids[2:], 3])

    def test_what_is_dropped_is_named(self):
        save("s.png", noise(8, 4))
        wang = '<wangsets><wangset name="w" type="corner" tile="-1"/></wangsets>'
        for body, lost in [
            (wang, "Wang sets"),
            ('<terraintypes><terrain name="t" tile="0"/></terraintypes>', "terrains"),
            (f'<tile id="0" probability="0.5"/>{wang}', "Wang sets, probabilities"),
            ('<tile id="0" mine="1"/>', "unknown fields"),
            ("<mine/>", "unknown fields"),
        ]:
            level = map_xml(sheet_xml("s.png", body), [1])
            self.pack(level)
            self.assertIn(f'tileset "tiles" is packed without its {lost};', self.done.stderr)
            packed, _ = self.pack(level, "--keep", "tiles")
            self.assertEqual(self.done.stderr, "")
            self.assertEqual("wangsets" in packed["tilesets"][0], wang in body)
        tileset = sheet_xml("s.png", '<!-- a note --><properties><property name="a"/></properties>')
        self.pack(map_xml(tileset, [1]))
        self.assertEqual(self.done.stderr, "")
        self.pack(map_xml(tileset, [0]))
        self.assertIn("without its properties;", self.done.stderr)

    def test_tiles_fold_only_if_their_values_agree(self):
        save("s.png", np.hstack([noise(4, 4)] * 3))
        member = '<properties><property name="m" value="{}"/></properties>'.format
        values = {"file": ('value="a.png">', 'value="b.png">'),
                  "color": ('value="#ff102030">', 'value="#ff102031">'),
                  "float": ('value="1.5">', 'value="2.5">'),
                  "class": (">" + member(1), ">" + member(2))}  # fmt: skip
        save("a.png", noise(1, 1))
        save("b.png", noise(1, 1, 2))
        for kind, (one, other) in values.items():
            records = "".join(f'<tile id="{i}"><properties><property name="p" type="{kind}" {value}'
                              "</property></properties></tile>"
                              for i, value in enumerate([one, other, one]))  # fmt: skip
            _, gids = self.pack(map_xml(sheet_xml("s.png", records), [1, 2, 3]))
            self.assertEqual(gids, [1, 2, 1], kind)

    def test_tilesets_merge_only_if_their_settings_agree(self):
        grid = '<grid orientation="isometric" width="{}" height="{}"/>'.format
        variants = [("", grid(4, 2)), ("", grid(4, 2)), ("", grid(8, 2)), ("", grid(4, 4)),
                    ("", ""), ('class="a"', ""), ('fillmode="preserve-aspect-fit"', "")]
        tilesets = ""
        for gid, (attributes, body) in enumerate(variants, 1):
            save(f"{gid}.png", noise(4, 4, gid))
            tilesets += sheet_xml(f"{gid}.png", body, f'firstgid="{gid}" {attributes}')
        packed, _ = self.pack(map_xml(tilesets, range(1, 8)))
        self.assertEqual([(one["tilecount"], one.get("grid", {}).get("width"))
                          for one in packed["tilesets"]],
                         [(2, 4), (1, 8), (1, 4), (1, None), (1, None), (1, None)])  # fmt: skip

    def test_tilesets_merge_unless_they_draw_differently(self):
        variants = [("", ""), ("", ""), ("", '<tileoffset x="1" y="-2"/>'),
                    ('objectalignment="center"', ""), ('tilerendersize="grid"', ""),
                    ("", '<properties><property name="a" value="b"/></properties>')]
        tilesets = objects = ""
        for gid, (attributes, body) in enumerate(variants, 1):
            save(f"{gid}.png", noise(6, 6, gid))
            tilesets += sheet_xml(f"{gid}.png", body, f'firstgid="{gid}" {attributes}', size=6)
            objects += f'<object gid="{gid}" x="{4 * gid}" y="7"/>'
        content = map_xml(tilesets, range(1, 7), f"<objectgroup>{objects}</objectgroup>")
        packed, _ = self.pack(content)
        self.assertEqual([tileset["tilecount"] for tileset in packed["tilesets"]], [2, 1, 1, 1, 1])
        self.pack(content, "--mixed")
        self.assertEqual(len(list(Path("out").glob("*.png"))), 1)

    def test_small_atlases_keep_animations_together(self):
        save("s.png", noise(64, 4))
        records = animation(0, 1, 2) + animation(3, 2, 4) + animation(5, *range(6, 12))
        packed, _ = self.pack(map_xml(sheet_xml("s.png", records), range(1, 17)), "--max-size", 12)
        self.assertEqual(sum("image" not in tileset for tileset in packed["tilesets"]), 1)
        self.assertEqual(max(max(pixels(p).shape) for p in Path("out").rglob("*.png")), 12)

    def test_frames_of_several_sizes(self):
        save("a.png", noise(4, 4))
        save("b.png", noise(7, 5))
        first = animation(0, 0, 5).replace("<animation>", '<image source="a.png"/><animation>')
        tileset = (f'<tileset firstgid="1" name="c" tilewidth="7" tileheight="5">{first}'
                   '<tile id="5"><image source="b.png"/></tile>'
                   '<tile id="6"><image source="lost.png"/></tile></tileset>')
        for options in ((), ("--mixed",)):
            packed, _ = self.pack(map_xml(tileset, [1, 6]), *options)
            self.assertEqual(len(packed["tilesets"][0]["tiles"]), 2)

    def test_powers_of_two_have_the_columns_that_engines_count(self):
        for size in (4, 9, 15):
            save("s.png", noise(9 * size, size))
            content = map_xml(sheet_xml("s.png", size=size), range(1, 10))
            for tileset in self.pack(content, "--power-of-two", "--max-size", 70)[0]["tilesets"]:
                width, height = pixels("out/" + tileset["image"]).shape[1::-1]
                self.assertEqual((width & width - 1, height & height - 1), (0, 0))
                room = width - 2 * tileset["margin"] + tileset["spacing"]
                self.assertEqual(tileset["columns"], room // (size + tileset["spacing"]))

    def test_keeps_what_game_code_places(self):
        save("s.png", np.vstack([noise(12, 4)] * 2))
        body = ('<tile id="4" type="coin"/><wangsets><wangset name="w" type="corner" tile="-1">'
                "</wangset></wangsets>")
        content = map_xml(sheet_xml("s.png", body, key='trans="ff00ff"'), [6])
        packed, gids = self.pack(content, "--keep", "tiles")
        tileset = packed["tilesets"][0]
        self.assertEqual((gids, tileset["name"], tileset["columns"]), ([6], "tiles", 3))
        self.assertEqual(tileset["wangsets"][0]["name"], "w")
        self.assertNotIn("transparentcolor", tileset)
        packed, _ = self.pack(content, "--keep-class", "coin")
        self.assertEqual(packed["tilesets"][0]["tiles"], [{"id": 0, "type": "coin"}])
        done = tilebake("pack", "m.tmx", "-o", "typo", "--keep", "tils", status=2)
        self.assertIn('"tils"', done.stderr)

    def test_a_gid_without_a_tile_stays_without(self):
        save("s.png", noise(8, 4))
        packed, gids = self.pack(map_xml(sheet_xml("s.png"), [40, 2]))
        self.assertEqual((gids, packed["tilesets"][0]["tilecount"]), ([2, 1], 1))
        self.assertIn("no tile 39", self.done.stderr)

    def test_palette_and_colour_key(self):
        indices, palette = save_indexed("s.png", 8, 4, 5)
        key = 'trans="{:02x}{:02x}{:02x}"'.format(*palette[12:])
        self.pack(map_xml(sheet_xml("s.png", key=key), [2]), "--extrude", 0)
        with Image.open("out/m-4x4.png") as atlas:
            assert_array_equal(np.array(atlas), indices[:, 4:])
            self.assertEqual(atlas.getpalette()[:12], palette[:12])
        assert_array_equal(pixels("out/m-4x4.png")[..., 3] == 0, indices[:, 4:] == 4)

    def test_brings_pictures_and_nothing_else(self):
        save("s.png", noise(4, 4))
        self.write("notes.png", "no picture")
        data = base64.b64encode(Path("s.png").read_bytes()).decode()
        embedded = f'<image format="png"><data encoding="base64">{data}</data></image>'
        named = "".join(f'<property name="{name}" type="file" value="{name}"/>'
                        for name in ("s.png", "m.tmx", "notes.png"))
        rest = (f'<imagelayer name="sky"><image source="s.png"/></imagelayer><imagelayer name="fog"'
                f' offsetx="2">{embedded}</imagelayer><properties>{named}</properties>')
        tileset = f'<tileset firstgid="1" tilewidth="4" tileheight="4">{embedded}</tileset>'
        packed, _ = self.pack(map_xml(tileset, [1], rest))
        self.assertEqual({p["name"]: p["value"] for p in packed["properties"]},
                         {"s.png": "m-s.png", "m.tmx": "m.tmj", "notes.png": "../notes.png"})
        self.assertEqual(set(contents("out")),
                         {"m.tmj", "m-4x4.png", "m-s.png", "m-fog.png", "m-ids.json"})
        self.assertIn("notes.png", self.done.stderr)

    def test_maps_of_one_name_share_an_atlas(self):
        save("s.png", noise(12, 4))
        self.write("s.tsx", sheet_xml("s.png", attributes=""))
        self.write("game/a/m.tmx", map_xml('<tileset firstgid="5" source="../../s.tsx"/>', [5, 6]))
        self.write("game/b/m.tmx", map_xml(sheet_xml("../../s.png"), [2]))
        self.write("game/package.json", "{}")
        for _ in range(2):
            tilebake("pack", "game", "game/a/m.tmx", "-o", "game/out", "--verify")
        self.assertEqual(set(contents("game/out")),
                         {"a/m.tmx", "b/m.tmx", "atlas-4x4.png", "atlas-4x4.tsx", "atlas-ids.json"})

    def test_templates(self):
        tilebake("pack", CASES / "23-template-firstgid/map.tmx", "-o", "out", "--verify")
        self.assertNotIn("template=", Path("out/map.tmx").read_text())

    def test_folders_behind_links(self):
        writable_copy(CASES / "23-template-firstgid", self.dir / "real/deep/in")
        os.symlink("real/deep", "link")
        os.symlink("real/deep/in", "in")
        tilebake("render", "in/map.tmx", "before.png")
        for source, out in (("in", "link/out"), ("in", "out"), ("link/in", "link/out")):
            for command in (("pack", "-o", out, "--verify"), ("extrude", f"{out}/map.tmx"),
                            ("pack", "-o", out, "--embed-tilesets")):
                tilebake(command[0], f"{source}/map.tmx", *command[1:])
                os.rename(out, "moved")
                escaping = [n for n, data in contents("moved").items() if b'"../' in data]
                self.assertEqual(escaping, [])
                tilebake("render", "moved/map.tmx", "after.png")
                assert_array_equal(pixels("after.png"), pixels("before.png"))
                shutil.rmtree("moved")

    def test_the_same_bytes_on_any_number_of_cores(self):
        for jobs in (1, 5):
            tilebake("pack", SAMPLES / "meadow", "-o", jobs, "-j", jobs, "--max-size", 90)
        self.assertEqual(contents("1"), contents("5"))

    def test_failures_write_nothing(self):
        save("s.png", noise(4, 4))
        self.write("m.tmx", map_xml(sheet_xml("s.png"), [1]))
        self.write("lost.tmx", map_xml(sheet_xml("lost.png"), [1]))
        # A tileset without art is drawn in colours that go by the gid, which packing changes.
        self.write("bare.tmx", map_xml('<tileset firstgid="1" tilewidth="4" tileheight="4"/>', [7]))
        before = contents(".")
        for words, arguments in (
            ("does not fit", ("m.tmx", "-o", "out", "--max-size", 5)),
            ("lost.png", ("m.tmx", "lost.tmx", "-o", "out")),
            ("is an input", ("m.tmx", "-o", ".")),
            ("separate runs", ("m.tmx", "s.png", "-o", "out")),
            ("differently at pixel 0,12", ("bare.tmx", "-o", "out", "--verify")),
        ):
            self.assertIn(words, tilebake("pack", *arguments, status=2).stderr)
            self.assertEqual(contents("."), before)

    def test_descriptors_name_the_old_tiles(self):
        sheet = save("s.png", noise(12, 4))
        self.pack(map_xml(sheet_xml("s.png"), [3]), "--texturepacker", "--libgdx")
        frames = load("out/m-4x4.json")["frames"]
        self.assertEqual(frames["tiles/2"]["frame"], {"x": 1, "y": 1, "w": 4, "h": 4})
        assert_array_equal(pixels("out/m-4x4.png")[1:5, 1:5], sheet[:, 8:])
        self.assertEqual(
            Path("out/m.atlas").read_text(),
            "m-4x4.png\nsize: 6, 6\nformat: RGBA8888\nfilter: Nearest, Nearest\nrepeat: none\n"
            "tiles/2\n  rotate: false\n  xy: 1, 1\n  size: 4, 4\n  orig: 4, 4\n  offset: 0, 0\n"
            "  index: -1\n")

    def test_loose_pictures(self):
        os.makedirs("art/hero")
        sizes = np.random.default_rng(3).integers(1, 30, (60, 2))
        art = {f"hero/{i}.png": noise(*size, i) for i, size in enumerate(sizes)}
        art["twin.png"] = art["hero/0.png"]
        for name, picture in art.items():
            save(f"art/{name}", picture)
        tilebake("pack", "art", "-o", "out", "--max-size", 100)
        for descriptor in map(load, Path("out").glob("*.json")):
            page = pixels("out/" + descriptor["meta"]["image"])
            self.assertLessEqual(max(page.shape), 100)
            for name, entry in descriptor["frames"].items():
                x, y, w, h = entry["frame"].values()
                padded = np.pad(art.pop(name), ((1, 1), (1, 1), (0, 0)), "edge")
                assert_array_equal(page[y - 1:y + h + 1, x - 1:x + w + 1], padded)
        self.assertEqual(art, {})


class WithoutArt(ScratchTest):
    def test_tile_ids_stay_and_pass_the_check(self):
        cells = self.write("grid.csv", "0,1,1\n2,-1,7\n").read_text()
        tilebake("convert", "grid.csv", "grid.tmx")
        self.assertEqual(tilebake("pack", "grid.tmx", "-o", "out", "--verify").stderr, "")
        tilebake("convert", "out/grid.tmx", "back.csv")
        self.assertEqual((self.dir / "back.csv").read_text(), cells)
        tilebake("check", "grid.tmx", "out", "--strict")


if __name__ == "__main__":
    unittest.main()
