"""convert -o DIR, depfiles and the CMake function, with real Make, Ninja and CMake."""

import json
import os
import shutil
import time
import unittest
from pathlib import Path

from harness import CASES, SOURCE, TILEBAKE, ScratchTest, run, tilebake
from jobs import contents
from pictures import pixels
from PIL import Image
from tiled_json import load

PNG = (CASES / "23-template-firstgid" / "tiles.png").read_bytes()
SEED = SOURCE / "tests" / "fuzz" / "seeds" / "ldtk" / "keep.ldtk"


def tmx(content=""):
    return (
        '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">'
        f'{content}<layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>'
    )


def tsx(image):
    return f'<tileset name="t" tilewidth="8" tileheight="8"><image source="{image}"/></tileset>'


def uses(*sources):
    return "".join(f'<tileset firstgid="{1 + i}" source="{s}"/>' for i, s in enumerate(sources))


def shows(*sources):
    return "".join(f'<imagelayer><image source="{source}"/></imagelayer>' for source in sources)


def files(folder):
    return sorted(contents(folder))


def batch(*arguments, to="tmj", out="out", **options):
    return tilebake("convert", *arguments, "-o", out, "--to", to, **options)


class GameTest(ScratchTest):
    def setUp(self):
        super().setUp()
        self.write("art/my tiles.png", PNG)
        self.write("art/t.tsx", tsx("my tiles.png"))
        self.write("maps/a.tmx", tmx(uses("../art/t.tsx")))
        self.write("maps/cave/b.tmx", tmx(uses("../../art/t.tsx")))


class BatchTest(GameTest):
    def test_the_folder_works_alone(self):
        shutil.copytree(CASES / "23-template-firstgid", "maps/lamps")
        tilebake("render", "maps/lamps/map.tmx", "before.png")
        self.assertEqual(batch("maps").stderr, "")
        lamps = ["map.tmj", "props.png", "props.tsj", "tiles.png", "tiles.tsj", "tpl/lamp.tj"]
        self.assertEqual(
            files("out"),
            ["a.tmj", "art/my tiles.png", "art/t.tsj", "cave/b.tmj"]
            + [f"lamps/{name}" for name in lamps],
        )
        self.assertEqual(load("out/cave/b.tmj")["tilesets"][0]["source"], "../art/t.tsj")
        shutil.rmtree("maps")
        shutil.rmtree("art")
        os.rename("out", "moved")
        tilebake("render", "moved/lamps/map.tmj", "after.png")
        self.assertTrue((pixels("before.png") == pixels("after.png")).all())

    def test_files_keep_the_tree_that_they_share(self):
        batch("maps/cave/b.tmx", "maps/a.tmx", "./maps/a.tmx", "art/t.tsx", to=".JSON")
        self.assertEqual(
            files("out"), ["art/my tiles.png", "art/t.tsj", "maps/a.JSON", "maps/cave/b.JSON"]
        )

    def test_other_formats_bring_nothing(self):
        batch("maps", to="h")
        batch("maps", to="csv")
        self.assertEqual(files("out"), ["a.csv", "a.h", "cave/b.csv", "cave/b.h"])
        batch("out", "--tileset", "art/t.tsx", to="tmx", out="back")
        self.assertEqual(files("back"), ["a.tmx", "art/my tiles.png", "art/t.tsx", "cave/b.tmx"])
        batch("art", to="tsj", out="sets")
        self.assertEqual(files("sets"), ["my tiles.png", "t.tsj"])

    def test_json_in_a_folder_goes_by_content(self):
        tilebake("convert", "maps/a.tmx", "maps/c.json")
        tilebake("convert", "art/t.tsx", "maps/set.json")
        self.write("maps/tsconfig.json", "// not even JSON\n{}")
        self.write("maps/sprite.json", '{"meta": {"layers": []}}')
        batch("maps", to="tmx")
        self.assertEqual([n for n in files("out") if "/" not in n], ["a.tmx", "c.tmx"])
        self.write("maps/cut.json", '{"height": 1, "layers": [')
        self.assertIn("maps/cut.json:1:", batch("maps", status=2).stderr)

    def test_it_goes_on_past_bad_files(self):
        self.write("maps/bad.tmx", "<map")
        done = batch("maps", "maps/gone.tmx", status=2)
        lines = done.stderr.splitlines()
        self.assertRegex(lines[0], r"^maps/bad.tmx:1:\d+: error: ")
        self.assertIn("maps/gone.tmx: error: cannot open", lines[1])
        self.assertIn("2 of 4 files could not be converted", lines[2])
        self.assertEqual(files("out"), ["a.tmj", "art/my tiles.png", "art/t.tsj", "cave/b.tmj"])

    def test_a_tileset_that_cannot_be_written_fails_its_maps(self):
        self.write("odd/t.tsj", '{"type": "tileset", "name": "\\u0001", "tilewidth": 8}')
        for name in "ab":
            self.write(f"odd/{name}.tmx", tmx(uses("t.tsj")))
        self.write("odd/c.tmx", tmx())
        done = batch("odd", to="tmx", status=2)
        self.assertIn("odd/b.tmx: note: not converted", done.stderr)
        self.assertEqual(files("out"), ["c.tmx"])

    def test_referenced_files_get_distinct_names(self):
        self.write("art/T.png", PNG + b"upper")
        self.write("maps/art/t.png", PNG + b"inner")
        self.write("art/t.tsj", '{"type": "tileset", "name": "other", "tilewidth": 8}')
        content = uses("../art/t.tsx", "../art/t.tsj") + shows("../art/T.png", "art/t.png")
        self.write("maps/a.tmx", tmx(content))
        batch("maps")
        converted = load("out/a.tmj")
        names = [load(Path("out", ref["source"]))["name"] for ref in converted["tilesets"]]
        self.assertEqual(names, ["t", "other"])
        images = [layer["image"] for layer in converted["layers"][:2]]
        self.assertEqual(images, ["art/T.png", "art/t-2.png"])
        self.assertEqual(Path("out/art/t-2.png").read_bytes(), PNG + b"inner")

    def test_two_maps_of_one_name_are_an_error(self):
        tilebake("convert", "maps/a.tmx", "maps/A.tmj")
        done = batch("maps", status=2)
        self.assertIn("maps/a.tmx: error: this and maps/A.tmj would both become", done.stderr)
        self.assertEqual([n for n in files("out") if n.endswith(".tmj")], ["cave/b.tmj"])

    def test_only_pictures_are_copied(self):
        self.write("notes.png", "BMW, and other notes of some length")
        self.write("run.sh", PNG)
        self.write("logo.svg", '<?xml version="1.0"?>\n<!-- x -->\n<svg/>')
        self.write("page.svg", '<?xml version="1.0"?>\n<html/>')
        os.mkfifo("pipe.png")
        sources = ["notes.png", "pipe.png", "gone.png", "page.svg", "run.sh", "logo.svg"]
        self.write("maps/a.tmx", tmx(uses("../notes.png") + shows(*(f"../{s}" for s in sources))))
        done = batch("maps/a.tmx", out="deep/out")
        self.assertEqual(files("deep"), ["out/a.tmj", "out/logo.svg", "out/run.png"])
        self.assertEqual(done.stderr.count("is not copied"), 4)
        converted = load("deep/out/a.tmj")
        self.assertEqual(converted["layers"][0]["image"], "../../notes.png")
        self.assertEqual(converted["tilesets"][0]["source"], "../../notes.png")

    def test_absolute_paths_come_inside(self):
        self.write("maps/a.tmx", tmx(shows(self.dir / "art/my tiles.png")))
        batch("maps/a.tmx")
        self.assertEqual(load("out/a.tmj")["layers"][0]["image"], "art/my tiles.png")

    def test_file_properties_follow_maps_and_pictures(self):
        self.write("maps/jump.wav", "RIFF")
        values = ["cave/b.tmx", "../art/my tiles.png", "jump.wav"]
        items = "".join(f'<property name="{v}" type="file" value="{v}"/>' for v in values)
        export = '<editorsettings><export target="cave/b.tmx" format="tmx"/></editorsettings>'
        self.write("maps/a.tmx", tmx(f"{export}<properties>{items}</properties>"))
        batch("maps")
        converted = load("out/a.tmj")
        self.assertEqual(
            {p["name"]: p["value"] for p in converted["properties"]},
            dict(zip(values, ["cave/b.tmj", "art/my tiles.png", "../maps/jump.wav"])),
        )
        self.assertEqual(converted["editorsettings"]["export"]["target"], "../maps/cave/b.tmx")

    def test_a_second_run_touches_nothing(self):
        batch(".")
        for name in files("out"):
            os.utime(Path("out", name), (1, 1))
        self.write("maps/a.tmx", tmx())
        batch(".")
        changed = [n for n in files("out") if Path("out", n).stat().st_mtime != 1]
        self.assertEqual(changed, ["maps/a.tmj"])

    def test_no_input_is_replaced(self):
        before = Path("maps/a.tmx").read_bytes()
        done = batch("maps", "--encoding", "zlib", to="tmx", out="maps", status=2)
        self.assertIn("is an input", done.stderr)
        self.assertEqual(Path("maps/a.tmx").read_bytes(), before)

    def test_threads_change_no_byte(self):
        for i in range(70):
            self.write(f"many/{i}/t.png", PNG + bytes([i]))
            self.write(f"many/{i}/T.png", PNG + bytes([i, i]))
            self.write(f"many/m{i}.tmx", tmx(shows(f"{i // 2}/{'tT'[i % 2]}.png")))
        for jobs in ("1", "5"):
            batch("many", "-j", jobs, out=jobs)
        self.assertEqual(len(files("1")), 140)
        run("diff", "-r", "1", "5")

    def test_misuse(self):
        Path("empty").mkdir()
        for arguments, message in [
            (["maps", "-o", "out"], "--to"),
            (["maps", "--to", "tmj"], "--output"),
            (["maps", "-o", "out", "--to", "png"], "no format"),
            (["maps", "-o", "out", "--to", "x/../y.tmx"], "no format"),
            (["empty", "-o", "out", "--to", "tmj"], "no map"),
            (["a", "b", "c"], "too many"),
            (["maps/a.tmx", "b.tmj", "--depfile-target", "x"], "--depfile"),
            (["maps/a.tmx", "b;.tmj", "--depfile", "x.d"], "cannot hold the name"),
            (["maps/a.tmx", "b.tmj", "--depfile", "art/t.tsx"], "is no depfile"),
        ]:
            self.assertIn(message, tilebake("convert", *arguments, status=2).stderr)
        self.assertFalse(Path("out").exists())


class LdtkTest(ScratchTest):
    def setUp(self):
        super().setUp()
        Image.new("RGBA", (24, 20)).save("walls.png")
        self.write("sky.png", PNG)
        self.project = load(SEED)
        self.write("keep.ldtk", SEED.read_bytes())

    def test_one_project_fills_the_folder(self):
        batch("keep.ldtk", to="tmx")
        self.assertEqual(
            files("out"),
            ["Floor.png", "Floor.tsx", "Hall.tmx", "Walls.tsx", "_._hall.tmx", "keep.world"]
            + ["sky.png", "walls.png"],
        )
        self.assertEqual(
            load("out/keep.world")["maps"][1],
            {"fileName": "_._hall.tmx", "x": 16, "y": 0, "width": 8, "height": 8},
        )

    def test_worlds_and_external_levels(self):
        hall = self.project["levels"][0]
        self.write("levels/hall.ldtkl", json.dumps(hall))
        stub = dict(hall, layerInstances=None, externalRelPath="levels/hall.ldtkl", worldY=-40)
        worlds = [
            {"identifier": "Up", "worldLayout": "LinearVertical", "levels": [hall, hall]},
            {"identifier": "Down", "worldLayout": "Free", "levels": [stub]},
        ]
        self.write("two.ldtk", json.dumps(dict(self.project, levels=[], worlds=worlds)))
        batch(".")
        self.assertEqual(
            [name for name in files("out") if name.endswith((".tmj", ".world"))],
            ["keep/Hall.tmj", "keep/_._hall.tmj", "keep/keep.world"]
            + ["two/Down/Down.world", "two/Down/Hall.tmj"]
            + ["two/Up/Hall-2.tmj", "two/Up/Hall.tmj", "two/Up/Up.world"],
        )
        self.assertEqual(load("out/two/Up/Up.world")["maps"][1]["y"], 12)
        self.assertEqual(load("out/two/Down/Down.world")["maps"][0]["y"], -40)
        inline, external = (load(f"out/two/{world}/Hall.tmj") for world in ("Up", "Down"))
        self.assertEqual(inline["layers"], external["layers"])

    def test_a_level_depends_on_the_atlas_whose_size_numbers_its_tiles(self):
        self.write("one.ldtk", json.dumps(dict(self.project, levels=self.project["levels"][:1])))
        tilebake("convert", "one.ldtk", "lone/x.tmx", "--depfile", "x.d")
        self.assertIn("\nwalls.png:\n", Path("x.d").read_text())

    def test_a_project_named_json(self):
        header = {"__header__": {"fileType": "LDtk Project JSON"}}
        levels = self.project["levels"][:1]
        self.write("one.json", json.dumps({**header, **self.project, "levels": levels}))
        tilebake("convert", "one.json", "lone/x.tmx")
        batch(".")
        self.assertIn("one/Hall.tmj", files("out"))

    def test_a_level_never_takes_a_maps_name(self):
        self.write("keep/Hall.tmx", tmx())
        self.assertIn("would both give keep/Hall.tmj", batch(".", status=2).stderr)
        self.assertEqual(files("out"), ["keep/Hall.tmj"])

    def test_a_lone_level_converts_as_a_file(self):
        self.assertIn("-o DIR", tilebake("convert", "keep.ldtk", "x.tmj", status=2).stderr)
        self.write("one.ldtk", json.dumps(dict(self.project, levels=self.project["levels"][:1])))
        tilebake("convert", "one.ldtk", "out/x.tmj")
        images = [tileset.get("image") for tileset in load("out/x.tmj")["tilesets"]]
        self.assertEqual(images, ["x-Floor.png", "../walls.png", None])


class BuildTest(GameTest):
    def edit(self, name, content):
        time.sleep(0.02)  # past the file system's clock tick
        self.write(name, content)

    def check_rebuilds(self, build, out, new_map):
        """`build` runs a build, and returns whether that ran tilebake."""
        self.assertEqual([build(), build()], [True, False])
        self.edit("art/my tiles.png", PNG + b"new")
        self.assertEqual([build(), build()], [True, False])
        self.assertEqual(Path(out, "art/my tiles.png").read_bytes(), PNG + b"new")
        self.edit(f"maps/cave/{new_map}.tmx", tmx())
        self.assertEqual([build(), build()], [True, False])
        self.assertIn(f"cave/{new_map}.tmj", files(out))
        os.remove("maps/a.tmx")
        self.assertEqual([build(), build()], [True, False])

    def test_one_file(self):
        self.write("maps/a.tmx", tmx(uses("../art/t.tsx", "../art/gone.tsx", "x;y.tsx")))
        self.write("maps/x;y.tsx", tsx(""))
        done = tilebake("convert", "maps/a.tmx", "./out/a b.tmj", "--depfile", "out/a.d")
        self.assertIn("x;y.tsx: warning: a depfile cannot hold this name", done.stderr)
        self.assertEqual(
            Path("out/a.d").read_text(),
            "out/a\\ b.tmj: \\\n  art \\\n  art/t.tsx \\\n  maps/a.tmx\n"
            "art:\nart/t.tsx:\nmaps/a.tmx:\n",
        )

    def test_a_batch_names_its_maps(self):
        batch("maps", "--depfile", "maps.d")
        self.assertTrue(Path("maps.d").read_text().startswith("out/a.tmj \\\n  out/cave/b.tmj:"))

    def test_make(self):
        command = f"{TILEBAKE} convert maps -o out --to tmj --depfile $@.d --depfile-target $@"
        self.write("Makefile", f"stamp:\n\t{command}\n\ttouch $@\n-include stamp.d\n")
        self.check_rebuilds(lambda: "convert" in run("make").stdout, "out", "$c #1: é")

    def test_ninja(self):
        rule = f"rule t\n command = {TILEBAKE} convert $in $out --depfile $out.d\n"
        rule += " depfile = $out.d\n restat = 1\n"
        self.write("build.ninja", f"{rule}build a.h: t maps/a.tmx\n")
        self.assertEqual(["convert" in run("ninja").stdout for _ in "12"], [True, False])
        self.edit("art/t.tsx", tsx("other.png"))
        self.assertEqual(["convert" in run("ninja").stdout for _ in "12"], [True, False])

    def test_cmake(self):
        self.write(
            "CMakeLists.txt",
            "cmake_minimum_required(VERSION 3.21)\nproject(game NONE)\n"
            f"include({SOURCE}/tools/cmake/TilebakeConvert.cmake)\n"
            "tilebake_convert(levels INPUTS maps DESTINATION data TO tmj OPTIONS --minify)\n",
        )
        run("cmake", "-B", "build", "-G", "Ninja", f"-DTILEBAKE_PROGRAM={TILEBAKE}")
        self.check_rebuilds(
            lambda: "Converting" in run("ninja", "-C", "build").stdout, "build/data", "c 1"
        )
        self.assertNotIn(" ", Path("build/data/cave/b.tmj").read_text())


if __name__ == "__main__":
    unittest.main()
