"""The names of house rules. Text holds only a name, which is looked up here and never imported."""

from __future__ import annotations

import contextlib
import functools
import inspect
import re
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import attrs

from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote

if TYPE_CHECKING:
    from scorpion._position.state import State
    from scorpion._values.moves import Move

HouseRule: TypeAlias = Callable[["State", "Move"], bool]
_Rule = TypeVar("_Rule", bound=HouseRule)

NO_RULE = "none"
_by_name: dict[str, HouseRule] = {}
_names: dict[HouseRule, str] = {}
_supplied: ContextVar[tuple[HouseRule, ...]] = ContextVar("supplied", default=())


def house_rule(function: _Rule) -> _Rule:
    """Let text name a house rule, as in ``wasp allowed=queens``. Return the same function.

    ``function(state, move)`` returns whether a legal move may be played. It is given the position
    under the rules without it, so it may call ``legal_moves()``. It must not depend on earlier
    moves or calls. It should not look at face-down cards, which in a view are only guesses.

    :param function: The rule. Its name is that of the function.
    :raises ScorpionError: If it has no name, or a different function has taken that name.

    >>> @scorpion.house_rule
    ... def no_deal(state, move):
    ...     return move != scorpion.DealReserve()
    >>> print(*scorpion.deal(5, "scorpion allowed=no_deal").legal_moves())
    9H>1 5H>3 JC>5
    """
    name = getattr(function, "__name__", "")
    if not inspect.isfunction(function) or not name.isidentifier() or name.lower() == NO_RULE:
        raise ScorpionError(f"house_rule needs a function made with def, not {quote(function)}")
    if not _claim(name, function):
        raise ScorpionError(
            f"another house rule is already named '{name}', in {_by_name[name].__module__}; "
            "rename one, so that stored games cannot confuse them"
        )
    _names[function] = name
    if full_name := _full_name(function):
        _claim(full_name, function)
    return function


@attrs.frozen
class Renamed:
    """A house rule under a name of the caller's choice, which is known only while supplied."""

    name: str
    __wrapped__: HouseRule

    def __call__(self, state: State, move: Move) -> bool:
        return self.__wrapped__(state, move)


@contextlib.contextmanager
def supplying(rules: Iterable[HouseRule]) -> Iterator[None]:
    """Let text name these rules for a while, even if others have their names."""
    token = _supplied.set((*_supplied.get(), *rules))
    try:
        yield
    finally:
        _supplied.reset(token)


def admitted(rule: HouseRule) -> HouseRule:
    """Return a rule as ``Rules`` holds it. A top-level function is named ``module:function``."""
    if not isinstance(rule, Hashable):
        return functools.partial(rule)
    if rule not in _names and (name := _full_name(rule)) and _claim(name, rule):
        _names[rule] = name
    return rule


def rule_named(name: str) -> HouseRule | None:
    return next((rule for rule in _supplied.get() if name_of(rule) == name), _by_name.get(name))


def name_of(rule: HouseRule) -> str:
    """Return the rule's name. If it has none, return a label that text cannot read."""
    if isinstance(rule, Renamed):
        return rule.name
    return _names.get(rule) or f"<unnamed-{id(rule):x}>"


def is_named(rule: HouseRule) -> bool:
    return isinstance(rule, Renamed) or rule in _names


def meaning_of(rule: HouseRule) -> str:
    """Return the first line of the rule's docstring, as a sentence."""
    function = inspect.unwrap(rule)
    text = inspect.getdoc(getattr(function, "func", function)) or ""
    line = text.partition("\n")[0].strip() or "A house rule forbids some moves"
    return line if line.endswith((".", "!", "?")) else f"{line}."


def _full_name(rule: HouseRule) -> str | None:
    if not inspect.isfunction(rule) or not re.fullmatch(r"[\w.]+", rule.__qualname__):
        return None
    return re.sub(r"[^\w.:-]", "_", module_and_name(rule))


def module_and_name(function: Callable[..., object]) -> str:
    module = function.__module__
    if module == "__main__":  # Every script is called that.
        module = Path(getattr(sys.modules[module], "__file__", module)).stem
    return f"{module}:{function.__qualname__}"


def _claim(name: str, function: HouseRule) -> bool:
    """Give a function a name that is free. Running the same definition again may take it over."""
    if name in _by_name and _definition(_by_name[name]) != _definition(function):
        return False
    _by_name[name] = function
    return True


def _definition(function: Any) -> tuple[object, ...]:
    code = function.__code__
    settings = function.__defaults__, function.__kwdefaults__, function.__closure__
    return function.__module__, code.co_code, code.co_consts, code.co_names, settings
