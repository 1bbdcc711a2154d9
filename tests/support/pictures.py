"""Making and comparing pictures."""

import struct
import zlib

import numpy as np
from PIL import Image


def png_file(header, *chunks):
    """Of the data of IHDR, and the name and data of each chunk before IEND."""
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        for name, data in [(b"IHDR", header), *chunks, (b"IEND", b"")]
    )


def pixels(path):
    """RGBA rows, with fully transparent pixels zeroed."""
    with Image.open(path) as image:
        rgba = np.array(image.convert("RGBA"))
    rgba[rgba[..., 3] == 0] = 0
    return rgba


def share_off(a, b, tolerance):
    """The share of pixels that differ by more than `tolerance`, colours weighted by alpha."""
    if a.shape != b.shape:
        raise AssertionError(f"the sizes {a.shape} and {b.shape} differ")
    a, b = (np.dstack([p[..., :3] * (p[..., 3:] / 255), p[..., 3]]) for p in (a, b))
    return (np.abs(a - b).max(2) > tolerance).mean()
