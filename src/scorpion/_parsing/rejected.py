"""Reject titles and tags that look like rules or moves, as ignoring them would change the game.

A file that opened once must always open, so this file knows only the words of the first release.
A new preset, option or kind of move must not make it reject more.
"""

from __future__ import annotations

import re

from scorpion._base.errors import ScorpionError
from scorpion._base.typed_text import require_text
from scorpion._values.move_text import MOVE_NUMBER, SPOKEN, WORD, find_move
from scorpion._values.presets import FIRST_PRESETS, is_in_first_release
from scorpion._values.rules import Rules
from scorpion._values.rules_text import read_rules

_OPTIONS = ("columns", "hidden", "build", "empty", "runs", "reserve")
_LETTERS_OF_RULES = re.compile(
    rf"({'|'.join(FIRST_PRESETS).replace('-', '')})?(({'|'.join(_OPTIONS)}).*)?"
)


def one_typo_apart(word: str, key: str) -> bool:
    """Return whether one letter added, dropped, changed or swapped turns a word into a key."""
    word, key = word.lower(), key.lower()
    at = next((i for i, (a, b) in enumerate(zip(word, key, strict=False)) if a != b), None)
    if at is None:
        return abs(len(word) - len(key)) == 1
    word, key = word[at:], key[at:]
    swapped = word[1::-1] + word[2:]
    return key in (word[1:], swapped) or key[1:] in (word, word[1:])


def read_as_rules(text: str) -> Rules | None:
    try:
        typed = require_text(text[:200], "rules")
        if not _LETTERS_OF_RULES.fullmatch(re.sub("[^a-z]+", "", typed.lower())):
            return None  # Most text is not rules, and building that error message is slow.
        rules = read_rules(typed, presets=tuple(FIRST_PRESETS), options=_OPTIONS)
    except ScorpionError:
        return None
    return rules if is_in_first_release(rules) else None


def hints_at_rules(name: str, value: str) -> bool:
    """Return whether a tag, or a title's first word and the rest, tries to set the rules."""
    name = name.lower()
    if name in ("variant", "preset", "game"):
        return read_as_rules(value) not in (None, FIRST_PRESETS["scorpion"])
    if name in _OPTIONS:
        return read_as_rules(f"{name}={value}") is not None
    return re.fullmatch(r"rule[sz]?[_-]?(set)?", name) is not None or (
        one_typo_apart(name, "rules") and read_as_rules(value) is not None
    )


def title_hints_at_rules(line: str) -> bool:
    sets_an_option = re.search(rf"(?i)\b({'|'.join(_OPTIONS)}) ?=", line)
    return bool(sets_an_option) or hints_at_rules("preset", line) or hints_at_rules(*as_tag(line))


def as_tag(line: str) -> tuple[str, str]:
    """Split a line into its first word and the rest."""
    found = re.match(r"""\W*+(\w*+)[\s:="“]*+(.*)""", line)
    assert found
    return found[1], found[2].strip(' "”)')


def is_first_release_move(word: str) -> bool:
    return find_move(word) is not None and not re.search(rf"(?i)@|cell|^{SPOKEN}$", word)


def reads_as_moves(line: str) -> bool:
    """Return whether a line is moves, perhaps with a typo among them, and not a title."""
    bare = re.sub(rf"\$[0-9]+|(?<![\w>]){MOVE_NUMBER}(?=\s*\w)|;.*", " ", line[:1000])
    words = [w for w in re.findall(WORD, bare) if w.lower() not in ("won", "lost", "resigned")]
    moves = [word for word in words if is_first_release_move(word)]
    in_full = any(not word.isalnum() for word in moves)
    return bool(moves) and (len(moves) == len(words) or (in_full and 2 * len(moves) >= len(words)))
