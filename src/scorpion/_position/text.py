"""Reading and writing a position, a column a line."""

from __future__ import annotations

import re
from collections.abc import Iterator

from scorpion._base.errors import NotationError
from scorpion._base.typed_text import BLANKS, error_at, offset_within, require_text, trim
from scorpion._base.wording import quote, unknown_name
from scorpion._engine.encoding import COMPLETED, DOWN, FACES, RESERVE, UNSEEN, Table, runs_of
from scorpion._engine.kernel import Kernel, kernel_for
from scorpion._engine.validation import PileError, checked_table
from scorpion._values.card_text import not_a_card
from scorpion._values.cards import CARDS, DECK, find_card, find_suit, names
from scorpion._values.rules import Build, Rules
from scorpion._values.slips import one_slip_apart, reads_as_moves, title_hints_at_rules

KEYS = {
    "rules": "Rules",
    "reserve": "Reserve",
    "talon": "Reserve",
    "stock": "Reserve",
    "completed": "Completed",
}
_WORD = rf"[<>]|\?\?|[^{BLANKS},<>]++"


def position_lines(rules: Rules, table: Table) -> list[str]:
    lines = [f"Rules: {rules}"]
    if table[RESERVE]:
        lines.append("Reserve: " + " ".join(_word(code).strip("<>") for code in table[RESERVE]))
    if table[COMPLETED]:
        runs = runs_of(table[COMPLETED].translate(FACES))
        words = (CARDS[run[0]].suit if rules.build is Build.SUIT else names(run) for run in runs)
        lines.append("Completed: " + " ".join(words))
    return lines + [" ".join([":", *map(_word, column)]) for column in table[:RESERVE]]


def _word(code: int) -> str:
    if code == UNSEEN:
        return "??"
    return f"<{CARDS[code - DOWN]}>" if code & DOWN else str(CARDS[code])


def read_position(
    text: str, *, view: bool | None, default: Rules | None = None
) -> tuple[Kernel, Table]:
    """Where ``view`` is None, a position is a view if it has unknown cards."""
    return _Reader(require_text(text, "a position"), default or Rules()).read(view)


class _Reader:
    def __init__(self, text: str, rules: Rules) -> None:
        self.text = text
        self.rules = rules
        self.columns: list[bytes] = []
        self.reserve = b""
        self.runs: list[bytes] = []
        self.titles: list[tuple[int, str]] = []
        self.keys: set[str] = set()
        self.pile_starts: dict[int, int] = {}

    def read(self, view: bool | None) -> tuple[Kernel, Table]:
        for start, line in self._lines():
            self._read_line(start, line)
        if not self.columns:
            raise error_at(self.text, 0, "there is no position here; write a column a line")
        for start, title in () if "Rules" in self.keys else self.titles:
            if title_hints_at_rules(title):
                problem = "would be passed over as a title; write a line such as 'Rules: wasp'"
                raise error_at(self.text, start, f"{quote(title)} {problem}")
        if view is None:
            view = UNSEEN in b"".join([*self.columns, self.reserve])
        kernel = kernel_for(self.rules)
        try:
            return kernel, checked_table(kernel, self.columns, self.reserve, self.runs, view=view)
        except PileError as error:
            raise error_at(self.text, self.pile_starts[error.pile], str(error)) from None

    def _lines(self) -> Iterator[tuple[int, str]]:
        for line in re.finditer(rf"[^{BLANKS}].*", self.text):
            if line[0][0] not in "#%":
                for part in re.finditer(r"(?:[^\s/]|(?<=\S)/)(?:[^/]|(?<=\S)/(?=\S))*+", line[0]):
                    yield line.start() + part.start(), part[0].rstrip()

    def _read_line(self, start: int, line: str) -> None:
        labelled = re.match(r"([^\W\d]++)\s*+([:=]?)\s*+", line)
        if labelled and labelled[1].lower() in KEYS:
            if not labelled[2]:
                problem = f"a line that starts with {quote(labelled[1])} needs a colon after it"
                raise error_at(self.text, start, problem)
            self._read_key(labelled[1], start, start + labelled.end(), line[labelled.end() :])
            return
        may_be_title = not self.keys and not self.columns
        near_key = labelled and any(one_slip_apart(labelled[1], key) for key in KEYS)
        if labelled and labelled[2] and (near_key or not may_be_title):
            raise error_at(self.text, start, unknown_name("key", labelled[1], map(str.title, KEYS)))
        if may_be_title and _is_title(line):
            self.titles.append((start, line))
        elif may_be_title and reads_as_moves(line) and not _is_cards(line):
            raise error_at(self.text, start, f"{quote(line)} reads as moves, not as a position")
        else:
            self.pile_starts[len(self.columns)] = start
            skip = line.startswith(":")
            self.columns.append(self._read_cards(start + skip, line[skip:]))

    def _read_key(self, word: str, key_start: int, start: int, value: str) -> None:
        key = KEYS[word.lower()]
        if key in self.keys:
            raise error_at(self.text, key_start, f"{key} is given twice")
        self.keys.add(key)
        if key == "Reserve":
            self.pile_starts[RESERVE] = key_start
            self.reserve = self._read_cards(start, value)
        elif key == "Completed":
            self.pile_starts[COMPLETED] = key_start
            self.runs = self._read_runs(start, value)
        else:
            try:
                self.rules = Rules.parse(value)
            except NotationError as error:
                raise error_at(self.text, start + offset_within(error), error.problem) from None

    def _read_cards(self, start: int, line: str) -> bytes:
        codes = bytearray()
        opened_at = None
        for found in re.finditer(_WORD, line):
            word, at = found[0], start + found.start()
            if word == "<" and opened_at is None:
                opened_at = at
            elif word == ">" and opened_at is not None:
                opened_at = None
            elif word == "??":
                codes.append(UNSEEN)
            else:
                codes.append(self._read_card(at, word) | (0 if opened_at is None else DOWN))
        if opened_at is not None:
            raise error_at(self.text, opened_at, "this < is never closed")
        return bytes(codes)

    def _read_runs(self, start: int, line: str) -> list[bytes]:
        codes = bytearray()
        for found in re.finditer(_WORD, line):
            if suit := find_suit(found[0]):
                codes += bytes(card._code for card in reversed(DECK) if card.suit is suit)
            else:
                codes.append(self._read_card(start + found.start(), found[0]))
        return runs_of(bytes(codes))

    def _read_card(self, at: int, word: str) -> int:
        card = find_card(word)
        if card is None:
            hint = ", or ?? for one that is hidden" if re.fullmatch(r"[\WXx]+", word) else ""
            raise error_at(self.text, at, not_a_card(word) + hint)
        return card._code


def _is_title(line: str) -> bool:
    return not (re.search(r"^:|[][<>{}]", line) or _is_cards(line) or reads_as_moves(line))


def _is_cards(line: str) -> bool:
    words = re.findall(_WORD, trim(line))
    cards = sum(word == "??" or find_card(word) is not None for word in words)
    # A column with a slip of the pen must not pass for a title.
    return 0 < cards == len(words) or (cards > 2 and 2 * cards > len(words))
