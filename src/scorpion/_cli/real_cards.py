"""Asking a player for the cards of a game that is played elsewhere, and correcting them."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from scorpion import (
    Card,
    Column,
    Cursor,
    Game,
    Reserve,
    Rules,
    ScorpionError,
    State,
    View,
    Zone,
)
from scorpion._base.wording import count, quote
from scorpion._cli import console
from scorpion._engine.pack import pack_of
from scorpion._values.cards import CARDS
from scorpion._values.move_text import ShortMove, find_move
from scorpion._values.rules import spare_cards

_FIX_FORM = "name the card as you typed it and then the right one, as in: fix 3C 3D"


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
    print("Type undo to go back a line, or quit.")
    piles: dict[str, list[Card]] = {}
    while len(piles) < len(names):
        name = names[len(piles)]
        line = console.ask(f"{name} ({count(sizes[name], 'face-up card')}): ")
        if line is None:
            return None
        try:
            if line.lower() in ("undo", "u"):
                piles = dict(list(piles.items())[:-1])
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
    piles = {**earlier, "this line": cards}
    for card in cards:
        if card not in pack:
            raise ScorpionError(f"there is no {card} in this game")
        if sum(pile.count(card) for pile in piles.values()) > pack.count(card):
            places = " and ".join(name.lower() for name, pile in piles.items() if card in pile)
            has = f"the game has only {pack.count(card)}"
            raise ScorpionError(f"{card} is typed too often, in {places}; {has}")
    return cards


def corrected(cursor: Cursor[Any], words: list[str]) -> Cursor[Any]:
    """Replace a mistyped card from the start of the game, and make the same moves again.

    If the right card has been typed too, the two change places. ``3C@2`` names one of twins.
    """
    game, now = cursor.game, cursor.state
    if game.deal_number is not None:
        raise ScorpionError("the cards of a numbered deal cannot be changed")
    copies = [_copy_named(word) for word in words]
    if len(copies) != 2 or copies[0].card == copies[1].card:
        raise ScorpionError(_FIX_FORM)
    old, new = copies
    found: list[Cursor[Any]] = []
    failure = ScorpionError(f"no {words[0].upper()} has been typed in this game")
    for start in _corrected_starts(game.start, old.card, new.card):
        try:
            played = _replayed(cursor.played, start)
        except ScorpionError as error:
            failure = error
            continue
        if all(_is_copy(copy, now, played.final) for copy in (old, new)):
            found.append(Cursor(played))
            with contextlib.suppress(ScorpionError):  # The moves to redo may no longer fit.
                found[-1] = Cursor(_replayed(game, start), cursor.ply)
    if not found:
        raise failure
    if len(found) > 1:
        form = f"fix {old.card}@2 {new.card}, or {old.card}@2:4 for the fourth card from its end"
        raise ScorpionError(f"there is more than one such card; add its column, as in {form}")
    return found[0]


def _copy_named(word: str) -> ShortMove:
    copy = find_move(word)
    if not isinstance(copy, ShortMove) or copy.onto:
        raise ScorpionError(f"{quote(word)} is not a card; {_FIX_FORM}")
    return copy


def _corrected_starts(start: State | View, old: Card, new: Card) -> Iterator[State | View]:
    text = str(start)
    is_unseen = isinstance(start, View) and new in start.unseen
    if not is_unseen and str(new) not in text:
        raise ScorpionError(f"there is no {new} in this game")
    for at in [found.start() for found in re.finditer(str(old), text)]:
        changed = f"{text[:at]}{new}{text[at + 2 :]}"
        if is_unseen:
            yield start.parse(changed)
        for other in () if is_unseen else re.finditer(str(new), text):
            yield start.parse(f"{changed[: other.start()]}{old}{changed[other.end() :]}")


def _replayed(game: Game[Any], start: State | View) -> Game[Any]:
    """Make each move between the same places, whichever card now leads it."""
    fresh = Game(start)
    for number, (before, move) in enumerate(zip(game.states(), game.moves, strict=False), 1):
        first, *_ = before.step(move)[1]
        try:
            fresh = fresh.play(
                fresh.final.move_from_drag(first.source, len(first.cards), first.target)
            )
        except ScorpionError as error:
            problem = f"then move {number}, {before._short_text(move)}, cannot be played: {error}"
            raise ScorpionError(f"{problem}. Undo that move first") from None
    return attrs.evolve(game, start=start, moves=fresh.moves)


def _is_copy(copy: ShortMove, before: State | View, after: State | View) -> bool:
    """Tell whether the copy that the player pointed at is the one that was changed."""
    if copy.source is None:
        return True

    def pile(position: State | View, zone: Zone, index: int) -> list[Card | None]:
        if zone is Zone.COLUMN:
            return [card for c in position.columns[index : index + 1] for card in c.down + c.up]
        return [*(position.cells if zone is Zone.CELL else position.reserve)[index : index + 1]]

    was, now = (pile(each, copy.source.zone, copy.source.index) for each in (before, after))
    pairs = enumerate(zip(reversed(was), reversed(now), strict=False), 1)
    return any(old == copy.card != new and copy.depth in (None, at) for at, (old, new) in pairs)
