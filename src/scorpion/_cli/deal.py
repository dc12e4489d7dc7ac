"""``scorpion deal``."""

from __future__ import annotations

import argparse

import scorpion
from scorpion._cli import inputs
from scorpion._position.dealing import read_deal_number

SUMMARY = "print a numbered deal as position text"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("number", metavar="N", help="the deal number, as in PySolFC")
    inputs.add_rules(parser)
    inputs.add_kind_of_deal(parser)
    parser.add_argument("--view", action="store_true", help="write ?? for the face-down cards")


def run(options: argparse.Namespace) -> int:
    rules = inputs.rules_of(options)
    number = read_deal_number(options.number)
    if options.winnable or options.difficulty:
        number = inputs.first_deal(number, rules, options.difficulty, options.winnable)
        print(f"# Deal {number}")
    state = scorpion.deal(number, rules)
    print(state.view() if options.view else state)
    return 0
