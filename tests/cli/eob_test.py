"""eob list, extract and view."""

import hashlib
import json
import struct
import unittest
import xml.etree.ElementTree as ElementTree
from pathlib import Path

from eob import DUNGEON, MADE_UP, GameTest, members, pak, picture, stored, unpack, widened
from harness import BUILD, SAMPLES, SOURCE, run, tilebake
from jobs import contents

GAME = members(MADE_UP)


def planes(pixels, group):
    """Five bit planes for each `group` pixels."""
    return bytes(
        sum((pixels[at + x] >> plane & 1) << (7 - x) for x in range(8))
        for start in range(0, len(pixels), group)
        for plane in range(5)
        for at in range(start, start + group, 8)
    )


class List(GameTest):
    def test_kinds_sizes_and_compression(self):
        text = tilebake("eob", "list", MADE_UP, "--json").stdout
        listed = {member["name"]: member for member in json.loads(text)}
        self.assertEqual(list(listed), list(GAME))
        self.assertEqual(listed["WORDS.CPS"], {
            "name": "WORDS.CPS", "archive": "EOBDATA2.PAK", "kind": "picture", "size": 14398,
            "compression": "lzw-12", "unpacked_size": 64000})
        self.assertEqual(listed["STONE.DAT"]["kind"], "decorations")
        self.assertRegex(tilebake("eob", "list", MADE_UP).stdout, "RUNS.CPS +picture +45148 +rle")

    def test_other_programs_files_are_not_damaged_members(self):
        game = self.loose_game({"ITEM.DAT": b"\1\0xx", "AUTORUN.INF": "[autorun]\r\n" * 9,
                                "EYE.PAK": b"\xff" * 40, "NEW8P.FNT": b"\6\0\0\5\x0e\0"})
        listed = json.loads(tilebake("eob", "list", game, "--json").stdout)
        self.assertEqual([member["kind"] for member in listed], ["other"] * 4)

    def test_a_source_that_is_no_game(self):
        (self.dir / "empty").mkdir()
        self.assertIn("no files", tilebake("eob", "list", "empty", status=2).stderr)
        self.write("X.PAK", "text, not an archive")
        self.assertIn("not a PAK", tilebake("eob", "list", "X.PAK", status=2).stderr)
        self.assertIn("not a PAK", tilebake("eob", "list", ".", status=2).stderr)

    def test_a_game_has_100_levels_at_most(self):
        levels = [(f"LEVEL{number}.INF", GAME["LEVEL1.INF"]) for number in range(1, 102)]
        tilebake("eob", "list", self.write("A.PAK", pak(levels[:100] * 2)))
        done = tilebake("eob", "list", self.write("A.PAK", pak(levels)), status=2)
        self.assertIn("more levels than the limit of 100", done.stderr)


class Extract(GameTest):
    def test_pictures_keep_their_indices_and_get_their_palettes(self):
        self.assertEqual(tilebake("eob", "extract", MADE_UP, "-o", "x").stderr, "")
        palettes = {"PLAYFLD": GAME["EOBPAL.COL"], "OWNPAL": GAME["OWNPAL.CPS"][10:778],
                    "STONE1": GAME["STONE.PAL"], "DOOR": GAME["STONE.PAL"]}
        for stem, palette in palettes.items():
            image = picture(f"x/{stem}.CPS.png")
            self.assertEqual(image.tobytes(), unpack(GAME[f"{stem}.CPS"]))
            self.assertEqual(image.getpalette(), widened(palette))
        self.assertEqual(Path("x/NOTE.TXT").read_bytes(), GAME["NOTE.TXT"])
        door = picture("x/cutouts/DOOR.CPS/door_x136_y152_56x47.png")
        self.assertEqual(door.tobytes(),
                         picture("x/DOOR.CPS.png").crop((136, 152, 192, 199)).tobytes())
        self.assertEqual(door.convert("RGBA").getchannel("A").tobytes(),
                         bytes(255 if index else 0 for index in door.tobytes()))

    def test_any_number_of_cores_gives_the_same(self):
        tilebake("eob", "extract", MADE_UP, "-o", "one", "-j", 1)
        tilebake("eob", "extract", MADE_UP, "-o", "four", "-j", 4)
        self.assertEqual(contents("one"), contents("four"))

    def test_raw(self):
        tilebake("eob", "extract", MADE_UP, "-o", "x", "--raw")
        self.assertEqual(contents("x"), GAME)

    def test_assembled_faces_are_those_of_the_view(self):
        tilebake("eob", "extract", DUNGEON, "-o", "x")
        self.write("wall.csv", "2\n0\n")
        tilebake("eob", "view", DUNGEON, "v.png", "--map", "wall.csv", "--at", "0,1,N")
        self.assertEqual(picture("x/cutouts/KEEP.VMP/wall-2_front-1.png").tobytes(),
                         picture("v.png").crop((24, 8, 152, 104)).tobytes())

    def test_grey_ramp_and_palette_option(self):
        self.write("A.CPS", GAME["PLAIN.CPS"])
        self.assertIn("grey ramp", tilebake("eob", "extract", "A.CPS", "-o", "x").stderr)
        self.assertEqual(picture("x/A.CPS.png").getpalette()[-6:], [254] * 3 + [255] * 3)
        self.write("p.col", GAME["STONE.PAL"])
        done = tilebake("eob", "extract", "A.CPS", "-o", "x", "--palette", "p.col")
        self.assertEqual(done.stderr, "")
        self.assertEqual(picture("x/A.CPS.png").getpalette(), widened(GAME["STONE.PAL"]))
        tilebake("eob", "extract", MADE_UP, "-o", "y", "--palette", "stone.pal")
        self.assertEqual(picture("y/OWNPAL.CPS.png").getpalette(), widened(GAME["STONE.PAL"]))

    def test_palettes_by_name(self):
        colors = {name: bytes([i]) * 768 for i, name in
                  enumerate(["palette1.pal", "FINALE_0.PAL", "Own.col", "EOBPAL.COL"])}
        pictures = dict(zip(["Street2.cps", "THANKS.CPS", "OWN.CMP", "DRAGON.CPS"],
                            colors.values()))
        game = self.loose_game(colors | {name: GAME["PLAIN.CPS"] for name in pictures})
        tilebake("eob", "extract", game, "-o", "x")
        for name, palette in pictures.items():
            self.assertEqual(picture(f"x/{name}.png").getpalette(), widened(palette))

    def test_damaged_members_do_not_stop_the_others(self):
        archive = pak([("BAD.CPS", GAME["DOOR.CPS"][:900]), ("GOOD.CPS", GAME["DOOR.CPS"]),
                       ("CUT.TXT", b"123456"), ("GONE.TXT", b"123")])
        self.write("A.PAK", archive[:-5])
        messages = tilebake("eob", "extract", "A.PAK", "-o", "x", status=2).stderr
        self.assertRegex(messages, r"A.PAK\(BAD.CPS\): offset \d+: error: .* ends early")
        self.assertIn(f"A.PAK(CUT.TXT): offset {len(archive) - 9}: error", messages)
        self.assertEqual(sorted(contents("x")), ["GOOD.CPS.png", "tilebake-eob.json"])

    def test_each_kind_of_member_can_be_damaged(self):
        files = members(DUNGEON)
        for name, data in files.items():
            game = self.loose_game(files | {name: data[:60]})
            messages = tilebake("eob", "extract", game, "-o", name, status=2).stderr
            self.assertRegex(messages, name + r": offset \d+: error")
            self.assertIn("1 of 9 members", messages)
            if name != "KEEP.PAL":
                self.assertIn(name, tilebake("eob", "view", game, "v.png", status=2).stderr)

    def test_a_script_gives_its_levels_palette(self):
        files = members(DUNGEON)
        inf = unpack(files["LEVEL1.INF"])
        script = b"\xe3xSCENE\0"
        second = inf[:-5] + struct.pack("<HB", len(inf) - 2 + len(script), 0xFF) + script + b"\0\0"
        game = self.loose_game(files | {
            "LEVEL2.INF": second.replace(b"KEEP\0", b"MOAT\0"), "MOAT.PAL": GAME["STONE.PAL"],
            "SCENE.CPS": GAME["PLAIN.CPS"], "ITEMS.CPS": GAME["PLAIN.CPS"]})
        tilebake("eob", "extract", game, "-o", "x")
        self.assertEqual(picture("x/SCENE.CPS.png").getpalette(), widened(GAME["STONE.PAL"]))
        self.assertEqual(picture("x/ITEMS.CPS.png").getpalette(), widened(files["KEEP.PAL"]))

    def test_a_picture_of_another_size_is_copied(self):
        self.write("TEXT.CPS", stored(b"words"))
        self.assertIn("copied as it is", tilebake("eob", "extract", "TEXT.CPS", "-o", "x").stderr)
        self.assertEqual(Path("x/TEXT.CPS").read_bytes(), stored(b"words"))

    def test_names_stay_inside_and_apart(self):
        self.write("A.PAK", pak([("../UP", b"1"), ("..\\UP", b"2"), ("x.txt", b"3"),
                                 ("X.TXT", b"4"), ("x.txt", b"3"), ("..", b"5"),
                                 ("\x1b[2J\xff", b"6")]))
        tilebake("eob", "extract", "A.PAK", "-o", "deep/x", "--raw")
        self.assertEqual([path.name for path in Path("deep").iterdir()], ["x"])
        self.assertEqual(sorted(path.read_bytes() for path in Path("deep/x").iterdir()),
                         [b"1", b"2", b"3", b"4", b"5", b"6"])
        self.assertNotIn("\x1b", tilebake("eob", "list", "A.PAK").stdout)

    def test_font(self):
        glyphs = b"".join(bytes([i, 0xC0, 0, 0]) for i in range(128))
        offsets = struct.pack("<128H", *range(0x104, 0x304, 4))
        self.write("F.FNT", b"\2\3" + offsets + bytes([2, 9]) + glyphs)
        tilebake("eob", "extract", "F.FNT", "-o", "x")
        sheet = picture("x/F.FNT.png")
        self.assertEqual(sheet.size, (144, 16))
        self.assertEqual(list(sheet.crop((9, 8, 18, 9)).tobytes()), [0, 1, 0, 0, 0, 0, 0, 1, 1])
        sheet.putpixel((0, 0), 1)
        sheet.save("x/F.FNT.png")
        done = tilebake("eob", "build", "x", "--base", "F.FNT", "-o", "out", status=2)
        self.assertIn("fonts cannot be written", done.stderr)

    def test_monsters_and_triggers(self):
        def name(text):
            return text.encode().ljust(12, b"\0")

        monster = struct.pack("<BBHBbBBBBHH", 0, 0, 5 * 32 + 3, 4, 2, 7, 0, 0, 0, 9, 0)
        body = (name("level1.maz") + name("stone") * 2 + b"\xff\0\xff\3" + bytes(5)
                + b"\2" + name("plain") + b"\xff" + name("") + b"\1\2\xff"
                + monster + b"\xff" * 14 * 29 + b"\0\0")
        inf = struct.pack("<H", len(body) + 2) + body + struct.pack("<HHBH", 1, 33, 8, 500)
        game = self.loose_game({key: GAME[key] for key in ["LEVEL1.MAZ", "PLAIN.CPS", "STONE.PAL"]}
                               | {"LEVEL1.DRO": inf})
        tilebake("eob", "extract", game, "-o", "x")
        found = [(o.get("x"), o.get("y"),
                  {p.get("name"): p.get("value") for p in o.iter("property")})
                 for o in ElementTree.parse("x/LEVEL1.MAZ.tmx").iter("object")]
        self.assertEqual(found[0], ("44", "44", {"flags": "8", "level": "1", "script": "500"}))
        self.assertEqual(found[1][:2], ("105", "169"))
        self.assertEqual([found[1][2][key] for key in ["type", "facing", "item1"]], ["7", "2", "9"])
        self.assertEqual(len(found), 2)
        self.assertEqual(len(list(Path("x/cutouts/PLAIN.CPS").glob("monster-*_80x88.png"))), 6)


class View(GameTest):
    def view(self, game, *options):
        tilebake("eob", "view", game, "v.png", *options)
        return picture("v.png")

    def test_view_and_frame(self):
        view = self.view(MADE_UP, "--level", 1, "--at", "3,5,N")
        self.assertEqual(hashlib.sha256(view.tobytes()).hexdigest(),
                         "5c85cbe769e7a955e3ecc7943109ccdb463f76f61bbed520a34ca27b3513c65d")
        self.assertEqual(view.getpalette(), widened(GAME["STONE.PAL"]))
        framed = self.view(MADE_UP, "--at", "3, 5, north", "--frame")
        self.assertEqual(framed.crop((0, 0, 176, 120)).tobytes(), view.tobytes())
        self.assertEqual(framed.tobytes()[320 * 120:], unpack(GAME["PLAYFLD.CPS"])[320 * 120:])

    def test_a_floor_plan_shows_as_its_level(self):
        tilebake("eob", "extract", MADE_UP, "-o", "x")
        at = ["--level", 4, "--at", "19,13,W"]
        self.assertEqual(self.view(MADE_UP, *at, "--map", "x/LEVEL4.MAZ.tmx").tobytes(),
                         self.view(MADE_UP, *at).tobytes())

    def test_a_grid_needs_only_a_wall_set(self):
        self.write("a.csv", "6,2,6\n2,0,4\n1,-1,1\n")
        self.write("a.tmx", '<map width="3" height="3" tilewidth="8" tileheight="8">'
                   '<tileset firstgid="11" source="gone.tsx"/><layer width="3" height="3">'
                   '<data encoding="csv">17,13,17,13,11,15,12,0,12</data></layer>'
                   '<layer width="3" height="3" visible="0">'
                   '<data encoding="csv">0,0,0,0,12,0,0,0,0</data></layer></map>')
        self.assertEqual(
            self.view(MADE_UP / "EOBDATA3.PAK", "--map", "a.tmx", "--at", "1,2,N").tobytes(),
            self.view(MADE_UP, "--map", "a.csv", "--walls", "stone", "--at", "1,2,N").tobytes())

    def test_an_infinite_grid_in_a_group(self):
        self.write("a.csv", "2,4\n0,1\n")
        self.write("a.tmx", '<map width="3" height="3" tilewidth="8" tileheight="8" infinite="1">'
                   '<tileset firstgid="1" source="gone.tsx"/><group><layer><data encoding="csv">'
                   '<chunk x="-2" y="-2" width="2" height="2">3,5,0,2</chunk></data></layer>'
                   '</group><objectgroup/></map>')
        self.assertEqual(self.view(DUNGEON, "--map", "a.tmx", "--at", "0,1,N"),
                         self.view(DUNGEON, "--map", "a.csv", "--at", "0,1,N"))

    def test_missing_art_is_left_out(self):
        files = members(DUNGEON)
        del files["DOOR.CPS"], files["KEEP.DEC"]
        messages = tilebake("eob", "view", self.loose_game(files), "v.png").stderr
        self.assertIn("DOOR.CPS is not here", messages)
        self.assertIn("KEEP.DEC is not here", messages)

    def test_refusals_name_the_cause(self):
        for game, options, cause in [
                (MADE_UP, ["--level", 2], "no LEVEL2.INF"),
                (MADE_UP, ["--at", "32,0,N"], "outside the maze"),
                (MADE_UP, ["--at", "1,1"], "X,Y,FACING"),
                (MADE_UP, ["--sub-level", 1], "no sub-level 1"),
                (MADE_UP, ["--walls", "BRICK"], "BRICK.VCN"),
                (MADE_UP / "EOBDATA1.PAK", [], "stone.vcn"),
                (MADE_UP / "EOBDATA3.PAK", ["--map", SAMPLES / "cellar.csv", "--frame"],
                 "PLAYFLD")]:
            done = tilebake("eob", "view", game, "v.png", *options, status=2)
            self.assertIn(cause.lower(), done.stderr.lower())
        self.assertFalse(Path("v.png").exists())

    def test_a_description_past_what_the_games_can_hold(self):
        files = members(DUNGEON)
        inf = unpack(files["LEVEL1.INF"])
        for data, cause in [(inf.ljust(65536, b"\0"), "offsets of 16 bits"),
                            (inf[:-2] + struct.pack("<H", 1025) + bytes(6 * 1025), "triggers")]:
            game = self.loose_game(files | {"LEVEL1.INF": data})
            self.assertIn(cause, tilebake("eob", "view", game, "v.png", status=2).stderr)
        self.write("game/LEVEL1.INF", inf[:-2] + struct.pack("<H", 1024) + bytes(6 * 1024))
        self.assertEqual(self.view(game), self.view(DUNGEON))

    def test_a_level_that_names_no_wall_set(self):
        files = members(DUNGEON)
        files["LEVEL1.INF"] = unpack(files["LEVEL1.INF"]).replace(b"KEEP\0", bytes(5))
        files |= {".ECN": files["KEEP.VCN"], ".ECN.VCN": files["KEEP.VMP"]}
        done = tilebake("eob", "view", self.write("A.PAK", pak(files.items())), "v.png", status=2)
        self.assertIn("needs .VCN", done.stderr)

    def test_a_sub_level_keeps_wall_types_but_not_decorations(self):
        files = members(DUNGEON)
        inf = unpack(files["LEVEL1.INF"])
        block = inf[4:inf[0]]
        bare = block[:block.index(b"\xec\3\0\xec")] + b"\xff" * 5
        end = 6 + len(block) + len(bare)
        files["LEVEL1.INF"] = (struct.pack("<HH", end, 2 + len(block)) + block
                               + struct.pack("<H", end - 2) + bare
                               + struct.pack("<HBH", end + 3, 0xFF, 0))
        game = self.loose_game(files)
        at = ["--at", "4,5,W"]
        self.assertEqual(self.view(game, *at), self.view(DUNGEON, *at))
        self.write("bare.csv", "1,1,1,1,1\n" * 4 + "1,1,1,2,3\n1,1,1,1,0\n1,1,2,1,0\n")
        wall = (24, 8, 152, 104)
        self.assertNotEqual(self.view(game, *at), self.view(game, *at, "--sub-level", 1))
        self.assertEqual(self.view(game, *at, "--sub-level", 1).crop(wall),
                         self.view(game, *at, "--map", "bare.csv").crop(wall))

    def test_ega(self):
        tiles = unpack(GAME["STONE.VCN"])
        direct = stored(tiles[:2] + bytes(range(16)) * 2 + tiles[34:])
        level = {name: GAME[name] for name in ["LEVEL1.INF", "LEVEL1.MAZ", "STONE.DAT"]}
        game = self.loose_game(level | {
            "STONE.ECN": GAME["STONE.VCN"], "STONE.EMP": GAME["STONE.VMP"],
            "STONE.VCN": direct, "STONE.VMP": GAME["STONE.VMP"]})
        for stem in ["DOOR", "STONE1"]:
            self.write(f"game/{stem}.EGA", GAME[f"{stem}.CPS"])
            low_nibbles = bytes(index & 15 for index in unpack(GAME[f"{stem}.CPS"]))
            self.write(f"game/{stem}.CPS", stored(low_nibbles))
        ega = self.view(game, "--at", "3,5,N", "--ega")
        self.assertEqual(ega.tobytes(), self.view(game, "--at", "3,5,N").tobytes())
        self.assertEqual(ega.getpalette()[:6] + ega.getpalette()[21:24],
                         [0, 0, 0, 170, 0, 170, 170, 85, 0])

    def test_amiga(self):
        nibbles = unpack(GAME["STONE.VCN"])[34:]
        pixels = [pixel for pair in nibbles for pixel in (pair >> 4, pair & 15)]
        count = struct.pack("<H", len(pixels) // 64)
        codes = struct.unpack("<2917H", GAME["STONE.VMP"])
        screen = bytes(i * 7 % 32 for i in range(64000))
        colors = struct.pack(">32H", *range(0x100, 0x120))
        dos = self.loose_game({"A.VCN": count + bytes(range(16)) * 2 + nibbles,
                               "A.VMP": GAME["STONE.VMP"]}, "dos")
        options = ["--map", SAMPLES / "cellar.csv", "--at", "2,4,N"]
        for order in "><":
            amiga = self.loose_game({
                "A.VCN": count + b"\x0f\x80" * 16 + planes(pixels, 8),
                "A.VMP": struct.pack(">H", codes[0]) + struct.pack(order + "2916H", *codes[1:]),
                "INVENT.CPS": stored(planes(screen, 64000) + colors)})
            view = self.view(amiga, *options)
            self.assertEqual(view.tobytes(), self.view(dos, *options).tobytes())
        self.assertEqual(view.getpalette()[15:21], [255, 136, 0, 17, 0, 102])
        tilebake("eob", "extract", amiga, "-o", "x")
        image = picture("x/INVENT.CPS.png")
        self.assertEqual(image.tobytes(), screen)
        self.assertEqual(tilebake("eob", "build", "x", "--base", amiga, "-o", "out").stdout, "")
        image.putpixel((0, 0), 1)
        image.save("x/INVENT.CPS.png")
        done = tilebake("eob", "build", "x", "--base", amiga, "-o", "out", status=2)
        self.assertIn("Amiga pictures cannot be written", done.stderr)


class Sample(GameTest):
    def test_the_maker_gives_what_is_committed(self):
        run(BUILD / "dungeon-maker", "made")
        self.assertEqual(contents("made"), contents(DUNGEON))
        tilebake("eob", "view", "made", "v.png", "--at", "4,6,N", "--frame")
        self.assertEqual(picture("v.png").tobytes(),
                         picture(SOURCE / "docs" / "images" / "dungeon.png").tobytes())


if __name__ == "__main__":
    unittest.main()
