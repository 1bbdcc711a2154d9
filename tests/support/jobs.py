"""A small job for each command that writes, for the tests that put all of them through a fault."""

import os
import shutil
from pathlib import Path

from harness import BUILD, SAMPLES, SOURCE, writable_copy

SANITIZED = "TILEBAKE_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text()

# Each reads below in/ and writes below out/.
JOBS = [
    line.split()
    for line in """
        convert in/meadow/meadow.tmx out/map.tmj --embed-tilesets --encoding zstd
        convert in/meadow/meadow.tmx out/map.csv
        convert in/maze/maze.csv out/map.tmx --tileset in/maze/maze.tsx --encoding gzip
        convert in/meadow/meadow.tmx out/map.h --depfile out/map.d
        convert in/meadow/meadow.tmx in/game.ldtk -o out --to json --for phaser
        convert in/game.ldtk -o out --to tmx
        render in/meadow/meadow.tmx out/map.png --shapes --scale 0.5
        render in/maze/maze.tsx out/tiles.png
        split in/meadow/meadow.png -o out --tile 64x64
        extrude in/meadow/meadow.tmx out/map.tmx
        pack in/meadow/meadow.tmx -o out --verify
        pack in/meadow/meadow.tmx -o out --to json --for phaser
        pack in/maze/tiles -o out --name sprites --libgdx
        tilify in/meadow/meadow.png out/map.tmx --tile 16x16
        merge in/meadow/meadow.tmx in/meadow/ours.tmx in/meadow/theirs.tmx -o out/map.tmx
        eob extract in/dungeon -o out
        eob view in/dungeon out/view.png
        eob build in/edits --base in/dungeon -o out
    """.strip().splitlines()
]


def copy_inputs(folder):
    writable_copy(SAMPLES, folder / "in")
    (folder / "in" / "edits").mkdir()
    meadow = (SAMPLES / "meadow" / "meadow.tmx").read_text()
    (folder / "in/meadow/ours.tmx").write_text(meadow.replace("<layer ", '<layer locked="1" ', 1))
    (folder / "in/meadow/theirs.tmx").write_text(meadow.replace(",1,", ",2,"))
    shutil.copyfile(SOURCE / "tests/fuzz/seeds/ldtk/everything.ldtk", folder / "in" / "game.ldtk")


def contents(folder):
    """Each file below a folder, hidden ones too, with its bytes."""
    paths = (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths}
