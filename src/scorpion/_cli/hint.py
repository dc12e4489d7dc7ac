"""``scorpion hint``."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator, Sequence

from scorpion import Move, State, View, bots, coach
from scorpion._advice.chances import Advice, advice
from scorpion._advice.moves import likeness
from scorpion._base.arguments import HINT_EFFORT
from scorpion._base.wording import percent
from scorpion._cli import console, inputs

SUMMARY = "suggest a move, from what the player sees; write ?? for hidden cards"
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
    parser.add_argument("--table", action="store_true", help="rate every move too")
    parser.add_argument("--json", action="store_true", help="print the advice as a line of JSON")


def run(options: argparse.Namespace) -> int:
    game = inputs.read_one(options, options.game)
    view = _view_of(game, options.reveal)
    if options.json:
        print(json.dumps(_as_data(view, options.effort)))
        return 0
    print(console.board(view), end="\n\n")
    if view.legal_moves():
        print_advice(view, options.effort, table=options.table)
    else:
        print(f"The game is {view.status}.")
    return 0


def _view_of(game: console.AnyGame, reveal: bool) -> View:
    final = game.final
    if not isinstance(final, State):
        return final
    return View.from_dict(final.to_dict()) if reveal else final.view()


def _as_data(view: View, effort: int) -> dict[str, object]:
    dead_end, (suggestion, hints, _) = coach.dead_end(view), advice(view, effort)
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


def print_advice(view: View, effort: int = HINT_EFFORT, *, table: bool = False) -> bool:
    """Advise on a game that has a legal move. Return False if it is at a dead end."""
    if why := coach.dead_end(view):
        print(console.paragraph(f"Dead end: {console.in_words(why)}."))
        return False
    found = advice(view, effort)
    if all(hint.lost for hint in found.hints):
        print("Dead end: every move loses, whatever is hidden.")
        return False
    for sentence in _sentences(view, found):
        print(console.paragraph(sentence))
    if table:
        print("", *_table(view, found.hints), sep="\n")
    return True


def _sentences(view: View, found: Advice) -> Iterator[str]:
    if suggestion := found.suggestion:
        yield f"Try {view.short_form(suggestion.move)}: {console.in_words(suggestion.reason)}."
        if len(suggestion.line) > 1:
            yield f"The plan: {_line_text(view, suggestion.line)}"
    if (outlook := found.outlook) and outlook.certain:
        yield "This position can be won."
    elif outlook and outlook._is_rated:
        chance = f"about {percent(outlook.chance)}"
        if outlook.chance in (0, 1):  # A sample cannot show that.
            chance = f"at least {percent(outlook.low)}" if outlook.chance else "small"
        yield f"The chance that this position can be won is {chance}."
    avoid = _distinct(view, found.moves_to_avoid())
    for is_lost, why in ((True, "sure to lose"), (False, "clearly worse")):
        if moves := [move for move, hint in avoid.items() if hint.lost is is_lost]:
            yield f"Avoid, as {why}: {' '.join(moves)}"


def _table(view: View, hints: list[bots.Hint]) -> Iterator[str]:
    rows = _distinct(view, hints)
    width = max([6, *map(len, rows)])
    for move, hint in rows.items():
        yield f"{move:{width}} {str(hint).removeprefix(str(hint.move)).lstrip()}"


def _distinct(view: View, hints: list[bots.Hint]) -> dict[str, bots.Hint]:
    """Keep one of the moves that differ only in which space or cell they fill, by its text."""
    distinct: dict[bytes, bots.Hint] = {}
    for hint in hints:
        distinct.setdefault(likeness(view, hint.move), hint)
    return {view.short_form(hint.move): hint for hint in distinct.values()}


def _line_text(view: View, line: Sequence[Move]) -> str:
    position, words = view.deduce() or view, []
    for move in line[:-1]:
        words.append(position.short_form(move))
        position = position.play(move)
    return " ".join([*words, position.short_form(line[-1])])
