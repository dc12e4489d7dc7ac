"""``scorpion replay``."""

from __future__ import annotations

import argparse
import json
import os
import sys
from collections.abc import Iterable, Sequence
from importlib import resources
from typing import Any

from scorpion import Event, Game, Result, ScorpionError, State, View, render, sgn
from scorpion._base.files import replacing
from scorpion._base.wording import count, printable
from scorpion._cli import console, inputs
from scorpion._position.state import in_sight

SUMMARY = "replay notated games, and show how each ends"


def configure(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("file", metavar="FILE", nargs="?", help="an .sgn file, or - for stdin")
    source.add_argument("--example", action="store_true", help="replay a won game of deal 5")
    inputs.add_game(parser)
    parser.add_argument("--steps", action="store_true", help="show the board after each move")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each game")
    parser.add_argument(
        "--html",
        metavar="OUT",
        type=inputs.output_path,
        help="write a page that steps through the game",
    )
    parser.add_argument(
        "--reveal",
        action="store_true",
        help="show face-down cards in pictures, and the deal number on a page",
    )


def run(options: argparse.Namespace) -> int:
    games: Iterable[console.Entry]
    if options.example:
        games = sgn.loads(resources.files("scorpion").joinpath("example.sgn").read_bytes())
    else:
        games = sgn.read(inputs.file_named(options.file), strict=False, unknown_cards=True)
    if options.game or options.html:
        games = [inputs.pick_game(games, options.game)]
    status, gap = 0, ""
    for index, game in enumerate(games):
        number = options.game or index + 1
        if isinstance(game, sgn.BadGame):
            status = 1
            console.complain(str(game.error))
        elif options.html:
            _write_page(game, options)
        if options.json:
            _print_json(game, number, options.steps)
        elif isinstance(game, Game):
            print(end=gap)
            gap = "\n"
            _print_game(game, number, options.steps, options.reveal)
    return status


def _write_page(game: console.AnyGame, options: argparse.Namespace) -> None:
    page = render.html(game, reveal=options.reveal)
    if options.file and _is_same_file(options.file, options.html):
        raise ScorpionError(f"{options.html} is the file being replayed; name another for the page")
    with replacing(options.html) as stream:
        stream.write(page.encode())
    print(printable(f"Wrote {options.html}"), file=sys.stderr)


def _is_same_file(source: str, target: str) -> bool:
    try:
        return os.path.samefile(sys.stdin.fileno() if source == "-" else source, target)
    except OSError:
        return False


def _print_game(game: console.AnyGame, number: int, steps: bool, reveal: bool) -> None:
    print(f"Game {number}: {console.heading(game)}")
    for name, value in game.tags.items():
        print(printable(f"{name}: {value}"))
    if steps:

        def board(position: State | View, events: Sequence[Event] = ()) -> str:
            # The views of a game name the cards that show only later.
            return console.board(position if reveal else in_sight(position), events, reveal)

        print(_comments(game.comments), board(game.start), sep="\n")
        state = game.start
        for ply, (move, note) in enumerate(zip(game.moves, game.annotations, strict=True), 1):
            print(f"\n{ply}. {state._record_text(move)}{note.mark or ''}{_comments(note.comments)}")
            state, events = state.step(move)
            print(board(state, events))
    else:
        print("\n" + console.last_board(game, reveal))
    result = "unfinished" if game.result is Result.UNFINISHED else game.result
    moves = count(len(game.moves), "move")
    never_seen = game.final.unseen if isinstance(game.final, View) else ()
    unseen = f", {count(len(never_seen), 'card')} never seen" if never_seen else ""
    print(f"\nResult: {result} after {moves}, score {game.final.score}{unseen}")


def _comments(comments: Iterable[str]) -> str:
    return "".join(f" {{{printable(' '.join(text.split()))}}}" for text in comments)


def _print_json(game: console.Entry, number: int, steps: bool) -> None:
    line = json.dumps({"game": number, **_as_data(game)})
    if not steps or isinstance(game, sgn.BadGame):
        print(line)
        return
    # A state at a time: as dicts, all of a long game's would take a gigabyte.
    gap = line.removesuffix("}") + ', "states": ['
    for state in game.states():
        print(end=gap + json.dumps(state.to_dict()))
        gap = ", "
    print("]}")


def _as_data(game: console.Entry) -> dict[str, Any]:
    if isinstance(game, sgn.BadGame):
        return console.bad_game_data(game)
    return {
        "rules": str(game.rules),
        "deal": game.deal_number,
        "deal_text": None if game.deal_number is None else str(game.deal_number),
        "tags": dict(game.tags),
        "result": game.result.value,
        "score": game.final.score,
        "moves": [str(move) for move in game.moves],
        "final": game.final.to_dict(),
    }
