"""The real window, with real keys and a real mouse."""

import signal
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from drag_source import drop_file
from harness import SAMPLES, run, tilebake
from window import ENVIRONMENT, WindowTest, box_of, pixels_of, screenshot, wait_for, xdotool

WALKER, ERROR_PANEL = (255, 214, 64), (128, 16, 24)
MAZE = (SAMPLES / "maze" / "maze.csv", "--tileset", SAMPLES / "maze" / "maze.tsx")
DUNGEON = SAMPLES / "dungeon"
WHEEL_UP, WHEEL_DOWN = 4, 5
KEY_CODE_OF_H = 43


def has_error_panel(seen):
    return (abs(seen[9:12, 9:100] - ERROR_PANEL) <= 16).all()


class MapTest(WindowTest):
    """A map of 640 by 480 pixels, in which no two places look alike."""

    def setUp(self):
        super().setUp()
        self.paint(1)
        self.save_map()

    def paint(self, seed):
        self.art = np.random.default_rng(seed).integers(0, 256, (480, 640, 4), np.uint8)
        self.art[..., 3] = 255
        Image.fromarray(self.art).save("sheet.png")

    def save_map(self, more=""):
        cells = ",".join(map(str, range(1, 1201)))
        self.write(
            "a.tmx",
            '<map orientation="orthogonal" width="40" height="30" tilewidth="16" tileheight="16">'
            '<tileset firstgid="1" name="a" tilewidth="16" tileheight="16">'
            '<image source="sheet.png"/></tileset><layer id="1" name="ground" width="40" '
            f'height="30"><data encoding="csv">{cells}</data></layer>{more}</map>',
        )

    def part(self, left, top, zoom=1, size=(320, 240)):
        enlarged = self.art[top:, left:].repeat(zoom, axis=0).repeat(zoom, axis=1)
        return enlarged[: size[1], : size[0]]

    def test_keys_scroll_up_to_the_clamp(self):
        window = self.open("a.tmx", "--clamp")
        window.shows(self.part(160, 120))
        for keys, corner in ((["Right"], (320, 120)), (["a", "w"], (0, 0)), (["Down"], (0, 240))):
            wanted = self.part(*corner)[: -window.STATUS_HEIGHT, :, :3]
            window.hold(keys, lambda seen: (seen == wanted).all(), f"the corner {corner}")

    def test_dragging_scrolls_by_fractions(self):
        window = self.open("a.tmx", "--zoom", 4)
        window.drag((100, 100), (131, 90))
        place = ("--zoom", 4, "--center", "312.25,242.5", "--size", "320x240")
        window.shows(screenshot("a.tmx", *place))

    def test_zoom_stops_at_its_limits(self):
        window = self.open("a.tmx")
        window.press(*["Prior"] * 12)
        window.shows(self.part(280, 210, zoom=4))
        window.press(*["Next"] * 4)
        window.shows(self.part(240, 180, zoom=2))
        window.press(*["Next"] * 12)
        window.shows(screenshot("a.tmx", "--zoom", 0.5, "--size", "320x240"))
        window.press(*["Prior"] * 4)
        window.shows(self.part(160, 120))

    def test_the_wheel_zooms_about_the_pointer_within_set_limits(self):
        window = self.open("a.tmx", "--zoom-limits", "1,2")
        for button, place in ((WHEEL_UP, (180, 150, 2)), (WHEEL_DOWN, (160, 120, 1))):
            window.point(40, 60)
            xdotool("click", "--repeat", 9, "--delay", 1, button)
            window.point_away()
            window.shows(self.part(*place))

    def test_fitting_and_resizing(self):
        window = self.open("a.tmx", size=(160, 120))
        window.press("Home")
        window.shows(screenshot("a.tmx", "--zoom-limits", "0.25,0.25", "--size", "160x120"))
        window.press(*["Prior"] * 8)
        window.resize((400, 300))
        window.shows(self.part(120, 90, size=(400, 300)))

    def test_each_toggle_changes_the_picture_and_changes_it_back(self):
        thing = '<object id="1" x="300" y="220" width="20" height="20"/>'
        self.save_map(f'<objectgroup id="2" name="collision">{thing}</objectgroup>')
        window = self.open("a.tmx", "--zoom", 2.5, "--filter", "linear")
        window.until(lambda seen: seen[-1].any(), "a whole frame")
        plain = window.grab()
        for key in "12gocfulh":
            window.press(key)
            window.until(lambda seen: (seen != plain).any(), f"{key} to act")
            window.press(key)
            window.until(lambda seen: (seen == plain).all(), f"{key} to be undone")

    def test_a_held_key_repeats_a_step_and_not_a_switch(self):
        window = self.open("a.tmx")
        window.hold(["Prior"], lambda seen: (seen[:8, :8] == self.art[210, 280, :3]).all(-1).sum()
                    == 16, "the closest zoom")
        window.press("h")
        window.until(lambda seen: (seen[9:12, 9:100] < 64).all(), "the help")
        xdotool("keydown", "Escape", "sleep", 1, "keyup", "Escape")
        window.shows(self.part(280, 210, 4))

    def test_letters_work_under_a_russian_layout(self):
        self.addCleanup(run, "setxkbmap", "us", env=ENVIRONMENT)
        run("setxkbmap", "ru", env=ENVIRONMENT)
        window = self.open("a.tmx")
        window.press(KEY_CODE_OF_H)
        window.until(lambda seen: (seen[9:12, 9:100] < 64).all(), "the help")

    def test_hovering_marks_the_cell(self):
        window = self.open("a.tmx")
        window.point(40, 30)
        window.until(lambda seen: box_of(seen[:45, :55], (255, 255, 255)) is not None, "a mark")
        window.until(lambda seen: (seen[47:50, 57:150] < 64).all(), "a panel beside the pointer")
        left, top, right, bottom = box_of(window.grab()[:45, :55], (255, 255, 255))
        self.assertTrue(np.allclose((left, top, right, bottom), (32, 24, 48, 40), atol=1))

    def test_a_reload_keeps_the_place_and_a_broken_save_the_picture(self):
        window = self.open("a.tmx")
        window.drag((100, 100), (130, 90))
        window.shows(self.part(130, 130))
        self.paint(2)
        window.shows(self.part(130, 130))
        for name, repair in (("a.tmx", self.save_map), ("sheet.png", lambda: self.paint(3))):
            self.write(name, "<broken")
            window.until(has_error_panel, "the error")
            window.shows(self.part(130, 130), np.s_[100:, :])
            self.assertRegex(window.log.read_text(), f"{name}.*error|error.*{name}")
            repair()
            window.shows(self.part(130, 130))

    def test_a_dropped_file_opens(self):
        window = self.open(SAMPLES / "grid.csv")
        drop_file(ENVIRONMENT["DISPLAY"], int(window.id), self.dir / "a.tmx")
        window.shows(self.part(160, 120))
        drop_file(ENVIRONMENT["DISPLAY"], int(window.id), self.dir / "none.tmx")
        window.until(has_error_panel, "the error")
        self.paint(2)
        window.shows(self.part(160, 120))

    def test_an_idle_window_draws_nothing(self):
        window = self.open("a.tmx")

        def wakings():
            status = Path(f"/proc/{window.process.pid}/status").read_text()
            return int(status.split("\nvoluntary_ctxt_switches:")[1].split()[0])

        def stays_undrawn():
            # Any frame would paint over a scribble on the screen itself.
            window.area()[:20, :20] = 7
            start = wakings()
            wait_for(lambda: wakings() > start + 10, "it to look for changed files")
            return (window.grab()[:20, :20] == 7).all()

        wait_for(stays_undrawn, "it to settle")
        self.assertTrue(stays_undrawn())
        window.press("u")
        window.shows(self.part(160, 120))

    def test_an_animation_plays_unasked(self):
        frames = "".join(f'<frame tileid="{i}" duration="200"/>' for i in (0, 1))
        self.write(
            "a.tsx",
            '<tileset name="a" tilewidth="320" tileheight="240"><image source="sheet.png"/>'
            f'<tile id="0"><animation>{frames}</animation></tile></tileset>',
        )
        window = self.open(self.write("a.csv", "0\n"), "--tileset", "a.tsx")
        for left in (320, 0, 320):
            window.shows(self.part(left, 0))

    def test_a_signal_closes_the_window(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            window = self.open("a.tmx")
            window.process.send_signal(number)
            self.assertEqual(window.process.wait(120), -number)

    def test_a_bare_sheet_is_cut_by_keys_and_repeats_the_chosen_tile(self):
        window = self.open("sheet.png", "--zoom", 1, "--center", "200,150", size=(400, 300))

        def repeats(left, top, side):
            zoom = 64 // side
            patch = np.tile(self.part(left, top, zoom, (side * zoom,) * 2), (3, 3, 1))[..., :3]
            part = np.s_[8:8 + len(patch), 200:200 + len(patch)]
            window.until(lambda seen: (seen[part] == patch).all(), "the tile nine times")

        repeats(0, 0, 16)
        window.point(40, 20)
        xdotool("click", 1)
        repeats(32, 16, 16)
        window.point(2, 2)
        xdotool("click", 1)
        window.press("t", "x", "y", "shift+t", "b", "b", "b", "p", "n")
        repeats(3 + 17 + 1, 3, 17)


class WalkTest(WindowTest):
    def walk(self, window, keys, corner, origin=(0, 0)):
        """Holds keys until the box, less its dark rim, has its corner at a pixel of the map."""
        left, top = corner[0] + origin[0] + 1, corner[1] + origin[1] + 1
        wanted = (left, top, left + 10, top + 10)
        window.hold(keys, lambda seen: box_of(seen, WALKER) == wanted, f"the box at {corner}")

    def test_a_wall_stops_the_box_and_it_slides_along(self):
        self.write("room.csv", "0,0,0,1,0,0\n" * 3 + "1,1,1,1,0,0\n" + "0,0,0,0,0,0\n" * 4)
        for speed in (6, 5000):
            start = ("--walk", "--center", "8,8", "--speed", speed)
            window = self.open("room.csv", *start, size=(320, 128))
            self.walk(window, ["Right"], (36, 2), origin=(112, 0))
            self.walk(window, ["Right", "Down"], (36, 36), origin=(112, 0))
            self.walk(window, ["Down", "Left"], (0, 36), origin=(112, 0))
            window.close()

    def test_the_tunnel_leads_to_the_other_side(self):
        window = self.open(*MAZE, "--center", "168,152", size=(336, 304))
        window.point(24, 152)
        window.press("space")
        self.walk(window, ["Left"], (0, 146))
        window.press("t")
        self.walk(window, ["Left"], (240, 146))
        self.walk(window, ["Right"], (84, 146))

    def test_the_camera_follows(self):
        self.write("hall.csv", "0," * 59 + "1\n")
        window = self.open("hall.csv", "--walk", "--speed", 40)
        self.walk(window, ["d"], (59 * 16 - 12, 2), origin=(320 - 960, 112))


class DungeonTest(WindowTest):
    VIEW = np.s_[:120, :176]

    def sees(self, window, place, *options):
        tilebake("eob", "view", DUNGEON, "view.png", "--at", place, "--frame", *options)
        window.shows(pixels_of("view.png"), self.VIEW)

    def test_steps_turns_walls_and_doors_in_a_plain_grid(self):
        rows = ("11111", "10411", "13111", "10021", "10001", "11211")
        grid = self.write("a.csv", "\n".join(map(",".join, rows)))
        window = self.open(grid, "--game", DUNGEON, "--at", "1,4,N", size=(320, 200))
        for keys, place in (
            (["w"], "1,3,N"),
            (["w", "w", "d"], "2,3,N"),  # the door is shut
            (["s", "s", "s", "e"], "2,4,E"),
            (["a", "a", "q", "q"], "2,3,W"),
            (["Up", "Right"], "1,3,N"),
        ):
            window.press(*keys)
            self.sees(window, place, "--map", grid)
        window.press("space")
        tilebake("eob", "view", DUNGEON, "view.png", "--at", "1,1,N", "--map", grid)
        behind = pixels_of("view.png")[..., :3]

        def gets_through(seen):
            window.press("w")
            return (seen[self.VIEW] == behind).all()

        window.until(gets_through, "the door to open")

    def test_levels_and_pictures(self):
        window = self.open(DUNGEON, "--at", "4,6,N", size=(320, 200))
        self.sees(window, "4,6,N")
        minimap = window.grab()[:, 184:]
        window.press("e")
        self.sees(window, "4,6,E")
        window.until(lambda seen: (seen[:, 184:] != minimap).any(), "the minimap's arrow to turn")

        tilebake("eob", "extract", DUNGEON, "-o", "art")
        pictures = [pixels_of(path) for path in self.dir.glob("art/*.CPS.png")]
        seen_so_far = set()

        def note_picture(seen):
            for index, picture in enumerate(pictures):
                opaque = picture[: len(seen), :, 3] == 255
                if (seen == picture[: len(seen), :, :3])[opaque].all():
                    seen_so_far.add(index)
            window.press("n")
            return len(seen_so_far) == len(pictures)

        window.press("Tab")
        window.until(note_picture, "every picture")
        self.assertGreater(len(pictures), 1)
        window.press("Tab")
        self.sees(window, "4,6,E")


if __name__ == "__main__":
    unittest.main()
