"""The commands and options that the built programs' own help lists."""

import functools
import re

from harness import BUILD, run, tilebake

HAS_VIEWER = (BUILD / "tilebake-view").exists()


@functools.cache
def commands():
    """Each as a tuple of words, such as ("tilebake", "eob", "list")."""
    names = re.findall(r"^  (\w+(?: \w+)?)  ", tilebake("--help").stdout, re.MULTILINE)
    assert "convert" in names
    return [("tilebake", *name.split()) for name in names] + [("tilebake-view",)] * HAS_VIEWER


@functools.cache
def help_text(command):
    return run(BUILD / command[0], *command[1:], "--help").stdout


def options(command):
    return re.findall(r"^  (?:-\w, )?(--[\w-]+)", help_text(command), re.MULTILINE)
