"""A Gymnasium environment for any rules (extra ``gym``).

>>> import gymnasium
>>> env = gymnasium.make("scorpion.env:Scorpion-v0", rules="wasp")
>>> observation, info = env.reset(options={"deal": 5})
>>> [str(env.unwrapped.to_move(action)) for action in info["action_mask"].nonzero()[0]]
['JC>5', '5H>3', '9H>1', 'deal']
"""

from scorpion._base.errors import needs_extra

with needs_extra("gym", "scorpion.env"):
    import gymnasium

    from scorpion.env._actions import action_mask, to_action, to_move
    from scorpion.env._observation import CARD_FACTS, observe
    from scorpion.env._single import ScorpionEnv
    from scorpion.env._vector import ScorpionVectorEnv

__all__ = [
    "CARD_FACTS",
    "ScorpionEnv",
    "ScorpionVectorEnv",
    "action_mask",
    "observe",
    "to_action",
    "to_move",
]

gymnasium.register(
    "Scorpion-v0",
    entry_point="scorpion.env:ScorpionEnv",
    vector_entry_point="scorpion.env:ScorpionVectorEnv",
    max_episode_steps=1000,
)
