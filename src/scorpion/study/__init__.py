"""Compare rule variants on the same deals, by the solver or by a bot."""

from scorpion.study._players import bot_seed
from scorpion.study._report import Comparison, Report, Summary
from scorpion.study._results_file import saved_deals as _saved_deals  # noqa: F401
from scorpion.study._run import run
from scorpion.study._variants import vary

__all__ = ["Comparison", "Report", "Summary", "bot_seed", "run", "vary"]
