"""A Gymnasium environment for any rules (extra ``gym``).

>>> import gymnasium
>>> env = gymnasium.make("scorpion.env:Scorpion-v0", rules="wasp")
>>> observation, info = env.reset(options={"deal": 5})
>>> [str(env.unwrapped.to_move(action)) for action in info["action_mask"].nonzero()[0]]
['JC>5', '5H>3', '9H>1', 'deal']
"""

from __future__ import annotations

from typing import Any, Literal, SupportsIndex

from scorpion import render, solver
from scorpion._base.arguments import whole_number
from scorpion._base.errors import IllegalMoveError, ScorpionError
from scorpion._base.extras import needs_extra
from scorpion._base.wording import quote, unknown_name
from scorpion._game.game import Game
from scorpion._position.dealing import deal
from scorpion._position.state import State, View
from scorpion._values.moves import Move
from scorpion._values.rules import Rules, has_twins, to_rules
from scorpion.env._actions import Drag, actions_for, number_of

with needs_extra("gym", "scorpion.env"):
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray

    from scorpion.env._observation import Observation, observation_space, observe

__all__ = ["ScorpionEnv"]

_PATIENCE = 100_000


class ScorpionEnv(gymnasium.Env[Observation, SupportsIndex]):
    """One game an episode, seen as its player sees it.

    :param rules: The rules, or their text.
    :param reward: ``"win"``, for 1 on the winning move, or ``"score"``, for each change of
        score.
    :param winnable_only: Whether to draw only deals that the solver can win.
    :param render_mode: ``"ansi"``, for the board as text, or ``"human"``, to print it.
    :raises ~scorpion.ScorpionError: If the rules, the reward or the mode is unknown.
    """

    metadata = {"render_modes": ["ansi", "human"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str = "scorpion",
        *,
        reward: Literal["win", "score"] = "win",
        winnable_only: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if reward not in ("win", "score"):
            raise ScorpionError(f"reward must be 'win' or 'score', not {quote(reward)}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ScorpionError(f"render_mode must be 'ansi' or 'human', not {quote(render_mode)}")
        self.render_mode = render_mode
        self._rules = to_rules(rules)
        self._by_score = reward == "score"
        self._winnable_only = winnable_only
        self.action_space = gymnasium.spaces.Discrete(len(actions_for(self._rules)))
        self.observation_space = observation_space(self._rules)  # type: ignore[assignment]
        self._number = 0
        self._played: list[Move] = []
        self._state: State | None = None
        self._before: State

    @property
    def view(self) -> View:
        """What the player sees now."""
        if self._state is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._state.view()

    @property
    def game(self) -> Game:
        """The episode so far, to save or analyse. It holds the hidden cards."""
        return Game.new(self._number, self.view.rules).extend(self._played)

    def to_move(self, action: SupportsIndex) -> Move:
        """Give the move that an action stands for.

        With twins an action names a place, so only a legal one stands for a move.

        :param action: A number of the action space.
        :raises ~scorpion.ScorpionError: If it lies outside that space.
        :raises ~scorpion.IllegalMoveError: With twins, if the action is not legal now.
        """
        actions = actions_for(self._rules)
        meant = actions[whole_number(action, "an action", 0, len(actions) - 1)]
        return self.view.move_from_drag(*meant) if isinstance(meant, Drag) else meant

    def to_action(self, move: Move | str) -> int:
        """Give the action that stands for a move.

        :param move: A move or its text. With twins it may be any short form; otherwise it names
            its card and its target.
        :raises ~scorpion.ScorpionError: If the text is no move, or no action stands for the
            move.
        :raises ~scorpion.IllegalMoveError: With twins, if the move is not legal now.
        """
        if has_twins(self._rules):
            move = self.view.check_move(move)
        move = move if isinstance(move, Move) else Move.parse(move)
        action = number_of(self._rules, move)
        if action is None:
            raise ScorpionError(f"{move} has no action, as it is never legal under '{self._rules}'")
        return action

    def action_masks(self) -> NDArray[np.int8]:
        """Give 1 for each legal action and 0 for the others.

        :raises gymnasium.error.ResetNeeded: Before the first :meth:`reset`.
        """
        mask = np.zeros(len(actions_for(self._rules)), np.int8)
        for move in self.view.legal_moves():
            mask[number_of(self._rules, move)] = 1
        return mask

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game: the deal ``options["deal"]``, or else a random one that has a move.

        :param seed: Fixes the random deals from here on.
        :param options: May hold ``"deal"``, a deal's number.
        :raises ~scorpion.ScorpionError: If an option is bad, ``winnable_only`` rules the deal
            out, or no fit deal is found.
        """
        for key in (options or {}).keys() - {"deal"}:
            raise ScorpionError(unknown_name("option", str(key), ["deal"]))
        super().reset(seed=seed)
        number = (options or {}).get("deal")
        if number is None:
            number = self._draw_deal()
        elif self._winnable_only and not _is_winnable(deal(number, self._rules)):
            raise ScorpionError(f"winnable_only is set, but the solver cannot win deal {number}")
        self._state, self._number, self._played = deal(number, self._rules), number, []
        return self._observe(), self._info(illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play an action. An illegal one changes nothing, and sets ``info["illegal_action"]``.

        :param action: A number of the action space.
        :raises ~scorpion.ScorpionError: If it lies outside that space.
        :raises gymnasium.error.ResetNeeded: Before the first :meth:`reset`.
        """
        before = self.view
        assert self._state is not None
        try:
            move = self.to_move(action)
            self._before, self._state = self._state, self._state.play(move)
        except IllegalMoveError:
            reward, illegal = 0, True
        else:
            self._played.append(move)
            won = self._state.status == "won"
            reward, illegal = self._state.score - before.score if self._by_score else won, False
        terminated = self._state.status != "playing"
        return self._observe(), float(reward), terminated, False, self._info(illegal)

    def render(self) -> Any:
        """Give the board as text, or print it.

        :raises gymnasium.error.ResetNeeded: Before the first :meth:`reset`.
        """
        events = self._before.step(self._played[-1])[1] if self._played else ()
        board = render.text(self.view, last_move=events)
        if self.render_mode == "human":
            print(board, end="\n\n")
        return board if self.render_mode == "ansi" else None

    def _draw_deal(self) -> int:
        for _ in range(_PATIENCE):
            number = int(self.np_random.integers(2**63 - 1))
            state = deal(number, self._rules)
            if state.legal_moves() and (not self._winnable_only or _is_winnable(state)):
                return number
        raise ScorpionError(f"none of {_PATIENCE:,} deals of '{self._rules}' was fit to play")

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return observe(self.view)

    def _info(self, illegal: bool) -> dict[str, Any]:
        won = self.view.status == "won"
        return {"action_mask": self.action_masks(), "illegal_action": illegal, "is_success": won}


def _is_winnable(state: State) -> bool:
    return solver.solve(state).verdict is solver.Verdict.WINNABLE


gymnasium.register("Scorpion-v0", "scorpion.env:ScorpionEnv", max_episode_steps=1000)
