"""tilebake render, on small maps whose pixels can be worked out."""

import base64
import io
import itertools
import unittest
import zlib

import numpy as np
from harness import CASES, SAMPLES, SOURCE, ScratchTest, run, tilebake
from PIL import Image
from pictures import pixels, png_file, share_off

R, G, B, Y = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 0, 255]
CLEAR = [0, 0, 0, 0]
MEADOW = SAMPLES / "meadow" / "meadow.tmx"


def soft_light(b, s):
    lifted = ((16 * b - 12) * b + 4) * b if b <= 0.25 else b**0.5
    return b - (1 - 2 * s) * b * (1 - b) if s <= 0.5 else b + (2 * s - 1) * (lifted - b)


# Of a backdrop and a source from 0 to 1, as the W3C's Compositing and Blending Level 1 has them.
BLENDS = {
    "color-dodge": lambda b, s: 0 if b == 0 else 1 if s == 1 else min(1, b / (1 - s)),
    "color-burn": lambda b, s: 1 if b == 1 else 0 if s == 0 else 1 - min(1, (1 - b) / s),
    "hard-light": lambda b, s: 2 * b * s if s <= 0.5 else 1 - 2 * (1 - b) * (1 - s),
    "soft-light": soft_light,
}


def picture(rows):
    return Image.fromarray(np.array(rows, np.uint8))


def tileset(image='<image source="art.png"/>', more="", size=1, first=1):
    return (f'<tileset firstgid="{first}" tilewidth="{size}" tileheight="{size}" {more}>'
            f"{image}</tileset>")


def layer(cells, more="", width=None):
    width = width or len(cells)
    return (f'<layer width="{width}" height="{len(cells) // width}" {more}>'
            f'<data encoding="csv">{",".join(map(str, cells))}</data></layer>')


class Render(ScratchTest):
    def setUp(self):
        super().setUp()
        picture([[R, G, B, Y]]).save("art.png")

    def render(self, path, *options):
        self.said = tilebake("render", path, "out.png", *options).stderr
        return pixels("out.png")

    def map(self, body, width=1, height=1, size=1, head='orientation="orthogonal"'):
        return self.write("map.tmx", f'<map {head} width="{width}" height="{height}" '
                                     f'tilewidth="{size}" tileheight="{size}">{body}</map>')

    def row(self, path, *options):
        return self.render(path, *options)[0].tolist()

    def refusal(self, path, *options):
        said = tilebake("render", path, "refused.png", *options, status=2).stderr
        self.assertFalse((self.dir / "refused.png").exists())
        return said

    def case(self, number):
        return self.render(next(CASES.glob(f"{number}-*")) / "map.tmx")

    def test_cases_of_flips(self):
        rows = ["RGRBBYGYGRBRYBYG", "BYGYRGRBYBYGGRBR"]
        colors = {"R": R, "G": G, "B": B, "Y": Y}
        self.assertEqual(self.case("04").tolist(), [[colors[c] for c in row] for row in rows])
        self.assertEqual(self.case("03")[::4, ::4].tolist(), [[G, CLEAR], [CLEAR, B]])
        self.assertEqual(self.case("06").shape, (7, 10, 4))

    def test_cases_of_references(self):
        self.assertEqual(self.case("10")[::4, ::4].tolist(), [[R, G], [B, Y]])
        self.assertEqual(self.case("23")[::4, ::4].tolist(), [[B, CLEAR], [CLEAR, CLEAR]])
        self.assertEqual(self.case("25")[0, ::4].tolist(), [[0, 255, 255, 255], [255] * 4, R])

    def test_cases_of_sheets(self):
        for number, more in ("14", 'margin="2" spacing="1"'), ("15", ""):
            image = f'<image source="{next(CASES.glob(number + "-*"))}/sheet.png"/>'
            got = self.render(self.map(tileset(image, more, 4) + layer([1, 2, 3, 4]), 4, size=4))
            self.assertEqual(got.tolist(), [np.repeat([R, G, B, Y], 4, 0).tolist()] * 4)

    def shown(self, name):
        return self.render(self.map(f'<imagelayer><image source="{name}"/></imagelayer>'))

    def test_every_kind_of_image(self):
        noise = picture(np.random.default_rng(1).integers(0, 256, (9, 13, 3)))
        kinds = {"png": "1 L LA P RGB RGBA", "jpg": "L RGB CMYK", "bmp": "1 P RGB", "gif": "P"}
        for extension, modes in kinds.items():
            for mode in modes.split():
                with self.subTest(extension=extension, mode=mode):
                    name = f"in.{extension}"
                    noise.convert(mode).save(name)
                    self.assertEqual(share_off(self.shown(name), pixels(name), 1), 0)
            whole = (self.dir / name).read_bytes()
            self.write(name, whole[:-30])
            self.assertIn(name, self.refusal("map.tmx"))

    def test_interlaced_png_with_gamma_and_a_clear_colour(self):
        passes = bytes([0, 128, 64, 32, 0, 1, 2, 3])
        self.write("in.png", png_file(bytes([0, 0, 0, 2, 0, 0, 0, 1, 8, 2, 0, 0, 1]),
                                      (b"gAMA", (100000).to_bytes(4, "big")),
                                      (b"tRNS", bytes([0, 1, 0, 2, 0, 3])),
                                      (b"IDAT", zlib.compress(passes))))
        self.assertEqual(self.shown("in.png").tolist(), [[[128, 64, 32, 255], CLEAR]])

    def test_embedded_image_with_a_colour_key_and_alpha(self):
        png = io.BytesIO()
        picture([[R, G, [0, 0, 255, 128]]]).save(png, "png")
        image = ('<image format="png" trans="00ff00"><data encoding="base64">'
                 f"{base64.b64encode(png.getvalue()).decode()}</data></image>")
        self.assertEqual(self.row(self.map(tileset(image) + layer([1, 2, 3]), 3)),
                         [R, CLEAR, [0, 0, 255, 128]])

    def test_blend_modes(self):
        picture([[[200, 100, 50, 255], [100, 200, 128, 255]]]).save("art.png")
        modes = {"add": [255, 255, 178], "multiply": [78, 78, 25], "screen": [222, 222, 153],
                 "darken": [100, 100, 50], "lighten": [200, 200, 128], "overlay": [188, 157, 50],
                 "difference": [100, 100, 78], "exclusion": [143, 143, 128]}
        for mode, color in modes.items():
            path = self.map(tileset() + layer([1]) + layer([2], f'mode="{mode}"'))
            self.assertEqual(self.row(path), [color + [255]], mode)

    def test_blend_modes_against_their_definitions(self):
        levels = [0, 40, 100, 128, 200, 255]
        picture([[[level] * 3 + [255] for level in levels]]).save("art.png")
        under, over = zip(*itertools.product(range(len(levels)), repeat=2))
        for mode, mix in BLENDS.items():
            path = self.map(tileset() + layer([i + 1 for i in under])
                            + layer([i + 1 for i in over], f'mode="{mode}"'), len(under))
            expected = [[255 * mix(levels[b] / 255, levels[s] / 255)] * 3 + [255]
                        for b, s in zip(under, over)]
            np.testing.assert_allclose(self.row(path), expected, atol=0.51, err_msg=mode)

    def test_sub_rectangles_fitted_to_the_grid(self):
        tile = '<tile id="0" x="1" y="0" width="2" height="1"><image source="art.png"/></tile>'
        for fill, rows in ("stretch", range(4)), ("preserve-aspect-fit", (1, 2)):
            path = self.map(tileset(tile, f'tilerendersize="grid" fillmode="{fill}"') + layer([1]),
                            size=4)
            self.assertEqual(self.render(path, "--filter", "nearest").tolist(),
                             [[G, G, B, B] if y in rows else [CLEAR] * 4 for y in range(4)])

    def test_oblique(self):
        path = self.map(tileset() + layer([1, 2, 3, 4], width=2), 2, 2,
                        head='orientation="oblique" skewx="1"')
        self.assertEqual(self.render(path).tolist(), [[CLEAR, R, G, CLEAR], [CLEAR, CLEAR, B, Y]])

    def test_repeating_image_layer(self):
        body = '<imagelayer repeatx="1" offsetx="1"><image source="art.png"/></imagelayer>'
        self.assertEqual(self.row(self.map(body, 6)), [Y, R, G, B, Y, R])
        path = self.map(body.replace("offsetx", "repeaty"), size=100000)
        self.assertEqual(self.row(path, "--region", "0,0,2,1", "--shapes"), [R, G])

    def test_choosing_layers(self):
        path = self.map(tileset() + layer([1, 0, 0], 'name="a"') + '<group name="g" visible="0">'
                        + layer([0, 2, 0]) + layer([0, 0, 3], 'name="c" visible="0"') + "</group>",
                        3, head='orientation="orthogonal" backgroundcolor="#ffff00"')
        self.assertEqual(self.row(path), [R, CLEAR, CLEAR])
        self.assertEqual(self.row(path, "--background"), [R, Y, Y])
        self.assertEqual(self.row(path, "--hidden"), [R, G, B])
        self.assertEqual(self.row(path, "--layer", "G"), [CLEAR, G, CLEAR])
        self.assertEqual(self.row(path, "--layer", "a", "--layer", "c"), [R, CLEAR, B])
        self.assertIn('no layer named "x"', self.refusal(path, "--layer", "x"))

    def test_time(self):
        frames = ('<image source="art.png"/><tile id="0"><animation><frame tileid="1" duration="9"'
                  '/><frame tileid="2" duration="5"/></animation></tile>')
        path = self.map(tileset(frames) + layer([1]))
        self.assertEqual([self.row(path, "--time", t)[0] for t in (0, 8, 9, 14)], [G, G, B, G])

    def test_a_missing_image_matters_where_it_is_used(self):
        sets = tileset() + tileset('<image source="gone.png"/>', first=5)
        self.assertEqual(self.row(self.map(sets + layer([1]))), [R])
        self.assertRegex(self.said, "map.tmx: warning: .*gone.png")
        self.assertRegex(self.refusal(self.map(sets + layer([9]))), "map.tmx: error: .*gone.png")
        self.assertIn("gone.tsx", self.refusal(
            self.map('<tileset firstgid="1" source="gone.tsx"/>' + layer([1]))))
        self.assertIn("gone.tx", self.refusal(
            self.map('<objectgroup><object template="gone.tx"/></objectgroup>')))

    def test_a_tile_that_does_not_exist_is_marked(self):
        self.assertEqual(self.row(self.map(tileset() + layer([9]), size=16)), [R] * 16)
        self.assertIn("red crosses", self.said)
        collection = tileset('<tile id="0"/><tile id="1"><image source="art.png"/></tile>')
        self.assertEqual(self.row(self.map(collection + layer([9]), size=16)), [R] * 16)

    def test_a_region_shows_all_of_the_cells_without_art(self):
        for head, gid in ('"oblique" skewy="6"', 1), ('"orthogonal"', 0x20000001):
            path = self.write("map.tmx", f'<map orientation={head} width="2" height="2" '
                              f'tilewidth="4" tileheight="8">{layer([gid] * 4, width=2)}</map>')
            whole = self.render(path)
            for y, row in enumerate(whole):
                self.assertEqual(self.row(path, "--region", f"0,{y},8,1"), row.tolist())

    def test_a_collision_shape_with_a_gid_is_a_box(self):
        shape = '<object x="2" y="2" width="6" height="4" {}</object>'
        pictures = []
        for rest in ">", f'gid="1"><polygon points="{"1,1 " * 9999}"/>':
            tile = f'<tile id="0"><objectgroup>{shape.format(rest)}</objectgroup></tile>'
            path = self.map(tileset(tile, size=16) + layer([1]), size=16)
            pictures.append(self.render(path, "--shapes").tolist())
        self.assertEqual(*pictures)

    def test_bare_csv_has_a_colour_for_each_id(self):
        got = self.render(self.write("map.csv", "0,1,0\n-1,2,1\n"))
        cells = got[::16, ::16]
        self.assertTrue((got == cells.repeat(16, 0).repeat(16, 1)).all())
        a, b, c = cells[0, 0].tolist(), cells[0, 1].tolist(), cells[1, 1].tolist()
        self.assertEqual(cells.tolist(), [[a, b, a], [CLEAR, c, b]])
        self.assertTrue(all(p != q for p, q in itertools.combinations([a, b, c, CLEAR], 2)))

    def test_shapes_only_when_asked(self):
        path = self.map('<objectgroup color="#ff0000"><object x="2" y="20" width="6" height="4"/>'
                        '<object name="T" x="20" y="20"><point/></object></objectgroup>', size=32)
        self.assertFalse(self.render(path).any())
        red = (self.render(path, "--shapes") == R).all(2)
        self.assertEqual((red[:, :10].sum(), red[20, 2], red[24, 8]), (20, True, True))
        self.assertEqual(red[17:].sum(), 20 + 13)
        self.assertTrue(red[:17, 20:].any())

    def test_regions_and_threads_change_no_pixel(self):
        whole = self.render(MEADOW, "--shapes", "--scale", 3, "-j", 1)
        first = (self.dir / "out.png").read_bytes()
        self.render(MEADOW, "--shapes", "--scale", 3, "-j", 3)
        self.assertEqual((self.dir / "out.png").read_bytes(), first)
        part = self.render(MEADOW, "--shapes", "--scale", 3, "--region", "101,57,300,90")
        self.assertTrue((part == whole[171:441, 303:1203]).all())

    def test_the_manual_shows_todays_pictures(self):
        for path, name in (MEADOW, "meadow"), (MEADOW.with_suffix(".tsx"), "meadow-tiles"):
            shown = pixels(SOURCE / "docs" / "images" / f"{name}.png")
            self.assertEqual(share_off(self.render(path, "--scale", 2), shown, 0), 0)

    def test_the_sample_is_as_tiled_draws_it(self):
        run("tmxrasterizer", "--hide-layer", "Objects", MEADOW, "tiled.png")
        self.assertEqual(share_off(self.render(MEADOW, "--no-objects"), pixels("tiled.png"), 1), 0)

    def test_extreme_numbers_draw_or_are_refused(self):
        shapes = ('<objectgroup><object gid="1" x="{0}" width="{1}" height="{0}" rotation="{1}"/>'
                  '<object name="n" x="{1}" y="{0}"><polygon points="0,0 {0},{1} 3,{0}"/></object>'
                  '</objectgroup><imagelayer repeatx="1" offsety="{1}"><image source="art.png"/>'
                  "</imagelayer>")
        kinds = itertools.cycle(["orthogonal", "isometric", "staggered", "hexagonal", "oblique"])
        for a, b in itertools.product([0, 3, -2**31, 2**31 - 1], [1, -7, 2**31 - 1]):
            for real in a, "1e308":
                head = f'orientation="{next(kinds)}" hexsidelength="{b}" skewx="{a}" skewy="{b}"'
                art = f'<tileoffset x="{a}" y="{b}"/><image source="art.png"/>'
                path = self.map(tileset(art, f'tilerendersize="grid" spacing="{min(a, 0)}"')
                                + layer([1, 0xE0000002], f'x="{a}" offsetx="{real}"')
                                + layer([2, 0x20000001]) + shapes.format(real, b), 2, 1, a, head)
                done = tilebake("render", path, "out.png", "--shapes", "--region", "-9,-9,40,40",
                                status=None)
                self.assertIn(done.returncode, (0, 2), done.stderr)

    def test_refusals(self):
        self.assertIn("too large", self.refusal(self.map("", 9000, 9000, 100)))
        self.assertIn("no pixels", self.refusal(self.map("", 0, 0)))
        self.assertIn("--region", self.refusal(MEADOW, "--region", "0,0,0,5"))
        self.assertIn(".png", tilebake("render", MEADOW, "out.jpg", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
