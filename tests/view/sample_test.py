"""samples/walk.c, which uses the library alone."""

import unittest

from PIL import Image

from harness import BUILD, SAMPLES, ScratchTest, run


class SampleTest(ScratchTest):
    def test_it_walks_the_maze_and_draws_the_box(self):
        maze = SAMPLES / "maze"
        # Out of the pen, round to the tunnel, through it, and on into a wall.
        steps = "nnwwwwwss" + "w" * 20
        done = run(BUILD / "tests" / "walk", maze / "maze.csv", steps, "a.png", maze / "maze.tsx")
        self.assertEqual(done.stdout, "stopped in cell 15,9\n")
        with Image.open("a.png") as frame:
            self.assertIn((24 * 24, (255, 214, 64)), frame.convert("RGB").getcolors())

    def test_it_is_short(self):
        self.assertLess(len((SAMPLES / "walk.c").read_text().splitlines()), 100)


if __name__ == "__main__":
    unittest.main()
