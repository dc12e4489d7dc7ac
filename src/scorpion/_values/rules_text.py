"""Reading and writing rules: a preset, and then any changes."""

from __future__ import annotations

import functools
import re
from typing import Any

import attrs

from scorpion._base.errors import ScorpionError
from scorpion._base.typed_text import error_at, trim
from scorpion._base.wording import quote, unknown_name
from scorpion._values.presets import FAMILY_PRESETS, FIRST_PRESETS, PRESETS, is_in_first_release
from scorpion._values.rules import FIELDS, Rules


def option_text(rules: Rules, key: str) -> str:
    value = getattr(rules, key)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def changes_from(base: Rules, rules: Rules) -> list[str]:
    """List the options in which rules differ from others, each as ``key=value``."""
    keys = (key for key in FIELDS if getattr(rules, key) != getattr(base, key))
    return [f"{key}={option_text(rules, key)}" for key in keys]


@functools.lru_cache(maxsize=256)
def write_rules(rules: Rules) -> str:
    presets = FIRST_PRESETS if is_in_first_release(rules) else FIRST_PRESETS | FAMILY_PRESETS
    spellings = ([name, *changes_from(preset, rules)] for name, preset in presets.items())
    shortest = min(spellings, key=len)
    return " ".join(shortest)


@functools.lru_cache(maxsize=64)
def read_rules(
    text: str,
    *,
    hiding_like: Rules | None = None,
    presets: tuple[str, ...] = tuple(PRESETS),
    options: tuple[str, ...] = tuple(FIELDS),
) -> Rules:
    """Read rules in the given words. ``hidden=N`` follows ``hiding_like``, or else the preset."""
    keys = list(re.finditer(r"(?<!\w)(\w++)\s*+=\s*+", text))
    bounds = [key.start() for key in keys] + [len(text)]
    if not trim(text):
        raise error_at(text, 0, "no rules are given; name a preset such as 'scorpion'")
    preset = _read_preset(text, bounds[0], presets)
    changes: dict[str, Any] = {}
    for found, end in zip(keys, bounds[1:], strict=True):
        key = found[1].lower()
        if key not in options:
            raise error_at(text, found.start(), unknown_name("option", found[1], options))
        if key in changes:
            raise error_at(text, found.start(), f"{key} is given twice")
        try:
            changes[key] = _read_value(key, trim(text[found.end() : end]).rstrip(", "))
        except ScorpionError as error:
            raise error_at(text, found.end(), str(error)) from None
    try:
        width = len(changes.get("columns", preset.columns))
        if len(changes.get("hidden", ())) == 1 and width > 1:
            changes["hidden"] = _spread(changes["hidden"][0], width, hiding_like or preset)
        return attrs.evolve(preset, **changes)
    except ScorpionError as error:
        raise error_at(text, bounds[0], str(error)) from None


def _spread(down: int, width: int, model: Rules) -> list[int]:
    """Apply ``hidden=N`` to each column in which the model hides cards."""
    if not down:
        return [0] * width
    if width != len(model.hidden):
        problem = f"with other columns than the preset's, hidden needs all {width} numbers"
        raise ScorpionError(problem)
    if not any(model.hidden):
        raise ScorpionError(f"where the preset hides no card, hidden needs all {width} numbers")
    return [down if had else 0 for had in model.hidden]


def _read_preset(text: str, end: int, presets: tuple[str, ...]) -> Rules:
    typed = trim(text[:end]).rstrip(", ")
    name = re.sub(r"[\s_\u2010-\u2014-]+", "-", re.sub("['\u2019]", "", typed.lower()))
    name = re.sub("-2$", "-ii", re.sub("(?<=.)-solitaire$", "", name))
    if name and name not in presets:
        start = len(text) - len(text.lstrip())
        if re.fullmatch("(four|4)-?suits?", name):  # It is no typo of two-suit.
            raise error_at(text, start, "the preset with four suits is called 'scorpion'")
        raise error_at(text, start, unknown_name("preset", typed, presets))
    return PRESETS[name or "scorpion"]


def _read_value(key: str, text: str) -> object:
    option: Any = FIELDS[key]
    if not isinstance(option.default, tuple):
        return option.converter(
            int(text) if re.fullmatch("[0-9]{1,9}", text) and type(option.default) is int else text
        )
    numbers = re.split(r"\s*+,\s*+|\s++", text)
    if not all(re.fullmatch("[0-9]{1,9}", number) for number in numbers):
        raise ScorpionError(f"{key} takes numbers with commas between them, not {quote(text)}")
    return option.converter(map(int, numbers))
