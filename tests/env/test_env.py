import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import WIN_OF_DEAL_5

import scorpion
from scorpion import Game, IllegalMoveError, ScorpionError, solver, testing

gymnasium = pytest.importorskip("gymnasium")
np = pytest.importorskip("numpy")
ID = "scorpion.env:Scorpion-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [*scorpion.PRESETS, "columns=13,13,13,13 hidden=0"])
def test_gymnasiums_own_check_passes(rules):
    from gymnasium.utils.env_checker import check_env

    env = gymnasium.make(ID, rules=rules).unwrapped
    check_env(env)


@pytest.mark.parametrize("rules", ["scorpion", "three-blind-mice", "scorpion-head"])
def test_without_twins_actions_go_by_card_and_need_no_position(rules):
    env = gymnasium.make(ID, rules=rules).unwrapped
    width, cells = len(scorpion.PRESETS[rules].columns), scorpion.PRESETS[rules].cells
    moves = [f"{card}>{column + 1}" for card in scorpion.DECK for column in range(width)]
    moves += ["deal", "KC>F", "KD>F", "KH>F", "KS>F"]
    moves += [f"{card}>cell{cell + 1}" for card in scorpion.DECK for cell in range(cells)]
    assert [str(env.to_move(action)) for action in range(env.action_space.n)] == moves
    assert list(map(env.to_action, moves)) == list(range(len(moves)))
    assert ("cells" in env.observation_space.spaces) == bool(cells)


def started_from(state):
    env = gymnasium.make(ID, rules=state.rules).unwrapped
    return env, *env.reset(options={"position": state})


@settings(max_examples=settings().max_examples // 2)
@given(testing.states(), st.randoms())
def test_masks_and_observations_fit_any_rules(state, rng):
    env, observation, info = started_from(state)
    assert observation in env.observation_space
    assert observation["completed"].sum() == 13 * len(state.completed)
    assert sum(map(np.count_nonzero, (v for k, v in observation.items() if k != "completed"))) == (
        52 * state.rules.decks - 13 * len(state.completed)
    )
    legal = np.flatnonzero(info["action_mask"]).tolist()
    assert sorted(map(env.to_action, state.legal_moves())) == legal
    assert set(map(env.to_move, legal)) == set(state.legal_moves())
    action = rng.randrange(int(env.action_space.n))
    assert env.step(action)[-1]["illegal_action"] == (action not in legal)


def test_with_twins_actions_go_by_place_and_depth():
    env = gymnasium.make(ID, rules="double-scorpion").unwrapped
    env.reset(options={"deal": 1})
    assert env.action_space.n == 10 * 104 * 10 + 1 + 10
    *transfers, deal = env.view.legal_moves()
    assert env.to_action(deal) == 10 * 104 * 10
    assert [env.to_action(move) for move in transfers] == [
        (move.source.index * 104 + move.depth - 1) * 10 + move.column for move in transfers
    ]
    with pytest.raises(IllegalMoveError, match="not that many cards"):
        env.to_move(50 * 10)


@pytest.mark.parametrize(("reward", "total"), [("win", 1), ("score", 100)])
def test_an_episode_is_a_game(reward, total):
    env = gymnasium.make(ID, reward=reward, render_mode="ansi")
    _, info = env.reset(options={"deal": 5})
    assert "10♥" in env.render()
    steps = []
    for move in WIN_OF_DEAL_5:
        legal = {env.unwrapped.to_move(action) for action in np.flatnonzero(info["action_mask"])}
        assert legal == set(env.unwrapped.view.legal_moves())
        observation, *outcome, info = env.step(env.unwrapped.to_action(move))
        steps.append(outcome)
    rewards, terminated, truncated = zip(*steps, strict=True)
    assert (sum(rewards), terminated.index(True), any(truncated)) == (total, 51, False)
    assert (info["is_success"], info["action_mask"].dtype) == (True, np.int8)
    assert observation["completed"].all()
    assert env.unwrapped.game == Game.new(5).extend(WIN_OF_DEAL_5)


def test_an_illegal_action_changes_nothing_and_only_time_truncates():
    env = gymnasium.make(ID, max_episode_steps=2)
    first, _ = env.reset(options={"deal": 5})
    for truncated in (False, True):
        observation, *outcome, info = env.step(0)
        assert (outcome, info["illegal_action"]) == ([0, False, truncated], True)
        assert np.array_equal(observation["columns"], first["columns"])


def test_observations_hold_the_view_alone():
    env = gymnasium.make(ID).unwrapped
    seen, _ = env.reset(options={"deal": 5})
    assert seen["columns"][0, :8].tolist() == [53, 53, 53, 31, 34, 22, 36, 0]
    twin = env.view.sample(random.Random(1))
    other, _ = env.reset(options={"position": twin})
    assert all(np.array_equal(seen[name], other[name]) for name in seen)


def test_winnable_only_draws_winnable_deals():
    env = gymnasium.make(ID, winnable_only=True).unwrapped
    for seed in range(8):
        env.reset(seed=seed)
        assert solver.solve(env.game.start).verdict == "winnable"
    with pytest.raises(ScorpionError, match="cannot win deal 2"):
        env.reset(options={"deal": 2})


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_a_vector_environment_plays_by_its_masks(mode):
    envs = gymnasium.make_vec(ID, num_envs=2, vectorization_mode=mode, rules="strict")
    _, info = envs.reset(seed=1)
    endings = 0
    for _ in range(150):
        observation, _, terminated, _, info = envs.step(info["action_mask"].argmax(axis=1))
        assert observation in envs.observation_space
        assert not info["illegal_action"].any()
        endings += terminated.sum()
    envs.close()
    assert endings > 0


def one_move_from_a_win(**vector_kwargs):
    """Step two environments: the first wins, and the second plays an illegal action."""
    envs = gymnasium.make_vec(ID, 2, vectorization_mode="sync", vector_kwargs=vector_kwargs)
    state = Game.new(5).extend(WIN_OF_DEAL_5[:-1]).final
    envs.reset(seed=1, options={"position": state})
    winning = envs.envs[0].unwrapped.to_action(WIN_OF_DEAL_5[-1])
    _, rewards, terminated, _, info = envs.step([winning, 0])
    assert (rewards.tolist(), terminated.tolist()) == ([1, 0], [True, False])
    return envs, info


def test_a_vector_environment_gives_an_empty_mask_then_ignores_an_action():
    envs, info = one_move_from_a_win()
    assert info["action_mask"].any(axis=1).tolist() == [False, True]
    assert info["is_success"].tolist() == [True, False]
    actions = envs.action_space.sample(tuple(info["action_mask"]))
    _, rewards, terminated, _, info = envs.step(actions)
    assert (rewards[0], terminated[0], info["illegal_action"][0]) == (0, False, False)
    assert info["action_mask"][0].any()
    game = envs.envs[0].unwrapped.game
    assert game.final == game.start


def test_a_reset_in_the_same_step_gives_the_new_games_mask():
    _, info = one_move_from_a_win(autoreset_mode="SameStep")
    assert (info["action_mask"][0].any(), info["is_success"][0]) == (True, False)
    final = info["final_info"]
    assert (final["action_mask"][0].any(), final["is_success"][0]) == (False, True)


def test_bad_arguments_are_named():
    env = gymnasium.make(ID).unwrapped
    env.reset(seed=1)
    for call, message in [
        (lambda: env.step(-1), "an action must be"),
        (lambda: env.step(np.array([1, 2])), "an action must be"),
        (lambda: env.to_action("7H>9"), "has no action"),
        (lambda: env.reset(options={"dael": 5}), "did you mean 'deal'"),
        (lambda: gymnasium.make(ID, reward="points"), "'win' or 'score'"),
    ]:
        with pytest.raises(ScorpionError, match=message):
            call()
