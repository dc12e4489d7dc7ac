import random

import pytest
from support import DATA, position

import scorpion
from scorpion import Game, ScorpionError, View, coach, sgn, solver


def test_an_estimate_comes_with_its_interval():
    found = coach.outlook(scorpion.deal(5).view(), effort=5000)
    assert found.low < found.chance < found.high
    assert found.low < 0.34 < found.high
    assert not found.exact


def test_with_few_unknown_cards_the_share_is_exact():
    state = position("<2H> <4H> KH..5H", "<AH> 3H", rules="scorpion empty=none")
    layouts = {state.view().sample(random.Random(seed)) for seed in range(99)}
    wins = sum(solver.solve(layout).verdict == "winnable" for layout in layouts)
    found = coach.outlook(state.view())
    assert (found.exact, found.low, found.chance, found.high) == (True, *[wins / 6] * 3)


def test_a_proof_is_certain():
    lost, won = scorpion.deal(13).view(), View.parse(str(scorpion.deal(5)))
    assert [(found.certain, found.chance) for found in map(coach.outlook, (lost, won))] == [
        (True, 0),
        (True, 1),
    ]


def test_an_undecided_layout_is_not_exact():
    found = coach.outlook(View.parse(str(scorpion.deal(5))), effort=2)
    assert (found.exact, found.certain, found.low, found.high) == (False, False, 0, 1)


def test_a_state_is_refused():
    with pytest.raises(ScorpionError, match="a View is needed"):
        coach.outlook(scorpion.deal(5))


@pytest.mark.slow
def test_a_review_claims_nothing_about_cards_that_were_never_seen():
    (game,) = sgn.read(DATA / "unknown-cards.sgn", unknown_cards=True)
    review = coach.review(game, effort=3000)
    assert review.outlook.low < 0.18 < review.outlook.high
    assert "with 8 cards never seen" in review.summary
    assert (review.unlucky, review.game.start) == (None, game.start)


def test_a_game_of_views_has_the_mistakes_of_its_game_of_states():
    state = scorpion.deal(33)
    review = coach.review(Game(state.view()).play("deal", shows=state.reserve), effort=8000)
    assert review.mistakes == (0,)
    assert len(review.game.start.unseen) == 12
