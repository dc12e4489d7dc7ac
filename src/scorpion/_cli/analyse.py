"""``scorpion analyse``."""

from __future__ import annotations

import argparse

from scorpion import coach, sgn, solver
from scorpion._cli import console, inputs

SUMMARY = "print each game with the move that threw the win away marked ??"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="an .sgn file, or - for stdin")
    judge = parser.add_mutually_exclusive_group()
    inputs.add_max_nodes(judge)
    judge.add_argument(
        "--fair",
        action="store_true",
        help="judge by what the player could see, and tell mistakes from bad luck",
    )


def run(options: argparse.Namespace) -> int:
    games = sgn.read(inputs.file_named(options.file), strict=False)
    if options.fair:
        return console.print_games(games, lambda game: coach.review(game).game)
    return console.print_games(games, lambda g: solver.analyse(g, max_nodes=options.max_nodes).game)
