"""``scorpion analyse``."""

from __future__ import annotations

import argparse

from scorpion import sgn, solver
from scorpion._cli import console, inputs

SUMMARY = "print each game with the move that threw the win away marked ??"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="an .sgn file, or - for stdin")
    inputs.add_max_nodes(parser)


def run(options: argparse.Namespace) -> int:
    games = sgn.read(inputs.file_named(options.file), strict=False)
    return console.print_games(games, lambda g: solver.analyse(g, max_nodes=options.max_nodes).game)
