"""Every link and picture of the manual leads somewhere, and no picture is left over."""

import re
import unittest
from urllib.parse import unquote

from PIL import Image

from harness import SOURCE
from pages import PAGES, prose

LINK = re.compile(r'\]\(([^)\s]+)|(?:src|href)="([^"]+)"|^\[[^]]+\]: +(\S+)', re.MULTILINE)


def links(page):
    """Each link within the project, as its file and its heading."""
    for found in LINK.finditer(re.sub(r"`[^`]*`", "", prose(page))):
        path, _, heading = unquote(found[found.lastindex]).partition("#")
        if not re.match(r"\w+:", path):
            yield (page.parent / path).resolve() if path else page.resolve(), heading


def headings(page):
    titles = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


class LinksTest(unittest.TestCase):
    def test_links_lead_somewhere(self):
        for page in PAGES:
            for target, heading in links(page):
                with self.subTest(page=page.name, target=target.name):
                    self.assertTrue(target.exists() and target.is_relative_to(SOURCE.resolve()))
                    if heading and target.suffix == ".md":
                        self.assertIn(heading, headings(target))
                    if target.suffix in (".png", ".gif", ".jpg"):
                        with Image.open(target) as picture:
                            picture.load()

    def test_every_picture_is_shown(self):
        reached = {target for page in PAGES for target, _ in links(page)}
        self.assertEqual(set(SOURCE.resolve().glob("docs/images/*")) - reached, set())


if __name__ == "__main__":
    unittest.main()
