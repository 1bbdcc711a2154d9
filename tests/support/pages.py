"""Reads the manual's Markdown pages."""

import re

from harness import SOURCE

PAGES = sorted(
    page for pattern in ("*.md", "docs/**/*.md", "samples/**/*.md") for page in SOURCE.glob(pattern)
)
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)


def blocks(page):
    """Each fenced block's language and text."""
    return [
        (language, re.sub(f"(?m)^{indent}", "", text))
        for indent, language, text in BLOCK.findall(page.read_text())
    ]


def prose(page):
    return BLOCK.sub("", page.read_text())
