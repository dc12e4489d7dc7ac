"""What a study says and keeps when its workers, or the bots in them, fail."""

import threading
import traceback
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor

import pytest
import sample_bots
from support import rows

from scorpion import ScorpionError, study

RESUMES = "the same study resumes where it stopped"
FAILING_BOTS = [
    (sample_bots.two_part_bot, RuntimeError, "TwoPartError: the model is missing"),
    (sample_bots.locked_bot, RuntimeError, "OSError: the model is missing"),
    (sample_bots.cancelled_bot, CancelledError, "the model is missing"),
]


@pytest.fixture
def client():
    distributed = pytest.importorskip("distributed")
    on_loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(
            n_workers=1,
            threads_per_worker=1,
            scheduler_kwargs={"allowed_failures": 0},
            **on_loopback,
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def error_of(**how):
    """Return what a study of deals 7 to 9 raises, and fail if it waits for ever."""
    raised = Future()

    def run():
        try:
            raised.set_result(study.run("wasp", [7, 8, 9], **how))
        except Exception as error:
            raised.set_result(error)

    threading.Thread(target=run, daemon=True).start()
    return raised.result(timeout=60)


class CancelsDeal8(Executor):
    """Cancels as ``shutdown(cancel_futures=True)`` does, which tells nobody who waits."""

    def submit(self, play, player, rules, numbers):
        future = Future()
        if numbers == [8]:
            future.cancel()
        else:
            future.set_result(play(player, rules, numbers))
        return future


def test_cancelled_work_stops_the_study_once_the_finished_work_is_saved(tmp_path):
    path = tmp_path / "results.csv"
    error = error_of(executor=CancelsDeal8(), out=path)
    assert (type(error), RESUMES in str(error)) == (ScorpionError, True)
    assert [row.split(",")[1] for row in rows(path)[1:]] == ["7", "9"]
    assert study.run("wasp", [7, 8, 9], out=path, jobs=1) == study.run("wasp", [7, 8, 9], jobs=1)


@pytest.mark.parametrize(("batches", "cause"), [(3, "cancelled"), (1, "after shutdown")])
def test_an_executor_that_is_shut_down_stops_the_study(batches, cause):
    submitted, release = [], threading.Event()

    class ShutsDown(ThreadPoolExecutor):
        def submit(self, *call):
            submitted.append(super().submit(lambda: release.wait() and call[0](*call[1:])))
            if len(submitted) == batches:
                self.shutdown(wait=False, cancel_futures=True)
                release.set()
            return submitted[-1]

    error = error_of(executor=ShutsDown(1))
    assert (type(error), cause in str(error), RESUMES in str(error)) == (ScorpionError, True, True)


def check_is_the_bots_error(error, bot, kind, message):
    # Once Dask is imported, any error can be pickled, so none needs a stand-in.
    is_whole = f"{type(error).__name__}: {error}" == message
    assert is_whole or (type(error), str(error)) == (kind, message)
    assert error.__notes__ == [f"This was deal 7 of 'wasp', played by sample_bots:{bot.__name__}."]
    assert f"in {bot.__name__}" in "".join(traceback.format_exception(error))


@pytest.mark.parametrize(("bot", "kind", "message"), FAILING_BOTS)
def test_a_bots_error_arrives_with_its_message_deal_and_traceback(bot, kind, message):
    with pytest.raises((kind, sample_bots.TwoPartError)) as raised:
        study.run("wasp", [7], bot=bot, jobs=2)
    check_is_the_bots_error(raised.value, bot, kind, message)


def test_a_bots_error_in_a_thread_is_raised_as_it_is():
    with ThreadPoolExecutor(1) as threads:
        error = error_of(bot=sample_bots.two_part_bot, executor=threads)
    assert type(error) is sample_bots.TwoPartError


@pytest.mark.slow
def test_results_and_a_bots_error_arrive_from_a_dask_worker(client):
    assert study.run("wasp", [5], executor=client) == study.run("wasp", [5], jobs=1)
    for bot, kind, message in FAILING_BOTS:
        with pytest.raises((kind, sample_bots.TwoPartError)) as raised:
            study.run("wasp", [7], bot=bot, executor=client)
        check_is_the_bots_error(raised.value, bot, kind, message)


@pytest.mark.slow
def test_a_dead_dask_worker_is_explained(client):
    with pytest.raises(ScorpionError, match=f"KilledWorker.*{RESUMES}"):
        study.run("wasp", [7], bot=sample_bots.dying_bot, executor=client)


@pytest.mark.slow
@pytest.mark.parametrize("stop", ["cancel", "close"])
def test_work_that_dask_drops_is_explained(client, monkeypatch, stop):
    submit, futures = client.submit, []

    def submit_to_nobody(*call, **how):
        futures.append(submit(*call, **how, resources={"absent": 1}))
        if len(futures) == 3:
            drop = client.close if stop == "close" else lambda: client.cancel(futures)
            threading.Timer(0.3, drop).start()
        return futures[-1]

    monkeypatch.setattr(client, "submit", submit_to_nobody)
    error = error_of(executor=client)
    assert (type(error), RESUMES in str(error)) == (ScorpionError, True)
