import pytest

from scorpion._base.statistics import mcnemar, paired_interval, wilson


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


@pytest.mark.parametrize(("gain", "loss"), [(0.2, 0.0), (0.1, 0.1), (0.02, 0.3), (0.01, 0.0)])
def test_the_paired_interval_covers_the_true_difference(gain, loss):
    chance = pytest.importorskip("scipy.stats").multinomial(60, [gain, loss, 1 - gain - loss]).pmf
    covering = [
        (gained, lost, 60 - gained - lost)
        for gained in range(61)
        for lost in range(61 - gained)
        if (ends := paired_interval(gained, lost, 60))[0] <= gain - loss <= ends[1]
    ]
    assert chance(covering).sum() > 0.93


def test_the_paired_interval_is_bonett_and_prices():
    assert paired_interval(7, 1, 21) == pytest.approx((0.01338, 0.50836), abs=1e-5)
