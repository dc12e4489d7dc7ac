"""What a study knows so far, and what it has left to play."""

from __future__ import annotations

import array
import collections
import itertools
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

from scorpion._base.errors import ScorpionError
from scorpion._game.game import Game
from scorpion.study._players import LOSS, UNKNOWN, WIN, Entry, Outcome, Player
from scorpion.study._results_file import ResultsFile, Row

_TO_PLAY = 255
_BLOCK = 4096


class _Verdicts:
    """A byte for each deal, in blocks that are made when first written."""

    def __init__(self) -> None:
        self._blocks: dict[int, bytearray] = collections.defaultdict(
            lambda: bytearray([_TO_PLAY]) * _BLOCK
        )

    def __getitem__(self, index: int) -> int:
        block = self._blocks.get(index // _BLOCK)
        return block[index % _BLOCK] if block else _TO_PLAY

    def __setitem__(self, index: int, verdict: int) -> None:
        self._blocks[index // _BLOCK][index % _BLOCK] = verdict

    def known(self) -> int:
        return sum(_BLOCK - block.count(_TO_PLAY) for block in self._blocks.values())

    def take_all(self) -> bytearray:
        whole = bytearray()
        for number in sorted(self._blocks):
            whole += self._blocks.pop(number).rstrip(bytes([_TO_PLAY]))
        return whole


def _score_after(row: Row, moves: int) -> int | None:
    try:
        game = Game.new(row.deal, row.entry.rules).extend(row.moves.split()[:moves])
    except ScorpionError:
        return None
    return game.final.score if len(game.moves) == moves else None


class Ledger:
    """The verdicts so far, and the file that keeps them."""

    def __init__(self, entries: list[Entry], deals: Sequence[int]) -> None:
        self.deals = deals
        self._verdicts = {entry: _Verdicts() for entry in entries}
        self._indexes = None if isinstance(deals, range) else dict(zip(deals, itertools.count()))
        self._file: ResultsFile | None = None
        # The bots' scores, in blocks too. One that is not known is NaN.
        self._scores: dict[tuple[Entry, int], array.array[float]] = collections.defaultdict(
            lambda: array.array("f", [math.nan]) * _BLOCK
        )
        # Deals that have a row but are played again, and whether the outcome replaces that row.
        self._again: dict[Entry, dict[int, bool]] = {entry: {} for entry in entries}

    def _index(self, deal: int) -> int | None:
        if self._indexes is not None:
            return self._indexes.get(deal)
        return self.deals.index(deal) if deal in self.deals else None

    def _keep_score(self, entry: Entry, index: int, score: int | None) -> None:
        if entry != entry.solver:
            block = self._scores[entry, index // _BLOCK]
            block[index % _BLOCK] = math.nan if score is None else score

    def total_score(self, entry: Entry) -> float:
        """Return the sum of a bot's scores, which is NaN if one is not known."""
        deals = range(len(self.deals))
        return math.fsum(
            sum(self._scores[entry, start // _BLOCK][: len(deals) - start])
            for start in deals[::_BLOCK]
        )

    def resume(self, file: ResultsFile, players: Mapping[str, Player]) -> None:
        file.take_in_pending()
        for row in file.rows():
            verdicts, index = self._verdicts.get(row.entry), self._index(row.deal)
            if verdicts is None or index is None:
                continue
            again, player = self._again[row.entry], players[row.entry.player]
            if verdicts[index] != _TO_PLAY or row.deal in again:
                problem = f"deal {row.deal} of '{row.entry.rules}' is there twice"
                if row.deal >= 10**15 and row.deal % 10 == 0:
                    problem += ", perhaps because a spreadsheet rounded the deals to 15 digits"
                raise file.refusal(row.line, problem)
            if row.verdict == UNKNOWN and row.budget < player.budget:
                again[row.deal] = True
            elif player.factory and row.used > player.budget:
                verdicts[index] = UNKNOWN  # A proof holds at any budget, but a move limit counts.
                self._keep_score(row.entry, index, _score_after(row, player.budget))
            elif player.factory and row.verdict == LOSS and row.used == player.budget < row.budget:
                # The row does not say if the bot resigned, which the lower limit would prevent.
                again[row.deal] = False
            else:
                verdicts[index] = row.verdict
                self._keep_score(row.entry, index, row.score)
        file.prepare()
        self._file = file

    def left(self, entries: Iterable[Entry]) -> int:
        return sum(len(self.deals) - self._verdicts[entry].known() for entry in entries)

    def pass_over_unwinnable(self, entry: Entry) -> None:
        """Copy the solver's verdict to a bot, for each deal that the solver did not win."""
        solved, verdicts = self._verdicts[entry.solver], self._verdicts[entry]
        for index in range(len(self.deals)):
            if solved[index] != WIN:
                verdicts[index] = solved[index]
                self._keep_score(entry, index, 0)

    def to_play(self, entry: Entry) -> Iterator[int]:
        verdicts = self._verdicts[entry]
        return (deal for index, deal in enumerate(self.deals) if verdicts[index] == _TO_PLAY)

    def record(self, entry: Entry, batch: list[Outcome]) -> None:
        verdicts, again = self._verdicts[entry], self._again[entry]
        for outcome in batch:
            index = self._index(outcome.deal)
            assert index is not None
            verdicts[index] = outcome.verdict
            self._keep_score(entry, index, outcome.score)
        if self._file:
            new = [outcome for outcome in batch if outcome.deal not in again]
            self._file.save(entry, new, [one for one in batch if again.pop(one.deal, False)])

    def take_verdicts(self) -> dict[Entry, bytearray]:
        """Once nothing is left to play, hand over the verdicts in the order of the deals."""
        return {entry: verdicts.take_all() for entry, verdicts in self._verdicts.items()}
