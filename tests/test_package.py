"""What holds across the whole package."""

import subprocess
import sys

import attrs
import pytest

import scorpion
from scorpion import (
    DECK,
    Game,
    Move,
    Rules,
)


@pytest.mark.parametrize(
    ("value", "name"),
    [
        (DECK[0], "rank"),
        (Rules(), "build"),
        (Move.parse("7H>3"), "column"),
        (scorpion.deal(5), "columns"),
        (scorpion.deal(5), "anything"),
        (Game.new(5), "moves"),
    ],
)
def test_values_are_frozen(value, name):
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        setattr(value, name, None)


def test_importing_the_package_needs_attrs_alone():
    code = (
        "import sys; old = set(sys.modules); import scorpion;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - old})"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    compiled_part = "_scorpion__mypyc"
    backport = {"typing_extensions"} if sys.version_info < (3, 12) else set()
    assert loaded - {*sys.stdlib_module_names, compiled_part, *backport} == {
        "attr",
        "attrs",
        "scorpion",
    }
