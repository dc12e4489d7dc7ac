"""A results file as CSV that other programs save too: its header, and its records as written."""

from __future__ import annotations

import codecs
import csv
import io
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple, TextIO

from scorpion._base.errors import ScorpionError
from scorpion.study._columns import ADDED, NEEDED, meanings

_NEW_HEADER = ",".join((*NEEDED, *ADDED)) + "\n"
_LONGEST_LINE, _MOST_TITLE_LINES = 1 << 16, 100
_MARKS = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
# Notes in any other encoding pass through byte for byte.
KEEP_BYTES = "surrogateescape"


class Record(NamedTuple):
    line: int
    text: str
    cells: list[str] | None
    """None if the text is not CSV."""


class Table:
    """The file as it is laid out at this moment. A missing file has the layout of a new one."""

    def __init__(self, path: str) -> None:
        self.path, self._encoding = path, "utf-8"
        self.head = ""  # The header, and any title or "sep=" line above it.
        self.names, self.delimiter, self._line_end = (*NEEDED, *ADDED), ",", "\n"
        if not os.path.exists(path):
            return
        if not os.path.isfile(path):
            raise ScorpionError(f"{path} is not a regular file")
        with open(path, "rb") as file:
            start = file.read(len(_NEW_HEADER))
        if not _NEW_HEADER[:-1].encode().startswith(start):  # Or else it is empty, or cut off.
            self._encoding = _MARKS.get(start[:2], "utf-8")
            self._find_header()

    def _find_header(self) -> None:
        with self._open() as file:
            for number in range(1, _MOST_TITLE_LINES):
                self.head += (line := file.readline(_LONGEST_LINE))
                for self.delimiter in ",;\t|":
                    self.names = meanings(self.split(line.lstrip("\ufeff")))
                    if len({*NEEDED} & {*self.names}) > len(NEEDED) / 2:
                        self._line_end = line[len(line.rstrip("\r\n")) :] or "\n"
                        self._check_header(number)
                        return
        problem = f"this is not a study file, a plain CSV file with the columns {', '.join(NEEDED)}"
        raise self.refusal(1, problem)

    def _check_header(self, line: int) -> None:
        for name in (*NEEDED, *ADDED):
            if name in NEEDED and name not in self.names:
                raise self.refusal(line, f"the header has no column named '{name}'")
            if self.names.count(name) > 1:
                raise self.refusal(line, f"two columns are named '{name}'")

    def _open(self) -> TextIO:
        errors = KEEP_BYTES if self._encoding == "utf-8" else "replace"
        return open(self.path, encoding=self._encoding, errors=errors, newline="")

    def refusal(self, line: int, problem: str) -> ScorpionError:
        return ScorpionError(f"{self.path}, line {line}: {problem}; the file is left as it is")

    def split(self, line: str) -> list[str]:
        """Read one line, which may stop inside a quoted cell."""
        return next(csv.reader([line], delimiter=self.delimiter, skipinitialspace=True))

    def records(self) -> Iterator[Record]:
        """Yield the records below the header. A quoted cell may span lines."""
        if not self.head:
            return
        taken: list[str] = []

        def lines() -> Iterator[str]:
            while line := file.readline(_LONGEST_LINE):
                taken.append(line)
                if len(line) == _LONGEST_LINE:
                    raise csv.Error
                yield line

        with self._open() as file:
            number = 1 + len(io.StringIO(file.read(len(self.head)), newline="").readlines())
            rows = csv.reader(lines(), delimiter=self.delimiter, skipinitialspace=True, strict=True)
            try:
                for cells in rows:
                    yield Record(number, "".join(taken), cells)
                    number += len(taken)
                    taken.clear()
            except csv.Error:
                yield Record(number, "".join(taken) + file.read(1), None)

    def text(self, cells: Iterable[object]) -> str:
        line = io.StringIO()
        # With its own line end, csv quotes a cell that holds either of the two characters.
        csv.writer(line, delimiter=self.delimiter).writerow(cells)
        return line.getvalue().removesuffix("\r\n") + self._line_end

    def encoded(self, text: str) -> bytes:
        return text.encode(self._encoding, KEEP_BYTES)

    def cut_off(self, end: str) -> None:
        size = os.path.getsize(self.path)
        size += size % len(self.encoded("\n"))  # Half a unit of UTF-16 was read as a whole one.
        os.truncate(self.path, size - len(self.encoded(end)))

    def append(self, rows: Iterable[Mapping[str, object]]) -> None:
        """Put each value under its name, after supplying a header or line end that is missing."""
        lines = "".join(self.text(row.get(name) for name in self.names) for row in rows)
        try:
            with open(self.path, "a+b") as file:
                if not self.head:
                    lines = _NEW_HEADER[file.tell() :] + lines
                else:
                    file.seek(-len(self.encoded("\n")), os.SEEK_END)
                    if file.read() not in map(self.encoded, "\r\n"):
                        lines = self._line_end + lines
                file.write(self.encoded(lines))
        except OSError as error:
            raise OSError(error.errno, error.strerror, self.path) from None
