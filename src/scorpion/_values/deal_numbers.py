"""Which numbers name a deal, and their text."""

from __future__ import annotations

import re
from typing import Final

from scorpion._base.arguments import whole_number
from scorpion._base.errors import ScorpionError
from scorpion._base.typed_text import trim
from scorpion._base.wording import quote

LAST_DEAL = 2**256 - 1
# PySolFC shows "#ms5" for Microsoft's shuffle, and pads other numbers with zeros after a "#".
DEAL_NUMBER = r"(?ai)#?(ms)?([0-9]{1,100})"
MICROSOFT_DEALS: Final = 32000


def check_deal_number(number: int) -> int:
    if type(number) is int and 0 <= number <= LAST_DEAL:
        return number
    number = whole_number(number, "a deal number")
    if number > LAST_DEAL:
        raise ScorpionError("a deal number must be below 2**256")
    return number


def read_deal_number(text: str) -> int:
    typed = trim(text)
    found = re.fullmatch(DEAL_NUMBER, typed)
    if not found:
        raise ScorpionError(
            f"{quote(typed)} is not a deal number; write digits alone, from 0 to 2**256 - 1"
        )
    number = check_deal_number(int(found[2]))
    if found[1] and number >= MICROSOFT_DEALS:
        raise ScorpionError(
            f"{quote(typed)} has no deal number: from {MICROSOFT_DEALS} on, PySolFC's msN is "
            "shuffled differently from deal N; give its cards as a position"
        )
    return number
