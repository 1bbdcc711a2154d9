"""Text from a file stays text in whatever is written, and results do not depend on paths."""

import json
import os
import re
import shutil
import string
import subprocess
import unittest
import xml.etree.ElementTree as ElementTree

from harness import ScratchTest, run, tilebake
from jobs import JOBS, contents, copy_inputs

MARKUP = "]]><layer a='1'/>--> &amp; \"},{\\ \\u0041 %s%n $(x) */\r\n\t\x7f\x9b\u202e\u2028😀 "
CONTROLS = "\x1b]0;title\x07\x1b[2J\x9b2J\r\u202e"
SIZES = dict(type="map", width=1, height=1, tilewidth=8, tileheight=8)


def map_with(text):
    properties = [dict(name=text, type="string", value=text)]
    objects = [dict(name=text, type=text, text=dict(text=text))]
    layer = dict(type="objectgroup", name=text, objects=objects)
    return dict(SIZES, layers=[layer], properties=properties, **{text: text})


class TextTest(ScratchTest):
    def test_xml_and_json(self):
        self.write("a.tmj", json.dumps(map_with(MARKUP)))
        tilebake("convert", "a.tmj", "a.tmx")
        root = ElementTree.parse("a.tmx").getroot()
        tags = ["map", "object", "objectgroup", "properties", "property", "text"]
        self.assertEqual(sorted(element.tag for element in root.iter()), tags)
        for tag in "objectgroup", "object", "property":
            self.assertEqual(root.find(f".//{tag}").get("name"), MARKUP)
        self.assertEqual(root.find(".//text").text, MARKUP)

        tilebake("convert", "a.tmx", "b.tmj")
        back = json.loads((self.dir / "b.tmj").read_bytes())
        self.assertEqual(back[MARKUP], MARKUP)
        self.assertEqual(back["properties"], map_with(MARKUP)["properties"])
        report = json.loads(tilebake("info", "a.tmx", "--json").stdout)
        self.assertEqual(report["layers"][0]["name"], MARKUP)

    def test_a_hint_adds_nothing_that_a_reader_would_heed(self):
        smuggled = ['<tileset source="a"/>', "<a/><layer/>", "</map><map>", "<!--", "&a;"]
        hints = [dict(markup=text) for text in smuggled + ["<kept><layer/></kept>"]]
        hints += [dict(attribute=name, value="9") for name in ("infinite", "a='1' infinite")]
        hints += [{"markup": "<a/>", "in": "before"}, {"markup": "<![CDATA[]]>", "in": "after"}]
        self.write("a.tmj", json.dumps(dict(SIZES, layers=[], tilebake=dict(xml=hints))))
        done = tilebake("convert", "a.tmj", "a.tmx")
        self.assertEqual(done.stderr.count("is dropped"), len(hints) - 1)
        root = ElementTree.parse("a.tmx").getroot()
        self.assertEqual([element.tag for element in root], ["kept"])
        self.assertEqual(root.get("infinite"), "0")

    def test_a_c_header(self):
        self.write("a.tmj", json.dumps(map_with(MARKUP + "??/")))
        tilebake("convert", "a.tmj", "a.h")
        array = re.search(r"(\w+_objects)\[", (self.dir / "a.h").read_text())[1]
        main = f"int main(void) {{ return fputs({array}[0].name, stdout) < 0; }}"
        self.write("a.c", f'#include "a.h"\n#include <stdio.h>\n{main}\n')
        run("cc", "-std=c99", "-Werror", "a.c")
        self.assertEqual(subprocess.check_output("./a.out").decode(), MARKUP + "??/")

    def test_a_depfile(self):
        """Make and Ninja each see every listed name as that one file, and nothing else."""
        names = [f"a{letter}b" for letter in string.punctuation + " \té" if letter not in "/\\"]
        names += [*"~%*-&", "a&", "a(b)", "a ", "a:", "[a]b", "-lm", "include", ".PHONY"]
        names += ["$(shell touch ran)", "\n\ttouch ran"]
        listed = 0
        self.write("Makefile", "a.tmj:\n\t@echo stale\ninclude a.d\n")
        self.write("build.ninja", "rule r\n command = :\n depfile = a.d\nbuild a.tmj: r\n")
        for name in names:
            with self.subTest(name):
                tileset = self.write(name, "<tileset/>")
                self.write("in.tmj", json.dumps(dict(SIZES, tilesets=[dict(source=name)])))
                done = tilebake("convert", "in.tmj", "a.tmj", "--depfile", "a.d")
                is_listed = "depfile cannot hold" not in done.stderr
                listed += is_listed
                os.utime("a.tmj", (2e9, 2e9))
                self.assertNotIn("stale", run("make").stdout)
                run("ninja")
                # Ninja before 1.12 cannot read these three, and then always rebuilds.
                self.assertTrue("no work" in run("ninja").stdout or set(name) & set("\"&'"))
                os.utime(tileset, (2.1e9, 2.1e9))
                self.assertEqual("stale" in run("make").stdout, is_listed)
                self.assertEqual("no work" in run("ninja", "-n").stdout, not is_listed)
                tileset.unlink()
                self.assertEqual("stale" in run("make").stdout, is_listed)
        self.assertGreater(listed, 10)
        self.assertFalse(os.path.exists("ran"))

    def test_the_terminal(self):
        name = f"a{CONTROLS}.tmj"
        tilesets = [dict(firstgid=1, source=f"{CONTROLS}.tsx")]
        self.write(name, json.dumps(dict(map_with(CONTROLS), tilesets=tilesets)))
        self.write("A.PAK", b"\x12\0\0\0\x1b[2J\r\x9b2J\x07\0\x12\0\0\0")
        for command in [
            ("info", name),
            ("convert", name, "b.tmx"),
            ("render", name, "b.png", "--layer", "\x1b"),
            ("eob", "list", "A.PAK"),
            (CONTROLS,),
        ]:
            with self.subTest(command[0]):
                done = tilebake(*command, status=None)
                shown = done.stdout + done.stderr
                self.assertIn("?[2J", shown)
                self.assertNotRegex(shown, "[\0-\x08\x0b-\x1f\x7f-\x9f\u202e\ufffd]")


class PathsTest(ScratchTest):
    def results(self, job, folder):
        tilebake(*(f"{folder}/{word}" if re.match("(in|out)(/|$)", word) else word for word in job))
        made = contents(self.dir / folder / "out")
        shutil.rmtree(self.dir / folder / "out")
        return made

    def test_folders_may_have_any_name(self):
        folders = ["plain", "Мои карты/地図 #1 100%s 'ä' \"&\" $x", os.fsdecode(b"Latin-1 \xe4")]
        for folder in folders:
            copy_inputs(self.dir / folder)
        for job in (job for job in JOBS if "--depfile" not in job):  # which names the folders
            with self.subTest(" ".join(job)):
                plain, *others = (self.results(job, folder) for folder in folders)
                self.assertTrue(plain and others == [plain] * len(others))


if __name__ == "__main__":
    unittest.main()
