"""Whatever goes wrong while a command writes, the files that were there stay whole."""

import fcntl
import os
import resource
import shutil
import signal
import subprocess
import time
import unittest

from eob import pak
from harness import SAMPLES, TILEBAKE, ScratchTest, run, tilebake
from jobs import JOBS, contents, copy_inputs

MEADOW = SAMPLES / "meadow" / "meadow.tmx"

# Without this right, root is bound by permissions as any owner is.
AS_OWNER = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []


def layers(*names, gid=0):
    cells = f'width="1" height="1"><data encoding="csv">{gid}</data>'
    content = "".join(f'<layer name="{name}" {cells}</layer>' for name in names)
    return f'<map width="1" height="1" tilewidth="8" tileheight="8">{content}</map>'


class EveryJobTest(ScratchTest):
    def check_jobs(self, run_badly, cause):
        copy_inputs(self.dir)
        for job in JOBS:
            with self.subTest(" ".join(job)):
                shutil.rmtree("out", ignore_errors=True)
                tilebake(*job)
                for name in contents(self.dir / "out"):
                    self.write(f"out/{name}", "earlier")
                # Extracting spares files that differ, and reads its list of them.
                more = ["--overwrite"] * ("extract" in job)
                for listing in self.dir.glob("out/tilebake-eob.json"):
                    listing.unlink()
                earlier = contents(self.dir / "out")
                self.assertIn(cause, run_badly([TILEBAKE, *job, *more]).stderr)
                self.assertEqual(contents(self.dir / "out"), earlier)

    def test_a_full_disk(self):
        def fill_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10))

        self.check_jobs(lambda words: run(*words, status=2, preexec_fn=fill_disk), "cannot write")

    def test_an_unwritable_folder(self):
        def run_locked_out(words):
            folders = [folder for folder, _, _ in os.walk("out")]
            run("chmod", "555", *folders)
            done = run(*AS_OWNER, *words, status=None)
            run("chmod", "755", *folders)
            self.assertEqual(done.returncode, 2)
            return done

        self.check_jobs(run_locked_out, "Permission denied")


class InterruptionTest(ScratchTest):
    def interrupt(self, number):
        """Each layer gives a warning, so the program stops halfway while nobody reads those."""
        names = [f"n{i}" for i in range(1000)]
        self.write("map.tmx", layers(*names, gid=1))
        for name in names:
            self.write(f"out/a_{name}.csv", "earlier")
        earlier = contents(self.dir / "out")
        reader, writer = os.pipe()
        fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 4096)
        with subprocess.Popen(
            [TILEBAKE, "convert", "map.tmx", "out/a.csv"],
            stderr=writer,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as child, open(reader, "rb") as messages:
            os.close(writer)
            while len(os.listdir("out")) == len(names):
                self.assertIsNone(child.poll())
                time.sleep(0.001)
            child.send_signal(number)
            messages.read()
        self.assertEqual(child.returncode, -number)
        return earlier, contents(self.dir / "out")

    def test_ctrl_c_leaves_no_trace(self):
        self.assertEqual(*self.interrupt(signal.SIGINT))

    def test_a_request_to_end_leaves_no_trace(self):
        self.assertEqual(*self.interrupt(signal.SIGTERM))

    def test_a_kill_leaves_only_hidden_files_which_hinder_nothing(self):
        earlier, after = self.interrupt(signal.SIGKILL)
        shown = {name: data for name, data in after.items() if not name.startswith(".tilebake-")}
        self.assertEqual(shown, earlier)
        tilebake("convert", "map.tmx", "out/a.csv")
        self.assertEqual((self.dir / "out/a_n0.csv").read_text(), "-1\n")


class ReplacingTest(ScratchTest):
    def assert_is_map(self, name):
        self.assertIn("<map ", (self.dir / name).read_text())

    def test_permissions_stay(self):
        for mode in 0o600, 0o664, 0o755:
            self.write("a.tmx", "earlier").chmod(mode)
            tilebake("convert", MEADOW, "a.tmx")
            self.assert_is_map("a.tmx")
            self.assertEqual(os.stat("a.tmx").st_mode & 0o777, mode)

    def test_a_new_file_follows_the_umask(self):
        tilebake("convert", MEADOW, "new/a.tmx", umask=0o027)
        self.assertEqual(os.stat("new").st_mode & 0o777, 0o750)
        self.assertEqual(os.stat("new/a.tmx").st_mode & 0o777, 0o640)

    def test_a_read_only_file_is_refused(self):
        self.write("a.tmx", "earlier").chmod(0o444)
        done = run(*AS_OWNER, TILEBAKE, "convert", MEADOW, "a.tmx", status=2)
        self.assertIn("Permission denied", done.stderr)
        self.assertEqual(contents(self.dir), {"a.tmx": b"earlier"})

    def test_a_link_stays_and_its_target_is_written(self):
        self.write("real/old.tmx", "earlier")
        os.mkdir("links")
        for name in "old.tmx", "new.tmx":
            os.symlink(f"../real/{name}", f"links/{name}")
            tilebake("convert", MEADOW, f"links/{name}")
            self.assertEqual(os.readlink(f"links/{name}"), f"../real/{name}")
            self.assert_is_map(f"real/{name}")

    def test_a_pipe_or_a_circular_link_is_not_replaced(self):
        os.mkfifo("pipe.tmx")
        os.symlink("loop.tmx", "loop.tmx")
        self.assertIn("device or pipe", tilebake("convert", MEADOW, "pipe.tmx", status=2).stderr)
        self.assertIn("symbolic links", tilebake("convert", MEADOW, "loop.tmx", status=2).stderr)
        self.assertTrue((self.dir / "pipe.tmx").is_fifo() and os.path.islink("loop.tmx"))


class ConfinementTest(ScratchTest):
    def written(self, inputs):
        """The files in deep/out, once it is sure that there are no others."""
        made = {name: data for name, data in contents(self.dir).items() if name not in inputs}
        for name in made:
            self.assertRegex(name, "^deep/out/")
        self.assertEqual(len({name.lower() for name in made}), len(made))
        return made

    def test_layer_names(self):
        names = ["/../../up", "..\\..\\up", f"{self.dir}/up", "..", "Äb", "äB", "Äb", "x" * 999]
        self.write("map.tmx", layers(*names))
        tilebake("convert", "map.tmx", "deep/out/a.csv")
        self.assertEqual(len(self.written(["map.tmx"])), len(names))

    def test_references_and_tileset_names(self):
        """Pictures lie above the map and far from it, under names that differ by case or folder."""
        names = ["in/a.png", "in/A.PNG", "a.png", "far/a.png"]
        art = sorted((SAMPLES / "maze" / "tiles").glob("wall*"))
        for name, picture in zip(names, art):
            self.write(name, picture.read_bytes())
        self.write("secret.png", "secret")
        self.write("in/secret.txt", "secret")
        sources = ["a.png", "A.PNG", "..\\a.png", self.dir / "far/a.png"]
        tilesets = "".join(
            f'<tileset firstgid="{1 + 9 * i}" name="../../../up" tilewidth="8" tileheight="8">'
            f'<image source="{source}"/></tileset>'
            for i, source in enumerate(sources)
        )
        files = "".join(
            f'<property name="{name}" type="file" value="{name}"/>'
            for name in ("../secret.png", "secret.txt")
        )
        self.write(
            "in/map.tmx",
            '<map width="4" height="1" tilewidth="8" tileheight="8">'
            '<editorsettings><export target="../up.json"/></editorsettings>'
            f"<properties>{files}</properties>{tilesets}"
            '<layer name="../../up"><data encoding="csv">1,10,19,28</data></layer></map>',
        )
        tilebake("render", "in/map.tmx", "before.png")
        inputs = contents(self.dir)
        for job in [
            "convert in/map.tmx -o deep/out --to tmx",
            "extrude in/map.tmx deep/out/map.tmx",
            "pack in/map.tmx -o deep/out",
        ]:
            with self.subTest(job):
                shutil.rmtree("deep", ignore_errors=True)
                tilebake(*job.split())
                self.assertNotIn(b"secret", self.written(inputs).values())
                self.assertTrue(inputs.items() <= contents(self.dir).items())
                tilebake("render", "deep/out/map.tmx", "deep/after.png")
                self.assertEqual((self.dir / "deep/after.png").read_bytes(), inputs["before.png"])

    def test_a_file_that_only_claims_to_be_art_is_not_copied(self):
        self.write("secret.png", "secret")
        self.write(
            "map.tmx",
            '<map width="1" height="1" tilewidth="8" tileheight="8"><tileset source="secret.png"/>'
            '<imagelayer><image source="secret.png"/></imagelayer>'
            '<objectgroup><object template="secret.png"/></objectgroup></map>',
        )
        for job in "convert map.tmx -o deep/out --to tmj", "pack map.tmx -o deep/out":
            self.assertIn("secret.png", tilebake(*job.split(), status=None).stderr)
            self.assertNotIn(b"secret", self.written(["map.tmx", "secret.png"]).values())

    def test_member_names(self):
        names = [b"../UP", b"..\\UP", f"{self.dir}/UP".encode(), b"..", b"a.x", b"A.X", b"A.X"]
        members = [(name.decode("latin-1"), bytes([i])) for i, name in enumerate(names)]
        self.write("A.PAK", pak(members))
        tilebake("eob", "extract", "A.PAK", "-o", "deep/out", "--raw")
        members = sorted(self.written(["A.PAK"]).values())
        self.assertEqual(members, [bytes([i]) for i in range(len(names))])


if __name__ == "__main__":
    unittest.main()
