"""Real git, set up as docs/git.md says, diffs and merges maps through tilebake."""

import json
import os
import re
import unittest
from pathlib import Path

from harness import HEADLESS, SOURCE, TILEBAKE, ScratchTest, run, tilebake
from small_maps import layer, objects, sheet, tileset, tmx

ENVIRONMENT = dict(HEADLESS, PATH=f"{Path(TILEBAKE).parent}{os.pathsep}{os.environ['PATH']}",
                   GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")  # fmt: skip
MAP = "my maps/level one.tmj"


def git(*arguments, status=0):
    return run("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *arguments,
               env=ENVIRONMENT, status=status).stdout  # fmt: skip


class Git(ScratchTest):
    def setUp(self):
        super().setUp()
        git("init", "-q", "-b", "main")
        blocks = re.findall(r"```text\n(.*?)```", (SOURCE / "docs/git.md").read_text(), re.S)
        self.write(".gitattributes", next(block for block in blocks if "*.tmx" in block))
        run("sh", "-ec", next(block for block in blocks if "git config" in block), env=ENVIRONMENT)
        self.commit([[1, 1, 1], [1, 1, 1]], ["grass"])
        git("branch", "other")

    def commit(self, rows, names, *things):
        refs = []
        for i, name in enumerate(names):
            self.write(f"art/{name}.tsx", tileset(name))
            sheet(f"art/{name}.png", 4, 4)
            refs.append(f'<tileset firstgid="{1 + 16 * i}" source="art/{name}.tsx"/>')
        source = self.write("source.tmx", tmx(*refs, layer(rows), objects(*things)))
        tilebake("convert", source, MAP, "--encoding", "zlib")
        source.unlink()
        git("add", "-A")
        git("commit", "-q", "-m", "Edit the level")

    def merged(self):
        tilebake("convert", MAP, "my maps/plain.json", "--encoding", "csv")
        return json.loads(Path("my maps/plain.json").read_text())

    def test_a_clean_merge(self):
        self.commit([[17, 1, 1], [1, 1, 1]], ["grass", "sand"], '<object id="1" name="ours"/>')
        git("checkout", "-q", "other")
        self.commit([[1, 1, 1], [1, 1, 18]], ["grass", "snow"], '<object id="1" name="theirs"/>')
        git("checkout", "-q", "main")
        git("merge", "--no-edit", "other")
        self.assertEqual(git("status", "--porcelain"), "")
        self.assertEqual(json.loads(Path(MAP).read_text())["layers"][0]["compression"], "zlib")
        data = self.merged()
        self.assertEqual([(item["firstgid"], item["source"]) for item in data["tilesets"]],
                         [(1, "../art/grass.tsx"), (17, "../art/sand.tsx"),
                          (33, "../art/snow.tsx")])  # fmt: skip
        self.assertEqual(data["layers"][0]["data"], [17, 1, 1, 1, 1, 34])
        self.assertEqual([(item["id"], item["name"]) for item in data["layers"][1]["objects"]],
                         [(1, "ours"), (10, "theirs")])  # fmt: skip
        tilebake("check", MAP, "--strict")

    def test_a_conflict(self):
        self.commit([[2, 1, 1], [1, 1, 1]], ["grass"])
        git("checkout", "-q", "other")
        self.commit([[3, 1, 1], [1, 1, 4]], ["grass"])
        git("checkout", "-q", "main")
        self.assertIn(f'{MAP}: conflict: layer "Ground", cell 0,0: ours grass 1, theirs grass 2',
                      git("merge", "other", status=1))  # fmt: skip
        self.assertEqual(git("status", "--porcelain"), f'UU "{MAP}"\n')
        self.assertIn("Unmerged path", git("diff", "--cached"))
        run("tiled", "--export-map", "tmx", MAP, "opened.tmx")
        layers = self.merged()["layers"]
        self.assertEqual((layers[0]["data"], layers[2]["layers"][0]["data"]),
                         ([2, 1, 1, 1, 1, 4], [3, 0, 0, 0, 0, 0]))  # fmt: skip

    def test_a_file_that_is_no_map_is_merged_as_text(self):
        def commit(first, last):
            self.write("Button.tsx", f"{first}\n\n\n{last}\n")
            git("add", "-A")
            git("commit", "-q", "-m", "Edit the button")

        commit("a", "b")
        git("checkout", "-q", "-B", "other")
        commit("a", "theirs")
        git("checkout", "-q", "main")
        commit("ours", "b")
        git("merge", "--no-edit", "other")
        self.assertEqual(Path("Button.tsx").read_text(), "ours\n\n\ntheirs\n")

    def test_an_error_names_the_file_and_its_version(self):
        broken = self.write("broken", "<map")
        said = tilebake("merge", MAP, MAP, broken, "-o", "out", "--path", MAP, status=2).stderr
        self.assertIn(f"{MAP} (theirs):1:1: error", said)

    def test_diff(self):
        self.commit([[1, 1, 1], [1, 17, 1]], ["grass", "sand"])
        self.assertEqual(git("diff", "other", "main", "--", "*.tmj", "*.tsx").splitlines(), [
            "diff --tilebake a/art/sand.tsx b/art/sand.tsx", "tileset: added",
            f"diff --tilebake a/{MAP} b/{MAP}", 'tileset "sand": added',
            'layer "Ground", cell 1,1: grass 0 -> sand 0'])  # fmt: skip
        git("mv", MAP, "my maps/renamed.tmj")
        self.assertIn("b/my maps/renamed.tmj\nthe same", git("diff", "--cached"))
        self.write("my maps/renamed.tmj", "{")
        self.assertIn("cannot be compared", git("diff"))


if __name__ == "__main__":
    unittest.main()
