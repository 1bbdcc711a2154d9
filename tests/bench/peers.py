"""tilebake and a peer on the same job, with a check that their results agree."""

import os
import xml.etree.ElementTree as ElementTree
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

import numpy as np
import tiled_json
from measure import measure, run
from PIL import Image

Image.MAX_IMAGE_PIXELS = None


@dataclass
class Job:
    title: str
    peer: str
    theirs: list  # commands that write into theirs/
    ours: list  # and into ours/
    agree: Callable[[], bool]
    time_goal: float
    memory_goal: float = 0


def map_content(path):
    if path.suffix == ".tmx":
        root = ElementTree.parse(path).getroot()
        cells = ["".join((data.text or "").split()) for data in root.iter("data")]
        return cells + [item.attrib for tag in ("object", "property") for item in root.iter(tag)]
    return [
        tiled_json.gids(layer["data"], layer.get("compression")).tobytes()
        if "data" in layer
        else tiled_json.normal(layer).get("objects")
        for layer in tiled_json.layers(tiled_json.load(path))
    ]


def same_map(name):
    return map_content(Path("theirs", name)) == map_content(Path("ours", name))


def same_picture_no_larger(tolerance):
    def pixels(folder):
        rgba = np.array(Image.open(f"{folder}/out.png").convert("RGBA"), np.int16)
        rgba[rgba[..., 3] == 0] = 0
        return rgba

    sizes = [os.path.getsize(f"{folder}/out.png") for folder in ("theirs", "ours")]
    print(f"  {sizes[0]} bytes against our {sizes[1]}", flush=True)
    return sizes[1] <= sizes[0] and np.abs(pixels("theirs") - pixels("ours")).max() <= tolerance


def corpus_jobs(tilebake, corpus):
    """One batch against a start of Tiled for each map, if there is a corpus."""
    if not corpus.is_dir():
        return []
    names = [n for n in (corpus / "maps.txt").read_text().splitlines() if n.endswith(".tmx")]

    def layer_names(path):
        return [layer["name"] for layer in tiled_json.layers(tiled_json.load(path))]

    def agree():
        ours = [layer_names(Path("ours", name).with_suffix(".json")) for name in names]
        theirs = {int(path.stem): layer_names(path) for path in Path("theirs").iterdir()}
        print(f"  Tiled converted {len(theirs)} maps, and we {len(ours)}", flush=True)
        return all(ours[index] == layers for index, layers in theirs.items())

    theirs = [
        ["tiled", "--export-map", "json", corpus / name, f"theirs/{index}.json"]
        for index, name in enumerate(names)
    ]
    ours = [tilebake, "convert", *(corpus / name for name in names), "-o", "ours", "--to", "json"]
    return [Job(f"{len(names)} real maps, TMX to JSON", "Tiled", theirs, [ours], agree, 30)]


def jobs(inputs, tilebake, loader, peers):
    def convert(title, source, name, *goals):
        syntax = "tmx" if name.endswith("tmx") else "json"
        theirs = ["tiled", "--export-map", syntax, source, f"theirs/{name}"]
        ours = [tilebake, "convert", source, f"ours/{name}"]
        return Job(title, "Tiled", [theirs], [ours], lambda: same_map(name), *goals)

    def load(title, peer, source, goal):
        theirs, ours = [*peers.get(peer, []), source], [loader, source]
        title = f"`tbk_map_load` of {title}"
        return Job(title, peer, [theirs], [ours], lambda: run(theirs)[1] == run(ours)[1], goal)

    large = inputs.map("large.tmx", 2048, inputs.layers(2048, 4))
    packed = inputs.map("packed.tmx", 2048, inputs.layers(2048, 4, "zlib"))
    objects = inputs.map("objects.tmx", 512, inputs.objects(50000, 8192))
    small = inputs.map("small.tmx", 32, inputs.layers(32, 3) + inputs.objects(10, 512))
    scene = inputs.map("scene.tmx", 384, inputs.layers(384, 3))
    sheet = inputs.sheet("big.png", 128)
    for name in ("large", "objects"):
        run(["tiled", "--export-map", "json", f"{name}.tmx", f"{name}.json"])

    extruder = [*peers.get("tile-extruder", []), "-w", 16, "-h", 16, "-i", sheet]
    return [
        convert("2048×2048, 4 CSV layers, TMX to JSON", large, "out.json", 20, 10),
        convert("the same, JSON to TMX", "large.json", "out.tmx", 20, 8),
        convert("the same with zlib layers, TMX to JSON", packed, "out.json", 8, 3),
        convert("50,000 objects, TMX to JSON", objects, "out.json", 5, 4),
        convert("the same, JSON to TMX", "objects.json", "out.tmx", 3, 2),
        convert("a 32×32 map, TMX to JSON", small, "out.json", 10),
        Job("render 6144×6144, 3 layers", "tmxrasterizer",
            [["tmxrasterizer", scene, "theirs/out.png"]],
            [[tilebake, "render", scene, "ours/out.png"]],
            lambda: same_picture_no_larger(2), 8, 4),
        Job("extrude a 2048×2048 sheet", "tile-extruder",
            [[*extruder, "-o", "theirs/out.png"]],
            [[tilebake, "extrude", sheet, "ours/out.png", "--tile", 16]],
            lambda: same_picture_no_larger(0), 8),
        load("the CSV map", "tmxlite", large, 2),
        load("the JSON map", "cute_tiled", "large.json", 2),
        load("the zlib map", "libtmx", packed, 2),
        load("the objects", "tmxlite", objects, 1),
    ]  # fmt: skip


def ratio(theirs, ours, goal):
    verdict = f" (goal {goal}×{'' if theirs / ours >= goal else ', missed'})" if goal else ""
    return f"{theirs / ours:.1f}×{verdict}"


def report(all_jobs, known_peers, rounds):
    """Prints a Markdown table. Returns whether all results agreed."""
    rows, agreed = [], True
    for job in all_jobs:
        print(job.title, flush=True)
        if job.peer not in known_peers:
            print(f"  skipped: give --peer {job.peer}=COMMAND")
            continue
        theirs, ours = measure([("theirs", job.theirs), ("ours", job.ours)], rounds)
        if not job.agree():
            print("  THE RESULTS DIFFER")
            agreed = False
        faster = ratio(theirs.seconds, ours.seconds, job.time_goal)
        leaner = ratio(theirs.megabytes, ours.megabytes, job.memory_goal)
        rows.append(f"| {job.title} | {job.peer}: {theirs} | {ours} | {faster} | {leaner} |")
    print("\n| Work | Peer | tilebake | Faster | Leaner |\n|---|---|---|---|---|", *rows, sep="\n")
    return agreed
