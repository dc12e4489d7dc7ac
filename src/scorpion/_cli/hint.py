"""``scorpion hint``."""

from __future__ import annotations

import argparse
import json
import textwrap
from collections.abc import Sequence

from scorpion import Move, State, View, bots, coach
from scorpion._advice.chances import advice
from scorpion._advice.moves import likeness
from scorpion._base.arguments import HINT_EFFORT
from scorpion._cli import console, inputs

SUMMARY = "rate each move of a position, from what its player sees; write ?? for hidden cards"
_FIGURES = ("chance", "low", "high", "samples", "unknown", "lost", "exact")


def configure(parser: argparse.ArgumentParser) -> None:
    inputs.add_source(parser)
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
    game = inputs.read_one(options, options.game)
    view = _view_of(game, options.reveal)
    if options.json:
        print(json.dumps(_as_data(view, options.effort)))
        return 0
    print(console.board(view), end="\n\n")
    if view.legal_moves() and (why := coach.dead_end(view)):
        print(f"Dead end: {console.in_words(why)}.", end="\n\n")
    print(advice_text(view, options.effort) or f"The game is {view.status}.")
    return 0


def _view_of(game: console.AnyGame, reveal: bool) -> View:
    final = game.final
    if not isinstance(final, State):
        return final
    return View.from_dict(final.to_dict()) if reveal else final.view()


def _as_data(view: View, effort: int) -> dict[str, object]:
    dead_end, (suggestion, hints) = coach.dead_end(view), advice(view, effort)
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


def advice_text(view: View, effort: int = HINT_EFFORT) -> str:
    """Return as text the suggestion, its plan, and one rating for each kind of move."""
    suggestion, every_hint = advice(view, effort)
    lines = []
    if suggestion:
        why = console.in_words(suggestion.reason)
        lines.append(f"Try {view.short_form(suggestion.move)}: {why}.")
        if len(suggestion.line) > 1:
            lines.append(textwrap.fill(f"The plan: {_line_text(view, suggestion.line)}", 79))
        lines.append("")
    distinct: dict[bytes, bots.Hint] = {}
    for hint in every_hint:
        distinct.setdefault(likeness(view, hint.move), hint)
    moves = [view.short_form(hint.move) for hint in distinct.values()]
    width = max([6, *map(len, moves)])
    for move, hint in zip(moves, distinct.values(), strict=True):
        lines.append(f"{move:{width}} {str(hint).removeprefix(str(hint.move)).lstrip()}")
    return "\n".join(lines)


def _line_text(view: View, line: Sequence[Move]) -> str:
    position, words = view.deduce() or view, []
    for move in line[:-1]:
        words.append(position.short_form(move))
        position = position.play(move)
    return " ".join([*words, position.short_form(line[-1])])
