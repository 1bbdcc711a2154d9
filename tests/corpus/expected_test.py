"""Our JSON means what Tiled 1.12.2's export of the same file means."""

import glob
import re
import unittest

import tiled_json
from harness import CORPUS, ScratchTest, corpus_list, require_shared, tilebake, writable_copy

FLAGS = 0xF0000000


def name_gids(document, recut):
    """Tiled renumbers tilesets, so each gid becomes its tileset's index, its id and its flags."""
    tilesets = document.get("tilesets", [document["tileset"]] if "tileset" in document else [])
    firsts = [tileset.pop("firstgid") for tileset in tilesets]

    def named(gid):
        first, index = max((f, i) for i, f in enumerate(firsts) if f <= gid & ~FLAGS)
        return index, (gid & ~FLAGS) - first, gid & FLAGS

    objects = [document["object"]] if "object" in document else []
    for layer in tiled_json.layers(document):
        objects += layer.get("objects", [])
        if layer["type"] == "tilelayer":
            cells = tiled_json.cells(layer)
            names = {gid: named(gid) for gid in set(cells.values())}
            layer["data"] = {at: names[gid] for at, gid in cells.items()}
            layer.pop("chunks", None)
        # Tiled drops an object layer's size, and recuts the bounds that JSON stated.
        if layer["type"] != "tilelayer" or recut:
            for key in ("width", "height", "startx", "starty"):
                layer.pop(key, None)
    for item in objects:
        item.update({"gid": named(item["gid"])} if "gid" in item else {})


def upgrade_terrains(tileset):
    colors = tileset.pop("terrains", [])
    tiles = []
    for tile in tileset.get("tiles", []):
        a, b, c, d = (corner + 1 for corner in tile.pop("terrain", [-1] * 4))
        tiles += [{"tileid": tile["id"], "wangid": [0, b, 0, d, 0, c, 0, a]}] * any((a, b, c, d))
    if colors:
        terrains = {"name": "Terrains", "type": "corner", "tile": -1}
        tileset["wangsets"] = [
            {**terrains, "colors": colors, "wangtiles": tiles},
            *tileset.get("wangsets", []),
        ]


def upgrade_wang_set(wang_set):
    edges, corners = wang_set.pop("edgecolors", []), wang_set.pop("cornercolors", [])
    if edges or corners:
        wang_set["colors"] = edges + corners
        wang_set["type"] = "mixed" if edges and corners else "edge" if edges else "corner"
        for tile in wang_set["wangtiles"]:
            tile["wangid"][1::2] = [c and c + len(edges) for c in tile["wangid"][1::2]]
    # Tiled keeps one record for each tile, and none of its flips.
    ids = {tile["tileid"]: tile["wangid"] for tile in wang_set["wangtiles"]}
    wang_set["wangtiles"] = {tile: colors for tile, colors in ids.items() if any(colors)}
    wang_set.setdefault("type", "mixed")
    wang_set.setdefault("colors", [])


def meaning(path, from_json):
    document = tiled_json.load(path)
    name_gids(document, from_json and document.get("infinite"))
    tilesets = document.get("tilesets", [document] if "tilewidth" in document else [])
    for tileset in tilesets:
        upgrade_terrains(tileset)
        for wang_set in tileset.get("wangsets", []):
            upgrade_wang_set(wang_set)
    document = tiled_json.normal(document)
    for tileset in document.get("tilesets", [document]):
        tiles = {tile.pop("id", 0): tile for tile in tileset.pop("tiles", [])}
        tileset["tiles"] = {id: tile for id, tile in tiles.items() if tile}
    return document


# Where the two may differ: (why, path, whether this pair of values is such a case).
def always(tiled, ours):
    return True


def we_lack(tiled, ours):
    return ours is None


def tiled_lacks(tiled, ours):
    return tiled is None


ALLOWED = [
    ("Tiled stamps its own version", r"^/(version|tiledversion)$", always),
    ("hints are for tilebake alone", r"/tilebake$", tiled_lacks),
    ("Tiled measures the images", r"/(imagewidth|imageheight|tilecount|columns)$", always),
    ("Tiled assigns missing ids", r"/(id|nextlayerid|nextobjectid)$", we_lack),
    ("Tiled colours terrains", r"/wangsets/0/colors/\d+/color$", we_lack),
    ("Tiled drops custom types without a project", r"/propertytype$", tiled_lacks),
    ("and then the item types in a class", r"/value/list/0/(type|value)$", tiled_lacks),
    ("and then the item types in a class", r"/value/list/0/member_\d$", we_lack),
    ("and then empty classes", r"/(type|value)$", lambda *p: p in (("string", "class"), ("", {}))),
    ("Tiled drops a collision group's id in JSON", r"/objectgroup/id$", tiled_lacks),
    ("Tiled drops a colour that it cannot read", r"/tintcolor$", lambda *p: p == (None, "123456")),
    ("Tiled drops an export target of no file", r"^/editorsettings$", tiled_lacks),
]


class ExpectedTest(ScratchTest):
    def test_means_what_tiled_exports(self):
        root = writable_copy(CORPUS, self.dir / "corpus")
        projects = dict(line.split("\t") for line in corpus_list("projects.tsv")[1:])
        wrong = []
        for name in corpus_list("maps.txt") + corpus_list("tilesets-and-templates.txt"):
            path = root / name
            ours = path.with_name(path.name + ".ours.json")
            project = projects.get(name, "-")
            tilebake("convert", path, ours, *(["--project", root / project] * (project != "-")))
            expected = next(path.parent.glob(f"{glob.escape(path.name)}.expected.json*"))
            from_json = path.read_bytes().lstrip().startswith(b"{")
            wrong += [
                f"{name}{where}: Tiled has {a!r:.70}, and we have {b!r:.70}"
                for where, a, b in tiled_json.differences(
                    meaning(expected, from_json), meaning(ours, from_json)
                )
                if not any(re.search(at, where) and holds(a, b) for _, at, holds in ALLOWED)
            ]
        self.assertFalse(wrong, "\n".join(wrong))


if __name__ == "__main__":
    require_shared()
    unittest.main()
