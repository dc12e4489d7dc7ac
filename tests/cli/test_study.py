import json
import os
import subprocess
import sys

import pytest
from support import SCORPION, WINNABLE, posix_only, rows

from scorpion._cli.study import read_deals

DEALS = range(1, 201)
QUICK_STUDY = ["study", "scorpion", "--bot", "sample_bots:Quitter", "--jobs", 1]


def test_the_command_prints_a_table_or_json(command):
    arguments = [
        "study",
        "wasp",
        "empty=king",
        "--vary",
        "hidden=3/4",
        "--deals",
        "1-200",
        "--jobs",
        1,
    ]
    first, second = json.loads(command(*arguments, "--json").out)
    assert (first["rules"], second["rules"], second["deals"]) == ("scorpion", "four-down", 200)
    assert (
        second["winnable"] == 200 - second["unwinnable"] == len(WINNABLE["four-down"] & set(DEALS))
    )
    assert 0 < second["low"] < second["high"] < first["low"]
    assert f"{first['low']:.2%} to {first['high']:.2%}" in command(*arguments).out


def test_the_command_takes_a_users_bot_and_names_its_results_suitably(command):
    run = command("study", "scorpion", "--deals", "1-3", "--bot", "sample_bots:Quitter", "--json")
    (row,) = json.loads(run.out)
    assert (row["won"], row["lost"], row["unfinished"]) == (0, 3, 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--deals", "1-2-3"], "ranges such as"),
        (["--deals", ""], "takes from 1 to"),
        (["--deals", "1-100 000"], "without spaces"),
        (["--deals", "1-100,109"], 'write 1-100109 if a comma marks thousands, or "1-100, 109"'),
        (["--deals", "1-16,777,216"], "two ways"),
        (["--deals", "5,100"], "two ways"),
        (["--deals", "1-1,000,7"], "may mark thousands"),
        (["--bot", "greedy", "--bot", "greedy"], "two players are named 'greedy'"),
        (["--deals", "9-1"], "ends before it starts"),
        (["--vary", "hidden"], "as hidden=3/4"),
        (["--vary", "runs=auto/stya"], "did you mean 'stay'"),
        (["--bot", "gredy"], "did you mean 'greedy'"),
        (["--bot", "nowhere:Bot"], "cannot be loaded"),
        (["--out", "missing/x.csv"], "missing/x.csv: "),
    ],
)
def test_the_command_refuses_bad_input(command, arguments, message):
    run = command("study", "scorpion", *arguments)
    assert (run.status, message in run.err) == (1, True)


def test_the_plot_shows_each_rule_set(command, tmp_path):
    pytest.importorskip("matplotlib")
    path = tmp_path / "rates.svg"
    assert command("study", "scorpion", "strict", "--deals", "1-20", "--plot", path).status == 0
    assert all(f"<!-- {rules} -->" in path.read_text() for rules in ("scorpion", "strict"))
    assert "must end in .png" in command("study", "scorpion", "--plot", "rates.txt").err


@pytest.mark.parametrize(
    ("module", "flag", "extra"),
    [("matplotlib", "--plot", "plot"), ("distributed", "--scheduler", "dask")],
)
def test_a_missing_extra_gets_the_command_that_installs_it(
    command, monkeypatch, module, flag, extra
):
    monkeypatch.setitem(sys.modules, module, None)
    run = command("study", "scorpion", flag, "x.png")
    assert (run.status, f'pip install "scorpion-solitaire[{extra}]"' in run.err) == (1, True)


@posix_only
def test_a_terminal_gets_a_progress_bar():
    termios = pytest.importorskip("termios")
    pytest.importorskip("tqdm")
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    subprocess.run([*SCORPION, "study", "scorpion", "--deals", "1-9"], stderr=theirs, check=True)
    os.write(theirs, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert b"9/9" in shown


def test_a_terminal_without_the_progress_extra_still_gets_its_study(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "tqdm", None)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert command(*QUICK_STUDY, "--deals", 5).status == 0


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--seed", 3], "--seed needs --bot"),
        (["--bot", "solver", "--name", "a"], "--name needs --bot"),
        (["--bot", "greedy", "--max-nodes", 3], "--max-nodes is the solver's budget"),
        (["--bot", "greedy", "--name", "a", "--name", "b"], "a --name of its own"),
    ],
)
def test_a_flag_that_no_player_uses_is_wrong_usage(command, flags, message):
    run = command("study", "scorpion", "--deals", "1-2", "--jobs", 1, *flags)
    assert (run.status, message in run.err) == (2, True)


def test_several_bots_play_the_winnable_deals_and_their_games_are_saved(command, tmp_path):
    path = tmp_path / "games.sgn"
    flags = ["--bot", "greedy", "--name", "a", "--bot", "random", "--name", "b", "--winnable"]
    arguments = ["study", "scorpion", "--deals", "1-40", "--jobs", 1, *flags]
    first, second = json.loads(command(*arguments, "--games", path, "--json").out)
    winnable = len(WINNABLE["scorpion"] & set(range(1, 41)))
    assert first["winnable_deals"] == winnable
    assert first["rate_of_winnable"] == first["won"] / winnable
    versus = second["versus_first_player"]
    assert versus["gained"] - versus["lost"] == second["won"] - first["won"]
    assert path.read_text().count('[Player "b"]') == winnable
    assert "b against a, on the same deals:" in command(*arguments).out


@pytest.mark.parametrize(
    ("text", "deals"),
    [
        ("7", range(7, 8)),
        ("1,000", range(1000, 1001)),
        ("1 - 5", range(1, 6)),
        ("1-100,1090", [*range(1, 101), 1090]),
        ("1-100, 109", [*range(1, 101), 109]),
        ("9,3-4,7", [9, 3, 4, 7]),
        ("5,100-200", [5, *range(100, 201)]),
        ("5 109 113", [5, 109, 113]),
        ("\ufeff5\r\n109\r\n1,000\r\n", [5, 109, 1000]),
        ("1-100,000", range(1, 100_001)),
        ("1-2,500,000", range(1, 2_500_001)),
        ("1,500-2,500", range(1500, 2501)),
    ],
)
def test_deals_that_can_be_read_in_one_way(text, deals):
    assert read_deals(text) == deals


@pytest.mark.parametrize(
    ("saved", "covered", "told"),
    [
        (None, "100001-101000", False),
        ("100001-100005", "100001-101000", False),
        ("1-5", "1-1000", True),
        ("1-1000", "1-1000", True),
    ],
)
def test_the_default_deals_are_the_old_ones_only_for_a_file_begun_on_them(
    command, tmp_path, saved, covered, told
):
    path = tmp_path / "results.csv"
    arguments = [*QUICK_STUDY, "--out", path]
    if saved:
        assert command(*arguments, "--deals", saved).err == ""
    run = command(*arguments)
    assert f"Deals: {covered}\n" in run.out
    assert ("on deals 1-1000" in run.err and "--deals 100001-101000" in run.err) is told
    assert sorted(int(row.split(",")[1]) for row in rows(path)[1:]) == list(read_deals(covered))


def test_a_file_with_both_default_ranges_needs_the_deals_named(command, tmp_path):
    path = tmp_path / "results.csv"
    command(*QUICK_STUDY, "--out", path, "--deals", "1 100001")
    before = path.read_bytes()
    run = command(*QUICK_STUDY, "--out", path)
    assert (run.status, path.read_bytes()) == (1, before)
    assert "--deals 100001-101000 or --deals 1-1000" in run.err


def test_the_solver_keeps_its_name_among_named_bots(command):
    arguments = ["study", "wasp", "--deals", 5, "--jobs", 1, "--bot", "solver", "--bot", "random"]
    run = command(*arguments, "--name", "a", "--name", "b")
    assert (run.status, "the solver cannot be named 'a'" in run.err) == (2, True)
    run = command(*arguments, "--name", "solver", "--name", "b", "--json")
    assert [row["player"] for row in json.loads(run.out)] == ["solver", "b"]


@pytest.mark.parametrize("name", ["missing/rates.png", "folder.png", "x" * 300 + ".png"])
def test_a_plot_that_cannot_be_written_is_refused_before_any_play(command, tmp_path, name):
    pytest.importorskip("matplotlib")
    (tmp_path / "folder.png").mkdir()
    run = command(*QUICK_STUDY, "--plot", tmp_path / name, "--out", tmp_path / "results.csv")
    assert (run.status, run.out, str(tmp_path / name) in run.err) == (1, "", True)
    assert os.listdir(tmp_path) == ["folder.png"]


@pytest.mark.parametrize("writable", [True, False])
def test_an_earlier_plot_outlives_a_study_that_fails(command, tmp_path, monkeypatch, writable):
    pytest.importorskip("matplotlib")
    path = tmp_path / "rates.pdf"
    path.write_text("%PDF earlier")
    monkeypatch.setattr(os, "access", lambda *_, **__: writable)  # Root may write to any file.
    run = command("study", "wasp", "--bot", "sample_bots:Dealer", "--jobs", 1, "--plot", path)
    assert ("Dealer chose" if writable else "Permission denied") in run.err
    assert (os.listdir(tmp_path), path.read_text()) == (["rates.pdf"], "%PDF earlier")
