import pytest
from support import position

import scorpion
from scorpion import solver

FOUR_THAT_STAY = "columns=13,13,13,13 hidden=0 runs=stay"


@pytest.mark.parametrize(
    ("state", "explanation"),
    [
        (
            position("<KH> QH..2H", "AH"),
            "the QH can never be played: the KH lies face down beneath it",
        ),
        (
            scorpion.deal(7),
            "the QC can never be played: the KC lies under the JH; "
            "the JH can never be played: the QH lies under the QC",
        ),
        (
            position("KH..3H AH 2H"),
            "the AH can never be played: the 2H lies above it; "
            "the 2H can never be played: the 3H lies under the AH",
        ),
        (
            position("KS..3S KH..AH", "2S AS", "KD..AD", "KC..AC", rules=FOUR_THAT_STAY),
            "the 2S can never be played: the 3S lies under the KH; "
            "the KH can never be played: no column will be empty for it, and runs never leave",
        ),
        (
            scorpion.deal(8, "wasp"),
            "the 3C can never be played: it lies face down under the KS; the KS can never be "
            "played: no column will be empty for it, and its run cannot be finished; no column "
            "will be empty for any of them",
        ),
    ],
)
def test_a_deadlock_is_explained_in_cards(state, explanation):
    assert solver.solve(state).explanation == explanation
