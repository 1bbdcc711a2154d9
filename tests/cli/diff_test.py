"""`tilebake diff` says what changed, in words and as a picture."""

import json
import shutil
import unittest

from harness import SAMPLES, ScratchTest, tilebake, writable_copy
from PIL import Image
from small_maps import GRASS, group, layer, objects, properties, sheet, tileset, tmx

GROUND = layer([[1, 2, 3], [4, 5, 6]])


class Diff(ScratchTest):
    maxDiff = None

    def setUp(self):
        super().setUp()
        sheet("grass.png", 4, 4)
        self.write("grass.tsx", tileset())

    def differs(self, before, after, *expected, suffix="tmx"):
        files = self.write(f"a.{suffix}", before), self.write(f"b.{suffix}", after)
        done = tilebake("diff", *files, status=1 if expected else 0)
        self.assertEqual(done.stdout.splitlines(), list(expected))

    def test_cells_come_as_regions(self):
        before = [[1] * 20 for _ in range(4)]
        after = [row[:] for row in before]
        for x, y in (0, 0), (0, 1), (1, 2), (2, 1), (2, 0), (15, 3), (16, 3):
            after[y][x] = 2
        after[0][9] = 0xA0000003
        self.differs(tmx(GRASS, layer(before), size=(20, 4)),
                     tmx(GRASS, layer(after), size=(20, 4)),
                     'layer "Ground", cells 0,0 to 2,2: 5 changed',
                     'layer "Ground", cell 9,0: grass 0 -> grass 2 flipped HD',
                     'layer "Ground", cells 15,3 to 16,3: 2 changed')  # fmt: skip
        change = json.loads(tilebake("diff", "a.tmx", "b.tmx", "--json", status=1).stdout)
        self.assertLessEqual({"kind": "cells", "layer": "Ground", "x": 0, "y": 0, "width": 3,
                              "height": 3, "count": 5}.items(), change["changes"][0].items())

    def test_objects_that_share_an_id_go_by_their_names(self):
        door, key = (f'<object id="7" name="{name}"/>' for name in ("door", "key"))
        self.differs(tmx(objects(door, key)), tmx(objects(key)),
                     'layer "Things", object 7 "door": removed {name "door"}')  # fmt: skip

    def test_storage_does_not_count(self):
        moved = layer([[101, 102, 103], [104, 105, 106]])
        embedded = tileset(extra='firstgid="101" ')
        self.differs(tmx(GRASS, GROUND), tmx(embedded, moved, extra=' tiledversion="9"'))
        self.differs(tmx(properties(a="1", b="2")), tmx(properties(b="2", a="1")))

    def test_an_image_size_counts_only_if_both_record_it(self):
        sky = '<imagelayer id="1" name="Sky"><image source="grass.png" {}/></imagelayer>'.format
        self.differs(tmx(sky("")), tmx(sky('width="32"')))
        self.differs(tmx(sky('width="32"')), tmx(sky("")))
        self.differs(tmx(sky('width="32"')), tmx(sky('width="16"')),
                     'layer "Sky": imagewidth 32 -> 16')  # fmt: skip

    def test_a_copy_of_an_image_counts_only_if_it_differs(self):
        sky = '<imagelayer id="1" name="Sky"><image source="{}"/></imagelayer>'.format
        picture = (self.dir / "grass.png").read_bytes()
        change = 'layer "Sky": image "grass.png" -> "copy/grass.png"'
        for copy, *expected in [(picture,), (picture + b"!", change), (picture[::-1], change)]:
            self.write("copy/grass.png", copy)
            self.differs(tmx(sky("grass.png")), tmx(sky("copy/grass.png")), *expected)

    def test_an_embedded_image(self):
        sky = ('<imagelayer id="1" name="Sky"><image format="png"><data encoding="base64">{}</data>'
               "</image></imagelayer>").format  # fmt: skip
        self.differs(tmx(sky("AAAA")), tmx(sky("AA\nAA")))
        self.differs(tmx(sky("AAAA")), tmx(sky("AAAB")),
                     'layer "Sky": imagedata AAAA -> AAAB')  # fmt: skip

    def test_the_same_gids_of_another_tileset_differ(self):
        self.write("sand.tsx", tileset("sand"))
        sand = '<tileset firstgid="{}" source="sand.tsx"/>'.format
        one = layer([[1, 0, 0], [0, 0, 0]])
        self.differs(tmx(GRASS, sand(17), one), tmx(sand(1), GRASS.replace('"1"', '"17"'), one),
                     'layer "Ground", cell 0,0: grass 0 -> sand 0')  # fmt: skip
        self.differs(tmx(GRASS), tmx(sand(1)), 'tileset "grass": removed', 'tileset "sand": added')
        self.differs(tmx(GRASS, one), tmx(GRASS.replace("grass", "lost"), one),
                     'tileset "lost.tsx": source "grass.tsx" -> "lost.tsx"')  # fmt: skip

    def test_objects_and_properties(self):
        door = '<object id="1" name="door" x="{}">{}</object>'.format
        self.differs(
            tmx(objects(door(1, properties(hp=("int", 3), old="a&#10;b")), '<object id="2"/>')),
            tmx(objects(door(2.5, properties(hp=("int", 4)) + '<polygon points="0,0 1,2"/>'),
                        '<object id="3" type="Key" y="4"/>')),
            'layer "Things", object 1 "door": x 1 -> 2.5',
            'layer "Things", object 1 "door", property "hp": value 3 -> 4',
            'layer "Things", object 1 "door", property "old": removed "a\\nb"',
            'layer "Things", object 1 "door": shape rectangle -> polygon',
            'layer "Things", object 1 "door": points none -> 0,0 1,2',
            'layer "Things", object 2: removed {}',
            'layer "Things", object 3: added {type "Key", y 4}')  # fmt: skip

    def test_moves(self):
        a, b, c = (objects(name=name, layer_id=i + 1) for i, name in enumerate("abc"))
        self.differs(tmx(a, b, c), tmx(c, a, b),
                     'layer "c": moved from above layer "b" in the map to the bottom of the map')
        self.differs(tmx(a, group("g", 5)), tmx(group("g", 5, a)),
                     'layer "g/a": moved from the bottom of the map to the bottom of layer "g"')

    def test_files_without_ids(self):
        things = '<objectgroup name="{}"><object name="a" x="{}"/>{}<object x="9"/></objectgroup>'
        self.differs(tmx(things.format("Old", 1, '<object x="5"/>')),
                     tmx(things.format("New", 2, "")),
                     'layer "New": name "Old" -> "New"', 'layer "New", object "a": x 1 -> 2',
                     'layer "Old", object: removed {x 5}')  # fmt: skip

    def test_a_resized_map(self):
        thing = '<object id="1" x="{}" y="3"/>'.format
        self.differs(tmx(GRASS, GROUND, objects(thing(1.123456))),
                     tmx(GRASS, layer([[0, 0, 1, 2, 3], [9, 0, 4, 5, 6]]), objects(thing(17.1235)),
                         size=(5, 2)),
                     "map: width 3 -> 5", "map content: moved from cell 0,0 to cell 2,0",
                     'layer "Ground", cell 0,1: empty -> grass 8')  # fmt: skip

    def test_what_tilebake_does_not_know(self):
        self.differs(tmx("<!-- a -->", extra=' mood="calm"'),
                     tmx("<weather/>", extra=' mood="wild"'),
                     "map: mood calm -> wild", "map: markup <!-- a --> -> none",
                     "map: markup none -> <weather/>")  # fmt: skip

    def test_tilesets(self):
        frames = '<tile id="2"><animation><frame tileid="1" duration="{}"/></animation></tile>'
        added = '<tileoffset x="2" y="0"/><tile id="1" type="Wall"/>'
        self.differs(tileset(content=frames.format(5)), tileset(content=added + frames.format(6)),
                     "tileset: tileoffset.x 0 -> 2",
                     "tile 2: animation [{tileid 1, duration 5}] -> [{tileid 1, duration 6}]",
                     'tile 1: type "" -> "Wall"', suffix="tsx")  # fmt: skip
        done = tilebake("diff", "a.tsx", self.write("m.tmx", tmx()), status=2)
        self.assertIn("this is a map, and a.tsx is a tileset", done.stderr)

    def test_instances(self):
        instance = '<object id="1" template="t.tx"{}/>'.format
        self.differs(tmx(objects(instance(""))), tmx(objects(instance(' visible="1"'))),
                     'layer "Things", object 1: visible the template\'s -> true')  # fmt: skip
        self.write("t.tx", '<template><object visible="0"/></template>')
        self.differs(tmx(objects(instance(""))), tmx(objects(instance(' visible="1"'))),
                     'layer "Things", object 1: visible false -> true')  # fmt: skip

    def test_class_members_that_json_gives_no_type(self):
        members = properties(speed=("float", 2), ink=("color", "#ff102030"), to=("object", 0))
        self.write("a.tmx", tmx(f'<properties><property name="p" type="class">{members}'
                                "</property></properties>"))  # fmt: skip
        tilebake("convert", "a.tmx", "b.tmj")
        data = json.loads((self.dir / "b.tmj").read_text())
        del data["properties"][0]["tilebake"]
        tilebake("diff", "a.tmx", self.write("b.tmj", json.dumps(data)))
        data["properties"][0]["value"]["speed"] = 3
        done = tilebake("diff", "a.tmx", self.write("b.tmj", json.dumps(data)), status=1)
        self.assertEqual(done.stdout, 'property "p", property "speed": value 2 -> 3\n')

    def test_copies_in_other_folders(self):
        one = writable_copy(SAMPLES / "meadow", self.dir / "one")
        two = writable_copy(SAMPLES / "meadow", self.dir / "two")
        tilebake("diff", one / "meadow.tmx", two / "meadow.tmx")
        shutil.copy(one / "meadow.tmx", "stray.tmx")
        tilebake("diff", "stray.tmx", one / "meadow.tmx", "--picture", "stray.png")
        tilebake("convert", two / "meadow.tmx", "embedded.tmj", "--embed-tilesets")
        tilebake("diff", one / "meadow.tmx", "embedded.tmj")
        text = (two / "meadow.tsx").read_text()
        (two / "meadow.tsx").write_text(text.replace("<tileset ", '<tileset class="Art" '))
        done = tilebake("diff", one / "meadow.tmx", two / "meadow.tmx", status=1)
        self.assertEqual(done.stdout, 'tileset "meadow": class "" -> "Art"\n')

    def test_the_picture(self):
        rows = [[1] * 12 for _ in range(6)]
        box = '<object id="{}" x="{}" y="32" width="8" height="8"/>'.format
        self.write("a.tmx", tmx(GRASS, layer(rows), objects(box(1, 16)), size=(12, 6)))
        rows[1][2] = 6
        extra = layer([[int(x == 10 and y == 0) for x in range(12)] for y in range(6)], "New", 3)
        self.write("b.tmx", tmx(GRASS, layer(rows), objects(box(2, 64)), extra, size=(12, 6)))
        tilebake("diff", "a.tmx", "b.tmx", "--picture", "out.png", status=1)
        picture = Image.open("out.png").convert("RGB")
        self.assertEqual(picture.size, (2 * 96 + 8, 48 + 18))

        def both(x, y):
            return picture.getpixel((x, y + 18)), picture.getpixel((x + 104, y + 18))

        dim = both(2, 2)[0]
        self.assertEqual(dim, (27, 27, 101))
        self.assertEqual(both(20, 12), ((20, 20, 200), (50, 50, 200)))
        self.assertEqual(both(16, 12), ((255, 200, 0), (255, 200, 0)))
        self.assertEqual(both(13, 36), ((255, 60, 70), dim))
        self.assertEqual(both(61, 36), (dim, (60, 230, 90)))
        self.assertEqual(both(80, 4), (dim, (60, 230, 90)))
        done = tilebake("diff", "grass.tsx", "grass.tsx", "--picture", "no.png", status=2)
        self.assertIn("only the changes of a map", done.stderr)


if __name__ == "__main__":
    unittest.main()
