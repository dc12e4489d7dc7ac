"""Scorpion as an OpenSpiel game. Needs open_spiel and the ``gym`` extra.

Importing this file registers "python_scorpion". Running it lets OpenSpiel's MCTS play a game.
A state holds only a View. A chance node picks each card when it becomes visible, so a search cannot
see the hidden cards. The chance action is the card's index in scorpion.DECK, and the player's
actions and observations are those of scorpion.env. The return is 1 for a win, and 0 for a loss or
after max_moves moves. In a game string, write ":" for each "=" of the rules and "/" for each comma,
as in python_scorpion(rules=wasp cells:2).
"""

import re
from collections import Counter

import numpy as np
import pyspiel
from open_spiel.python.algorithms import mcts
from open_spiel.python.algorithms.evaluate_bots import evaluate_bots
from open_spiel.python.observation import IIGObserverForPublicInfoGame

import scorpion
from scorpion import DECK, Reserve, Rules, Status, env

GAME_TYPE = pyspiel.GameType(
    short_name="python_scorpion",
    long_name="Scorpion Solitaire",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.GENERAL_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=1,
    min_num_players=1,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"rules": "scorpion", "max_moves": 1000},
)
# OpenSpiel saves a game as "name(key=value,...)", so a value cannot contain "=" or ",".
ESCAPE = str.maketrans("=,", ":/")


def unescaped(text):
    """Undo ESCAPE. The second colon of allowed:house:queens is part of the house rule's name."""
    return re.sub(r"[:=](\s*[\w.:-]*)", r"=\1", text).replace("/", ",")


def face_up_at_first(rules):
    """Return whether each card of the deck starts face up, in the order of dealing."""
    columns = list(zip(rules.columns, rules.hidden, strict=True))
    rows = range(max(rules.columns))
    dealt = [row >= hidden for row in rows for size, hidden in columns if row < size]
    spare = len(DECK) * rules.decks - len(dealt)
    shown = {Reserve.OPEN: spare, Reserve.CELLS: spare, Reserve.REFILL: 3 * rules.columns.count(0)}
    return dealt + [index < shown.get(rules.reserve, 0) for index in range(spare)]


class ScorpionGame(pyspiel.Game):
    def __init__(self, params=None):
        params = GAME_TYPE.parameter_specification | (params or {})
        rules, max_moves = Rules.parse(unescaped(params["rules"])), params["max_moves"]
        if max_moves < 1:
            raise ValueError(f"max_moves must be at least 1, not {max_moves}")
        pack = Counter(DECK[-13 * rules.suits :] * (rules.decks * 4 // rules.suits))
        spaces = env.ScorpionEnv(rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=int(spaces.action_space.n),
            max_chance_outcomes=len(DECK),
            num_players=1,
            min_utility=0.0,
            max_utility=1.0,
            # For a Python game, OpenSpiel also uses this as the limit on chance nodes.
            max_game_length=max(max_moves, pack.total()),
        )
        super().__init__(GAME_TYPE, info, params | {"rules": str(rules).translate(ESCAPE)})
        self.rules, self.max_moves, self.pack = rules, max_moves, pack
        self.face_up, self.spaces = face_up_at_first(rules), spaces.observation_space

    def __reduce__(self):  # OpenSpiel's own pickling of a game loses the attributes above.
        return ScorpionGame, (self.get_parameters(),)

    def new_initial_state(self):
        return ScorpionState(self)

    def make_py_observer(self, iig_obs_type=None, params=None):
        if params or (
            iig_obs_type and (iig_obs_type.perfect_recall or not iig_obs_type.public_info)
        ):
            return IIGObserverForPublicInfoGame(iig_obs_type, params)
        return ScorpionObserver(self.spaces)

    def opening(self, cards):
        """Return the first view, given its face-up cards in the order of dealing."""
        shown, others = iter(cards), (self.pack - Counter(cards)).elements()
        deck = [next(shown if up else others) for up in self.face_up]
        view = scorpion.deal_from_deck(deck, self.rules).view()
        if len(view.unseen) + len(cards) < len(deck):
            raise ValueError("a run in the opening turned up a card that chance did not pick")
        return view


def restored(text):
    return pyspiel.deserialize_game_and_state(text)[1]


class ScorpionState(pyspiel.State):
    """Player actions are numbered as in scorpion.env. A chance action is an index into DECK."""

    def __init__(self, game):
        super().__init__(game)
        self.view = None  # None until the opening is dealt.
        self.move = None  # A move that waits for chance to pick the cards that it reveals.
        self.shown = ()  # The cards that chance has picked for the opening or for that move.
        self.moves_left = game.max_moves

    def __reduce__(self):  # On Windows, OpenSpiel's own pickling leaves the attributes stale.
        return restored, (pyspiel.serialize_game_and_state(self.get_game(), self),)

    def current_player(self):
        if self.view is None or self.move is not None:
            return pyspiel.PlayerId.CHANCE
        return 0 if self.moves_left and self.view.legal_moves() else pyspiel.PlayerId.TERMINAL

    def is_terminal(self):
        return self.current_player() == pyspiel.PlayerId.TERMINAL

    def returns(self):
        return [float(self.view is not None and self.view.status is Status.WON)]

    def _legal_actions(self, player):
        return np.flatnonzero(env.action_mask(self.view)).tolist()

    def chance_outcomes(self):
        left = self._cards_left()
        total = left.total()
        return [(index, left[card] / total) for index, card in enumerate(DECK) if card in left]

    def _cards_left(self):
        unseen = self.get_game().pack if self.view is None else Counter(self.view.unseen)
        return unseen - Counter(self.shown)

    def _apply_action(self, action):
        if self.is_terminal():
            raise ValueError("the game is over")
        if not self.is_chance_node():
            self.move = env.to_move(self.view, action)
            self.moves_left -= 1
        elif action in range(len(DECK)) and DECK[action] in self._cards_left():
            self.shown += (DECK[action],)
        else:
            raise ValueError(f"chance action {action} is not a card that can still show")

        if self.view is None:
            if len(self.shown) == sum(self.get_game().face_up):
                self.view, self.shown = self.get_game().opening(self.shown), ()
        elif not self.view.needs(self.move, shows=self.shown):
            self.view = self.view.play(self.move, shows=self.shown)
            self.move, self.shown = None, ()

    def _action_to_string(self, player, action):
        if player == pyspiel.PlayerId.CHANCE:
            return str(DECK[action])
        # With twins, an action names a place, so only a legal action can be converted to a move.
        is_legal = self.current_player() == 0 and action in self._legal_actions(0)
        return str(env.to_move(self.view, action)) if is_legal else f"action {action}"

    def __str__(self):
        waiting = " ".join(map(str, [self.move or "Opening:", *self.shown]))
        if self.view is None:
            return waiting
        text = f"{self.view}\nMoves left: {self.moves_left}"
        return f"{text}\nPlaying: {waiting}" if self.move else text


class ScorpionObserver:
    """The arrays of scorpion.env.observe, concatenated. All zeros until the opening is dealt."""

    def __init__(self, spaces):
        sizes = [np.prod(space.shape) for space in spaces.values()]
        self.tensor = np.zeros(sum(sizes), np.float32)
        parts = np.split(self.tensor, np.cumsum(sizes)[:-1])
        self.dict = {
            name: part.reshape(spaces[name].shape) for name, part in zip(spaces, parts, strict=True)
        }

    def set_from(self, state, player):
        self.tensor.fill(0)
        if state.view is not None:
            for name, array in env.observe(state.view).items():
                self.dict[name][:] = array

    def string_from(self, state, player):
        return str(state)


pyspiel.register_game(GAME_TYPE, ScorpionGame)

if __name__ == "__main__":
    game, rng = pyspiel.load_game("python_scorpion", {"max_moves": 100}), np.random.RandomState(1)
    bot = mcts.MCTSBot(game, 2, 10, mcts.RandomRolloutEvaluator(1, rng), random_state=rng)
    end = game.new_initial_state()
    (won,) = evaluate_bots(end, [bot], rng)
    print(f"{end}\nWon: {bool(won)}")
