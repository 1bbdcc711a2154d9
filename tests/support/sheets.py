"""Making small sheets and maps."""

import numpy as np
from PIL import Image


def noise(width, height, seed=1):
    """Opaque RGBA rows in which no two tiles are alike."""
    rgba = np.random.default_rng(seed).integers(0, 256, (height, width, 4), dtype=np.uint8)
    rgba[..., 3] = 255
    return rgba


def save(path, rgba):
    Image.fromarray(rgba).save(path)
    return rgba


def save_indexed(path, width, height, colors, seed=1):
    """Returns the indices and the flat palette."""
    random = np.random.default_rng(seed)
    indices = random.integers(0, colors, (height, width), dtype=np.uint8)
    palette = random.integers(0, 256, 3 * colors).tolist()
    image = Image.fromarray(indices, "P")
    image.putpalette(palette)
    image.save(path)
    return indices, palette


def sheet_xml(image, body="", attributes='firstgid="1"', name="tiles", size=4, key=""):
    return (
        f'<tileset {attributes} name="{name}" tilewidth="{size}" tileheight="{size}">'
        f'<image source="{image}" {key}/>{body}</tileset>'
    )


def map_xml(tilesets, gids, rest=""):
    """One row of 4x4 cells, below three empty ones."""
    cells = ",".join(map(str, [0] * 3 * len(gids) + list(gids)))
    size = f'width="{len(gids)}" height="4"'
    return (
        f'<map version="1.10" orientation="orthogonal" {size} tilewidth="4" tileheight="4">'
        f'{tilesets}<layer name="ground" {size}><data encoding="csv">{cells}</data></layer>'
        f"{rest}</map>"
    )
