"""``scorpion play``: a game at a prompt, built on the public API alone."""

from __future__ import annotations

import argparse
import contextlib
import os
import re
import secrets
import sys
import textwrap

import attrs

from scorpion import Cursor, Game, NotationError, Rules, ScorpionError, State, bots, coach
from scorpion._base.wording import count, printable, unknown_name
from scorpion._cli import console, inputs
from scorpion._cli.save_file import SaveFile
from scorpion._values.deal_numbers import read_deal_number
from scorpion._values.rules import has_twins

SUMMARY = "play a game at a prompt"

# The start of "9h 3", "9h@2 to 3", "9h on 10h" or "9h cell 2".
_SPOKEN_MOVE = (
    r"(?i)^((?:10|[2-9atjqk])\S\ufe0f?(?:@[\w:]+)?)\s+(?:(?:to|on|onto|in|into)\s+)?"
    r"(?!(?:to|on|onto|in|into)$)(?=\w\S{0,3}$|cell\s*[0-9]+$)"
)
_NO_MOVES = "There are no legal moves."
_MOVES_HELP = """\
  7H>3       move the 7 of hearts, and all over it, to column 3; or 7h 3
  7H         the same, where it has one place to go; 7H>8H puts it on that card
"""
_CELLS_HELP = """\
  7H>cell2   put it in cell 2; 7h cell takes the first empty one
"""
_TWINS_HELP = """\
  7H@2>3     of several 7s of hearts, move the one in column 2; or 7h@2 3
  7H@2:4>3   of several in that column, the one that lifts 4 cards
  7H@cell1>3 the one in cell 1, or with @reserve1 the first card of the reserve
"""
_COMMANDS_HELP = """\
  deal       deal the reserve (d)
  KH>F       collect a finished run, where the rules ask for that
  moves      list the legal moves
  hint       suggest a move and rate each one, without peeking
  undo       take a move back (u); redo plays it again (r)
  restart    go back to the start of this deal
  new        start another deal; or new 42, new easy, new medium, new hard
  save FILE  save the game, now and after each move
  resign     give up
  quit       leave (q)"""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("number", metavar="N", nargs="?", help="the deal (default: a random one)")
    inputs.add_rules(parser)
    inputs.add_kind_of_deal(parser)
    parser.add_argument(
        "--save",
        metavar="FILE",
        type=inputs.output_path,
        help="save after each move, and resume from FILE if it exists",
    )


def run(options: argparse.Namespace) -> int:
    number = None if options.number is None else read_deal_number(options.number)
    rules = None if options.rules is None else Rules.parse(options.rules)
    if number is not None:
        number = inputs.first_deal(number, rules or Rules(), options.difficulty, options.winnable)
    file = SaveFile(options.save) if options.save else None
    if file and (saved := file.games()):
        game = _resume(file.path, saved, number, rules)
    else:
        rules = rules or Rules()
        if number is None:
            number = _random_deal(rules, options.difficulty, options.winnable)
        game = Game.new(number, rules)
        if file:
            file.save(game)
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 (importing it gives input() line editing)
    _Prompt(game, file, options.difficulty, options.winnable).run()
    return 0


def _random_deal(rules: Rules, level: str | None, winnable: bool) -> int:
    return inputs.first_deal(secrets.randbelow(10**9), rules, level, winnable)


def _resume(path: str, saved: list[Game], number: int | None, rules: Rules | None) -> Game:
    game, *others = saved
    if others:
        raise ScorpionError(f"{path} holds several games, and saving would lose the others")
    if number not in (None, game.deal_number) or rules not in (None, game.rules):
        raise ScorpionError(
            f"{path} holds another game ({console.heading(game)}); "
            "give --save alone to resume it, or name another file"
        )
    print(f"Resuming after {count(len(game.moves), 'move')}.")
    return game


def _help(rules: Rules) -> str:
    cells = _CELLS_HELP if rules.cells else ""
    twins = _TWINS_HELP if has_twins(rules) else ""
    return _MOVES_HELP + cells + twins + _COMMANDS_HELP


def _in_notation(line: str, state: State) -> str:
    """Turn a move as it is spoken into one as it is written."""
    line = re.sub(_SPOKEN_MOVE, r"\1>", line)
    cell = re.fullmatch(r"(?i)(.+>\s*cell)\s*([0-9]*)", line)
    if not cell:
        return line
    if not cell[2] and state.cells and all(state.cells):
        raise ScorpionError("every cell is full")
    first_empty = state.cells.index(None) if None in state.cells else 0
    return f"{cell[1]}{cell[2] or first_empty + 1}"


class _Prompt:
    def __init__(
        self, game: Game, file: SaveFile | None, level: str | None, winnable: bool
    ) -> None:
        self._cursor = Cursor(game)
        self._file = file
        self._level, self._winnable = level, winnable

    def run(self) -> None:
        print(f"{console.heading(self._cursor.game)}. Type a move such as 7H>3, or help.")
        self._show()
        while (line := self._ask()).lower() not in ("quit", "q", "exit"):
            try:
                self._obey(line)
            except NotationError as error:
                print(f"{error.problem}. Type help for the commands.")
            except ScorpionError as error:
                print(f"{error}.")
            except OSError as error:
                if isinstance(error, BrokenPipeError):
                    raise
                print(printable(f"Not saved: {console.describe(error)}. Try save FILE."))

    def _ask(self) -> str:
        try:
            return input("> ").lstrip("\ufeff").strip()
        except EOFError:
            print()
            return "quit"

    def _obey(self, line: str) -> None:
        cursor = self._cursor
        match line.lower().split():
            case []:
                self._show()
            case ["help" | "h" | "?"]:
                print(_help(cursor.game.rules))
            case ["moves" | "m" | "hint"] if cursor.played.resigned:
                print("You resigned. Type undo to play on.")
            case ["moves" | "m"]:
                moves = map(cursor.state._short_text, cursor.state.legal_moves())
                print(textwrap.fill(" ".join(moves), 79) or _NO_MOVES)
            case ["hint"]:
                self._hint()
            case ["restart"]:
                self._restart()
            case ["new"]:
                self._new(self._level)
            case ["new", wish]:
                self._new(wish)
            case ["undo" | "u"] if cursor.played.resigned:
                self._go_to(Cursor(attrs.evolve(cursor.played, resigned=False)))
            case ["undo" | "u"]:
                self._go_to(cursor.undo())
            case ["redo" | "r"]:
                self._go_to(cursor.redo())
            case ["resign"]:
                self._go_to(Cursor(cursor.played.resign()))
            case ["save", *_]:
                self._save_as(line[len("save") :].strip(" \t\"'"))
            case ["d"]:
                self._go_to(cursor.play("deal"))
            case _:
                self._go_to(cursor.play(_in_notation(line, cursor.state)))

    def _hint(self) -> None:
        view = self._cursor.view()
        if suggestion := coach.suggest(view):
            move = view._short_text(suggestion.move)
            print(f"Try {move}: {suggestion.reason}.\n", flush=True)  # The ratings take a while.
        print(console.hint_list(view, bots.hints(view)) or _NO_MOVES)

    def _restart(self) -> None:
        cursor = self._cursor
        if cursor.played.resigned:
            cursor = Cursor(attrs.evolve(cursor.played, resigned=False))
        while cursor.can_undo:  # Step by step, so that it remembers the cards that were seen.
            cursor = cursor.undo()
        self._set_aside()
        self._go_to(cursor)

    def _new(self, wish: str | None) -> None:
        rules = self._cursor.game.rules
        if wish is None or wish in inputs.LEVELS:
            number = _random_deal(rules, wish, self._winnable)
            self._level = wish
        elif wish.isalpha():
            raise ScorpionError(unknown_name("level", wish, inputs.LEVELS))
        else:
            number = read_deal_number(wish)
        game = Game.new(number, rules)
        self._set_aside()
        print(f"{console.heading(game)}.")
        self._go_to(Cursor(game))

    def _set_aside(self) -> None:
        game = self._cursor.played
        number = game.deal_number
        # An untouched deal is only its number, which the prompt has shown.
        if self._file and (number is None or game != Game.new(number, game.rules)):
            self._file.set_aside(game)

    def _go_to(self, cursor: Cursor) -> None:
        self._cursor = cursor
        self._show()
        if self._file:
            self._file.save(cursor.played)

    def _save_as(self, typed: str) -> None:
        file, path = self._file, os.path.expanduser(typed)
        if not file or path not in ("", file.path):
            if not path or not path.isprintable():
                raise ScorpionError("name a file, as in: save lunch.sgn")
            if os.path.exists(path):
                raise ScorpionError(f"{path} exists already; name a new file")
            file = SaveFile(path)
        file.save(self._cursor.played)
        self._file = file
        print(printable(f"Saved to {file.path}."))

    def _show(self) -> None:
        game = self._cursor.played
        print("\n" + console.last_board(game))
        ending = {
            "won": " You won!",
            "lost": " No moves are left, so the game is lost. Type undo, restart, new or quit.",
            "resigned": " You resigned. Type undo, restart, new or quit.",
        }.get(game.result, "")
        print(f"\n{count(len(game.moves), 'move')}, score {game.final.score}.{ending}")
        if not ending and (why := coach.dead_end(self._cursor.view())):
            print(f"Dead end: {why}. Type undo, restart or new.")
