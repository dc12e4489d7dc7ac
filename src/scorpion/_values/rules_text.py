"""Reading and writing rules: a preset, and then any changes."""

from __future__ import annotations

import contextlib
import functools
import re
from typing import Any

import attrs

from scorpion._base.errors import ScorpionError
from scorpion._base.typed_text import error_at, trim
from scorpion._base.wording import quote, unknown_name
from scorpion._values.presets import (
    BLURBS,
    FAMILY_PRESETS,
    FIRST_PRESETS,
    PRESETS,
    is_in_first_release,
)
from scorpion._values.rules import FIELDS, MAX_CELLS, MAX_COLUMNS, Rules


def value_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def changes_from(base: Rules, rules: Rules) -> list[str]:
    """List the options in which rules differ from others, each as ``key=value``."""
    keys = (key for key in FIELDS if getattr(rules, key) != getattr(base, key))
    return [f"{key}={value_text(getattr(rules, key))}" for key in keys]


@functools.lru_cache(maxsize=256)
def write_rules(rules: Rules) -> str:
    presets = FIRST_PRESETS if is_in_first_release(rules) else FIRST_PRESETS | FAMILY_PRESETS
    spellings = ([name, *changes_from(preset, rules)] for name, preset in presets.items())
    shortest = min(spellings, key=len)
    return " ".join(shortest)


def title_and_summary(rules: Rules) -> tuple[str, str]:
    text = next((name for name, preset in PRESETS.items() if preset == rules), str(rules))
    name, _, changes = text.partition(" ")
    title, _, summary = BLURBS[name].partition(": ")
    return (f"{title} ({changes})", f"As {title}, with {changes}.") if changes else (title, summary)


def refused_mix(problem: str, values: dict[str, Any]) -> ScorpionError:
    """Return the error for options that do not go together, suggesting similar ones that do."""
    columns, hidden, decks = values["columns"][:MAX_COLUMNS], values["hidden"], values["decks"]
    pack = 52 * decks
    limits = {"anytime": len(columns), "stuck": len(columns), "cells": MAX_CELLS}
    if not columns or not 0 <= pack - sum(columns) <= limits.get(values["reserve"], pack):
        # If the columns come from a preset with another number of decks, use the usual layout.
        is_borrowed = any(p.columns == columns and p.decks != decks for p in PRESETS.values())
        is_anew = is_borrowed or not columns
        width = 4 + 3 * decks if is_anew else len(columns)
        columns = [len(range(index, pack, width)) for index in range(width)]
        if is_anew and (usual := [p for p in PRESETS.values() if p.decks == decks]):
            columns, hidden = usual[0].columns, usual[0].hidden
    hidden = [*hidden, *[0] * len(columns)]
    hidden = [min(down, max(size - 1, 0)) for size, down in zip(columns, hidden, strict=False)]
    mended: dict[str, Any] = values | {"columns": columns, "hidden": hidden}
    if values["reserve"] == "cells":
        mended["cells"] = max(values["cells"], pack - sum(columns))
    if (values["suits"], values["build"]) == (1, "alternate"):
        mended["suits"] = 2
    return ScorpionError(f"{problem}; try '{Rules(**mended)}'")


@functools.lru_cache(maxsize=64)
def read_rules(text: str, *, hiding_like: Rules | None = None) -> Rules:
    """Read a preset and any changes.

    ``hidden=N`` applies to the columns in which ``hiding_like``, or else the preset, hides cards.
    """
    keys = list(re.finditer(r"(?<!\w)(\w++)\s*+=\s*+", text))
    bounds = [key.start() for key in keys] + [len(text)]
    if not trim(text):
        raise error_at(text, 0, "no rules are given; name a preset such as 'scorpion'")
    preset = _read_preset(text, bounds[0])
    changes: dict[str, Any] = {}
    for found, end in zip(keys, bounds[1:], strict=True):
        key = found[1].lower()
        if key not in FIELDS:
            raise error_at(text, found.start(), unknown_name("option", found[1], FIELDS))
        if key in changes:
            raise error_at(text, found.start(), f"{key} is given twice")
        try:
            changes[key] = _read_value(key, trim(text[found.end() : end]).rstrip(", "))
        except ScorpionError as error:
            raise error_at(text, found.end(), str(error)) from None
    try:
        values = attrs.asdict(preset, recurse=False) | changes
        if len(changes.get("hidden", ())) == 1 and len(values["columns"]) > 1:
            values["hidden"] = _spread(values, hiding_like or preset)
        return Rules(**values)
    except ScorpionError as error:
        raise error_at(text, bounds[0], str(error)) from None


def _spread(values: dict[str, Any], model: Rules) -> list[int]:
    """Apply ``hidden=N`` to each column in which the model hides cards."""
    down, width = values["hidden"][0], len(values["columns"])
    if not down:
        return [0] * width
    if width != len(model.hidden):
        cause = "when the columns differ from the preset's"
    elif not any(model.hidden):
        cause = "where the preset hides no card"
    else:
        return [down if had else 0 for had in model.hidden]
    everywhere = values | {"hidden": [down] * width}
    raise refused_mix(f"{cause}, hidden needs all {width} numbers", everywhere)


def _read_preset(text: str, end: int) -> Rules:
    typed = trim(text[:end]).rstrip(", ")
    name = re.sub(r"[\s_\u2010-\u2014-]+", "-", re.sub("['\u2019]", "", typed.lower()))
    name = re.sub("-2$", "-ii", re.sub("(?<=.)-solitaire$", "", name))
    if name and name not in PRESETS:
        start = len(text) - len(text.lstrip())
        if re.fullmatch("(four|4)-?suits?", name):  # Do not suggest two-suit.
            raise error_at(text, start, "the preset with four suits is called 'scorpion'")
        raise error_at(text, start, unknown_name("preset", typed, PRESETS))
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


def rules_hinted_at(text: str) -> str | None:
    """If a title or a tag seems to name rules other than the default, return a guess at them."""
    words = _plain_words(text[:1000])
    named = [
        (found.end(), name)
        for name, pattern in _preset_patterns()
        if (found := pattern.search(words))
    ]
    if named:
        return max(named)[1]  # "Scorpion, 2 suits" is two-suit, and "Wasp II" is not wasp.
    for key, option in FIELDS.items():
        usual = option.default
        typed = r"\d+(?: \d+)*" if isinstance(usual, tuple) else r"\w+"
        setting = rf"\b{key} (?=({typed}))|\b(\d+) (?:free ?)?{key.rstrip('s')}s?\b"
        for pair in re.findall(setting, words):
            with contextlib.suppress(ScorpionError):
                value = _read_value(key, "".join(pair))
                if value not in (usual, (max(usual),) if isinstance(usual, tuple) else usual):
                    return f"scorpion {key}={value_text(value)}"
    return "scorpion" if re.match(r"rule[sz]?(set)?\b", words) else None


def _plain_words(text: str) -> str:
    numbers = {"one": "1", "two": "2", "ii": "2", "three": "3", "four": "4"}
    words = re.findall(r"[^\W\d_]+|\d+", re.sub("['\u2019]", "", text.lower()))
    return " ".join(numbers.get(word, word) for word in words)


@functools.cache
def _preset_patterns() -> list[tuple[str, re.Pattern[str]]]:
    return [
        (name, re.compile(rf"\b(?:{_plain_words(name)}|{name.replace('-', '')})s?\b"))
        for name, rules in PRESETS.items()
        if rules != Rules()
    ]
