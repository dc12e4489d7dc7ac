"""Deals on which a plainer search goes wrong or gives up."""

import pytest
from support import DATA

import scorpion
from scorpion import Game, solver


def test_deal_7261_is_won_by_an_idle_move_before_the_deal():
    game = Game.new(7261).extend(solver.solve(scorpion.deal(7261)).moves)
    assert game.result == "won"
    assert not all(map(scorpion.State.is_progress, game.states(), game.moves))


@pytest.mark.parametrize("number", [978, 6756, 7412])
def test_a_king_that_wins_its_space_back_may_still_be_the_wrong_one(number):
    assert solver.solve(scorpion.deal(number)).verdict == "winnable"


@pytest.mark.parametrize("number", [664, 1390, 1717, 1875])
def test_a_king_in_an_open_reserve_is_a_target_though_its_run_could_borrow_a_queen(number):
    assert solver.solve(scorpion.deal(number, "farmers-wife")).verdict == "winnable"


@pytest.mark.parametrize(("rules", "number"), [("scorpion-tail", 40), ("farmers-wife", 57)])
def test_two_cards_that_need_one_target_are_a_deadlock(rules, number):
    solution = solver.solve(scorpion.deal(number, rules), max_nodes=5000)
    assert solution.verdict == "unwinnable"
    assert "each need a target" in solution.explanation


@pytest.mark.parametrize("number", [1027, 1030, 1043, 1064])
def test_an_empty_column_is_no_room_for_a_card_that_only_a_cell_takes(number):
    solution = solver.solve(scorpion.deal(number, "how-they-run"))
    assert (solution.verdict, solution.nodes) == ("unwinnable", 1)


def test_a_win_that_the_estimate_leads_away_from():
    state = scorpion.State.parse((DATA / "missed-win-with-cells.txt").read_text())
    assert Game(state, solver.solve(state, max_nodes=5000).moves).result == "won"
