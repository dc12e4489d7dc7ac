import itertools
import re

import pytest
from hypothesis import given
from support import DEAL_5, WIN_OF_DEAL_5, position, records, texts

import scorpion
from scorpion import Game, ScorpionError, sgn, solver, testing
from scorpion._search import best_first, depth_first
from scorpion._search.tidy import tidied
from scorpion.solver import _solve

FOUR_THAT_STAY = "columns=13,13,13,13 hidden=0 runs=stay"


@pytest.mark.parametrize("record", records("verdicts.jsonl"), ids=lambda record: record["rules"])
def test_no_verdict_contradicts_the_reference(record):
    quick = re.match("scorpion( |$|-ii)|four|strict|three", record["rules"])
    numbers, decided = range(1, 401 if quick else 26), 0
    for number in numbers:
        solution = solver.solve(scorpion.deal(number, record["rules"]), max_nodes=3000)
        if solution.verdict != "unknown" and number not in record["unknown"]:
            decided += 1
            assert (solution.verdict == "winnable") == (number in record["winnable"])
        assert (Game(solution.state, solution.moves).result == "won") == (
            solution.verdict == "winnable"
        )
    assert decided >= 0.75 * len(numbers)


@pytest.mark.parametrize(
    ("number", "careless"), [(33, "scorpion reserve=stuck"), (1333, "scorpion runs=stay")]
)
def test_deals_that_a_careless_rule_loses(number, careless):
    assert Game.new(number).extend(solver.solve(scorpion.deal(number)).moves).result == "won"
    assert solver.solve(scorpion.deal(number, careless)).verdict == "unwinnable"


def test_deal_7261_is_won_by_an_idle_move_before_the_deal():
    game = Game.new(7261).extend(solver.solve(scorpion.deal(7261)).moves)
    assert game.result == "won"
    assert not all(map(scorpion.State.is_progress, game.states(), game.moves))


@pytest.mark.parametrize("number", [978, 6756, 7412])
def test_a_king_that_wins_its_space_back_may_still_be_the_wrong_one(number):
    assert solver.solve(scorpion.deal(number)).verdict == "winnable"


@pytest.mark.parametrize("number", [515, 2898, 3292, 4045, 4144, 4929, 5435])
def test_the_ordered_test_settles_deals_that_defeat_plain_search(number):
    assert solver.solve(scorpion.deal(number), max_nodes=1500).verdict == "unwinnable"


@pytest.mark.parametrize("rules", ["scorpion", "wasp"])
def test_a_budget_is_kept_and_gives_the_same_answer(rules):
    state = scorpion.deal(5, rules)
    solution = solver.solve(state)
    assert solver.solve(state, max_nodes=solution.nodes) == solution
    short = solver.solve(state, max_nodes=solution.nodes - 1)
    assert (short.verdict, short.moves, short.nodes) == ("unknown", (), solution.nodes - 1)
    assert short.explanation is None


def test_a_time_limit_stops_the_search():
    assert solver.solve(scorpion.deal(1174), max_seconds=1e-9).verdict == "unknown"


def test_a_full_memory_changes_no_verdict(monkeypatch):
    monkeypatch.setattr(depth_first, "MOST_REMEMBERED", 70)
    assert [solver.solve(scorpion.deal(n)).verdict for n in (515, 33)] == ["unwinnable", "winnable"]
    monkeypatch.setattr(best_first, "MOST_REMEMBERED", 5)
    assert solver.solve(scorpion.deal(5, "wasp"), max_nodes=500).verdict == "unknown"


@pytest.mark.parametrize("number", [664, 1390, 1717, 1875])
def test_a_king_in_an_open_reserve_is_a_target_though_its_run_could_borrow_a_queen(number):
    assert solver.solve(scorpion.deal(number, "farmers-wife")).verdict == "winnable"


def test_finished_games_are_solved_at_once():
    won = solver.solve(Game.new(5).extend(WIN_OF_DEAL_5).final)
    assert (won.verdict, won.moves, won.nodes) == ("winnable", (), 1)
    assert solver.solve(position("KH..3H AH 2H")).verdict == "unwinnable"


@pytest.mark.parametrize(
    ("state", "explanation"),
    [
        (position("<KH> QH..2H", "AH"), "the QH can never move: the KH lies face down beneath it"),
        (
            scorpion.deal(7),
            "the QC can never move: the KC lies under the JH; "
            "the JH can never move: the QH lies under the QC",
        ),
        (
            position("KH..3H AH 2H"),
            "the AH can never move: the 2H lies above it; "
            "the 2H can never move: the 3H lies under the AH",
        ),
        (
            position("KS..3S KH..AH", "2S AS", "KD..AD", "KC..AC", rules=FOUR_THAT_STAY),
            "the 2S can never move: the 3S lies under the KH; "
            "the KH can never move: no column will be empty for it, and runs never leave",
        ),
        (
            scorpion.deal(8, "wasp"),
            "the 3C can never move: it lies face down under the KS; the KS can never move: no "
            "column will be empty for it, and its run cannot be finished; no column will be "
            "empty for any of them",
        ),
    ],
)
def test_a_deadlock_is_explained_in_cards(state, explanation):
    assert solver.solve(state).explanation == explanation


def test_tidying_drops_loops_and_needless_sideways_moves():
    state = position("KH..3H", "2H", "AH", rules="wasp")
    untidy = Game(state, ["9H>4", "KH>5", "2H>4", "5H>6", "5H>4", "9H>5", "AH>5"])
    assert untidy.result == "won"
    assert texts(tidied(state._kernel, state._table, untidy.moves)) == "2H>1 AH>1"


@given(testing.end_games())
def test_a_line_repeats_no_position_and_needs_each_of_its_moves(state):
    line = solver.solve(state, max_nodes=2000).moves
    states = Game(state, line).states()
    assert len(set(states)) == len(states)
    for index, move in enumerate(line):
        if not states[index].is_progress(move):
            try:
                result = Game(states[index], line[index + 1 :]).result
            except ScorpionError:
                continue
            assert result != "won"


def test_winnable_deals_come_in_order():
    expected = [n for n in records("verdicts.jsonl")[0]["winnable"] if n >= 100][:5]
    assert list(itertools.islice(solver.winnable_deals(100), 5)) == expected


def test_winnable_deals_gives_up_on_hopeless_rules(monkeypatch):
    monkeypatch.setattr(_solve, "_PATIENCE", 50)
    with pytest.raises(ScorpionError, match="no deal from 1 to 50 was won"):
        next(solver.winnable_deals(1, "columns=52 hidden=0"))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solver.solve(scorpion.deal(5).view()), "needs a State"),
        (lambda: solver.solve(scorpion.deal(5), max_nodes=0), "max_nodes must be"),
        (lambda: solver.solve(scorpion.deal(5), max_seconds=-1), "max_seconds must be"),
        (lambda: solver.winnable_deals(-1), "a deal number must be"),
        (lambda: solver.analyse(scorpion.deal(5)), "only a Game"),
    ],
)
def test_a_bad_argument_is_named(call, message):
    with pytest.raises(ScorpionError, match=message):
        call()


def thrown_away():
    """Follow the win of deal 5 until a move loses it, then play on."""
    for ply, state in enumerate(Game.new(5).extend(WIN_OF_DEAL_5).states()):
        for move in state.legal_moves() if ply > 3 else ():
            after = state.play(move)
            if after.legal_moves() and solver.solve(after).verdict == "unwinnable":
                return Game.new(5).extend([*WIN_OF_DEAL_5[:ply], move, after.legal_moves()[0]]), ply
    raise AssertionError


def test_analysis_marks_the_blunder_and_adds_the_win():
    game, ply = thrown_away()
    analysis = solver.analyse(game.resign())
    note = analysis.game.annotations[ply]
    assert (analysis.verdict, analysis.blunder, note.mark) == ("winnable", ply, "??")
    assert Game(game.states()[ply], note.variations[0].moves).result == "won"
    assert (analysis.game.moves, analysis.game.result) == (game.moves, "resigned")
    assert solver.analyse(analysis.game) == analysis


@pytest.mark.parametrize(
    ("game", "max_nodes", "verdict", "summary"),
    [
        (Game.new(2).play("deal"), 100, "unwinnable", "could never be won: the TD can never"),
        (Game.new(5).play("5H>3"), 1000, "winnable", "can still be won"),
        (Game.new(5).extend(WIN_OF_DEAL_5), 1, "winnable", "was won"),
        (Game.new(5).play("5H>3"), 2, "unknown", "could not decide"),
    ],
)
def test_analysis_without_a_blunder(game, max_nodes, verdict, summary):
    analysis = solver.analyse(game, max_nodes=max_nodes)
    assert (analysis.verdict, analysis.blunder) == (verdict, None)
    assert summary in analysis.summary
    assert analysis.game == game.with_comment(analysis.summary)


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        (["5", "--rules", "wasp"], ""),
        (["-"], DEAL_5),
        (["-", "--rules", "wasp"], DEAL_5.removeprefix("Rules: scorpion").encode("utf-16")),
        ([DEAL_5.replace("\n", " / ")], ""),
        (["-"], '[Deal "5"] 5H>3?! resigned'),
    ],
)
def test_solve_prints_a_game_that_replays_to_a_win(command, arguments, stdin):
    solved = command("solve", *arguments, stdin=stdin)
    assert "Result: won" in command("replay", "-", stdin=solved.out).out


def test_solve_says_why_not(command):
    (game,) = sgn.loads(command("solve", 2).out)
    assert game.tags["Verdict"] == "unwinnable"
    assert game.tags["Explanation"] == "the TD can never move: the JD lies face down beneath it"
    undecided = command("solve", 5, "--max-nodes", 3).out
    assert "undecided after 3 positions" in undecided
    assert command("solve", "-", stdin=undecided).out == command("solve", 5).out


def test_solve_refuses_a_view_and_rules_that_disagree(command):
    assert "use hint" in command("solve", "-", stdin=str(scorpion.deal(5).view())).err
    assert "--rules has 'wasp'" in command("solve", "-", "--rules", "wasp", stdin=DEAL_5).err


def test_analyse_goes_on_past_a_bad_game(command):
    game, ply = thrown_away()
    run = command("analyse", "-", stdin='[Deal "5"] oops *\n' + sgn.dumps(game))
    assert (run.status, sgn.loads(run.out)[0].annotations[ply].mark) == (1, "??")


def test_deal_and_play_take_the_next_winnable_deal(command):
    assert command("deal", 1, "--winnable").out == f"# Deal 5\n{DEAL_5}\n"
    assert command("play", 1, "--winnable").out.startswith("Deal 5, scorpion")
    number = int(re.match(r"Deal (\d+)", command("play", "--winnable").out)[1])
    assert solver.solve(scorpion.deal(number)).verdict == "winnable"


def test_question_marks_in_a_comment_do_not_make_a_position_a_view(command):
    assert command("solve", "-", stdin=f"# Winnable: ??\n{DEAL_5}").out.endswith("won\n")
