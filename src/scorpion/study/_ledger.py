"""What a study knows so far, and what it has left to play."""

from __future__ import annotations

import collections
import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence

from scorpion.study._players import LOSS, SOLVER, UNKNOWN, WIN, Entry, Outcome, Player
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


class Ledger:
    """The verdicts so far, and the file that keeps them."""

    def __init__(self, entries: list[Entry], deals: Sequence[int]) -> None:
        self.deals = deals
        self._verdicts = {entry: _Verdicts() for entry in entries}
        self._indexes = None if isinstance(deals, range) else dict(zip(deals, itertools.count()))
        self._file: ResultsFile | None = None
        # Deals that have a row but are played again, and whether the outcome replaces that row.
        self._again: dict[Entry, dict[int, bool]] = {entry: {} for entry in entries}

    def _index(self, deal: int) -> int | None:
        if self._indexes is not None:
            return self._indexes.get(deal)
        return self.deals.index(deal) if deal in self.deals else None

    def resume(self, file: ResultsFile, players: Mapping[str, Player]) -> None:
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
            elif player.factory and row.verdict == LOSS and row.used == player.budget < row.budget:
                # The row does not say if the bot resigned, which the limit would forestall.
                again[row.deal] = False
            else:
                verdicts[index] = row.verdict
        file.prepare()
        self._file = file

    def left(self, entries: Iterable[Entry]) -> int:
        return sum(len(self.deals) - self._verdicts[entry].known() for entry in entries)

    def pass_over_unwinnable(self, entry: Entry) -> None:
        """Give a bot the solver's verdict on each deal that the solver did not win."""
        solved, verdicts = self._verdicts[Entry(SOLVER, entry.rules)], self._verdicts[entry]
        for index in range(len(self.deals)):
            if solved[index] != WIN:
                verdicts[index] = solved[index]

    def holds_game(self, row: Row, *, winnable: bool) -> bool:
        """Whether a row is a bot's game that counts in this study."""
        index = self._index(row.deal)
        if index is None or row.entry not in self._verdicts or row.entry.player == SOLVER:
            return False
        return not winnable or self._verdicts[Entry(SOLVER, row.entry.rules)][index] == WIN

    def to_play(self, entry: Entry) -> Iterator[int]:
        verdicts = self._verdicts[entry]
        return (deal for index, deal in enumerate(self.deals) if verdicts[index] == _TO_PLAY)

    def record(self, entry: Entry, batch: list[Outcome]) -> None:
        verdicts, again = self._verdicts[entry], self._again[entry]
        for outcome in batch:
            index = self._index(outcome.deal)
            assert index is not None
            verdicts[index] = outcome.verdict
        if self._file:
            self._file.add(entry, [outcome for outcome in batch if outcome.deal not in again])
            for outcome in batch:
                if again.pop(outcome.deal, False):
                    self._file.replace(entry, outcome)

    def take_verdicts(self) -> dict[Entry, bytearray]:
        """Once nothing is left to play, hand over the verdicts in the order of the deals."""
        return {entry: verdicts.take_all() for entry, verdicts in self._verdicts.items()}
