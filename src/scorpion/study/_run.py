"""Running a study."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor

from scorpion import bots
from scorpion._base.arguments import listed, whole_number
from scorpion._base.defaults import MAX_NODES, MOVE_LIMIT
from scorpion._base.errors import ScorpionError
from scorpion._base.extras import MissingExtraError, needs_extra
from scorpion._base.files import locked
from scorpion._game.limits import MAX_MOVES
from scorpion._values.deal_numbers import check_deal_number
from scorpion._values.rules import Rules, to_rules
from scorpion.study._factories import name_of, seeded
from scorpion.study._ledger import Ledger
from scorpion.study._players import SOLVER, Player, checked_name
from scorpion.study._report import Report, summarise
from scorpion.study._results_file import ResultsFile
from scorpion.study._workers import every_core, outcomes

_JOBS_FOR_AN_EXECUTOR = 64  # It does not tell its size, and too many only queue.
_MOST_DEALS = 10**9


def run(
    rules: Rules | str | Iterable[Rules | str],
    deals: Iterable[int],
    *,
    bot: Callable[..., bots.Bot] | None = None,
    name: str | None = None,
    seed: int = 0,
    max_nodes: int = MAX_NODES,
    max_moves: int = MOVE_LIMIT,
    jobs: int | None = None,
    executor: Executor | None = None,
    out: str | os.PathLike[str] | None = None,
    progress: bool = False,
) -> Report:
    """Play the same deals under each rule set, and compare each with the first.

    :param rules: One rule set or several, or their texts.
    :param deals: The deal numbers. A ``range`` takes the least memory.
    :param bot: A class or function that makes a fresh bot for each game. It gets the game's
        seed as ``seed``, or else as a function's one required argument, if it has either.
        Without it the solver plays.
    :param name: The bot's name in the results; by default, that of its class or function.
    :param seed: With the deal's number, it fixes the seed of each game's bot.
    :param max_nodes: The solver's budget for each deal.
    :param max_moves: The most moves of a bot's game, which then counts as unknown.
    :param jobs: How many workers to keep busy; by default one for each core, or 64 of an
        ``executor``'s. With 1, and no ``executor``, the study runs in this process.
        No more start than there are deals left, or than the machine can bear.
    :param executor: Runs the work instead of a pool of local processes. It is left open.
    :param out: A CSV file that takes each result as it arrives. Deals that it holds are not
        played again, but for unknowns that had a smaller budget.
    :param progress: Whether to show a bar on standard error (extra ``progress``).
    :raises ~scorpion.ScorpionError: If an argument is bad, or ``out`` is in use, is no results
        file, or holds another player's or seed's results.
    :raises OSError: If ``out`` cannot be read or written.
    :raises ImportError: If an extra that is needed is missing.

    >>> from scorpion import study
    >>> report = study.run(["scorpion", "four-down"], range(1, 101), jobs=1)
    >>> [summary.wins for summary in report.summaries]
    [11, 2]
    """
    rules = [rules] if isinstance(rules, Rules | str) else rules
    rule_sets = list(dict.fromkeys(map(to_rules, listed(rules, "the rule sets"))))
    if not rule_sets:
        raise ScorpionError("a study needs at least one rule set")
    if bot is None:
        player = Player(SOLVER, None, None, whole_number(max_nodes, "max_nodes", 1))
    else:
        seeded(bot, 0)  # Refuses a bad factory before any file or worker is touched.
        budget = whole_number(max_moves, "max_moves", 1, MAX_MOVES)
        player = Player(_bot_name(bot, name, out), bot, whole_number(seed, "a seed"), budget)
    if jobs is None:
        jobs = every_core() if executor is None else _JOBS_FOR_AN_EXECUTOR
    jobs = whole_number(jobs, "jobs", 1)
    ledger = Ledger(rule_sets, _deal_numbers(deals))
    with contextlib.ExitStack() as stack:
        if out is not None:
            stack.enter_context(locked(os.fspath(out)))
            file = ResultsFile(os.fspath(out), player)
            ledger.resume(file, player)
            stack.callback(file.rewrite)
        advance = stack.enter_context(_progress_bar(ledger, progress))
        work = {rule_set: ledger.to_play(rule_set) for rule_set in rule_sets}
        done = outcomes(player, work, ledger.left(), jobs, executor)
        for rule_set, batch in stack.enter_context(contextlib.closing(done)):
            ledger.record(rule_set, batch)
            advance(len(batch))
    return summarise(player.name, ledger.deals, ledger.take_verdicts())


def _bot_name(bot: Callable[..., bots.Bot], name: str | None, out: object) -> str:
    name = name_of(bot) if name is None else name
    if name is None and out is not None:
        raise ScorpionError(
            "give this bot a name, with name= or --name, to tell its results from others"
        )
    return checked_name("bot" if name is None else name)


def _deal_numbers(deals: Iterable[int]) -> Sequence[int]:
    if isinstance(deals, range):
        numbers: Sequence[int] = deals
        for end in (*deals[:1], *deals[-1:]):
            check_deal_number(end)
    elif isinstance(deals, int):
        raise ScorpionError("deals must list the deal numbers, as range(1, 1001) does")
    else:
        numbers = list(dict.fromkeys(map(check_deal_number, listed(deals, "deals"))))
    if not numbers or numbers[_MOST_DEALS:]:
        raise ScorpionError(f"a study takes from 1 to {_MOST_DEALS:,} deals")
    return numbers


@contextlib.contextmanager
def _progress_bar(ledger: Ledger, wanted: bool) -> Iterator[Callable[[int], object]]:
    if wanted:
        try:
            with needs_extra("progress", "a progress bar"):
                from tqdm import tqdm
        except MissingExtraError as error:
            print(error, file=sys.stderr)  # No reason to refuse the study.
        else:
            total, left = ledger.total, ledger.left()
            with tqdm(total=total, initial=total - left, unit="deal", smoothing=0.02) as bar:
                yield bar.update
            return
    yield lambda deals: None
