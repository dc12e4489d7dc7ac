"""Studies under a house rule."""

import csv
import functools
import json

import pytest
from sample_bots import Quitter, broken, kings, nothing, only_from

from scorpion import ScorpionError, bots, sgn, study
from scorpion._cli.study import _as_data

DEALS = range(1, 7)
KINGS = "sample_bots:kings"
run = functools.partial(study.run, jobs=1, max_nodes=300)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "results.csv"


def verdicts(path, player):
    rows = csv.DictReader(path.read_text().splitlines())
    return {int(row["deal"]): row["verdict"] for row in rows if row["player"] == player}


def deals_with(verdict, path, player):
    return {deal for deal, found in verdicts(path, player).items() if found == verdict}


def test_wasp_with_kings_only_has_the_verdicts_of_scorpion(path, tmp_path):
    run("wasp", range(1, 11), allowed=kings, out=path)
    run("scorpion", range(1, 11), out=tmp_path / "plain.csv")
    ruled, plain = (
        verdicts(path, f"solver with {KINGS}"),
        verdicts(tmp_path / "plain.csv", "solver"),
    )
    pairs = {(ruled[deal], plain[deal]) for deal in plain}
    decided = {pair for pair in pairs if "unknown" not in pair}
    assert decided == {("winnable", "winnable"), ("unwinnable", "unwinnable")}


def test_the_game_is_paired_with_and_without_the_rule():
    report = run("wasp", DEALS, allowed=[None, nothing])
    free, ruled = report.summaries
    assert (free, ruled.losses) == (run("wasp", DEALS).summaries[0], len(DEALS))
    assert ruled.versus_first_player.lost == free.wins > 0
    assert [row["house_rule"] for row in report.rows()] == [None, "sample_bots:nothing"]
    assert _as_data(report)[1]["unwinnable"] == len(DEALS)
    assert "mean score" not in str(report)


def test_two_workers_give_the_same_report():
    how = {"bot": [None, bots.RandomBot], "allowed": [None, kings], "max_moves": 20}
    assert run("wasp", range(1, 5), jobs=2, **how) == run("wasp", range(1, 5), **how)


def test_a_study_resumes_after_a_stop_at_any_byte_of_a_row(path):
    how = {"allowed": [None, nothing], "out": path, "max_nodes": 5}
    report, whole = run("wasp", [1], **how), path.read_bytes()
    for cut in range(len(whole.splitlines()[-1]) + 2):
        path.write_bytes(whole[: len(whole) - cut])
        assert (run("wasp", [1], **how), path.read_bytes().rstrip()) == (report, whole.rstrip())


def test_stored_deals_are_not_played_again(path):
    first = run("wasp", DEALS, allowed={"mine": kings}, out=path)
    assert run("wasp", DEALS, allowed={"mine": broken}, out=path) == first


@pytest.mark.parametrize("other", [None, nothing])
def test_a_file_made_under_another_rule_is_refused_or_kept_apart(path, other):
    run("wasp", [5], allowed=other, out=path)
    before = path.read_text()
    with pytest.raises(ScorpionError, match=f"played by .* not 'solver with {KINGS}'"):
        run("wasp", [5], allowed=kings, out=path)
    both = {"allowed": [other, kings]}
    assert run("wasp", [5], out=path, **both) == run("wasp", [5], **both)
    assert path.read_text().startswith(before)


def test_bots_obey_and_their_saved_games_say_why_they_ended(path):
    games = path.with_suffix(".sgn")
    run("wasp", [1, 5], bot=[None, bots.GreedyBot], allowed=[None, kings, nothing], games=games)
    broke, endings = set(), {}
    for game in sgn.read(games):
        state, player = game.start, game.tags["Player"]
        endings[player] = (len(game.moves), game.tags["Termination"])
        for move in game.moves:
            if not kings(state, move):
                broke.add(player)
            state = state.play(move)
    assert broke == {"greedy"}
    assert endings[f"greedy with {KINGS}"][0] > 0
    assert endings["greedy with sample_bots:nothing"] == (0, "lost")


def test_bots_play_the_deals_that_the_solver_wins_under_the_same_rule(path):
    report = run(
        "wasp", DEALS, bot=Quitter, name="q", allowed=[None, kings], winnable=True, out=path
    )
    for summary, suffix in zip(report.summaries, ["", f" with {KINGS}"], strict=True):
        won = deals_with("winnable", path, f"solver{suffix}")
        assert (set(verdicts(path, f"q{suffix}")), summary.winnable_deals) == (won, len(won))
    assert report.summaries[0].winnable_deals > report.summaries[1].winnable_deals > 0


def test_a_bot_may_be_named_like_the_solver_under_a_rule(path):
    how = {"bot": Quitter, "name": "solver with noise", "out": path}
    run("wasp", [1], **how)
    (row,) = _as_data(run("wasp", [1], **how))
    assert (row["lost"], "mean_score" in row) == (1, True)
    with pytest.raises(ScorpionError, match="two players are named 'solver with noise'"):
        run("wasp", [1], allowed={"none": None, "noise": kings}, winnable=True, **how)


@pytest.mark.parametrize(
    ("rule", "name"),
    [
        (functools.partial(only_from, 12), "sample_bots:only_from arg0=12"),
        (lambda state, move: False, "a house rule"),
        ({"mine": kings}, "mine"),
    ],
)
def test_the_player_is_named_after_the_rule(rule, name):
    assert run("wasp", [2], allowed=rule).player == f"solver with {name}"


@pytest.mark.parametrize(
    ("how", "message"),
    [
        ({"allowed": []}, "at least one house rule"),
        ({"allowed": KINGS}, "a house rule is a function"),
        ({"allowed": [kings, kings]}, "two players are named"),
        ({"allowed": {"two\nlines": kings}}, "a house rule's name is one line"),
        ({"allowed": lambda state, move: True, "out": "x.csv"}, "give this house rule a name"),
        ({"allowed": lambda state, move: True, "jobs": 2}, "house rule cannot be sent"),
    ],
)
def test_bad_rules_are_refused(how, message):
    with pytest.raises(ScorpionError, match=message):
        run("wasp", [1], **how)


@pytest.mark.parametrize("bot", [None, bots.RandomBot])
def test_an_error_in_the_rule_names_the_deal(bot):
    with pytest.raises(KeyError, match=r"deal 5 of 'wasp', played by \w+ with sample_bots:broken"):
        run("wasp", [5], bot=bot, allowed=broken)


def test_the_plot_names_the_rule():
    pytest.importorskip("matplotlib")
    (axes,) = run("wasp", [2], allowed=kings).plot().axes
    assert axes.get_title("left") == f"Winnable under {KINGS} with every card known, 1 deal each"


def test_the_command_resumes_a_study_from_python(command, path):
    run("wasp", [1, 2], allowed=[None, kings], out=path)
    flags = ["--allowed", "none", "--allowed", KINGS, "--max-nodes", 300, "--jobs", 1]
    printed = command("study", "wasp", "--deals", "1-5", *flags, "--out", path, "--json").out
    fresh = run("wasp", range(1, 6), allowed=[None, kings])
    assert printed == json.dumps(_as_data(fresh), indent=2) + "\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("kings", "write the house rule as MODULE:NAME"),
        ("sample_bots:knigs", "the house rule 'sample_bots:knigs' cannot be loaded"),
        ("sample_bots:os", "a house rule is a function"),
    ],
)
def test_the_command_refuses_a_bad_rule(command, text, message):
    done = command("study", "wasp", "--allowed", text)
    assert (done.status, message in done.err) == (1, True)
