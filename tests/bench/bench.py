#!/usr/bin/python3
"""Times tilebake beside its peers, or at two sizes. docs/performance.md gives the method."""

import argparse
import os
import shlex
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
sys.path.append(str(SOURCE / "tests" / "support"))
sys.dont_write_bytecode = True

import growth  # noqa: E402
import peers  # noqa: E402
from inputs import Inputs  # noqa: E402


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", choices=["peers", "growth"])
    parser.add_argument("--build", type=Path, default=SOURCE / "build")
    parser.add_argument("--corpus", type=Path, default=SOURCE.parent / "shared" / "corpus")
    parser.add_argument("--only", default="", help="keep the rows whose title has this text")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--peer",
        action="append",
        default=[],
        metavar="NAME=COMMAND",
        help="tile-extruder; or tmxlite, cute_tiled or libtmx, as a program that does what "
        "load.c does. Give absolute paths.",
    )
    options = parser.parse_args()
    build, corpus = options.build.resolve(), options.corpus.resolve()
    commands = {name: shlex.split(text) for name, text in (p.split("=", 1) for p in options.peer)}

    with tempfile.TemporaryDirectory(prefix="tilebake-bench-") as folder:
        os.chdir(folder)
        inputs, tilebake = Inputs(options.seed), build / "tilebake"
        if options.table == "growth":
            growth.report(inputs, tilebake, SOURCE / "samples", options.only, options.rounds)
            return 0
        jobs = peers.jobs(inputs, tilebake, build / "tests" / "bench-load", commands)
        jobs += peers.corpus_jobs(tilebake, corpus)
        wanted = [job for job in jobs if options.only in job.title]
        return not peers.report(wanted, {"Tiled", "tmxrasterizer", *commands}, options.rounds)


if __name__ == "__main__":
    sys.exit(main())
