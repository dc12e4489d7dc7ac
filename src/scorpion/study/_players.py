"""Who plays the deals of a study. This is the part that runs in the workers."""

from __future__ import annotations

import functools
import hashlib
import inspect
import re
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from scorpion import bots
from scorpion._dealing import deal
from scorpion._errors import ScorpionError
from scorpion._rules import Rules
from scorpion._text import printable, quote
from scorpion.solver._solve import decide

WIN, LOSS, UNKNOWN = range(3)
SOLVER = "solver"
# The words for WIN, LOSS and UNKNOWN.
_SOLVER_WORDS = ("winnable", "unwinnable", "unknown")
_BOT_WORDS = ("won", "lost", "unfinished")
_FACTORY = "bot must make a bot from a seed, as its class does"
_BUILT_IN_NAMES: dict[object, str] = {
    bots.RandomBot: "random",
    bots.GreedyBot: "greedy",
    bots.SamplingBot: "sampling",
}
BUILT_IN_BOTS = {name: factory for factory, name in _BUILT_IN_NAMES.items()}


class Outcome(NamedTuple):
    deal: int
    verdict: int
    used: int
    """How much of the budget it took: positions for the solver, moves for a bot."""


class Player(NamedTuple):
    name: str
    factory: Callable[..., bots.Bot] | None
    seed: int | None
    budget: int

    def play(self, rules: Rules, number: int) -> Outcome:
        state = deal(number, rules)
        if self.factory is None or self.seed is None:
            verdict, _, nodes = decide(state, self.budget)
            return Outcome(number, _SOLVER_WORDS.index(verdict), nodes)
        make = seeded(self.factory, bot_seed(self.seed, number))
        game = bots.play(make(), state, max_moves=self.budget)
        ending = {"won": WIN, "move limit": UNKNOWN}.get(game.tags["Termination"], LOSS)
        return Outcome(number, ending, len(game.moves))


def seeded(factory: Callable[..., bots.Bot], seed: int) -> Callable[[], bots.Bot]:
    """Give the call that makes one game's bot, or refuse a factory that cannot be so called."""
    if not callable(factory):
        raise ScorpionError(f"{_FACTORY}, not {quote(factory)}")
    if isinstance(factory, functools.partial) and "seed" in factory.keywords:
        raise ScorpionError("a study gives each game's bot its own seed; give seed= to the study")
    parameters = inspect.signature(factory).parameters
    # An argument with a default and another name is a setting, not the place for a seed.
    needed = [
        p.name
        for p in parameters.values()
        if p.default is p.empty and p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)
    ]
    if "seed" in parameters and parameters["seed"].kind is not inspect.Parameter.POSITIONAL_ONLY:
        make, needed = functools.partial(factory, seed=seed), [n for n in needed if n != "seed"]
    elif needed and _may_be_seed(parameters[needed[0]], factory):
        make, needed = functools.partial(factory, seed), needed[1:]
    elif parameters and next(iter(parameters.values())).kind is inspect.Parameter.VAR_POSITIONAL:
        make = functools.partial(factory, seed)
    else:
        make = functools.partial(factory)
    if needed:
        raise ScorpionError(f"{_FACTORY}, but this one needs {quote(needed[0])}")
    return make


def _may_be_seed(parameter: inspect.Parameter, factory: object) -> bool:
    """A function may call its seed anything, but what a class requires is likelier a setting."""
    if parameter.kind is parameter.KEYWORD_ONLY or parameter.name == "view":
        return False
    return "seed" in parameter.name or not isinstance(getattr(factory, "func", factory), type)


def play_batch(player: Player, rules: Rules, numbers: Sequence[int]) -> tuple[list[Outcome], float]:
    """Give the outcomes, and the seconds that they took."""
    start, outcomes = time.perf_counter(), []
    for number in numbers:
        try:
            outcomes.append(player.play(rules, number))
        except Exception as error:
            error.add_note(f"This was deal {number} of '{rules}'.")
            raise
    return outcomes, time.perf_counter() - start


def verdict_words(player_name: str) -> tuple[str, str, str]:
    return _SOLVER_WORDS if player_name == SOLVER else _BOT_WORDS


def bot_seed(seed: int, deal: int) -> int:
    """Give the seed that a study with this ``seed`` hands to the bot for one deal.

    >>> from scorpion import study
    >>> study.bot_seed(0, 5)
    2016363730
    """
    return int.from_bytes(hashlib.sha256(f"{seed} {deal}".encode()).digest()[:4])


def name_of(factory: Callable[..., bots.Bot]) -> str | None:
    """Name a bot so that another run names it alike, or give None if that cannot be done."""
    settings: dict[str, object] = {}
    if isinstance(factory, functools.partial):
        settings = {f"arg{index}": value for index, value in enumerate(factory.args)}
        settings |= factory.keywords
        factory = factory.func
    if factory is bots.SamplingBot:
        # Named even when it is the default, which a later release may change.
        settings.setdefault("effort", inspect.signature(factory).parameters["effort"].default)
    plain = all(isinstance(value, int | float | str | None) for value in settings.values())
    name = getattr(factory, "__qualname__", "<")
    if "<" in name or not plain or inspect.ismethod(factory):
        return None
    module = factory.__module__
    if module == "__main__":  # Every script is called that.
        module = Path(getattr(sys.modules[module], "__file__", module)).stem
    name = _BUILT_IN_NAMES.get(factory, f"{module}:{name}")
    return " ".join([name, *(f"{key}={value!r}" for key, value in sorted(settings.items()))])


def checked_name(name: str) -> str:
    # A spreadsheet would run a cell that starts with = + - or @.
    if not isinstance(name, str) or not re.match(r"\w", name) or printable(name) != name:
        raise ScorpionError(
            f"a bot's name is one line that starts with a letter, not {quote(name)}"
        )
    if name == SOLVER:
        raise ScorpionError(f"a bot cannot be named {SOLVER}")
    return name
