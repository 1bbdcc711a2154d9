"""Slips on the command line cost no file, and get a message that names them."""

import unittest
from pathlib import Path

from harness import SAMPLES, ScratchTest, tilebake, writable_copy
from PIL import Image


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


class Mistakes(ScratchTest):
    def setUp(self):
        super().setUp()
        writable_copy(SAMPLES / "meadow", self.dir / "game")

    def assert_refused(self, command, message):
        before = contents()
        self.assertIn(message, tilebake(*command.split(), status=2).stderr)
        self.assertEqual(contents(), before)

    def test_a_picture_of_a_map_does_not_replace_its_sheet(self):
        for command in "render game/meadow.tmx", "render game/meadow.tsx":
            self.assert_refused(f"{command} game/meadow.png", "meadow.png: error: this file is")
        self.assert_refused("diff game/meadow.tmx game/meadow.tmx -o game/meadow.png", "an input")

    def test_a_map_does_not_replace_its_tileset(self):
        tilebake("convert", "game/meadow.tsx", "game/meadow.json")
        level = Path("game/meadow.tmx")
        level.write_text(level.read_text().replace("meadow.tsx", "meadow.json"))
        for command in "convert", "extrude":
            self.assert_refused(f"{command} game/meadow.tmx game/meadow.json", "an input")

    def test_a_file_that_is_named_twice_is_replaced(self):
        tilebake("convert", "game/meadow.tmx", "./game/meadow.tmx", "--encoding", "zstd")
        self.assertIn("zstd", Path("game/meadow.tmx").read_text())

    def test_an_output_that_is_no_file_of_the_right_kind(self):
        self.assert_refused("convert game/meadow.tmx out/", "the output needs a file's name")
        self.assert_refused("extrude game/meadow.tmx a.png", "a.png: error: end this name in .tmx")

    def test_a_class_to_keep_that_nothing_has(self):
        done = tilebake("pack", "game", "-o", "out", "--keep-class", "chets")
        self.assertIn('warning: no tile or tileset has the class "chets"', done.stderr)

    def test_cells_without_like_do_not_replace_their_map(self):
        tilebake("convert", "game/meadow.tmx", "m.csv")
        self.assert_refused("convert m_Ground.csv game/meadow.tmx", "with --like game/meadow.tmx")
        for layer in "Ground", "Paths":
            tilebake("convert", f"m_{layer}.csv", "new.tmx")
            self.assertIn(f'"m_{layer}"', Path("new.tmx").read_text())

    def test_a_depfile_replaces_only_a_depfile(self):
        self.write("level.tmx", Path("game/meadow.tmx").read_bytes())
        self.write("Makefile", "all:\n\tcc game.c\n")
        self.write("one-line.json", '{"a": 1}')
        for name in "level.tmx", "Makefile", "one-line.json", "game/meadow.png":
            for rest in "game/meadow.tmx a.json", "game -o out --to json":
                self.assert_refused(f"convert --depfile {name} {rest}", "this is no depfile")
        self.write("deps", "")
        for name in "a.json", "b.json":
            tilebake("convert", "game/meadow.tmx", name, "--depfile", "deps")
            self.assertTrue(Path("deps").read_text().startswith(name + ":"))
        tilebake("convert", "game/meadow.tmx", "c.json", "--depfile", "c.json", status=2)
        self.assertIn('"layers"', Path("c.json").read_text())

    def test_arrays_do_not_replace_somebodys_header(self):
        self.write("src/meadow.h", "void mow(void);\n")
        for rest in "src/meadow.h", "-o src --to h":
            self.assert_refused(f"convert game/meadow.tmx {rest}", "tilebake did not write")
        tilebake("convert", "game/meadow.tmx", "src/level.h")
        self.write("grid.csv", "0,1\n")
        tilebake("convert", "grid.csv", "src/level.h")

    def test_a_collection_does_not_replace_the_sheets_tileset(self):
        split = "split game/meadow.png -o game --tile 64 --tileset"
        self.assert_refused(f"{split} meadow.tsx", "--tileset names a file to write")
        for border in "01":
            tilebake(*split.split(), "loose.tsx", "--extrude", border)

    def test_tilify_replaces_neither_a_level_nor_art(self):
        tilify = "tilify game/meadow.png --tile"
        self.assert_refused(f"{tilify} 16 game/meadow.tmx", "holds more than the one layer")
        self.write("cave-tiles.png", "art")
        self.assert_refused(f"{tilify} 16 cave.tmx", "cave-tiles.png: error: this file may be")
        for size in "16", "32":
            tilebake(*tilify.split(), size, "new.tmx")

    def test_a_picture_made_for_phaser_does_not_replace_art(self):
        tileset = Path("game/meadow.tsx")
        tileset.write_text(tileset.read_text().replace("<image ", '<image trans="ff00ff" '))
        self.write("game/web-meadow.png", "art")
        self.assert_refused("convert game/meadow.tmx game/web.json --for phaser", "your own work")

    def test_pack_replaces_no_originals(self):
        tilebake("pack", "game", "-o", "out")
        self.assert_refused("pack out -o game", "game/meadow.tmx: error: this file may be")
        tilebake("split", "game/meadow.png", "-o", "tiles", "--tile", "64")
        self.assert_refused("pack tiles -o game --name meadow", "game/meadow.png: error: this")
        for border in "12":
            tilebake("pack", "game", "-o", "out", "--extrude", border, "--name", border)
            tilebake("pack", "tiles", "-o", "sprites", "--extrude", border)

    def test_every_command_passes_over_other_programs_files_and_no_damaged_map(self):
        commands = ["check game", "repair game", "pack game -o a", "convert game -o b --to tsj"]
        self.write("game/tsconfig.json", '{\n// a comment\n"strict": true}')
        self.write("game/App.tsx", "export const App = () => <div/>;")
        self.write("game/ogmo.xml", "<level><tileset/></level>")
        self.write("game/hero.json", '{"frames": [], "meta": {"layers": []}}')
        for command in commands:
            self.assertEqual(tilebake(*command.split()).stderr, "")
        self.write("game/cut.json", '{"height": 2, "layers": [{"data": [1,')
        for command in commands:
            done = tilebake(*command.split(), status=1 if "check" in command else 2)
            self.assertRegex(done.stdout + done.stderr, "cut.json:1:.*error")

    def test_pack_takes_a_link_for_a_picture_of_its_own(self):
        Path("art").mkdir()
        for name in "walk-1.png", "walk-3.png":
            Path("art", name).symlink_to("../game/meadow.png")
        tilebake("pack", "art", "-o", "out")
        self.assertIn('"walk-3.png"', Path("out/atlas.json").read_text())

    def test_a_missing_file_is_reported_once(self):
        commands = ["render game/meadow.tmx a.png", "extrude game/meadow.tmx a.tmx",
                    "pack game -o out", "convert game/meadow.tmx a.json --for phaser"]
        batch = "convert game -o out --to json --embed-tilesets"
        for name in "meadow.png", "meadow.tsx":
            Path("game", name).unlink()
            for command in *commands, batch:
                said = tilebake(*command.split(), status=None).stderr
                self.assertEqual(said.count(name), 1, said)
        said = tilebake("convert", "game/meadow.tmx", "a.json").stderr
        self.assertRegex(said, r"^game/meadow.tmx:\S+ warning: tileset game/meadow.tsx.*\n$")

    def test_misuse_gets_the_way_out(self):
        self.assert_refused("convert game/meadow.tmx -o a.json", "give IN and OUT without it")
        self.assert_refused("convert game out", "game is a folder, so give -o DIR and --to EXT")
        self.assert_refused("convert a b --dep=x", "several options, such as --depfile")
        self.assert_refused("convert a b --deep", "unknown option --deep")

    def test_what_has_no_effect_is_named(self):
        self.write("empty/notes.txt", "notes")
        for command, warning in [
            ("convert game/meadow.tmx a.json --tile 8", "--tile, --margin and --spacing are"),
            ("pack game/meadow.png -o out --verify", "the options for maps are ignored"),
            ("repair empty", "there is no map, tileset or template"),
            ("eob extract empty -o x", "nothing here is a game's archive"),
        ]:
            self.assertIn(warning, tilebake(*command.split()).stderr)

    def test_a_dungeon_is_drawn_from_any_kind_of_csv(self):
        self.write("cellar.tsv", (SAMPLES / "cellar.csv").read_text().replace(",", "\t"))
        for grid, name in (SAMPLES / "cellar.csv", "a.png"), ("cellar.tsv", "b.png"):
            tilebake("eob", "view", SAMPLES / "dungeon", name, "--map", grid)
        self.assertEqual(Path("a.png").read_bytes(), Path("b.png").read_bytes())

    def test_a_csv_is_drawn_with_its_tileset_and_named_elsewhere(self):
        self.write("grid.csv", "0,1\n")
        tilebake("render", "grid.csv", "a.png", "--tileset", "game/meadow.tsx")
        tilebake("convert", "grid.csv", "grid.tmx", "--tileset", "game/meadow.tsx")
        tilebake("render", "grid.tmx", "b.png")
        self.assertEqual(Path("a.png").read_bytes(), Path("b.png").read_bytes())
        self.assert_refused("pack grid.csv -o out", "this is a CSV; convert it to a map first")

    def test_another_kind_of_file_is_named(self):
        self.assert_refused("render game/meadow.png a.png", "this is a picture, not a map")
        self.write("a.ldtk", '{"jsonVersion": "1.5.3"}')
        for command in "pack a.ldtk -o out", "diff a.ldtk a.ldtk", "extrude a.ldtk a.tmx":
            self.assert_refused(command, "convert an LDtk project first")

    def test_a_tsv_has_tabs(self):
        tilebake("convert", self.write("grid.csv", "0,-1\n12,3\n"), "grid.tsv")
        self.assertEqual(Path("grid.tsv").read_text(), "0\t-1\n12\t3\n")

    def test_a_widened_sheet_is_not_baked_in_silence(self):
        Image.open("game/meadow.png").crop((0, 0, 288, 128)).save("game/meadow.png")
        for command in "pack -o packed", "extrude a.tmx", "convert a.json --for phaser":
            name, *rest = command.split()
            said = tilebake(name, "game/meadow.tmx", *rest).stderr
            self.assertEqual(said.count("has 18 columns and was recorded with 16"), 1, said)

    def test_a_second_run_names_the_maps_whose_atlases_it_replaces(self):
        for name in "a", "b":
            self.write(f"game/{name}.tmx", Path("game/meadow.tmx").read_bytes())
        for _ in range(2):
            self.assertEqual(tilebake("pack", "game", "-o", "out").stderr, "")
        said = tilebake("pack", "game/a.tmx", "game/meadow.tmx", "-o", "out").stderr
        self.assertRegex(said, r"^out/b.tmx: warning: this run replaces the atlases.*\n$")


if __name__ == "__main__":
    unittest.main()
