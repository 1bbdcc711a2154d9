"""`diff` finds each seeded edit, and merging disjoint edits equals applying both."""

import os
import random
import unittest

from edited_maps import (disjoint_edits, edited, load_json, random_edit, random_map, save, spell,
                         understand)  # fmt: skip
from harness import ScratchTest, tilebake

ROUNDS = int(os.environ.get("TILEBAKE_ROUNDS", "120"))


class SeededEdits(ScratchTest):
    maxDiff = None

    def test_diff_finds_each_edit_and_nothing_else(self):
        for seed in range(ROUNDS):
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                base = random_map(rng, infinite=seed % 3 == 0)
                before = save(base, rng, "before")
                self.assertEqual(tilebake("diff", before, save(base, rng, "again")).stdout, "")
                edit, owned, needed = random_edit(rng, base, "x")
                after = save(edited(base, [edit]), rng, "after")
                lines = tilebake("diff", before, after, status=1).stdout.splitlines()
                self.assertLessEqual(len(lines), 3, lines)
                for name, part in (entry for entry in owned if isinstance(entry, tuple)):
                    words = f"cell {part[0]},{part[1]}:" if isinstance(part, tuple) else part
                    words = words.replace("label", "name")
                    self.assertTrue(any(name in line and words in line for line in lines), lines)

    def test_merging_disjoint_edits_equals_applying_both(self):
        for seed in {*range(ROUNDS), 137}:  # which renames a layer without an id, and resizes
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                base = random_map(rng, infinite=seed % 3 == 0)
                ours, theirs = disjoint_edits(rng, base, 14)
                # Every fourth base is from before Tiled had ids.
                files = [save(base, rng, "base", with_ids=seed % 4 != 1),
                         save(edited(base, ours), rng, "ours"),
                         save(edited(base, theirs), rng, "theirs")]  # fmt: skip
                merged = "merged" + files[1].suffix
                tilebake("merge", *files, "-o", merged)
                self.assertEqual(understand(load_json(merged)),
                                 understand(spell(edited(base, ours + theirs), rng)))  # fmt: skip

    def test_a_side_that_changed_nothing_changes_no_byte(self):
        for seed in range(ROUNDS // 4):
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                base = random_map(rng, infinite=seed % 2 == 0)
                ours = save(edited(base, disjoint_edits(rng, base, 14)[0]), rng, "ours")
                tilebake("convert", ours, ours)
                expected = ours.read_bytes()
                untouched = save(base, rng, "base")
                tilebake("merge", untouched, ours, untouched, "-o", ours)
                self.assertEqual(ours.read_bytes(), expected)


if __name__ == "__main__":
    unittest.main()
