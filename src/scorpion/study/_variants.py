"""Making rule sets that differ in chosen options."""

from __future__ import annotations

import itertools
import re

from scorpion._errors import NotationError, ScorpionError
from scorpion._rules import Rules, to_rules
from scorpion._text import quote


def vary(rules: Rules | str, *changes: str) -> list[Rules]:
    """Give the rules with every combination of the values listed, as in ``"hidden=3/4"``.

    >>> from scorpion import study
    >>> [str(rules) for rules in study.vary("scorpion", "hidden=3/4", "runs=auto/stay")]
    ['scorpion', 'scorpion runs=stay', 'four-down', 'four-down runs=stay']
    """
    rules = to_rules(rules)
    choices: dict[str, list[str]] = {}
    for change in changes:
        key, _, values = str(change).partition("=")
        key = key.strip().lower()
        if not key or not values:
            raise ScorpionError(
                f"write an option and its values as hidden=3/4, not {quote(change)}"
            )
        if key in choices:
            raise ScorpionError(f"{quote(key)} is varied twice; list its values together")
        choices[key] = [f"{key}={_in_full(rules, key, value)}" for value in values.split("/")]
    kept = [word for word in str(rules).split() if word.partition("=")[0] not in choices]
    variants = []
    for chosen in itertools.product(*choices.values()):
        text = " ".join([*kept, *chosen])
        try:
            variants.append(Rules.parse(text))
        except NotationError as error:
            raise ScorpionError(f"in the variant {quote(text)}: {error.problem}") from None
    return list(dict.fromkeys(variants))


def _in_full(rules: Rules, key: str, value: str) -> str:
    """Apply ``hidden=4`` to the columns that these rules hide, which their preset may not."""
    if key == "hidden" and any(rules.hidden) and re.fullmatch(r"\s*[1-9][0-9]*\s*", value):
        return ",".join(value.strip() if down else "0" for down in rules.hidden)
    return value
