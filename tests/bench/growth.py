"""Each command at a usual size and at ten times that, to find steps that grow too fast."""

import math
import shutil
from pathlib import Path

from inputs import SHEET
from measure import measure, run

ISOMETRIC = 'orientation="isometric"'
HEXAGONAL = 'orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd"'


def side(usual, scale):
    """A side of `scale` times the area, in whole chunks."""
    return round(usual * math.sqrt(scale) / 16) * 16


def edited(source, name, old, new):
    Path(name).write_text(Path(source).read_text().replace(old, new))
    return name


def many_tilesets(count):
    return "".join(
        SHEET.replace('firstgid="1" name="sheet"', f'firstgid="{1 + 256 * i}" name="s{i}"')
        for i in range(count)
    )


def many_properties(count):
    items = "".join(f'<property name="p{i}" type="int" value="{i}"/>\n' for i in range(count))
    return f"<properties>{items}</properties>"


def conversions(inputs, tilebake, scale):
    n = side(512, scale)
    cells = inputs.map("cells.tmx", n, inputs.layers(n, 4))
    for encoding in ("xml", "base64", "zlib", "gzip", "zstd"):
        run([tilebake, "convert", cells, f"{encoding}.tmx", "--encoding", encoding])
        yield f"encode {encoding}", ["convert", cells, "out/a.tmx", "--encoding", encoding]
        yield f"decode {encoding}", ["convert", f"{encoding}.tmx", "out/a.tmj", "--encoding=csv"]
    run([tilebake, "convert", cells, "cells.csv"])
    yield "to CSV", ["convert", cells, "out/a.csv"]
    yield "from CSV", ["convert", "cells_layer 0.csv", "out/a.tmx"]
    yield "CSV back into its map", ["convert", "cells.csv", "out/a.tmx", "--like", cells]
    yield "to C arrays", ["convert", cells, "out/a.h"]
    yield "for Phaser", ["convert", "zlib.tmx", "out/a.json", "--for", "phaser"]

    infinite = inputs.map("infinite.tmx", n, inputs.layers(n, 2, chunked=True), infinite=1)
    run([tilebake, "convert", infinite, "infinite.tmj"])
    run([tilebake, "convert", infinite, "chunks.csv"])
    edited("chunks_layer 0.csv", "chunks_layer 0.csv", "1", "0")
    yield "infinite, to JSON", ["convert", infinite, "out/a.tmj"]
    yield "infinite, to TMX", ["convert", "infinite.tmj", "out/a.tmx", "--encoding", "zlib"]
    yield "infinite, made finite", ["convert", infinite, "out/a.tmx", "--finite"]
    yield "infinite, from edited CSV", ["convert", "chunks.csv", "out/a.tmx", "--like", infinite]

    Path("levels").mkdir(exist_ok=True)
    shutil.copy("sheet.png", "levels")
    for i in range(50 * scale):
        inputs.map(f"levels/{i}.tmx", 48, inputs.layers(48, 3) + inputs.objects(10, 768))
    yield "a folder of maps", ["convert", "levels", "-o", "out", "--to", "tmj"]
    yield "pack a folder of maps", ["pack", *sorted(Path("levels").glob("*.tmx")), "-o", "out"]
    yield "LDtk", ["convert", inputs.ldtk("game.ldtk", 10 * scale), "-o", "out", "--to", "tmx"]


def reviews(inputs, scale):
    n = side(512, scale)
    tile_objects = inputs.objects(5000 * scale, 2048, tiles=True)
    few = inputs.layers(128, 1) + tile_objects
    tilesets = inputs.map("t.tmx", 128, few, tilesets=many_tilesets(200 * scale))
    layers = inputs.map("l.tmx", 8, inputs.layers(8, 1000 * scale))
    properties = inputs.map("p.tmx", 8, many_properties(5000 * scale))
    for kind, base, our_edit, their_edit in (
        ("cells", inputs.map("c.tmx", n, inputs.layers(n, 4)), (",129,", ",0,"), (",200,", ",1,")),
        ("layers", layers, ("layer 7", "x"), ("layer 8", "y")),
        ("objects", inputs.map("o.tmx", 128, few), ("thing 7", "x"), ("patrol_1", "rest_")),
        ("tilesets", tilesets, ('"s7"', '"x"'), ('"s8"', '"y"')),
        ("properties", properties, ('"p1', '"q1'), ('"p2', '"r2')),
    ):
        ours, theirs = edited(base, f"a{base}", *our_edit), edited(base, f"b{base}", *their_edit)
        yield f"many {kind}: convert", ["convert", base, "out/a.tmj", "--resolve-types"]
        yield f"many {kind}: check", ["check", base]
        yield f"many {kind}: diff", ["diff", base, ours]
        yield f"many {kind}: merge", ["merge", base, ours, theirs, "-o", "out/a.tmx"]
        yield f"many {kind}: pack", ["pack", base, "-o", "out"]


def pictures(inputs, tilebake, scale):
    n = side(96, scale)
    layers = inputs.layers(n, 3)
    for title, grid in (("isometric", ISOMETRIC), ("hexagonal", HEXAGONAL)):
        level = inputs.map(f"{title}.tmx", n, layers, grid)
        yield f"render {title}", ["render", level, "out/a.png"]
    things = inputs.map("things.tmx", n, inputs.objects(2000 * scale, 16 * n, tiles=True))
    yield "render tile objects", ["render", things, "out/a.png"]
    yield "render shapes", ["render", things, "out/a.png", "--shapes"]
    run([tilebake, "render", inputs.map("level.tmx", n, layers), "level.png"])
    yield "tilify", ["tilify", "level.png", "out/a.tmx", "--tile", 16]
    sheet = inputs.sheet("tiles.png", side(32, scale))
    yield "split", ["split", sheet, "-o", "out", "--tile", 16]
    yield "extrude", ["extrude", sheet, "out/a.png", "--tile", 16]


def dungeons(tilebake, samples, scale):
    shutil.rmtree("game", ignore_errors=True)
    shutil.rmtree("extracted", ignore_errors=True)
    shutil.copytree(samples / "dungeon", "game")
    run([tilebake, "eob", "extract", "game", "-o", "raw", "--raw"])
    for i in range(20 * scale):
        shutil.copy("raw/PLAYFLD.CPS", f"game/P{i}.CPS")
    run([tilebake, "eob", "extract", "game", "-o", "extracted"])
    yield "eob list", ["eob", "list", "game"]
    yield "eob extract", ["eob", "extract", "game", "-o", "out"]
    yield "eob build", ["eob", "build", "extracted", "--base", "game", "-o", "out"]
    yield "eob view", ["eob", "view", "game", "out/a.png", "--level", 1, "--at", "1,1,E"]


def report(inputs, tilebake, samples, wanted, rounds):
    """Prints a Markdown table."""
    costs = {}
    for scale in (1, 10):
        for group in (
            conversions(inputs, tilebake, scale),
            reviews(inputs, scale),
            pictures(inputs, tilebake, scale),
            dungeons(tilebake, samples, scale),
        ):
            for title, arguments in group:
                if wanted in title:
                    contestant = "out", [[tilebake, *arguments]]
                    costs.setdefault(title, []).extend(measure([contestant], rounds))
    print("| Work | Usual size | Ten times that | Time grew | Memory grew |\n|---|---|---|---|---|")
    for title, (small, large) in costs.items():
        print(
            f"| {title} | {small} | {large} | {large.seconds / small.seconds:.1f}× "
            f"| {large.megabytes / small.megabytes:.1f}× |"
        )
