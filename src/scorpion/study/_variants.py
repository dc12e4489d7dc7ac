"""Making rule sets that differ in chosen options."""

from __future__ import annotations

import itertools

from scorpion._base.errors import NotationError, ScorpionError
from scorpion._base.typed_text import require_text
from scorpion._base.wording import quote
from scorpion._values.rules import Rules, read_rules, to_rules


def vary(rules: Rules | str, *changes: str) -> list[Rules]:
    """Return the rules with every combination of the values listed, as in ``"hidden=3/4"``.

    :param rules: The rules to start from, or their text.
    :param changes: Strings that each name an option and its values, separated by ``/``.
    :raises ~scorpion.ScorpionError: If a change is malformed or repeats an option, or a
        combination is not valid.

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
        choices[key] = [f"{key}={value}" for value in values.split("/")]
    kept = [word for word in str(rules).split() if word.partition("=")[0] not in choices]
    model = rules if any(rules.hidden) else None
    variants = []
    for chosen in itertools.product(*choices.values()):
        text = " ".join([*kept, *chosen])
        try:
            variants.append(read_rules(require_text(text, "rules"), hiding_like=model))
        except NotationError as error:
            raise ScorpionError(f"in the variant {quote(text)}: {error.problem}") from None
    return list(dict.fromkeys(variants))
