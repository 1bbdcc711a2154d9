"""Makes and takes apart Eye of the Beholder's files, without tilebake's help."""

import struct

from PIL import Image

from harness import SAMPLES, SOURCE, ScratchTest

MADE_UP = SOURCE / "tests" / "westwood" / "made-up" / "game"
DUNGEON = SAMPLES / "dungeon"


def pak(members):
    """An archive of (name, bytes) pairs."""
    offset = sum(len(name) + 5 for name, _ in members) + 4
    directory = b""
    for name, data in members:
        directory += struct.pack("<I", offset) + name.encode("latin-1") + b"\0"
        offset += len(data)
    return directory + struct.pack("<I", offset) + b"".join(data for _, data in members)


def unpak(path):
    data = path.read_bytes()
    names, offsets, at = [], [], 0
    while at + 4 < int.from_bytes(data[:4], "little"):
        end = data.index(0, at + 4)
        offsets.append(int.from_bytes(data[at:at + 4], "little"))
        names.append(data[at + 4:end].decode("latin-1"))
        at = end + 1
    return [(name, data[a:b]) for name, a, b in zip(names, offsets, offsets[1:] + [len(data)])]


def members(folder):
    return {name: data for path in sorted(folder.glob("*.PAK")) for name, data in unpak(path)}


def stored(data, palette=b""):
    size = 8 + len(palette) + len(data)
    return struct.pack("<HHIH", size, 0, len(data), len(palette)) + palette + data


def unpack(file):
    """The data of a container that is stored or in LCW."""
    _, method, _, palette = struct.unpack_from("<HHIH", file)
    at, out = 10 + palette, bytearray()
    if method == 0:
        return file[at:]
    assert method == 4
    while (first := file[at]) != 0x80:
        word, second_word = struct.unpack("<HH", file[at + 1:at + 5].ljust(4, b"\0"))
        if first < 0x80:
            count, source, at = (first >> 4) + 3, len(out) - (first & 15) * 256 - word % 256, at + 2
        elif first < 0xC0:
            out += file[at + 1:at + first - 0x7F]
            count, at = 0, at + first - 0x7F
        elif first == 0xFE:
            out += file[at + 3:at + 4] * word
            count, at = 0, at + 4
        elif first == 0xFF:
            count, source, at = word, second_word, at + 5
        else:
            count, source, at = first - 0xBD, word, at + 3
        for i in range(count):
            out.append(out[source + i])
    return bytes(out)


def widened(palette):
    return [value * 255 // 63 for value in palette]


def picture(path):
    with Image.open(path) as image:
        return image.copy()


class GameTest(ScratchTest):
    def loose_game(self, files, folder="game"):
        for name, data in files.items():
            self.write(f"{folder}/{name}", data)
        return self.dir / folder
