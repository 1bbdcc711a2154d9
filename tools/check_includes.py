"""Checks that includes run only from tools to formats to lib, and from pictures to maps."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
LAYERS = ["lib", "formats", "tools"]  # each may include those before it
SEARCHED = [ROOT / "lib" / "include", *(ROOT / layer for layer in LAYERS)]
INCLUDE = re.compile(r'\s*#\s*include\s*[<"](.+?)[>"]')


def includes(file: Path) -> Iterator[tuple[int, Path]]:
    """The project's own headers that a file includes, each with its line."""
    for number, line in enumerate(file.read_text().splitlines(), 1):
        if named := INCLUDE.match(line):
            places = (folder / named[1] for folder in [file.parent, *SEARCHED])
            if header := next((place for place in places if place.is_file()), None):
                yield number, header.resolve()


def image_library() -> set[Path]:
    """Its folders' files, as CMake lists them, and its public headers, as tilebake.h does."""
    build = (ROOT / "CMakeLists.txt").read_text()
    folders = re.findall(r"\(image_sources\s(.*?)\)", build, re.DOTALL)[0].split()
    umbrella = SEARCHED[0] / "tilebake" / "tilebake.h"
    heading = umbrella.read_text().splitlines().index("// The tilebake-image library")
    return {
        umbrella,
        *(header for number, header in includes(umbrella) if number > heading),
        *(file for folder in folders for file in ROOT.glob(f"{folder}/*")),
    }


def faults() -> Iterator[str]:
    image = image_library()
    for rank, layer in enumerate(LAYERS):
        for file in sorted((ROOT / layer).rglob("*.[ch]")):
            for number, header in includes(file):
                name = header.relative_to(ROOT)
                place = f"{file.relative_to(ROOT)}:{number}: error:"
                if name.parts[0] not in LAYERS[: rank + 1]:
                    yield f"{place} {layer}/ may not include {name}"
                elif layer != "tools" and header in image and file not in image:
                    yield f"{place} the map library may not include the image library's {name}"


if __name__ == "__main__":
    sys.exit("\n".join(faults()) or None)
