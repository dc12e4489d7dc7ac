"""The rules of Scorpion Solitaire: deal, play, record and replay.

>>> import scorpion
>>> state = scorpion.deal(5).play("5H>3")
>>> print(state.status)
playing
"""

from scorpion._annotations import Annotation, Variation
from scorpion._cards import DECK, Card, Rank, Suit
from scorpion._cursor import Cursor
from scorpion._dealing import deal, deal_from_deck
from scorpion._errors import IllegalMoveError, NotationError, Reason, ReplayError, ScorpionError
from scorpion._events import Event, EventKind, Place, Zone
from scorpion._game import Game, Result
from scorpion._moves import Collect, DealReserve, Move, Transfer
from scorpion._position import Column, Status
from scorpion._rules import PRESETS, Build, Empty, Reserve, Rules, Runs
from scorpion._state import State, View

__version__ = "0.1.0"

__all__ = [
    "DECK",
    "PRESETS",
    "Annotation",
    "Build",
    "Card",
    "Collect",
    "Column",
    "Cursor",
    "DealReserve",
    "Empty",
    "Event",
    "EventKind",
    "Game",
    "IllegalMoveError",
    "Move",
    "NotationError",
    "Place",
    "Rank",
    "Reason",
    "ReplayError",
    "Reserve",
    "Result",
    "Rules",
    "Runs",
    "ScorpionError",
    "State",
    "Status",
    "Suit",
    "Transfer",
    "Variation",
    "View",
    "Zone",
    "deal",
    "deal_from_deck",
]
