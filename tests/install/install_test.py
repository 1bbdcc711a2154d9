"""Installs tilebake outside the checkout in each way that there is, and uses it."""

import functools
import json
import os
import re
import shlex
import shutil
import tempfile
import unittest
from pathlib import Path

from PIL import Image

from harness import CASES, SOURCE, ScratchTest, run, writable_copy
from programs import HAS_VIEWER

GAME = Path(__file__).parent / "game"
CASE = CASES / "04-eight-flips"  # 8 by 1 cells of 2 by 2 pixels
MAP = CASE / "map.tmx"
KEPT = tempfile.TemporaryDirectory(prefix="tilebake-install-")
HOME = Path(KEPT.name)
ENVIRONMENT = {"PATH": os.environ["PATH"], "HOME": str(HOME), "SDL_VIDEODRIVER": "dummy"}
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"]


def clean(*command, **variables):
    """Runs a program with no search path set but those given, and returns what it printed."""
    return run(*command, env=dict(ENVIRONMENT, **variables)).stdout


def build(source, folder, *settings):
    clean("cmake", "-S", source, "-B", folder, "-G", "Ninja", *settings)
    clean("cmake", "--build", folder)


def needed(binary):
    return set(re.findall(r"NEEDED +lib([\w-]+)", clean("objdump", "-p", binary)))


def defined(*nm_arguments):
    return set(clean("nm", "--defined-only", "--just-symbols", *nm_arguments).split())


@functools.cache
def repository_url():
    """A git repository of the source as it is now, committed or not."""
    clean("git", "init", "--bare", "--initial-branch=main", HOME / "origin.git")
    git = ["git", f"--git-dir={HOME / 'origin.git'}", f"--work-tree={SOURCE}"]
    clean(*git, "add", "--all")
    clean(*git, "-c", "user.name=test", "-c", "user.email=", "commit", "-m", "All")
    return (HOME / "origin.git").as_uri()


def build_clone(with_sdl):
    """The checkout's own build is usually gcc's, so this one is clang's."""
    if not (HOME / "clone").exists():
        clean("git", "clone", repository_url(), HOME / "clone")
    build(
        HOME / "clone",
        HOME / "build",
        "-DCMAKE_C_COMPILER=clang",
        "-DTILEBAKE_WERROR=ON",
        "-DBUILD_TESTING=OFF",
        f"-DCMAKE_DISABLE_FIND_PACKAGE_SDL2={not with_sdl}",
    )
    return HOME / "build"


class UsesLibraries(ScratchTest):
    def expect_game_works(self, folder, **variables):
        self.assertEqual(clean(folder / "load", MAP, **variables), "8x1\n")
        clean(folder / "draw", MAP, "drawn.png", **variables)
        self.assertEqual(Image.open("drawn.png").size, (16, 2))

    def expect_build_converts(self, *settings):
        build(GAME, "game", f"-DMAP={MAP}", *settings)
        self.assertEqual(clean("game/load", "game/maps/map.tmj"), "8x1\n")


class Installed:
    """What holds however `self.prefix` was filled."""

    def test_the_main_jobs(self):
        def tilebake(line):
            return clean(self.prefix / "bin" / "tilebake", *line.split())

        writable_copy(CASE, self.dir / "in")
        tilebake("convert in/map.tmx out/map.tmj")
        self.assertEqual(json.loads(tilebake("info out/map.tmj --json"))["width"], 8)
        tilebake("check out")
        tilebake("diff in/map.tmx out/map.tmj")
        tilebake("pack out/map.tmj -o packed --verify")
        tilebake("render packed/map.tmj drawn.png")
        self.assertEqual(Image.open("drawn.png").size, (16, 2))
        tilebake("extrude in/tiles.png extruded.png --tile 2x2")
        self.assertEqual(Image.open("extruded.png").size, (4, 4))

    def test_pkg_config(self):
        lib = self.prefix / "lib"
        self.build_with_pkg_config(lib)
        self.expect_game_works(self.dir, LD_LIBRARY_PATH=str(lib))
        self.assertEqual(needed("load"), {"tilebake", "c"})

    def test_pkg_config_static(self):
        shutil.copytree(self.prefix, "static", ignore=shutil.ignore_patterns("*.so*", "share"))
        self.build_with_pkg_config(self.dir / "static" / "lib", "--static")
        self.expect_game_works(self.dir)

    def build_with_pkg_config(self, lib, *how):
        for program, package in ("load", "tilebake"), ("draw", "tilebake-image"):
            flags = clean("pkg-config", "--cflags", "--libs", *how, package,
                          PKG_CONFIG_LIBDIR=str(lib / "pkgconfig"))
            clean("gcc", GAME / f"{program}.c", "-o", program, *shlex.split(flags))

    def test_find_package(self):
        self.expect_build_converts(f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.expect_game_works(self.dir / "game")
        self.assertIn("tilebake-image", needed("game/draw"))

    def test_find_package_static(self):
        build(GAME, "game", f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DLINKAGE=-static")
        self.expect_game_works(self.dir / "game")
        self.assertNotIn("tilebake-image", needed("game/draw"))

    def test_manual_and_completions(self):
        for program in (self.prefix / "bin").iterdir():
            page = clean("man", program.name, MANPATH=str(self.prefix / "share" / "man"))
            self.assertIn("--tileset", page)
            for folder in "bash-completion/completions/", f"zsh/{self.zsh_folder}/_":
                completion = self.prefix / "share" / f"{folder}{program.name}"
                self.assertIn("--tileset", completion.read_text())


class CloneTest(Installed, UsesLibraries):
    zsh_folder = "site-functions"

    @classmethod
    def setUpClass(cls):
        clean("cmake", "--install", build_clone(with_sdl=False), "--prefix", HOME / "first")
        cls.prefix = (HOME / "first").rename(HOME / "moved prefix")

    def test_needs_neither_sdl_nor_cmocka(self):
        self.assertEqual(os.listdir(self.prefix / "bin"), ["tilebake"])
        self.assertEqual(list(self.prefix.glob("share/**/*tilebake-view*")), [])
        self.assertNotIn("cmocka_", (HOME / "build" / "CMakeCache.txt").read_text().lower())

    def test_the_map_library_needs_no_image_library(self):
        libraries = needed(self.prefix / "lib" / "libtilebake.so")
        self.assertEqual(libraries - {"m"}, {"c", "cjson", "expat", "deflate", "zstd"})

    def test_exported_names(self):
        for library in "libtilebake", "libtilebake-image":
            shared = defined("--dynamic", self.prefix / "lib" / f"{library}.so")
            static = defined("--extern-only", self.prefix / "lib" / f"{library}.a")
            self.assertIn("tbk_map_load", shared)
            self.assertEqual({name for name in shared if not name.startswith("tbk_")}, set())
            self.assertEqual(static, shared)

    def test_a_program_may_name_both_static_libraries(self):
        lib = self.prefix / "lib"
        flags = clean("pkg-config", "--cflags", "--libs", "--static", "tilebake-image",
                      PKG_CONFIG_LIBDIR=str(lib / "pkgconfig"))
        clean("gcc", GAME / "draw.c", "-o", "draw", lib / "libtilebake.a",
              lib / "libtilebake-image.a", "-Wl,--as-needed", *shlex.split(flags))
        clean(self.dir / "draw", MAP, "drawn.png")
        self.assertEqual(Image.open("drawn.png").size, (16, 2))

    def test_each_header_compiles_alone(self):
        include = self.prefix / "include"
        sources = [
            self.write(f"{header.stem}.c", f"#include <tilebake/{header.name}>\n")
            for header in (include / "tilebake").iterdir()
        ]
        for compiler in "gcc", "clang":
            for language, standard in ("c", "c11"), ("c++", "c++11"), ("c++", "c++20"):
                clean(compiler, "-fsyntax-only", "-x", language, f"-std={standard}", *WARNINGS,
                      "-I", include, *sources)

    def test_every_declared_function_is_exported(self):
        include = self.prefix / "include"
        self.write("all.c", "".join(f'#include "{path}"\n' for path in include.glob("*/*.h")))
        clean("gcc", "-fsyntax-only", "-aux-info", "declared", "-I", include, "all.c")
        declared = set(re.findall(r"\*/ extern .*?(\w+) \(", Path("declared").read_text()))
        exported = defined("--dynamic", self.prefix / "lib" / "libtilebake-image.so")
        self.assertIn("tbk_map_load", declared)
        self.assertEqual({name for name in declared - exported if name[:4] == "tbk_"}, set())

    def test_every_export_is_declared_for_cpp(self):
        library = self.prefix / "lib" / "libtilebake-image.so"
        addresses = ", ".join(f"(const void *)&{name}" for name in defined("--dynamic", library))
        self.write("all.cpp", "#include <tilebake/tilebake.h>\n"
                              f"const void *all[] = {{{addresses}}};\nint main() {{}}\n")
        clean("g++", "all.cpp", "-I", self.prefix / "include", library)


class PackageTest(Installed, UsesLibraries):
    zsh_folder = "vendor-completions"

    @classmethod
    def setUpClass(cls):
        settings = build_clone(with_sdl=HAS_VIEWER) / "CPackConfig.cmake"
        clean("cpack", "--config", settings, "-B", HOME / "package")
        (cls.package,) = (HOME / "package").glob("*.deb")
        clean("dpkg-deb", "--extract", cls.package, HOME / "root")
        cls.prefix = HOME / "root" / "usr"

    @unittest.skipUnless(HAS_VIEWER, "there is no SDL")
    def test_the_previewer(self):
        viewer = self.prefix / "bin" / "tilebake-view"
        clean(viewer, MAP, "--size", "40x30", "--screenshot", "frame.png")
        self.assertEqual(Image.open("frame.png").size, (40, 30))

    def test_depends_on_the_package_of_each_library(self):
        field = clean("dpkg-deb", "--field", self.package, "Depends")
        files = clean("dpkg-query", "--listfiles", *re.findall(r"(?:^|, )([^ ,\n]+)", field))
        provided = set(re.findall(r"/lib([\w-]+)[^/]*\.so", files))
        for binary in *self.prefix.glob("bin/*"), *self.prefix.glob("lib/*.so"):
            self.assertLessEqual(needed(binary), provided)
        self.assertNotIn("-dev", field)


class FetchContentTest(UsesLibraries):
    def test_nothing_of_ours_leaks_into_the_project(self):
        build(GAME, "game", f"-DURL={repository_url()}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
        self.expect_game_works(self.dir / "game")
        self.assertFalse(needed("game/load") & {"png16", "jpeg", "pixman-1"})
        for entry in json.loads(Path("game/compile_commands.json").read_text()):
            if Path(entry["file"]).parent == GAME:
                flags = re.findall(r" (-\S+)", entry["command"])
                include = self.dir / "game/_deps/tilebake-src/lib/include"
                self.assertEqual(flags, [f"-I{include}", "-o", "-c"])
        self.assertIn("Total Tests: 0", clean("ctest", "--test-dir", "game", "--show-only"))
        self.assertFalse(Path("game/_deps/tilebake-build/tilebake").exists())
        clean("cmake", "--install", "game", "--prefix", "installed")
        self.assertFalse(Path("installed").exists())
        self.expect_build_converts()

    def test_maps_only_looks_for_no_image_library(self):
        build(GAME, "game", f"-DURL={repository_url()}", "-DTILEBAKE_MAPS_ONLY=ON")
        self.assertEqual(clean("game/load", MAP), "8x1\n")
        self.assertNotIn("libpng", Path("game/CMakeCache.txt").read_text())


if __name__ == "__main__":
    with KEPT:
        unittest.main()
