"""Helpers for every parser of typed text: whitespace, and line and column numbers."""

from __future__ import annotations

import io

from scorpion._base.errors import NotationError, NotationWarning, ScorpionError
from scorpion._base.wording import quote

# For character classes. Pasted text brings byte-order marks and zero-width spaces.
BLANKS = r"\s\ufeff\u200b"
_LONGEST_VALUE = 1_000_000


def trim(text: str) -> str:
    return text.replace("\ufeff", " ").replace("\u200b", " ").strip()


def require_text(text: object, kind: str) -> str:
    """Return the text of one value, with its line ends made uniform."""
    if isinstance(text, bytes):
        from scorpion._base.decoding import decoded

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


def offset_within(error: NotationError | NotationWarning) -> int:
    """Return an error's offset in a one-line value, to locate it in the surrounding text."""
    return error.column - 1 if error.line == 1 else 0
