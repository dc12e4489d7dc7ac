"""A CSV file that other programs save too: its records as written, and its cells by name."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TextIO

from scorpion._base.errors import ScorpionError

_LONGEST_LINE = 1 << 16
_DELIMITERS = ",;\t|"
# Notes in another encoding pass through byte for byte.
_ERRORS = "surrogateescape"


class CsvRecord(NamedTuple):
    line: int
    text: str
    cells: list[str] | None
    """None if the text is not CSV."""

    @property
    def ended(self) -> bool:
        return self.text.endswith(("\n", "\r"))


class CsvFormat(NamedTuple):
    names: tuple[str, ...]
    delimiter: str = ","
    line_end: str = "\n"

    def split(self, line: str) -> list[str]:
        """Read one line, which may stop inside a quoted cell."""
        return _split(line, self.delimiter)

    def records(self, file: TextIO) -> Iterator[CsvRecord]:
        """Yield the records after the header. A quoted cell may span lines."""
        taken: list[str] = []

        def lines() -> Iterator[str]:
            while line := file.readline(_LONGEST_LINE):
                taken.append(line)
                if len(line) == _LONGEST_LINE:
                    raise csv.Error
                yield line

        reader, number = csv.reader(lines(), delimiter=self.delimiter, strict=True), 2
        try:
            for cells in reader:
                yield CsvRecord(number, "".join(taken), cells)
                number += len(taken)
                taken.clear()
        except csv.Error:
            yield CsvRecord(number, "".join(taken) + file.read(1), None)

    def row(self, values: Mapping[str, object], old: Sequence[str] = ()) -> list[object]:
        """Put each value under its name. Other columns keep the old cell, or are empty."""
        cells = [*old, *[""] * len(self.names)]
        return [values.get(name, cell) for name, cell in zip(self.names, cells, strict=False)]

    def text(self, rows: Iterable[Iterable[object]]) -> str:
        lines = []
        for row in rows:
            line = io.StringIO()
            # With its own line end, csv quotes a cell that holds either of the two characters.
            csv.writer(line, delimiter=self.delimiter).writerow(row)
            lines.append(line.getvalue().removesuffix("\r\n") + self.line_end)
        return "".join(lines)


def open_table(path: str) -> TextIO:
    return open(path, encoding="utf-8", errors=_ERRORS, newline="")


def encoded(text: str) -> bytes:
    return text.encode("utf-8", _ERRORS)


def read_header(file: TextIO) -> str:
    return file.readline(_LONGEST_LINE)


def format_of(header: str, needed: Sequence[str]) -> CsvFormat:
    line = header.removeprefix("\ufeff").rstrip("\r\n")
    end = header[len(header.rstrip("\r\n")) :] or "\n"
    layouts = (
        CsvFormat(tuple(cell.strip().lower() for cell in _split(line, delimiter)), delimiter, end)
        for delimiter in _DELIMITERS
    )
    form = max(layouts, key=lambda form: len({*needed} & {*form.names}))
    missing = [name for name in needed if name not in form.names]
    if len(missing) == len(needed):
        raise ScorpionError(
            "this is not a study file, or is not saved as CSV in UTF-8 with nothing above the "
            f"header, which names the columns {', '.join(needed)}"
        )
    if missing:
        raise ScorpionError(f"the header has no column named {' or '.join(map(repr, missing))}")
    for name in needed:
        if form.names.count(name) > 1:
            raise ScorpionError(f"two columns are named '{name}'")
    return form


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line], delimiter=delimiter))
