"""CSV is what Tiled exports, and putting it back changes nothing."""

import re
import unittest
from concurrent.futures import ThreadPoolExecutor

from harness import CORPUS, ScratchTest, corpus_list, require_shared, run, tilebake, writable_copy


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.csv")}


def agrees(theirs, ours):
    """For a tile with the property `name`, Tiled writes that, which nothing can read back."""
    theirs, ours = (re.split(b"([,\n])", text) for text in (theirs, ours))
    return len(theirs) == len(ours) and all(a == b or a.isalpha() for a, b in zip(theirs, ours))


class CsvTest(ScratchTest):
    def compare(self, numbered):
        index, name = numbered
        path = self.dir / "corpus" / name
        ours, theirs = self.dir / f"ours{index}", self.dir / f"tiled{index}"
        said = tilebake("convert", path, ours / "m.csv", status=None)
        if said.returncode:
            self.assertIn("has no tile layer", said.stderr)
            return None
        plain, back = (path.with_name(f"{path.name}.{end}.tmx") for end in ("plain", "back"))
        tilebake("convert", path, plain)
        tilebake("convert", ours / "m.csv", back, "--like", path)
        self.assertEqual(back.read_bytes(), plain.read_bytes(), name)

        theirs.mkdir()
        if run("tiled", "--export-map", "csv", path, theirs / "m.csv", status=None).returncode:
            return None  # too new for the installed Tiled
        exported = files_in(ours)
        # Tiled writes layers of one name over each other, where we number them.
        return name, [
            file
            for file, text in files_in(theirs).items()
            if not any(agrees(text, t) for n, t in exported.items() if n.startswith(file[:-4]))
        ]

    def test_equals_tileds_export_and_goes_back(self):
        writable_copy(CORPUS, self.dir / "corpus")
        with ThreadPoolExecutor(2) as pool:
            results = dict(filter(None, pool.map(self.compare, enumerate(corpus_list("maps.txt")))))
        self.assertGreater(len(results), 300)
        self.assertEqual({name: files for name, files in results.items() if files}, {})


if __name__ == "__main__":
    require_shared()
    unittest.main()
