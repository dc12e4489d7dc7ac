"""``scorpion deal``."""

from __future__ import annotations

import argparse

import scorpion
from scorpion._cli import inputs

SUMMARY = "print a numbered deal as position text"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("number", metavar="N", help="the deal number, as in PySolFC")
    inputs.add_rules(parser)
    parser.add_argument("--view", action="store_true", help="write ?? for the face-down cards")


def run(options: argparse.Namespace) -> int:
    rules = "scorpion" if options.rules is None else options.rules
    state = scorpion.deal(inputs.read_deal_number(options.number), rules)
    print(state.view() if options.view else state)
    return 0
