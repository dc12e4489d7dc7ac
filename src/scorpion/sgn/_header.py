"""Reading what stands before a game's moves: titles, tags and the start that they name."""

from __future__ import annotations

import functools
import re

from scorpion._base.errors import NotationError, NotationWarning, ScorpionError
from scorpion._base.typed_text import BLANKS, offset_within, trim
from scorpion._base.wording import nearest, quote, unknown_name
from scorpion._game.game import Result
from scorpion._game.tags import DERIVED, check_tag
from scorpion._parsing.rejected import (
    as_tag,
    hints_at_rules,
    one_typo_apart,
    reads_as_moves,
    title_hints_at_rules,
)
from scorpion._position.dealing import deal
from scorpion._position.state import State, View, read_state_or_view
from scorpion._values.deal_numbers import read_deal_number
from scorpion._values.rules import Rules
from scorpion.sgn._splitting import GameText
from scorpion.sgn._syntax import COMMENT_TEXT, LINE_END, PASSED_LINE, REST_OF_LINE, TAG, unescape
from scorpion.sgn._tokens import END_WORDS, Fault, Placed, is_move_or_end, passed_lines, tokens

_ITEM = re.compile(
    rf"(?P<passed>{PASSED_LINE})|[{BLANKS},]*+(?:;(?P<remark>{REST_OF_LINE})"
    rf"|\{{(?P<comment>{COMMENT_TEXT})\}}|(?P<text>[^\[{{{LINE_END}]++))?"
)
_TAG = re.compile(TAG)
_TAG_WITHOUT_BRACKET = re.compile(r"""[^\W\d]{3}\w*+\s*+["“:=]""")
_TAG_FORM = 'a tag looks like [Deal "5"]'


class Header:
    """A game's tags as written, the comments among them, and where its moves begin."""

    def __init__(self, source: GameText, start: int) -> None:
        self.tags: dict[str, Placed] = {}
        self.other_tags: dict[str, str] = {}  # Those that are not derived from the game.
        self.comments: list[str] = []
        self.position_doubts: list[Placed] = []
        self.passed: list[Placed] = []  # Titles, and lines from a ;, # or % on.
        self._text = source.text
        self._first_tag = source.first_tag
        self._names: set[str] = set()
        self._titles: list[Placed] = []
        self.end = self._read(start)
        self.has_title = bool(self._titles)

    def _read(self, at: int) -> int:
        text = self._text
        while found := _ITEM.match(text, at):
            at, kind = found.end(), found.lastgroup
            if kind == "comment":
                self.comments.append(unescape(found[kind]))
            elif kind == "remark":
                self.comments.append(found[kind].strip())
                self.passed += passed_lines(found)
            elif kind == "passed":
                self.passed += passed_lines(found)
            elif kind == "text" and not self.tags:
                self._check_title(found[kind], found.start(kind))
            elif kind == "text":
                self._check_first_move(found[kind], found.start(kind))
                return found.start(kind)
            elif kind is None and text.startswith("[", at):
                at = self._read_tag(at)
            elif kind is None:
                if at < len(text):
                    raise Fault.unclosed_comment(at)
                break
        return at

    def _read_tag(self, at: int) -> int:
        found = _TAG.match(self._text, at)
        if found is None:
            line = self._text[at : at + 80].split("\n")[0]
            _check_is_text(line, at)
            raise Fault(f"{quote(line)} is a malformed tag; {_TAG_FORM}", at)
        name = DERIVED.get(found[1].lower(), found[1])
        quoted = 2 if found[2] is not None else 3
        value = unescape(found[quoted])
        if name.lower() in self._names:
            raise Fault(f"the tag {name} is given twice; a game with no moves ends with *", at)
        if name.lower() not in DERIVED:
            try:
                check_tag(name, value)
            except ScorpionError as error:
                raise Fault(str(error), found.start(1)) from None
            self.other_tags[name] = value
        self._names.add(name.lower())
        self.tags[name] = Placed(value, found.start(quoted))
        return found.end()

    @functools.cached_property
    def _holds_columns(self) -> bool:
        return "\n:" in self._text

    def _check_title(self, line: str, at: int) -> None:
        _check_is_text(line, at)
        if re.match(r"(?i)(rules|reserve|talon|stock)?: ", line) and self._holds_columns:
            raise Fault(
                'this is a position; in a game, write it on one line as [Position "... / ..."]', at
            )
        if self._first_tag == len(self._text):
            raise Fault(
                f"{quote(trim(line))} is not part of a game, which starts with a tag; {_TAG_FORM}",
                at,
            )
        if re.search(r"[\]}]", line) or self._text.startswith(("[", "{"), at + len(line)):
            raise Fault(
                f"{quote(trim(line))} is not a tag, and a title cannot contain a bracket", at
            )
        self._titles.append(Placed(line, at))
        self.passed.append(self._titles[-1])
        if key := DERIVED.get(as_tag(line)[0].lower()):
            raise _title_meant_as_tag(line, at, key)

    def _check_first_move(self, line: str, at: int) -> None:
        if _TAG_WITHOUT_BRACKET.match(line):
            raise Fault(f"{quote(trim(line))} is a malformed tag; {_TAG_FORM}", at)
        if self.tags.keys().isdisjoint(("Deal", "Position")):
            # A later tag may name the start, so report this fault and not a missing tag.
            first = next(tokens(self._text, at))
            if first[1] and not is_move_or_end(first[1]):
                raise Fault.not_a_move(first)

    def _check_nothing_meant_is_missed(self) -> None:
        """Refuse a title or tag that looks like an attempt to write a tag that is missing."""
        if not self.has_rules():
            for line, at in self._titles:
                if title_hints_at_rules(line):
                    raise _title_meant_as_tag(line, at, "Rules")
            for name, (value, at) in self.tags.items():
                if hints_at_rules(name, value):
                    raise Fault(f"the tag {name} would be ignored; did you mean Rules?", at)
        for name, (value, at) in () if "Result" in self.tags else self.tags.items():
            if one_typo_apart(name, "Result") and value.lower() in END_WORDS:
                raise Fault(f"the tag {name} would be ignored; did you mean Result?", at)

    def has_rules(self) -> bool:
        position = self.tags.get("Position")
        return "Rules" in self.tags or (position is not None and "rules" in position.text.lower())

    def tag_start(self, name: str) -> int:
        return self._text.rindex("[", 0, self.tags[name].offset)

    def start(self, unknown_cards: bool) -> tuple[State | View, int | None]:
        """Return the starting position, and its deal number if it has one."""
        self._check_nothing_meant_is_missed()
        rules = position = None
        reading = Placed("", 0)
        try:
            if "Rules" in self.tags:
                reading = self.tags["Rules"]
                rules = Rules.parse(reading.text)
            if "Position" in self.tags:
                reading = self.tags["Position"]
                position = read_state_or_view(reading.text, rules, self._doubt_position)
                if isinstance(position, View) and not unknown_cards:
                    problem = "every card must be named here; for a game with ??"
                    raise ScorpionError(f"{problem}, pass unknown_cards=True")
                if rules not in (None, position.rules):
                    problem = f"the position has '{position.rules}'"
                    raise ScorpionError(f"{problem}, but the Rules tag has '{rules}'")
                rules = position.rules
            if "Deal" in self.tags:
                reading = self.tags["Deal"]
                number = read_deal_number(reading.text)
                dealt = deal(number, rules or "scorpion")
                known = position._knowing(dealt)._table if position else dealt._table
                if known != dealt._table:
                    raise ScorpionError(f"the Position tag is not deal {number}")
                return dealt, number
        except NotationError as error:
            raise Fault(error.problem, reading.offset + offset_within(error)) from None
        except ScorpionError as error:
            raise Fault(str(error), reading.offset) from None
        if position is None:
            near = [name for name in self.tags if nearest(name, ("Deal", "Position"), 0.7)]
            hint = f"; is {near[0]} misspelt?" if near else ""
            raise Fault(f"the game has neither a Deal nor a Position tag{hint}", self._first_tag)
        return position, None

    def _doubt_position(self, warning: NotationWarning) -> None:
        offset = self.tags["Position"].offset + offset_within(warning)
        self.position_doubts.append(Placed(warning.problem, offset))

    def claimed_result(self) -> tuple[Result, int]:
        value, offset = self.tags.get("Result", ("*", 0))
        word = trim(value).lower()
        if word not in END_WORDS:
            raise Fault(unknown_name("result", value, Result), offset)
        return END_WORDS[word], offset


def _title_meant_as_tag(line: str, at: int, name: str) -> Fault:
    problem = f'would be ignored as a title; write a tag, as in [{name} "..."]'
    return Fault(f"{quote(trim(line))} {problem}", at)


def _check_is_text(line: str, at: int) -> None:
    if re.search(r"[\x00-\x08\x0e-\x1f]", line):
        raise Fault("this is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark", at)


def stray_moves(source: GameText) -> int | None:
    """Find a line above the first tag that reads as moves, which makes it a game without tags."""
    if source.text.startswith(":") or "\n:" in source.text[: source.first_tag]:
        return None  # Columns of a position, which get a message of their own.
    at = 0
    while at < source.first_tag and (found := _ITEM.match(source.text, at)) and found.lastgroup:
        at = found.end()
        line = found["text"]
        if line and (reads_as_moves(line) or trim(line) in ("won", "lost", "resigned")):
            return found.start("text")
    return None
