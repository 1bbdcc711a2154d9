"""Input past a limit is refused within a second of CPU time and 100 MB. Prints the figures."""

import base64
import json
import os
import resource
import struct
import subprocess
import unittest
import zlib

from harness import TILEBAKE, ScratchTest, run
from jobs import SANITIZED
from pictures import png_file

HUGE = 2_000_000_000
FAR = 1_000_000_000
TILESET = '<tileset firstgid="1" name="t" tilewidth="8" tileheight="8">{}</tileset>'


def tmx(content, side=1, infinite=0):
    return (
        f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="8" '
        f'tileheight="8" infinite="{infinite}">{content}</map>'
    )


def tmj(layers):
    sizes = dict(width=1, height=1, tilewidth=8, tileheight=8)
    return json.dumps(dict(type="map", layers=layers, **sizes))


def layer(side, data="", storage='encoding="csv"'):
    return f'<layer width="{side}" height="{side}"><data {storage}>{data}</data></layer>'


def packed_layer(side, stream, compression):
    storage = f'encoding="base64" compression="{compression}"'
    return layer(side, base64.b64encode(stream).decode(), storage)


def chunks(*corners):
    parts = (f'<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>' for at in corners)
    return tmx(TILESET.format("") + layer(1, "".join(parts)), infinite=1)


def deflated_zeros(mebibytes):
    """A zlib stream without its end."""
    packer = zlib.compressobj()
    first, more = (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "ab")
    return first + more * (mebibytes - 1)


def zstd_zeros(mebibytes):
    block = ((1 << 17) << 3 | 2).to_bytes(3, "little") + b"\0"
    return b"\x28\xb5\x2f\xfd\x00\x38" + block * 8 * mebibytes + b"\x01\0\0"


def png(side, *more):
    return png_file(struct.pack(">IIBBBBB", side, side, 8, 6, 0, 0, 0), *more)


def set_caps():
    # The sanitizer is slower, and reserves terabytes.
    resource.setrlimit(resource.RLIMIT_CPU, (20 if SANITIZED else 1,) * 2)
    if not SANITIZED:
        resource.setrlimit(resource.RLIMIT_DATA, (100_000_000,) * 2)


class LimitsTest(ScratchTest):
    def refused(self, what, cause, command="convert in.tmx out/a.tmj"):
        with self.subTest(what), open("messages", "w+") as messages:
            words = [TILEBAKE, *command.split(), "-j2"]
            child = subprocess.Popen(words, stderr=messages, preexec_fn=set_caps)
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
            messages.seek(0)
            text = messages.read()
            # The memory is at least what this script had when it started the program.
            seconds = usage.ru_utime + usage.ru_stime
            print(f"{seconds:5.3f} s {usage.ru_maxrss / 1000:4.0f} MB  {what}")
            self.assertEqual(child.returncode, 2, text)
            self.assertRegex(text, f"error: .*{cause}")
            self.assertFalse(os.path.exists("out"))

    def map_refused(self, what, cause, text, command="convert in.tmx out/a.tmj"):
        self.write("in.tmx", text)
        self.refused(what, cause, command)

    def picture_refused(self, what, cause, picture=None, source="a.png"):
        if picture:
            self.write(source, picture)
        text = tmx(f'<imagelayer><image source="{source}"/></imagelayer>')
        self.map_refused(what, cause, text, "render in.tmx out/a.png")

    def test_file_size(self):
        os.truncate(self.write("in.tmx", "<map"), (1 << 30) + 1)
        self.refused("a file of over 1 GiB", "larger than the limit")

    def test_cells(self):
        too_many = "more cells than the limit"
        self.map_refused("a huge map", too_many, tmx("", HUGE))
        self.map_refused("a huge layer", too_many, tmx(layer(HUGE, "1")))
        self.map_refused("many large layers", too_many, tmx(layer(8192) * 5))
        huge = dict(type="tilelayer", width=HUGE, height=HUGE, data=[1])
        self.map_refused("a huge layer in JSON", too_many, tmj([huge]))
        self.map_refused("a large layer without its gids", "too few", tmx(layer(16384, "1")))
        for name, stream in ("zlib", zlib.compress(b"1234")), ("zstd", zstd_zeros(1)):
            text = tmx(packed_layer(16384, stream, name))
            self.map_refused(f"a large layer without its {name} data", "too little data", text)

    def test_chunks_far_apart(self):
        self.map_refused("a chunk out of reach", "further from the origin", chunks(HUGE))
        self.write("in.tmx", chunks(-FAR, FAR))
        self.refused("far chunks to CSV", "more cells", "convert in.tmx out/a.csv")
        self.refused("far chunks made finite", "more cells", "convert in.tmx out/a.tmx --finite")
        self.refused("far chunks drawn", "too large", "render in.tmx out/a.png")

    def test_compression_bombs(self):
        for name, stream in ("zlib", deflated_zeros(1024)), ("zstd", zstd_zeros(1024)):
            text = tmx(packed_layer(16, stream, name))
            self.map_refused(f"1 GiB of {name} in a small layer", "too much data", text)
        self.write("A.CPS", struct.pack("<HHIH", 9, 4, HUGE, 0) + b"\x80")
        self.refused("a CPS that claims 2 GB", "could not be", "eob extract A.CPS -o out")

    def test_entity_bombs(self):
        entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
        doctype = f'<!DOCTYPE map [<!ENTITY e0 "ha">{entities}]>'
        self.map_refused("an entity bomb", "may not declare entities", doctype + tmx("&e9;"))
        doctype = f'<!DOCTYPE map [<!ATTLIST a b CDATA "{"x" * 100_000}">]>'
        self.map_refused("default attributes", "may not declare", doctype + tmx("<a/>" * 100_000))
        declared = "".join(f" b{i} CDATA #IMPLIED" for i in range(50_000))
        text = f"<!DOCTYPE map [<!ATTLIST a{declared}>]>" + tmx("<a/>" * 100_000)
        self.map_refused("declared attributes", "too many attributes", text)

    def test_pixels(self):
        self.picture_refused("a huge PNG", "passes the limit", png(HUGE, (b"IDAT", b"")))
        self.picture_refused("a large PNG without its rows", "too soon", png(16384, (b"IDAT", b"")))
        self.picture_refused("a huge GIF", "passes the limit", b"GIF89a\xff\xff\xff\xff\0\0\0;")
        header = struct.pack("<IIIIiiHH", 0, 0, 54, 40, 30000, 30000, 1, 24)
        self.picture_refused("a huge BMP", "passes the limit", b"BM" + header + bytes(24))
        frame = b"\xff\xc0\0\x0b\x08\xf0\0\xf0\0\x01\x01\x11\0\xff\xda\0\x08\x01\x01\0\0\x3f\0"
        self.picture_refused("a huge JPEG", "passes the limit", b"\xff\xd8" + frame)
        self.write("a.png", png(16384, (b"IDAT", bytes(300_000))))
        keyed = '<imagelayer><image source="a.png" trans="{:06x}"/></imagelayer>'
        text = tmx("".join(keyed.format(key) for key in range(1000)))
        draw = "render in.tmx out/a.png"
        self.map_refused("a large PNG under 1,000 colour keys", "pictures come to", text, draw)
        huge_tiles = tmx("").replace('"8"', f'"{HUGE}"')
        self.map_refused("huge tiles drawn", "too large", huge_tiles, "render in.tmx out/a.png")

    def test_nesting(self):
        for tag in "group", "unknown":
            self.map_refused(f"nested <{tag}>", "nested deeper", tmx(f"<{tag}>" * 1_000_000))
        self.map_refused("nested JSON", "nested deeper", '{"a":' * 1_000_000)

    def test_references(self):
        tilesets = "".join(f'<tileset firstgid="{i}" source="{i}.tsx"/>' for i in range(1, 16386))
        self.map_refused("16,385 tilesets", "more files are referred to", tmx(tilesets))
        self.write("a.tx", f'<template><object name="{"x" * 1_000_000}"/></template>')
        instances = "<objectgroup>" + '<object template="a.tx"/>' * 10_000 + "</objectgroup>"
        self.map_refused("10,000 instances of 1 MB", "instances of templates", tmx(instances))

    def test_copies(self):
        def refused(what, cause, content, option):
            self.map_refused(what, cause, tmx(content), f"convert in.tmx out/a.tmj {option}")

        def objects(attributes):
            return "<objectgroup>" + f"<object {attributes}/>" * 10_000 + "</objectgroup>"

        large = f'<properties><property name="p" value="{"x" * 1_000_000}"/></properties>'
        self.write("a.tx", f"<template><object>{large}</object></template>")
        instances = objects('template="a.tx"')
        refused("10 GB from templates", "from templates", instances, "--detach-templates")
        self.write("a.tsx", TILESET.format(f'<tile id="0">{large}</tile>'))
        tileset = '<tileset firstgid="1" source="a.tsx"/>'
        refused("10 GB of embedded tilesets", "to embed", tileset * 10_000, "--embed-tilesets")
        refused("10 GB from tiles", "from tiles", tileset + objects('gid="1"'), "--resolve-types")

        def doubling(level):
            inner = dict(type="class", propertyType=f"c{level + 1}", value={})
            return dict(name=f"c{level}", members=[dict(inner, name=name) for name in "xy"])

        self.write("types.json", json.dumps([doubling(level) for level in range(60)]))
        resolve = "--resolve-types --project types.json"
        refused("classes of 2^60 members", "and classes", '<group class="c0"/>', resolve)
        refused("10,000 objects of 2^15 members", "and classes", objects('type="c45"'), resolve)

    def test_ldtk(self):
        def refused(what, cause, levels, layers=()):
            project = dict(jsonVersion="1.5.3", defs=dict(layers=layers), levels=levels)
            self.write("in.ldtk", json.dumps(project))
            self.refused(what, cause, "convert in.ldtk out/a.tmx")

        level = dict(identifier="a", pxWid=1 << 28, pxHei=1 << 28, layerInstances=[])
        refused("a huge LDtk level", "more cells", [level])
        values = [dict(value=1, color="#ff0000")]
        grid = dict(uid=1, identifier="a", gridSize=4096, intGridValues=values)
        refused("1,000 huge IntGrid values", "pixels", [], [{**grid, "__type": "IntGrid"}] * 1000)
        small = dict(identifier="a", pxWid=1, pxHei=1, externalRelPath="a.ldtkl")
        self.write("a.ldtkl", json.dumps(dict(small, iid="x" * 1_000_000)))
        refused("10,000 levels in one file of 1 MB", "two levels", [small] * 10_000)

    def test_cycles(self):
        embed = "convert in.tmx out/a.tmj --embed-tilesets"
        text = tmx('<tileset firstgid="1" source="in.tmx"/>')
        self.map_refused("a map as its own tileset", "this is a map", text, embed)
        os.symlink("loop.tsx", "loop.tsx")
        text = tmx('<tileset firstgid="1" source="loop.tsx"/>')
        self.map_refused("a link to itself", "symbolic links", text, embed)
        members = [dict(name=name, type="class", propertyType="a", value={}) for name in "xy"]
        self.write("types.json", json.dumps([dict(name="a", members=members)]))
        resolve = "convert in.tmx out/a.tmj --resolve-types --project types.json"
        self.map_refused("a class in itself", "contains itself", tmx('<group class="a"/>'), resolve)

    def test_a_tileset_and_a_template_may_name_each_other(self):
        shapes = '<tile id="0"><objectgroup><object template="a.tx"/></objectgroup></tile>'
        self.write("a.tsx", TILESET.format(shapes))
        self.write("a.tx", '<template><tileset source="a.tsx"/><object gid="1"/></template>')
        self.write("in.tmx", tmx('<objectgroup><object template="a.tx"/></objectgroup>'))
        run(TILEBAKE, "convert", "in.tmx", "a.tmj", "--detach-templates", preexec_fn=set_caps)
        self.assertIn('"gid":1', (self.dir / "a.tmj").read_text())

    def test_devices_and_pipes(self):
        os.mkfifo("pipe")
        for name in "pipe", "/dev/zero":
            text = tmx(f'<tileset firstgid="1" source="{name}"/>')
            embed = "convert in.tmx out/a.tmj --embed-tilesets"
            self.map_refused(f"{name} as a tileset", "device or pipe", text, embed)
            self.picture_refused(f"{name} as a picture", "device or pipe", source=name)


if __name__ == "__main__":
    unittest.main()
