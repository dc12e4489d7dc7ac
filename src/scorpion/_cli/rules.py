"""``scorpion rules``."""

from __future__ import annotations

import argparse

from scorpion import PRESETS, Build, Empty, Reserve, Rules, Runs
from scorpion._values.rules import OPTIONS
from scorpion._values.rules_text import changes_from, option_text

SUMMARY = "list the presets and options, or spell out one set of rules"

_MEANINGS = {
    "columns": "cards dealt to each column",
    "hidden": "face-down cards at each column's base",
    Build.SUIT: "a card goes on the next higher rank of its own suit",
    Build.ALTERNATE: "a card goes on the next higher rank of the other colour",
    Empty.KING: "only a King may go to an empty column",
    Empty.ANY: "any card may go to an empty column",
    Runs.AUTO: "a finished run leaves the table by itself",
    Runs.MANUAL: "a finished run leaves by a move, such as KH>F",
    Runs.STAY: "a finished run stays on the table",
    Reserve.ANYTIME: "the reserve is dealt once, when the player likes",
    Reserve.STUCK: "the reserve is dealt once, when no progress move is left",
    Reserve.OPEN: "the reserve lies face up, each card playable alone",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rules", metavar="R", nargs="*", help="a preset and any changes")


def run(options: argparse.Namespace) -> int:
    if options.rules:
        rules = Rules.parse(" ".join(options.rules))
        print(rules)
        for key in OPTIONS:
            meaning = _MEANINGS.get(key) or _MEANINGS[getattr(rules, key)]
            print(f"  {f'{key}={option_text(rules, key)}':28} {meaning}")
        return 0
    default = Rules()
    print("Presets")
    for name, preset in PRESETS.items():
        spelt = " ".join(changes_from(default, preset))
        print(f"  {name:22} {spelt or 'the defaults'}")
    print("\nOptions, each default first")
    for word, meaning in _MEANINGS.items():
        key = word if word in OPTIONS else type(word).__name__.lower()
        print(f"  {f'{key}={option_text(default, key) if word in OPTIONS else word}':22} {meaning}")
    print("\nWrite a preset and then any changes: --rules 'wasp hidden=4 runs=stay'")
    return 0
