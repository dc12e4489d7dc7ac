"""Which rules each shortcut of the search is proved for.

A shortcut is used only if its ``Scope`` covers the value of every option. So an option or a value
that this file does not know gets a search that prunes nothing, which is slow but correct.

A house rule forbids moves, and the search cannot predict which. A proof that no line wins, or that
no win is shorter, still holds with fewer moves. But a shortcut that tries only one of several
equivalent moves or positions is unsafe, because the rule may forbid exactly the one that was tried.
"""

from __future__ import annotations

from scorpion._engine.kernel import Kernel
from scorpion._engine.kernel_choice import HouseKernel
from scorpion._values.rules import FIELDS


class Scope:
    """The values of each option that a proof covers. None means that it covers every value."""

    def __init__(self, *, house_rules: bool = False, **covered: tuple[object, ...] | None) -> None:
        self.house_rules, self.covered = house_rules, covered

    def covers(self, kernel: Kernel) -> bool:
        if isinstance(kernel, HouseKernel) and not self.house_rules:
            return False
        return all(self._covers(key, getattr(kernel.rules, key)) for key in FIELDS)

    def _covers(self, key: str, value: object) -> bool:
        # A scope that does not list an option covers its default, which leaves the game unchanged.
        values = self.covered.get(key, (FIELDS[key].default,))
        return values is None or value in values


# Proved in graph.py.
ALIKE_PLACES = Scope(
    columns=None,
    hidden=None,
    build=("suit", "alternate", "color", "rank"),
    empty=("king", "any", "none"),
    runs=("auto", "manual", "stay"),
    reserve=("anytime", "stuck", "open", "cells", "refill"),
    decks=None,
    suits=None,
    cells=None,
    wrap=(False, True),
)
COLLECT_AT_ONCE = Scope(
    columns=None,
    hidden=None,
    build=("suit",),
    empty=("king", "any"),
    runs=("manual",),
    reserve=("anytime", "stuck", "open"),
    decks=(1,),
    suits=(4,),
    cells=(0,),
    wrap=(False,),
)
# Proved in deadlock.py. The bound of score_bound.py rests on the same proof.
DEADLOCK_TEST = Scope(
    house_rules=True,
    columns=None,
    hidden=None,
    build=("suit", "alternate", "color", "rank"),
    empty=("king", "any", "none"),
    runs=("auto", "manual", "stay"),
    reserve=("anytime", "stuck", "open", "cells", "refill"),
    decks=None,
    suits=None,
    cells=None,
    wrap=(False, True),
)
OUTDONE_PARKINGS = Scope(
    house_rules=True,
    columns=None,
    hidden=None,
    build=("suit",),
    empty=("any",),
    runs=("auto", "manual", "stay"),
    reserve=("anytime", "stuck", "open"),
    decks=(1,),
    suits=(4,),
    cells=(0,),
    wrap=(False,),
)
# Proved in backjumping.py.
BACKJUMPING = Scope(
    columns=None,
    hidden=None,
    build=("suit",),
    empty=("any",),
    runs=("auto", "manual", "stay"),
    reserve=("anytime", "stuck", "open"),
    decks=(1,),
    suits=(4,),
    cells=(0,),
    wrap=(False,),
)
# Proved in single_move/.
EACH_CARD_MOVES_ONCE = Scope(
    columns=None,
    hidden=None,
    build=("suit",),
    empty=("king",),
    runs=("auto", "manual", "stay"),
    reserve=("anytime", "stuck", "open"),
    decks=(1,),
    suits=(4,),
    cells=(0,),
    wrap=(False,),
)


# Proved in scarcity.py.
SCARCE_TARGETS = Scope(
    house_rules=True,
    columns=None,
    hidden=None,
    build=("suit", "alternate", "color", "rank"),
    empty=("king", "none"),
    runs=("auto", "manual", "stay"),
    reserve=("anytime", "stuck", "open"),
    decks=None,
    suits=None,
    cells=(0,),
    wrap=(False, True),
)
# Proved in moves_needed.py.
MOVES_NEEDED = Scope(
    house_rules=True,
    columns=None,
    hidden=None,
    build=("suit", "alternate", "color", "rank"),
    empty=("king", "any", "none"),
    runs=("auto", "manual", "stay"),
    reserve=("anytime", "stuck", "open", "cells", "refill"),
    decks=None,
    suits=None,
    cells=None,
    wrap=(False, True),
)
