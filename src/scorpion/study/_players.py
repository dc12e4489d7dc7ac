"""Who plays the deals of a study. This is the part that runs in the workers."""

from __future__ import annotations

import hashlib
import re
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

import scorpion
from scorpion import bots
from scorpion._base.errors import ScorpionError
from scorpion._base.wording import printable, quote
from scorpion._game.game import Game
from scorpion._position.dealing import deal
from scorpion._position.house_rules import HouseRule, under_house_rule
from scorpion._search.verdicts import decide
from scorpion._values.rules import Rules
from scorpion.study._factories import seeded

WIN, LOSS, UNKNOWN = range(3)
SOLVER = "solver"
# The words for WIN, LOSS and UNKNOWN.
_SOLVER_WORDS = ("winnable", "unwinnable", "unknown")
_BOT_WORDS = ("won", "lost", "unfinished")
_LONGEST_CELL = 32_000  # A spreadsheet cuts off what is much longer.


class Entry(NamedTuple):
    """One player under one rule set."""

    player: str
    rules: Rules
    house_rule: str | None

    @property
    def solver(self) -> Entry:
        """The solver under the same rule set and house rule."""
        return self._replace(player=full_name(SOLVER, self.house_rule))


class Outcome(NamedTuple):
    deal: int
    verdict: int
    used: int
    """How much of the budget it took: positions for the solver, moves for a bot."""
    version: str
    """The library's version in the worker, which on a cluster may differ from ours."""
    score: int | None = None
    moves: str = ""


class Player(NamedTuple):
    name: str
    factory: Callable[..., bots.Bot] | None
    seed: int | None
    budget: int
    house_rule: str | None = None
    allowed: HouseRule | None = None

    def under(self, house_rule: str | None, allowed: HouseRule | None) -> Player:
        name = full_name(self.name, house_rule)
        return self._replace(name=name, house_rule=house_rule, allowed=allowed)

    def entry(self, rules: Rules) -> Entry:
        return Entry(self.name, rules, self.house_rule)

    def play(self, rules: Rules, number: int) -> Outcome:
        state, version = deal(number, rules), scorpion.__version__
        if self.factory is None:
            verdict, _, nodes = decide(under_house_rule(state, self.allowed), self.budget)
            return Outcome(number, _SOLVER_WORDS.index(verdict), nodes, version)
        game = self.game(Game(state), number)
        ending = {"won": WIN, "move limit": UNKNOWN}.get(game.tags["Termination"], LOSS)
        text = " ".join(map(str, game.moves))
        moves = text if len(text) <= _LONGEST_CELL else ""
        return Outcome(number, ending, len(game.moves), version, game.final.score, moves)

    def game(self, start: Game, number: int) -> Game:
        assert self.factory is not None
        assert self.seed is not None
        make = seeded(self.factory, bot_seed(self.seed, number))
        return bots.play(make(), start, max_moves=self.budget, allowed=self.allowed)


def play_batch(player: Player, rules: Rules, numbers: Sequence[int]) -> tuple[list[Outcome], float]:
    """Return the outcomes, and the seconds that they took."""
    start, outcomes = time.perf_counter(), []
    for number in numbers:
        try:
            outcomes.append(player.play(rules, number))
        except Exception as error:
            error.add_note(f"This was deal {number} of '{rules}', played by {player.name}.")
            raise
    return outcomes, time.perf_counter() - start


def full_name(player: str, house_rule: str | None) -> str:
    return player if house_rule is None else f"{player} with {house_rule}"


def is_solver(player: str, house_rule: str | None) -> bool:
    """The name alone does not tell, because a bot may be named "solver with noise"."""
    return player == full_name(SOLVER, house_rule)


def verdict_words(player: str, house_rule: str | None) -> tuple[str, str, str]:
    return _SOLVER_WORDS if is_solver(player, house_rule) else _BOT_WORDS


def bot_seed(seed: int, deal: int) -> int:
    """Return the seed that a study with this ``seed`` hands to the bot for one deal.

    :param seed: The study's seed.
    :param deal: The deal's number.

    >>> from scorpion import study
    >>> study.bot_seed(0, 5)
    2016363730
    """
    return int.from_bytes(hashlib.sha256(f"{seed} {deal}".encode()).digest()[:4])


def checked_name(name: str, what: str) -> str:
    # A spreadsheet would run a cell that starts with = + - or @.
    if not isinstance(name, str) or not re.match(r"\w", name) or printable(name) != name:
        raise ScorpionError(
            f"a {what}'s name is one line that starts with a letter, not {quote(name)}"
        )
    if name == SOLVER:
        raise ScorpionError(f"a {what} cannot be named {SOLVER}")
    return name
