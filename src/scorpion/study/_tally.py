"""What a study knows so far about one player under one rule set."""

from __future__ import annotations

import array
import math
from collections.abc import Iterator, Sequence

from scorpion._base.errors import ScorpionError
from scorpion._game.game import Game
from scorpion.study._players import LOSS, UNKNOWN, WIN, Outcome, Player
from scorpion.study._results_file import Row

# In place of a verdict, a deal is still to be played: it has no row, or a row that the outcome
# supersedes, or a row that stays as it is.
_NO_ROW, _RETRY, _RECOUNT = _TO_PLAY = range(253, 256)
_FIRST_RELEASE = "0.1.0"  # Its files have no column for the release.


class Tally:
    """A verdict for each deal, by its place in ``deals``. It grows as the results arrive."""

    def __init__(self, player: Player, deals: Sequence[int]) -> None:
        self.verdicts = bytearray()
        self.has_superseded_rows = False
        self.releases: set[str] = set()  # Those that played the deals.
        self._player, self._deals = player, deals
        self._scores = array.array("f")  # A bot's. One that is not known is NaN.

    def __getitem__(self, place: int) -> int:
        return self.verdicts[place] if place < len(self.verdicts) else _NO_ROW

    def _set(self, place: int, verdict: int, score: int | None) -> None:
        missing = place + 1 - len(self.verdicts)
        self.verdicts += bytes([_NO_ROW]) * missing
        self.verdicts[place] = verdict
        if self._player.factory:
            self._scores += array.array("f", [0]) * missing
            self._scores[place] = math.nan if score is None else score

    def recall(self, place: int, row: Row) -> None:
        """Count a saved row, in place of any earlier row for its deal."""
        budget, verdict, score = self._player.budget, row.verdict, row.score
        if verdict == UNKNOWN and row.budget < budget:
            verdict = _RETRY
        elif self._player.factory and row.used > budget:
            # A proof holds at any budget, but a move limit counts.
            verdict, score = UNKNOWN, _score_after(row, budget)
        elif self._player.factory and verdict == LOSS and row.used == budget < row.budget:
            verdict = _RECOUNT  # The bot may have resigned, which the lower limit would prevent.
        self.releases.add(row.version or _FIRST_RELEASE)
        self.has_superseded_rows |= self[place] != _NO_ROW
        self._set(place, verdict, score)

    def record(self, place: int, outcome: Outcome) -> bool:
        """Count a new outcome, and return whether it needs a row."""
        self.releases.add(outcome.version)
        before = self[place]
        self.has_superseded_rows |= before == _RETRY
        self._set(place, outcome.verdict, outcome.score)
        return before != _RECOUNT

    def pass_over_unwinnable(self, solver: Tally) -> None:
        """Copy the solver's verdict for each deal that it did not win."""
        for place, verdict in enumerate(solver.verdicts):
            if verdict != WIN:
                self._set(place, verdict, 0)

    def left(self) -> int:
        return len(self._deals) - sum(map(self.verdicts.count, (WIN, LOSS, UNKNOWN)))

    def to_play(self) -> Iterator[int]:
        return (deal for place, deal in enumerate(self._deals) if self[place] in _TO_PLAY)

    def total_score(self) -> float:
        """Return the sum of a bot's scores, which is NaN if one is not known."""
        return math.fsum(self._scores)


def _score_after(row: Row, moves: int) -> int | None:
    try:
        game = Game.new(row.deal, row.entry.rules).extend(row.moves.split()[:moves])
    except ScorpionError:
        return None
    return game.final.score if len(game.moves) == moves else None
