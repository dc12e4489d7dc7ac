"""Warnings about ignored text in a game that its author may have meant to have an effect.

A game gets at most one warning of each kind, at the first place.
"""

from __future__ import annotations

import re

from scorpion._base.errors import IllegalMoveError, NotationWarning, warn_caller
from scorpion._base.typed_text import trim
from scorpion._base.wording import quote
from scorpion._parsing.ignored import changes, names_rules
from scorpion._position.state import State
from scorpion._values.move_text import ARROW, find_move
from scorpion._values.rules import Rules
from scorpion.sgn._header import Header
from scorpion.sgn._splitting import GameText
from scorpion.sgn._tokens import Placed, is_move_or_end, tokens, without_shown

_SIGN_AND_NUMBER = re.compile(r"[;#%]\s*+(?:[0-9]++:?(?=\s))?")
_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n")
_WRITTEN_LAST = (["Rules", "Deal", "Result"], ["Rules", "Position", "Result"])


def warn(doubt: Placed, source: GameText, number: int) -> None:
    warn_caller(NotationWarning(doubt.text, *source.locate(doubt.offset), number))


def missed_rules(header: Header, rules: Rules) -> Placed | None:
    """Find text before the moves that names rules other than those that the game uses."""
    if list(header.tags)[-3:] in _WRITTEN_LAST:
        return None  # As the library writes it, so any other tag is one of Game.tags.
    unnamed = not header.has_rules()
    suspects = [line for line in header.passed if unnamed and names_rules(line.text)]
    for name, value in header.other_tags.items():
        free = unnamed or (name.lower() in ("variant", "preset") and rules == Rules())
        if changes(rules, name, value) or (free and names_rules(f"{name} {value}")):
            suspects.append(Placed(f'[{name} "{value}"]', header.tag_start(name)))
    if not suspects:
        return None
    text, offset = min(suspects, key=lambda suspect: suspect.offset)
    problem = f"{quote(trim(text))} does not set the rules, so the game is played as '{rules}'"
    return Placed(f'{problem}; name them all in one tag, as in [Rules "wasp runs=stay"]', offset)


def missed_move(line: Placed, state: State) -> Placed | None:
    """Find a legal move at the start of a line that follows ``;``, ``#`` or ``%``."""
    bare = _SIGN_AND_NUMBER.sub(lambda found: " " * len(found[0]), line.text[:200])
    words = [token for token in tokens(bare, 0) if token[1]]
    if not words or find_move(without_shown(words[0][1])) is None:
        return None
    # Prose may well start with "deal" or a card.
    if not re.search(ARROW, words[0][1]) and not all(is_move_or_end(word[1]) for word in words):
        return None
    try:
        move = state.check_move(without_shown(words[0][1]))
    except IllegalMoveError:
        return None
    sign = line.text[0]
    problem = f"{move} is not played, because the rest of a line after {sign} is ignored"
    advice = f"remove the {sign}, or put a comment in braces"
    return Placed(f"{problem}; {advice}", line.offset + words[0].start(1))


def tag_of_game_above(header: Header, source: GameText, above: GameText) -> Placed | None:
    """Find a first tag that stands nearer to the game above than to its own, or ends that game."""
    first = next(iter(header.tags))
    start = header.tags.get("Deal") or header.tags.get("Position")
    if start is None or first in ("Deal", "Position") or header.has_title:
        return None
    gap_below = _BLANK_LINE.search(source.text, source.first_tag, start.offset) is not None
    if not gap_below and first != "Result":
        return None
    gap_above = source.line - above.locate(len(above.text.rstrip()))[0] > 1
    if gap_above == gap_below:
        is_misplaced = first == "Result" and not re.search(r"(?i)\[\s*+result\b", above.text)
    else:
        is_misplaced = gap_below
    if not is_misplaced:
        return None
    problem = f"the tag {first} counts for this game, not for the one above it"
    return Placed(f"{problem}; a game's tags go before its moves", source.first_tag)
