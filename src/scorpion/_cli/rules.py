"""``scorpion rules``."""

from __future__ import annotations

import argparse
import textwrap

from scorpion import PRESETS, Rules
from scorpion._values.rules import FIELDS, MAX_CELLS, MAX_DECKS
from scorpion._values.rules_text import changes_from, option_text

SUMMARY = "list the presets and options, or spell out one set of rules"

# For an option that takes words, the meaning of each.
_MEANINGS: dict[str, str | dict[str, str]] = {
    "columns": "cards dealt to each column",
    "hidden": "face-down cards at each column's base",
    "build": {
        "suit": "a card goes on the next higher rank of its own suit",
        "alternate": "a card goes on the next higher rank of the other colour",
        "color": "a card goes on the next higher rank of its own colour",
        "rank": "a card goes on the next higher rank of any suit",
    },
    "empty": {
        "king": "only a King may go to an empty column",
        "any": "any card may go to an empty column",
        "none": "no card may go to an empty column",
    },
    "runs": {
        "auto": "a finished run leaves the table by itself",
        "manual": "a finished run leaves by a move, such as KH>F",
        "stay": "a finished run stays on the table",
    },
    "reserve": {
        "anytime": "the reserve is dealt once, when the player likes",
        "stuck": "the reserve is dealt once, when no progress move is left",
        "open": "the reserve lies face up, each card playable alone",
        "cells": "the spare cards start face up in the first cells",
        "refill": "an empty column takes three cards from the reserve",
    },
    "decks": f"decks shuffled together, from 1 to {MAX_DECKS}",
    "suits": {
        "4": "clubs, diamonds, hearts and spades",
        "2": "clubs become spades, and diamonds become hearts",
        "1": "all cards become spades",
    },
    "cells": f"free cells, which hold one card each, from 0 to {MAX_CELLS}",
    "wrap": {"no": "nothing goes on an Ace", "yes": "a King may go on an Ace"},
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rules", metavar="R", nargs="*", help="a preset and any changes")


def run(options: argparse.Namespace) -> int:
    if options.rules:
        rules = Rules.parse(" ".join(options.rules))
        print(rules)
        for key in FIELDS:
            value = option_text(rules, key)
            print(f"  {f'{key}={value}':28} {_values(key, rules)[value]}")
        return 0
    default = Rules()
    print("Presets")
    for name, preset in PRESETS.items():
        spelt = " ".join(changes_from(default, preset)) or "the defaults"
        print(textwrap.fill(spelt, 79, initial_indent=f"  {name:22} ", subsequent_indent=" " * 25))
    print("\nOptions, each default first")
    for key in FIELDS:
        for value, meaning in _values(key, default).items():
            print(f"  {f'{key}={value}':22} {meaning}")
    print("\nWrite a preset and then any changes: --rules 'wasp hidden=4 runs=stay'")
    return 0


def _values(key: str, rules: Rules) -> dict[str, str]:
    """Give each word of an option with its meaning, or else the value that the rules have."""
    meaning = _MEANINGS[key]
    return meaning if isinstance(meaning, dict) else {option_text(rules, key): meaning}
