"""Sorting the lines of a position into keys, columns and text that is ignored.

Some lines could be either a column or a remark: ``SA``, ``1: 5H``, ``## 5H``. An outline ignores
them unless it is *eager*, so they never change a position that is complete without them.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from scorpion._base.typed_text import BLANKS
from scorpion._base.wording import quote, unknown_name
from scorpion._parsing.rejected import one_typo_apart, reads_as_moves
from scorpion._position.piles import FOUNDATION, Span, is_mostly_cards, is_plainly_cards

# These are keys wherever they stand. A word added here could no longer start a title.
_KEYS = {
    "rules": "Rules",
    "reserve": "Reserve",
    "talon": "Reserve",
    "stock": "Reserve",
    "completed": "Completed",
}
# Where a title is allowed, these words start a title, unless `Outline.claim_titles` makes it a key.
# Each maps to its key, and to a pattern for the words that follow it.
_KEYS_OR_TITLES = {
    **dict.fromkeys(("found", "founds", "foundations"), ("Completed", FOUNDATION)),
    **dict.fromkeys(("cells", "freecells"), ("Cells", r"(?i)(10|[2-9ATJQK])\S\S?")),
}

_LABEL = re.compile(r"([^\W\d]++)\s*+([:=]?)\s*+")
_COLUMN_NUMBER = re.compile(r"(?i)(?:col(?:umn)?\s*+)?([0-9]{1,2})(?:\s*+[:.)]|(?=\s))")
_BETWEEN_SLASHES = re.compile(r"(?:[^\s/]|(?<=\S)/)(?:[^/]|(?<=\S)/(?=\S))*+")


class Keyed(NamedTuple):
    line: Span
    value: Span


class Outline:
    def __init__(self, text: str, *, eager: bool = False) -> None:
        self._eager = eager
        self.keys: dict[str, Keyed] = {}
        self.columns: list[Span] = []
        self.titles: list[Span] = []
        self.comments: list[Span] = []
        for found in re.finditer(rf"[^{BLANKS}].*", text):
            line = Span(text, found.start(), found[0])
            if line.text[0] in "#%" and not (eager and _starts_with_hidden_cards(line)):
                self.comments.append(line)
            else:
                for part in _parts(line):
                    self._sort(part)

    def claim_titles(self) -> None:
        """Treat titles such as ``Founds: C-K`` as keys. This is called when cards are missing."""
        for title in self.titles:
            label = _LABEL.match(title.text)
            if label and label[2] and label[1].lower() in _KEYS_OR_TITLES:
                key, form = _KEYS_OR_TITLES[label[1].lower()]
                value = title.after(label.end())
                if any(re.fullmatch(form, word.text) for word in value.words()):
                    self._add_key(key, title, value)

    def restore_empty_columns(self, width: int) -> None:
        """Read blank lines as PySolFC means them: under ``Founds:``, every line is a column."""
        if "Completed" not in self.keys:
            return
        founds = self.keys["Completed"].line
        below = re.compile(r"\n(?!\Z)(.*)").finditer(founds.source, founds.start)
        lines = [Span(founds.source, line.start(1), line[1].rstrip()) for line in below]
        filled = [line.text for line in lines if line.text]
        is_pysol = founds.text.startswith("Founds:") and len(lines) == width
        if is_pysol and filled == [column.text for column in self.columns]:
            self.columns = lines

    def _sort(self, line: Span) -> None:
        may_be_title = not self.keys and not self.columns
        label = _LABEL.match(line.text)
        if label and (key := _key_named(label, line, may_be_title)):
            self._add_key(key, line, line.after(label.end()))
        elif may_be_title and self._is_title(line):
            self.titles.append(line)
        else:
            self.columns.append(line)

    def _is_title(self, line: Span) -> bool:
        if is_plainly_cards(line.text):
            return False
        if reads_as_moves(line.text):
            if _may_be_column(line.text):
                return False
            raise line.error(f"{quote(line.text)} reads as moves, not as a position")
        if re.search(r"^:|[][<>{}]", line.text):
            return False
        return not (self._eager and _may_be_column(line.text))

    def _add_key(self, key: str, line: Span, value: Span) -> None:
        if key in self.keys:
            raise line.error(f"{key} is given twice")
        self.keys[key] = Keyed(line, value)


def cards_of_column(line: Span, number: int) -> Span:
    """Take the colon, or the column's number, off its line."""
    numbered = _COLUMN_NUMBER.match(line.text)
    if not numbered:
        return line.after(line.text.startswith(":"))
    if int(numbered[1]) != number:
        problem = f"this is column {number}, but it is numbered {numbered[1]}"
        raise line.error(f"{problem}; list every column in order, from 1")
    return line.after(numbered.end())


def _parts(line: Span) -> Iterator[Span]:
    for part in _BETWEEN_SLASHES.finditer(line.text):
        yield Span(line.source, line.start + part.start(), part[0].rstrip())


def _key_named(label: re.Match[str], line: Span, may_be_title: bool) -> str | None:
    word, colon = label.groups()
    if word.lower() in _KEYS:
        if not colon:
            raise line.error(f"a line that starts with {quote(word)} needs a colon after it")
        return _KEYS[word.lower()]
    if not colon or (may_be_title and not any(one_typo_apart(word, key) for key in _KEYS)):
        return None
    if word.lower() in _KEYS_OR_TITLES:
        return _KEYS_OR_TITLES[word.lower()][0]
    raise line.error(unknown_name("key", word, map(str.title, [*_KEYS, "cells"])))


def _may_be_column(line: str) -> bool:
    numbered = _COLUMN_NUMBER.match(line)
    cards = line[numbered.end() :] if numbered else line
    return not cards or is_mostly_cards(cards)


def _starts_with_hidden_cards(line: Span) -> bool:
    first = next(_parts(line)).text
    return bool(re.match(r"##[\s,].*\w", first)) and is_mostly_cards(first)
