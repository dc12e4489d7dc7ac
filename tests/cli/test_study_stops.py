"""The study command, under every kind of stop."""

import os
import signal
import subprocess
import time

import pytest
from support import SCORPION, heed_ctrl_c, posix_only, rows

from scorpion import study
from scorpion.study._workers import _Batches

LAST = 1500
LONG_STUDY = ["study", "four-down", "--deals", f"1-{LAST}", "--jobs", "2"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "results.csv"


@pytest.fixture(scope="module")
def long_rows(tmp_path_factory):
    path = tmp_path_factory.mktemp("whole") / "results.csv"
    study.run(["four-down"], range(1, LAST + 1), out=path, jobs=1)
    return rows(path)


def wait_for_rows(path, count, process):
    deadline = time.monotonic() + 120
    while not path.exists() or path.read_bytes().count(b"\n") <= count:
        assert process.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.002)


@pytest.mark.slow
@posix_only
@pytest.mark.parametrize("stop", ["ctrl-c", "kill -9", "dead worker"])
def test_the_same_command_goes_on_after_a_stop(command, path, long_rows, stop):
    psutil = pytest.importorskip("psutil")
    arguments = [*LONG_STUDY, "--out", str(path)]
    endless = [*SCORPION, *arguments, "--deals", "1-9000000"]
    with subprocess.Popen(
        endless, stderr=subprocess.PIPE, start_new_session=True, preexec_fn=heed_ctrl_c
    ) as process:
        wait_for_rows(path, 100, process)
        family = psutil.Process(process.pid).children(recursive=True)
        if stop == "ctrl-c":
            os.killpg(process.pid, signal.SIGINT)
        else:
            (process if stop == "kill -9" else family[-1]).kill()
        # This returns only once the workers, which share the pipe, have ended too.
        _, errors = process.communicate(timeout=60)
    assert process.returncode == {"ctrl-c": 130, "kill -9": -9, "dead worker": 1}[stop]
    assert b"Traceback" not in errors
    assert command(*arguments).status == 0
    in_range = [row for row in rows(path) if row[0] == "r" or int(row.split(",")[1]) <= LAST]
    assert in_range == long_rows


@posix_only
def test_the_same_command_goes_on_after_a_full_disk(command, path, long_rows):
    resource = pytest.importorskip("resource")
    full = subprocess.run(
        [*SCORPION, *LONG_STUDY, "--out", path],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000)),
    )
    assert (full.returncode, full.stderr) == (1, f"scorpion: {path}: File too large\n")
    assert command(*LONG_STUDY, "--out", path).status == 0
    assert rows(path) == long_rows


@pytest.mark.slow
def test_a_dask_cluster_finishes_with_a_worker_killed_on_the_way(
    command, path, long_rows, monkeypatch
):
    distributed, psutil = pytest.importorskip("distributed"), pytest.importorskip("psutil")
    on_loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    learn, rows_at_kill = _Batches.learn, []

    def learn_and_kill(*arguments):
        """The study waits for this, so it cannot finish before the worker dies."""
        learn(*arguments)
        if not rows_at_kill and path.exists() and len(rows(path)) > 50:
            psutil.Process(cluster.workers[0].pid).kill()
            rows_at_kill.append(len(rows(path)))

    monkeypatch.setattr(_Batches, "learn", learn_and_kill)
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, **on_loopback) as cluster:
        run = command(*LONG_STUDY, "--out", path, "--scheduler", cluster.scheduler_address)
    assert (run.status, rows(path)) == (0, long_rows)
    assert rows_at_kill[0] < len(long_rows)
