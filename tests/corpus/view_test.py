"""At zoom 1, tilebake-view shows what `tilebake render` draws, in every orientation."""

import unittest

from harness import CORPUS, ScratchTest, require_shared, tilebake
from window import WindowTest, flattened, pixels_of, screenshot, view

MAPS = {
    "orthogonal": "tiled/examples/sewers.tmx",
    "isometric": "tiled/examples/isometric_grass_and_water.tmx",
    "staggered": "tiled/examples/isometric_staggered_grass_and_water.tmx",
    "hexagonal": "tiled/examples/hexagonal-mini.tmx",
    "oblique": "rs-tiled/assets/tiled_oblique.tmx",
}


class OrientationTest(ScratchTest):
    def test_screenshots_agree_with_render(self):
        for orientation, name in MAPS.items():
            with self.subTest(orientation):
                self.assertIn(f'orientation="{orientation}"', (CORPUS / name).read_text())
                tilebake("render", CORPUS / name, "render.png")
                wanted = pixels_of("render.png")
                frame = screenshot(CORPUS / name, "--size", f"{wanted.shape[1]}x{wanted.shape[0]}")
                self.assertTrue(wanted.any())
                # A GPU rounds translucent pixels in its own way.
                self.assertLessEqual(abs(flattened(frame) - flattened(wanted)).max(), 2)


class LdtkTest(WindowTest):
    def test_keys_step_through_the_levels(self):
        project = CORPUS / "ldtk/app/extraFiles/samples/SeparateLevelFiles.ldtk"
        frames = [screenshot(project, "--level", n, "--size", "320x240") for n in (1, 2, 3)]
        self.assertTrue((frames[0] != frames[1]).any())
        self.assertIn("no level 4", view(project, "--level", 4, status=2).stderr)
        window = self.open(project)
        for key, index in (("o", 0), ("n", 1), ("n", 2), ("n", 0), ("shift+n", 2)):
            window.press(key)
            wanted = flattened(frames[index])[: -window.STATUS_HEIGHT]
            opaque = frames[index][: -window.STATUS_HEIGHT, :, 3] == 255
            window.until(lambda seen: (abs(seen - wanted)[opaque] <= 2).mean() > 0.98, "the level")


if __name__ == "__main__":
    require_shared()
    unittest.main()
