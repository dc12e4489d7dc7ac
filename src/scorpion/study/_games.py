"""The bots' games, rebuilt from the moves in a results file."""

from __future__ import annotations

import contextlib
import itertools
import os
from collections.abc import Iterable, Iterator, Mapping

from scorpion import bots, sgn
from scorpion._base.errors import ScorpionError
from scorpion._base.files import check_writable, locked
from scorpion._base.wording import quote
from scorpion._engine.house_rules import HouseRuleFailure
from scorpion._game.game import Game
from scorpion._position.state import View
from scorpion._values.moves import Move
from scorpion.study._players import SOLVER, Player
from scorpion.study._results_file import ResultsFile, Row


class _Repeater:
    def __init__(self, moves: Iterable[Move]) -> None:
        self._moves = iter(moves)

    def choose(self, view: View) -> Move | None:
        return next(self._moves, None)


def check_games_file(path: str, out: str | os.PathLike[str] | None) -> None:
    """Fail now, and not when all the games have been played."""
    real = os.path.realpath(path)
    if out is not None and real == os.path.realpath(out):
        raise ScorpionError("the games and the results cannot go to the same file")
    if os.path.isdir(real) or not os.path.isdir(os.path.dirname(real)):
        raise ScorpionError(f"the games need a file in a folder that exists, not {quote(real)}")
    check_writable(path)
    with _turn_at(path):
        for _ in _earlier_games(path):
            pass


def _turn_at(path: str) -> contextlib.AbstractContextManager[None]:
    """Wait while another study saves its games there. A pipe or a device needs no lock."""
    is_stream = os.path.exists(path) and not os.path.isfile(path)
    return contextlib.nullcontext() if is_stream else locked(path, wait=True)


def _earlier_games(path: str) -> Iterator[Game]:
    """Yield the games that studies have written to a file. Refuse any other content."""
    if not os.path.isfile(path) or not os.path.getsize(path):
        return
    try:
        for number, game in enumerate(sgn.read(path), 1):
            if not _is_a_studys(game):
                raise ScorpionError(f"game {number} was edited, or not written by a study")
            yield game
    except HouseRuleFailure:
        raise
    except ScorpionError as error:
        raise ScorpionError(
            f"{path} is left as it is, so name another file for the games: {error}"
        ) from None


def _is_a_studys(game: Game) -> bool:
    if game.deal_number is None or set(game.tags) != {"Player", "Termination"}:
        return False
    bare = Game.new(game.deal_number, game.rules).extend(game.moves).with_tags(game.tags)
    return sgn.dumps(bare.resign() if game.resigned else bare) == sgn.dumps(game)


def save_games(path: str, file: ResultsFile, players: Mapping[str, Player]) -> None:
    """Write the game of every bot's row, after the earlier games that no row stands for."""

    def rows() -> Iterator[Row]:
        return (row for row in file.latest_rows() if row.entry.player != SOLVER)

    def games() -> Iterator[Game]:
        ours = {(row.entry, row.deal) for row in rows()}
        for game in _earlier_games(path):
            if (file.entry(game.tags["Player"].strip(), game.rules), game.deal_number) not in ours:
                yield game
        for row in rows():
            try:
                game = _game(row, players[row.entry.player]._replace(budget=row.budget))
            except HouseRuleFailure:
                raise
            except ScorpionError as error:
                raise file.refusal(row.line, str(error)) from None
            yield game.with_tags({"Player": row.entry.player})

    with _turn_at(path):
        played = games()
        if first := next(played, None):  # A file without a game could not be read.
            sgn.write(path, itertools.chain([first], played))


def _game(row: Row, player: Player) -> Game:
    start = Game.new(row.deal, row.entry.rules)
    if row.moves or not row.used:
        repeater = _Repeater(start.extend(row.moves.split()).moves)
        game = bots.play(repeater, start, max_moves=player.budget)
    else:
        game = player.game(start, row.deal)
    if len(game.moves) != row.used:
        raise ScorpionError(
            f"this row's game of deal {row.deal} had {row.used} moves, but it is rebuilt with "
            f"{len(game.moves)}, so no games are saved; delete the row to play that deal again"
        )
    return game
