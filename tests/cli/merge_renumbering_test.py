"""One side of a merge renumbers a tileset, and the other goes on with the old ids."""

import random
import unittest

from harness import ScratchTest, tilebake
from small_maps import GRASS, cells, layer, objects, parse, properties, sheet, tileset, tmx, values

SAND = '<tileset firstgid="{}" source="sand.tsx"/>'.format
FLIPPED = 0x80000000


def embedded(content="", **size):
    return tileset(content=content, extra='firstgid="1" ', **size)


def level(ids, *more, tilesets=GRASS):
    """A map of tile ids, with None for an empty cell."""
    rows = [[0 if tile is None else tile + 1 for tile in row] for row in ids]
    return tmx(tilesets, layer(rows), *more, size=(len(ids[0]), len(ids)))


def ids_of(root):
    return [[gid - 1 if gid else None for gid in row] for row in cells(root)]


def moved(ids, table):
    return [[table.get(tile, tile) for tile in row] for row in ids]


def painted(ids, *strokes):
    ids = [list(row) for row in ids]
    for x, y, tile in strokes:
        ids[y][x] = tile
    return ids


def records(**classes):
    return "".join(f'<tile id="{tile}" type="{name}"/>' for name, tile in classes.items())


class Renumbering(ScratchTest):
    maxDiff = None

    def setUp(self):
        super().setUp()
        for name in "grass", "sand":
            sheet(f"{name}.png", 4, 4)
            self.write(f"{name}.tsx", tileset(name))

    def merge(self, base, mover, user, *conflicts, suffix="tmx"):
        """Merges both ways round, and returns both results."""
        base, mover, user = (self.write(f"{i}.{suffix}", text)
                             for i, text in enumerate([base, mover, user]))  # fmt: skip
        out, results = f"out.{suffix}", []
        for order in 1, -1:
            names, sides = ("ours", "theirs")[::order], (mover, user)[::order]
            done = tilebake("merge", base, *sides, "-o", out, status=1 if conflicts else 0)
            self.assertEqual(done.stdout.splitlines(),
                             [f"{out}: conflict: {text.format(*names)}" for text in conflicts])
            results.append(parse(out))
        return results

    def gives(self, expected, *versions):
        for root in self.merge(*versions):
            self.assertEqual(ids_of(root), expected)

    # ---- What the files establish

    def test_a_table_that_shuffled_many_tiles(self):
        old = [[0, 0, 1, 1, 1, 2, 2, 3], [3, 3, 4, 4, 5, 5, 5, None]]
        table = {0: 1, 1: 2, 2: 3, 3: 4, 4: 5, 5: 0}
        strokes = (0, 0, 3), (7, 1, 5 + FLIPPED)
        versions = (level(old, objects()), level(moved(old, table), objects()),
                    level(painted(old, *strokes), objects('<object id="1" gid="2"/>')))  # fmt: skip
        for root in self.merge(*versions):
            self.assertEqual(ids_of(root), painted(moved(old, table), (0, 0, 4), (7, 1, FLIPPED)))
            self.assertEqual(root.find(".//object").get("gid"), "3")
        self.merge(level(old), level(moved(old, table)), level(painted(old, (7, 1, 9))),
                   'layer "Ground", cell 7,1: {} renumbered "grass" (0 became 1), and {} uses tile '
                   "9 by its old id")  # fmt: skip

    def test_a_table_that_moved_every_tile(self):
        old = [[0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, None]]
        table = dict(enumerate([15, 9, 12, 8, 13, 10]))
        user = painted(old, (12, 0, 2))
        self.gives(moved(user, table), level(old), level(moved(old, table)), level(user))
        # These may be the same tiles in winter.
        self.merge(level(old), level(moved(old, {i: i + 8 for i in range(6)})), level(user),
                   'layer "Ground", cell 12,0: {} may have renumbered "grass" (0 became 8), and {} '
                   "uses tile 2 by its old id")  # fmt: skip

    def test_records_that_moved_with_the_cells(self):
        old = [[0, 1, None]]
        base = level(old, tilesets=embedded(records(Wall=0)))
        self.write("moves.csv", "0,5\n5,0\n")
        repaired = self.write("repaired.tmx", base)
        tilebake("repair", repaired, "--tileset", "grass", "--table", "moves.csv", "--in-place")
        user = level([[0, 1, 0]], tilesets=embedded(
            f'<tile id="0" type="Wall">{properties(hp="3")}</tile>'))  # fmt: skip
        for root in self.merge(base, repaired.read_text(), user):
            self.assertEqual(ids_of(root), [[5, 1, 5]])
            self.assertEqual([(tile.get("id"), values(tile)) for tile in root.iter("tile")],
                             [("5", {"hp": "3"})])  # fmt: skip

    def test_the_pictures_of_a_collection(self):
        def collection(**ids):
            tiles = "".join(f'<tile id="{tile}"><image source="{name}.png"/></tile>'
                            for name, tile in ids.items())  # fmt: skip
            return f'<tileset firstgid="1" name="props" tilewidth="8">{tiles}</tileset>'

        for root in self.merge(level([[None, None]], tilesets=collection(tree=0, rock=1)),
                               level([[None, None]], tilesets=collection(tree=2, rock=1)),
                               level([[0, 2]], tilesets=collection(tree=0, rock=1, well=2))):
            shown = {int(tile.get("id")): tile[0].get("source") for tile in root.iter("tile")}
            self.assertEqual([shown[tile] for tile in ids_of(root)[0]], ["tree.png", "well.png"])
        for root in self.merge(level([[None]], tilesets=collection(tree=0, rock=1)),
                               level([[None]], tilesets=collection(tree=0)),
                               level([[1]], tilesets=collection(tree=0, rock=1)),
                               'tileset "props", tile 1: {} removed it and {} newly uses it, so it '
                               "is kept"):  # fmt: skip
            self.assertEqual(len(list(root.iter("tile"))), 2)

    def test_a_tileset_file(self):
        base = tileset(content=records(A=1, B=2, C=3))
        user = base.replace('type="B"', 'type="B" probability="2"')
        for root in self.merge(base, tileset(content=records(B=1, C=2, A=3)), user, suffix="tsx"):
            self.assertEqual(root.find("tile[@probability]").attrib,
                             {"id": "1", "type": "B", "probability": "2"})  # fmt: skip
        self.merge(base, tileset(content=records(B=1, A=2, C=3)),
                   tileset(content=records(A=1, B=2, C=3, D=9)),
                   'tileset: {} may have renumbered "grass" (1 became 2), and {} uses tile 9 by '
                   "its old id", suffix="tsx")  # fmt: skip

    def test_stated_columns(self):
        self.gives([[0, 13]], level([[0, None]], tilesets=embedded()),
                   level([[0, None]], tilesets=embedded(columns=6)),
                   level([[0, 9]], tilesets=embedded()))  # fmt: skip
        for root in self.merge(tileset(content=records(A=4)),
                               tileset(columns=6, content=records(A=6)),
                               tileset(content=records(A=4, B=5)), suffix="tsx"):  # fmt: skip
            self.assertEqual([tile.get("id") for tile in root.iter("tile")], ["6", "7"])
            self.assertEqual(root.get("tilecount"), "24")

    def test_stated_columns_where_the_tiles_kept_their_ids(self):
        self.gives([[5, 9]], level([[5, None]], tilesets=embedded()),
                   level([[5, None]], tilesets=embedded(columns=6)),
                   level([[5, 9]], tilesets=embedded()))  # fmt: skip

    def test_a_column_that_was_cut_off(self):
        base, narrow = level([[3, 4, None]], tilesets=embedded()), embedded(columns=3)
        self.gives([[None, 3, 4]], base, level([[None, 3, None]], tilesets=narrow),
                   level([[3, 4, 5]], tilesets=embedded()))  # fmt: skip
        self.merge(base, level([[None, 3, None]], tilesets=narrow),
                   level([[3, 4, 7]], tilesets=embedded()),
                   'layer "Ground", cell 2,0: {} renumbered "grass" (4 became 3), and {} uses tile '
                   "7 by its old id")  # fmt: skip

    def test_a_row_that_was_cut_off(self):
        versions = level([[None]], tilesets=embedded()), level([[None]], tilesets=embedded(rows=3))
        self.gives([[11]], *versions, level([[11]], tilesets=embedded()))
        self.merge(*versions, level([[12]], tilesets=embedded()),
                   'layer "Ground", cell 0,0: {} may have renumbered "grass" (its size has '
                   "changed), and {} uses tile 12 by its old id")  # fmt: skip

    def test_the_columns_of_an_external_tileset(self):
        old, new = [[0, 4, 5], [8, 13, None]], [[0, 6, 7], [12, 19, None]]
        for columns in 4, 6:
            self.write("grass.tsx", tileset(columns=columns))
            self.gives(painted(new, (2, 1, 21)), level(old), level(new),
                       level(painted(old, (2, 1, 15))))  # fmt: skip
            # One tile is enough where the next tileset has made room.
            self.gives([[7, 13]], level([[5, None]], tilesets=GRASS + SAND(17)),
                       level([[7, None]], tilesets=GRASS + SAND(25)),
                       level([[5, 9]], tilesets=GRASS + SAND(17)))  # fmt: skip

    def test_the_map_was_resized_as_well(self):
        old = [[0, 4, 5, 4], [8, 13, 8, None]]
        grown = [[None] * 6, [None, None, 0, 6, 7, 6], [None, None, 12, 19, 12, None]]
        self.gives(painted(grown, (5, 2, 21)), level(old), level(grown),
                   level(painted(old, (3, 1, 15))))  # fmt: skip

    def test_both_renumbered_alike(self):
        old, new = [[0, 4, 5], [8, 13, None]], [[0, 6, 7], [12, 19, None]]
        self.gives(painted(new, (2, 1, 9), (1, 0, 1)), level(old), level(painted(new, (1, 0, 1))),
                   level(painted(new, (2, 1, 9))))  # fmt: skip
        self.gives([[5, 0, 1, 0]], level([[0, 5, 1, None]]), level([[5, 0, 1, None]]),
                   level([[5, 0, 1, 0]]))  # fmt: skip

    # ---- What they leave open

    def test_two_tiles_that_traded_ids(self):
        base, swapped = level([[0, 5, 1, None]], objects()), level([[5, 0, 1, None]], objects())
        doubt = '{} may have renumbered "grass" (0 became 5), and {} uses tile 5 by its old id'
        user = level([[0, 5, 1, 5]], objects('<object id="1" gid="6"/>'))
        for root in self.merge(base, swapped, user, 'layer "Ground", cell 3,0: ' + doubt,
                               'layer "Things", object 1: ' + doubt):  # fmt: skip
            self.assertEqual(ids_of(root), [[5, 0, 1, 5]])
            self.assertEqual(root.find("group/objectgroup/object").get("x"), "24")
        self.gives([[5, 0, 1, 1]], base, swapped, level([[0, 5, 1, 1]], objects()))

    def test_tiles_that_went_to_free_ids(self):
        old = [[0, 1, 2, 4, 5, 6, 6, 7, 7, None]]
        versions = level(old), level(moved(old, {6: 14, 7: 15}))
        self.merge(*versions, level(painted(old, (9, 0, 7))),
                   'layer "Ground", cell 9,0: {} may have renumbered "grass" (6 became 14), and {} '
                   "uses tile 7 by its old id")  # fmt: skip
        self.merge(*versions, level(painted(old, (9, 0, 9))))

    def test_a_sheet_that_may_have_been_widened(self):
        for columns in 4, 6:
            self.write("grass.tsx", tileset(columns=columns))
            versions = level([[0, 5, None]]), level([[0, 7, None]])
            self.merge(*versions, level([[0, 5, 9]]),
                       'layer "Ground", cell 2,0: {} may have renumbered "grass" (5 became 7), and '
                       "{} uses tile 9 by its old id")  # fmt: skip
            self.gives([[0, 7, 1]], *versions, level([[0, 5, 1]]))
            self.merge(level([[0, None]], tilesets=GRASS + SAND(17)),
                       level([[0, None]], tilesets=GRASS + SAND(25)),
                       level([[0, 9]], tilesets=GRASS + SAND(17)),
                       'layer "Ground", cell 1,0: {} may have renumbered "grass" (its size has '
                       "changed), and {} uses tile 9 by its old id")  # fmt: skip

    # ---- Ordinary edits

    def test_one_tile_replaced_everywhere(self):
        old = [[5, 5, 9, None], [5, 0, 9, None]]
        for tile in 7, 9, 12:
            self.gives(painted(moved(old, {5: tile}), (3, 0, 5), (3, 1, 14)), level(old),
                       level(moved(old, {5: tile})), level(painted(old, (3, 0, 5), (3, 1, 14))))
        # The room that the tileset takes, or its records, show that it is as it was.
        for tilesets in GRASS + SAND(17), embedded():
            self.gives([[7, 5]], *(level(ids, tilesets=tilesets)
                                   for ids in ([[5, None]], [[7, None]], [[5, 5]])))  # fmt: skip
        self.gives([[2, 1, 1]], *(level(ids, tilesets=embedded(records(A=1, B=2)))
                                  for ids in ([[1, 2, None]], [[2, 1, None]], [[1, 2, 1]])))

    def test_a_building_moved_by_a_cell(self):
        old = [[None, 4, 5, 6, 7, None], [None, 8, 9, 10, 11, None]]
        new = [row[1:] + [None] for row in old]
        self.gives(painted(new, (5, 0, 5)), level(old), level(new), level(painted(old, (5, 0, 5))))

    def test_seeded_painting(self):
        for seed in range(25):
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                old = [[min(rng.randrange(16), rng.randrange(16)) for _ in range(8)]
                       for _ in range(8)]  # fmt: skip
                left, right = ([(x + rng.randrange(4), rng.randrange(8), rng.randrange(16))
                                for _ in range(8)] for x in (0, 4))  # fmt: skip
                self.gives(painted(old, *left, *right), level(old), level(painted(old, *left)),
                           level(painted(old, *right)))  # fmt: skip

    def test_seeded_tables_never_give_wrong_art_in_silence(self):
        followed = 0
        for seed in range(40):
            with self.subTest(seed=seed):
                rng = random.Random(seed)
                old = [[rng.randrange(14) for _ in range(8)] for _ in range(8)]
                some = rng.sample(range(16), rng.randrange(4, 17))
                table = dict(zip(some, some[1:] + some[:1]))
                own, others = ([(x + rng.randrange(4), rng.randrange(8), rng.randrange(16))
                                for _ in range(3)] for x in (0, 4))  # fmt: skip
                files = [self.write(f"{i}.tmx", level(ids)) for i, ids in enumerate(
                    [old, painted(moved(old, table), *own), painted(old, *others)])]  # fmt: skip
                if tilebake("merge", *files, "-o", "out.tmx", status=None).returncode == 0:
                    followed += 1
                    self.assertEqual(ids_of(parse("out.tmx")),
                                     painted(moved(painted(old, *others), table), *own))
        self.assertGreater(followed, 10)


if __name__ == "__main__":
    unittest.main()
