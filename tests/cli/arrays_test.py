"""convert MAP out.h, judged by real compilers."""

import json
import unittest
from pathlib import Path

from harness import ScratchTest, run, tilebake

HOSTILE = '*/ "\\ ??/\n#error é1'


def tiles(name, data):
    return {"type": "tilelayer", "name": name, "width": 2, "height": 2, "data": data}


def objects(name, *items):
    return {"type": "objectgroup", "name": name, "objects": list(items)}


class ArraysTest(ScratchTest):
    def convert(self, name, layers, **fields):
        base = {"type": "map", "width": 2, "height": 2, "tilewidth": 8, "tileheight": 4}
        self.write("map.tmj", json.dumps({**base, "layers": layers, **fields}))
        tilebake("convert", "map.tmj", name)

    def evaluate(self, header, *expressions):
        """Each expression's value, which C89 and C++ must agree on."""
        lines = "".join(f'printf("%.17g\\n", (double)({e}));' for e in expressions)
        includes = f'#include <stdio.h>\n#include <string.h>\n#include "{header}"\n' * 2
        self.write("main.c", f"{includes}int main(void) {{ {lines} return 0; }}\n")
        results = []
        for compiler in (["cc", "-std=c89"], ["c++", "-std=c++11", "-x", "c++"]):
            run(*compiler, "-Wall", "-Wextra", "-pedantic", "-Werror", "main.c", "-o", "main")
            results.append([float(line) for line in run("./main").stdout.split()])
        self.assertEqual(*results)
        return results[0]

    def test_each_layer_has_the_narrowest_type(self):
        inner = [tiles("Mid Air", [0, 256, 0, 65535]), tiles("top", [0, 0, 0x80000001, 0])]
        self.convert(
            "Level-1.h",
            [tiles("ground", [1, 2, 3, 255]), {"type": "group", "layers": inner}],
            tilesets=[{"firstgid": 1, "name": "Grass"}, {"firstgid": 70, "source": "x/Props.tsx"}],
        )
        names = [f"level_1_{name}_cells" for name in ("ground", "mid_air", "top")]
        values = self.evaluate(
            "Level-1.h",
            *(f"sizeof {name}" for name in names),
            *(f"{name}[1 * LEVEL_1_COLUMNS + {x}]" for name, x in zip(names, (1, 1, 0))),
            "LEVEL_1_TILE_HEIGHT",
            "LEVEL_1_PROPS_FIRST_GID",
        )
        self.assertEqual(values, [4, 8, 16, 255, 65535, 0x80000001, 4, 70])

    def test_text_stays_text(self):
        names = ["a b", "A-B", "a_b_2", "a b", "", "日本", HOSTILE]
        self.convert(
            "2 *.h",
            [tiles(name, [i] * 4) for i, name in enumerate(names)]
            + [objects(HOSTILE, {"id": 1, "name": HOSTILE, "type": "t"}), objects("none")],
        )
        self.assertNotIn("#error", Path("2 *.h").read_text().replace("\\012#error", ""))
        arrays = ["a_b", "a_b_2", "a_b_2_2", "a_b_3", "tiles", "tiles_2", "error_1"]
        text = HOSTILE.encode()
        values = self.evaluate(
            "2 *.h",
            *(f"map_2_{name}_cells[0]" for name in arrays),
            *(f"(unsigned char)map_2_error_1_objects[0].name[{i}]" for i in range(len(text) + 1)),
            "MAP_2_NONE_COUNT",
        )
        self.assertEqual(values, [*range(7), *text, 0, 0])

    def test_objects_keep_their_numbers(self):
        for x, size in [(-300, 2), (40000, 4), (0.1, 8), (1e300, 8)]:
            self.convert("m.h", [objects("o", {"id": 300, "gid": 0x80000002, "x": x, "height": 5})])
            fields = ["x", "id", "gid", "height"]
            values = self.evaluate(
                "m.h", *(f"m_o_objects[0].{f}" for f in fields), "sizeof m_o_objects[0].x"
            )
            self.assertEqual(values, [x, 300, 0x80000002, 5, size])

    def test_an_object_without_a_class_has_its_tiles(self):
        tilesets = [{"firstgid": 1}, {"firstgid": 9, "tiles": [{"id": 2, "type": "door"}]}]
        items = [{"gid": 0x8000000B}, {"gid": 11, "type": "gate"}, {"gid": 3}]
        self.convert("m.h", [objects("o", *items)], tilesets=tilesets)
        same = (f'strcmp(m_o_objects[{i}].type, "{name}")'
                for i, name in enumerate(["door", "gate", ""]))
        self.assertEqual(self.evaluate("m.h", *same), [0, 0, 0])

    def test_infinite_layers_share_their_bounds(self):
        def chunked(name, x):
            chunk = {"x": x, "y": -1, "width": 2, "height": 1, "data": [1, 2]}
            return {"type": "tilelayer", "name": name, "chunks": [chunk]}

        self.convert("m.h", [chunked("a", -2), chunked("b", 1)], infinite=True)
        values = self.evaluate(
            "m.h", "M_COLUMNS", "M_ROWS", "0-M_FIRST_COLUMN", "m_a_cells[1]", "m_b_cells[3]"
        )
        self.assertEqual(values, [5, 1, 2, 2, 1])

    def test_only_maps(self):
        self.write("t.tsx", '<tileset name="t" tilewidth="8" tileheight="8"/>')
        self.assertIn("only a map", tilebake("convert", "t.tsx", "t.h", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
