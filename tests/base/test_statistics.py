import pytest

from scorpion._base.statistics import mcnemar, wilson


@pytest.mark.parametrize(("wins", "trials"), [(0, 1), (1, 1), (0, 50), (3, 20), (12_480, 100_000)])
def test_the_interval_is_scipys(wins, trials):
    expected = (
        pytest.importorskip("scipy.stats").binomtest(wins, trials).proportion_ci(0.95, "wilson")
    )
    assert wilson(wins, trials) == pytest.approx((expected.low, expected.high), abs=1e-12)


@pytest.mark.parametrize(
    ("gained", "lost"), [(0, 1), (0, 2), (5, 5), (5, 6), (3, 12), (900, 0), (50_000, 50_700)]
)
def test_the_paired_test_is_scipys(gained, lost):
    expected = pytest.importorskip("scipy.stats").binomtest(gained, gained + lost).pvalue
    assert mcnemar(gained, lost) == pytest.approx(expected, rel=1e-8, abs=0)
