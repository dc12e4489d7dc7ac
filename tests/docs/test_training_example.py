"""The training example runs at a tiny size, and its sums are right."""

import re
import runpy
from types import SimpleNamespace

import pytest
from support import ROOT

np = pytest.importorskip("numpy")
pytest.importorskip("gymnasium")


@pytest.fixture(scope="module")
def example():
    return SimpleNamespace(**runpy.run_path(str(ROOT / "docs" / "examples" / "train_agent.py")))


def test_a_seed_repeats_and_the_policy_plays_as_a_bot(example, capsys):
    weights = example.train(1, updates=2, deals=4, tries=8)
    assert weights[1].any()  # It starts as zeros.
    np.testing.assert_equal(example.train(1, updates=2, deals=4, tries=8), weights)
    example.report(weights, first=500_001, count=5)
    output = capsys.readouterr().out
    assert re.findall(r"(\w+): won \d of 5", output) == ["random", "greedy", "policy"]
    assert re.findall(r"against (\w+): .* p = ", output) == ["random", "greedy"]


@pytest.mark.parametrize(("gained", "lost", "p"), [(0, 0, 1), (3, 3, 1), (9, 1, 22 / 1024)])
def test_the_sign_test_is_exact(example, gained, lost, p):
    assert example.sign_test(gained, lost) == example.sign_test(lost, gained) == p
