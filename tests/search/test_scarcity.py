"""The count of shared targets, on positions small enough to search in full."""

import pytest
from support import position
from unpruned import winnable_positions

from scorpion import State
from scorpion._search.graph import graph_of

ONE_SPARE = "two-suit columns=13,13,13,12 hidden=0 empty=none"
TWO_SPARE = "two-suit columns=17,17,16 hidden=0 empty=none"
NARROW_WINS = {
    "the last target lies face down under a card that needs the other": position(
        "<2H> AH", "KH..3H", "KH..2H", "AH", rules="two-suit empty=none"
    ),
    "the last target waits in an open reserve": position(
        "KH..3H", "KH..2H", "AH", "AH", reserve="2H", rules=f"{ONE_SPARE} reserve=open"
    ),
    "the deal plays a card that is never lifted": position(
        "KH..2H", "KH..3H", "AH", reserve="AH 2H", rules=TWO_SPARE
    ),
}


def test_it_proves_a_loss_that_the_deadlock_test_misses():
    state = position(
        "7H..5H",
        "KH..5H JH..8H QH 4H..2H 4H..AH KH AH",
        rules="two-suit columns=26,25 hidden=4,4 empty=none wrap=yes",
    )
    graph = graph_of(state._kernel)
    assert not winnable_positions(state, 1000)[state._table]
    assert not graph.deadlock(state._table)
    assert graph.shortage(state._table)


@pytest.mark.parametrize("state", NARROW_WINS.values(), ids=NARROW_WINS)
def test_it_condemns_no_position_that_can_be_won(state):
    kernel, known = state._kernel, winnable_positions(state, 3000)
    assert known[state._table]
    for table in [table for table in known if known[table]][:40]:
        assert not graph_of(kernel).shortage(table), str(State._of(kernel, table))
