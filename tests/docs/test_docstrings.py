"""Every public callable documents just the arguments that it takes."""

import ast
import inspect
import itertools
import pkgutil
import re

import pytest
from support import DATA

CALLABLES = re.findall(r"(?m)^(scorpion[\w.]+)\(", (DATA / "public_api.txt").read_text())
# The library makes these and users only read them, so their attributes say it all.
RECORDS = {
    "Analysis",
    "BadGame",
    "Comparison",
    "Event",
    "Explanation",
    "Grade",
    "Hint",
    "Outlook",
    "Report",
    "Review",
    "Suggestion",
    "Solution",
    "Summary",
}


def documented_attributes(record):
    (definition,) = ast.parse(inspect.getsource(record)).body
    return [
        field.target.id
        for field, following in itertools.pairwise(definition.body)
        if isinstance(field, ast.AnnAssign) and isinstance(following, ast.Expr)
    ]


def arguments(value):
    function = value.__init__ if inspect.isclass(value) else value
    if not inspect.isfunction(function) and not inspect.ismethod(function):
        return []
    return [name for name in inspect.signature(function).parameters if name != "self"]


@pytest.mark.parametrize("name", CALLABLES)
def test_each_argument_is_documented(name):
    if name.startswith("scorpion.env."):
        pytest.importorskip("gymnasium")
    value = pkgutil.resolve_name(name)
    assert value.__doc__
    if value.__name__ in RECORDS:
        documented = documented_attributes(value)
    else:
        documented = re.findall(r":param (\w+): \S", value.__doc__)
    assert documented == arguments(value)
