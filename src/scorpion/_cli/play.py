"""``scorpion play``: a game at a prompt, built on the public API alone."""

from __future__ import annotations

import argparse
import contextlib
import os
import secrets
import shlex
import sys
import textwrap
import time

from scorpion import (
    Card,
    Cursor,
    Game,
    IllegalMoveError,
    NotationError,
    Place,
    Reason,
    Rules,
    ScorpionError,
    State,
    View,
    coach,
    sgn,
    solver,
)
from scorpion._base.progress import report
from scorpion._base.wording import count, printable, unknown_name
from scorpion._cli import allowed, analyse, console, hint, inputs, real_cards, rescue, way_back
from scorpion._cli.console import AnyGame
from scorpion._cli.save_file import SaveFile

SUMMARY = "play a game at a prompt"

_TO_FIX = "To correct an earlier card, type fix, the wrong card, and the right one or ??."
_AT_A_CARD = "Type the card, or undo, or correct an earlier card as in: fix 3C 3D"
_KINDS_OF_DEAL = (*inputs.LEVELS, "winnable", "any")
_SECONDS_TO_DEAL, _SECONDS_FOR_A_DEAL = 5, 1
_NO_MOVES = "There are no legal moves."
_MOVES_HELP = """\
  7H>3       move the 7 of hearts, and the cards on it, to column 3; or 7h 3
  7H         the same, if it has only one place to go; 7H>8H puts it on that card
"""
_CELLS_HELP = """\
  7H>cell2   put it in cell 2; 7h cell takes the first empty one
"""
_TWINS_HELP = """\
  7H@2>3     of several 7s of hearts, move the one in column 2; or 7h@2 3
  7H@2:4>3   of several in that column, the one that lifts 4 cards
  7H@cell1>3 the one in cell 1, or with @reserve1 the first card of the reserve
"""
_CARDS_HELP = """\
  7H>3+3C    a move and the card that it turns up; or wait to be asked
  fix 3C 3D  correct a card: what you typed as the 3C is the 3D
  fix 3C ??  forget a card that you typed for a move that you then undid
"""
_COMMANDS_HELP = """\
  deal       deal the reserve (d)
  KH>F       collect a finished run, if runs do not leave by themselves
  moves      list the legal moves
  hint       suggest a move, without peeking; hint table rates every move
  finish     play the rest, once nothing is left to decide
  undo       take a move back (u), or undo 3 for three; redo plays it again (r)
  back       undo to the last position that can be won
  review     find the mistakes in your moves so far
  rules      explain the rules
  restart    go back to the start of this deal
  new        start another deal; or new 42, or new easy, medium, hard,
             winnable or any, which later deals then are too
  save FILE  save the game, now and after each move
  resign     give up
  quit       leave (q)"""


def configure(parser: argparse.ArgumentParser) -> None:
    start = parser.add_mutually_exclusive_group()
    start.add_argument(
        "source",
        metavar="N|FILE",
        nargs="?",
        help="a deal number (default: a random winnable one), or a position or game to continue; "
        "if it has ??, you are asked for each card as it turns up",
    )
    start.add_argument(
        "--enter", action="store_true", help="type in the opening of a game that you play elsewhere"
    )
    inputs.add_rules(parser)
    inputs.add_kind_of_deal(parser)
    parser.add_argument("--any", action="store_true", help="deal at random, winnable or not")
    parser.epilog = "New to the game? Start with: scorpion play --difficulty easy"
    parser.add_argument(
        "--save",
        metavar="FILE",
        type=inputs.output_path,
        help="save after each move, and resume from FILE if it exists",
    )


@rescue.stopping_gently()
def run(options: argparse.Namespace) -> int:
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401 (importing it gives input() line editing)
    rules = inputs.rules_of(options)
    game = None if options.source is None else inputs.read_one(options)
    if options.difficulty or options.winnable:
        if options.any:
            options.usage_error("--any cannot be used with --winnable or --difficulty")
        if options.enter or (game and (game.deal_number is None or game.moves)):
            options.usage_error("--winnable and --difficulty work only with a new numbered deal")
        if game and game.deal_number is not None:
            kind = options.difficulty, options.winnable
            game = Game.new(inputs.first_deal(game.deal_number, game.rules, *kind), game.rules)
    file = SaveFile(options.save) if options.save else None
    if file and (saved := file.games()):
        game = _resume(file.path, saved, game, options)
    else:
        if options.enter:
            if (opening := real_cards.ask_opening(rules)) is None:
                return 0
            game = Game(opening)
        game = game or _random_game(rules, _kind_of_deal(options), options.winnable)
        if file:
            try:
                file.save(game)
            except BaseException:
                if options.enter:
                    _rescue(game)
                raise
    _Prompt(game, file, options).run()
    return 0


def _kind_of_deal(options: argparse.Namespace) -> str:
    return "any" if options.any else options.difficulty or "winnable"


def _random_game(rules: Rules, kind: str, waits_for_proof: bool) -> AnyGame:
    number = secrets.randbelow(10**9)
    if kind == "winnable" and not waits_for_proof:
        return _winnable_game(number, rules)
    level = kind if kind in inputs.LEVELS else None
    return Game.new(inputs.first_deal(number, rules, level, kind == "winnable"), rules)


def _winnable_game(number: int, rules: Rules) -> AnyGame:
    """Deal the first game from ``number`` on that is soon won, or else one not known to be lost."""
    end, undecided = time.monotonic() + _SECONDS_TO_DEAL, None
    with console.showing_progress():
        while (left := end - time.monotonic()) > 0:
            report("looking for a winnable deal")
            game = Game.new(number, rules)
            verdict = solver.solve(game.start, max_seconds=min(left, _SECONDS_FOR_A_DEAL)).verdict
            if verdict is solver.Verdict.WINNABLE:
                return game
            if verdict is solver.Verdict.UNKNOWN:
                undecided = undecided or game
            number += 1
    print("No deal was proved winnable in time, so this one may be impossible to win.")
    return undecided or Game.new(number, rules)


def _resume(
    path: str, saved: list[AnyGame], asked: AnyGame | None, options: argparse.Namespace
) -> AnyGame:
    game, *others = saved
    if others:
        raise ScorpionError(f"{path} holds several games, and saving would lose the others")
    game = allowed.added_to_game(game, options.rule)
    has_other_rules = options.rules is not None and inputs.rules_of(options) != game.rules
    is_dealt = options.enter and not isinstance(game.start, View)
    if is_dealt or has_other_rules or (asked and not _starts_alike(game, asked)):
        raise ScorpionError(
            f"{path} holds another game ({console.heading(game, exact=True)}); "
            "give --save alone to resume it, or name another file"
        )
    print(f"Resuming after {count(len(game.moves), 'move')}.")
    return game


def _starts_alike(saved: AnyGame, asked: AnyGame) -> bool:
    """Return whether two games have the same start. The saved one may name more cards."""
    if asked.deal_number is not None or saved.rules != asked.rules:
        return (saved.deal_number, saved.start) == (asked.deal_number, asked.start)
    return real_cards.fits(asked.start, saved.start)


def _help(game: AnyGame) -> str:
    rules, cards = game.rules, _CARDS_HELP if isinstance(game.start, View) else ""
    cells = _CELLS_HELP if rules.cells else ""
    twins = _TWINS_HELP if rules.decks > 1 or rules.suits < 4 else ""
    commands = _MOVES_HELP + cells + twins + cards + _COMMANDS_HELP
    return f"{console.paragraph(rules.describe())}\n\n{commands}"


def _undone(cursor: Cursor[State | View], steps: int) -> Cursor[State | View]:
    """Undo several times, or as often as is possible. A resignation counts as one step."""
    if steps and cursor.played.resigned:
        cursor, steps = cursor.undo(), steps - 1
    return cursor.go_to(max(0, cursor.ply - steps)) if steps else cursor


def _rescue(game: AnyGame) -> None:
    """Keep a game whose typed cards are in no file."""
    advice = "The cards that you typed are saved. To go on: scorpion play --save {}"
    rescue.keep(sgn.dumps(game), ".sgn", advice)


class _Prompt:
    def __init__(self, game: AnyGame, file: SaveFile | None, options: argparse.Namespace) -> None:
        self._cursor: Cursor[State | View] = Cursor(game)
        self._file = file
        self._options, self._kind = options, _kind_of_deal(options)
        # The start names every card that was typed, so it shows whether any is in no file.
        self._stored_start = None if options.enter and not file else game.start
        self._has_left = False
        self._deduced: Card | None = None
        self._unfinished_move = ""

    def run(self) -> None:
        with rescue.ending_with(self._keep_typed_cards):
            print(f"{console.heading(self._cursor.game)}. Type a move such as 7H>3, or help.")
            goal, _, _ = self._cursor.game.rules.describe().partition(". ")
            print(f"{goal}.")
            self._show()
            self._converse()
            self._say_how_to_return()

    def _say_how_to_return(self) -> None:
        game = self._cursor.played
        if self._file or game.result == "won":
            return
        source = self._options.source
        if source and os.path.isfile(source):
            print(printable(f"{source} is unchanged. Only save FILE or --save FILE keeps moves."))
        if game.deal_number is not None:
            rules = [] if game.rules == Rules() else ["--rules", str(game.rules)]
            command = self._command(str(game.deal_number), *rules)
            print(printable(f"To play this deal again: {command}"))
            print("Add --save FILE to keep your moves, and the same command resumes the game.")

    def _command(self, *arguments: str) -> str:
        rules = (word for rule in self._options.house_rule or () for word in ("--allowed", rule))
        return shlex.join(["scorpion", "play", *arguments, *rules])

    def _keep_typed_cards(self) -> None:
        game = self._cursor.played
        if game.start != self._stored_start:
            _rescue(game)
            self._stored_start = game.start
        if "+" in self._unfinished_move:  # It holds cards that are in no game yet.
            rescue.keep(f"{self._unfinished_move}\n", ".txt", "The unfinished move is saved in {}.")

    def _converse(self) -> None:
        while not self._has_left and (line := console.ask("> ")) is not None:
            try:
                self._obey(line)
            except NotationError as error:
                print(f"{error.problem}. Type help for the commands.")
            except ScorpionError as error:
                is_typo = isinstance(error, IllegalMoveError) and error.reason is Reason.WRONG_CARD
                print(f"{console.problem_of(error)}." + (f" {_TO_FIX}" if is_typo else ""))
            except OSError as error:
                if isinstance(error, BrokenPipeError):
                    raise
                print(printable(f"Not saved: {console.describe(error)}. Try save FILE."))

    def _obey(self, line: str) -> None:
        cursor = self._cursor
        deduced, self._deduced = self._deduced, None
        match line.lower().split():
            # A player who types each card as it turns up does not mean this one as a move.
            case [word] if deduced is not None and real_cards.is_name_of(word, deduced):
                print(f"That card is already recorded. To move it, type {word} again.")
            case []:
                self._show()
            case ["help" | "h" | "?"]:
                print(_help(cursor.game))
            case ["rules"]:
                rules = cursor.game.rules
                print(console.paragraph(f"{rules.title}: {rules.describe()}"))
            case ["hint" | "finish" | "back", *_] if cursor.played.result == "won":
                print("You have won. Type new for another game.")
            case ["moves" | "m" | "hint" | "finish", *_] if cursor.played.resigned:
                print("You resigned. Type undo to play on.")
            case ["moves" | "m"]:
                moves = map(cursor.state.short_form, cursor.state.legal_moves())
                print(textwrap.fill(" ".join(moves), 79) or _NO_MOVES)
            case ["hint", *_] if not cursor.state.legal_moves():
                print(f"{_NO_MOVES}\n{self._ways_on()}")
            case ["hint"] | ["hint", "table"] as words:
                if not hint.print_advice(self._view(), table="table" in words):
                    print(self._ways_on())
            case ["finish"]:
                self._finish()
            case ["back"]:
                self._back()
            case ["review"] if not cursor.ply:
                print("There is no move to review.")
            case ["review"]:
                analyse.print_review(cursor.played)
            case ["restart"]:
                self._set_aside()
                self._go_to(_undone(cursor, cursor.ply + 1))
            case ["new"] if isinstance(cursor.state, View):
                if opening := real_cards.ask_opening(cursor.game.rules):
                    self._start(Game(opening))
                else:
                    self._has_left = True
            case ["new"]:
                self._new(self._kind)
            case ["new", wish]:
                self._new(wish)
            case ["undo" | "u"]:
                self._go_to(cursor.undo())
            case ["undo" | "u", steps] if steps.isdecimal() and len(steps) < 7:
                self._go_to(_undone(cursor, int(steps)))
            case ["redo" | "r"]:
                self._go_to(cursor.redo())
            case ["resign"]:
                self._go_to(cursor.resign())
            case ["save", *_]:
                self._save_as(line[len("save") :].strip(" \t\"'"))
            case ["fix", *words]:
                self._go_to(real_cards.corrected(cursor, words))
            case _:
                self._play(line)

    def _play(self, line: str) -> None:
        typed, plus, cards = line.partition("+")
        typed = "deal" if typed.strip().lower() == "d" else typed.strip()
        move = typed + plus + cards
        while not self._cursor.played.resigned and isinstance(view := self._cursor.state, View):
            if not (places := view.needs(move)):
                break
            answer, self._unfinished_move = None, move
            try:
                answer = self._ask_card(view, move, places[0])
            finally:  # Also on Ctrl-C, as the move holds the cards that were typed for it.
                if answer is None:
                    print(printable(f"The move {move} is not played."), flush=True)
            self._unfinished_move = ""
            if answer is None:
                return
            move = answer
        self._go_to(self._cursor.play(move))

    def _ask_card(self, view: View, move: str, place: Place) -> str | None:
        """Return the move with any cards that the player adds, or None if they cancel it."""
        if (card := real_cards.only_card_left(view, move)) is not None:
            self._deduced = card
            print(f"The card in column {place.index + 1} must be the {console.card_name(card)}.")
            return f"{move}+{card}"
        line = console.ask(f"Which card shows in column {place.index + 1}? ")
        self._has_left = line is None
        if line is None:
            return None
        try:
            match line.lower().split():
                case ["help" | "h" | "?"]:
                    print(_AT_A_CARD)
                case ["undo" | "u", *_]:
                    return None
                case ["fix", *words]:
                    if fixed := real_cards.corrected_move(view, move, words):
                        return fixed
                    self._go_to(real_cards.corrected(self._cursor, words))
                case _:
                    return real_cards.showing(view, move, real_cards.read_cards(line))
        except ScorpionError as error:
            print(f"{console.problem_of(error)}. {_AT_A_CARD}")
        return move

    def _finish(self) -> None:
        cursor, words = self._cursor, []
        if not (moves := coach.finish(self._view())):
            raise ScorpionError("There is still something to find out or decide. Try hint")
        for move in moves:
            words.append(cursor.state.short_form(move))
            text = str(move)
            while isinstance(view := cursor.state, View) and view.needs(text):
                text += f"+{real_cards.only_card_left(view, text)}"
            cursor = cursor.play(text)
        print(console.paragraph(f"Played {' '.join(words)}"))
        self._go_to(cursor)

    def _back(self) -> None:
        cursor = self._cursor
        ply, finding = way_back.last_winnable(cursor)
        if steps := cursor.ply - ply + cursor.played.resigned:
            self._go_to(_undone(cursor, steps))
        print(console.paragraph(finding))

    def _ways_on(self) -> str:
        if not self._cursor.ply:
            return "Type new for another game."
        return "Type back for the last position that can be won, or review, undo or new."

    def _view(self) -> View:
        state = self._cursor.state
        return state if isinstance(state, View) else self._cursor.view()

    def _new(self, wish: str) -> None:
        rules = self._cursor.game.rules
        if wish in _KINDS_OF_DEAL:
            game = _random_game(rules, wish, self._options.winnable)
            self._kind = wish
        elif wish.isalpha():
            raise ScorpionError(unknown_name("level", wish, _KINDS_OF_DEAL))
        else:
            game = inputs.numbered_game(wish, rules)
        self._start(game)

    def _start(self, game: AnyGame) -> None:
        try:
            self._set_aside()
        except BaseException:
            if isinstance(game.start, View):
                _rescue(game)
            raise
        self._keep_typed_cards()
        self._stored_start = None if game.deal_number is None else game.start
        print(f"{console.heading(game)}.")
        self._go_to(Cursor(game))

    def _set_aside(self) -> None:
        game = self._cursor.played
        number = game.deal_number
        # An unplayed deal needs no copy, since the prompt has shown its number.
        if self._file and (number is None or game != Game.new(number, game.rules)):
            self._file.set_aside(game)

    def _go_to(self, cursor: Cursor[State | View]) -> None:
        self._cursor = cursor
        try:  # Saving comes first, since printing fails once the terminal has gone.
            if self._file:
                self._file.save(cursor.played)
                self._stored_start = cursor.played.start
        finally:
            self._show()

    def _save_as(self, typed: str) -> None:
        file, path = self._file, os.path.expanduser(typed)
        if not file or path not in ("", file.path):
            if not path or not path.isprintable():
                raise ScorpionError("name a file, as in: save lunch.sgn")
            if os.path.exists(path):
                raise ScorpionError(f"{path} exists already; name a new file")
            file = SaveFile(path)
        file.save(self._cursor.played)
        self._file, self._stored_start = file, self._cursor.played.start
        print(printable(f"Saved to {file.path}. To resume: {self._command('--save', file.path)}"))

    def _show(self) -> None:
        game = self._cursor.played
        print("\n" + console.last_board(game))
        ending = {
            "won": " You won!",
            "lost": " No moves are left, so the game is lost.",
            "resigned": " You resigned.",
        }.get(game.result, "")
        print(f"\n{count(len(game.moves), 'move')}, score {game.final.score}.{ending}")
        if game.result in ("lost", "resigned"):
            print(self._ways_on())
        elif not ending and (why := coach.dead_end(self._view())):
            print(f"Dead end: {console.in_words(why)}.\n{self._ways_on()}")
        elif not ending and coach.finish(self._view()):
            print("Nothing is left to decide. Type finish to play the rest.")
