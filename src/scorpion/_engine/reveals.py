"""The cards that a move brings to light, and naming them on a table that does not know them."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import NamedTuple

from scorpion._base.errors import IllegalMoveError, Reason
from scorpion._base.wording import count
from scorpion._engine.encoding import COMPLETED, DOWN, FACES, Table, count_down
from scorpion._engine.kernel import Kernel, Log
from scorpion._engine.pack import unseen_cards
from scorpion._engine.short_forms import shortest_form
from scorpion._values.cards import CARDS, Card
from scorpion._values.events import EventKind, Zone
from scorpion._values.moves import Move


class Reveal(NamedTuple):
    """A face-down card that a move shows: where it lies before, and in which column after."""

    pile: int
    row: int
    column: int
    card: Card | None

    def named(self, table: Table, code: int) -> Table:
        """Return the table with a card written into this place, still face down."""
        pile = table[self.pile]
        pile = pile[: self.row] + bytes([code | DOWN]) + pile[self.row + 1 :]
        return (*table[: self.pile], pile, *table[self.pile + 1 :])


def reveals(kernel: Kernel, table: Table, move: Move) -> list[Reveal]:
    """List what a legal move shows, in the order of its events.

    Naming an unknown card can add to the list, as a dealt Ace does when it finishes a run.
    """
    log, dealt, found = Log(), itertools.count(), []
    kernel.after(table, move, log)
    for kind, _, (pile, _), column in log:
        if kind is EventKind.DEALT or kind is EventKind.TURNED_UP:
            row = next(dealt) if kind is EventKind.DEALT else count_down(table[pile]) - 1
            found.append(Reveal(pile, row, column, CARDS.get(FACES[table[pile][row]])))
    return found


def told(kernel: Kernel, table: Table, move: Move, cards: Sequence[Card], *, whole: bool) -> Table:
    """Write the cards that a legal move shows into the table. Known ones may be left out.

    Raises IllegalMoveError if they do not fit, or if ``whole`` is set and one is missing.
    """
    left, done, known, given = list(cards), 0, None, table
    while left and (ahead := reveals(kernel, table, move)[done:]):
        reveal, card, done = ahead[0], left[0], done + 1
        is_unseen = card._code in unseen_cards(kernel.pack, table)
        if reveal.card is None:
            if not is_unseen:
                why = _seen(kernel, given, card)
                if card._code in unseen_cards(kernel.pack, given):
                    why = "which this move has shown already"
                raise _wrong(move, reveal, card, f"cannot be {card}, {why}")
            table = reveal.named(table, left.pop(0)._code)
        elif len(left) > sum(other.card is None for other in ahead) or not is_unseen:
            # The card is not needed for a later place, so it may be meant for this one.
            if card == reveal.card:
                left.pop(0)
            else:
                known = known or (reveal, card)
    if left and known:
        raise _wrong(move, *known, f"is {known[0].card}, not {known[1]}")
    shown = reveals(kernel, table, move)
    if left:
        what = f"only {count(len(shown), 'card')}, in {_columns(shown)}" if shown else "no card"
        problem = f"{shortest_form(kernel, table, move)} shows {what}; leave out {left[0]}"
        raise IllegalMoveError(problem, move, Reason.WRONG_CARD, (left[0],))
    if whole and (unknown := [reveal for reveal in shown if reveal.card is None]):
        typed = "+".join(map(str, [shortest_form(kernel, table, move), *cards]))
        what, which = ("a card", "it") if len(unknown) == 1 else ("cards", "each")
        problem = (
            f"{typed} does not name {what} that it shows, in {_columns(unknown)}; "
            f"write {which} after a +, as in {typed}{'+CARD' * len(unknown)}"
        )
        raise IllegalMoveError(problem, move, Reason.CARD_NOT_NAMED)
    return table


def _wrong(move: Move, reveal: Reveal, card: Card, problem: str) -> IllegalMoveError:
    message = f"the card that shows in column {reveal.column + 1} {problem}"
    cards = (card,) if reveal.card is None else (reveal.card, card)
    return IllegalMoveError(message, move, Reason.WRONG_CARD, cards)


def _columns(shown: list[Reveal]) -> str:
    *others, last = dict.fromkeys(str(reveal.column + 1) for reveal in shown)
    return f"columns {', '.join(others)} and {last}" if others else f"column {last}"


def _seen(kernel: Kernel, table: Table, card: Card) -> str:
    """Say where the copies of a card are, given that none is unseen."""
    places = []
    for index, pile in enumerate(table[:COMPLETED]):
        if card._code in pile.translate(FACES):
            place = kernel.place_of(index, 0)
            is_reserve = place.zone is Zone.RESERVE
            where = "the reserve" if is_reserve else f"{place.zone} {place.index + 1}"
            places.append(f"in {where}" if card._code in pile else f"face down in {where}")
    if card._code in table[COMPLETED].translate(FACES):
        places.append("in a completed run")
    if not places:
        return "which is not in this game"
    return f"which was already seen and is {' and '.join(places)}"
