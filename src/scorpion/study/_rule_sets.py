"""The rule sets of a study, and the names under which their house rules are stored."""

from __future__ import annotations

import re
import urllib.parse
from collections.abc import Iterable, Sequence
from typing import Any

from scorpion._base.errors import ScorpionError
from scorpion._base.wording import quote
from scorpion._values import house_rules
from scorpion._values.house_rules import NO_RULE, HouseRule, Renamed
from scorpion._values.rules import Rules, with_house_rule
from scorpion.study._players import checked_name, name_of


def under_each(rule_sets: Sequence[Rules], given: Sequence[tuple[str | None, Any]]) -> list[Rules]:
    """Return each rule set under each house rule, which comes with the caller's name for it."""
    if not given:
        raise ScorpionError("list at least one house rule, or None for no house rule")
    added = [None if rule is None else _named(rule, name) for name, rule in given]
    return list(dict.fromkeys(with_house_rule(one, rule) for one in rule_sets for rule in added))


def _named(rule: Any, name: str | None) -> HouseRule:
    if not callable(rule):
        raise ScorpionError(f"a house rule is a function rule(state, move), not {quote(rule)}")
    held = house_rules.admitted(rule)
    if name is None and not house_rules.is_named(held):
        name = name_of(rule)
    if name is None:
        return held
    name = fit_for_text(checked_name(name, "house rule"))
    return held if house_rules.rule_named(name) is held else Renamed(name, held)


def fit_for_text(name: str) -> str:
    """Spell a name as one word that rules text can hold."""
    word = name.replace(" ", "_").replace("=", ":")
    word = re.sub(r"[^\w.:'%-]", lambda odd: urllib.parse.quote(odd[0], "", errors="replace"), word)
    return f"{word}_" if word.lower() == NO_RULE else word


def house_rules_of(rule_sets: Iterable[Rules], *, need_names: bool) -> list[HouseRule]:
    """Return the house rules, or refuse those that the results could not tell apart."""
    by_name: dict[str, HouseRule] = {}
    for rule in (rules.allowed for rules in rule_sets if rules.allowed is not None):
        if need_names and not house_rules.is_named(rule):
            raise ScorpionError(
                "give this house rule a name, as in allowed={'mine': rule}, "
                "to tell its results from others"
            )
        name = house_rules.name_of(rule)
        if by_name.setdefault(name, rule) != rule:
            raise ScorpionError(f"two house rules are named {quote(name)}; rename one")
    return list(by_name.values())


def by_stored_name(rules: Sequence[HouseRule]) -> dict[str, HouseRule]:
    """Return the rules by their names, and by ``module:function``, which release 0.3 wrote."""
    in_full = {fit_for_text(name): rule for rule in rules if (name := name_of(rule))}
    return in_full | {house_rules.name_of(rule): rule for rule in rules}
