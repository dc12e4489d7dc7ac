"""Studies: their statistics, their players and their workers."""

import functools
import json
import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from sample_bots import Quitter, dying_bot
from support import SCORPION, posix_only, records

import scorpion
from scorpion import ScorpionError, bots, study
from scorpion.study._statistics import mcnemar, wilson

WINNABLE = {record["rules"]: set(record["winnable"]) for record in records("verdicts.jsonl")}
DEALS = range(1, 201)


@pytest.mark.parametrize(("wins", "trials"), [(0, 1), (1, 1), (0, 50), (3, 20), (12_480, 100_000)])
def test_the_interval_is_scipys(wins, trials):
    expected = (
        pytest.importorskip("scipy.stats").binomtest(wins, trials).proportion_ci(0.95, "wilson")
    )
    assert wilson(wins, trials) == pytest.approx((expected.low, expected.high), abs=1e-12)


@pytest.mark.parametrize(
    ("gained", "lost"), [(0, 1), (0, 2), (5, 5), (5, 6), (3, 12), (900, 0), (50_000, 50_700)]
)
def test_the_paired_test_is_scipys(gained, lost):
    expected = pytest.importorskip("scipy.stats").binomtest(gained, gained + lost).pvalue
    assert mcnemar(gained, lost) == pytest.approx(expected, rel=1e-8, abs=0)


def test_each_rule_set_is_compared_with_the_first_on_the_same_deals():
    first, second = study.run(["four-down", "scorpion-ii"], DEALS, jobs=1).summaries
    before, after = (WINNABLE[rules] & set(DEALS) for rules in ("four-down", "scorpion-ii"))
    assert (first.wins, first.losses, first.versus_first) == (len(before), 200 - len(before), None)
    assert second.versus_first == study.Comparison(
        gained=len(after - before),
        lost=len(before - after),
        unknown=0,
        gained_examples=tuple(sorted(after - before)[:5]),
        lost_examples=tuple(sorted(before - after)[:5]),
        p_value=mcnemar(len(after - before), len(before - after)),
    )


def test_unknowns_are_losses_for_the_low_end_and_wins_for_the_high():
    summary, other = study.run(["scorpion", "strict"], DEALS, max_nodes=55, jobs=1).summaries
    assert min(summary.wins, summary.unknown) > 0
    assert other.versus_first.unknown >= summary.unknown
    assert summary.low == wilson(summary.wins, 200)[0]
    assert summary.high == wilson(summary.wins + summary.unknown, 200)[1]


def test_results_do_not_depend_on_the_workers(tmp_path):
    def rows(name, **how):
        path = tmp_path / name
        report = study.run(["scorpion", "wasp"], range(1, 41), bot=bots.RandomBot, out=path, **how)
        return report, sorted(path.read_text().splitlines())

    spawned = ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))
    with spawned, ThreadPoolExecutor(3) as threads:
        alone = rows("alone.csv", jobs=1)
        assert rows("pool.csv", jobs=3) == alone
        assert rows("spawned.csv", executor=spawned) == alone
        assert rows("threads.csv", executor=threads) == alone


def test_the_default_pool_works_where_processes_are_spawned():
    code = (
        "import multiprocessing; multiprocessing.set_start_method('spawn');"
        "from scorpion._cli import main; main('study wasp --deals 5-5 --jobs 2 --json'.split())"
    )
    assert json.loads(subprocess.check_output([sys.executable, "-c", code]))[0]["winnable"] == 1


def test_each_game_gets_a_fresh_bot_seeded_by_the_study_and_the_deal():
    made = []
    study.run(
        ["scorpion", "wasp"], [9, 4], bot=lambda s: made.append(s) or Quitter(s), seed=7, jobs=1
    )
    assert made == [study.bot_seed(7, 9), study.bot_seed(7, 4)] * 2
    assert len({*made, study.bot_seed(8, 9)}) == 3


def test_a_factory_gets_the_seed_only_where_it_asks_for_one():
    calls = []
    for factory in (
        lambda: calls.append(()) or Quitter(0),
        lambda depth=2: calls.append((depth,)) or Quitter(0),
        lambda depth=2, seed=None: calls.append((depth, seed)) or Quitter(0),
        lambda *args, **settings: calls.append(args) or Quitter(0),
    ):
        study.run("scorpion", [5], bot=factory, jobs=1)
    assert calls == [(), (2,), (2, study.bot_seed(0, 5)), (study.bot_seed(0, 5),)]


def test_a_bots_illegal_move_names_the_deal(command):
    run = command("study", "wasp", "--deals", "7-9", "--bot", "sample_bots:Dealer", "--jobs", 1)
    assert "Dealer chose deal for move 2" in run.err
    assert "deal 7 of 'wasp'" in run.err


def test_a_row_holds_what_it_takes_to_repeat_it(tmp_path):
    path = tmp_path / "rows.csv"
    rules = "scorpion hidden=1,2,3,0,0,0,0"
    study.run([rules], range(1, 21), bot=bots.RandomBot, seed=3, max_moves=25, out=path, jobs=1)
    table = pytest.importorskip("pandas").read_csv(path)
    assert (set(table.player), set(table.rules)) == ({"random"}, {rules})
    assert {"lost", "unfinished"} <= set(table.verdict)
    for row in table.itertuples():
        bot = bots.RandomBot(study.bot_seed(row.seed, row.deal))
        game = bots.play(bot, scorpion.deal(row.deal, row.rules), max_moves=row.budget)
        assert len(game.moves) == row.used


@pytest.mark.parametrize(
    ("bot", "name"),
    [
        (Quitter, "sample_bots:Quitter"),
        (bots.GreedyBot, "greedy"),
        (functools.partial(bots.SamplingBot, effort=5), "sampling effort=5"),
    ],
)
def test_a_bot_is_named_after_its_factory(bot, name):
    assert study.run(["scorpion"], [2], bot=bot, jobs=1).player == name


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"rules": 5}, "must be a list"),
        ({"rules": []}, "at least one rule set"),
        ({"deals": 100}, "as range"),
        ({"deals": range(0)}, "from 1 to"),
        ({"deals": range(2**200)}, "from 1 to"),
        ({"deals": range(-1, 5)}, "a deal number must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"bot": bots.GreedyBot()}, "must make a bot from a seed"),
        ({"bot": lambda view: None}, "but this one needs 'view'"),
        ({"bot": lambda seed, depth: None}, "but this one needs 'depth'"),
        ({"bot": type("Deep", (), {"__init__": lambda self, depth: None})}, "needs 'depth'"),
        ({"bot": functools.partial(bots.RandomBot, seed=1)}, "give seed= to the study"),
        ({"bot": lambda seed: None, "out": "x.csv"}, "give this bot a name"),
        ({"bot": lambda seed: None, "jobs": 2}, "cannot be sent to other processes"),
        ({"bot": Quitter, "name": "=1+1"}, "starts with a letter"),
        ({"bot": dying_bot, "jobs": 2}, "a worker died"),
    ],
)
def test_a_bad_study_is_refused(changes, message):
    with pytest.raises(ScorpionError, match=message):
        study.run(**{"rules": ["scorpion"], "deals": [1, 2], **changes})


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
        (["--deals", "1000"], "the first and the last"),
        (["--deals", "9-1"], "ends before it starts"),
        (["--vary", "hidden"], "as hidden=3/4"),
        (["--vary", "runs=auto/stya"], "did you mean 'stay'"),
        (["--bot", "gredy"], "did you mean 'greedy'"),
        (["--bot", "nowhere:Bot"], "cannot be loaded"),
        (["--out", "missing/x.csv"], "missing/x.csv: No such file"),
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


def test_one_hidden_number_varies_the_columns_that_the_given_rules_hide():
    varied = study.vary("scorpion-ii runs=manual reserve=stuck", "hidden=3/4")
    assert [rules.hidden for rules in varied] == [(3, 3, 3, 0, 0, 0, 0), (4, 4, 4, 0, 0, 0, 0)]


@pytest.mark.parametrize(
    ("flags", "warning"),
    [
        (["--seed", 3], "scorpion: --seed has no effect without --bot\n"),
        (["--bot", "greedy", "--max-nodes", 3], "scorpion: --max-nodes has no effect with --bot\n"),
        (["--bot", "greedy", "--seed", 3], ""),
    ],
)
def test_a_flag_for_the_other_kind_of_player_gets_a_warning(command, flags, warning):
    run = command("study", "scorpion", "--deals", "1-2", "--jobs", 1, *flags)
    assert (run.status, run.err) == (0, warning)


def test_a_second_bot_is_not_dropped_in_silence(command):
    assert command("study", "scorpion", "--bot", "greedy", "--bot", "random").status == 2
