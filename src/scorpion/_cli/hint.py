"""``scorpion hint``."""

from __future__ import annotations

import argparse
import json

from scorpion import State, View, coach
from scorpion._base.arguments import HINT_EFFORT
from scorpion._cli import console, inputs, positions

SUMMARY = "rate each move of a position, from what its player sees; write ?? for hidden cards"
_FIGURES = ("chance", "low", "high", "samples", "unknown", "lost", "exact")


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
    parser.add_argument(
        "--reveal",
        action="store_true",
        help="use the face-down cards too, if the input names them all",
    )
    parser.add_argument("--json", action="store_true", help="print the advice as a line of JSON")


def run(options: argparse.Namespace) -> int:
    game = positions.read_one(options.source, options.rules, options.game)
    inputs.check_rules(game, options.rules)
    view = _view_of(game, options.reveal)
    if options.json:
        print(json.dumps(_as_data(view, options.effort)))
        return 0
    print(console.board(view), end="\n\n")
    if view.legal_moves() and (why := coach.dead_end(view)):
        print(f"Dead end: {console.in_words(why)}.", end="\n\n")
    print(console.advice_text(view, options.effort) or f"The game is {view.status}.")
    return 0


def _view_of(game: console.AnyGame, reveal: bool) -> View:
    final = game.final
    if not isinstance(final, State):
        return final
    return View.from_dict(final.to_dict()) if reveal else final.view()


def _as_data(view: View, effort: int) -> dict[str, object]:
    dead_end, (suggestion, hints) = coach.dead_end(view), console.advice(view, effort)
    return {
        "view": view.to_dict(),
        "dead_end": dead_end and dead_end.to_dict(),
        "suggestion": suggestion
        and {
            "move": str(suggestion.move),
            "reason": suggestion.reason.to_dict(),
            "line": list(map(str, suggestion.line)),
        },
        "hints": [
            {"move": str(hint.move), **{name: getattr(hint, name) for name in _FIGURES}}
            for hint in hints
        ],
    }
