"""From a file to games: the loop over them, and what becomes of a bad one.

``games_in_file`` and ``text_blocks`` get the text. ``each_game`` hands each game in it to a reader,
which is ``whole_game`` or ``tags_alone``.
"""

from __future__ import annotations

import contextlib
import itertools
import os
import weakref
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any, Generic, TypeAlias, TypeVar, final

import attrs

from scorpion._base.errors import NotationError, ScorpionError
from scorpion._base.files import reading
from scorpion._base.typed_text import NOT_TEXT, UNDECODED, decoded
from scorpion._base.wording import quote
from scorpion._engine.house_rules import HouseRuleFailure
from scorpion._game.annotations import TOO_LARGE
from scorpion._game.game import Game
from scorpion._position.state import Position_co
from scorpion._values.explanations import IllegalMoveError, ReplayError
from scorpion.sgn._header import Header, stray_moves
from scorpion.sgn._movetext import Movetext
from scorpion.sgn._splitting import GameText, split_games
from scorpion.sgn._syntax import Fault

File: TypeAlias = str | os.PathLike[str] | IO[str] | IO[bytes]
_Item = TypeVar("_Item")
_BLOCK = 1 << 16
_NO_GAME = 'there is no game here; one starts with a tag such as [Deal "5"]'
# The open files that a reader has not finished, each with the offset that it has read up to.
_read_ahead: weakref.WeakKeyDictionary[object, int | None] = weakref.WeakKeyDictionary()


@final
@attrs.frozen(kw_only=True)
class BadGame(Generic[Position_co]):
    """A game that could not be read. With ``strict=False`` it is returned in the game's place."""

    error: NotationError
    """What is wrong, and where."""
    prefix: Game[Position_co] | None
    """The game up to its last valid move, or None if even its start is unknown."""


_Reader: TypeAlias = Callable[[GameText, Header, int], _Item | BadGame]


def text_blocks(text: str | bytes) -> Iterator[str]:
    if isinstance(text, str):
        return (text[start : start + _BLOCK] for start in range(0, len(text), _BLOCK))
    if isinstance(text, bytes | bytearray):
        return decoded(text[start : start + _BLOCK] for start in range(0, len(text), _BLOCK))
    raise ScorpionError(f"games are read from str or bytes, not {quote(text)}")


def games_in_file(file: File, read: _Reader[_Item], strict: bool) -> Iterator[_Item | BadGame]:
    if isinstance(file, str | os.PathLike):
        with reading(file) as stream:
            yield from each_game(_file_blocks(stream), read, strict)
        return
    if not hasattr(file, "read"):
        raise ScorpionError(f"games are read from a path or an open file, not {quote(file)}")
    with contextlib.suppress(KeyError, TypeError):  # Some objects allow no weak reference.
        if _read_ahead.pop(file) == _offset_of(file):
            _note_read_ahead(file)
            raise ScorpionError(
                "an earlier call has read ahead in this open file, so games would be skipped; "
                "keep its result, as in games = sgn.read(file), and call next(games)"
            )
    yield from each_game(_file_blocks(file), read, strict)
    with contextlib.suppress(KeyError, TypeError):
        del _read_ahead[file]


def _file_blocks(file: IO[Any]) -> Iterator[str]:
    def next_block() -> Any:
        block = file.read(_BLOCK)
        _note_read_ahead(file)
        return block

    try:
        first = next_block()
        blocks = itertools.chain([first], iter(next_block, first[:0]))
        yield from blocks if isinstance(first, str) else decoded(blocks)
    except UnicodeError as error:
        raise ScorpionError(f"{error}; open the file in binary mode, or give its path") from None


def _note_read_ahead(file: IO[Any]) -> None:
    with contextlib.suppress(TypeError):
        _read_ahead[file] = _offset_of(file)


def _offset_of(file: IO[Any]) -> int | None:
    try:
        return file.tell()
    except (AttributeError, OSError):  # A pipe has none.
        return None


def each_game(
    blocks: Iterable[str], read: _Reader[_Item], strict: bool
) -> Iterator[_Item | BadGame]:
    for item in _items(blocks, read):
        if strict and isinstance(item, BadGame):
            raise item.error
        yield item


def _items(blocks: Iterable[str], read: _Reader[_Item]) -> Iterator[_Item | BadGame]:
    number, previous = 0, None
    for source in split_games(blocks):
        above, previous = previous, source
        number += 1
        start = 0
        if source.too_large:
            yield _bad(Fault(TOO_LARGE, 0), source, number)
            continue
        if (undecoded := source.text.find(UNDECODED)) >= 0:
            yield _bad(Fault(NOT_TEXT, undecoded), source, number)
            continue
        if (stray := stray_moves(source)) is not None:
            where = f"come after the end of game {number - 1}" if number > 1 else "start the file"
            problem = f"these moves {where}, with neither a Deal nor a Position tag before them"
            yield _bad(Fault(problem, stray), source, number)
            if source.first_tag == len(source.text):
                continue
            number, start = number + 1, source.first_tag
        try:
            header = Header(source, start)
            if not header.tags:
                raise Fault(_NO_GAME, 0)
            if above:
                header.check_owns_its_tags(above)
            item = read(source, header, number)
        except Fault as fault:
            item = _bad(fault, source, number)
        yield item
    if not number:
        yield BadGame(error=NotationError(_NO_GAME, 1, 1, 1), prefix=None)


def whole_game(
    unknown_cards: bool, source: GameText, header: Header, number: int
) -> Game[Any] | BadGame:
    movetext = Movetext(header, unknown_cards)
    try:
        movetext.read(source.text)
    except Fault as fault:
        return _bad(fault, source, number, movetext.game())
    except HouseRuleFailure as failure:
        return _bad(Fault(str(failure), header.end), source, number, movetext.game())
    return movetext.game()


def tags_alone(source: GameText, header: Header, number: int) -> dict[str, str]:
    return {name: tag.text for name, tag in header.tags.items()}


def _bad(fault: Fault, source: GameText, number: int, prefix: Game | None = None) -> BadGame:
    line, column = source.locate(fault.offset)
    if isinstance(fault.problem, IllegalMoveError):
        return BadGame(error=ReplayError(fault.problem, line, column, number), prefix=prefix)
    return BadGame(error=NotationError(fault.problem, line, column, number), prefix=prefix)
