"""``scorpion hint``."""

from __future__ import annotations

import argparse

from scorpion import Game, bots, sgn
from scorpion._base.defaults import HINT_EFFORT
from scorpion._cli import console, inputs, positions

SUMMARY = "rate each move of a position, from what its player sees; write ?? for hidden cards"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="N|FILE", help=positions.HELP)
    inputs.add_rules(parser)
    inputs.add_game(parser)
    parser.add_argument(
        "--effort",
        metavar="N",
        type=inputs.positive,
        default=HINT_EFFORT,
        help="about how many positions to look at (default: %(default)s)",
    )


def run(options: argparse.Namespace) -> int:
    entry = inputs.pick_game(positions.read(options.source, options.rules), options.game)
    if isinstance(entry, sgn.BadGame):
        raise entry.error
    view = entry.final.view() if isinstance(entry, Game) else entry
    print(console.board(view), end="\n\n")
    hints = bots.hints(view, effort=options.effort)
    print(console.hint_list(view, hints) or f"The game is {view.status}.")
    return 0
