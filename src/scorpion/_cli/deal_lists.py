"""Reading ``--deals``, where a comma may separate a list's items or mark thousands."""

from __future__ import annotations

import itertools
import re
from collections.abc import Sequence

from scorpion import ScorpionError
from scorpion._base.typed_text import trim
from scorpion._base.wording import quote
from scorpion._position.dealing import read_deal_number

_DASH = r"(?:(?<!\s)\s++)?(?:-|\u2013|\.\.)\s*+"
_IN_THOUSANDS = r"(?<![\d,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])"
_MOST_LISTED = 10**7


def read_deals(text: str) -> Sequence[int]:
    """Read deals and ranges that are separated by commas, spaces or line ends."""
    if re.search(r"\d 0\d\d\b", text):
        raise ScorpionError(f"in --deals {quote(text)}, write each number without spaces")
    words = re.findall(r"[^ \t\r\n]+", re.sub(_DASH, "-", trim(text)))
    spans = [span for word in words if word != "," for span in _spans(word.strip(","))]
    if len(spans) == 1:
        return spans[0]
    if sum(span.stop - span.start for span in spans) > _MOST_LISTED:
        raise ScorpionError(f"a list takes at most {_MOST_LISTED:,} deals; give one range")
    return list(itertools.chain(*spans))


def _spans(word: str) -> list[range]:
    """Read text without spaces, in the only way that its commas allow."""
    joined = re.sub(_IN_THOUSANDS, lambda number: number[0].replace(",", ""), word)
    if joined == word or "," in joined:
        return _listed(word)
    try:
        _listed(word)
    except ScorpionError:
        return [_span(joined)]
    try:
        _span(joined)
    except ScorpionError:
        return _listed(word)
    raise ScorpionError(
        f"in --deals, {quote(word)} can be read in two ways; write {joined} if a comma "
        f'marks thousands, or "{word.replace(",", ", ")}" for a list'
    )


def _listed(word: str) -> list[range]:
    if re.search(r",0\d", word):
        raise ScorpionError(
            f"in --deals {quote(word)}, a comma may mark thousands or separate a list's items; "
            "put a space after each comma that separates items"
        )
    return [_span(item) for item in word.split(",")]


def _span(text: str) -> range:
    ends = re.sub(r"(?<=\d)_(?=\d{3})", "", text).split("-")
    if len(ends) > 2 or not all(ends):
        raise ScorpionError(f"--deals takes deals and ranges such as 1-1000, not {quote(text)}")
    first, last = read_deal_number(ends[0]), read_deal_number(ends[-1])
    if first > last:
        raise ScorpionError(f"--deals {first}-{last} ends before it starts")
    return range(first, last + 1)
