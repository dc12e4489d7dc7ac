"""Where an episode starts: a deal, one drawn from a set, or a position."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from scorpion import solver
from scorpion._base.arguments import each_of
from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote, unknown_name
from scorpion._position.dealing import check_deal_number, deal
from scorpion._position.state import State, View
from scorpion._values.rules import Rules

_OPTIONS = ["deal", "deals", "position"]
_ALL_DEALS = range(2**63 - 1)
_PATIENCE = 100_000


def checked_deals(deals: Iterable[int]) -> Sequence[int]:
    """Return the deal numbers in a fixed order. A range stays a range, since it may be huge."""
    if not isinstance(deals, range):
        deals = sorted(map(check_deal_number, each_of(deals, "deals")))
    if not deals:
        raise ScorpionError("deals is empty; give at least one deal's number")
    check_deal_number(deals[0])
    check_deal_number(deals[-1])
    if deals[len(_ALL_DEALS) :]:
        raise ScorpionError(f"deals may hold at most {len(_ALL_DEALS):,} numbers")
    return deals


def choose_start(
    options: dict[str, Any],
    rules: Rules,
    deals: Sequence[int] | None,
    winnable_only: bool,
    rng: np.random.Generator,
) -> tuple[int | None, State]:
    """Return the deal's number, if it has one, and the state that reset's options ask for."""
    for key in options.keys() - _OPTIONS:
        raise ScorpionError(unknown_name("option", str(key), _OPTIONS))
    given = [key for key in _OPTIONS if options.get(key) is not None]
    if len(given) > 1:
        raise ScorpionError(f"the options '{given[0]}' and '{given[1]}' exclude each other")
    if given == ["position"]:
        number, state = None, _checked_position(options["position"], rules)
    elif given == ["deal"]:
        number, state = options["deal"], deal(options["deal"], rules)
    else:
        deals = checked_deals(options["deals"]) if given else deals or _ALL_DEALS
        return _draw(deals, rules, winnable_only, rng)
    if winnable_only and not _is_winnable(state):
        start = "this position" if number is None else f"deal {number}"
        raise ScorpionError(f"winnable_only is set, but the solver cannot win {start}")
    return number, state


def _checked_position(position: object, rules: Rules) -> State:
    if isinstance(position, str):
        position = State.parse(position)
    if not isinstance(position, State):
        given = "a View; pass view.sample(rng)" if isinstance(position, View) else quote(position)
        raise ScorpionError(f"position must be a State or its text, not {given}")
    if position.rules != rules:
        raise ScorpionError(f"the position's rules are '{position.rules}', not '{rules}'")
    return position


def _draw(
    deals: Sequence[int], rules: Rules, winnable_only: bool, rng: np.random.Generator
) -> tuple[int, State]:
    for index in _tries(len(deals), rng):
        state = deal(deals[index], rules)
        if state.legal_moves() and (not winnable_only or _is_winnable(state)):
            return deals[index], state
    tried, fit = min(len(deals), _PATIENCE), "winnable" if winnable_only else "playable"
    raise ScorpionError(f"none of {tried:,} deals of '{rules}' was {fit}")


def _tries(size: int, rng: np.random.Generator) -> Iterator[int]:
    """Draw indexes. If the first fails, a small set is gone through once, in a random order."""
    yield int(rng.integers(size))
    if size <= _PATIENCE:
        yield from map(int, rng.permutation(size))
    else:
        yield from (int(rng.integers(size)) for _ in range(_PATIENCE - 1))


def _is_winnable(state: State) -> bool:
    return solver.solve(state).verdict is solver.Verdict.WINNABLE
