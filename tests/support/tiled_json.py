"""Reduces Tiled's JSON to what it means, with no code in common with tilebake."""

import base64
import gzip
import json
import math
import subprocess
import zlib
from pathlib import Path

import numpy as np

DEFAULTS = {
    "name": "", "class": "", "image": "", "x": 0, "y": 0, "width": 0, "height": 0, "id": 0,
    "offsetx": 0, "offsety": 0, "rotation": 0, "opacity": 1, "visible": True, "margin": 0,
    "spacing": 0, "parallaxx": 1, "parallaxy": 1, "probability": 1, "draworder": "topdown",
    "compressionlevel": -1, "renderorder": "right-down", "infinite": False, "repeatx": False,
    "repeaty": False, "compression": "", "encoding": "csv", "hflip": False, "vflip": False,
    "dflip": False, "properties": {}, "tiles": [], "locked": False, "mode": "normal",
    "parallaxoriginx": 0, "parallaxoriginy": 0, "startx": 0, "starty": 0, "cornercolors": [],
    "edgecolors": [],
}  # fmt: skip


def load(path):
    path = Path(path)
    data = path.read_bytes()
    return json.loads(gzip.decompress(data) if path.suffix == ".gz" else data)


def gids(data, compression):
    if isinstance(data, list):
        return np.array(data, np.uint32)
    raw = base64.b64decode(data)
    if compression == "zstd":
        raw = subprocess.run(["zstd", "-dc"], input=raw, capture_output=True, check=True).stdout
    elif compression:
        raw = zlib.decompress(raw, 47)
    return np.frombuffer(raw, "<u4")


def cells(layer):
    """{(x, y): gid} for the cells that are not empty."""
    found = {}
    for part in layer.get("chunks", [dict(layer, x=0, y=0)] if "data" in layer else []):
        values = gids(part["data"], layer.get("compression"))
        for at in np.flatnonzero(values).tolist():
            y, x = divmod(at, part["width"])
            found[part["x"] + x, part["y"] + y] = int(values[at])
    return found


def layers(node):
    for layer in node.get("layers", []):
        yield layer
        yield from layers(layer)


def properties_by_name(properties, types):
    if isinstance(properties, dict):
        return {
            name: {"type": types.get(name, "string"), "value": value}
            for name, value in properties.items()
        }
    return {
        p["name"]: {"type": "string", **{k: v for k, v in p.items() if k != "name"}}
        for p in properties
    }


def normal(node):
    """One spelling for each meaning: no defaults, properties by name, and `class` for `type`."""
    if isinstance(node, list):
        return [normal(item) for item in node]
    if not isinstance(node, dict):
        return node
    node = dict(node)
    properties = properties_by_name(node.pop("properties", []), node.pop("propertytypes", {}))
    for key in ("objects", "tiles"):
        node.update({key: [with_class(item) for item in node[key]]} if key in node else {})
    if "object" in node:
        node["object"] = with_class(node["object"])
    result = {key: normal(value) for key, value in node.items()}
    result["properties"] = properties
    # In a template instance, a default is an override.
    kept = ("rotation", "visible", "opacity") if "template" in node else ()
    return {
        key: value
        for key, value in result.items()
        if key in kept or key not in DEFAULTS or DEFAULTS[key] != value
    }


def with_class(item):
    item = dict(item)
    kind = item.pop("type", "")
    item["class"] = item.get("class") or kind
    return item


def differences(a, b, where=""):
    """Yields (path, a, b) wherever two values differ. Tiled's JSON has 15 digits."""
    if isinstance(a, dict) and isinstance(b, dict):
        for key in sorted({*a, *b}, key=str):
            yield from differences(a.get(key), b.get(key), f"{where}/{key}")
    elif isinstance(a, list) and isinstance(b, list) and len(a) == len(b):
        for index, pair in enumerate(zip(a, b)):
            yield from differences(*pair, f"{where}/{index}")
    elif isinstance(a, float) and type(b) in (int, float) and math.isclose(a, b, rel_tol=1e-14):
        pass
    elif a != b or isinstance(a, bool) != isinstance(b, bool):
        yield where, a, b
