"""The statistics that studies and hints report."""

from __future__ import annotations

import math
import statistics

_Z = statistics.NormalDist().inv_cdf(0.975)


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """Return the 95% Wilson score interval of a rate."""
    centre = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    low, high = ((centre + sign * spread) / (trials + _Z**2) for sign in (-1, 1))
    return low if successes else 0.0, high if successes < trials else 1.0


def paired_interval(gained: int, lost: int, pairs: int) -> tuple[float, float]:
    """Return Bonett and Price's 95% interval of a difference between rates on the same trials."""
    centre, changed = (gained - lost) / (pairs + 2), (gained + lost + 2) / (pairs + 2)
    spread = _Z * math.sqrt((changed - centre**2) / (pairs + 2))
    return max(centre - spread, -1.0), min(centre + spread, 1.0)


def mcnemar(one_way: int, other_way: int) -> float:
    """Return the exact two-sided p-value for changes being as likely in each direction."""
    total, fewer = one_way + other_way, min(one_way, other_way)
    if total - 2 * fewer <= 1:
        return 1.0
    whole = math.lgamma(total + 1) - total * math.log(2)
    return 2 * math.fsum(
        math.exp(whole - math.lgamma(k + 1) - math.lgamma(total - k + 1)) for k in range(fewer + 1)
    )
