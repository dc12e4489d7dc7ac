import itertools
import re

import pytest
from support import WIN_OF_DEAL_5, position, records

import scorpion
from scorpion import Game, ScorpionError, solver
from scorpion.solver import _solve


@pytest.mark.slow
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


def test_finished_games_are_solved_at_once():
    won = solver.solve(Game.new(5).extend(WIN_OF_DEAL_5).final)
    assert (won.verdict, won.moves, won.nodes) == ("winnable", (), 1)
    assert solver.solve(position("KH..3H AH 2H")).verdict == "unwinnable"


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
