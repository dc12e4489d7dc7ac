"""Helpers for every parser of typed text: decoding, whitespace, and line and column numbers."""

from __future__ import annotations

import codecs
import io
import itertools
import math
import re
from collections.abc import Iterable, Iterator

from scorpion._base.errors import NotationError, ScorpionError
from scorpion._base.wording import quote

# For character classes. Pasted text brings byte-order marks and zero-width spaces.
BLANKS = r"\s\ufeff\u200b"
_LONGEST_VALUE = 1_000_000
_SAMPLE_BYTES = 1 << 20

# Stands for bytes that do not fit the encoding, so that a reader can report their place.
UNDECODED = "\udcff"
NOT_TEXT = (
    "this is not text in the encoding that the file starts in (UTF-8, Windows-1252, or UTF-16 "
    "with a byte-order mark); save all of it as UTF-8"
)
codecs.register_error("scorpion.mark", lambda error: (UNDECODED, error.end))


def decoded(blocks: Iterable[bytes]) -> Iterator[str]:
    """Decode a stream of UTF-8, UTF-16 or Windows-1252, judging by its first accented line."""
    blocks, head = iter(blocks), bytearray()
    while len(head) < _SAMPLE_BYTES and (block := next(blocks, b"")):
        head += block
    whole = itertools.chain(iter([bytes(head)]), blocks)
    return codecs.iterdecode(whole, _encoding_of(head), "scorpion.mark")


def _encoding_of(head: bytearray) -> str:
    import charset_normalizer

    # If the sample took in a stray byte further on, good UTF-8 would be read as Windows-1252.
    first_line = re.match(rb"(?s)[\0-\x7f]*+.+?\n[\0-\x7f]{3}", head)
    end = first_line.end() & ~1 if first_line else min(len(head), _SAMPLE_BYTES)
    while len(head) >= _SAMPLE_BYTES and not head[end - 2 : end].isascii():
        end -= 2  # Do not cut the sample inside a character.
    # Its statistics are switched off, as they take valid UTF-8 with unusual signs for Windows-1252.
    match = charset_normalizer.from_bytes(
        bytes(head[:end]),
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    return match.encoding if match else "utf_8"


def trim(text: str) -> str:
    return text.replace("\ufeff", " ").replace("\u200b", " ").strip()


def require_text(text: object, kind: str) -> str:
    """Return the text of one value, with its line ends made uniform."""
    if isinstance(text, bytes):
        text = "".join(decoded([text[: 4 * _LONGEST_VALUE + 8]]))
    if not isinstance(text, str):
        raise ScorpionError(f"the text of {kind} must be a str, not {quote(text)}")
    if len(text) > _LONGEST_VALUE:
        raise NotationError(f"this text is far too long to be {kind}", 1, 1)
    return io.IncrementalNewlineDecoder(None, translate=True).decode(text, final=True)


def locate(text: str, offset: int) -> tuple[int, int]:
    """Return the line and column of an offset, as an editor counts them."""
    line_start = text.rfind("\n", 0, offset) + 1
    unseen = text.count("\ufeff", line_start, offset)
    return text.count("\n", 0, offset) + 1, offset - line_start - unseen + 1


def error_at(text: str, offset: int, problem: str) -> NotationError:
    return NotationError(problem, *locate(text, offset))


def offset_within(error: NotationError) -> int:
    """Return an error's offset in a one-line value, to locate it in the surrounding text."""
    return error.column - 1 if error.line == 1 else 0
