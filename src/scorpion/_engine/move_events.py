"""From the kernel's log of a move to its events."""

from __future__ import annotations

from scorpion._engine.encoding import COMPLETED, FACES, RESERVE, Table, cards_of, runs_of
from scorpion._engine.kernel import Log
from scorpion._values.events import Event, Place, Zone


def events_of(log: Log, before: Table, after: Table) -> tuple[Event, ...]:
    return tuple(
        Event(
            kind=kind,
            cards=cards_of(cards),
            source=_place(before, source, cards),
            target=_place(after, target, cards),
        )
        for kind, cards, source, target in log
    )


def _place(table: Table, pile: int, cards: bytes) -> Place:
    if pile == RESERVE:
        return Place(Zone.RESERVE, table[RESERVE].translate(FACES).index(cards))
    if pile == COMPLETED:
        return Place(Zone.COMPLETED, runs_of(table[COMPLETED].translate(FACES)).index(cards))
    return Place(Zone.COLUMN, pile)
