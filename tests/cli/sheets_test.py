"""split, extrude and tilify."""

import json
import os
import shlex
import unittest
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
from harness import CASES, ScratchTest, run, tilebake, writable_copy
from numpy.testing import assert_array_equal
from pictures import pixels
from PIL import Image
from sheets import map_xml, noise, save, save_indexed, sheet_xml

COLORS = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 0, 255)]
ONE_SIDED = (CASES / "14-margin-one-side/sheet.png", "--tile", 4, "--margin", 2, "--spacing", 1)
LEFTOVER = (CASES / "15-leftover-pixels/sheet.png", "--tile", "4x4")


def drawn(path):
    tilebake("render", path, "drawn.png")
    return pixels("drawn.png")


def colors_of(rgba):
    return {tuple(pixel) for pixel in rgba.reshape(-1, 4)}


class Split(ScratchTest):
    def test_margin_counts_once_and_leftovers_are_noted(self):
        for folder, sheet in (("a", ONE_SIDED), ("b", LEFTOVER)):
            done = tilebake("split", *sheet, "-o", folder)
            self.assertEqual(done.stdout, "4 tiles\n")
            self.assertEqual("leftover" in done.stderr, sheet is LEFTOVER)
            for tile, color in enumerate(COLORS):
                assert_array_equal(pixels(f"{folder}/{tile}.png"), np.full((4, 4, 4), color))

    def test_tiles_of_an_earlier_run_are_named_and_stay(self):
        save("s.png", noise(16, 16))
        for name in "notes.txt", "007.png", "9-big.png":
            self.write(f"out/{name}", "mine")
        for _ in range(2):
            self.assertEqual(tilebake("split", "s.png", "--tile", 4, "-o", "out").stderr, "")
        said = tilebake("split", "s.png", "--tile", 8, "-o", "out").stderr
        self.assertRegex(said, r"^out: warning: 12 tiles, from 4.png to 15.png, were here.*\n$")
        self.assertEqual(len(os.listdir("out")), 19)

    def test_an_empty_tile_of_a_wang_set_is_not_skipped(self):
        save("s.png", np.hstack([noise(4, 4), np.zeros((4, 8, 4), np.uint8)]))
        wang = ('<wangsets><wangset name="w" tile="-1"><wangtile tileid="2" '
                'wangid="0,0,0,0,0,0,0,0"/></wangset></wangsets>')
        self.write("s.tsx", sheet_xml("s.png", wang, attributes=""))
        tilebake("split", "s.tsx", "-o", "out", "--skip-empty", "--tileset", "c.tsx")
        self.assertEqual(sorted(os.listdir("out")), ["0.png", "2.png", "c.tsx"])

    def test_pads_and_skips_empty_tiles(self):
        sheet = noise(12, 4)
        sheet[:, 4:8] = 0
        save("s.png", sheet)
        tilebake("split", "s.png", "-o", "out", "--tile", 4, "--extrude", 2, "--skip-empty")
        self.assertEqual(sorted(os.listdir("out")), ["0.png", "2.png"])
        padded = np.pad(sheet[:, 8:], ((2, 2), (2, 2), (0, 0)), "edge")
        assert_array_equal(pixels("out/2.png"), padded)

    def test_the_collection_draws_as_the_keyed_sheet_did(self):
        sheet = noise(12, 4)
        sheet[0, 0] = sheet[:, 4:8] = (255, 0, 255, 255)
        save("s.png", sheet)
        record = '<tile id="2"><animation><frame tileid="1" duration="9"/></animation></tile>'
        self.write("s.tsx", sheet_xml("s.png", record, "", key='trans="ff00ff"'))
        for border in (0, 1):
            options = ("--tileset", "s.tsx", "--skip-empty", "--extrude", border)
            self.assertEqual(tilebake("split", "s.tsx", "-o", "out", *options).stdout, "3 tiles\n")
            for name, source in (("a.tmx", "s.tsx"), ("b.tmx", "out/s.tsx")):
                self.write(name, map_xml(f'<tileset firstgid="1" source="{source}"/>', [1, 2, 3]))
            assert_array_equal(drawn("b.tmx"), drawn("a.tmx"))
            self.assertIsNone(ET.parse("out/s.tsx").find("image"))

    def test_bad_sizes_write_nothing(self):
        commands = (("split", "-o", "out"), ("extrude", "out/a.png"), ("tilify", "out/a.tmx"))
        for size, words in (("0x4", "--tile"), ("12x4", "larger than the sheet")):
            for command in commands:
                done = tilebake(command[0], LEFTOVER[0], *command[1:], "--tile", size, status=2)
                self.assertIn(words, done.stderr)
                self.assertEqual(os.listdir(), [])

    def test_never_overwrites_its_input(self):
        sheet = save("0.png", noise(8, 4))
        self.assertIn("input", tilebake("split", "0.png", "-o", ".", "--tile", 4, status=2).stderr)
        self.assertEqual(os.listdir(), ["0.png"])
        assert_array_equal(pixels("0.png"), sheet)


class Extrude(ScratchTest):
    def test_margin_counts_once(self):
        done = tilebake("extrude", ONE_SIDED[0], "out.png", *ONE_SIDED[1:])
        self.assertEqual(done.stdout, "margin 3, spacing 3\n")
        expected = np.zeros((17, 17, 4))
        for (y, x), color in zip(((2, 2), (2, 9), (9, 2), (9, 9)), COLORS):
            expected[y:y + 6, x:x + 6] = color
        assert_array_equal(pixels("out.png"), expected)

    def test_leftover_pixels_are_dropped(self):
        tilebake("extrude", LEFTOVER[0], "out.png", *LEFTOVER[1:])
        self.assertEqual(pixels("out.png").shape, (12, 12, 4))
        self.assertEqual(colors_of(pixels("out.png")), set(COLORS))

    def test_two_pixels(self):
        sheet = CASES / "29-extrude-two-pixels/sheet.png"
        tilebake("extrude", sheet, "out.png", "--tile", 3, "--extrude", 2)
        expected = np.full((7, 7, 4), (0, 0, 255, 255))
        expected[:3, :3] = (0, 255, 0, 128)
        expected[3, 3] = (255, 255, 0, 255)
        assert_array_equal(pixels("out.png"), expected)

    def test_an_indexed_sheet_keeps_its_palette(self):
        for colors in (9, 256):
            indices, palette = save_indexed("s.png", 9, 4, colors)
            tilebake("extrude", "s.png", "out.png", "--tile", 4, "--spacing", 1)
            with Image.open("out.png") as out:
                self.assertEqual(out.getpalette()[:len(palette)], palette)
                assert_array_equal(np.array(out)[:, 7:], np.pad(indices[:, 5:], 1, "edge"))
            self.assertEqual(pixels("out.png")[0, 6, 3], 0)

    def test_a_tileset_is_not_padded_twice(self):
        save("s.png", noise(8, 8))
        self.write("s.tsx", sheet_xml("s.png", attributes=""))
        for source, target, border in (("s", "a", 1), ("a", "b", 1), ("b", "c", 3)):
            tilebake("extrude", f"{source}.tsx", f"{target}.tsx", "--extrude", border)
            root = ET.parse(f"{target}.tsx").getroot()
            self.assertEqual(int(root.get("margin")), border)
            self.assertEqual(int(root.get("spacing")), 2 * border)
        assert_array_equal(pixels("b-extruded.png"), pixels("a-extruded.png"))

    def test_templates_follow_their_tilesets(self):
        writable_copy(CASES / "23-template-firstgid", self.dir / "in")
        before = drawn("in/map.tmx")
        tilebake("extrude", "in/map.tmx", "out/map.tmj")
        os.rename("in", "gone")
        assert_array_equal(drawn("out/map.tmj"), before)
        self.assertIn('"template"', Path("out/map.tmj").read_text())

    def test_parts_of_a_picture_move_to_an_atlas(self):
        sheet = save("s.png", noise(9, 4))
        tiles = "".join(f'<tile id="{x}" x="{x}" y="0" width="4" height="4"><image source="s.png"/>'
                        "</tile>" for x in (0, 4, 7))
        tileset = f'<tileset firstgid="1" name="c" tilewidth="4" tileheight="4">{tiles}</tileset>'
        self.write("m.tmx", map_xml(tileset, [5, 1]))
        tilebake("extrude", "m.tmx", "out/m.tmx")
        assert_array_equal(drawn("out/m.tmx"), drawn("m.tmx"))
        padded = np.pad(sheet[:, :4], ((1, 1), (1, 1), (0, 0)), "edge")
        assert_array_equal(pixels("out/m-c-extruded.png")[:6, :6], padded)

    def test_a_margin_as_wide_as_a_tile(self):
        sheet = save("s.png", noise(12, 12))
        done = tilebake("extrude", "s.png", "out.png", "--tile", 4, "--margin", 4)
        self.assertIn("1 by 1 tiles", done.stderr)
        assert_array_equal(pixels("out.png")[5:-5, 5:-5], sheet[4:8, 4:8])

    def test_in_place_twice(self):
        save("s.png", noise(8, 4))
        self.write("m.tmx", map_xml(sheet_xml("s.png"), [2, 1]))
        before = drawn("m.tmx")
        for _ in range(2):
            tilebake("extrude", "m.tmx", "m.tmx")
            assert_array_equal(drawn("m.tmx"), before)
        assert_array_equal(pixels("s.png"), noise(8, 4))

    def test_only_a_used_missing_image_is_an_error(self):
        save("s.png", noise(8, 4))
        tilesets = sheet_xml("s.png") + sheet_xml("lost.png", attributes='firstgid="9"')
        self.write("unused.tmx", map_xml(tilesets, [1]))
        self.write("used.tmx", map_xml(tilesets, [9]))
        self.assertIn("lost.png", tilebake("extrude", "used.tmx", "out/m.tmx", status=2).stderr)
        self.assertFalse(Path("out").exists())
        self.assertIn("warning", tilebake("extrude", "unused.tmx", "out/m.tmx").stderr)

    @unittest.skipUnless(os.environ.get("TILE_EXTRUDER"), "TILE_EXTRUDER names no command")
    def test_equals_tile_extruder(self):
        random = np.random.default_rng(5)
        for _ in range(16):
            width, height, columns, rows = random.integers(1, 6, 4)
            margin, spacing, border = *random.integers(0, 3, 2), random.integers(1, 4)
            width, height = width + 2, height + 2
            shape = [2 * margin + n * (side + spacing) - spacing
                     for n, side in ((rows, height), (columns, width))]
            save("s.png", random.integers(0, 256, (*shape, 4), dtype=np.uint8))
            run(*shlex.split(os.environ["TILE_EXTRUDER"]), "-i", "s.png", "-o", "theirs.png",
                "-w", width, "-h", height, "-m", margin, "-s", spacing, "-e", border)
            tilebake("extrude", "s.png", "ours.png", "--tile", f"{width}x{height}",
                     "--margin", margin, "--spacing", spacing, "--extrude", border)
            with Image.open("ours.png") as ours, Image.open("theirs.png") as theirs:
                assert_array_equal(np.array(ours.convert("RGBA")), np.array(theirs.convert("RGBA")))


class Tilify(ScratchTest):
    def tile_count(self, picture, *options):
        save("level.png", picture)
        tilebake("tilify", "level.png", "out/level.tmj", *options)
        height, width, _ = picture.shape
        assert_array_equal(drawn("out/level.tmj")[:height, :width], picture)
        tilesets = json.loads(Path("out/level.tmj").read_text())["tilesets"]
        return sum(tileset["tilecount"] for tileset in tilesets)

    def test_folds_the_eight_symmetries(self):
        tiles = [noise(4, 4, seed) for seed in range(7)] + [np.zeros((4, 4, 4), np.uint8)]
        picture = np.vstack([
            np.hstack([np.rot90(side, turns) for side in (tile, tile[::-1]) for turns in range(4)])
            for tile in tiles
        ])
        self.assertEqual(self.tile_count(picture, "--tile", 4), 7)
        self.assertEqual(self.tile_count(picture, "--tile", 4, "--no-flips", "--extrude", 1), 56)

    def test_oblong_tiles_are_only_mirrored(self):
        tile = noise(6, 3)
        picture = np.hstack([tile, tile[::-1], tile[:, ::-1], tile[::-1, ::-1]])
        self.assertEqual(self.tile_count(picture, "--tile", "6x3"), 1)

    def test_partial_tiles_lose_nothing(self):
        self.assertEqual(self.tile_count(noise(9, 6), "--tile", 4), 6)

    def test_an_empty_picture_has_no_tiles(self):
        self.assertEqual(self.tile_count(np.zeros((4, 8, 4), np.uint8), "--tile", 4), 0)


if __name__ == "__main__":
    unittest.main()
