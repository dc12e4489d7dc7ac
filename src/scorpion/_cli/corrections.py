"""Correcting a mistyped card in a game that is under way."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from scorpion import (
    Card,
    Cursor,
    EventKind,
    Game,
    Place,
    ScorpionError,
    State,
    View,
    Zone,
)
from scorpion._base.wording import quote
from scorpion._cli import console
from scorpion._values.moves import ShortMove, find_move

_RESERVE = Place(Zone.RESERVE)
_FIX_FORM = "name the card as you typed it and then the right one, as in: fix 3C 3D"


def corrected(cursor: Cursor[Any], words: list[str]) -> Cursor[Any]:
    """Replace a mistyped card from the start of the game, and make the same moves again.

    If the right card has been typed too, the two change places. ``3C@2`` picks one of several
    copies.
    """
    game, now = cursor.game, cursor.state
    if game.deal_number is not None:
        raise ScorpionError("the cards of a numbered deal cannot be changed")
    old, new = copies_named(words)
    found: list[State | View] = []
    for start in _corrected_starts(game.start, old.card, new.card):
        if all(_is_copy(copy, game.start, start, cursor.played) for copy in (old, new)):
            found.append(start)
    if len(found) != 1:
        raise which_copy(old.card, new.card) if found else not_typed(words[0])
    fixed, problem = _replayed(game, found[0])
    if len(fixed.moves) < cursor.ply:
        steps = cursor.ply - len(fixed.moves)
        raise ScorpionError(
            f"with that fix, {problem}. Type undo {steps} first, to take that move back"
        )
    swapped = isinstance(now, State) or new.card not in now.unseen
    was, right = console.card_name(old.card), console.card_name(new.card)
    change = f"and the {right} have changed places" if swapped else f"is now the {right}"
    print(f"The {was} {change}." + (f" Redo stops early, because {problem}." if problem else ""))
    return Cursor(fixed, cursor.ply)


def copies_named(words: list[str]) -> tuple[ShortMove, ShortMove]:
    copies = [_copy_named(word) for word in words]
    if len(copies) != 2 or copies[0].card == copies[1].card:
        raise ScorpionError(_FIX_FORM)
    return copies[0], copies[1]


def not_typed(word: str) -> ScorpionError:
    return ScorpionError(f"no {word.upper()} has been typed in this game")


def which_copy(old: Card, new: Card) -> ScorpionError:
    form = f"fix {old}@2 {new}, or {old}@2:4 for the fourth card from its end"
    return ScorpionError(f"there is more than one such card; add its column, as in {form}")


def _copy_named(word: str) -> ShortMove:
    copy = find_move(word)
    if not isinstance(copy, ShortMove) or copy.onto:
        raise ScorpionError(f"{quote(word)} is not a card; {_FIX_FORM}")
    return copy


def _corrected_starts(start: State | View, old: Card, new: Card) -> Iterator[State | View]:
    text = str(start)
    is_unseen = isinstance(start, View) and new in start.unseen
    if not is_unseen and str(new) not in text:
        raise ScorpionError(f"there is no {new} in this game")
    for at in [found.start() for found in re.finditer(str(old), text)]:
        changed = f"{text[:at]}{new}{text[at + 2 :]}"
        if is_unseen:
            yield start.parse(changed)
        for other in () if is_unseen else re.finditer(str(new), text):
            yield start.parse(f"{changed[: other.start()]}{old}{changed[other.end() :]}")


def _replayed(game: Game[Any], start: State | View) -> tuple[Game[Any], str]:
    """Make each move between the same places, whichever card now leads it.

    Return the game up to the first illegal move, and why that move is illegal.
    """
    fresh, problem = Game(start), ""
    for number, (before, move) in enumerate(zip(game.states(), game.moves, strict=False), 1):
        first, *_ = before.step(move)[1]
        try:
            drag = fresh.final.move_from_drag(first.source, len(first.cards), first.target)
            fresh = fresh.play(drag)
        except ScorpionError as error:
            why = console.problem_of(error)
            problem = f"move {number}, {before._short_text(move)}, cannot be played: {why}"
            break
    notes, resigned = game.annotations[: len(fresh.moves)], game.resigned and not problem
    changes: dict[str, Any] = {
        "start": start,
        "moves": fresh.moves,
        "annotations": notes,
        "resigned": resigned,
    }
    return attrs.evolve(game, **changes), problem


def _is_copy(copy: ShortMove, old: State | View, new: State | View, game: Game[Any]) -> bool:
    """Return whether the copy that the player named differs between the two starts."""
    if copy.source is None:
        return True
    was = _piles(old)
    changed = {
        place: [a == copy.card != b for a, b in zip(was[place], pile, strict=True)]
        for place, pile in _piles(new).items()
    }
    # Move those marks as the game has moved the cards.
    for before, move in zip(game.states(), game.moves, strict=False):
        for event in before.step(move)[1]:
            if event.source.zone is Zone.RESERVE:
                row = 0 if event.kind is EventKind.DEALT else event.source.index
                changed[event.target].append(changed[_RESERVE].pop(row))
            elif event.source != event.target:
                marks, size = changed[event.source], len(event.cards)
                changed.setdefault(event.target, []).extend(marks[-size:])
                del marks[-size:]
    if copy.source.zone is Zone.RESERVE:
        return any(changed[_RESERVE][copy.source.index :][:1])
    marks = changed.get(copy.source, [])[::-1]
    return any(marks[copy.depth - 1 : copy.depth] if copy.depth else marks)


def _piles(position: State | View) -> dict[Place, Sequence[Card | None]]:
    return {
        **{Place(Zone.COLUMN, i): c.down + c.up for i, c in enumerate(position.columns)},
        **{Place(Zone.CELL, i): [card] if card else [] for i, card in enumerate(position.cells)},
        _RESERVE: position.reserve,
    }
