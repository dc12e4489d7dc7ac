"""Arguments that may name a deal number, a position or a file of games."""

from __future__ import annotations

import contextlib
import io
import os
import re
import sys
from collections.abc import Iterator
from typing import Any

from scorpion import Game, Rules, ScorpionError, sgn
from scorpion._base.files import reading
from scorpion._base.typed_text import decoded
from scorpion._base.wording import quote
from scorpion._cli import inputs
from scorpion._cli.console import AnyGame, Entry
from scorpion._position.dealing import DEAL_NUMBER, read_deal_number
from scorpion._position.state import read_state_or_view
from scorpion._position.text import is_mostly_cards

_HEAD = 1 << 20
HELP = (
    "a deal number; a file of games or of one position, or - for stdin; "
    "or a position or deck on one line"
)


def read(argument: str, rules_text: str | None) -> Iterator[Entry]:
    """Yield the games that an argument names. A position becomes a game without moves."""
    rules = None if rules_text is None else Rules.parse(rules_text)
    return _entries(argument, rules)


def read_one(argument: str, rules_text: str | None, number: int | None) -> AnyGame:
    entry = inputs.pick_game(read(argument, rules_text), number)
    if isinstance(entry, sgn.BadGame):
        raise entry.error
    return entry


def _entries(argument: str, rules: Rules | None) -> Iterator[Entry]:
    is_file = os.path.exists(argument)
    is_pysol_number = re.fullmatch(DEAL_NUMBER, argument.strip()) and not is_file
    if re.fullmatch(r"\s*-?[0-9]+\s*", argument) or is_pysol_number:
        yield Game.new(read_deal_number(argument), rules or Rules())
    elif not is_file and (" / " in argument or _is_deck(argument)):
        yield Game(read_state_or_view(argument, rules))
    elif not is_file and re.fullmatch(r"[0-9][\w,]*", argument):
        raise ScorpionError(f"{quote(argument)} is not a file, and a deal number is digits alone")
    else:
        with (
            contextlib.nullcontext(sys.stdin.buffer)
            if argument == "-"
            else reading(argument) as file
        ):
            yield from _entries_in(file, rules)


def _entries_in(file: Any, rules: Rules | None) -> Iterator[Entry]:
    stream = io.BufferedReader(file, _HEAD)  # To look ahead, as a pipe cannot seek.
    try:
        head = stream.peek(_HEAD)
        text = "".join(decoded([head]))
        if len(head) < _HEAD and not re.search(r"(?i)\[\s*(deal|position)\b", text):
            yield Game(read_state_or_view(text, rules))
        else:
            yield from sgn.read(stream, strict=False, unknown_cards=True)
    finally:
        stream.detach()  # Or it would close standard input.


def _is_deck(argument: str) -> bool:
    # One word, such as "sa", is more likely a mistyped file name.
    return len(argument.replace(",", " ").split()) > 1 and is_mostly_cards(argument)
