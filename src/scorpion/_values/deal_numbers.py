"""Which numbers name a deal, and their text."""

from __future__ import annotations

import re

from scorpion._base.arguments import whole_number
from scorpion._base.errors import ScorpionError
from scorpion._base.typed_text import trim
from scorpion._base.wording import quote

LAST_DEAL = 2**256 - 1


def check_deal_number(number: int) -> int:
    if type(number) is int and 0 <= number <= LAST_DEAL:
        return number
    number = whole_number(number, "a deal number")
    if number > LAST_DEAL:
        raise ScorpionError("a deal number must be below 2**256")
    return number


def read_deal_number(text: str) -> int:
    digits = trim(text)
    if not re.fullmatch("[0-9]{1,100}", digits):
        raise ScorpionError(
            f"{quote(digits)} is not a deal number; write digits alone, from 0 to 2**256 - 1"
        )
    return check_deal_number(int(digits))
