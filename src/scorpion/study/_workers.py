"""Handing batches of deals to workers, a few at a time."""

from __future__ import annotations

import contextlib
import itertools
import multiprocessing
import multiprocessing.connection
import os
import pickle
import signal
import sys
import threading
from collections.abc import Generator, Iterator, Mapping
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from typing import Any

from scorpion._base.errors import ScorpionError
from scorpion._values.rules import Rules
from scorpion.study._players import Outcome, Player, play_batch

# Long enough that sending a batch costs nothing, short enough that a stop loses little.
_BATCH_SECONDS, _LARGEST_BATCH = 0.25, 2000
_MOST_WORKERS_ON_WINDOWS, _MOST_JOBS_QUEUED = 61, 10_000


def every_core() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores or 1


def _most_local_workers() -> int:
    # More than the cores, as a bot may spend its time waiting.
    return _MOST_WORKERS_ON_WINDOWS if sys.platform == "win32" else max(64, 4 * every_core())


class _Batches:
    """Cuts the work into batches, each sized by how long its rules' last one took."""

    def __init__(self, work: Mapping[Rules, Iterator[int]]) -> None:
        self._work = work
        self._sizes = dict.fromkeys(work, 1)

    def __iter__(self) -> Iterator[tuple[Rules, list[int]]]:
        for rules, numbers in self._work.items():
            while batch := list(itertools.islice(numbers, self._sizes[rules])):
                yield rules, batch

    def learn(self, rules: Rules, deals: int, seconds: float) -> None:
        fitting = int(deals * _BATCH_SECONDS / max(seconds, 1e-6))
        # A few quick deals say little about the slow ones, so it grows by steps.
        self._sizes[rules] = max(1, min(fitting, 2 * deals, _LARGEST_BATCH))


def outcomes(
    player: Player,
    work: Mapping[Rules, Iterator[int]],
    deals: int,
    jobs: int,
    executor: Executor | None,
) -> Generator[tuple[Rules, list[Outcome]], None, None]:
    """Play all the work, which is so many deals, and give each batch as it is done."""
    batches = _Batches(work)
    if executor is None and jobs == 1:
        done = ((rules, play_batch(player, rules, numbers)) for rules, numbers in batches)
    else:
        most = _most_local_workers() if executor is None else _MOST_JOBS_QUEUED
        done = _in_parallel(player, iter(batches), min(jobs, most, deals or 1), executor)
    with contextlib.closing(done):
        for rules, (batch, seconds) in done:
            batches.learn(rules, len(batch), seconds)
            yield rules, batch


def _in_parallel(
    player: Player, batches: Iterator[tuple[Rules, list[int]]], jobs: int, given: Executor | None
) -> Generator[tuple[Rules, tuple[list[Outcome], float]], None, None]:
    running: dict[Future[tuple[list[Outcome], float]], Rules] = {}
    with contextlib.nullcontext(given) if given else _own_pool(player, jobs) as executor:
        try:
            while True:
                for rules, numbers in itertools.islice(batches, 3 * jobs - len(running)):
                    running[executor.submit(play_batch, player, rules, numbers)] = rules
                if not running:
                    return
                finished, _ = wait(running, return_when=FIRST_COMPLETED)
                # Good batches first, so that they are saved before a bad one stops the run.
                for future in sorted(finished, key=lambda f: f.cancelled() or bool(f.exception())):
                    yield running.pop(future), future.result()
        except BrokenExecutor as error:
            raise ScorpionError(
                "a worker died; with a results file, the same study goes on where it stopped. "
                "(In a script, start a study under: if __name__ == '__main__')"
            ) from error
        finally:
            for future in running if given else ():
                future.cancel()


@contextlib.contextmanager
def _own_pool(player: Player, jobs: int) -> Iterator[Executor]:
    try:
        pickle.dumps(player)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise ScorpionError(
            f"the bot cannot be sent to other processes ({error}); "
            "define it at the top level of a module, or use jobs=1"
        ) from None
    stop, send_stop = multiprocessing.Pipe(duplex=False)
    with stop, send_stop, ProcessPoolExecutor(jobs, initializer=_start, initargs=(stop,)) as pool:
        try:
            yield pool
        except BaseException:
            send_stop.send(None)  # Or we would wait for batches that nobody wants.
            raise


def _start(stop: Any) -> None:
    """Make a worker leave Ctrl-C to its parent, and end when that stops it or is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        multiprocessing.connection.wait([stop, parent.sentinel])
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
