"""Drives tilebake-view in a real window, on an X server of the test's own."""

import atexit
import mmap
import os
import shutil
import struct
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
from PIL import Image

from harness import BUILD, ScratchTest, run, skip_all

VIEW = BUILD / "tilebake-view"
BACKGROUND = (40, 42, 48)
PATIENCE = 120  # seconds; only a failing test waits this long
SCREEN = (800, 600)

if not VIEW.exists() or not shutil.which("Xvfb") or not shutil.which("xdotool"):
    skip_all("this needs SDL2, Xvfb and xdotool")


def wait_for(condition, what):
    """Returns the first true result of `condition`."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited in vain for {what}")
        time.sleep(0.01)
    return result


def stop(process):
    process.terminate()
    return process.wait(PATIENCE)


def start_server():
    """Returns the environment of its clients, and its screen as live rows of BGRX pixels."""
    folder = tempfile.mkdtemp(prefix="tilebake-screen-")
    atexit.register(shutil.rmtree, folder)
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-noreset", "-fbdir", folder]
        + ["-screen", "0", f"{SCREEN[0]}x{SCREEN[1]}x24"],
        stdout=subprocess.PIPE,
    )
    atexit.register(stop, server)
    display = f":{int(server.stdout.readline())}"
    with open(Path(folder) / "Xvfb_screen0", "r+b") as dump:
        memory = mmap.mmap(dump.fileno(), 0)
    header = struct.unpack_from(">20I", memory)
    pixels = np.frombuffer(memory, np.uint8, SCREEN[0] * SCREEN[1] * 4, header[0] + 12 * header[19])
    environment = dict(os.environ, DISPLAY=display, SDL_VIDEODRIVER="x11")
    environment.update({f"DBUS_{bus}_BUS_ADDRESS": "disabled:" for bus in ("SESSION", "SYSTEM")})
    # GCC 12's leak checker misjudges the thread-local storage of loaded drivers, and may crash.
    environment["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":intercept_tls_get_addr=0"
    return environment, pixels.reshape(SCREEN[1], SCREEN[0], 4)


ENVIRONMENT, FRAMEBUFFER = start_server()


def xdotool(*words, **options):
    return run("xdotool", *words, env=ENVIRONMENT, **options).stdout


def pixels_of(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def view(*arguments, status=0, **variables):
    return run(VIEW, *arguments, status=status, env=dict(ENVIRONMENT, **variables))


def screenshot(*arguments, **variables):
    with tempfile.TemporaryDirectory(prefix="tilebake-") as folder:
        view(*arguments, "--screenshot", f"{folder}/frame.png", **variables)
        return pixels_of(f"{folder}/frame.png")


def flattened(pixels, background=BACKGROUND):
    """RGBA pixels as the window shows them."""
    alpha = pixels[..., 3:] / 255
    return np.rint(pixels[..., :3] * alpha + np.array(background) * (1 - alpha)).astype(int)


def box_of(pixels, color):
    """Left, top, right and bottom of all the pixels of one colour, or None."""
    rows, columns = np.nonzero((pixels[..., :3] == color).all(axis=-1))
    return (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if rows.size else None


class Window:
    """It starts with the keyboard's focus, and with the pointer outside it."""

    STATUS_HEIGHT = 48

    def __init__(self, test, arguments, size):
        self.size = size
        self.log = test.dir / "messages.txt"
        xdotool("mousemove", SCREEN[0] - 1, SCREEN[1] - 1)
        with open(self.log, "wb") as log:
            command = [VIEW, *arguments, "--size", f"{size[0]}x{size[1]}"]
            self.process = subprocess.Popen(list(map(str, command)), env=ENVIRONMENT, stderr=log)
        test.addCleanup(self.close)
        self.id = wait_for(self.find, "the window")
        geometry = xdotool("getwindowgeometry", "--shell", self.id)
        place = dict(line.split("=") for line in geometry.split())
        self.x, self.y = int(place["X"]), int(place["Y"])
        xdotool("windowfocus", "--sync", self.id)
        wait_for(lambda: self.running() and self.grab(whole=True)[-12].any(), "the first frame")

    def running(self):
        if self.process.poll() is not None:
            raise AssertionError(f"it exited {self.process.returncode}:\n{self.log.read_text()}")
        return True

    def find(self):
        search = ("search", "--onlyvisible", "--pid", self.process.pid)
        return self.running() and xdotool(*search, status=None).strip()

    def close(self):
        """Quits as a user does, so that the sanitizers get their say."""
        if self.process.poll() is None:
            try:
                self.press("Escape", "Escape")
                status = self.process.wait(PATIENCE)
            finally:
                self.process.kill()
            assert status == 0, self.log.read_text()

    def area(self):
        return FRAMEBUFFER[self.y:self.y + self.size[1], self.x:self.x + self.size[0]]

    def grab(self, whole=False):
        """Its RGB pixels, by default without the status line."""
        return self.area()[: None if whole else -self.STATUS_HEIGHT, :, 2::-1].astype(int)

    def until(self, condition, what):
        """Waits until `condition` holds for its pixels."""
        return wait_for(lambda: self.running() and condition(self.grab()), what)

    def shows(self, expected, part=np.s_[:, :]):
        """Waits until it looks like these RGBA pixels, in some part."""
        wanted = flattened(expected)[: -self.STATUS_HEIGHT][part]
        self.until(lambda seen: abs(seen[part] - wanted).max() <= 2, "the expected picture")

    def press(self, *keys):
        xdotool("key", *keys)

    def hold(self, keys, condition, what):
        xdotool("keydown", *keys)
        try:
            self.until(condition, what)
        finally:
            xdotool("keyup", *keys)

    def point(self, x, y):
        xdotool("mousemove", self.x + x, self.y + y)

    def point_away(self):
        self.point(-9, -9)

    def drag(self, start, end):
        self.point(*start)
        xdotool("mousedown", 1)
        self.point(*end)
        xdotool("mouseup", 1)
        self.point_away()

    def resize(self, size):
        xdotool("windowsize", "--sync", self.id, *size)
        self.size = size


class WindowTest(ScratchTest):
    def open(self, *arguments, size=(320, 240)):
        return Window(self, arguments, size)
