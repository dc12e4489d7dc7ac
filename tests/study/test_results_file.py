"""A study's results file: resumed, extended and protected."""

import csv
import subprocess

import pytest
from support import SCORPION, rows

from scorpion import ScorpionError, bots, study
from scorpion.study import _players

DEALS = range(1, 31)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "results.csv"


@pytest.fixture
def played(monkeypatch):
    """The deals that get played in this process."""
    numbers, play = [], _players.Player.play
    monkeypatch.setattr(_players.Player, "play", lambda p, r, n: numbers.append(n) or play(p, r, n))
    return numbers


def beside(path):
    return [file for file in path.parent.iterdir() if file.suffix != ".lock"]


def test_a_file_cut_at_any_byte_is_completed(path):
    report = study.run(["scorpion"], [1, 2, 3], bot=bots.GreedyBot, out=path, jobs=1)
    whole = path.read_bytes()
    for length in range(len(whole) + 1):
        path.write_bytes(whole[:length])
        assert study.run(["scorpion"], [1, 2, 3], bot=bots.GreedyBot, out=path, jobs=1) == report
        assert path.read_bytes() == whole


def test_more_deals_and_rule_sets_extend_the_file(path, played):
    study.run(["scorpion"], DEALS, out=path, jobs=1)
    before = path.read_bytes()
    played.clear()
    report = study.run(["strict", "scorpion"], range(29, 33), out=path, jobs=1)
    assert played == [29, 30, 31, 32, 31, 32]
    assert path.read_bytes().startswith(before)
    assert report == study.run(["strict", "scorpion"], range(29, 33), jobs=1)


def test_a_larger_budget_retries_the_unknowns_alone_and_replaces_their_rows(path, played):
    study.run(["scorpion", "strict"], DEALS, max_nodes=10, out=path, jobs=1)
    before = list(csv.DictReader(path.read_text().splitlines()))
    unknown = [r for r in before if (r["verdict"], r["rules"]) == ("unknown", "scorpion")]
    played.clear()
    study.run(["scorpion"], DEALS, max_nodes=10, out=path, jobs=1)
    assert played == []
    assert study.run(["scorpion"], DEALS, out=path, jobs=1).summaries[0].unknown == 0
    after = list(csv.DictReader(path.read_text().splitlines()))
    assert played == [int(row["deal"]) for row in unknown] != []
    assert [old for old, new in zip(before, after, strict=True) if old != new] == unknown
    assert beside(path) == [path]


def test_a_bots_summary_does_not_depend_on_what_the_file_held(path):
    study.run(["scorpion"], DEALS, bot=bots.GreedyBot, out=path, jobs=1)
    short = {"bot": bots.GreedyBot, "max_moves": 10, "jobs": 1}
    assert study.run("scorpion", DEALS, out=path, **short) == study.run("scorpion", DEALS, **short)


def test_a_file_saved_by_a_spreadsheet_is_resumed(path, played):
    report = study.run(["scorpion"], DEALS, out=path, jobs=1)
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n") + b",,,,,,\r\n")
    played.clear()
    assert (study.run(["scorpion"], DEALS, out=path, jobs=1), played) == (report, [])


@pytest.mark.parametrize(
    ("damage", "changes", "message"),
    [
        (lambda _: b"my notes", {}, "line 1: this is no study file"),
        (lambda _: b"\x89PNG\n\0", {}, "line 1: this is no study file"),
        (lambda data: data + b"torn", {"bot": None}, "line 2: it was played by 'greedy'"),
        (lambda data: data + b"my notes", {}, "line 32: this is not a row"),
        (lambda data: b"\n".join(data.split()[:2]), {"bot": None}, "played by 'greedy'"),
        (lambda data: data, {"seed": 1}, "line 2: it was played with the seed '0', not '1'"),
        (lambda data: data.replace(b"lost", b"lots"), {}, "did you mean 'lost'"),
        (lambda data: data + b"a,b\n", {}, "line 32: this is not a row of 7 cells"),
        (
            lambda data: data + data.splitlines(True)[1],
            {},
            "line 32: deal 1 of 'scorpion' is there",
        ),
    ],
)
def test_another_kind_of_file_is_refused_and_left_untouched(path, damage, changes, message):
    how = {"bot": bots.GreedyBot, "out": path, "jobs": 1}
    study.run(["scorpion"], DEALS, **how)
    data = damage(path.read_bytes())
    path.write_bytes(data)
    with pytest.raises(ScorpionError, match=message):
        study.run(["scorpion"], DEALS, **{**how, **changes})
    assert (path.read_bytes(), beside(path)) == (data, [path])


def test_a_file_that_another_run_is_writing_is_refused(path):
    answers = []

    def intruder(seed):
        second = subprocess.run([*SCORPION, "study", "wasp", "--out", path], capture_output=True)
        answers.append((second.returncode, b"being written by another run" in second.stderr))
        with pytest.raises(ScorpionError, match="being written by another run"):
            study.run(["wasp"], [1], out=path)
        return bots.GreedyBot()

    study.run(["scorpion"], [1], bot=intruder, name="intruder", out=path, jobs=1)
    assert (answers, len(rows(path))) == ([(1, True)], 2)
