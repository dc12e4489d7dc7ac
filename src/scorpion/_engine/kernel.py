"""The rules of play, written once."""

from __future__ import annotations

import functools
from typing import TypeAlias

from scorpion._base.errors import Reason
from scorpion._engine.encoding import (
    AS_GONE,
    COMPLETED,
    DOWN,
    FACES,
    GONE,
    RESERVE,
    SPACE,
    Table,
    count_down,
    runs_of,
)
from scorpion._values.cards import ACE, CARDS, KING, RANK_BITS, RUN_LENGTH
from scorpion._values.events import EventKind
from scorpion._values.moves import DEAL, Collect, DealReserve, Move, Transfer
from scorpion._values.rules import Build, Empty, Reserve, Rules, Runs

# What happened, to which cards, from which pile and to which.
Log: TypeAlias = list[tuple[EventKind, bytes, int, int]]


class Kernel:
    """Lists and plays moves under one set of rules."""

    __slots__ = (
        "_auto",
        "_manual",
        "_offers",
        "_open",
        "_stay",
        "_stuck",
        "accepts",
        "rules",
        "width",
    )

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.width = len(rules.columns)
        self.accepts = _accepted_cards(rules.build, rules.empty)
        self._offers = [(i, _offers(rules.build, rules.empty, i)) for i in range(self.width)]
        # Looking up an enum's member is slow, and these are asked at every move.
        self._auto = rules.runs is Runs.AUTO
        self._manual = rules.runs is Runs.MANUAL
        self._stay = rules.runs is Runs.STAY
        self._open = rules.reserve is Reserve.OPEN
        self._stuck = rules.reserve is Reserve.STUCK

    def moves(self, table: Table) -> list[Move]:
        """List the legal moves: transfers by column, then collections, then the deal."""
        if self._stay and self.is_won(table):
            return []
        moves = self._transfers(table)
        dealing = table[RESERVE] and self._may_deal(table, moves)
        if self._manual:
            for column in table[:RESERVE]:
                if self.ends_in_run(column):
                    moves.append(Collect(CARDS[column[-RUN_LENGTH]]))
        if dealing:
            moves.append(DEAL)
            return moves
        for move in moves:
            if type(move) is not Transfer or table[move.column] or not self.is_idle(table, move):
                return moves
        return []  # Idle moves do not save a game from being lost.

    def _transfers(self, table: Table) -> list[Move]:
        cards = b"".join(table)
        moves: list[Move] = []
        for index, offers in self._offers:
            column = table[index]
            for card, move in offers[column[-1] if column else SPACE]:
                if card in cards and card not in column:
                    moves.append(move)
        return moves

    def _may_deal(self, table: Table, transfers: list[Move]) -> bool:
        if self._stuck:
            # Idle and sideways moves never run out, so only progress holds the deal back.
            return not any(self.is_progress(table, move) for move in transfers)
        return not self._open

    def is_idle(self, table: Table, move: Move) -> bool:
        """Tell whether a move takes a whole column to an empty one."""
        if type(move) is Transfer and not table[move.column]:
            card = move.card._code
            for column in table[:RESERVE]:
                if column and column[0] == card:
                    return True
        return False

    def is_sideways(self, table: Table, move: Move) -> bool:
        """Tell whether a move lifts a card off one that it already builds on."""
        if type(move) is Transfer:
            card = move.card._code
            for column in table[:RESERVE]:
                if card in column:
                    at = column.index(card)
                    return at > 0 and card in self.accepts[column[at - 1]]
        return False

    def is_progress(self, table: Table, move: Move) -> bool:
        return not self.is_idle(table, move) and not self.is_sideways(table, move)

    def play(self, table: Table, move: Move, log: Log | None = None) -> Table | Reason:
        """Give the table after a move, or the reason why the move is refused."""
        if type(move) is not Transfer:
            if type(move) is DealReserve:
                return self._deal(table, log)
            assert type(move) is Collect
            return self._collect(table, move.king._code, log)

        card, target = move.card._code, move.column
        source = 0
        for pile in table:
            if card in pile:
                break
            source += 1
        else:
            return why_unseen(table, card)
        if target >= self.width:
            return Reason.NO_SUCH_PLACE
        if target == source:
            return Reason.SAME_COLUMN
        onto = table[target]
        if card not in self.accepts[onto[-1] if onto else SPACE]:
            return Reason.DOES_NOT_BUILD if onto else Reason.NEEDS_KING
        at = pile.index(card)
        # A finished game can still have cards that fit: idle moves, or runs that stay.
        if (not (at or onto) and self._is_over(table, pile)) or (self._stay and self.is_won(table)):
            return Reason.GAME_OVER

        piles = list(table)
        if source == self.width:
            source, group, left = RESERVE, pile[at : at + 1], b""
            piles[RESERVE] = pile.replace(group, b"")
        else:
            group = pile[at:]
            piles[source] = left = pile[:at]
        piles[target] = onto + group
        if log is not None:
            log.append((EventKind.MOVED, group, source, target))
        # Only a face-down card or an Ace at a column's end leaves anything to settle.
        if group[-1] & RANK_BITS == ACE and source > target:
            self._settle(piles, target, log)
        if left and (left[-1] & DOWN or left[-1] & RANK_BITS == ACE):
            self._settle(piles, source, log)
        if group[-1] & RANK_BITS == ACE and source < target:
            self._settle(piles, target, log)
        return tuple(piles)

    def after(self, table: Table, move: Move) -> Table:
        """Play a move that is known to be legal."""
        played = self.play(table, move)
        assert isinstance(played, tuple)
        return played

    def _is_over(self, table: Table, pile: bytes) -> bool:
        """Tell whether no move is legal, given a pile that could go whole to an empty column."""
        # If its last card could go there alone, that spares listing the moves.
        return not (len(pile) > 1 and pile[-1] in self.accepts[SPACE]) and not self.moves(table)

    def _deal(self, table: Table, log: Log | None) -> Table | Reason:
        if not table[RESERVE] or self._open:
            return Reason.NOTHING_TO_DEAL
        if self._stuck and not self._may_deal(table, self._transfers(table)):
            return Reason.NOT_STUCK
        piles = list(table)
        cards, piles[RESERVE] = table[RESERVE].translate(FACES), b""
        for index in range(len(cards)):
            card = cards[index : index + 1]
            piles[index] += card
            if log is not None:
                log.append((EventKind.DEALT, card, RESERVE, index))
        for index, code in enumerate(cards):
            if code & RANK_BITS == ACE:
                self._settle(piles, index, log)
        return tuple(piles)

    def _collect(self, table: Table, king: int, log: Log | None) -> Table | Reason:
        if king not in b"".join(table):
            return why_unseen(table, king)
        if not self._manual:
            return Reason.RUNS_NOT_COLLECTED
        for index, column in enumerate(table[:RESERVE]):
            if self.ends_in_run(column) and column[-RUN_LENGTH] == king:
                piles = list(table)
                _remove_run(piles, index, log)
                self._settle(piles, index, log)
                return tuple(piles)
        return Reason.NOT_A_RUN

    def settled(self, table: Table) -> Table:
        piles = list(table)
        for index in range(self.width):
            self._settle(piles, index, None)
        return tuple(piles)

    def _settle(self, piles: list[bytes], index: int, log: Log | None) -> None:
        while self._auto and self.ends_in_run(piles[index]):
            _remove_run(piles, index, log)
        column = piles[index]
        if column and column[-1] & DOWN:
            card = column[-1:].translate(FACES)
            piles[index] = column[:-1] + card
            if log is not None:
                log.append((EventKind.TURNED_UP, card, index, index))

    def ends_in_run(self, column: bytes) -> bool:
        """Tell whether a column ends in 13 face-up cards that build from King to Ace."""
        if len(column) < RUN_LENGTH or column[-RUN_LENGTH] & RANK_BITS != KING:
            return False
        accepts = self.accepts
        return all(column[at] in accepts[column[at - 1]] for at in range(-1, -RUN_LENGTH, -1))

    def is_whole_run(self, column: bytes) -> bool:
        return len(column) == RUN_LENGTH and self.ends_in_run(column)

    def is_won(self, table: Table) -> bool:
        if not self._stay:
            return len(table[COMPLETED]) == len(CARDS)
        for column in table[:RESERVE]:
            if column and not self.is_whole_run(column):
                return False
        return not table[RESERVE]

    def score(self, table: Table) -> int:
        """Count as AisleRiot does."""
        columns = table[:RESERVE]
        turned_up = sum(self.rules.hidden) - sum(map(count_down, columns))
        built = sum(
            column[at] in self.accepts[column[at - 1]]
            for column in columns
            for at in range(1, len(column))
        )
        whole_runs = sum(map(self.is_whole_run, columns))
        return 3 * turned_up + built + 4 * whole_runs + 16 * len(runs_of(table[COMPLETED]))


@functools.lru_cache(maxsize=256)
def kernel_for(rules: Rules) -> Kernel:
    return Kernel(rules)


def why_unseen(table: Table, card: int) -> Reason:
    return Reason.CARD_GONE if card | GONE in table[COMPLETED] else Reason.HIDDEN_CARD


def _remove_run(piles: list[bytes], index: int, log: Log | None) -> None:
    run = piles[index][-RUN_LENGTH:]
    piles[index] = piles[index][:-RUN_LENGTH]
    # Sorted, since the order in which runs left has no meaning.
    piles[COMPLETED] = b"".join(sorted([*runs_of(piles[COMPLETED]), run.translate(AS_GONE)]))
    if log is not None:
        log.append((EventKind.COMPLETED, run, index, COMPLETED))


@functools.cache
def _accepted_cards(build: Build, empty: Empty) -> tuple[bytes, ...]:
    """For each code that can end a column, list the cards that may go on it."""
    accepts = [b""] * 256
    accepts[SPACE] = bytes(
        code for code, card in CARDS.items() if card.rank == KING or empty is Empty.ANY
    )
    for code, card in CARDS.items():
        lower = (other for other in CARDS.values() if other.rank == card.rank - 1)
        if build is Build.SUIT:
            accepts[code] = bytes(o._code for o in lower if o.suit is card.suit)
        else:
            accepts[code] = bytes(o._code for o in lower if o.suit.is_red != card.suit.is_red)
    return tuple(accepts)


@functools.cache
def _offers(build: Build, empty: Empty, column: int) -> list[tuple[tuple[int, Move], ...]]:
    """Pair each accepted card with its move to one column, so that listing makes none."""
    return [
        tuple((card, Transfer(CARDS[card], column)) for card in cards)
        for cards in _accepted_cards(build, empty)[:DOWN]
    ]
