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
from scorpion._base.wording import quote
from scorpion.study._players import Entry, Outcome, Player, play_batch

# Long enough that sending a batch costs nothing, short enough that a stop loses little.
_BATCH_SECONDS, _LARGEST_BATCH = 0.25, 2000
_MOST_JOBS_QUEUED = 10_000
_MOST_WORKERS = {"win32": 61, "emscripten": 1, "wasi": 1}  # The last two have no processes.
_WAIT_SECONDS = 0.2  # Windows does not hear Ctrl-C during a wait.
_USE_A_MODULE = "define it at the top level of a module that you import, or use jobs=1"


def every_core() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return cores or 1


def _most_local_workers() -> int:
    # More than the cores, as a bot may spend its time waiting.
    return _MOST_WORKERS.get(sys.platform, max(64, 4 * every_core()))


class _Batches:
    """Cuts the work into batches, each sized by how long its entry's last one took."""

    def __init__(self, work: Mapping[Entry, Iterator[int]]) -> None:
        self._work = work
        self._sizes = dict.fromkeys(work, 1)

    def __iter__(self) -> Iterator[tuple[Entry, list[int]]]:
        for entry, numbers in self._work.items():
            while batch := list(itertools.islice(numbers, self._sizes[entry])):
                yield entry, batch

    def learn(self, entry: Entry, deals: int, seconds: float) -> None:
        fitting = int(deals * _BATCH_SECONDS / max(seconds, 1e-6))
        # A few quick deals say little about the slow ones, so it grows by steps.
        self._sizes[entry] = max(1, min(fitting, 2 * deals, _LARGEST_BATCH))


def as_executor(given: Any) -> Executor:
    """Take a Dask client too, whose own futures are of another kind."""
    executor: Executor = given.get_executor(pure=False) if hasattr(given, "get_executor") else given
    if isinstance(executor, type) or not hasattr(executor, "submit"):
        raise ScorpionError(f"executor must be an Executor or a Dask Client, not {quote(given)}")
    return executor


def outcomes(
    players: Mapping[str, Player],
    work: Mapping[Entry, Iterator[int]],
    deals: int,
    jobs: int,
    executor: Executor | None,
) -> Generator[tuple[Entry, list[Outcome]], None, None]:
    """Play all the work, which has ``deals`` deals in total, and yield each batch when done."""
    batches = _Batches(work)
    jobs = min(jobs, _most_local_workers() if executor is None else _MOST_JOBS_QUEUED)
    if executor is None and jobs == 1:
        done = ((e, play_batch(players[e.player], e.rules, numbers)) for e, numbers in batches)
    else:
        done = _in_parallel(players, iter(batches), min(jobs, deals or 1), executor)
    with contextlib.closing(done):
        for entry, (batch, seconds) in done:
            batches.learn(entry, len(batch), seconds)
            yield entry, batch


def _in_parallel(
    players: Mapping[str, Player],
    batches: Iterator[tuple[Entry, list[int]]],
    jobs: int,
    given: Executor | None,
) -> Generator[tuple[Entry, tuple[list[Outcome], float]], None, None]:
    running: dict[Future[tuple[list[Outcome], float]], Entry] = {}
    with contextlib.nullcontext(given) if given else _own_pool(players, jobs) as executor:
        try:
            while True:
                for entry, numbers in itertools.islice(batches, 3 * jobs - len(running)):
                    player = players[entry.player]
                    running[executor.submit(play_batch, player, entry.rules, numbers)] = entry
                if not running:
                    return
                finished, _ = wait(running, _WAIT_SECONDS, return_when=FIRST_COMPLETED)
                # Good batches first, so that they are saved before a bad one stops the run.
                for future in sorted(finished, key=lambda f: f.cancelled() or bool(f.exception())):
                    yield running.pop(future), future.result()
        except BrokenExecutor as error:
            raise ScorpionError(
                "a worker died; with a results file, the same study resumes where it stopped. "
                "(In a script, start a study under: if __name__ == '__main__'. "
                "In a notebook, import any bot or house rule from a module.)"
            ) from error
        finally:
            for future in running if given else ():
                future.cancel()


def _check_can_send(code: object, what: str) -> None:
    try:
        sent = pickle.dumps(code)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise ScorpionError(
            f"the {what} cannot be sent to other processes ({error}); {_USE_A_MODULE}"
        ) from None
    if b"__main__" in sent and multiprocessing.get_start_method() != "fork":
        main = sys.modules["__main__"]
        if not getattr(main, "__spec__", None) and not os.path.isfile(
            getattr(main, "__file__", "")
        ):
            raise ScorpionError(
                f"other processes cannot load a {what} from a notebook or a prompt; {_USE_A_MODULE}"
            )


@contextlib.contextmanager
def _own_pool(players: Mapping[str, Player], jobs: int) -> Iterator[Executor]:
    for player in players.values():
        _check_can_send(player.factory, "bot")
        _check_can_send(player.allowed, "house rule")
    stop, send_stop = multiprocessing.Pipe(duplex=False)
    with stop, send_stop, ProcessPoolExecutor(jobs, initializer=_start, initargs=(stop,)) as pool:
        try:
            yield pool
        except BaseException:
            send_stop.send(None)  # Or we would wait for batches that nobody wants.
            raise


def _start(stop: Any) -> None:
    """Make a worker leave Ctrl-C to its parent, and exit when the parent says so or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parent = multiprocessing.parent_process()
    assert parent is not None

    def watch() -> None:
        multiprocessing.connection.wait([stop, parent.sentinel])
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
