"""Writing the solver's and the coach's findings into a game, and taking them out again.

Whatever they write is signed, so that a later analysis can replace it and keep the player's notes:

- A comment starts with ``[%solver]`` or ``[%coach]``.
- A variation starts with such a comment, which gives its length. If the player extends or
  annotates the variation, it becomes theirs.
- A mark belongs to the comment that calls for it, unless another comment says otherwise.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal

import attrs

from scorpion._base.wording import count
from scorpion._game.annotations import MARK_OF_GLYPH, NO_NOTE, Annotation, Variation
from scorpion._game.game import Game
from scorpion._position.state import Position_co
from scorpion._values.moves import Move

Author = Literal["solver", "coach"]

_SIGNATURES = ("[%solver] ", "[%coach] ")
_PLAYERS_MARK = "the mark is the player's own"
# Stored games hold these words, so add to them if a finding is reworded.
_CALLS_FOR_MARK = {
    "??": re.compile(r"thr(ew|ows) the win away|keeps 0, and the line"),
    "?": re.compile(r"keeps [1-9]\d*, and the line"),
}

# Releases 0.1 to 0.3 did not sign their comments, which are known by their wording instead.
_MOVE = r"move \d+ \(\S+\)"
_LAYOUTS = (
    r"of \d+ winnable layouts of the hidden cards, (it|this) keeps \d+, "
    r"and the line from \S+ keeps \d+"
)
_OLD_FINDING = (
    rf"({_MOVE} is a mistake: )?{_LAYOUTS}"
    rf"|(this|{_MOVE}) throws the win away, and \S+ keeps it"
    rf"|(this|{_MOVE}) lost the win, but nothing in sight was clearly better"
)
_OLD_REVIEW_ENDING = (
    r"\d+ of the moves could not be judged|[\d,]+ moves? too hard to judge"
    rf"|the win (was lost|went) at {_MOVE}|this game could never be won"
    r"|with \d+ cards never seen, the start was [^;]+"
)
_OLD_ON_A_MOVE = re.compile(rf"move \d+, \S+, threw the win away: .+|({_OLD_FINDING})( \(.+\))?")
_OLD_ON_THE_GAME = re.compile(
    r"the game was won|the last position can still be won|this game could never be won: .+"
    r"|the solver could not decide whether this game could be won"
    r"|the game could be won \w+ move \d+, \S+; \w+ it the solver could not decide"
    rf"|(no mistake found|\d+ mistakes?: {_MOVE}(, {_MOVE})*|{_OLD_FINDING})"
    rf"(; ({_OLD_FINDING}|{_OLD_REVIEW_ENDING}))*"
)


def with_summary(game: Game[Position_co], author: Author, text: str) -> Game[Position_co]:
    """Add a comment on the whole game."""
    return game.with_comment(_signed(author, text))


def with_finding(
    game: Game[Position_co], author: Author, index: int, text: str
) -> Game[Position_co]:
    """Add a comment to a move, and the mark that its words call for if the move has none."""
    old_mark, mark = game.annotations[index].mark, _mark_for(text)
    game = game.annotate(index, comment=_signed(author, text), mark=None if old_mark else mark)
    if mark and mark == old_mark:
        game = game.annotate(index, comment=_signed(author, _PLAYERS_MARK))
    return game


def with_line(
    game: Game[Position_co], author: Author, index: int, title: str, moves: tuple[Move, ...]
) -> Game[Position_co]:
    """Add a variation to a move, unless the player has given the same one."""
    line = Variation(moves, comments=[_signed(author, title + _length(moves))])
    noted = game.annotate(index, variation=line)
    *others, added = noted.annotations[index].variations  # Now with its moves written in full.
    return game if any(other.moves == added.moves for other in others) else noted


def without_findings(game: Game[Position_co]) -> Game[Position_co]:
    """Remove what either author wrote, since the game may have changed after that."""
    return attrs.evolve(
        game,
        comments=[
            text for text in _unsigned(game.comments) if not _OLD_ON_THE_GAME.fullmatch(text)
        ],
        annotations=[_players_note(note) for note in game.annotations],
    )


def _players_note(note: Annotation) -> Annotation:
    kept = [text for text in _unsigned(note.comments) if not _OLD_ON_A_MOVE.fullmatch(text)]
    findings = [text for text in note.comments if text not in kept]
    marks = {_mark_for(text) for text in findings} - {None}
    if any(text.endswith(_PLAYERS_MARK) for text in findings):
        marks.clear()
    return Annotation(
        comments=kept,
        glyphs=[glyph for glyph in note.glyphs if MARK_OF_GLYPH.get(glyph) not in marks],
        variations=[_players_line(line) for line in note.variations if not _is_untouched(line)],
    )


def _players_line(line: Variation) -> Variation:
    notes = [_players_note(note) for note in line.annotations]
    return Variation(line.moves, annotations=notes, comments=_unsigned(line.comments))


def _is_untouched(line: Variation) -> bool:
    """Return whether this is a variation just as ``with_line`` wrote it."""
    return (
        len(line.comments) == 1
        and line.comments[0].startswith(_SIGNATURES)
        and line.comments[0].endswith(_length(line.moves))
        and all(note == NO_NOTE for note in line.annotations)
    )


def _length(moves: tuple[Move, ...]) -> str:
    return f" of {count(len(moves), 'move')}"


def _mark_for(text: str) -> str | None:
    return next((mark for mark, words in _CALLS_FOR_MARK.items() if words.search(text)), None)


def _signed(author: Author, text: str) -> str:
    return f"[%{author}] {text}"


def _unsigned(comments: Iterable[str]) -> list[str]:
    return [text for text in comments if not text.startswith(_SIGNATURES)]
