"""`tilebake check` finds each kind of problem where it was planted, and no other."""

import json
import re
import unittest

from harness import SAMPLES, ScratchTest, tilebake
from small_maps import GRASS, group, layer, objects, properties, sheet, tileset, tmx

GROUND = layer([[1, 2, 3], [0, 16, 0x80000004]])


class Check(ScratchTest):
    def setUp(self):
        super().setUp()
        sheet("grass.png", 4, 4)
        self.write("grass.tsx", tileset())

    def problems(self, *arguments):
        done = tilebake("check", "--json", *arguments, status=None)
        report = json.loads(done.stdout)
        severities = [problem["severity"] for problem in report["problems"]]
        self.assertEqual(done.returncode, int("error" in severities))
        self.assertEqual((report["errors"], report["warnings"]),
                         (severities.count("error"), severities.count("warning")))  # fmt: skip
        return report["problems"]

    def finds(self, content, expected, *arguments, **members):
        """The map has just one problem: "severity code file:line"."""
        self.write("map.tmx", tmx(*content))
        found = self.problems("map.tmx", *arguments)
        self.assertEqual(["{severity} {code} {file}:{line}".format(**one) for one in found],
                         [expected])  # fmt: skip
        self.assertEqual({key: found[0].get(key) for key in members}, members)
        return found[0]["message"]

    def test_sound_files(self):
        self.write("map.tmx", tmx(GRASS, GROUND))
        self.assertEqual(tilebake("check", "map.tmx").stdout, "2 files, 0 errors, 0 warnings\n")
        self.assertEqual(self.problems(SAMPLES / "meadow"), [])

    def test_problems_on_one_line_come_by_column(self):
        skies = (f'<imagelayer><image source="{name}.png"/></imagelayer>' for name in "cab")
        self.write("map.tmx", tmx("".join(skies), properties(d=("file", "d.ogg"))))
        messages = " ".join(one["message"] for one in self.problems("map.tmx"))
        self.assertEqual(re.findall(r"(.)\.(?:png|ogg)", messages), list("cabd"))

    def test_tileds_own_files_are_not_looked_for(self):
        self.write("map.tmx", tmx(properties(a=("file", ":/a.png"), b=("file", "qrc:/b.png"))))
        self.assertEqual(self.problems("map.tmx"), [])

    def test_a_damaged_embedded_image(self):
        sky = ('<imagelayer><image format="png"><data encoding="base64">iVBORw0KGgo=</data></image>'
               "</imagelayer>")  # fmt: skip
        self.assertIn("the embedded image", self.finds([sky], "error unreadable-image map.tmx:2"))

    def test_a_damaged_file_in_a_folder_counts_if_it_looks_like_tileds(self):
        texts = {"a.json": '{"tilewidth":', "b.json": '{"compressionlevel":', "c.xml": "<tileset",
                 "d.json": "", "other.json": '{"name":', "other.xml": "<svg"}  # fmt: skip
        for name, text in texts.items():
            self.write(f"mixed/{name}", text)
        self.assertEqual([(one["file"], one["code"]) for one in self.problems("mixed")],
                         [(f"mixed/{name}", "unreadable-file") for name in list(texts)[:4]])

    def test_missing_files(self):
        self.finds(['<tileset firstgid="1" source="no.tsx"/>', GROUND],
                   "error missing-tileset map.tmx:2")  # fmt: skip
        instances = [f'<object id="{i}" template="no.tx"/>' for i in (4, 5)]
        self.finds([objects(*instances)], "error missing-template map.tmx:3", object=4)
        self.finds(['<imagelayer name="Sky"><image source="no.png"/></imagelayer>'],
                   "error missing-image map.tmx:2", layer="Sky")  # fmt: skip
        self.finds([properties(a=("file", "no.ogg"), b=("file", "https://example.org/b"))],
                   "warning missing-file map.tmx:2")  # fmt: skip
        (self.dir / "grass.png").unlink()
        self.finds([GRASS, GROUND], "error missing-image grass.tsx:1")

    def test_unreadable_files(self):
        self.write("bad.tx", "<template>\n<object>\n</template>")
        message = self.finds([objects('<object id="1" template="bad.tx"/>')],
                             "error unreadable-template map.tmx:3")  # fmt: skip
        self.assertIn("bad.tx, line 3", message)
        self.write("sky.svg", "<svg/>")
        self.finds(['<imagelayer><image source="sky.svg"/></imagelayer>'],
                   "warning image-format map.tmx:2")  # fmt: skip
        self.write("grass.png", (self.dir / "grass.png").read_bytes()[:-40])
        self.finds([GRASS, GROUND], "error unreadable-image grass.tsx:1")
        self.write("grass.tsx", "<tileset")
        self.finds([GRASS, GROUND], "error unreadable-tileset map.tmx:2")
        self.finds(["<<<<<<< HEAD"], "error unreadable-file map.tmx:2")

    def test_paths_that_do_not_travel(self):
        (self.dir / "Art").mkdir()
        sheet("Art/Sky.png", 1, 1)
        picture = '<imagelayer name="Sky"><image source="{}"/></imagelayer>'.format
        message = self.finds([picture("art/sky.PNG")], "error path-case map.tmx:2")
        self.assertIn("it is Art/Sky.png", message)
        self.finds(['<tileset firstgid="1" source="Grass.tsx"/>', GROUND],
                   "error path-case map.tmx:2")  # fmt: skip
        self.finds([picture(self.dir / "grass.png")], "warning absolute-path map.tmx:2")
        self.finds([picture("Art\\Sky.png")], "warning backslash-path map.tmx:2")

    def test_gids_without_a_tile(self):
        bad = group("Inside", 5, layer([[1, 2, 3], [0, 0x40000011, 17]]))
        message = self.finds([GRASS, bad], "error bad-gid map.tmx:4",
                             layer="Inside/Ground", x=1, y=1)  # fmt: skip
        self.assertEqual(message, 'layer "Inside/Ground", cell 1,1: gid 17 is tile 16 of "grass", '
                                  "which has no such tile (2 cells)")  # fmt: skip
        self.finds([GRASS, objects('<object id="7" gid="99"/>')], "error bad-gid map.tmx:4",
                   object=7, layer="Things")  # fmt: skip
        self.finds([layer([[0, 0, 5], [0, 0, 0]])], "error bad-gid map.tmx:2", x=2, y=0)
        gaps = ('<tileset firstgid="1" name="loose"><tile id="0"><image source="grass.png"/></tile>'
                '<tile id="2"><image source="grass.png"/></tile></tileset>')  # fmt: skip
        self.finds([gaps, layer([[1, 3, 2], [0, 0, 0]])], "error bad-gid map.tmx:3", x=2)
        chunk = ('<layer name="Far"><data encoding="csv">'
                 '<chunk x="-4" y="-2" width="2" height="1">1,17</chunk></data></layer>')
        self.write("far.tmx", tmx(GRASS, chunk, extra=' infinite="1"'))
        self.assertEqual([(one["x"], one["y"]) for one in self.problems("far.tmx")], [(-3, -2)])
        self.write("t.tx", f'<template>{GRASS}\n<object gid="17"/></template>')
        self.finds([objects('<object id="1" template="t.tx"/>')], "error bad-gid t.tx:2")

    def test_a_flood_of_bad_gids_is_cut_short(self):
        self.write("map.tmx", tmx(GRASS, layer([range(17, 317)]), size=(300, 1)))
        found = self.problems("map.tmx")
        self.assertEqual(len(found), 101)
        self.assertIn("further gids name no tile (200 cells)", found[-1]["message"])

    def test_tilesets(self):
        second = '<tileset firstgid="{}" source="grass.tsx"/>'.format
        self.finds([GRASS, second(16), GROUND], "error overlapping-gids map.tmx:3")
        self.finds([GRASS, second(17), GROUND], "warning unused-tileset map.tmx:3")
        tilebake("check", "map.tmx", "--strict", status=1)
        frames = '<tile id="1"><animation>\n<frame tileid="16" duration="1"/></animation></tile>'
        self.write("grass.tsx", tileset(content=frames))
        self.finds([GRASS, GROUND], "error bad-frame grass.tsx:4")
        self.write("grass.tsx", tileset(columns=2, rows=8))
        self.assertIn("32x32", self.finds([GRASS, GROUND], "warning image-size grass.tsx:1"))

    def test_ids(self):
        one = '<object id="1"/>'
        self.finds([objects(one), objects(one, layer_id=3)], "error duplicate-id map.tmx:6")
        self.finds([objects(), objects()], "error duplicate-id map.tmx:4")
        self.finds([objects('<object id="10"/>')], "warning stale-counter map.tmx:3")
        self.write("grass.tsx", tileset(content='<tile id="1"/>\n<tile id="1"/>'))
        self.finds([GRASS, GROUND], "error duplicate-id grass.tsx:4")
        self.write("old.tmx", tmx("<objectgroup><object/><object/></objectgroup><objectgroup/>"))
        self.assertEqual(self.problems("old.tmx"), [])

    def test_references(self):
        links = properties(later=("object", 2), none=("object", 0), lost=("object", 3))
        nested = f'<properties><property name="lock" type="class">{links}</property></properties>'
        message = self.finds([objects(f'<object id="1">{nested}</object>', '<object id="2"/>')],
                             "error dangling-reference map.tmx:3", object=1)  # fmt: skip
        self.assertIn('property "lock", property "lost": there is no object 3', message)

    def test_what_the_reader_warns_of(self):
        self.finds(['<group name="a" tintcolor="12"/>'], "warning format map.tmx:2")

    def test_folders(self):
        for name in "maps/a.tmx", "maps/deep/b.xml":
            self.write(name, tmx(f'<tileset firstgid="1" source="{"../" * name.count("/")}'
                                 'grass.tsx"/>', layer([[17, 0, 0], [0, 0, 0]])))  # fmt: skip
        self.write("maps/package.json", '{"name": "game"}')
        self.write("maps/tsconfig.json", "{ // a comment\n}")
        self.write("maps/App.tsx", "export const App = () => <div/>;")
        self.write("maps/cut.json", '{"tilewidth": 8,')
        outputs = [tilebake("check", "maps", "maps/a.tmx", "-j", jobs, status=1).stdout
                   for jobs in (1, 4)]  # fmt: skip
        self.assertEqual(outputs[0], outputs[1])
        self.assertEqual([line.split(":")[0] for line in outputs[0].splitlines()],
                         ["maps/a.tmx", "maps/cut.json", "maps/deep/b.xml",
                          "4 files, 3 errors, 0 warnings"])  # fmt: skip

    def test_nothing_to_check_is_a_failure(self):
        (self.dir / "empty").mkdir()
        self.assertIn("no map, tileset or template", tilebake("check", "empty", status=2).stderr)
        self.assertIn("no such file", tilebake("check", "grass.tsx", "typo", status=2).stderr)

    def test_for_phaser(self):
        def sheet_of(data):
            return data["tilesets"][0]

        def ground(data):
            return data["layers"][0]

        def thing(data):
            return data["layers"][1]["objects"][0]

        self.write("t.tx", "<template><object/></template>")
        self.write("map.tmx", tmx(GRASS, GROUND, objects('<object id="1" gid="1"/>')))
        self.assertIn("only JSON", self.problems("map.tmx", "--for", "phaser")[0]["message"])
        tilebake("convert", "map.tmx", "sound.json", "--embed-tilesets")
        self.assertEqual(self.problems("sound.json", "--for", "phaser"), [])
        part = {"id": 0, "image": "grass.png", "width": 4, "height": 4}
        plants = {
            "greater than 1": lambda data: data.update(version=1),
            "oblique": lambda data: data.update(orientation="oblique"),
            "only embedded": lambda data: data.update(
                tilesets=[{"firstgid": 1, "source": "grass.tsx"}]),
            "by name": lambda data: data["tilesets"].append({**sheet_of(data), "firstgid": 17}),
            "transparent": lambda data: sheet_of(data).update(transparentcolor="#ff00ff"),
            "9 tiles in 3 columns": lambda data: sheet_of(data).update(
                tilewidth=7, tileheight=7, margin=4),
            "whole image": lambda data: data["tilesets"].append(
                {"firstgid": 17, "name": "loose", "tiles": [part]}),
            '"opacity"': lambda data: ground(data).pop("opacity"),
            "blend mode": lambda data: ground(data).update(mode="add"),
            "cell 0,0: Phaser fails": lambda data: ground(data).update(data=[0x10000001] * 6),
            "object 1: Phaser fails": lambda data: thing(data).update(gid=0x10000001),
            "templates": lambda data: thing(data).update(template="t.tx"),
            '"class"': lambda data: thing(data).update({"class": "Door"}),
        }  # fmt: skip
        for words, plant in plants.items():
            with self.subTest(words):
                data = json.loads((self.dir / "sound.json").read_text())
                plant(data)
                self.write("planted.json", json.dumps(data))
                found = self.problems("planted.json", "--for", "phaser")
                self.assertEqual([one["code"] for one in found], ["phaser"])
                self.assertIn(words, found[0]["message"])
        tilebake("convert", "sound.json", "packed.json", "--encoding", "zlib")
        self.assertIn("compressed", self.problems("packed.json", "--for", "phaser")[0]["message"])


if __name__ == "__main__":
    unittest.main()
