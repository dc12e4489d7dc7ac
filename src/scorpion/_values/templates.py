"""Every template of a refusal or an explanation, with the kind of explanation that it makes.

A name in braces stands for a value: a card, a move, a number, or a phrase that is made from
another of these templates. No template needs a plural that depends on a number.
"""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType

from scorpion._values.explanation_kinds import ExplanationKind as Kind

_KINDS: dict[str, Kind] = {}
TEMPLATES: Mapping[str, Kind] = MappingProxyType(_KINDS)


def _of(kind: Kind, template: str) -> str:
    _KINDS[template] = kind
    return template


def _phrase(template: str) -> str:
    return _of(Kind.PHRASE, template)


def _refusal(template: str) -> str:
    return _of(Kind.REFUSAL, template)


SENTENCES = _phrase("{first}; {rest}")
COMMA = _phrase("{first}, {rest}")
OR = _phrase("{first} or {rest}")
AND = _phrase("{first} and {rest}")
COLUMN = _phrase("column {number}")
CELL = _phrase("cell {number}")
RESERVE = _phrase("the reserve")
RESERVE_PLACE = _phrase("the reserve's place {number}")
COMPLETED = _phrase("a completed run")
IN = _phrase("in {place}")
FACE_DOWN_IN = _phrase("face down in {place}")
# One of twins.
CARD_IN_COLUMN = _phrase("{card} in column {column}")
CARD_IN_ROW = _phrase("{card} in row {row} of column {column}")
CARD_IN_CELL = _phrase("{card} in a cell")
CARD_IN_RESERVE = _phrase("{card} in the reserve")

WON = _refusal("the game is over: it is won")
LOST = _refusal("the game is over: it is lost")
RESIGNED = _refusal("the game is over: it is resigned")
NOT_IN_GAME = _refusal("there is no {card} in this game")
GONE = _refusal("{card} has left the table with its run")
NOT_FACE_UP = _refusal("{card} is not face up on the table")
NO_SUCH_PLACE = _refusal("there is no {place}; the last is {last}")
NO_CELLS = _refusal("there is no {place}; the table has none")
SAME_COLUMN = _refusal("{card} is in column {column} already")
NEEDS_KING = _refusal("{card} cannot go to an empty column; only a King can")
STAYS_EMPTY = _refusal("no card can go to an empty column under these rules")
DOES_NOT_BUILD = _refusal("{card} cannot go on {onto}; it needs the {target}")
KING_ONTO_CARD = _refusal("{card} cannot go on {onto}; a King needs an empty column")
KING_NEVER_ONTO = _refusal("{card} cannot go on {onto}; a King goes on no card")
ONTO_COVERED = _refusal("{card} cannot go on {onto}, which is not at the end of a column")
PLACED_ALREADY = _refusal("{card} has nowhere to go; it lies on the {target} already")
NO_TARGET = _refusal("{card} has nowhere to go; it needs the {target} at the end of another column")
NO_SPACE = _refusal("{card} has nowhere to go; a King needs an empty column")
KING_NEVER_MOVES = _refusal("{card} has nowhere to go; a King goes on no card")
CELL_TAKEN = _refusal("cell {cell} holds the {card}")
CELLS_FULL = _refusal("every cell is full")
CARD_COVERED = _refusal("a cell takes one card, and {card} has others over it")
NOT_A_RUN = _refusal("{card} does not head a finished run, King to Ace at the end of a column")
COPY_NOT_A_RUN = _refusal("this {card} does not head a finished run")
RUNS_STAY = _refusal("runs are not collected under these rules; they stay on the table")
RUNS_LEAVE = _refusal("runs are not collected under these rules; they leave by themselves")
NOT_STUCK = _refusal("the reserve is dealt only when you are stuck, and you can still play {move}")
RESERVE_OPEN = _refusal("an open reserve is not dealt; play its cards one by one")
RESERVE_REFILLS = _refusal("this reserve is not dealt; it refills a column that is emptied")
RESERVE_GONE = _refusal("there is no reserve left to deal")
HOUSE_RULE = _refusal("a house rule forbids {move}")
WHICH_COPY = _refusal("{move} could mean more than one {card}; choose {moves}")
WHICH_CARD = _refusal("that could mean more than one {card}; choose {moves}")
WHICH_PLACE = _refusal("{card} has more than one place to go; choose {moves}")
NOT_THERE = _refusal("{place} has no face-up {card}")
NOT_THAT_DEEP = _refusal("{place} has no face-up {card} at a depth of {depth}")
RUN_STAYS_OFF = _refusal("a run that has left the table stays off it")
NOT_INTO_RESERVE = _refusal("no card can be put into the reserve")
TOO_FEW_CARDS = _refusal("there are not that many cards to pick up")
NOTHING_THERE = _refusal("there is no card there")
FACE_DOWN_DRAG = _refusal("a face-down card cannot be picked up")
NOT_NAMED = _refusal("{move} shows an unknown card in {place}; name each after a +, in order")
SHOWS_NO_CARD = _refusal("{move} shows no card; leave out {card}")
SHOWS_FEWER = _refusal("{move} shows a card only in {place}; leave out {card}")
KNOWN_CARD = _refusal("the card that shows in column {column} is {known}, not {card}")
SHOWN_TWICE = _refusal("the card that shows in column {column} cannot be {card} too")
SEEN_ELSEWHERE = _refusal(
    "the card that shows in column {column} cannot be {card}, which was already seen and is {where}"
)

NO_MOVES = _of(Kind.NO_MOVES, "no move is left")
NO_WIN = _of(Kind.NO_WIN, "no line of play wins")
ONLY_SIDEWAYS = _of(Kind.ONLY_SIDEWAYS, "the moves that are left only shift cards back and forth")
FEW_SPACES = _of(Kind.NO_ROOM, "too few columns can ever be emptied for the cards that need one")
FEW_CELLS = _of(Kind.NO_ROOM, "there is never room for all the cards that must be set aside")
FEW_TARGETS = _of(
    Kind.NO_TARGETS,
    "the {cards} each need a target, but all of them must have one "
    "before the {targets} can all be uncovered",
)

_NEVER = "the {card} can never go on the {target}, which "
TARGET_COVERED = _of(Kind.TARGET_COVERED, _NEVER + "lies under the {cover}")
TARGET_BENEATH = _of(Kind.TARGET_BENEATH, _NEVER + "lies face down beneath it")
TARGET_ABOVE = _of(Kind.TARGET_ABOVE, _NEVER + "covers it")
TARGET_FAR_ABOVE = _of(Kind.TARGET_ABOVE, _NEVER + "stays above it unless the {others} moves")
TARGET_IN_CELL = _of(Kind.TARGET_ASIDE, _NEVER + "is in a cell")
TARGET_IN_RESERVE = _of(Kind.TARGET_ASIDE, _NEVER + "is in the reserve")
ON_TARGET = _of(Kind.ON_TARGET, "the {card} is on the {target} already")
FACE_DOWN = _of(Kind.FACE_DOWN, "the {card} lies face down under the {cover}")
NO_REFILL = _of(Kind.NO_REFILL, "no column will be emptied for the refill that holds the {card}")
KING_STUCK = {
    (has_spaces, runs_leave): _of(Kind.KING_STUCK, f"{start}, and {end}")
    for has_spaces, start in [
        (True, "no column will be empty for the {card}"),
        (False, "the {card} may not go to an empty column"),
    ]
    for runs_leave, end in [(True, "its run cannot be finished"), (False, "runs never leave")]
}
NEVER_UNCOVERED = _of(
    Kind.NEVER_BUILT_ON, "nothing can ever go on the {target}, which lies under the {cover}"
)
NEVER_IN_A_COLUMN = _of(
    Kind.NEVER_BUILT_ON, "nothing can ever go on the {target}, which will never be in a column"
)
MORE_STUCK = _of(Kind.DEADLOCK, "more cards are stuck in the same way")
NO_SPACE_FOR_THEM = _of(Kind.NO_ROOM, "none of them can ever get to an empty column")
NO_CELL_FOR_THEM = _of(Kind.NO_ROOM, "none of them can get from a column to a cell")

COMPLETES_RUN = _of(Kind.COMPLETES_RUN, "completes a run")
DEALS = _of(Kind.DEALS, "deals the reserve")
TURNS_UP = _of(Kind.TURNS_UP, "turns up a card")
EMPTIES_COLUMN = _of(Kind.EMPTIES_COLUMN, "empties a column")
PREPARES = _of(Kind.PREPARES, "prepares another move")
BUILDS = _of(Kind.BUILDS, "puts the {card} on the {target}")
MAKES_ROOM = _of(Kind.MAKES_ROOM, "gets the {card} out of the way")

NO_MISTAKE = _of(Kind.NO_MISTAKE, "no mistake found")
MISTAKE = _of(
    Kind.MISTAKE,
    "move {number} ({move}) is a mistake: of {layouts} winnable layouts of the hidden cards, "
    "it keeps {kept}, and the line from {better} keeps {kept_by_better}",
)
SURE_MISTAKE = _of(
    Kind.MISTAKE, "move {number} ({move}) throws the win away, and {better} keeps it"
)
UNJUDGED = _of(Kind.UNJUDGED, "{count} of the moves could not be judged")
BAD_LUCK = _of(
    Kind.BAD_LUCK, "move {number} ({move}) lost the win, but nothing in sight was clearly better"
)
WIN_WENT = _of(Kind.WIN_LOST, "the win was lost at move {number} ({move})")
NEVER_WINNABLE = _of(Kind.NO_WIN, "this game could never be won")
START_WAS = _of(Kind.OUTLOOK, "with {count} cards never seen, the start was {outlook}")
ALWAYS_WINNABLE = _phrase("winnable whatever is hidden")
ALWAYS_LOST = _phrase("lost whatever is hidden")
EXACT_SHARE = _phrase("winnable in {wins} of all {layouts} layouts")
UNRATED = _phrase("too hard to rate")
ESTIMATED_SHARE = _phrase(
    "winnable in about {chance}% of the layouts ({low}% to {high}%, {samples} samples)"
)
