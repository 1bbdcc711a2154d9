"""`tilebake merge` on the cases that teams run into. Tiled opens each map with conflicts."""

import json
import unittest

from harness import ScratchTest, run, tilebake
from small_maps import (GRASS, cells, group, layer, objects, parse, properties, sheet, tileset, tmx,
                        values)  # fmt: skip

ROWS = [[1, 2, 3], [4, 5, 6]]
GROUND = layer(ROWS)


def thing(content="", object_id=1, **attributes):
    spelled = "".join(f' {key}="{value}"' for key, value in attributes.items())
    return f'<object id="{object_id}"{spelled}>{content}</object>'


class Merge(ScratchTest):
    maxDiff = None

    def setUp(self):
        super().setUp()
        for name in "grass", "sand", "snow":
            sheet(f"{name}.png", 4, 4)
            self.write(f"{name}.tsx", tileset(name))

    def merge(self, base, ours, theirs, *conflicts, suffix="tmx"):
        files = [self.write(f"{name}.{suffix}", text)
                 for name, text in (("base", base), ("ours", ours), ("theirs", theirs))]
        out = f"out.{suffix}"
        done = tilebake("merge", *files, "-o", out, status=1 if conflicts else 0)
        self.assertEqual(done.stdout.splitlines(), [f"{out}: conflict: {c}" for c in conflicts])
        root = parse(out)
        if conflicts and suffix != "tx":
            notes = [text for name, text in values(root).items() if name.startswith("MERGE CONFL")]
            self.assertEqual(notes, list(conflicts))
            export = "--export-map" if suffix == "tmx" else "--export-tileset"
            run("tiled", export, "json", out, "tiled.json")
            self.assertIn(conflicts[0], [item["value"] for item in json.loads(
                (self.dir / "tiled.json").read_text())["properties"]])  # fmt: skip
            problems = json.loads(tilebake("check", out, "--json", status=1).stdout)["problems"]
            self.assertEqual([one["code"] for one in problems if one["severity"] == "error"],
                             ["merge-conflict"] * len(conflicts))  # fmt: skip
        return root

    def test_only_what_changed_is_rewritten(self):
        base = ('<?xml version="1.0" encoding="UTF-8"?>\r\n<!-- mine -->\r\n'
                '<map height="1" width="2" tilewidth="8" tileheight="8" mood="calm">\r\n'
                ' <tileset source="./grass.tsx" firstgid="7"/>\r\n'
                ' <layer name="Ground" opacity="0.50" width="2" height="1">\r\n'
                '  <data encoding="csv">\r\n7,8\r\n</data>\r\n </layer>\r\n'
                ' <objectgroup name="Things">\r\n  <object y="1.0" x="2" own="1">\r\n'
                '   <properties>\r\n    <property name="a" value="b"/>\r\n   </properties>\r\n'
                "  </object>\r\n </objectgroup>\r\n</map>\r\n")  # fmt: skip
        theirs = tmx(GRASS, layer([[1, 9]], extra=' opacity="0.5"'),
                     objects(thing(x=2, y=1, own=2, new=3)), size=(2, 1), extra=' mood="calm"')
        for old in ' id="1"', ' id="2"', ' nextlayerid="10" nextobjectid="10"', ' version="1.10"':
            theirs = theirs.replace(old, "")
        self.merge(base, base.replace("7,8", "9,8"), "<!-- mine -->" + theirs)
        expected = base.replace("7,8", "9,15")
        expected = expected[: expected.index('own="1"')] + 'own="2" new="3"/>\r\n'
        self.assertEqual((self.dir / "out.tmx").read_bytes().decode(),
                         expected + " </objectgroup>\r\n</map>\r\n")  # fmt: skip

    def test_both_add_objects_with_one_id(self):
        def added(name):
            lock = f'<property name="lock" type="class">{properties(key=("object", 10))}</property>'
            return tmx(properties(**{name: ("object", 11)}),
                       objects(thing(), thing("", 10, name=f"{name} key"),
                               thing(f"<properties>{lock}</properties>", 11, name=f"{name} door")))

        root = self.merge(tmx(objects(thing())), added("our"), added("their"))
        found = {item.get("name"): item for item in root.iter("object")}
        self.assertEqual([item.get("id") for item in found.values()], ["1", "10", "11", "12", "13"])
        self.assertEqual(values(found["our door"].find(".//property")), {"key": "10"})
        self.assertEqual(values(found["their door"].find(".//property")), {"key": "12"})
        self.assertEqual(values(root), {"our": "11", "their": "13"})
        self.assertEqual(root.get("nextobjectid"), "14")
        same = self.merge(tmx(objects(thing())), added("our"), added("our"))
        self.assertEqual(len(list(same.iter("object"))), 3)

    def test_a_reference_that_json_gives_no_type(self):
        def save(name, *things):
            return self.write(f"{name}.tmj", json.dumps({
                "type": "map", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
                "layers": [{"type": "objectgroup", "id": 1, "objects": list(things)}]}))

        lock = {"name": "lock", "type": "class", "propertytype": "Lock", "value": {"key": 1}}
        files = [save("base"), save("ours", {"id": 1, "name": "tree"}),
                 save("theirs", {"id": 1, "name": "key", "properties": [lock]})]  # fmt: skip
        done = tilebake("merge", *files, "-o", "out.tmj", status=1)
        self.assertIn("their object 1 is now 2", done.stdout)
        project = self.write("game.tiled-project", json.dumps({"propertyTypes": [
            {"name": "Lock", "type": "class",
             "members": [{"name": "key", "type": "object", "value": 0}]}]}))  # fmt: skip
        tilebake("merge", *files, "-o", "out.tmj", "--project", project)
        text = (self.dir / "out.tmj").read_text()
        self.assertNotIn("\n", text.strip())
        self.assertEqual(json.loads(text)["layers"][0]["objects"][1]["properties"][0]["value"],
                         {"key": 2})  # fmt: skip

    def test_a_new_shape_against_an_edit_of_the_old_one(self):
        def version(content):
            return tmx(objects(thing(content)))

        base, edited = (version(f'<polygon points="0,0 {x},0 0,4"/>') for x in (4, 9))
        place = 'layer "Things", object 1: shape: '
        root = self.merge(base, edited, version("<ellipse/>"),
                          place + "ours polygon, theirs ellipse, was polygon")  # fmt: skip
        self.assertEqual([part.attrib for part in root.find(".//object")],
                         [{"points": "0,0 9,0 0,4"}])  # fmt: skip
        root = self.merge(version("<text>a</text>"), version("<point/>"),
                          version('<text bold="1">a</text>'),
                          place + "ours point, theirs text, was text")  # fmt: skip
        self.assertEqual([part.tag for part in root.find(".//object")], ["point"])

    def test_both_add_a_tileset(self):
        added = '<tileset firstgid="17" source="{}.tsx"/>'.format
        root = self.merge(tmx(GRASS, GROUND, objects()),
                          tmx(GRASS, added("sand"), layer([[18, 2, 3], [4, 5, 6]]), objects()),
                          tmx(GRASS, added("snow"), layer([[1, 2, 3], [4, 5, 0x80000012]]),
                              objects(thing(gid=19))))  # fmt: skip
        self.assertEqual([(ref.get("firstgid"), ref.get("source")) for ref in root.iter("tileset")],
                         [("1", "grass.tsx"), ("17", "sand.tsx"), ("33", "snow.tsx")])  # fmt: skip
        self.assertEqual(cells(root), [[18, 2, 3], [4, 5, 0x80000022]])
        self.assertEqual(root.find(".//object").get("gid"), "35")

    def test_a_removed_tileset_stays_only_while_it_is_used(self):
        base = tmx(GRASS, '<tileset firstgid="17" source="sand.tsx"/>', GROUND)
        used = base.replace("1,2,3", "20,2,3")
        self.assertEqual(len(self.merge(base, base, tmx(GRASS, GROUND)).findall("tileset")), 1)
        for sides in (used, tmx(GRASS, GROUND)), (tmx(GRASS, GROUND), used):
            root = self.merge(base, *sides)
            self.assertEqual((len(root.findall("tileset")), cells(root)[0][0]), (2, 20))

    def test_their_tileset_grew_or_was_renamed(self):
        sand = '<tileset firstgid="{}" source="sand.tsx"/>'.format
        root = self.merge(tmx(GRASS, sand(17), layer([[1, 17, 3], [4, 5, 6]])),
                          tmx(GRASS, sand(17), layer([[1, 17, 18], [4, 5, 6]])),
                          tmx(GRASS.replace("grass", "art/lawn"), sand(25),
                              layer([[1, 25, 3], [4, 5, 20]])))  # fmt: skip
        self.assertEqual(cells(root), [[1, 25, 26], [4, 5, 20]])
        self.assertEqual([item.get("source") for item in root.iter("tileset")],
                         ["art/lawn.tsx", "sand.tsx"])  # fmt: skip

    def test_cells_in_conflict(self):
        root = self.merge(tmx(GRASS, layer([[1, 1, 1, 1]]), size=(4, 1)),
                          tmx(GRASS, layer([[2, 2, 1, 2]]), size=(4, 1)),
                          tmx(GRASS, layer([[3, 4, 5, 0]]), size=(4, 1)),
                          'layer "Ground", cells 0,0 to 1,0: both sides changed 2 cells',
                          'layer "Ground", cell 3,0: ours grass 1, theirs empty, was grass 0')
        self.assertEqual(cells(root), [[2, 2, 5, 2]])
        marks = root.find("group[@name='MERGE CONFLICT']")
        self.assertEqual(cells(marks, "Ground (theirs)"), [[3, 4, 0, 0]])
        self.assertEqual([(item.get("x"), item.get("width")) for item in marks.iter("object")],
                         [("0", "16"), ("24", "8")])  # fmt: skip

    def test_an_infinite_map_in_conflict(self):
        def far(gid):
            chunk = f'<chunk x="-2" y="-1" width="2" height="1">1,{gid}</chunk>'
            data = f'<data encoding="csv">{chunk}</data>'
            return tmx(GRASS, f'<layer id="1" name="Far">{data}</layer>',
                       extra=' infinite="1"', orientation="isometric")  # fmt: skip

        root = self.merge(far(1), far(2), far(3),
                          'layer "Far", cell -1,-1: ours grass 1, theirs grass 2, was grass 0')
        chunk = root.find("group/layer/data/chunk")
        self.assertEqual((chunk.get("x"), chunk.text.strip()[-1]), ("-16", "3"))

    def test_fields_in_conflict(self):
        def version(number, y=0):
            return tmx(objects(thing(properties(hp=("int", number)), x=number, y=y)),
                       extra=f' mood="{number}"')  # fmt: skip

        root = self.merge(version(1), version(2), version(3, y=7),
                          "map: mood: ours 2, theirs 3, was 1",
                          'layer "Things", object 1: x: ours 2, theirs 3, was 1',
                          'layer "Things", object 1, property "hp": ours 2, theirs 3, was 1')
        self.assertEqual([(item.get("id"), item.get("x"), item.get("y"), values(item)["hp"])
                          for item in root.iter("object")],
                         [("1", "2", "7", "2"), ("10", "3", "7", "3")])  # fmt: skip

    def test_what_one_removed_and_the_other_changed_is_kept(self):
        things = objects(thing(), thing("", 2))
        base = tmx(GRASS, group("Inside", 5, GROUND, things))
        kept = "{} removed it and {} changed {}, so it is kept".format
        root = self.merge(base, tmx(GRASS), base.replace('<object id="2"', '<object id="2" x="4"'),
                          'layer "Inside/Things", object 2: ' + kept("ours", "theirs", "it"),
                          'layer "Inside/Things": ' + kept("ours", "theirs", "what it holds"),
                          'layer "Inside": ' + kept("ours", "theirs", "what it holds"))  # fmt: skip
        self.assertEqual((len(list(root.iter("object"))), cells(root)), (2, ROWS))
        root = self.merge(tmx(GRASS, GROUND), tmx(GRASS, GROUND.replace("5", "9")), tmx(GRASS),
                          'layer "Ground": ' + kept("theirs", "ours", "its cells"))  # fmt: skip
        self.assertEqual(cells(root)[1], [4, 9, 6])
        self.merge(tmx(things), tmx(objects(thing())), tmx(properties(boss=("object", 2)), things),
                   'layer "Things", object 2: ours removed it and theirs refers to it, '
                   "so it is kept")  # fmt: skip

    def test_moves_in_conflict(self):
        root = self.merge(tmx(group("a", 1), group("b", 2)), tmx(group("a", 1, group("b", 2))),
                          tmx(group("b", 2, group("a", 1))),
                          'layer "a": place: ours the bottom of the map, theirs the bottom of '
                          'layer "b"')  # fmt: skip
        self.assertEqual(root.find("group/group").get("name"), "b")

    def test_both_move_one_layer(self):
        a, b, c, d = (group(name, i + 1) for i, name in enumerate("abcd"))
        self.merge(tmx(a, b, c), tmx(group("a", 1, c), b), tmx(a, group("b", 2, c)),
                   'layer "a/c": place: ours the bottom of layer "a", theirs the bottom of '
                   'layer "b"')  # fmt: skip
        root = self.merge(tmx(a, b, c, d), tmx(d, a, b, c), tmx(d, a, b, c))
        self.assertEqual([item.get("name") for item in root], list("dabc"))
        self.merge(tmx(a, b), tmx(a), tmx(group("a", 1, b)),
                   'layer "a/b": ours removed it and theirs moved it, so it is kept')  # fmt: skip

    def test_what_tilebake_does_not_know(self):
        self.merge(tmx("<old/>", "<kept/>", extra=' a="1" b="1"'),
                   tmx("<old/>", "<kept/>", "<!--ours-->", extra=' a="1" b="2"'),
                   tmx("<new/>", "<kept/>", "<kept/>", extra=' b="1" c="1"'))  # fmt: skip
        tilebake("diff", "out.tmx", self.write("expected.tmx", tmx(
            "<new/>", "<kept/>", "<kept/>", "<!--ours-->", extra=' b="2" c="1"')))  # fmt: skip

    def test_classes_merge_by_member_and_lists_do_not(self):
        def version(a, b, item):
            return tmx(f'<properties><property name="c" type="class">{properties(a=a, b=b)}'
                       f'</property><property name="l" type="list"><item value="{item}"/>'
                       "</property></properties>")  # fmt: skip

        root = self.merge(version("1", "1", "x"), version("2", "1", "y"), version("1", "3", "z"),
                          'property "l": ours ["y"], theirs ["z"], was ["x"]')  # fmt: skip
        self.assertEqual(values(root.find(".//property")), {"a": "2", "b": "3"})

    def test_one_side_embeds_a_tileset(self):
        root = self.merge(tmx(GRASS, GROUND), tmx(GRASS, GROUND.replace("6", "9")),
                          tmx(tileset(extra='firstgid="1" '), GROUND))  # fmt: skip
        self.assertEqual((root.find("tileset").get("name"), cells(root)[1]), ("grass", [4, 5, 9]))

    def test_tilesets_that_are_not_there(self):
        ref = '<tileset firstgid="{}" source="{}.tsx"/>'.format
        root = self.merge(tmx(ref(1, "a"), GROUND), tmx(ref(1, "a"), ref(50, "b"), GROUND),
                          tmx(ref(1, "a"), ref(50, "c"), ref(60, "d"), GROUND.replace("6", "61")))
        self.assertEqual([int(item.get("firstgid")) for item in root.iter("tileset")],
                         [1, 50, 65586, 65596])  # fmt: skip
        self.assertEqual(cells(root)[1], [4, 5, 65597])

    def test_an_earlier_conflict_keeps_its_note(self):
        files = [self.write(f"{gid}.tmx", tmx(GRASS, GROUND.replace("6", str(gid)),
                                              orientation="staggered")) for gid in (6, 7, 8, 9)]
        tilebake("merge", *files[:3], "-o", "out.tmx", status=1)
        tilebake("merge", files[0], "out.tmx", files[3], "-o", "out.tmx", status=1)
        root = parse("out.tmx")
        self.assertEqual(list(values(root)), ["MERGE CONFLICT 1", "MERGE CONFLICT 2"])
        self.assertEqual([(item.get("id"), item.get("x")) for item in root.iter("object")],
                         [("10", "20"), ("11", "20")])  # fmt: skip

    def test_wang_sets(self):
        def version(name, colors, *ids):
            listed = "".join(f'<wangcolor name="{color}" color="#ff0000"/>' for color in colors)
            listed += "".join(f'<wangtile tileid="{i}" wangid="0,1,0,1,0,1,0,1"/>' for i in ids)
            wang_set = f'<wangset name="{name}">{listed}</wangset>'
            return tileset(content=f"<wangsets>{wang_set}</wangsets>")

        base = version("w", "ab", 1)
        root = self.merge(base, version("w", "abc", 1, 2), version("v", "ab", 3), suffix="tsx")
        tilebake("diff", "out.tsx", self.write("expected.tsx", version("v", "abc", 2, 3)))
        self.assertEqual(root.find(".//wangset").get("name"), "v")
        # Colour 1 no longer means what it did when they painted with it.
        files = [self.write(f"{i}.tsx", text) for i, text in
                 enumerate([base, version("w", "b", 1), version("w", "ab", 1, 2)])]  # fmt: skip
        self.assertIn('Wang set "w"', tilebake("merge", *files, "-o", "out.tsx", status=1).stdout)

    def test_sizes(self):
        base = tmx(GRASS, GROUND, objects())
        wider = tmx(GRASS, layer([[7, 1, 2, 3], [0, 4, 5, 6]]), objects(), size=(4, 2))
        lower = tmx(GRASS, layer([[4, 5, 6]]), objects(thing(x=0.3, y=2)), size=(3, 1))
        root = self.merge(base, lower, wider.replace("7,", "0,"))
        self.assertEqual((cells(root), root.find(".//object").attrib),
                         ([[0, 4, 5, 6]], {"id": "1", "x": "8.3", "y": "2"}))  # fmt: skip
        root = self.merge(base, lower, wider,
                          "map: one side cut off cells that the other changed, so they are kept")
        self.assertEqual(cells(root), [[7, 0, 0, 0], [0, 4, 5, 6]])
        widest = tmx(GRASS, layer([[0, 0, 1, 2, 3], [8, 0, 4, 5, 6]]), objects(), size=(5, 2))
        root = self.merge(base, wider, widest, "map: size: ours 4x2, theirs 5x2, was 3x2")
        self.assertEqual(cells(root), [[0, 7, 1, 2, 3], [8, 0, 4, 5, 6]])

    def test_a_resized_map_that_has_only_objects(self):
        for orientation in "orthogonal", "isometric", "staggered":
            def version(*places, size=(3, 2)):
                things = (thing("", i + 1, name=i, x=x, y=y) for i, (x, y) in enumerate(places))
                return tmx(objects(*things), size=size, orientation=orientation)

            root = self.merge(version((1, 2), (3, 4)), version((1, 2), (3, 5), (6, 7)),
                              version((17, 10), (19, 12), size=(6, 5)))  # fmt: skip
            self.assertEqual([(item.get("x"), item.get("y")) for item in root.iter("object")],
                             [("17", "10"), ("19", "13"), ("22", "15")])  # fmt: skip

    def test_layers_without_ids_that_were_renamed_in_a_resize(self):
        def version(rows, x, names, y=0):
            text = tmx(GRASS, objects(name="Empty"), layer(rows, names[0]),
                       objects(thing(name="a", x=x), thing(name="b", x=x + 3, y=y),
                               name=names[1]), size=(len(rows[0]), 2))  # fmt: skip
            return text.replace(' id="1"', "").replace(' id="2"', "")

        wider = version([[0, *row] for row in ROWS], 9, ["Floor", "Props"])
        root = self.merge(version(ROWS, 1, ["Ground", "Things"]),
                          version([[1, 2, 3], [4, 5, 9]], 1, ["Ground", "Things"], 4),
                          wider.replace(objects(name="Empty").replace(' id="2"', ""), ""))
        self.assertEqual(cells(root, "Floor"), [[0, 1, 2, 3], [0, 4, 5, 9]])
        self.assertEqual(root.find("objectgroup[@name='Props']")[1].attrib,
                         {"name": "b", "x": "12", "y": "4"})  # fmt: skip

    def test_what_is_amiss_in_their_version_is_left_as_it_is(self):
        twice = objects(thing(name="a"), thing(name="b"))
        root = self.merge(tmx(objects(thing(name="a"))), tmx(objects(thing(name="a"))),
                          tmx(properties(boss=("object", 1)), twice))  # fmt: skip
        self.assertEqual(values(root), {"boss": "1"})
        miscounted = tileset().replace('tilecount="16"', 'tilecount="12"')
        root = self.merge(tileset(), tileset(), miscounted, suffix="tsx")
        self.assertEqual(root.get("tilecount"), "12")
        root = self.merge(tmx(size=(2, 0)), tmx(size=(2, 0)), tmx(size=(3, 0)))
        self.assertEqual((root.get("width"), root.get("height")), ("3", "0"))

    def test_one_side_turned_it_finite_or_infinite(self):
        def endless(x, gids):
            chunk = f'<chunk x="{x}" y="0" width="3" height="2">{gids}</chunk>'
            return tmx(GRASS, f'<layer id="1" name="Ground"><data encoding="csv">{chunk}</data>'
                              "</layer>", extra=' infinite="1"')  # fmt: skip

        root = self.merge(endless(-8, "1,2,3,4,5,6"), endless(-8, "1,2,3,4,5,9"),
                          tmx(GRASS, GROUND))  # fmt: skip
        self.assertEqual((root.get("infinite"), cells(root)), ("0", [[1, 2, 3], [4, 5, 9]]))
        self.merge(tmx(GRASS, GROUND), tmx(GRASS, GROUND.replace("6", "9")),
                   endless(0, "8,2,3,4,5,6"))  # fmt: skip
        tilebake("diff", "out.tmx", self.write("expected.tmx", endless(0, "8,2,3,4,5,9")))

    def test_instances_keep_their_overrides(self):
        self.write("t.tx", f'<template>{GRASS}<object name="bush" gid="2" visible="0"/></template>')
        root = self.merge(tmx(objects(thing(template="t.tx", rotation=90))),
                          tmx(objects(thing(template="t.tx", rotation=90, x=4))),
                          tmx(objects(thing(template="t.tx", visible=1))))  # fmt: skip
        self.assertEqual(root.find(".//object").attrib,
                         {"id": "1", "template": "t.tx", "x": "4", "visible": "1"})  # fmt: skip
        self.assertIsNone(root.find("tileset"))
        root = self.merge(tmx(objects(thing(name="a", visible=1))),
                          tmx(objects(thing(name="a", visible=1, x=4))),
                          tmx(objects(thing(template="t.tx"))))  # fmt: skip
        self.assertEqual(root.find(".//object").attrib, {"id": "1", "template": "t.tx", "x": "4"})

    def test_tilesets_and_templates(self):
        def tiles(*content):
            return tileset(content="".join(content))

        def frames(ms):
            return f'<tile id="9"><animation><frame tileid="1" duration="{ms}"/></animation></tile>'

        root = self.merge(
            tiles('<tile id="1" type="A"/><tile id="2" type="B"/>', frames(1)),
            tiles(f'<tile id="1" type="A" probability="2"/><tile id="2" type="B"/>'
                  f'<tile id="3">{properties(a="1")}</tile>', frames(2)),
            tiles(f'<tile id="3">{properties(b="2")}</tile>', frames(3)),
            "tile 9: animation: ours [{tileid 1, duration 2}], theirs [{tileid 1, duration 3}], "
            "was [{tileid 1, duration 1}]", suffix="tsx")  # fmt: skip
        self.assertEqual([(item.attrib, values(item)) for item in root.findall("tile")][:2],
                         [({"id": "1", "probability": "2"}, {}),
                          ({"id": "3"}, {"a": "1", "b": "2"})])  # fmt: skip
        template = '<template><object name="{}" width="{}"/></template>'.format
        root = self.merge(template("a", 1), template("b", 1), template("a", 2), suffix="tx")
        self.assertEqual(root.find("object").attrib, {"name": "b", "width": "2"})

    def test_a_file_that_both_added(self):
        root = self.merge("", tmx(GRASS, layer([[1, 0, 0], [2, 0, 0]])),
                          tmx(GRASS, layer([[1, 5, 0], [3, 0, 0]])),
                          'layer "Ground", cell 0,1: ours grass 1, theirs grass 2, was empty')
        self.assertEqual(cells(root), [[1, 5, 0], [2, 0, 0]])

    def test_versions_in_other_folders(self):
        sand = '<tileset firstgid="17" source="sand.tsx"/>'
        self.write("old/map.tmx", tmx(GRASS, GROUND))
        self.write("map.tmx", tmx(GRASS, GROUND))
        self.write("theirs.tmx", tmx(GRASS, sand, GROUND))
        self.write("checkout/map.tmx", tmx(GRASS, sand, GROUND))
        tilebake("convert", "theirs.tmx", "converted/map.tmj")
        for theirs in "checkout/map.tmx", "converted/map.tmj":
            tilebake("merge", "old/map.tmx", "map.tmx", theirs, "-o", "out/map.tmx")
            self.assertEqual([item.get("source") for item in parse("out/map.tmx").iter("tileset")],
                             ["../grass.tsx", "../sand.tsx"])  # fmt: skip

    def test_a_damaged_version_leaves_ours_alone(self):
        ours = self.write("ours.tmx", tmx())
        for damaged in "", "<map":
            done = tilebake("merge", ours, ours, self.write("t.tmx", damaged), "-o", ours, status=2)
            self.assertIn("t.tmx:1", done.stderr)
            self.assertEqual(ours.read_text(), tmx())


if __name__ == "__main__":
    unittest.main()
