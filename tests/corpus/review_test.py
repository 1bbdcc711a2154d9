"""On real files, check raises no false alarm, diff sees through conversions, and merge is exact."""

import json
import unittest

from harness import CORPUS, ScratchTest, corpus_list, require_shared, tilebake

# These maps have a property that refers to object 5, and no objects.
BROKEN = [f"dottiled/src/DotTiled.Tests/TestData/Maps/{name}/{name}.{extension}"
          for name in ("map-with-common-props", "map-with-multiline-string-prop")
          for extension in ("tmj", "tmx")]  # fmt: skip
CONVERSIONS = [("a.json", "--encoding", "zstd"), ("b.xml", "--encoding", "csv", "--embed-tilesets")]


class Corpus(ScratchTest):
    def test_check_finds_only_true_errors(self):
        files = corpus_list("maps.txt") + corpus_list("tilesets-and-templates.txt")
        report = json.loads(tilebake("check", "--json", *files, cwd=CORPUS, status=1).stdout)
        self.assertEqual(report["files"], len(files))
        self.assertEqual([(one["file"], one["code"]) for one in report["problems"]
                          if one["severity"] == "error"],
                         [(name, "dangling-reference") for name in BROKEN])  # fmt: skip

    def test_check_for_phaser_accepts_the_conversion_for_phaser(self):
        converted = []
        for number, name in enumerate(corpus_list("maps.txt")):
            target = f"{number}/map.json"
            done = tilebake("convert", CORPUS / name, target, "--for", "phaser", status=None)
            converted += [target] if done.returncode == 0 and name not in BROKEN else []
        self.assertGreater(len(converted), 330)
        report = json.loads(tilebake("check", "--for", "phaser", "--json", *converted).stdout)
        # The originals have these too.
        self.assertLessEqual({one["code"] for one in report["problems"]},
                             {"missing-file", "stale-counter", "format"})  # fmt: skip

    def test_conversions_make_no_difference(self):
        for name in corpus_list("maps.txt"):
            with self.subTest(name):
                for target, *options in CONVERSIONS:
                    tilebake("convert", CORPUS / name, target, *options)
                    tilebake("diff", CORPUS / name, target)
                tilebake("merge", CORPUS / name, "b.xml", "a.json", "-o", "merged.xml")
                tilebake("diff", CORPUS / name, "merged.xml")
        for name in corpus_list("tilesets-and-templates.txt"):
            for target in "a.json", "b.xml":
                with self.subTest(name):
                    tilebake("convert", CORPUS / name, target)
                    tilebake("diff", CORPUS / name, target)

    def test_a_merge_can_turn_any_map_into_the_next(self):
        names = corpus_list("maps.txt")
        for ours, theirs in zip(names, names[1:]):
            with self.subTest(ours=ours, theirs=theirs):
                tilebake("convert", CORPUS / ours, "ours.xml")
                tilebake("convert", CORPUS / theirs, "theirs.xml")
                tilebake("merge", "ours.xml", "ours.xml", "theirs.xml", "-o", "merged.xml")
                tilebake("diff", "theirs.xml", "merged.xml")


if __name__ == "__main__":
    require_shared()
    unittest.main()
