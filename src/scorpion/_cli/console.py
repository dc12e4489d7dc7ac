"""Printing to a terminal that may lack colour or suit signs, and must not obey users' text."""

from __future__ import annotations

import contextlib
import io
import os
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

from scorpion import (
    Game,
    NotationError,
    NotationWarning,
    ScorpionError,
    State,
    View,
    bots,
    render,
    sgn,
)
from scorpion._base.wording import printable
from scorpion._search.choices import likeness
from scorpion._values.events import Event

AnyGame: TypeAlias = Game[State | View]
Entry: TypeAlias = AnyGame | sgn.BadGame[State | View]


def prepare() -> None:
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Closed by the shell.
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            with contextlib.suppress(io.UnsupportedOperation):
                stream.reconfigure(errors="replace" if name == "stdin" else "backslashreplace")
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # Or the console prints colour codes as text.


def complain(message: str) -> None:
    with contextlib.suppress(OSError):
        sys.stdout.flush()
    print(f"scorpion: {printable(message)}", file=sys.stderr)


@contextlib.contextmanager
def showing_warnings() -> Iterator[None]:
    """Print every warning about the input as a plain line, with no source code."""
    with warnings.catch_warnings():
        warnings.simplefilter("always", NotationWarning)
        warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
        yield


def ask(prompt: str) -> str | None:
    """Read a line from the player, or return None if they leave."""
    try:
        line = input(prompt).lstrip("\ufeff").strip()
    except EOFError:
        print()
        return None
    return None if line.lower() in ("quit", "q", "exit") else line


def problem_of(error: ScorpionError) -> str:
    """Word an error in one typed line, where its line and column would say nothing."""
    return error.problem if isinstance(error, NotationError) else str(error)


def describe(error: OSError) -> str:
    cause = error.strerror or str(error)
    return f"{error.filename}: {cause}" if error.filename else cause


def print_games(entries: Iterable[Entry], work: Callable[[AnyGame], AnyGame]) -> int:
    """Print what some work makes of each game, report the bad ones, and give the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")  # It is a file of games.
    status, gap = 0, ""
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, sgn.BadGame):
            status = 1
            complain(str(entry.error))
            continue
        try:
            text = sgn.dumps(work(entry))
        except ScorpionError as error:
            status = 1
            complain(f"game {number} is left out: {error}")
        else:
            print(gap + text, end="", flush=True)
            gap = "\n"
    return status


def heading(game: AnyGame) -> str:
    start = "Set-up position" if game.deal_number is None else f"Deal {game.deal_number}"
    return f"{start}, {game.rules}"


def board(position: State | View, events: Sequence[Event] = (), reveal: bool = False) -> str:
    color = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    color = color and os.environ.get("TERM") != "dumb"
    return render.text(
        position, last_move=events, reveal=reveal, color=color, symbols=_can_show("♣♦♥♠")
    )


def last_board(game: AnyGame, reveal: bool = False) -> str:
    events = game.undo().final.step(game.moves[-1])[1] if game.moves else ()
    return board(game.final, events, reveal)


def bad_game_data(game: sgn.BadGame[State | View]) -> dict[str, object]:
    return {
        "error": game.error.problem,
        "line": game.error.line,
        "column": game.error.column,
        "moves": [str(move) for move in game.prefix.moves] if game.prefix else [],
    }


def hint_list(view: View, every_hint: Sequence[bots.Hint]) -> str:
    """Give a line for the first hint of each kind, with its move in the shortest clear form."""
    distinct: dict[bytes, bots.Hint] = {}
    for hint in every_hint:
        distinct.setdefault(likeness(view, hint.move), hint)
    hints = distinct.values()
    moves = [view._short_text(hint.move) for hint in hints]
    width = max([6, *map(len, moves)])
    return "\n".join(
        f"{move:{width}} {str(hint).removeprefix(str(hint.move)).lstrip()}"
        for move, hint in zip(moves, hints, strict=True)
    )


def _can_show(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return False
    return True
