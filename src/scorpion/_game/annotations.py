"""What a game carries beside its moves: tags, comments, glyphs and variations, and limits."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import final

import attrs

from scorpion._base.arguments import listed, tuple_of, whole_number
from scorpion._base.errors import ScorpionError
from scorpion._base.plain_data import FrozenMapping
from scorpion._base.wording import count, either, quote
from scorpion._values.moves import Move

_MARKS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6}
MARK_OF_GLYPH = {glyph: mark for mark, glyph in _MARKS.items()}
_MAX_GLYPH = 999_999_999

# Building, reading and writing a game all enforce these limits.
MAX_DEPTH = 32
MAX_MOVES = 100_000
MAX_BYTES = 16 * 2**20
TOO_DEEP = f"variations may nest {MAX_DEPTH} deep at most"
TOO_MANY_MOVES = f"a game may hold {MAX_MOVES:,} moves at most, variations included"
TOO_LARGE = "a game may take 16 MB at most"


def to_comments(values: Iterable[str]) -> tuple[str, ...]:
    return tuple_of(str, values, "comments")


def to_glyph(value: int | str) -> int:
    if not isinstance(value, str):
        return whole_number(value, "a glyph", 0, _MAX_GLYPH)
    if value not in _MARKS:
        raise ScorpionError(f"{quote(value)} is not a mark; the marks are {either(_MARKS)}")
    return _MARKS[value]


def _to_glyphs(values: Iterable[int | str]) -> tuple[int, ...]:
    return tuple(map(to_glyph, listed(values, "glyphs")))


def _to_variations(values: Iterable[Variation]) -> tuple[Variation, ...]:
    return tuple_of(Variation, values, "variations")


@final
@attrs.frozen(kw_only=True)
class Annotation:
    """The comments, glyphs and variations on one move.

    :param comments: The texts that follow the move.
    :param glyphs: Glyph numbers, or marks such as ``"?!"``.
    :param variations: Other lines, each played instead of the move.
    :raises ScorpionError: If an item is of the wrong type, or a mark is unknown.
    """

    comments: tuple[str, ...] = attrs.field(default=(), converter=to_comments)
    glyphs: tuple[int, ...] = attrs.field(default=(), converter=_to_glyphs)
    """The numbers of its ``$n`` glyphs. 1 to 6 are the marks ``! ? !! ?? !? ?!``."""
    variations: tuple[Variation, ...] = attrs.field(default=(), converter=_to_variations)
    """Other lines, each played instead of this move."""

    @property
    def mark(self) -> str | None:
        """The move's mark, such as ``"??"``, if it has one."""
        return next((MARK_OF_GLYPH[g] for g in self.glyphs if g in MARK_OF_GLYPH), None)


def _to_moves(values: Iterable[Move | str]) -> tuple[Move, ...]:
    moves = listed(values, "moves")
    return tuple(move if isinstance(move, Move) else Move.parse(move) for move in moves)


def to_annotations(values: Iterable[Annotation]) -> tuple[Annotation, ...]:
    return tuple_of(Annotation, values, "annotations")


@final
@attrs.frozen
class Variation:
    """A line of play that replaces a move. Its moves are checked when it is added to a game.

    :param moves: The moves or their texts. Short forms are not accepted.
    :param annotations: One for each move, in order. The list may be shorter than ``moves``.
    :param comments: The comments before its first move.
    :raises ScorpionError: If it is empty or nested too deep, has more annotations than moves,
        or a text is not a move.
    """

    moves: tuple[Move, ...] = attrs.field(converter=_to_moves)
    annotations: tuple[Annotation, ...] = attrs.field(
        default=(), converter=to_annotations, kw_only=True
    )
    """One for each move. A move that was given no annotation has an empty one."""
    comments: tuple[str, ...] = attrs.field(default=(), converter=to_comments, kw_only=True)
    """The comments before its first move."""
    _depth: int = attrs.field(init=False, repr=False, eq=False)

    def __attrs_post_init__(self) -> None:
        if not self.moves:
            raise ScorpionError("a variation needs at least one move")
        inner = (line._depth for note in self.annotations for line in note.variations)
        object.__setattr__(self, "_depth", 1 + max(inner, default=0))
        if self._depth > MAX_DEPTH:
            raise ScorpionError(TOO_DEEP)
        object.__setattr__(self, "annotations", padded(self.annotations, len(self.moves)))


NO_NOTE = Annotation()


def padded(annotations: tuple[Annotation, ...], moves: int) -> tuple[Annotation, ...]:
    if any(note != NO_NOTE for note in annotations[moves:]):
        raise ScorpionError(
            f"{count(len(annotations), 'annotation')} cannot go with {count(moves, 'move')}"
        )
    return annotations[:moves] + (NO_NOTE,) * (moves - len(annotations))


def size_in_bytes(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode("utf-8", "surrogatepass"))


NAME = r"\w[\w-]{0,254}+"
_NAME = re.compile(NAME)
DERIVED = {"rules": "Rules", "deal": "Deal", "position": "Position", "result": "Result"}


def to_tags(tags: Mapping[str, str]) -> Mapping[str, str]:
    check_is_mapping(tags)
    seen = set()
    for name, value in tags.items():
        if not isinstance(name, str) or not _NAME.fullmatch(name):
            problem = "a tag's name is one word of letters and digits"
            raise ScorpionError(f"{problem}, not {quote(name)}")
        if not isinstance(value, str):
            raise ScorpionError(f"the tag {name} must be text, not {quote(value)}")
        if name.lower() in DERIVED:
            raise ScorpionError(f"the tag {name} is derived from the game, and cannot be set")
        if name.lower() in seen:
            raise ScorpionError(f"the tag {name} is given twice")
        seen.add(name.lower())
    return FrozenMapping(tags)


def check_is_mapping(tags: object) -> None:
    if not isinstance(tags, Mapping):
        raise ScorpionError(f"tags must be a mapping of names to text, not {quote(tags)}")


NO_TAGS = to_tags({})
