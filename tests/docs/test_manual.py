"""The manual's pictures and presets are the library's, and its examples compare with enums."""

import re
import runpy
from enum import StrEnum

import pytest
from support import ROOT

import scorpion
from scorpion import PRESETS, Rules, coach, solver

DOCS = ROOT / "docs"
WORDS = {
    member.value
    for module in (scorpion, coach, solver)
    for value in vars(module).values()
    if isinstance(value, type) and issubclass(value, StrEnum)
    for member in value
}


def test_the_kept_boards_are_as_the_library_draws_them():
    for name, board in runpy.run_path(str(DOCS / "boards.py"))["kept_boards"]().items():
        is_current = (DOCS / name).read_text("utf-8").strip() == board
        assert is_current, f"{name} is stale: run python docs/boards.py"


def test_the_table_has_every_preset_with_its_options():
    section = (DOCS / "rules.md").read_text("utf-8").split("## Presets")[1].split("\n## ")[0]
    rows = re.findall(r"(?m)^\| `([\w-]+)` \| [^|]+ \| ([^|]+) \|", section)
    assert [name for name, _ in rows] == list(PRESETS)
    for name, changes in rows:
        if re.fullmatch("`[^`]+`", changes):  # The others are partly in words.
            assert Rules.parse(changes.strip("`")) == PRESETS[name]


@pytest.mark.parametrize(
    "path", sorted([*DOCS.glob("*.md"), *DOCS.glob("examples/**/*.py")]), ids=lambda path: path.name
)
def test_no_example_compares_an_enum_with_text(path):
    assert not WORDS.intersection(re.findall(r'[=!]= "([\w-]+)"', path.read_text("utf-8")))
