"""Reading a position: one column per line, or a whole deck."""

from __future__ import annotations

import contextlib
import itertools
import re
from collections.abc import Callable, Sequence

from scorpion._base.errors import NotationError, NotationWarning, warn_caller
from scorpion._base.typed_text import error_at, locate, offset_within, require_text
from scorpion._base.wording import quote
from scorpion._engine.encoding import COMPLETED, RESERVE, UNSEEN, Table, count_down
from scorpion._engine.kernel import Kernel
from scorpion._engine.kernel_choice import kernel_for
from scorpion._engine.validation import CELLS, PileError, checked_table
from scorpion._parsing.ignored import names_rules
from scorpion._parsing.rejected import title_hints_at_rules
from scorpion._position.opening import opening_for
from scorpion._position.outline import Outline, cards_of_column
from scorpion._position.piles import Span, checked_deck, read_cells, read_pile, read_runs
from scorpion._values.presets import PRESETS
from scorpion._values.rules import Rules

_NAME_THE_RULES = "write a line such as 'Rules: wasp'"
_NOT_ROWS = "a line is a column, not a row; write each column on its own line, from its base"
_SAMPLE = (
    "A position has a line for each column, with <> around a face-down card or ?? for an unknown "
    "one, as in: Reserve: AD 7C TS / : <AH> <3D> <3C> 5H 8H 9D TH / : ?? ?? ?? 6S JH KS 6D / ..."
)
_NO_MARKS = (
    "the columns have their opening lengths, but no card is marked face down, so all are read as "
    f"face up; mark them as in <AH> <3D> <3C> 5H. Also, {_NOT_ROWS}"
)
_NOT_A_DECK = "these lines are read as face-up columns; if they are a deck, write it on one line"
# Column numbers side by side, with a row of cards under them.
_BOARD_HEADING = r"(?m)^[^\S\n]*+(1[^\S\n]++2(?:[^\S\n]++[0-9]++)*+)[^\S\n]*+\n(?![^\n]*[:<])"


def read_position(
    text: str,
    *,
    view: bool | None,
    default: Rules | None = None,
    warn: Callable[[NotationWarning], object] = warn_caller,
) -> tuple[Kernel, Table]:
    """Read a position. If ``view`` is None, unknown cards are allowed and make it a view."""
    text = require_text(text, "a position")
    try:
        outline = Outline(text)
        if len(outline.columns) < len(_rules(outline, default).columns):
            outline = Outline(text, eager=True)
        if not outline.columns:
            raise error_at(text, 0, "there is no position here; write one column per line")
        if "Rules" not in outline.keys:
            _refuse_rules_as_title(outline)
            if default is None:
                _warn_of_ignored_rules(outline, warn)
        kernel = kernel_for(_rules(outline, default))
        table = _table(kernel, outline, view)
    except NotationError as caught:
        error = caught
        if heading := re.search(_BOARD_HEADING, text):
            problem = f"this is a drawing of the board, but in a position {_NOT_ROWS}"
            error = error_at(text, heading.start(1), problem)
        raise NotationError(f"{error.problem}. {_SAMPLE}", error.line, error.column) from None
    if doubt := _doubt(kernel, outline.columns, table[: kernel.width]):
        warn(NotationWarning(doubt, *locate(text, outline.columns[0].start)))
    return kernel, table


def _doubt(kernel: Kernel, lines: list[Span], columns: Table) -> str | None:
    """Return a warning if columns that are all face up were probably meant as a new deal."""
    if not any(kernel.rules.hidden) or any(map(count_down, columns)):
        return None
    if tuple(map(len, columns)) == kernel.rules.columns:
        return _NO_MARKS
    is_deck = kernel.width > 1 and _is_wrapped_deck(kernel, lines, columns)
    return _NOT_A_DECK if is_deck else None


def _rules(outline: Outline, default: Rules | None) -> Rules:
    if "Rules" not in outline.keys:
        return default or Rules()
    value = outline.keys["Rules"].value
    try:
        return Rules.parse(value.text)
    except NotationError as error:
        raise value.after(offset_within(error)).error(error.problem) from None


def _refuse_rules_as_title(outline: Outline) -> None:
    for title in _distinct(outline.titles):
        if title_hints_at_rules(title.text):
            problem = f"would be ignored as a title; {_NAME_THE_RULES}"
            raise title.error(f"{quote(title.text)} {problem}")


def _warn_of_ignored_rules(outline: Outline, warn: Callable[[NotationWarning], object]) -> None:
    for line in _distinct(sorted(outline.titles + outline.comments, key=lambda span: span.start)):
        if names_rules(line.text):
            problem = f"{quote(line.text)} is ignored, so the rules are '{Rules()}'"
            place = locate(line.source, line.start)
            warn(NotationWarning(f"{problem}; to name others, {_NAME_THE_RULES}", *place))
            return


def _distinct(lines: list[Span]) -> list[Span]:
    first: dict[str, Span] = {}
    for line in lines:
        first.setdefault(line.text, line)
    return list(first.values())


def _table(kernel: Kernel, outline: Outline, view: bool | None) -> Table:
    lines, keys = outline.columns, outline.keys
    columns = _read_columns(lines)
    if keys.keys() <= {"Rules"} and _is_deck(kernel, lines, columns):
        if view:
            raise lines[0].error("a deck names every card, so it is a State, not a View")
        opening = opening_for(kernel.rules)
        return opening.lay_out(checked_deck(b"".join(columns), lines[0], opening))

    reserve = read_pile(keys["Reserve"].value) if "Reserve" in keys else b""
    in_play = b"".join([*columns, reserve])
    if len(in_play) < len(kernel.pack) and ("Completed" not in keys or kernel.rules.cells):
        outline.claim_titles()
    if len(lines) < kernel.width:
        outline.restore_empty_columns(kernel.width)
        lines, columns = outline.columns, _read_columns(outline.columns)
    runs = read_runs(keys["Completed"].value) if "Completed" in keys else []
    cells = read_cells(keys["Cells"].value) if "Cells" in keys else []
    view = UNSEEN in in_play if view is None else view
    try:
        return checked_table(kernel, columns, cells, reserve, runs, view=view)
    except PileError as error:
        fault = error
    if len(columns[0]) == kernel.width:
        with contextlib.suppress(PileError):
            checked_table(kernel, _transposed(columns), cells, reserve, runs, view=view)
            raise lines[0].error(f"these lines look like rows, but {_NOT_ROWS}")
    key = {RESERVE: "Reserve", COMPLETED: "Completed", CELLS: "Cells"}.get(fault.pile)
    hint = "; write : for an empty column" if len(columns) < kernel.width else ""
    raise (keys[key].line if key else lines[fault.pile]).error(f"{fault}{hint}")


def _is_deck(kernel: Kernel, lines: list[Span], piles: list[bytes]) -> bool:
    """Return whether the lines are a deck, and not columns with or without a reserve line."""
    if len(lines) == 1:
        return kernel.width > 1 and 2 * len(piles[0]) > len(kernel.pack)
    sizes = tuple(map(len, piles))
    is_opening = any(sizes[:-1] == rules.columns for rules in PRESETS.values())
    could_be_columns = is_opening or len(lines) - kernel.width in (0, 1)
    return not could_be_columns and _is_wrapped_deck(kernel, lines, piles)


def _is_wrapped_deck(kernel: Kernel, lines: list[Span], piles: Sequence[bytes]) -> bool:
    *full, last = map(len, piles)
    return (
        sum(full) + last >= len(kernel.pack) - 1
        and max(*full, last) - min(full) <= 1
        and all(cards_of_column(line, number) == line for number, line in enumerate(lines, 1))
        and not any(map(count_down, piles))
    )


def _read_columns(lines: list[Span]) -> list[bytes]:
    return [read_pile(cards_of_column(line, number)) for number, line in enumerate(lines, 1)]


def _transposed(rows: list[bytes]) -> list[bytes]:
    return [bytes(filter(None, column)) for column in itertools.zip_longest(*rows)]
