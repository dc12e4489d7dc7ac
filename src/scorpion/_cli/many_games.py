"""The loop of every command that takes many games. One game's failure costs no other."""

from __future__ import annotations

import io
import json
import sys
from collections.abc import Callable, Iterable

from scorpion import ScorpionError, sgn
from scorpion._cli import console
from scorpion._cli.console import AnyGame, Entry

# Given a game and its number, returns the text to print, in pieces.
Report = Callable[[AnyGame, int], Iterable[str]]


def report_each(
    entries: Iterable[Entry], report: Report, *, as_json: bool = False, first: int = 1
) -> int:
    """Print each game's report, or say why it has none. Return the exit status."""
    status, gap = 0, ""
    for number, entry in enumerate(entries, first):
        failure: dict[str, object]
        if isinstance(entry, sgn.BadGame):
            error, valid = entry.error, entry.prefix.moves if entry.prefix else ()
            console.complain(str(error))
            failure = {"error": error.problem, "line": error.line, "column": error.column}
        else:
            try:
                with console.showing_progress():
                    pieces = report(entry, number)
            except ScorpionError as refusal:
                console.complain(f"game {number} is left out: {refusal}")
                failure, valid = {"error": str(refusal), "line": None, "column": None}, ()
            else:
                print(end=gap)
                sys.stdout.writelines(pieces)
                sys.stdout.flush()
                gap = "" if as_json else "\n"
                continue
        status = 1
        if as_json:
            print(json.dumps({"game": number, **failure, "moves": list(map(str, valid))}))
    return status


def print_games(entries: Iterable[Entry], work: Callable[[AnyGame], AnyGame]) -> int:
    """Print ``work(game)`` for each game, as a file of games. Return the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    return report_each(entries, lambda game, _: [sgn.dumps(work(game))])
