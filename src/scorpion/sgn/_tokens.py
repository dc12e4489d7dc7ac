"""The words and signs of a game's moves."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from scorpion._base.errors import IllegalMoveError
from scorpion._base.typed_text import BLANKS
from scorpion._base.wording import nearest, quote
from scorpion._game.game import Result
from scorpion._parsing.rejected import is_first_release_move
from scorpion._values.move_text import ARROW, MOVE_NUMBER, SPOKEN, WORD, find_move, not_a_move
from scorpion.sgn._syntax import COMMENT_TEXT, GAP, LINE_END, PASSED_LINE, REST_OF_LINE

END_WORDS = {result.value: result for result in Result}

_TOKEN = re.compile(
    rf"(?:\ (?![{BLANKS}])|{MOVE_NUMBER}|{PASSED_LINE}|(?<=\*)[#%]{REST_OF_LINE}"
    rf"|[{BLANKS}]++|,++)*+"
    rf"(?:(?P<word>(?>{SPOKEN}|{WORD})"
    rf"(?:(?:(?<=\+){GAP}|{GAP}(?=\+)){WORD})*+|\*)"
    rf"|\{{(?P<comment>{COMMENT_TEXT})\}}"
    rf"|;(?P<remark>{REST_OF_LINE})"
    r"|(?P<mark>[!?]++)"
    r"|\$(?P<glyph>[0-9]{1,9}+)(?!\w)"
    r"|(?P<open>\()"
    r"|(?P<close>\))"
    r"|(?P<unclosed>\{)"
    rf"|(?P<junk>[^{BLANKS}]++)"
    r"|(?P<end>\Z))"
)
_PASSED = re.compile(rf"[;#%][^{LINE_END}]*+")


class Placed(NamedTuple):
    """Some text, and how far into a game's text it belongs."""

    text: str
    offset: int


class Fault(Exception):
    """What is wrong with a game, and how far into its text."""

    def __init__(self, problem: str | IllegalMoveError, offset: int) -> None:
        self.problem = problem
        self.offset = offset

    @staticmethod
    def at(token: re.Match[str], problem: str | IllegalMoveError) -> Fault:
        return Fault(problem, token.start(token.lastgroup or 0))

    @staticmethod
    def not_a_move(token: re.Match[str]) -> Fault:
        word = token[token.lastgroup or 0]
        if len(word) > 2 and (ending := nearest(word, END_WORDS, 0.6)):
            return Fault.at(token, f"{quote(word)} is not a move; did you mean '{ending}'?")
        return Fault.at(token, not_a_move(word))

    @staticmethod
    def unclosed_comment(offset: int) -> Fault:
        return Fault("this { is never closed; inside a comment, write \\{ for a brace", offset)


def tokens(text: str, start: int) -> Iterator[re.Match[str]]:
    """Yield each token, named by its ``lastgroup``. Group 1 is a word, the common case."""
    return _TOKEN.finditer(text, start)


def passed_lines(found: re.Match[str]) -> list[Placed]:
    """List the ``;``, ``#`` and ``%`` lines that a token takes in, each from its sign."""
    kind = found.lastgroup or 0
    end = found.end() if kind in ("remark", "passed") else found.start(kind)
    lines = _PASSED.finditer(found.string, found.start(), end)
    return [Placed(line[0], line.start()) for line in lines]


def is_move_or_end(word: str | None) -> bool:
    return word is not None and (
        find_move(without_shown(word)) is not None or word.lower() in END_WORDS
    )


def without_shown(word: str) -> str:
    """Return a move's text without the cards that it shows."""
    return word.partition("+")[0].rstrip()


def check_remark(text: str, semicolon: int, remark: str) -> None:
    """Refuse ``5H>3; 9H>3``, where the author mistook the comment sign for a separator."""
    if semicolon and not text[semicolon - 1].isspace():
        words = [token[1] for token in tokens(remark[:200].replace(";", " "), 0) if token[1]][:8]
        moves = [word for word in words if is_first_release_move(word)]
        # One bare card, as in "5H>3; 3C", may well be a note of what turned up.
        meant = len(moves) > 1 or any(re.search(ARROW, move) for move in moves)
        if meant and all(word in moves or word.lower() in END_WORDS for word in words):
            problem = "; starts a comment, so the moves after it would be ignored"
            raise Fault(f"{problem}; put spaces between moves, or a comment in braces", semicolon)
