"""Printing to a terminal that may lack colour or suit signs. Users' text is escaped."""

from __future__ import annotations

import contextlib
import io
import os
import sys
import textwrap
import time
from collections.abc import Iterator, Sequence
from typing import TypeAlias

from scorpion import (
    Card,
    Explanation,
    Game,
    IllegalMoveError,
    Move,
    NotationError,
    ScorpionError,
    State,
    View,
    bots,
    coach,
    render,
    sgn,
)
from scorpion._advice.moves import likeness, purpose
from scorpion._base import progress
from scorpion._base.arguments import HINT_EFFORT
from scorpion._base.wording import printable
from scorpion._values.events import Event

AnyGame: TypeAlias = Game[State | View]
Entry: TypeAlias = AnyGame | sgn.BadGame[State | View]
_LONGEST_LINE = 10_000


def prepare() -> None:
    # Windows gives pipes and files a code page that lacks the suit signs and most letters.
    encoding = "utf-8" if sys.platform == "win32" and not os.getenv("PYTHONIOENCODING") else None
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Closed by the shell.
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            errors = "replace" if name == "stdin" else "backslashreplace"
            with contextlib.suppress(io.UnsupportedOperation):
                stream.reconfigure(encoding=encoding, errors=errors)
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # Or the console prints colour codes as text.


def complain(message: str) -> None:
    with contextlib.suppress(OSError):
        sys.stdout.flush()
    print(f"scorpion: {printable(message)}", file=sys.stderr)


@contextlib.contextmanager
def showing_progress() -> Iterator[None]:
    """On a terminal, say on one line what long work is doing, once it has taken a second."""
    due, shown = time.monotonic() + 1, ""

    def show(step: str) -> None:
        nonlocal due, shown
        if time.monotonic() > due:
            line = f"{step[:70]}..."
            print(f"\r{line:{len(shown)}}", end="", file=sys.stderr, flush=True)
            due, shown = time.monotonic() + 0.2, line

    token = progress.listener.set(show if sys.stderr.isatty() else None)
    try:
        yield
    finally:
        progress.listener.reset(token)
        if shown:
            print(f"\r{'':{len(shown)}}\r", end="", file=sys.stderr, flush=True)


def ask(prompt: str) -> str | None:
    """Read a line from the player, or return None if they leave."""
    sys.stdout.flush()  # input() flushes too, but says nothing of a closed pipe.
    try:
        line = (input if sys.stdin.isatty() else _piped_input)(prompt).lstrip("\ufeff").strip()
    except EOFError:
        print()
        return None
    return None if line.lower() in ("quit", "q", "exit") else line


def _piped_input(prompt: str) -> str:
    """Do as ``input`` does, without holding a line of any length in memory."""
    print(prompt, end="", flush=True)
    line = sys.stdin.readline(_LONGEST_LINE + 1)
    if not line:
        raise EOFError
    if len(line.removesuffix("\n")) > _LONGEST_LINE:
        complain(f"a line of input has over {_LONGEST_LINE:,} characters; give one move to a line")
        sys.exit(1)  # The prompt would catch an error, and obey the rest of the line.
    return line


def problem_of(error: ScorpionError) -> str:
    """Return an error's message without the line and column, which are useless at a prompt."""
    if isinstance(error, IllegalMoveError):
        return in_words(error)
    return error.problem if isinstance(error, NotationError) else str(error)


def in_words(reason: Explanation | IllegalMoveError) -> str:
    return reason.translate(card=card_name)


def card_name(card: Card) -> str:
    """Name a card as the board draws it."""
    return card.symbol if _can_show("♣♦♥♠") else str(card)


def describe(error: OSError) -> str:
    cause = error.strerror or str(error)
    return f"{error.filename}: {cause}" if error.filename else cause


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


def advice(view: View, effort: int) -> tuple[coach.Suggestion | None, list[bots.Hint]]:
    """Return the suggestion, and the hints with the suggested move first."""
    suggestion, hints = coach.suggest(view), bots.hints(view, effort=effort)
    chosen = next((hint for hint in hints if suggestion and hint.move == suggestion.move), None)
    if chosen and chosen.lost and not hints[0].lost:  # The longer search has proved more.
        chosen = hints[0]
        suggestion = coach.Suggestion(move=chosen.move, reason=purpose(view, chosen.move))
    return suggestion, sorted(hints, key=lambda hint: hint is not chosen)


def advice_text(view: View, effort: int = HINT_EFFORT) -> str:
    """Return as text the suggestion, its plan, and one rating for each kind of move."""
    suggestion, every_hint = advice(view, effort)
    lines = []
    if suggestion:
        lines.append(f"Try {view._short_text(suggestion.move)}: {in_words(suggestion.reason)}.")
        if len(suggestion.line) > 1:
            lines.append(textwrap.fill(f"The plan: {_line_text(view, suggestion.line)}", 79))
        lines.append("")
    distinct: dict[bytes, bots.Hint] = {}
    for hint in every_hint:
        distinct.setdefault(likeness(view, hint.move), hint)
    moves = [view._short_text(hint.move) for hint in distinct.values()]
    width = max([6, *map(len, moves)])
    for move, hint in zip(moves, distinct.values(), strict=True):
        lines.append(f"{move:{width}} {str(hint).removeprefix(str(hint.move)).lstrip()}")
    return "\n".join(lines)


def _line_text(view: View, line: Sequence[Move]) -> str:
    position, words = view.deduce() or view, []
    for move in line[:-1]:
        words.append(position._short_text(move))
        position = position.play(move)
    return " ".join([*words, position._short_text(line[-1])])


def _can_show(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return False
    return True
