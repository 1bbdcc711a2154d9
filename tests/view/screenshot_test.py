"""What --screenshot draws, and what the program refuses."""

import unittest

import numpy as np
from PIL import Image

from harness import CASES, SAMPLES, ScratchTest, run, tilebake, writable_copy
from window import ENVIRONMENT, VIEW, flattened, pixels_of, screenshot, view

GREEN, RED = (0, 255, 0, 255), (255, 0, 0, 255)
ZOOMS = (0.5, 0.77, 1.31, 2.5, 3.9)
MEADOW = SAMPLES / "meadow" / "meadow.tmx"


def noise(width, height):
    return np.random.default_rng(1).integers(0, 256, (height, width, 3), np.uint8)


def tmx(size, tile, body):
    return (
        f'<map orientation="orthogonal" width="{size[0]}" height="{size[1]}" tilewidth="{tile}" '
        f'tileheight="{tile}">{body}</map>'
    )


class SlipTest(ScratchTest):
    def test_a_screenshot_does_not_replace_the_maps_sheet(self):
        game = writable_copy(MEADOW.parent, self.dir / "game")
        art = (game / "meadow.png").read_bytes()
        done = run(VIEW, game / "meadow.tmx", "--screenshot", game / "meadow.png",
                   env=ENVIRONMENT, status=2)
        self.assertIn("this file is an input", done.stderr)
        self.assertEqual((game / "meadow.png").read_bytes(), art)


class SeamTest(ScratchTest):
    def setUp(self):
        super().setUp()
        sheet = Image.new("RGBA", (48, 48), RED)
        sheet.paste(GREEN, (16, 16, 32, 32))
        sheet.save("sheet.png")

    def field(self, tileset, tile_id):
        """Green tiles, flipped in all eight ways."""
        cells = ",".join(str(tile_id + 1 + (i * 5 % 8 << 29)) for i in range(63 * 63))
        layer = f'<layer width="63" height="63"><data encoding="csv">{cells}</data></layer>'
        start = '<tileset firstgid="1" name="a" tilewidth="16" tileheight="16">'
        self.write("field.tmx", tmx((63, 63), 16, f"{start}{tileset}</tileset>{layer}"))

    def strays(self, zoom, filter_name, *more, **variables):
        place = ("--size", "321x243", "--center", "500.37,493.81", "--zoom", zoom)
        frame = screenshot("field.tmx", *place, "--filter", filter_name, *more, **variables)
        self.assertEqual(frame.shape, (243, 321, 4))
        return int((frame != GREEN).any(axis=-1).sum())

    def test_a_padded_sheet_shows_no_red_and_no_gap(self):
        self.field('<image source="sheet.png"/>', 4)
        for zoom in ZOOMS:
            for filter_name in ("nearest", "linear"):
                with self.subTest(zoom=zoom, filter=filter_name):
                    self.assertEqual(self.strays(zoom, filter_name), 0)

    def test_the_unpadded_sheet_bleeds(self):
        self.field('<image source="sheet.png"/>', 4)
        self.assertGreater(self.strays(2.5, "linear", "--unpadded"), 1000)

    def test_a_part_of_a_picture_is_padded_too(self):
        part = 'x="16" y="16" width="16" height="16"'
        self.field(f'<tile id="0" {part}><image source="sheet.png"/></tile>', 0)
        self.assertEqual(self.strays(3.9, "linear"), 0)

    def test_without_a_gpu(self):
        self.field('<image source="sheet.png"/>', 4)
        for zoom in (0.77, 2.5):
            self.assertEqual(self.strays(zoom, "linear", SDL_VIDEODRIVER="dummy"), 0)


class PictureTest(ScratchTest):
    def assert_as_rendered(self, path, *options, tolerance=2):
        tilebake("render", path, "render.png", *options)
        wanted = pixels_of("render.png")
        frame = screenshot(path, "--size", f"{wanted.shape[1]}x{wanted.shape[0]}", *options)
        self.assertLessEqual(abs(flattened(frame) - flattened(wanted)).max(), tolerance)
        return frame

    def test_flips_agree_with_render(self):
        self.assert_as_rendered(CASES / "04-eight-flips" / "map.tmx", tolerance=0)

    def test_layers_and_animation_agree_with_render(self):
        first = self.assert_as_rendered(MEADOW)
        self.assertTrue((self.assert_as_rendered(MEADOW, "--time", 500) != first).any())

    def test_tint_opacity_and_blend_modes_agree_with_render(self):
        Image.fromarray(noise(32, 32)).save("noise.png")
        for mode in ("normal", "add", "multiply", "screen", "exclusion"):
            with self.subTest(mode):
                image = '<image source="noise.png"/></imagelayer>'
                opacity = 1 if mode == "add" else 0.6  # Tiled fades a sum after it has clipped
                style = f'opacity="{opacity}" tintcolor="#ff8040" mode="{mode}"'
                body = f'<imagelayer>{image}<imagelayer repeatx="1" offsetx="5" {style}>{image}'
                self.assert_as_rendered(self.write("a.tmx", tmx((2, 2), 16, body)), tolerance=3)

    def test_parallax_and_repeats(self):
        art = noise(16, 16)
        Image.fromarray(art).save("noise.png")
        layer = 'parallaxx="0.5" parallaxy="0" repeatx="1" repeaty="1"'
        body = f'<imagelayer {layer}><image source="noise.png"/></imagelayer>'
        self.write("a.tmx", tmx((2, 2), 16, body))
        frame = screenshot("a.tmx", "--size", "64x64", "--center", "1010,77")
        wanted = np.tile(np.roll(art, -505, axis=1), (4, 4, 1))
        self.assertTrue((frame[..., :3] == wanted).all())

    def test_a_sheet_larger_than_any_texture(self):
        art = noise(33000, 20)
        Image.fromarray(art).save("wide.png")
        self.write("row.csv", ",".join(map(str, range(1650))))
        cut = ("--tileset", "wide.png", "--tile", "20x20")
        for arguments in (("wide.png",), ("row.csv", *cut), ("row.csv", *cut, "--unpadded")):
            with self.subTest(arguments):
                place = ("--size", "4000x20", "--center", "31000,10", "--zoom", 1)
                frame = screenshot(*arguments, *place, "--filter", "linear")
                self.assertLessEqual(abs(flattened(frame) - art[:, 29000:]).max(), 1)

    def test_a_large_picture_from_very_near_without_a_gpu(self):
        art = noise(1000, 1000)
        Image.fromarray(art).save("large.png")
        near = ("--zoom-limits", "200,200", "--center", "700,300", "--size", 400)
        frame = screenshot("large.png", *near, SDL_VIDEODRIVER="dummy")
        self.assertTrue((frame[100::200, 100::200, :3] == art[299:301, 699:701]).all())

    def test_all_eight_flips_without_a_gpu(self):
        Image.fromarray(noise(4, 4)).save("tile.png")
        cells = ",".join(str(flips << 29 | 1) for flips in range(8))
        self.write("a.tmx", tmx((8, 1), 4, '<tileset firstgid="1" tilewidth="4" tileheight="4">'
                                '<image source="tile.png"/></tileset><layer width="8" height="1">'
                                f'<data encoding="csv">{cells}</data></layer>'))
        tilebake("render", "a.tmx", "rendered.png")
        for zoom in 1, 3:
            size = f"{32 * zoom}x{4 * zoom}"
            frame = screenshot("a.tmx", "--size", size, "--zoom", zoom, SDL_VIDEODRIVER="dummy")
            wanted = pixels_of("rendered.png").repeat(zoom, axis=0).repeat(zoom, axis=1)
            self.assertTrue((frame == wanted).all(), zoom)

    def test_a_large_turned_picture_without_a_gpu(self):
        art = np.zeros((1200, 1200, 3), np.uint8)
        art[:600], art[600:] = (200, 0, 0), (0, 0, 200)
        Image.fromarray(art).save("large.png")
        self.write("a.tmx", tmx((1, 1), 1200,
                                '<tileset firstgid="1" tilewidth="1200" tileheight="1200">'
                                '<image source="large.png"/></tileset><objectgroup>'
                                '<object gid="1" y="1200" rotation="1"/></objectgroup>'))
        frame = screenshot("a.tmx", "--size", 1000, "--center", "600,600", SDL_VIDEODRIVER="dummy")
        self.assertTrue((frame[:490] == (200, 0, 0, 255)).all())
        self.assertTrue((frame[530:] == (0, 0, 200, 255)).all())

    def test_without_art_walkable_is_green_and_solid_red(self):
        self.write("a.csv", "0,1,2,3,-1\n")
        rules = {(): "grrrg", ("--solid-ids", "0, 2"): "rgrgg", ("--solid-from", 3): "gggrg"}
        for rule, wanted in rules.items():
            row = screenshot("a.csv", "--size", "80x16", *rule)[8, 8::16]
            self.assertEqual("".join("rg"[int(p[1] > p[0])] for p in row), wanted)

    def test_a_tileset_plays_its_animation(self):
        Image.fromarray(noise(32, 16)).save("noise.png")
        frames = "".join(f'<frame tileid="{i}" duration="100"/>' for i in (0, 1))
        self.write(
            "a.tsx",
            '<tileset name="a" tilewidth="16" tileheight="16"><image source="noise.png"/>'
            f'<tile id="0"><animation>{frames}</animation></tile></tileset>',
        )
        first, later = (screenshot("a.tsx", "--size", "32x16", "--time", t) for t in (0, 150))
        self.assertTrue((first[..., :3] == noise(32, 16)).all())
        self.assertTrue((later[:, :16] == first[:, 16:]).all())


class RefusalTest(ScratchTest):
    def test_no_display(self):
        hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
        bare = {name: value for name, value in ENVIRONMENT.items() if name not in hidden}
        done = run(VIEW, MEADOW, env=bare, status=2, timeout=120)
        self.assertRegex(done.stderr, "no display.*tilebake render")
        self.assertIn("--screenshot", run(VIEW, "--help", env=bare).stdout)

    def test_bad_input(self):
        self.write("ragged.csv", "1,2,3\n1,2,3\n1,2\n")
        layer = '<imagelayer><image source="gone.png"/></imagelayer>'
        self.write("gap.tmx", tmx((1, 1), 16, layer))
        self.write("a.tx", "<template><object/></template>")
        for arguments, message in (
            (["none.tmx"], "none.tmx: error"),
            (["ragged.csv"], "ragged.csv:3"),
            (["gap.tmx"], "gone.png"),
            (["a.tx"], "template"),
            (["."], "Eye of the Beholder"),
            ([MEADOW, "--solid-layer", "nowhere"], 'no layer named "nowhere"'),
            ([MEADOW, "--solid-ids", "1,x"], "tilebake-view: error: --solid-ids takes"),
            ([MEADOW, "--tileset", "a.tsx"], "only a CSV takes --tileset"),
            ([MEADOW, "--zoom-limits", "4,1"], "the smaller first"),
            ([SAMPLES / "dungeon", "--at", "99,99,N"], "outside"),
        ):
            with self.subTest(arguments):
                self.assertIn(message, view(*arguments, "--screenshot", "a.png", status=2).stderr)
                self.assertFalse((self.dir / "a.png").exists())

    def test_a_zoom_past_the_limit_is_held_with_a_warning(self):
        done = view(MEADOW, "--zoom", 9, "--size", 64, "--screenshot", "a.png")
        self.assertIn("the zoom stops at 4", done.stderr)
        self.assertTrue((pixels_of("a.png") == screenshot(MEADOW, "--zoom", 4, "--size", 64)).all())


if __name__ == "__main__":
    unittest.main()
