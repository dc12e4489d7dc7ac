"""A Gymnasium environment for any rules (extra ``gym``).

>>> import gymnasium
>>> env = gymnasium.make("scorpion.env:Scorpion-v0", rules="wasp")
>>> observation, info = env.reset(options={"deal": 5})
>>> [str(env.unwrapped.to_move(action)) for action in info["action_mask"].nonzero()[0]]
['JC>5', '5H>3', '9H>1', 'deal']
"""

from __future__ import annotations

import operator
from collections.abc import Iterable
from typing import Any, Literal, SupportsIndex

from scorpion import render
from scorpion._base.errors import ScorpionError, needs_extra
from scorpion._base.wording import either, quote
from scorpion._game.game import Game
from scorpion._position.position import Status
from scorpion._position.state import State, View
from scorpion._values.moves import Move
from scorpion._values.rules import Rules, to_rules

with needs_extra("gym", "scorpion.env"):
    import gymnasium
    import numpy as np
    from numpy.typing import NDArray

    from scorpion.env._actions import (
        Drag,
        action_mask,
        numbering_for,
        to_action,
        to_move,
        without_repeats,
    )
    from scorpion.env._observation import Observation, arrays_of, observation_space, observe
    from scorpion.env._starts import checked_deals, choose_start

__all__ = ["ScorpionEnv", "action_mask", "observe", "to_action", "to_move"]

_PLAIN_INTEGERS = (int, np.int64)


class ScorpionEnv(gymnasium.Env[Observation, SupportsIndex]):
    """An environment in which each episode is one game, observed as its player sees it.

    :param rules: The rules, or their text. They may have a house rule.
    :param reward: ``"win"``, for 1 on the winning move, or ``"score"``, for each change of
        score.
    :param winnable_only: Whether to draw only deals that the solver can win.
    :param render_mode: ``"ansi"``, for the board as text, ``"human"``, to print it, or
        ``"rgb_array"``, for a picture.
    :param deals: The numbers of the deals to draw from; by default all deals.
    :param mask_repeats: Whether to mask the moves that lead back to a position of this episode,
        unless every legal move does.
    :param bool_mask: Whether masks are booleans instead of int8.
    :raises ~scorpion.ScorpionError: If the rules, the reward or the mode is unknown, or
        ``deals`` is empty or holds something that is not a deal number.
    """

    metadata = {"render_modes": ["ansi", "human", "rgb_array"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | str = "scorpion",
        *,
        reward: Literal["win", "score"] = "win",
        winnable_only: bool = False,
        render_mode: str | None = None,
        deals: Iterable[int] | None = None,
        mask_repeats: bool = False,
        bool_mask: bool = False,
    ) -> None:
        if reward not in ("win", "score"):
            raise ScorpionError(f"reward must be 'win' or 'score', not {quote(reward)}")
        if render_mode not in (None, *self.metadata["render_modes"]):
            modes = either([repr(mode) for mode in self.metadata["render_modes"]])
            raise ScorpionError(f"render_mode must be {modes}, not {quote(render_mode)}")
        self.render_mode = render_mode
        self._rules = to_rules(rules)
        self._by_score = reward == "score"
        self._winnable_only = winnable_only
        self._deals = None if deals is None else checked_deals(deals)
        self._mask_repeats = mask_repeats
        self._mask_type = np.dtype(np.bool_ if bool_mask else np.int8)
        self._numbering = numbering_for(self._rules)
        self.action_space = gymnasium.spaces.Discrete(len(self._numbering.actions))
        self.observation_space = observation_space(self._rules)  # type: ignore[assignment]
        self._state: State | None = None
        self._start: int | State
        self._before: State
        self._played: list[Move] = []
        self._seen: set[State] = set()
        # Worked out once for each position, by _enter.
        self._legal: dict[int, Move] = {}
        self._mask = bytearray()
        self._won = False
        self._score = 0

    @property
    def view(self) -> View:
        """What the player sees now."""
        return self._current().view()

    @property
    def game(self) -> Game:
        """The episode so far, to save or analyse. It holds the hidden cards."""
        rules, start = self.view.rules, self._start
        game = Game(start) if isinstance(start, State) else Game.new(start, rules)
        return game.extend(self._played)

    def to_move(self, action: SupportsIndex) -> Move:
        """Return the move that an action stands for.

        If the pack has twins (copies of a card), an action names a place and not a card. Then only
        a legal action can be turned into a move.

        :param action: An action from the action space.
        :raises ~scorpion.ScorpionError: If it lies outside that space.
        :raises ~scorpion.IllegalMoveError: With twins, if the action is not legal now.
        """
        meant = self._numbering.actions[self._numbering.checked(action)]
        return self.view.move_from_drag(*meant) if isinstance(meant, Drag) else meant

    def to_action(self, move: Move | str) -> int:
        """Return the action that stands for a move.

        :param move: A move or its text. With twins it may be any short form; otherwise it names
            its card and its target.
        :raises ~scorpion.ScorpionError: If the text is not a move, or no action stands for the
            move.
        :raises ~scorpion.IllegalMoveError: With twins, if the move is not legal now.
        """
        if self._numbering.by_place:
            return to_action(self.view, move)
        return self._numbering[move if isinstance(move, Move) else Move.parse(move)]

    def action_masks(self) -> NDArray[Any]:
        """Return 1 for each allowed action and 0 for the others, as booleans with ``bool_mask``.

        :raises gymnasium.error.ResetNeeded: Before the first :meth:`reset`.
        """
        self._current()
        return np.frombuffer(self._mask.copy(), self._mask_type)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game as ``options`` say, or else on a random deal that has a move.

        :param seed: Makes the random deals repeatable from here on.
        :param options: May hold one of three keys: ``"deal"`` (a deal number), ``"deals"`` (numbers
            to draw from, for this episode only) or ``"position"`` (a :class:`~scorpion.State` or
            its text).
        :raises ~scorpion.ScorpionError: If an option is bad, ``winnable_only`` rules the start
            out, or no suitable deal is found.
        """
        super().reset(seed=seed)
        number, state = choose_start(
            options or {}, self._rules, self._deals, self._winnable_only, self.np_random
        )
        state.legal_moves()  # If a house rule raises, the last episode stays whole.
        self._start = state if number is None else number
        self._played, self._seen, self._score = [], set(), state.score
        self._enter(state)
        return self._report(state, illegal=False)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play an action. An illegal one changes nothing, and sets ``info["illegal_action"]``.

        :param action: An action from the action space.
        :raises ~scorpion.ScorpionError: If it lies outside that space.
        :raises gymnasium.error.ResetNeeded: Before the first :meth:`reset`.
        """
        state, reward = self._current(), 0
        # The full check costs as much as the move, and a legal action has no need of it.
        move = self._legal.get(operator.index(action)) if type(action) in _PLAIN_INTEGERS else None
        if move is None:
            move = self._legal.get(self._numbering.checked(action))
        if move is not None:
            before, state = state, state.play(move)
            self._enter(state)  # First, so that a house rule that raises changes nothing.
            self._before = before
            self._played.append(move)
            if self._by_score:
                reward = state.score - self._score
                self._score += reward
            else:
                reward = self._won
        observation, info = self._report(state, move is None)
        return observation, float(reward), not self._legal, False, info

    def render(self) -> Any:
        """Return the board as text or as a picture of height x width x 3 bytes, or print it.

        :raises gymnasium.error.ResetNeeded: Before the first :meth:`reset`.
        """
        if self.render_mode == "rgb_array":
            with needs_extra("gym", "drawing a frame"):
                from scorpion.env._frames import frame
            return np.array(frame(self.view))
        events = self._before.step(self._played[-1])[1] if self._played else ()
        board = render.text(self.view, last_move=events)
        if self.render_mode == "human":
            print(board, end="\n\n")
        return board if self.render_mode == "ansi" else None

    def _current(self) -> State:
        if self._state is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._state

    def _enter(self, state: State) -> None:
        moves, numbering = state.legal_moves(), self._numbering
        legal, mask = {}, bytearray(len(numbering.actions))
        for move in moves:
            action = numbering[move]
            legal[action], mask[action] = move, 1
        if self._mask_repeats:
            self._seen.add(state)
            mask = numbering.mask(without_repeats(state, moves, self._seen))
        self._state, self._legal, self._mask = state, legal, mask
        self._won = not moves and state.status is Status.WON

    def _report(self, state: State, illegal: bool) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        mask = np.frombuffer(self._mask.copy(), self._mask_type)
        info = {"action_mask": mask, "illegal_action": illegal, "is_success": self._won}
        return arrays_of(state), info


gymnasium.register("Scorpion-v0", "scorpion.env:ScorpionEnv", max_episode_steps=1000)
