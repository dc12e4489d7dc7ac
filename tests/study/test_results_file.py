"""A study's results file: resumed, extended and protected."""

import csv
import errno
import os
import subprocess

import pytest
from support import SCORPION, posix_only, rows

from scorpion import ScorpionError, bots, deal, study
from scorpion._base import files
from scorpion.study import _players, _results_file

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


@pytest.mark.slow
def test_a_file_cut_at_any_byte_is_completed(path):
    how = {"bot": bots.GreedyBot, "max_moves": 2, "out": path, "jobs": 1}
    report = study.run(["scorpion"], [1, 2], **how)
    whole = path.read_bytes()
    for length in range(len(whole) + 1):
        path.write_bytes(whole[:length])
        assert study.run(["scorpion"], [1, 2], **how) == report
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
        (lambda _: b"my notes", {}, "line 1: this is not a study file"),
        (lambda _: b"\x89PNG\n\0", {}, "line 1: this is not a study file"),
        (lambda data: data + b"torn", {"bot": None}, "line 2: it was played by 'greedy'"),
        (lambda data: data + b"my notes", {}, "line 32: this row does not have"),
        (lambda data: b"\n".join(data.split()[:2]), {"bot": None}, "played by 'greedy'"),
        (lambda data: data, {"seed": 1}, "line 2: it was played with the seed '0', not '1'"),
        (lambda data: data.replace(b"lost", b"lots"), {}, "did you mean 'lost'"),
        (lambda data: data + b"a,b\n", {}, "line 32: this row does not have the header's 20 cells"),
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


@pytest.mark.parametrize("limits", [(200, 40), (40, 200), (200, 40, 41, 200)])
def test_a_bot_resumed_with_another_move_limit_agrees_with_a_fresh_study(path, limits):
    # Games that end in each way, below the limits, at them and above them.
    endings = {
        3: (30, "resigned"),
        11: (40, "resigned"),
        13: (40, "lost"),
        99: (41, "resigned"),
        2: (45, "lost"),
        1: (53, "won"),
    }
    for number, ending in endings.items():
        game = bots.play(bots.GreedyBot(), deal(number, "scorpion-tail"))
        assert (len(game.moves), game.result) == ending
    for limit in limits:
        how = {"bot": bots.GreedyBot, "max_moves": limit, "jobs": 1}
        resumed = study.run("scorpion-tail", endings, out=path, **how)
        assert resumed == study.run("scorpion-tail", endings, **how)
    assert len(rows(path)) == 1 + len(endings)


def table(path, delimiter=","):
    with path.open(newline="", encoding="cp1252") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def save_again(path, delimiter=",", zeros=""):
    """Reverse the rows and the columns, and add an index and notes."""
    saved = [
        {"": i, **dict(reversed(row.items())), "deal": row["deal"] + zeros, "note": note(row)}
        for i, row in enumerate(reversed(table(path)))
    ]
    with path.open("w", newline="", encoding="cp1252") as file:
        writer = csv.DictWriter(file, saved[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(saved)


def note(row):
    return f'd\xe9j\xe0 "vu";\n{row["deal"]}'


@pytest.mark.parametrize(("delimiter", "zeros"), [(",", ".0"), (";", ",00"), ("\t", "")])
def test_a_file_saved_again_keeps_its_form_and_the_users_columns(path, played, delimiter, zeros):
    first = study.run("scorpion", DEALS, max_nodes=10, out=path, jobs=1).summaries[0]
    notes = [note(row) for row in reversed(table(path))]
    save_again(path, delimiter, zeros)
    fresh = study.run("scorpion", range(1, 33), jobs=1)
    for expected in (first.unknown + 2, 0):
        played.clear()
        assert study.run("scorpion", range(1, 33), out=path, jobs=1) == fresh
        assert len(played) == expected
    assert [row["note"] for row in table(path, delimiter)] == [*notes, "", ""]


def test_a_file_sorted_and_saved_during_the_run_loses_no_row(path, monkeypatch):
    study.run("scorpion", DEALS, max_nodes=10, out=path, jobs=1)
    play = _players.Player.play

    def play_and_save(player, rules, number):
        if number == 31:
            save_again(path, ";")
        return play(player, rules, number)

    monkeypatch.setattr(_players.Player, "play", play_and_save)
    study.run("scorpion", range(1, 33), out=path, jobs=1)
    after = table(path, ";")
    assert [int(row["deal"]) for row in after] == [*reversed(DEALS), 31, 32]
    assert "unknown" not in {row["verdict"] for row in after}
    assert all(row["note"] == note(row) for row in after[:30])


def test_a_reordered_file_cut_at_any_byte_is_completed(path):
    header = b";player;seed;budget;used;verdict;rules;deal\n"
    path.write_bytes(header)
    study.run("scorpion", [1, 12], out=path, jobs=1)
    whole = path.read_bytes()
    for length in range(whole.index(b"\n") + 1, len(whole)):
        path.write_bytes(whole[:length])
        study.run("scorpion", [1, 12], out=path, jobs=1)
        assert path.read_bytes() == whole


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (",2,", ",1.2E+17,", "line 3: '1.2E.17' in the column 'deal' may have been rounded"),
        (",2,", ",120000000000000000.0,", "line 3: .* may have been rounded"),
        (",2,", ",2.000,", "line 3: '2.000' in the column 'deal' is not a number in digits"),
        (",2,", ',"2,', "line 3: .* stray quotation mark"),
        ("release\n", "release\nTotal,,,3,,,\n", "line 2: this row names no player"),
        ("used", "nodes", "line 1: the header has no column named 'used'"),
        ("player", "player,Deal", "line 1: two columns are named 'deal'"),
    ],
)
def test_a_file_that_lost_something_is_refused_with_the_cause(path, old, new, message):
    study.run("scorpion", [1, 2, 3], out=path, jobs=1)
    path.write_text(text := path.read_text().replace(old, new))
    with pytest.raises(ScorpionError, match=message):
        study.run("scorpion", [1, 2, 3], out=path, jobs=1)
    assert path.read_text() == text


def denied(*args, **settings):
    raise PermissionError(errno.EACCES, "Access is denied")


@pytest.mark.parametrize("can_append", [True, False])
def test_results_are_kept_while_another_program_has_the_file_open(path, played, can_append):
    study.run("scorpion", DEALS, max_nodes=10, out=path, jobs=1)
    deals, replace = [31, *DEALS], os.replace
    played.clear()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            os,
            "replace",
            lambda a, b: (denied if path.name == os.path.basename(b) else replace)(a, b),
        )
        if not can_append:
            patch.setattr(_results_file, "open", denied, raising=False)
        for _ in range(2):
            with pytest.raises(PermissionError, match=r"close it there.*csv\.pending") as caught:
                study.run("scorpion", deals, max_nodes=5000, out=path, jobs=1)
            assert caught.value.filename == str(path)
    kept = len(played)
    report = study.run("scorpion", deals, max_nodes=6000, out=path, jobs=1)
    assert len(set(played)) == len(played) >= kept > 0
    assert [row["budget"] for row in table(path)].count("5000") == kept
    assert (report, beside(path)) == (study.run("scorpion", deals, jobs=1), [path])


@posix_only
def test_another_users_lock_file_still_serves_as_the_lock(path, monkeypatch):
    lock = path.with_name(".results.csv.lock")
    with files.locked(str(path)):
        assert lock.stat().st_mode & 0o666 == 0o666
        monkeypatch.setattr("filelock.FileLock.acquire", denied)
        with pytest.raises(ScorpionError, match="being written by another run"):
            study.run("wasp", [5], out=path, jobs=1)
    lock.touch()
    assert study.run("wasp", [5], out=path, jobs=1).summaries[0].wins == 1
    monkeypatch.setattr(files, "open", denied, raising=False)
    with pytest.raises(PermissionError, match="delete this lock file") as caught:
        study.run("wasp", [5], out=path, jobs=1)
    assert os.path.samefile(caught.value.filename, lock)
