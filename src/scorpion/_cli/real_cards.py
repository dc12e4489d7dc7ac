"""Asking a player for the opening of a game that is played elsewhere."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence

from scorpion import (
    Card,
    Column,
    Reserve,
    Rules,
    ScorpionError,
    View,
)
from scorpion._base.wording import count
from scorpion._cli import console
from scorpion._cli.corrections import copies_named, not_typed, which_copy
from scorpion._engine.pack import pack_of
from scorpion._values.cards import CARDS
from scorpion._values.rules import spare_cards


def read_cards(line: str) -> list[Card]:
    return [Card.parse(word) for word in re.findall(r"[^\s,+]+", line)]


def ask_opening(rules: Rules) -> View | None:
    """Ask for the face-up cards of a new deal, a pile at a time. None means the player left."""
    sizes = {
        f"Column {number}": size - down
        for number, (size, down) in enumerate(zip(rules.columns, rules.hidden, strict=True), 1)
    }
    sizes["The cells"] = spare_cards(rules) if rules.reserve is Reserve.CELLS else 0
    sizes["The reserve"] = rules.reserve_size if rules.reserve is Reserve.OPEN else 0
    names, pack = [name for name, size in sizes.items() if size], [CARDS[c] for c in pack_of(rules)]
    print("Type each column's face-up cards, the covered ones first, as in: 5H 8H 9D TH.")
    print("Type undo to go back a line, fix 3C 3D to correct a card, or quit.")
    piles: dict[str, list[Card]] = {}
    while len(piles) < len(names):
        name = names[len(piles)]
        line = console.ask(f"{name} ({count(sizes[name], 'face-up card')}): ")
        if line is None:
            return None
        try:
            if line.lower() in ("undo", "u"):
                piles = dict(list(piles.items())[:-1])
            elif line.lower().startswith("fix"):
                piles = _fixed_piles(piles, line.split()[1:], pack)
            else:
                piles[name] = _checked_pile(line, sizes[name], piles, pack)
        except ScorpionError as error:
            print(f"{console.problem_of(error)}.")
    columns: list[Column[Card | None]] = [
        Column([None] * hidden, piles.get(f"Column {number}", []))
        for number, hidden in enumerate(rules.hidden, 1)
    ]
    reserve: Sequence[Card | None] = piles.get("The reserve") or [None] * rules.reserve_size
    return View(rules, columns, reserve, cells=piles.get("The cells", []))


def _checked_pile(
    line: str, size: int, earlier: dict[str, list[Card]], pack: list[Card]
) -> list[Card]:
    cards = read_cards(re.sub(r"\?\?|##", " ", line))
    if len(cards) != size:
        raise ScorpionError(f"that is {count(len(cards), 'card')}, not {size}; type the line again")
    _check_copies({**earlier, "this line": cards}, pack)
    return cards


def _fixed_piles(
    piles: dict[str, list[Card]], words: list[str], pack: list[Card]
) -> dict[str, list[Card]]:
    old, new = copies_named(words)
    places = [
        (name, row)
        for name, pile in piles.items()
        for row, card in enumerate(pile)
        if card == old.card
        and (old.source is None or name == f"Column {old.source.index + 1}")
        and old.depth in (None, len(pile) - row)
    ]
    if len(places) != 1:
        raise which_copy(old.card, new.card) if places else not_typed(words[0])
    (name, row), *_ = places
    fixed = {**piles, name: [*piles[name][:row], new.card, *piles[name][row + 1 :]]}
    _check_copies(fixed, pack)
    print(f"{name} is now {' '.join(map(console.card_name, fixed[name]))}.")
    return fixed


def _check_copies(piles: dict[str, list[Card]], pack: list[Card]) -> None:
    for card in itertools.chain(*piles.values()):
        if card not in pack:
            raise ScorpionError(f"there is no {console.card_name(card)} in this game")
        if sum(pile.count(card) for pile in piles.values()) > pack.count(card):
            places = " and ".join(name.lower() for name, pile in piles.items() if card in pile)
            name, has = console.card_name(card), f"the game has only {pack.count(card)}"
            raise ScorpionError(f"{name} is typed too often, in {places}; {has}")
