"""Reading ``--deals``, where a comma may separate a list's items or mark thousands."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence

from scorpion import ScorpionError
from scorpion._base.wording import quote
from scorpion._cli import console
from scorpion._values.deal_numbers import read_deal_number

_DASH = r"-|\u2013|\.\."
_MOST_LISTED = 10**7


def read_deals(text: str) -> Sequence[int]:
    """Read one range, whose commas mark thousands, or else a list. Warn if it could be either."""
    if not re.search(f",|{_DASH}", text):
        raise ScorpionError(
            f"--deals takes a range such as 1-1000, or a list such as 1-100,109,113, "
            f"not {quote(text)}"
        )
    try:
        whole = _span(re.sub(r"(?<=\d),(?=\d{3})", "", text))
    except ScorpionError:
        return _joined(_spans(text))
    try:
        spans = _spans(text)
    except ScorpionError:
        return whole
    rising = all(a.stop <= b.start for a, b in itertools.pairwise(spans))
    # Nobody starts a list with 1-1, as 1-1,500 would.
    if len(spans) == 1 or not rising or re.match(r"(\d+)-\1,", text):
        return whole
    as_range, as_list = f"{whole.start}-{whole.stop - 1}", text.replace(",", ", ")
    # It is a list if the digits are not in groups of three, or if the range would be huge.
    several = re.search(r",\d+,", text)
    if re.search(r",\d{4}|\d{4},", text) or (several and whole[_MOST_LISTED:]):
        return _joined(spans)
    if several:  # Text such as 1-2,345,678 is more likely a list than millions.
        console.complain(f"--deals is read as the list {as_list}; for one range, write {as_range}")
        return _joined(spans)
    console.complain(f"--deals is read as {as_range}; for a list, write '{as_list}'")
    return whole


def _spans(text: str) -> list[range]:
    if re.search(r",0\d", text):
        raise ScorpionError(
            f"in --deals {quote(text)}, a comma may mark thousands or separate a list's items; "
            "write a list's numbers in digits alone, and a range as 1-1000"
        )
    return [_span(item) if re.search(_DASH, item) else _one(item) for item in text.split(",")]


def _one(text: str) -> range:
    number = _number(text)
    return range(number, number + 1)


def _span(text: str) -> range:
    ends = re.split(_DASH, text)
    if len(ends) != 2:
        raise ScorpionError(f"--deals takes a range such as 1-1000, not {quote(text)}")
    first, last = map(_number, ends)
    if first > last:
        raise ScorpionError(f"--deals {first}-{last} ends before it starts")
    return range(first, last + 1)


def _number(text: str) -> int:
    return read_deal_number(re.sub(r"(?<=\d)_(?=\d{3})", "", text))


def _joined(spans: list[range]) -> list[int]:
    if sum(span.stop - span.start for span in spans) > _MOST_LISTED:
        raise ScorpionError(f"a list takes at most {_MOST_LISTED:,} deals; give one range")
    return list(itertools.chain(*spans))
