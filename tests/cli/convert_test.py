"""`tilebake convert` and `tilebake info`, as a user runs them."""

import json
import os
import random
import unittest
from pathlib import Path

import tiled_json
from harness import CASES, ScratchTest, run, tilebake, writable_copy
from PIL import Image


class ConvertTest(ScratchTest):
    def setUp(self):
        super().setUp()
        writable_copy(CASES / "23-template-firstgid", self.dir / "game")

    def test_paths_name_the_same_files_from_another_folder(self):
        Path("elsewhere/deep").mkdir(parents=True)
        Path("link").symlink_to("elsewhere/deep")
        for out in ("out/levels/a.JSON", "link/a.json", "game/tpl/a.json"):
            tilebake("convert", "game/map.tmx", out)
            source = json.loads(Path(out).read_text())["tilesets"][1]["source"]
            self.assertTrue((Path(out).parent / source).samefile("game/props.tsx"), out)
            tilebake("convert", out, "back/a.tmx", "--embed-tilesets")
            self.assertIn('source="../game/props.png"', Path("back/a.tmx").read_text())

    def test_bad_input_leaves_the_output_as_it_was(self):
        self.write("out.tmj", "precious")
        self.write("bad.tmx", "<map>\n <layer>\n</map>")
        said = tilebake("convert", "bad.tmx", "out.tmj", status=2).stderr
        self.assertEqual(said, "bad.tmx:3:3: error: mismatched tag\n")
        self.assertEqual(Path("out.tmj").read_text(), "precious")
        self.assertEqual(sorted(os.listdir()), ["bad.tmx", "game", "out.tmj"])

    def test_an_unchanged_output_keeps_its_time(self):
        tilebake("convert", "game/map.tmx", "a.tmj")
        os.utime("a.tmj", (1, 1))
        tilebake("convert", "game/map.tmx", "a.tmj")
        self.assertEqual(os.stat("a.tmj").st_mtime, 1)
        tilebake("convert", "game/map.tmx", "a.tmj", "--minify")
        self.assertNotIn("\n", Path("a.tmj").read_text())

    def test_a_missing_tileset_is_a_warning_until_it_is_needed(self):
        os.remove("game/tiles.tsx")
        said = tilebake("convert", "game/map.tmx", "a.tmj").stderr
        self.assertIn("game/map.tmx:3:2: warning: tileset game/tiles.tsx: cannot open", said)
        said = tilebake("convert", "game/map.tmx", "b.tmj", "--embed-tilesets", status=2).stderr
        self.assertIn("game/map.tmx:3:2: error: tileset game/tiles.tsx", said)

    def test_tiled_reads_each_encoding_whatever_the_threads(self):
        numbers = random.Random(1)
        rows = [[numbers.randrange(-1, 4) for _ in range(301)] for _ in range(250)]
        self.write("big.csv", "".join(",".join(map(str, row)) + "\n" for row in rows))
        tilebake("convert", "big.csv", "big.tmx", "--tileset", "game/tiles.tsx")
        for encoding in ("csv", "xml", "base64", "zlib", "gzip", "zstd"):
            for name in ("a.tmx", "a.tmj"):
                tilebake("convert", "big.tmx", name, "--encoding", encoding, "-j", "3")
                tilebake("convert", "big.tmx", "b" + name, "--encoding", encoding, "-j1")
                self.assertEqual(Path(name).read_bytes(), Path("b" + name).read_bytes())
                run("tiled", "--export-map", "csv", name, "tiled.csv")
                self.assertEqual(Path("tiled.csv").read_text(), Path("big.csv").read_text())

    def test_a_csv_goes_back_into_its_map_in_place(self):
        path = self.write("m.tmx", (CASES / "12-doctype" / "map.tmx").read_bytes())
        before = path.read_text()
        self.write("m.csv", "1;-1\r\n3;2\r\n")
        tilebake("convert", "m.csv", "m.tmx", "--like", "m.tmx")
        self.assertEqual(path.read_text(), before.replace("0,3", "4,3"))

    def test_a_csv_takes_a_sheet_or_no_art(self):
        self.write("g.csv", "0,5\n")
        said = tilebake("convert", "g.csv", "g.tmj", "--tileset", "game/tiles.png", status=2).stderr
        self.assertIn("--tile WxH", said)
        tilebake("convert", "g.csv", "g.tmj", "--tileset=game/tiles.png", "--tile=9", status=2)
        said = tilebake("convert", "g.csv", "g.tmj", "--tileset=game/tiles.png", "--tile=4").stderr
        self.assertIn("g.csv:1:2: warning: the tileset has no tile 5", said)
        self.assertEqual(tiled_json.load(Path("g.tmj"))["tilesets"][0]["image"], "game/tiles.png")
        tilebake("convert", "g.csv", "bare.tmx", "--tile", "3x5")
        run("tiled", "--export-map", "json", "bare.tmx", "bare.json")
        bare = tiled_json.load(Path("bare.json"))
        self.assertEqual((bare["tileheight"], bare["layers"][0]["data"]), (5, [1, 6]))

    def test_a_finite_map_looks_like_the_infinite_one(self):
        for grid in (
            'orientation="orthogonal"',
            'orientation="isometric"',
            'orientation="oblique" skewx="2"',
            'orientation="staggered" staggeraxis="y" staggerindex="odd"',
            'orientation="hexagonal" hexsidelength="2" staggeraxis="x" staggerindex="even"',
        ):
            self.write(
                "game/far.tmx",
                f'<map {grid} width="9" height="7" tilewidth="8" tileheight="4" infinite="1">'
                '<tileset firstgid="1" source="tiles.tsx"/><layer><data encoding="csv">'
                f'<chunk x="-8" y="-8" width="8" height="8">{"0," * 9}1,{"0," * 53}2</chunk>'
                '</data></layer><objectgroup><object gid="3" x="-12" y="-12"/></objectgroup>'
                '<imagelayer offsetx="-10" offsety="-14"><image source="props.png"/></imagelayer>'
                "</map>",
            )
            tilebake("convert", "game/far.tmx", "near.tmj", "--finite")
            near = tiled_json.load(Path("near.tmj"))
            self.assertEqual(len(near["layers"][0]["data"]), near["width"] * near["height"])
            self.assertEqual((near["infinite"], min(near["width"], near["height"])), (False, 7))
            pictures = []
            for name in ("game/far.tmx", "near.tmj"):
                tilebake("render", name, "a.png", "--region=-200,-200,400,400")
                picture = Image.open("a.png").convert("RGBA")
                pictures.append(picture.crop(picture.getchannel("A").getbbox()).tobytes())
            self.assertEqual(pictures[0], pictures[1], grid)

    def test_misuse_names_the_cause(self):
        for arguments, cause in [
            (["convert", "game/map.tmx"], "too few arguments"),
            (["convert", "game/map.tmx", "a.tmj", "--encoding", "lz4"], "takes one of csv|"),
            (["convert", "game/map.tmx", "a.tmj", "--encoding"], "--encoding needs a value"),
            (["convert", "game/map.tmx", "a.tmj", "--shiny"], "unknown option --shiny"),
            (["convert", "game/map.tmx", "a.tmj", "-j", "0"], "from 1 to 256"),
            (["convert", "game/map.tmx", "a.doc"], "end it in .tmx, .tmj, .json, .csv or .h"),
            (["convert", "game/map.tmx", "a.png"], "`tilebake render` draws a map"),
            (["convert", "game/map.tmx", "a.csv"], "has no tile layer"),
            (["convert", "game/tiles.tsx", "a.csv"], "only a map"),
            (["convert", "game/map.tmx", "a.tmj", "--like", "game/map.tmx"], "this is no CSV"),
            (["info", "game"], "this is a folder"),
            (["frobnicate"], 'unknown command "frobnicate"'),
        ]:
            self.assertIn(cause, tilebake(*arguments, status=2).stderr)
        self.assertEqual(os.listdir(), ["game"])

    def test_info(self):
        info = json.loads(tilebake("info", "game/map.tmx", "--json").stdout)
        self.assertEqual((info["width"], info["tileheight"], info["version"]), (2, 4, "1.8"))
        self.assertEqual([t["name"] for t in info["tilesets"]], ["tiles", "props"])
        self.assertEqual(info["layers"][0]["objects"], 1)
        self.assertIn(
            'tilelayer "floor": id 1, width 2, height 2, tiles 2, encoding csv\n',
            tilebake("info", CASES / "12-doctype" / "map.tmx").stdout,
        )
        self.assertIn(
            '  class "glow": propertytype Glow\n    color "hue": value #ff102030\n',
            tilebake("info", CASES / "28-class-member-types" / "map.tmx").stdout,
        )
        self.assertIn('template "lamp": width 4', tilebake("info", "game/tpl/lamp.tx").stdout)
        self.assertIn("tilecount 4, columns 2", tilebake("info", "game/props.tsx").stdout)


if __name__ == "__main__":
    unittest.main()
