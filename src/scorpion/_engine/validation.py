"""The one check that a table from outside could stand in a game."""

from __future__ import annotations

from collections.abc import Sequence

from scorpion._base.errors import ScorpionError
from scorpion._base.wording import count
from scorpion._engine.encoding import (
    AS_GONE,
    BACKS,
    COMPLETED,
    DOWN,
    FACES,
    RESERVE,
    UNSEEN,
    Table,
    count_down,
)
from scorpion._engine.kernel import Kernel
from scorpion._values.cards import CARDS, names
from scorpion._values.rules import Reserve, Runs


class PileError(ScorpionError):
    """An impossible position. It knows the pile at fault, so that a reader can point to it."""

    def __init__(self, problem: str, pile: int) -> None:
        super().__init__(problem)
        self.pile = pile


def checked_table(
    kernel: Kernel, columns: Sequence[bytes], reserve: bytes, runs: Sequence[bytes], *, view: bool
) -> Table:
    """Put a table together. A view has UNSEEN for just the cards that a state hides."""
    if len(columns) != kernel.width:
        raise PileError(
            f"'{kernel.rules}' has {count(kernel.width, 'column')}, "
            f"but this position has {len(columns)}",
            min(kernel.width, len(columns) - 1),
        )
    if kernel.rules.reserve is not Reserve.OPEN:
        reserve = reserve.translate(BACKS)
    elif count_down(reserve):
        raise PileError("an open reserve has no face-down cards", RESERVE)
    table = (*columns, reserve, b"".join(sorted(runs)).translate(AS_GONE))
    for index in (*range(kernel.width), RESERVE):
        _check_knowledge(table[index], index, view)
    _check_runs(kernel, runs)
    _check_deck(kernel, table)
    _check_reserve(kernel, reserve)
    for index, column in enumerate(columns):
        _check_column(kernel, column, index)
    return table


def check_each_card_once(faces: bytes, unknowns: int = 0) -> None:
    missing = bytes(code for code in CARDS if code not in faces)
    doubled = bytes(code for code in CARDS if faces.count(code) > 1)
    faults = [f"doubled: {names(doubled)}"] if doubled else []
    if not unknowns and missing:
        faults.insert(0, f"missing: {names(missing)}")
    elif len(missing) != unknowns:
        faults.append(f"{count(unknowns, 'unknown card')} for {len(missing)} not in sight")
        faults += [f"not in sight: {names(missing)}"] if missing else []
    if faults:
        raise ScorpionError(f"each card must be there once; {'; '.join(faults)}")


def _check_knowledge(pile: bytes, index: int, view: bool) -> None:
    if view and count_down(pile) > pile.count(UNSEEN):
        raise PileError("a view cannot name a face-down card; write ?? for it", index)
    if not view and UNSEEN in pile:
        raise PileError("every card must be named here; a position with ?? is a View", index)


def _check_deck(kernel: Kernel, table: Table) -> None:
    cards = b"".join(table)
    faces = cards.translate(FACES, bytes([UNSEEN]))
    try:
        check_each_card_once(faces, cards.count(UNSEEN))
    except ScorpionError as error:
        doubled = {code for code in CARDS if faces.count(code) > 1}
        holders = [
            i for i, pile in enumerate(table[:RESERVE]) if doubled & {*pile.translate(FACES)}
        ]
        problem = str(error)
        if not table[RESERVE] and len(CARDS) - len(cards) == kernel.rules.reserve_size > 0:
            problem += "; is the reserve left out?"
        raise PileError(problem, holders[-1] if holders else 0) from None


def _check_runs(kernel: Kernel, runs: Sequence[bytes]) -> None:
    if runs and kernel.rules.runs is Runs.STAY:
        raise PileError("under runs=stay no run leaves the table", COMPLETED)
    for run in runs:
        if not kernel.is_whole_run(run):
            raise PileError(
                f"{names(run[:14])} is not a run, King to Ace under build={kernel.rules.build}",
                COMPLETED,
            )


def _check_reserve(kernel: Kernel, reserve: bytes) -> None:
    size = kernel.rules.reserve_size
    if kernel.rules.reserve is Reserve.OPEN:
        fits, allowed = len(reserve) <= size, f"at most {size}"
    else:
        fits, allowed = len(reserve) in (0, size), f"{size}, or none once it is dealt"
    if not fits:
        cards = count(len(reserve), "card")
        raise PileError(
            f"the reserve has {cards}; under '{kernel.rules}' it has {allowed}", RESERVE
        )


def _check_column(kernel: Kernel, column: bytes, index: int) -> None:
    down, most = count_down(column), kernel.rules.hidden[index]
    if count_down(column[:down]) != down:
        fault = "has a face-down card over a face-up one"
    elif column and column[-1] & DOWN:
        fault = "ends in a face-down card, which would have turned up"
    elif down > most:
        fault = f"has {count(down, 'face-down card')}, but '{kernel.rules}' hides {most} there"
    elif kernel.rules.runs is Runs.AUTO and kernel.ends_in_run(column):
        fault = "ends in a finished run, which would have left the table"
    else:
        return
    raise PileError(f"column {index + 1} {fault}", index)
