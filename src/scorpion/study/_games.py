"""The bots' games, rebuilt from the moves in a results file."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping

from scorpion import bots, sgn
from scorpion._base.errors import ScorpionError, warn_caller
from scorpion._game.game import Game
from scorpion._position.state import View
from scorpion._values.moves import Move
from scorpion.study._players import Player
from scorpion.study._results_file import ResultsFile, Row


class _Repeater:
    def __init__(self, moves: Iterable[Move]) -> None:
        self._moves = iter(moves)

    def choose(self, view: View) -> Move | None:
        return next(self._moves, None)


def save_games(
    path: str, file: ResultsFile, rows: Iterable[Row], players: Mapping[str, Player]
) -> None:
    def games() -> Iterator[Game]:
        for row in rows:
            try:
                game = _game(row, players[row.entry.player])
            except ScorpionError as error:
                raise file.refusal(row.line, str(error)) from None
            yield game.with_tags({"Player": row.entry.player})

    played = games()
    if first := next(played, None):
        sgn.write(path, itertools.chain([first], played))
    else:
        warn_caller(UserWarning(f"no bot played a game, so {path} is not written"))


def _game(row: Row, player: Player) -> Game:
    start = Game.new(row.deal, row.entry.rules)
    if row.moves or not row.used:
        repeater = _Repeater(start.extend(row.moves.split()).moves)
        game = bots.play(repeater, start, max_moves=player.budget)
    else:
        game = player.game(start, row.deal)
    if len(game.moves) != min(row.used, player.budget):
        differs = f"{player.name}'s game of deal {row.deal} of '{start.rules}' differs from its row"
        warn_caller(UserWarning(differs))
    return game
