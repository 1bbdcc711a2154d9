"""eob build: edits go in, and nothing else changes."""

import json
import os
import re
import time
import unittest
from pathlib import Path

from eob import MADE_UP, GameTest, members, pak, picture, stored, unpack, unpak
from harness import run, tilebake, writable_copy

GAME = members(MADE_UP)


def edit_text(path, change):
    Path(path).write_text(change(Path(path).read_text()))


def paint(path, place, value, mode="P"):
    image = picture(path).convert(mode)
    image.putpixel(place, value)
    image.save(path)


def reverse_palette(path):
    image = picture(path)
    image.remap_palette(list(reversed(range(len(image.getpalette()) // 3)))).save(path)


class Build(GameTest):
    def setUp(self):
        super().setUp()
        tilebake("eob", "extract", MADE_UP, "-o", "x")

    def build(self, base=MADE_UP, **options):
        return tilebake("eob", "build", "x", "--base", base, "-o", "out", **options)

    def changes(self):
        self.assertEqual(self.build().stderr, "")
        built = members(self.dir / "out")
        self.assertEqual(list(built), list(GAME))
        return {name: data for name, data in built.items() if data != GAME[name]}

    def assert_refused(self, message):
        self.assertIn(message, self.build(status=2).stderr)
        self.assertFalse(Path("out").exists())

    def test_only_the_edited_picture_and_maze_change(self):
        paint("x/DOOR.CPS.png", (7, 2), 200)
        edit_text("x/LEVEL4.MAZ.tmx",
                  lambda text: re.sub(r'(name="east".*\n.*\n)\d+', r"\g<1>334", text))
        changes = self.changes()
        self.assertEqual(sorted(changes), ["DOOR.CPS", "LEVEL4.MAZ"])
        self.assertEqual(unpack(changes["DOOR.CPS"]), picture("x/DOOR.CPS.png").tobytes())
        maze = GAME["LEVEL4.MAZ"]
        self.assertEqual(changes["LEVEL4.MAZ"], maze[:7] + bytes([77]) + maze[8:])
        self.assertEqual(Path("out/EOBDATA2.PAK").read_bytes(),
                         (MADE_UP / "EOBDATA2.PAK").read_bytes())

    def test_saving_again_is_no_edit(self):
        for name in ["DOOR.CPS", "STONE.VCN", "OWNPAL.CPS"]:
            reverse_palette(f"x/{name}.png")
        picture("x/RUNS.CPS.png").convert("RGB").save("x/RUNS.CPS.png")
        run("tiled", "--export-map", "tmx", "x/LEVEL1.MAZ.tmx", "x/LEVEL1.MAZ.tmx")
        edit_text("x/STONE.PAL.gpl", lambda text: text.replace("\n", "\r\n"))
        os.rename("x/WORDS.CPS.png", "x/words.cps.PNG")
        self.assertEqual(self.changes(), {})

    def test_colours_that_occur_twice_keep_their_indices(self):
        palette = bytes(3) * 2 + bytes([63, 0, 0]) * 254
        game = self.loose_game({"A.CPS": stored(bytes([0, 1, 2, 3]) * 16000, palette)})
        tilebake("eob", "extract", game, "-o", "x")
        paint("x/A.CPS.png", (0, 0), 1)
        self.build(game)
        self.assertEqual(unpack(Path("out/A.CPS").read_bytes())[:4], bytes([1, 1, 2, 3]))
        paint("x/A.CPS.png", (0, 0), (255, 0, 0, 255), "RGBA")
        paint("x/A.CPS.png", (2, 0), (9, 9, 9, 0), "RGBA")
        self.build(game)
        self.assertEqual(Path("out/A.CPS").read_bytes(),
                         stored(bytes([2, 1, 0, 3]) + bytes([0, 1, 2, 3]) * 15999, palette))

    def test_each_picture_keeps_its_compression(self):
        names = ["PLAIN.CPS", "WORDS.CPS", "RUNS.CPS", "OWNPAL.CPS"]
        for name in names:
            paint(f"x/{name}.png", (319, 199), 251)
        changes = self.changes()
        tilebake("eob", "extract", "out", "-o", "again")
        for name in names:
            self.assertEqual(changes[name][2:10], GAME[name][2:10])
            self.assertEqual(picture(f"again/{name}.png"), picture(f"x/{name}.png"))

    def test_wall_tiles(self):
        index = picture("x/STONE.VCN.png").getpixel((11, 10))
        paint("x/STONE.VCN.png", (11, 10), index ^ 5)
        expected = bytearray(unpack(GAME["STONE.VCN"]))
        expected[34 + 33 * 32 + 2 * 4 + 1] ^= 5
        self.assertEqual({k: unpack(v) for k, v in self.changes().items()}, {"STONE.VCN": expected})

    def test_palettes_and_pictures_in_their_new_colours(self):
        for name in ["STONE.PAL", "OWNPAL.CPS"]:
            edit_text(f"x/{name}.gpl", lambda text: re.sub(".*\tIndex 1\n", "255 2 130\n", text))
        paint("x/DOOR.CPS.png", (0, 0), 1)
        door = picture("x/DOOR.CPS.png")
        door.putpalette(door.getpalette()[:3] + [255, 2, 130] + door.getpalette()[6:])
        door.save("x/DOOR.CPS.png")
        changes = self.changes()
        self.assertEqual(sorted(changes), ["DOOR.CPS", "OWNPAL.CPS", "STONE.PAL"])
        old = GAME["STONE.PAL"]
        self.assertEqual(changes["STONE.PAL"], old[:3] + bytes([63, 0, 32]) + old[6:])
        self.assertEqual(changes["OWNPAL.CPS"][13:16], bytes([63, 0, 32]))
        self.assertEqual(unpack(changes["DOOR.CPS"]), door.tobytes())

    def test_a_stored_member(self):
        self.write("x/NOTE.TXT", "longer than it was")
        self.assertEqual(self.changes(), {"NOTE.TXT": b"longer than it was"})
        self.assertEqual(self.build().stdout, "changed NOTE.TXT in EOBDATA2.PAK\n")

    def test_wrong_pictures(self):
        paint("x/DOOR.CPS.png", (17, 4), (1, 2, 3, 255), "RGBA")
        self.assert_refused("DOOR.CPS.png: error: pixel 17,4 has the colour #010203")
        paint("x/DOOR.CPS.png", (3, 4), (0, 0, 0, 128), "RGBA")
        self.assert_refused("pixel 3,4 is partly transparent")
        picture("x/DOOR.CPS.png").resize((320, 201)).save("x/DOOR.CPS.png")
        self.assert_refused("has 320x201 pixels, but must have 320x200")

    def test_wrong_tiles(self):
        sheet = picture("x/STONE.VCN.png")
        paint("x/STONE.VCN.png", (0, 0), (1, 2, 3), "RGB")
        self.assert_refused("pixel 0,0 has the colour #010203, which is not among its tile's 16")
        sheet.putpixel((255, sheet.height - 1), 3)
        sheet.save("x/STONE.VCN.png")
        self.assert_refused(f"pixel 255,{sheet.height - 1} lies past the last tile")

    def test_two_edits_of_one_member(self):
        paint("x/DOOR.CPS.png", (7, 2), 200)
        self.write("x/DOOR.CPS", GAME["PLAIN.CPS"])
        self.assert_refused("both this file and its editable form")
        self.write("x/door.cps", GAME["DOOR.CPS"])
        self.assert_refused("differ only in letter case")

    def test_wrong_palettes_and_plans(self):
        edit_text("x/STONE.PAL.gpl", lambda text: re.sub(".*\tIndex 7\n", "", text))
        self.assert_refused("has 255 colours, but must have 256")
        plan = Path("x/LEVEL1.MAZ.tmx").read_text()
        for old, new, message in [('"south"', '"floor"', 'no tile layer named "south"'),
                                  ('"south"', '"North"', "two layers named"),
                                  (r'(csv">\n)\d+', r"\g<1>2000", "cell 0,0"),
                                  (' width="32" height="32"', ' width="64" height="16"', "64x16")]:
            self.write("x/LEVEL1.MAZ.tmx", re.sub(old, new, plan))
            self.assert_refused(message)

    def test_edits_that_would_be_lost_are_named(self):
        self.write("x/DOOR.png", "")
        later = time.time() + 60
        os.utime("x/cutouts/STONE.VMP/backdrop.png", (later, later))
        messages = self.build().stderr
        self.assertIn("DOOR.png: warning: this stands for no member", messages)
        self.assertIn("backdrop.png: warning: cut-outs are not built", messages)

    def test_changed_monsters_and_triggers_are_named(self):
        added = r'\1><object id="1" x="32" y="32"/></objectgroup>'
        edit_text("x/LEVEL1.MAZ.tmx", lambda text: re.sub('("monsters".*)/>', added, text))
        self.assertRegex(self.build().stderr, r'^x/LEVEL1.MAZ.tmx:.*"monsters" are not built.*\n$')
        self.assertIn("LEVEL1.MAZ", tilebake("eob", "extract", MADE_UP, "-o", "x", status=2).stderr)
        self.assertIn('<object id="1"', Path("x/LEVEL1.MAZ.tmx").read_text())

    def test_swapped_folders(self):
        done = tilebake("eob", "build", MADE_UP, "--base", "x", "-o", "out", status=2)
        self.assertIn("nothing here was extracted from the game in x", done.stderr)

    def test_extracting_again_spares_edits(self):
        tilebake("eob", "extract", MADE_UP, "-o", "x", "--palette", "EOBPAL.COL")
        paint("x/DOOR.CPS.png", (7, 2), 200)
        self.assertIn("DOOR.CPS", tilebake("eob", "extract", MADE_UP, "-o", "x", status=2).stderr)
        self.assertEqual(unpack(self.changes()["DOOR.CPS"]), picture("x/DOOR.CPS.png").tobytes())
        tilebake("eob", "extract", MADE_UP, "-o", "x", "--overwrite")
        self.assertEqual(self.changes(), {})

    def test_edits_are_spared_without_a_manifest_and_by_raw(self):
        paint("x/DOOR.CPS.png", (7, 2), 200)
        self.write("x/LEVEL1.INF", "mine")
        os.remove("x/tilebake-eob.json")
        for more in [], ["--raw"]:
            said = tilebake("eob", "extract", MADE_UP, "-o", "x", *more, status=2).stderr
            self.assertIn("LEVEL1.INF", said)
        self.assertEqual(sorted(self.changes()), ["DOOR.CPS", "LEVEL1.INF"])
        tilebake("eob", "extract", MADE_UP, "-o", "x", "--raw", "--overwrite")
        self.assertEqual(sorted(self.changes()), ["DOOR.CPS"])

    def test_the_original_is_never_written_to(self):
        game = writable_copy(MADE_UP, self.dir / "game")
        self.write("game/SAVES/ONE.SAV", "saved")
        paint("x/DOOR.CPS.png", (7, 2), 200)
        Path("out").mkdir()
        Path("out/EOBDATA3.PAK").symlink_to(game / "EOBDATA3.PAK")
        self.build(game, status=2)
        tilebake("eob", "build", "x", "--base", game, "-o", "game/.", status=2)
        tilebake("eob", "extract", game, "-o", "game/.", status=2)
        for _ in range(2):
            tilebake("eob", "build", "x", "--base", game, "-o", "game/mod")
        self.assertEqual(members(game), GAME)
        self.assertEqual(sorted(os.listdir("game/mod"))[3:], ["SAVES"])

    def test_a_link_brings_no_other_file_into_the_output(self):
        game = writable_copy(MADE_UP, self.dir / "game")
        self.write("game/SAVES/ONE.SAV", "saved")
        for secret in self.write("secret", "key"), self.write("game/.git/config", "key"):
            for name in "NOTES.TXT", "MORE.PAK", "SAVES/TWO.SAV":
                (game / name).symlink_to(secret)
                self.assertIn(f"{name}: error: this links to", self.build(game, status=2).stderr)
                if "/" not in name:
                    tilebake("eob", "extract", game, "-o", "out", "--raw", status=2)
                self.assertFalse(Path("out").exists())
                (game / name).unlink()
        Path("x/LEVEL1.INF").unlink()
        Path("x/LEVEL1.INF").symlink_to("../secret")
        self.assert_refused("x/LEVEL1.INF: error: this links to")

    def test_links_to_archives_and_within_the_game_are_followed(self):
        self.write("game/SAVES/ONE.SAV", "saved")
        Path("game/LAST.SAV").symlink_to("SAVES/ONE.SAV")
        for archive in MADE_UP.glob("*.PAK"):
            Path("game", archive.name).symlink_to(archive)
        Path("linked").symlink_to("game")
        self.build("linked")
        self.assertEqual(Path("out/LAST.SAV").read_text(), "saved")
        self.assertEqual(Path("out/EOBDATA2.PAK").read_bytes(),
                         (MADE_UP / "EOBDATA2.PAK").read_bytes())

    def test_building_again_keeps_the_games_that_were_saved_in_the_copy(self):
        game = writable_copy(MADE_UP, self.dir / "game")
        names = "EOBDATA0.SAV", "SAVES/one.sav", "START.EXE"
        for name in names:
            self.write(f"game/{name}", "start")
        self.build(game)
        for name in names:
            self.assertEqual(Path("out", name).read_text(), "start")
            self.write(f"out/{name}", "later")
        self.build(game)
        self.assertEqual([Path("out", n).read_text() for n in names], ["later", "later", "start"])

    def test_members_of_one_name(self):
        game = self.loose_game({"A.PAK": pak([("N.TXT", b"a")]),
                                "B.PAK": pak([("N.TXT", b"b"), ("N.TXT", b"b")])})
        tilebake("eob", "extract", game / "B.PAK", "-o", "x")
        self.write("x/N.TXT", "new")
        self.build(game)
        self.assertEqual(unpak(Path("out/A.PAK")), [("N.TXT", b"a")])
        self.assertEqual(unpak(Path("out/B.PAK")), [("N.TXT", b"new")] * 2)

    def test_the_manifest_is_optional_but_checked(self):
        manifest = json.loads(Path("x/tilebake-eob.json").read_text())
        outside = {"name": "A", "stem": "../A", "crc32": 0}
        for change, message in [({"version": 2}, "later release"),
                                ({"palettes": ["x"]}, "not a palette"),
                                ({"members": [outside]}, "not a member")]:
            self.write("x/tilebake-eob.json", json.dumps(manifest | change))
            self.assert_refused(message)
        os.remove("x/tilebake-eob.json")
        self.assertEqual(self.changes(), {})


class StoredFolder(GameTest):
    """A folder as the first release wrote it. Every later one must build it: never update it."""

    def test_version_1(self):
        folder = Path(__file__).parents[1] / "westwood" / "extracted-v1"
        tilebake("eob", "build", folder, "--base", MADE_UP, "-o", "out")
        built = members(self.dir / "out")
        self.assertEqual([name for name in GAME if built[name] != GAME[name]], ["LEVEL1.MAZ"])
        maze = GAME["LEVEL1.MAZ"]
        self.assertEqual(built["LEVEL1.MAZ"], maze[:6] + bytes([99]) + maze[7:])


if __name__ == "__main__":
    unittest.main()
