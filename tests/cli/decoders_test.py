"""The corners of each picture format, with Tiled as the judge where it reads them."""

import io
import struct
import unittest
import zlib

import numpy as np
from harness import ScratchTest, run, tilebake
from PIL import Image
from pictures import pixels, png_file

COLORS = [[16 * i, 255 - i, 7 * i, 255] for i in range(16)]
BLACK, CLEAR = [0, 0, 0, 255], [0, 0, 0, 0]
RUNS_8, RUNS_4, MASKED = 1, 2, 3
ARGB = (0xFF0000, 0xFF00, 0xFF, 0xFF000000)


def bmp(width, height, bits, data, kind=0, header=40, masks=(), gap=0):
    colors = COLORS[:1 << bits] if bits <= 8 else []
    if header == 12:
        info = struct.pack("<IHHHH", header, width, height, 1, bits)
    else:
        info = struct.pack(f"<IiiHH6I{len(masks)}I", header, width, height, 1, bits, kind,
                           len(data), 0, 0, len(colors), 0, *masks).ljust(header, b"\0")
    info += b"".join(bytes([b, g, r, 0][:3 if header == 12 else 4]) for r, g, b, _ in colors)
    start = 14 + len(info) + gap
    return b"BM" + struct.pack("<III", start + len(data), 0, start) + info + bytes(gap) + data


def colored(*rows):
    return [[COLORS[int(digit, 16)] for digit in row] for row in rows]


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


NOISE = Image.fromarray(np.random.default_rng(1).integers(0, 256, (24, 40, 3), np.uint8))


class Decoders(ScratchTest):
    def show(self, content, width, height):
        self.write("picture", content)
        self.write("map.tmx", f'<map orientation="orthogonal" width="{width}" height="{height}" '
                              'tilewidth="1" tileheight="1"><imagelayer><image source="picture"/>'
                              "</imagelayer></map>")

    def check(self, content, rows, judged=True):
        self.show(content, len(rows[0]), len(rows))
        tilebake("render", "map.tmx", "ours.png")
        self.assertEqual(pixels("ours.png").tolist(), rows)
        if judged:
            run("tmxrasterizer", "map.tmx", "tiled.png")
            self.assertEqual(pixels("tiled.png").tolist(), rows)

    def refusal(self, content):
        self.show(content, 1, 1)
        return tilebake("render", "map.tmx", "ours.png", status=2).stderr

    def test_bmp_runs(self):
        eight = bytes([2, 1, 0, 3, 2, 3, 4, 0, 0, 0, 8, 5, 0, 1])
        self.check(bmp(5, 2, 8, eight, RUNS_8), colored("55555", "11234"))
        four = bytes([5, 0x12, 0, 0, 0, 5, 0x34, 0x56, 0x70, 0, 0, 1])
        self.check(bmp(5, 2, 4, four, RUNS_4), colored("34567", "12121"))
        self.assertIn("ends too soon", self.refusal(bmp(5, 2, 8, eight[:10], RUNS_8)))
        self.assertIn("ends too soon", self.refusal(bmp(9000, 9000, 8, b"\0\1", RUNS_8)))

    def test_bmp_runs_that_pass_over_pixels(self):
        jumps = bytes([1, 9, 0, 2, 1, 1, 1, 8, 0, 1])
        self.check(bmp(4, 3, 8, jumps, RUNS_8), colored("0000", "0080", "9000"), judged=False)
        outside = bytes([0, 2, 200, 0, 9, 9, 0, 0, 1, 3, 0, 2, 0, 200])
        self.check(bmp(2, 2, 8, outside, RUNS_8), colored("30", "00"), judged=False)

    def test_bmp_palettes(self):
        rows = bytes([0x0F, 0xE0, 0, 0, 0xDC, 0x10, 0, 0])
        self.check(bmp(3, 2, 4, rows, header=12), colored("dc1", "0fe"))
        self.check(bmp(3, -2, 4, rows, header=124), colored("0fe", "dc1"))
        self.check(bmp(2, 1, 8, bytes([15, 200, 0, 0])), [[COLORS[15], BLACK]], judged=False)

    def test_bmp_with_room_before_its_pixels(self):
        self.check(bmp(1, 1, 24, bytes([3, 2, 1, 0]), gap=2), [[[1, 2, 3, 255]]])

    def test_bmp_has_alpha_only_if_its_header_says_so(self):
        data, first, second = bytes([3, 2, 1, 255, 6, 5, 4, 0]), [1, 2, 3, 255], [4, 5, 6, 255]
        self.check(bmp(2, 1, 32, data), [[first, second]])
        self.check(bmp(2, 1, 32, data, MASKED, 40, ARGB[:3]), [[first, second]])
        self.check(bmp(2, 1, 32, data, MASKED, 124, ARGB), [[first, CLEAR]])
        self.check(bmp(2, 1, 32, data, 0, 108, ARGB), [[first, CLEAR]], judged=False)  # Qt 6
        self.check(bmp(2, 1, 32, data, MASKED, 56, ARGB), [[first, CLEAR]], judged=False)

    def test_bmp_channels_of_other_widths_span_a_byte(self):
        wide = (0x3FF00000, 0xFFC00, 0x3FF)
        for bits, pixel, kind, masks, green in [(16, 0x7E00, 0, (), 132),
                                                (16, 0xFC00, MASKED, (0xF800, 0x7E0, 0x1F), 130),
                                                (32, 0x3FF80000, MASKED, wide, 128)]:
            self.check(bmp(1, 1, bits, struct.pack("<I", pixel), kind, masks=masks),
                       [[[255, green, 0, 255]]], judged=False)

    def test_bmp_that_holds_another_format(self):
        self.assertIn("in a way that is not read", self.refusal(bmp(1, 1, 24, bytes(4), kind=4)))

    def test_gif_is_clear_around_a_small_frame(self):
        screen = b"GIF89a\2\0\1\0\x80\1\0" + bytes([9, 8, 7, 200, 100, 0])
        second_color_is_clear = b"\x21\xf9\4\1\0\0\1\0"
        frame = b"\x2c\1\0\0\0\1\0\1\0\0" + b"\2\2\x44\1\0;"
        self.check(screen + second_color_is_clear + frame, [[CLEAR, [9, 8, 7, 255]]])

    def test_jpeg_may_lack_its_last_marker_and_no_more(self):
        whole = saved(NOISE, "jpeg")
        self.check(whole[:-2], pixels(io.BytesIO(whole)).tolist())
        self.assertIn("ends too soon", self.refusal(whole[:-4]))
        progressive = saved(NOISE, "jpeg", progressive=True)
        self.assertIn("ends too soon", self.refusal(progressive[:progressive.rindex(b"\xff\xda")]))

    def test_png_that_declares_too_small_a_window(self):
        row = np.array(NOISE.convert("RGBA")).reshape(-1, 4)[:200]
        stream = b"\x08\x1d" + zlib.compress((b"\0" + row.tobytes()) * 2)[2:]
        header = struct.pack(">IIBBBBB", 200, 2, 8, 6, 0, 0, 0)
        self.check(png_file(header, (b"IDAT", stream)), [row.tolist()] * 2)

    def test_png_with_megabytes_of_metadata(self):
        header = struct.pack(">IIBBBBB", 1, 1, 8, 2, 0, 0, 0)
        content = png_file(header, (b"tEXt", b"Comment\0" + b"x" * 9_000_000),
                           (b"IDAT", zlib.compress(bytes([0, 1, 2, 3]))))
        self.check(content, [[[1, 2, 3, 255]]], judged=False)


if __name__ == "__main__":
    unittest.main()
