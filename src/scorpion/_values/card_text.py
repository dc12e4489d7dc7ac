"""How cards are spelt, by the library and by people."""

from __future__ import annotations

from scorpion._base.wording import quote

RANK_LETTERS = "A23456789TJQK"
# The first sign of each suit is the one that is written.
SIGNS = {"C": "♣♧", "D": "♦♢", "H": "♥♡❤", "S": "♠♤"}
_EMOJI_SELECTORS = "\ufe0e\ufe0f"
_PLAIN: dict[int, str | None] = {
    **{ord(sign): letter for letter, signs in SIGNS.items() for sign in signs},
    **dict.fromkeys(map(ord, _EMOJI_SELECTORS)),
}


def plain_spelling(word: str) -> str:
    """Turn ``10♥`` into ``TH``."""
    return word.translate(_PLAIN).upper().replace("10", "T")


def not_a_card(word: str) -> str:
    return f"{quote(word)} is not a card; write a rank (A 2-9 T J Q K) and a suit (C D H S)"
