"""From the kernel's log of a move to its events."""

from __future__ import annotations

import itertools

from scorpion._engine.encoding import COMPLETED, FACES, Table, cards_of, runs_of
from scorpion._engine.kernel import Kernel, Log
from scorpion._engine.pack import slot_for
from scorpion._values.events import Event, EventKind, Place, Zone


def events_of(kernel: Kernel, log: Log, before: Table, after: Table) -> tuple[Event, ...]:
    events, dealt = [], itertools.count()
    runs, gone = (runs_of(table[COMPLETED].translate(FACES)) for table in (after, before))
    for kind, cards, (source, row), pile in log:
        if pile == COMPLETED:
            # A run goes after any identical runs.
            target = Place(Zone.COMPLETED, runs.index(cards) + gone.count(cards))
            slot = slot_for(kernel.pack, cards, gone)
            gone.append(cards)
        else:
            target, slot = kernel.place_of(pile, 0), None
        start = kernel.place_of(source, next(dealt) if kind is EventKind.DEALT else row)
        events.append(
            Event(kind=kind, cards=cards_of(cards), source=start, target=target, slot=slot)
        )
    return tuple(events)
