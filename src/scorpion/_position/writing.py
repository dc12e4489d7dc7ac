"""Writing a position, one column per line."""

from __future__ import annotations

from scorpion._engine.encoding import COMPLETED, DOWN, FACES, RESERVE, UNSEEN, Table, runs_of
from scorpion._values.cards import CARDS, names
from scorpion._values.rules import Build, Rules


def position_lines(rules: Rules, table: Table) -> list[str]:
    width = len(rules.columns)
    lines = [f"Rules: {rules}"]
    if table[RESERVE]:
        lines.append("Reserve: " + " ".join(_word(code).strip("<>") for code in table[RESERVE]))
    if rules.cells:
        lines.append("Cells: " + " ".join(names(cell) or "--" for cell in table[width:RESERVE]))
    if table[COMPLETED]:
        runs = runs_of(table[COMPLETED].translate(FACES))
        words = (CARDS[run[0]].suit if rules.build is Build.SUIT else names(run) for run in runs)
        lines.append("Completed: " + " ".join(words))
    return lines + [" ".join([":", *map(_word, column)]) for column in table[:width]]


def _word(code: int) -> str:
    if code == UNSEEN:
        return "??"
    return f"<{CARDS[code - DOWN]}>" if code & DOWN else str(CARDS[code])
