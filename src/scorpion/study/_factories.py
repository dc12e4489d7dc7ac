"""The callables that make a study's bots: how each is called, and what it is named."""

from __future__ import annotations

import functools
import inspect
import sys
from collections.abc import Callable
from pathlib import Path

from scorpion import bots
from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote

_FACTORY = "bot must be a class or function that makes a bot from a seed"
_BUILT_IN_NAMES: dict[object, str] = {
    bots.RandomBot: "random",
    bots.GreedyBot: "greedy",
    bots.SamplingBot: "sampling",
}


def seeded(factory: Callable[..., bots.Bot], seed: int) -> Callable[[], bots.Bot]:
    """Return the call that makes one game's bot, or refuse a factory that does not accept it."""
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
    """A function may call its seed anything, but a class's argument is more likely a setting."""
    if parameter.kind is parameter.KEYWORD_ONLY or parameter.name == "view":
        return False
    return "seed" in parameter.name or not isinstance(getattr(factory, "func", factory), type)


def name_of(factory: Callable[..., object]) -> str | None:
    """Return a name for a bot or house rule that is the same in every run, or None."""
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
