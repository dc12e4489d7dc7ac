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


def test_numbers_are_drawn_in_rising_order_with_short_ticks():
    report = study.run(study.vary("scorpion", "runs=auto/stay", "hidden=3/2/4"), range(40), jobs=1)
    (axes,) = report.plot().axes
    assert [label.get_text() for label in axes.get_xticklabels()] == ["2", "3", "4"]
    assert list(axes.containers[0][0].get_ydata()) == [report.summaries[i].rate for i in (1, 0, 2)]


@pytest.mark.parametrize(
    ("change", "labels"),
    [
        ("hidden=3/0/4", ["hidden=0", "hidden=3 (scorpion)", "hidden=4 (four-down)"]),
        ("hidden=3/1,2,0,0,0,0,0", ["hidden=1,2,0,0,0,0,0", "hidden=3,3,3,3,0,0,0 (scorpion)"]),
        ("empty=any/king", ["wasp", "scorpion"]),
    ],
)
def test_the_bars_of_one_option_are_in_its_order(change, labels):
    (axes,) = study.run(study.vary("scorpion", change), [5], jobs=1).plot().axes
    assert [label.get_text() for label in axes.get_yticklabels()] == labels
