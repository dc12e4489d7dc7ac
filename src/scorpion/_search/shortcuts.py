"""Which rules each shortcut of the search is proved for.

A shortcut is taken only where its scope lists the value of every option. So rules that are new
to this file get a search that prunes nothing: slow, but right.

A house rule takes moves away, in a way that the search cannot foresee. A proof that no line wins,
or that no win is shorter, still holds then. A shortcut that lets one move or one position stand
for another does not, because the rule may forbid just the one that was kept.
"""

from __future__ import annotations

from scorpion._engine.kernel import Kernel
from scorpion._engine.kernel_choice import HouseKernel
from scorpion._values.rules import FIELDS


class Scope:
    """The values of each option that a proof covers. None stands for any number or list."""

    def __init__(self, *, house_rules: bool = False, **covered: tuple[object, ...] | None) -> None:
        self.house_rules, self.covered = house_rules, covered

    def covers(self, kernel: Kernel) -> bool:
        if isinstance(kernel, HouseKernel) and not self.house_rules:
            return False
        return all(self._covers(key, getattr(kernel.rules, key)) for key in FIELDS)

    def _covers(self, key: str, value: object) -> bool:
        # An option's default is the game as it was before that option, which the proof knew.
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
