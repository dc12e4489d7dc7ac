"""Reports on stored files, CPU times, and the figures among winnable deals."""

import functools
import shutil
import sys

import pytest
from support import DATA

from scorpion import ScorpionError, bots, study

DEALS = range(1, 41)
BOTH = [bots.ProgressBot, bots.GreedyBot]
run = functools.partial(study.run, jobs=1)


@pytest.fixture
def stopped_cpu_clock():
    """These tests use the real clock."""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "results.csv"


@pytest.mark.parametrize("stored", sorted(DATA.glob("stored/*.csv")), ids=lambda one: one.name)
def test_every_stored_file_loads_whole_and_nothing_is_written(stored, path):
    shutil.copy(stored, path)
    text = stored.read_text()
    wins = sum(summary.wins for summary in study.load(path, players=players_of(text)).summaries)
    assert wins == text.count(",won,") + text.count(",winnable,")
    assert study.load(path).summaries
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], text)


def players_of(text):
    return [name for name in ("solver", "random", "greedy") if f",{name}" in text]


@pytest.mark.parametrize("how", [{}, {"winnable": True}, {"winnable": True, "max_nodes": 55}])
def test_a_loaded_report_is_that_of_the_run_with_its_times(path, how):
    report = run(["scorpion", "four-down"], DEALS, bot=BOTH, out=path, **how)
    assert study.load(path).rows() == report.rows()
    # Windows counts CPU time in steps that are longer than these games.
    assert report.summaries[0].mean_cpu_seconds > 0 or (
        sys.platform == "win32" and report.summaries[0].mean_cpu_seconds == 0
    )
    part = study.load(path, players="greedy", rules="scorpion")
    assert part == run("scorpion", DEALS, bot=bots.GreedyBot, **how)
    with pytest.raises(ScorpionError, match="no results for 'wasp'"):
        study.load(path, rules="wasp")


@pytest.mark.parametrize("joint", [" ", ".", "-", ""])
def test_times_are_kept_if_another_program_respells_the_headings(path, joint):
    report = run("scorpion", range(1, 6), bot=bots.GreedyBot, out=path)
    header, rows = path.read_text("utf-8").split("\n", 1)
    path.write_text(f"{header.title().replace('_', joint)}\n{rows}", "utf-8")
    seconds = study.load(path).summaries[0].mean_cpu_seconds
    assert seconds is not None
    assert seconds == report.summaries[0].mean_cpu_seconds


def test_lost_deals_that_a_bot_never_reached_do_not_count_against_it(path):
    run("scorpion", range(1, 101), out=path)
    run("scorpion", DEALS, bot=bots.GreedyBot, winnable=True, out=path)
    assert study.load(path).summaries[0].deals <= len(DEALS)


def test_an_extended_older_file_gives_no_mean_of_only_some_times(path):
    shutil.copy(DATA / "stored/study-random-0.1.csv", path)
    (summary,) = run("scorpion", DEALS, bot=bots.RandomBot, seed=7, out=path).summaries
    assert (summary.deals, summary.mean_cpu_seconds) == (40, None)


def test_the_difference_is_also_given_among_the_deals_played():
    report = run("scorpion", range(1, 201), bot=[None, bots.GreedyBot], winnable=True)
    greedy = report.summaries[1]
    difference = greedy.versus_first_player.difference_of_winnable
    assert difference == pytest.approx(greedy.rate_of_winnable - 1)
    assert f"{difference:+.2%}" in str(report)


def test_a_grid_leaves_out_an_impossible_mix_but_refuses_a_bad_value():
    with pytest.warns(UserWarning, match="left out .*suits=1 build=alternate"):
        assert len(study.vary("scorpion", "suits=1/4", "build=suit/alternate")) == 3
    with pytest.raises(ScorpionError, match="sute"):
        study.vary("scorpion", "suits=1/4", "build=sute/alternate")
