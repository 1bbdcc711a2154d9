"""After `tilebake repair`, Tiled draws the maps as it did before their sheet changed."""

import json
import unittest
from pathlib import Path

from harness import ScratchTest, run, tilebake
from PIL import Image
from small_maps import GRASS, cells, layer, objects, parse, sheet, tileset, tmx

RECORDS = """<tile id="5" type="Wall"><animation><frame tileid="9" duration="1"/></animation></tile>
<wangsets><wangset name="w" type="corner" tile="6"><wangcolor name="c" color="#ff0000" tile="-1"/>
<wangtile tileid="13" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>
"""
SAND = '<tileset firstgid="17" source="sand.tsx"/>'
ROWS = [[1, 5, 0x80000007], [15, 17, 23]]
MAPS = ["map.tmx", "embedded.tmx", "packed.json"]


def picture(name):
    run("tmxrasterizer", name, ".drawn.png")
    return Image.open(".drawn.png").tobytes()


def snapshot():
    return {path: path.read_bytes() for path in Path().glob("[a-z]*")}


class Repair(ScratchTest):
    def setUp(self):
        super().setUp()
        sheet("grass.png", 4, 4)
        sheet("sand.png", 3, 3)
        self.write("grass.tsx", tileset(content=RECORDS))
        self.write("sand.tsx", tileset("sand", 3, 3))
        self.write("bush.tx", f'<template>{GRASS}<object gid="11"/></template>')
        things = objects('<object id="1" template="bush.tx" x="4" y="9"/>',
                         '<object id="2" gid="13" x="14" y="15"/>')  # fmt: skip
        self.write("map.tmx", tmx(GRASS, SAND, layer(ROWS), things))
        tilebake("convert", "map.tmx", "embedded.tmx", "--embed-tilesets", "--detach-templates")
        tilebake("convert", "map.tmx", "packed.json", "--encoding", "zlib")

    def test_a_sheet_of_another_size(self):
        before = [picture(name) for name in MAPS]
        for size in (6, 4), (6, 7), (3, 5):
            with self.subTest(size):
                sheet("grass.png", *size)
                tilebake("repair", ".", "--in-place")
                self.assertEqual([picture(name) for name in MAPS], before)
                tilebake("check", ".", "--strict")
        self.assertEqual(tilebake("repair", ".", "-i").stdout, "nothing needs repair\n")

    def test_what_changes(self):
        sheet("grass.png", 6, 4)
        before = snapshot()
        listed = tilebake("repair", ".").stdout
        self.assertEqual(snapshot(), before)
        self.assertIn('grass.tsx: "grass" goes from 16 tiles in 4 columns to 24 in 6; 4 ', listed)
        self.assertIn("nothing was written", listed)
        tilebake("repair", ".", "--in-place")
        self.assertEqual(cells(parse("map.tmx")), [[1, 7, 0x80000009], [21, 25, 31]])
        self.assertNotIn("gid", parse("map.tmx").find(".//object").attrib)
        self.assertEqual(parse("bush.tx").find("object").get("gid"), "15")
        root = parse("grass.tsx")
        self.assertEqual([root.find(f".//{tag}").get(key) for tag, key in
                          (("tile", "id"), ("frame", "tileid"), ("wangset", "tile"),
                           ("wangcolor", "tile"), ("wangtile", "tileid"))],
                         ["7", "13", "8", "-1", "19"])  # fmt: skip
        self.assertEqual(snapshot()[Path("sand.tsx")], before[Path("sand.tsx")])

    def refuses(self, words, *arguments):
        before = snapshot()
        self.assertIn(words, tilebake("repair", "--in-place", *arguments, status=2).stderr)
        self.assertEqual(snapshot(), before)

    def test_it_does_all_or_nothing(self):
        sheet("grass.png", 2, 4)
        self.refuses('tile 10 of "grass", which would now lie outside', ".")
        sheet("grass.png", 6, 4)
        self.refuses("grass.tsx: error: this file has to change too", "map.tmx", "bush.tx")
        self.refuses("bush.tx: error: this file has to change too", "map.tmx", "grass.tsx")
        self.refuses("none of the files has or uses", ".", "--tileset", "typo.tsx")
        self.refuses("needs the tileset", ".", "--columns", "4")
        self.write("zz.tmx", "<map")
        self.refuses("zz.tmx:1", ".")

    def test_a_tileset_is_repaired_without_maps_only_on_request(self):
        sheet("grass.png", 6, 4)
        self.refuses("grass.tsx: error: its maps would be scrambled", "grass.tsx", "bush.tx")
        tilebake("repair", "grass.tsx", "--tileset", "grass.tsx", "--in-place")
        self.assertEqual(parse("grass.tsx").get("columns"), "6")
        sheet("grass.png", 6, 5)
        tilebake("repair", "grass.tsx", "--in-place")
        self.assertEqual(parse("grass.tsx").get("tilecount"), "30")

    def test_a_map_that_was_left_out(self):
        before = picture("packed.json")
        sheet("grass.png", 6, 4)
        tilebake("repair", "map.tmx", "grass.tsx", "bush.tx", "--in-place")
        self.assertNotEqual(picture("packed.json"), before)
        tilebake("repair", "packed.json", "--tileset", "grass.tsx", "--columns", 4, "--in-place")
        self.assertEqual(picture("packed.json"), before)

    def test_an_id_table(self):
        before = [picture(name) for name in MAPS]
        image = Image.open("grass.png")
        image.transpose(Image.FLIP_TOP_BOTTOM).save("grass.png")
        rows = "".join(f"{old};{(3 - old // 4) * 4 + old % 4}\r\n" for old in range(16))
        self.write("moves.csv", f"\ufeffOld;New\r\n{rows}\r\n")
        done = tilebake("repair", ".", "--tileset", "grass", "--table", "moves.csv", "--in-place")
        self.assertEqual(done.stderr, "")
        self.assertEqual([picture(name) for name in MAPS], before)
        self.assertEqual(parse("grass.tsx").find("tile").get("id"), "9")

    def test_a_heading_and_notes_in_an_id_table(self):
        self.write("moves.csv", "New id\tOld id\tWhat\n1\t0\tthe pond\n")
        tilebake("repair", "map.tmx", "--tileset", "grass", "--table", "moves.csv", "--in-place")
        self.assertEqual(cells(parse("map.tmx"))[0][0], 2)

    def test_a_sheet_that_cannot_be_measured(self):
        self.write("art.svg", "<svg/>")
        self.write("art.tsx", tileset("art").replace(".png", ".svg"))
        self.assertIn("warning: image art.svg", tilebake("repair", ".").stderr)
        Path("sand.png").unlink()
        self.refuses("image sand.png", ".")

    def test_the_table_that_pack_writes(self):
        before = picture("embedded.tmx")
        self.write("other.tmx", tmx(GRASS, SAND, layer([[1, 2, 17], [0, 0, 0]])))
        other = picture("other.tmx")
        for packed in "map.tmx", "embedded.tmx":
            with self.subTest(packed):
                tilebake("convert", "map.tmx", "late.tmx", "--detach-templates")
                tilebake("pack", packed, "-o", f"_{packed}", "--name", "atlas")
                tilebake("repair", "late.tmx", "--table", f"_{packed}/atlas-ids.json", "--in-place")
                self.assertEqual(picture("late.tmx"), before)
                self.assertEqual(len(parse("late.tmx").findall("tileset")), 1)
        tilebake("repair", "other.tmx", "--table", "_map.tmx/atlas-ids.json", "--in-place")
        self.assertEqual(picture("other.tmx"), other)
        self.assertEqual([item.get("source") for item in parse("other.tmx").iter("tileset")],
                         ["grass.tsx", "_map.tmx/atlas-8x8.tsx"])  # fmt: skip
        table = json.loads(Path("_map.tmx/atlas-ids.json").read_text())
        self.write("moved.json", json.dumps(dict(table, maps={"gone.tmx": {}})))
        self.refuses("must lie beside the packed maps", "late.tmx", "--table", "moved.json")
        faults = {"not the id table": {"type": "map"}, "only \"version\" 1": {"version": 2},
                  "several tilesets": {"tilesets": table["tilesets"] * 2},
                  "needs a": {"tilesets": [{}]}, "gone.tmx": {"maps": {"gone.tmx": []}},
                  "old id": {"tilesets": [{"name": "grass", "gids": {"x": 1}}]},
                  "this gid": {"tilesets": [{"name": "grass", "gids": {"0": 999}}]}}  # fmt: skip
        for words, fault in faults.items():
            faulty = self.write("_map.tmx/faulty.json", json.dumps({**table, **fault}))
            self.refuses(words, "map.tmx", "--table", faulty)
        for old, gid in [("1x", 1), ("-1", 1), (2**32, 1), (0, "1"), (0, 0), (0, 2**28), (0, 1.5)]:
            fault = {"tilesets": [{"name": "grass", "gids": {old: gid}}]}
            faulty = self.write("_map.tmx/faulty.json", json.dumps({**table, **fault}))
            self.refuses("a tile's old id, with its new gid", "map.tmx", "--table", faulty)

    def test_an_empty_cell_gets_no_advice_that_is_meant_for_maps(self):
        self.write("gap.csv", "0,5\n,0\n")
        said = tilebake("repair", ".", "--tileset", "x", "--table", "gap.csv", status=2).stderr
        self.assertRegex(said, r"row 2, column 1 is empty\n$")

    def test_faulty_id_tables(self):
        self.write("grass.tsx", tileset(content='<tile id="1"/>\n<tile id="2"/>'))
        tables = {"0,1\n0,2\n": "t.csv:2:1: error: tile 0 has been given id 1 already",
                  "0,1,2\n": "two columns", "": "this has 0", "0,-1\n": "must be from 0",
                  "0,1\n2,x\n": "t.csv:2:2", "0,16\n": "outside the sheet",
                  "1,2\n": "would both get id 2"}  # fmt: skip
        for text, words in tables.items():
            with self.subTest(text):
                self.write("t.csv", text)
                self.refuses(words, ".", "--tileset", "grass.tsx", "--table", "t.csv")
        self.refuses("which one it is for", ".", "--table", "t.csv")


if __name__ == "__main__":
    unittest.main()
