"""A Gymnasium environment for any rules (extra ``gym``).

>>> import gymnasium
>>> env = gymnasium.make("scorpion.env:Scorpion-v0", rules="wasp")
>>> observation, info = env.reset(options={"deal": 5})
>>> [str(env.unwrapped.to_move(action)) for action in info["action_mask"].nonzero()[0]]
['JC>5', '5H>3', '9H>1', 'deal']
"""

from __future__ import annotations

from typing import Any, Literal, SupportsIndex, TypeAlias

from scorpion import render, solver
from scorpion._base.arguments import whole_number
from scorpion._base.errors import IllegalMoveError, ScorpionError
from scorpion._base.extras import needs_extra
from scorpion._base.wording import quote, unknown_name
from scorpion._game.game import Game
from scorpion._position.dealing import deal
from scorpion._position.state import State, View
from scorpion._values.cards import DECK, Card
from scorpion._values.moves import Collect, DealReserve, Move, Transfer
from scorpion._values.rules import Rules, to_rules

with needs_extra("gym", "scorpion.env"):
    import gymnasium
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray

__all__ = ["ScorpionEnv"]

_Observation: TypeAlias = dict[str, NDArray[np.int8]]
_FACE_DOWN = 53
_NUMBERS: dict[Card | None, int] = {
    None: _FACE_DOWN,
    **{card: number for number, card in enumerate(DECK, 1)},
}
_PATIENCE = 100_000


class ScorpionEnv(gymnasium.Env[_Observation, SupportsIndex]):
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
        width = len(self._rules.columns)
        self._moves = [
            *(Transfer(card, column) for card in DECK for column in range(width)),
            DealReserve(),
            *(Collect(card) for card in DECK if card.rank == 13),
        ]
        self._actions = {move: action for action, move in enumerate(self._moves)}
        self._shapes = {"columns": (width, 52), "reserve": (max(1, self._rules.reserve_size),)}
        self.action_space = spaces.Discrete(len(self._moves))
        self.observation_space = spaces.Dict(  # type: ignore[assignment]
            {name: spaces.Box(0, _FACE_DOWN, s, np.int8) for name, s in self._shapes.items()}
            | {"completed": spaces.Box(0, 1, (52,), np.int8)}
        )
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

        :param action: A number of the action space.
        :raises ~scorpion.ScorpionError: If it lies outside that space.
        """
        return self._moves[whole_number(action, "an action", 0, len(self._moves) - 1)]

    def to_action(self, move: Move | str) -> int:
        """Give the action that stands for a move.

        :param move: A move or its text, without short forms.
        :raises ~scorpion.ScorpionError: If the text is no move, or no action stands for the
            move.
        """
        move = move if isinstance(move, Move) else Move.parse(move)
        if move not in self._actions:
            raise ScorpionError(f"{move} has no action, as it is never legal under '{self._rules}'")
        return self._actions[move]

    def action_masks(self) -> NDArray[np.int8]:
        """Give 1 for each legal action and 0 for the others.

        :raises gymnasium.error.ResetNeeded: Before the first :meth:`reset`.
        """
        mask = np.zeros(len(self._moves), np.int8)
        mask[[self._actions[move] for move in self.view.legal_moves()]] = 1
        return mask

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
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

    def step(self, action: SupportsIndex) -> tuple[_Observation, float, bool, bool, dict[str, Any]]:
        """Play an action. An illegal one changes nothing, and sets ``info["illegal_action"]``.

        :param action: A number of the action space.
        :raises ~scorpion.ScorpionError: If it lies outside that space.
        :raises gymnasium.error.ResetNeeded: Before the first :meth:`reset`.
        """
        move, before = self.to_move(action), self.view
        assert self._state is not None
        try:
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

    def _observe(self) -> _Observation:
        if self.render_mode == "human":
            self.render()
        view = self.view
        columns, reserve = (np.zeros(shape, np.int8) for shape in self._shapes.values())
        piles = [*(column.down + column.up for column in view.columns), view.reserve]
        for row, cards in zip([*columns, reserve], piles, strict=True):
            row[: len(cards)] = [_NUMBERS[card] for card in cards]
        completed = np.zeros(52, np.int8)
        completed[[_NUMBERS[card] - 1 for run in view.completed for card in run]] = 1
        return {"columns": columns, "completed": completed, "reserve": reserve}

    def _info(self, illegal: bool) -> dict[str, Any]:
        won = self.view.status == "won"
        return {"action_mask": self.action_masks(), "illegal_action": illegal, "is_success": won}


def _is_winnable(state: State) -> bool:
    return solver.solve(state).verdict is solver.Verdict.WINNABLE


gymnasium.register("Scorpion-v0", "scorpion.env:ScorpionEnv", max_episode_steps=1000)
