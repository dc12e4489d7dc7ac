import pytest

from scorpion import bots, study

pytest.importorskip("matplotlib")


def test_two_varied_options_are_drawn_as_lines():
    rules = study.vary("scorpion", "runs=auto/stay", "hidden=2/3/4")
    report = study.run(rules, range(1, 41), jobs=1)
    (axes,) = report.plot().axes
    assert axes.get_xlabel() == "hidden"
    assert [line.get_label() for line in axes.containers] == ["runs=auto", "runs=stay"]
    drawn = [rate for line in axes.containers for rate in line[0].get_ydata()]
    assert drawn == [summary.rate for summary in report.summaries]


def test_several_players_get_a_bar_each():
    report = study.run("wasp", range(1, 6), bot=[bots.RandomBot, bots.GreedyBot], jobs=1)
    (axes,) = report.plot().axes
    assert [label.get_text() for label in axes.get_yticklabels()] == [
        "wasp, random",
        "wasp, greedy",
    ]
