"""Seeded maps and edits, in a model that knows nothing of gids, ids, chunks or tilebake.

Everything has a name of its own. A cell is (tileset, id, flags), and a reference is the name of an
object. `spell` makes Tiled's JSON of a map, and `understand` reads that back.
"""

import copy
import json
from pathlib import Path

from harness import tilebake

TILE = 16
TILES = 40
FLAGS = 0xF0000000


def new_layer(name, kind, layer_id):
    content = {"tilelayer": {"cells": {}}, "objectgroup": {"objects": []}, "group": {"layers": []}}
    return {"name": name, "kind": kind, "id": layer_id, "opacity": 1, **content[kind]}


def layers_of(holder, kind=None):
    for layer in holder.get("layers", []):
        if kind in (None, layer["kind"]):
            yield layer
        yield from layers_of(layer, kind)


def objects_of(model):
    return [item for layer in layers_of(model, "objectgroup") for item in layer["objects"]]


def named(items, name):
    return next(item for item in items if item["name"] == name)


def take(model, name):
    """Removes a layer or object from its list, and returns it."""
    for holder in [model, *layers_of(model)]:
        items = holder.get("layers") or holder.get("objects") or []
        for item in items:
            if item["name"] == name:
                items.remove(item)
                return item
    raise KeyError(name)


def add_layer(model, holder, name, kind):
    holder["layers"].append(new_layer(name, kind, model["next_layer"]))
    model["next_layer"] += 1
    return holder["layers"][-1]


def add_object(model, layer, name, x, y, tile=None, target=None):
    layer["objects"].append({"name": name, "id": model["next_object"], "x": x, "y": y,
                             "tile": tile, "target": target, "hp": 1})  # fmt: skip
    model["next_object"] += 1


def any_tile(rng, tileset):
    return (tileset, rng.randrange(TILES), rng.choice([0, 0, 0x80000000, 0x60000000]))


def random_map(rng, infinite):
    model = {"width": 20, "height": 14, "infinite": infinite, "origin": (0, 0), "layers": [],
             "tilesets": ["grass", "stone"], "title": "a", "next_layer": 1,
             "next_object": 1}  # fmt: skip
    group = add_layer(model, model, "inside", "group")
    for number, holder in enumerate([model, group, model, group]):
        layer = add_layer(model, holder, f"tiles{number}", "tilelayer")
        for _ in range(90):
            place = (rng.randrange(20), rng.randrange(14))
            layer["cells"][place] = any_tile(rng, rng.choice(model["tilesets"]))
        layer = add_layer(model, holder, f"things{number}", "objectgroup")
        for i in range(4):
            tile = any_tile(rng, "stone") if i % 2 else None
            add_object(model, layer, f"o{number}{i}", rng.randrange(999) / 4, 3 * i + number, tile)
    return model


def random_edit(rng, base, tag):
    """An edit as a function of a model, what it must have to itself, and what it only needs."""
    tiles = rng.choice(list(layers_of(base, "tilelayer")))["name"]
    things = rng.choice(list(layers_of(base, "objectgroup")))["name"]
    layer = rng.choice([tiles, things])
    item = rng.choice(objects_of(base))["name"]
    home = next(found["name"] for found in layers_of(base, "objectgroup")
                if item in [other["name"] for other in found["objects"]])  # fmt: skip
    reach = 40 if base["infinite"] else 0
    cell = (rng.randrange(-reach, 20 + reach), rng.randrange(-reach, 14 + reach))
    tile = any_tile(rng, rng.choice(base["tilesets"]))
    new_tile = any_tile(rng, f"set {tag}")
    growth = [rng.randrange(6), rng.randrange(6), rng.randrange(1, 4), rng.randrange(4)]
    number = rng.randrange(1000, 9999)

    def find(model, name):
        return named([*layers_of(model), *objects_of(model)], name)

    def paint(model):
        find(model, tiles)["cells"][cell] = (tile[0], TILES, tile[2])

    def paint_with_new_tileset(model):
        model["tilesets"].insert(number % 3, new_tile[0])
        find(model, tiles)["cells"][cell] = new_tile

    def add_linked_objects(model):
        add_object(model, find(model, things), f"key {tag}", number, 5, tile)
        add_object(model, find(model, things), f"door {tag}", 7, number, None, f"key {tag}")

    def add_painted_layer(model):
        add_layer(model, model, f"new {tag}", "tilelayer")["cells"][cell] = tile

    def grow(model):
        left, top, right, bottom = growth
        model["origin"] = (model["origin"][0] - left, model["origin"][1] - top)
        model["width"] += left + right
        model["height"] += top + bottom

    def regroup(model):
        holder = model if find(base, layer) in find(base, "inside")["layers"] else None
        moved = take(model, layer)
        (holder or find(model, "inside"))["layers"].insert(0, moved)

    def rehome(model):
        moved = take(model, item)
        find(model, things)["objects"].insert(0, moved)

    edits = [
        (paint, {(tiles, cell)}, {tiles}),
        (paint_with_new_tileset, {(tiles, cell)}, {tiles}),
        (add_linked_objects, set(), {things}),
        (add_painted_layer, set(), set()),
        (regroup, {"order"}, {layer}),
        (lambda model: find(model, item).update(x=number), {(item, "x")}, {item, home}),
        (lambda model: find(model, item).update(hp=number), {(item, "hp")}, {item, home}),
        (lambda model: take(model, item), {item}, {home}),
        (lambda model: take(model, tiles), {tiles}, set()),
        (lambda model: find(model, layer).update(opacity=0.5), {(layer, "opacity")}, {layer}),
        (lambda model: find(model, layer).update(label=tag), {(layer, "label")}, {layer}),
        (lambda model: model.update(title=tag), {"title"}, set()),
    ]
    edits += [] if things == home else [(rehome, {"order"}, {item, home, things})]
    edits += [] if base["infinite"] else [(grow, {"size"}, set())]
    return rng.choice(edits)


def disjoint_edits(rng, base, count):
    """Two lists of edits, of which no two concern the same thing."""
    sides, owned, needed = ([], []), set(), set()
    for number in range(count):
        edit, owns, needs = random_edit(rng, base, f"e{number}")
        if not owns & (owned | needed) and not needs & owned:
            sides[number % 2].append(edit)
            owned |= owns
            needed |= needs
    return sides


def edited(model, edits):
    model = copy.deepcopy(model)
    for edit in edits:
        edit(model)
    return model


def spell(model, rng, with_ids=True):
    """Tiled's JSON, with gids and chunks as chance has them."""
    first_gids, next_gid = {}, 1
    for name in model["tilesets"]:
        first_gids[name] = next_gid
        next_gid += TILES + 1 + rng.choice([0, 0, 9])
    left, top = model["origin"]
    ids = {item["name"]: item["id"] for item in objects_of(model)}
    side = rng.choice([8, 16, 32])

    def gid(tile):
        return first_gids[tile[0]] + tile[1] + tile[2] if tile else 0

    def block(cells, x, y, width, height):
        data = [gid(cells.get((x + i, y + j))) for j in range(height) for i in range(width)]
        return {"width": width, "height": height, "data": data}

    def spell_object(item):
        properties = [{"name": "hp", "type": "int", "value": item["hp"]}]
        if item["target"]:
            link = {"type": "object", "value": ids[item["target"]]}
            nested = {"type": "list", "value": [link]}
            properties.append({"name": "opens", "type": "list", "value": [nested]})
        result = {"name": item["name"], "x": item["x"] - left * TILE, "y": item["y"] - top * TILE,
                  "properties": properties}  # fmt: skip
        result.update({"gid": gid(item["tile"])} if item["tile"] else {})
        return {**result, "id": item["id"]} if with_ids else result

    def spell_layer(layer):
        result = {"type": layer["kind"], "name": layer["name"] + layer.get("label", ""),
                  "opacity": layer["opacity"], "visible": True}  # fmt: skip
        result.update({"id": layer["id"]} if with_ids else {})
        if layer["kind"] == "group":
            return {**result, "layers": [spell_layer(child) for child in layer["layers"]]}
        if layer["kind"] == "objectgroup":
            return {**result, "objects": [spell_object(item) for item in layer["objects"]]}
        if not model["infinite"]:
            return {**result, **block(layer["cells"], left, top, model["width"], model["height"])}
        corners = sorted({(x - x % side, y - y % side) for x, y in layer["cells"]})
        chunks = [{"x": x, "y": y, **block(layer["cells"], x, y, side, side)} for x, y in corners]
        return {**result, "chunks": chunks}

    tilesets = [{"firstgid": first, "name": name, "tilewidth": TILE, "tileheight": TILE,
                 "image": f"{name}.png", "imagewidth": TILE * (TILES + 1), "imageheight": TILE}
                for name, first in first_gids.items()]  # fmt: skip
    counters = {"nextlayerid": model["next_layer"], "nextobjectid": model["next_object"]}
    return {"type": "map", "orientation": "orthogonal", "tilewidth": TILE, "tileheight": TILE,
            "width": model["width"], "height": model["height"], "infinite": model["infinite"],
            "properties": [{"name": "title", "type": "string", "value": model["title"]}],
            "tilesets": tilesets, "layers": [spell_layer(layer) for layer in model["layers"]],
            **(counters if with_ids else {})}  # fmt: skip


def save(model, rng, stem, with_ids=True):
    """Writes the map in one of the syntaxes and encodings, and returns its path."""
    path = Path(f"{stem}.tmj")
    path.write_text(json.dumps(spell(model, rng, with_ids), indent=1))
    if rng.random() < 0.5:
        return path
    encoding = rng.choice(["csv", "zlib", "zstd", "base64"])
    tilebake("convert", path, path.with_suffix(".tmx"), "--encoding", encoding)
    return path.with_suffix(".tmx")


def understand(data):
    """What Tiled's JSON means, without its gids, ids and chunks. Those must be in order."""
    tilesets = sorted((tileset["firstgid"], tileset["name"]) for tileset in data["tilesets"])
    assert all(b[0] - a[0] > TILES for a, b in zip(tilesets, tilesets[1:])), tilesets

    def walk(holder):
        for layer in holder.get("layers", []):
            yield layer
            yield from walk(layer)

    objects = [item for layer in walk(data) for item in layer.get("objects", [])]
    names = {item.get("id"): item["name"] for item in objects}
    for items, counter in (objects, "nextobjectid"), (walk(data), "nextlayerid"):
        ids = [item["id"] for item in items if item.get("id")]
        assert len(ids) == len(set(ids)) and all(found < data[counter] for found in ids), ids

    def tile(gid):
        first, name = max(entry for entry in tilesets if entry[0] <= gid & ~FLAGS)
        return (name, (gid & ~FLAGS) - first, gid & FLAGS)

    def read_object(item):
        values = {entry["name"]: entry["value"] for entry in item["properties"]}
        target = names[values["opens"][0]["value"][0]["value"]] if "opens" in values else None
        shown = tile(item["gid"]) if "gid" in item else None
        return (item["name"], item["x"], item["y"], shown, values["hp"], target)

    def read_layer(layer):
        blocks = layer.get("chunks", [{**layer, "x": 0, "y": 0}] if "data" in layer else [])
        cells = {(block["x"] + i % block["width"], block["y"] + i // block["width"]): gid
                 for block in blocks for i, gid in enumerate(block["data"])}  # fmt: skip
        return {"name": layer["name"], "opacity": layer["opacity"],
                "cells": {place: tile(gid) for place, gid in cells.items() if gid},
                "objects": [read_object(item) for item in layer.get("objects", [])],
                "layers": [read_layer(child) for child in layer.get("layers", [])]}  # fmt: skip

    return {"size": (data["width"], data["height"]), "properties": data["properties"],
            "tilesets": sorted(name for _, name in tilesets),
            "layers": [read_layer(layer) for layer in data["layers"]]}  # fmt: skip


def load_json(path):
    """Any map as JSON with plain arrays."""
    tilebake("convert", path, "plain.tmj", "--encoding", "csv")
    return json.loads(Path("plain.tmj").read_text())
