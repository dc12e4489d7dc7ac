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
        (
            position("KS..AS KH..AH", "KD..AD", "KC..AC", rules=f"{FOUR_THAT_STAY} empty=none"),
            "the KH can never be played: no card may go to an empty column, and runs never leave",
        ),
        (
            position("KH..7H 5H..AH", reserve="6H", rules="columns=51 hidden=0 reserve=refill"),
            "the 6H can never be played: no column will be emptied for its refill",
        ),
        (
            position("QH..2H KH AH", rules="columns=52 hidden=0 wrap=yes"),
            "the AH can never be played: the 2H lies under the KH; the KH can never be played: "
            "the AH lies above it, and no column will be empty for it, and its run cannot be "
            "finished",
        ),
        (
            position("KH..7H 5H..AH", cells="6H", rules="columns=52 hidden=0 cells=1"),
            "the 5H can never be played: the 6H is in a cell; the 6H can never be played: the 7H "
            "lies under the 5H; none of them can get from a column to a cell",
        ),
        (
            position("KS..3S AS 2S KS..3S AS 2S", rules="columns=52 hidden=0 suits=1"),
            "the AS in row 12 of column 1 can never be played: the 2S in row 13 of column 1 lies "
            "above it, and the 2S in row 26 of column 1 lies above it, and stays there unless the"
            " 2S in row 13 of column 1, the KS in row 14 of column 1, the QS in row 15 of column "
            "1, the JS in row 16 of column 1, the TS in row 17 of column 1, the 9S in row 18 of "
            "column 1, the 8S in row 19 of column 1, the 7S in row 20 of column 1, the 6S in row "
            "21 of column 1, the 5S in row 22 of column 1, the 4S in row 23 of column 1, the 3S "
            "in row 24 of column 1, the AS in row 25 of column 1 or the 2S in row 26 of column 1 "
            "is played; the 2S in row 13 of column 1 can never be played: the 3S in row 11 of "
            "column 1 lies under the AS in row 12 of column 1, and the 3S in row 24 of column 1 "
            "lies above it, and stays there unless the KS in row 14 of column 1, the QS in row 15"
            " of column 1, the JS in row 16 of column 1, the TS in row 17 of column 1, the 9S in "
            "row 18 of column 1, the 8S in row 19 of column 1, the 7S in row 20 of column 1, the "
            "6S in row 21 of column 1, the 5S in row 22 of column 1, the 4S in row 23 of column 1"
            " or the 3S in row 24 of column 1 is played; the KS in row 14 of column 1 can never "
            "be played: no column will be empty for it, and its run cannot be finished; the QS in"
            " row 15 of column 1 can never be played: the KS in row 1 of column 1 lies under the "
            "QS in row 2 of column 1, and it is on the KS in row 14 of column 1; the JS in row 16"
            " of column 1 can never be played: the QS in row 2 of column 1 lies under the JS in "
            "row 3 of column 1, and it is on the QS in row 15 of column 1; the TS in row 17 of "
            "column 1 can never be played: the JS in row 3 of column 1 lies under the TS in row 4"
            " of column 1, and it is on the JS in row 16 of column 1; the 9S in row 18 of column "
            "1 can never be played: the TS in row 4 of column 1 lies under the 9S in row 5 of "
            "column 1, and it is on the TS in row 17 of column 1; the 8S in row 19 of column 1 "
            "can never be played: the 9S in row 5 of column 1 lies under the 8S in row 6 of "
            "column 1, and it is on the 9S in row 18 of column 1; the 7S in row 20 of column 1 "
            "can never be played: the 8S in row 6 of column 1 lies under the 7S in row 7 of "
            "column 1, and it is on the 8S in row 19 of column 1; the 6S in row 21 of column 1 "
            "can never be played: the 7S in row 7 of column 1 lies under the 6S in row 8 of "
            "column 1, and it is on the 7S in row 20 of column 1; the 5S in row 22 of column 1 "
            "can never be played: the 6S in row 8 of column 1 lies under the 5S in row 9 of "
            "column 1, and it is on the 6S in row 21 of column 1; the 4S in row 23 of column 1 "
            "can never be played: the 5S in row 9 of column 1 lies under the 4S in row 10 of "
            "column 1, and it is on the 5S in row 22 of column 1; the 3S in row 24 of column 1 "
            "can never be played: the 4S in row 10 of column 1 lies under the 3S in row 11 of "
            "column 1, and it is on the 4S in row 23 of column 1; the AS in row 25 of column 1 "
            "can never be played: the 2S in row 13 of column 1 lies under the KS in row 14 of "
            "column 1, and the 2S in row 26 of column 1 lies above it; the 2S in row 26 of column"
            " 1 can never be played: the 3S in row 11 of column 1 lies under the AS in row 12 of "
            "column 1, and the 3S in row 24 of column 1 lies under the AS in row 25 of column 1; "
            "the QS in row 2 of column 1 can never be played: it is on the KS in row 1 of column "
            "1, and the KS in row 14 of column 1 lies above it, and stays there unless the JS in "
            "row 3 of column 1, the TS in row 4 of column 1, the 9S in row 5 of column 1, the 8S "
            "in row 6 of column 1, the 7S in row 7 of column 1, the 6S in row 8 of column 1, the "
            "5S in row 9 of column 1, the 4S in row 10 of column 1, the 3S in row 11 of column 1,"
            " the AS in row 12 of column 1, the 2S in row 13 of column 1 or the KS in row 14 of "
            "column 1 is played; the JS in row 3 of column 1 can never be played: it is on the QS"
            " in row 2 of column 1, and the QS in row 15 of column 1 lies above it, and stays "
            "there unless the TS in row 4 of column 1, the 9S in row 5 of column 1, the 8S in row"
            " 6 of column 1, the 7S in row 7 of column 1, the 6S in row 8 of column 1, the 5S in "
            "row 9 of column 1, the 4S in row 10 of column 1, the 3S in row 11 of column 1, the "
            "AS in row 12 of column 1, the 2S in row 13 of column 1, the KS in row 14 of column 1"
            " or the QS in row 15 of column 1 is played; the TS in row 4 of column 1 can never be"
            " played: it is on the JS in row 3 of column 1, and the JS in row 16 of column 1 lies"
            " above it, and stays there unless the 9S in row 5 of column 1, the 8S in row 6 of "
            "column 1, the 7S in row 7 of column 1, the 6S in row 8 of column 1, the 5S in row 9 "
            "of column 1, the 4S in row 10 of column 1, the 3S in row 11 of column 1, the AS in "
            "row 12 of column 1, the 2S in row 13 of column 1, the KS in row 14 of column 1, the "
            "QS in row 15 of column 1 or the JS in row 16 of column 1 is played; the 9S in row 5 "
            "of column 1 can never be played: it is on the TS in row 4 of column 1, and the TS in"
            " row 17 of column 1 lies above it, and stays there unless the 8S in row 6 of column "
            "1, the 7S in row 7 of column 1, the 6S in row 8 of column 1, the 5S in row 9 of "
            "column 1, the 4S in row 10 of column 1, the 3S in row 11 of column 1, the AS in row "
            "12 of column 1, the 2S in row 13 of column 1, the KS in row 14 of column 1, the QS "
            "in row 15 of column 1, the JS in row 16 of column 1 or the TS in row 17 of column 1 "
            "is played; the 8S in row 6 of column 1 can never be played: it is on the 9S in row 5"
            " of column 1, and the 9S in row 18 of column 1 lies above it, and stays there unless"
            " the 7S in row 7 of column 1, the 6S in row 8 of column 1, the 5S in row 9 of column"
            " 1, the 4S in row 10 of column 1, the 3S in row 11 of column 1, the AS in row 12 of "
            "column 1, the 2S in row 13 of column 1, the KS in row 14 of column 1, the QS in row "
            "15 of column 1, the JS in row 16 of column 1, the TS in row 17 of column 1 or the 9S"
            " in row 18 of column 1 is played; the 7S in row 7 of column 1 can never be played: "
            "it is on the 8S in row 6 of column 1, and the 8S in row 19 of column 1 lies above "
            "it, and stays there unless the 6S in row 8 of column 1, the 5S in row 9 of column 1,"
            " the 4S in row 10 of column 1, the 3S in row 11 of column 1, the AS in row 12 of "
            "column 1, the 2S in row 13 of column 1, the KS in row 14 of column 1, the QS in row "
            "15 of column 1, the JS in row 16 of column 1, the TS in row 17 of column 1, the 9S "
            "in row 18 of column 1 or the 8S in row 19 of column 1 is played; the 6S in row 8 of "
            "column 1 can never be played: it is on the 7S in row 7 of column 1, and the 7S in "
            "row 20 of column 1 lies above it, and stays there unless the 5S in row 9 of column "
            "1, the 4S in row 10 of column 1, the 3S in row 11 of column 1, the AS in row 12 of "
            "column 1, the 2S in row 13 of column 1, the KS in row 14 of column 1, the QS in row "
            "15 of column 1, the JS in row 16 of column 1, the TS in row 17 of column 1, the 9S "
            "in row 18 of column 1, the 8S in row 19 of column 1 or the 7S in row 20 of column 1 "
            "is played; the 5S in row 9 of column 1 can never be played: it is on the 6S in row 8"
            " of column 1, and the 6S in row 21 of column 1 lies above it, and stays there unless"
            " the 4S in row 10 of column 1, the 3S in row 11 of column 1, the AS in row 12 of "
            "column 1, the 2S in row 13 of column 1, the KS in row 14 of column 1, the QS in row "
            "15 of column 1, the JS in row 16 of column 1, the TS in row 17 of column 1, the 9S "
            "in row 18 of column 1, the 8S in row 19 of column 1, the 7S in row 20 of column 1 or"
            " the 6S in row 21 of column 1 is played; the 4S in row 10 of column 1 can never be "
            "played: it is on the 5S in row 9 of column 1, and the 5S in row 22 of column 1 lies "
            "above it, and stays there unless the 3S in row 11 of column 1, the AS in row 12 of "
            "column 1, the 2S in row 13 of column 1, the KS in row 14 of column 1, the QS in row "
            "15 of column 1, the JS in row 16 of column 1, the TS in row 17 of column 1, the 9S "
            "in row 18 of column 1, the 8S in row 19 of column 1, the 7S in row 20 of column 1, "
            "the 6S in row 21 of column 1 or the 5S in row 22 of column 1 is played; the 3S in "
            "row 11 of column 1 can never be played: it is on the 4S in row 10 of column 1, and "
            "the 4S in row 23 of column 1 lies above it, and stays there unless the AS in row 12 "
            "of column 1, the 2S in row 13 of column 1, the KS in row 14 of column 1, the QS in "
            "row 15 of column 1, the JS in row 16 of column 1, the TS in row 17 of column 1, the "
            "9S in row 18 of column 1, the 8S in row 19 of column 1, the 7S in row 20 of column "
            "1, the 6S in row 21 of column 1, the 5S in row 22 of column 1 or the 4S in row 23 of"
            " column 1 is played",
        ),
    ],
)
def test_a_deadlock_is_explained_in_cards(state, explanation):
    assert solver.solve(state).explanation == explanation
