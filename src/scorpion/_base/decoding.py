"""Decoding a file's bytes a block at a time, in whichever encoding it was saved."""

from __future__ import annotations

import codecs
import itertools
import re
from collections.abc import Iterable, Iterator

_ENCODINGS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
# Files joined with cat may change encoding at each mark. In UTF-16 the same bytes can be
# part of a character, so there a mark counts only after a line end or a *.
_NEXT_MARK = {
    "utf-8": re.compile(rb"\xff\xfe|\xfe\xff"),
    "utf-16-le": re.compile(rb"(?<=[\n\r*]\x00)(?:\xef\xbb\xbf|\xfe\xff)"),
    "utf-16-be": re.compile(rb"(?<=\x00[\n\r*])(?:\xef\xbb\xbf|\xff\xfe)"),
}
_MARK_WITH_LINE_END = 5
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


def decoded(blocks: Iterable[bytes]) -> Iterator[str]:
    """Decode UTF-8, UTF-16 with a byte-order mark, or Windows-1252. Marks stay in the text."""
    for encoding, run in itertools.groupby(_by_encoding(blocks), key=lambda pair: pair[0]):
        pieces = (piece for _, piece in run)
        if encoding == "utf-8":
            yield from map(_mend, codecs.iterdecode(pieces, encoding, "surrogateescape"))
        else:
            yield from codecs.iterdecode(pieces, encoding, "replace")


def _by_encoding(blocks: Iterable[bytes]) -> Iterator[tuple[str, bytes]]:
    encoding, held = "utf-8", b""
    for block in blocks:
        held += block
        start = 0
        while mark := _NEXT_MARK[encoding].search(held, start):
            yield encoding, held[start : mark.start()]
            encoding, start = _ENCODINGS[mark[0]], mark.end()
            yield encoding, mark[0]
        # A mark may straddle two blocks.
        cut = max(start, len(held) - _MARK_WITH_LINE_END)
        yield encoding, held[start:cut]
        held = held[cut:]
    yield encoding, held


def _mend(text: str) -> str:
    """Read each line that is not UTF-8 as Windows-1252."""
    if text.isascii() or not _NOT_UTF8.search(text):
        return text
    return "".join(
        line.encode("utf-8", "surrogateescape").decode("cp1252", "replace")
        if _NOT_UTF8.search(line)
        else line
        for line in re.split("([\n\r\ufeff])", text)
    )
