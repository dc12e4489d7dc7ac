"""Find ignored text that seems to set the rules, so that the reader can warn about it.

A warning rejects nothing, so this file may know today's presets and options. rejected.py may not.
"""

from __future__ import annotations

import re

from scorpion._base.errors import ScorpionError
from scorpion._values.presets import PRESETS
from scorpion._values.rules import FIELDS, Rules
from scorpion._values.rules_text import read_rules

_OTHER_PRESETS = "|".join(name for name, rules in PRESETS.items() if rules != Rules())
_PRESET = re.compile(
    rf"\b(?:{_OTHER_PRESETS})\b".replace("-ii", "-(?:ii|2)").replace("-", r"[\s\u2010-\u2014-]*+")
)
_SETTING = re.compile(rf"""\b({"|".join(FIELDS)})\b(?=[\s:="“]++([0-9][0-9,]*+|[a-z]++))""")


def names_rules(text: str) -> bool:
    """Return whether text names a preset or an option value other than the common game's."""
    words = re.sub("['\u2019]", "", text.lower()).replace("_", " ")
    settings = set(_SETTING.findall(words))
    return bool(_PRESET.search(words)) or any(changes(Rules(), *pair) for pair in settings)


def changes(rules: Rules, option: str, value: str) -> bool:
    """Return whether two words are an option and a value for it that the rules do not have."""
    key = option.lower()
    if key not in FIELDS:
        return False
    try:
        return bool(getattr(rules, key) != getattr(read_rules(f"{key}={value[:200]}"), key))
    except ScorpionError:
        return False
