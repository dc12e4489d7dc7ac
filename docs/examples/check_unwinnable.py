"""Check that deals are unwinnable, without trusting the library.

    scorpion solve 2 --json | python check_unwinnable.py [MOST_POSITIONS]

Each line of JSON names a deal of scorpion or four-down: {"rules": "scorpion", "deal": 2} is enough.
If it has the solver's reason, the cards named there are a *hint*: a claim that they are stuck,
which is verified but never relied on. The exit status is 0 only if every answer is "confirmed".

    confirmed       The deal cannot be won, and any cards in the hint are stuck.
    refuted         A win was found.
    hint rejected   The hint's cards cannot be shown to be stuck. The deal may still be lost.
    not settled     The search reached MOST_POSITIONS, which is 100,000 by default.

This program deals the cards itself and tries every move. It skips a position only if it has seen it
before, or if the position has stuck cards. The rest of this docstring proves that a position with
stuck cards is lost.

Definitions:

- A card's *target* is the next higher card of its suit.
- A card is *loose* unless it lies on its face-up target. Once there, it moves only when carried.
- A King is *parked* when a move or the deal makes it the base of a column.
- A loose card *goes* when a move or the deal (one card at a time) puts it on its face-up target.
  A King goes when it is parked, or when its run leaves the table.

To win, every loose card must go. Until a card in a column goes, it stays on whatever it lies on.

A *case* is a set of Kings that may be parked. It includes the Kings that are already bases.
Consider play up to the moment when a King outside the case is parked. Take a set of loose cards
that has no King of the case. The set is *stuck* if each of its cards has one of these reasons why
it cannot be the first of the set to go:

1. It is face down, and a card of the set lies on it.
2. A card of the set lies on its target. That may be the card itself, if the target is face down.
3. Its target lies over it in its own column, and the set has every loose card after it, up to and
   including the target. So the card and its target cannot get into different columns.
4. It is a King, so it could go only with its run. That run cannot be finished, because the set has
   a lower card of the same suit, or a card that lies on that suit's Ace.

Since no card of the set can be first, none goes until a King from outside the case is parked.

The first case holds just the Kings that are already bases. Each case leads to further cases, by
adding any one King that could be parked next. Until then, the stuck cards have not gone. So a King
cannot be next if it is face down under a stuck card. And no King can be next if all seven columns
must still be occupied. Each stuck base occupies a column. So does each King of the case whose run
cannot be finished, even if that King has moved to another column.

Any sequence of moves therefore passes from case to case as it parks Kings, and ends in some case.
If every case has stuck cards, the stuck cards of that last case never go, so the position is lost.
"""

import json
import random
import sys
from itertools import pairwise

# The number of face-down cards in each column, for the rules that this program supports.
HIDDEN = {"scorpion": (3, 3, 3, 3, 0, 0, 0), "four-down": (4, 4, 4, 4, 0, 0, 0)}
RANKS = "A23456789TJQK"
RUNS = {suit: tuple(rank + suit for rank in reversed(RANKS)) for suit in "CDHS"}
TARGET = {card: target for run in RUNS.values() for target, card in pairwise(run)}
KINGS = frozenset(run[0] for run in RUNS.values())
MOST_POSITIONS = 100_000
ON_TARGET = "on-target"  # A reason's part has this kind if it is about a card that is not loose.


def deal(number, rules):
    """Return the columns, base first, and the reserve. A face-down card is in lower case."""
    if rules not in HIDDEN:
        raise ValueError(f"the rules {rules!r} are not modelled, only {' and '.join(HIDDEN)}")
    if type(number) is not int or number < 0:
        raise ValueError(f"only numbered deals can be checked, and the deal is {number!r}")
    by_rank = [rank + suit for rank in RANKS for suit in "CDHS"]
    by_suit = [rank + suit for suit in "CSHD" for rank in RANKS]
    deck, state, draw = by_rank if number < 32000 else by_suit, number, random.Random(number).random
    for i in range(51, 0, -1):
        state = (state * 214013 + 2531011) % 2**32
        j = (state >> 16 & 0x7FFF) % (i + 1) if number < 32000 else int(draw() * (i + 1))
        deck[i], deck[j] = deck[j], deck[i]
    deck.reverse()
    columns = [(deck[i:49:7], down) for i, down in enumerate(HIDDEN[rules])]
    return tuple((*map(str.lower, c[:down]), *c[down:]) for c, down in columns), tuple(deck[49:])


def settle(column):
    """Take finished runs off the column, and turn its last card up."""
    while column and column[-13:] == RUNS[column[-1][1].upper()]:
        column = column[:-13]
    return (*column[:-1], column[-1].upper()) if column else ()


def successors(columns, reserve):
    """Yield the position after each move."""
    if reserve:
        yield tuple(settle(column + reserve[i : i + 1]) for i, column in enumerate(columns)), ()
    ends = {column[-1]: j for j, column in enumerate(columns) if column}
    spaces = [j for j, column in enumerate(columns) if not column]
    for i, column in enumerate(columns):
        for row, card in enumerate(column):  # A face-down card is in neither KINGS nor TARGET.
            for j in spaces if card in KINGS else [ends.get(TARGET.get(card), i)]:
                if j != i:
                    after = list(columns)
                    after[i], after[j] = settle(column[:row]), settle(columns[j] + column[row:])
                    yield tuple(after), reserve


def stuck_cards(columns, reserve):
    """Yield a stuck set, which may be empty, for each case of parked Kings."""
    loose, cover, down, between = set(reserve), {}, set(), {}
    for column in columns:
        cards = [card.upper() for card in column]
        cover.update(pairwise(cards))
        for row, card in enumerate(cards):
            target = TARGET.get(card)
            if row == 0 or column[row - 1] != target:
                loose.add(card)
            if column[row].islower():
                down.add(card)
            if target in cards[row:]:
                between[card] = cards[row + 1 : cards.index(target) + 1]

    def unfinished(king, stuck):
        return cover.get("A" + king[1]) in stuck or not stuck.isdisjoint(RUNS[king[1]][1:])

    def has_reason(card, stuck):
        if card in down and cover[card] in stuck:
            return True
        if card in KINGS:
            return unfinished(card, stuck)
        return cover.get(TARGET[card]) in stuck or (
            card in between and loose.intersection(between[card]) <= stuck
        )

    bases = {column[0].upper() for column in columns if column}
    cases, seen = [(KINGS & bases, loose)], set()
    while cases:
        parked, candidates = cases.pop()
        stuck, size = candidates - parked, None
        while size != len(stuck):  # Drop the cards that have no reason, until all have one.
            size = len(stuck)
            for card in list(stuck):
                if not has_reason(card, stuck):
                    stuck.remove(card)
        yield stuck
        if len(bases & stuck) + sum(unfinished(king, stuck) for king in parked) < len(columns):
            for king in (KINGS & loose) - parked:
                if not (king in down and cover[king] in stuck) and parked | {king} not in seen:
                    seen.add(parked | {king})
                    cases.append((parked | {king}, stuck))


def check(position, hint=frozenset(), limit=MOST_POSITIONS):
    """Return the answer and the number of positions seen. The hint is cards claimed to be stuck."""
    if hint and not all(hint <= stuck for stuck in stuck_cards(*position)):
        return "hint rejected", 1
    waiting, seen, count = [position], set(), 0
    while waiting and count < limit:
        columns, reserve = waiting.pop()
        count += 1
        if not (any(columns) or reserve):
            return "refuted", count
        if not all(stuck_cards(columns, reserve)):
            for after, left in successors(columns, reserve):
                # The order of the columns matters only for those that the deal will cover.
                key = after[: len(left)], tuple(sorted(after[len(left) :])), left
                if key not in seen:
                    seen.add(key)
                    waiting.append((after, left))
    return "not settled" if waiting else "confirmed", count


def hint_in(reason):
    """Return the loose cards that the library's reason says can never go."""
    parts = [part for part in (reason or {}).get("parts", []) if part["kind"] != ON_TARGET]
    return {part["values"]["card"]["card"] for part in parts if "card" in part["values"]}


def main(limit=MOST_POSITIONS):
    answers = set()
    for number, line in enumerate(sys.stdin, 1):
        try:
            claim = json.loads(line)
            if claim.get("house_rule"):
                raise ValueError("house rules are not modelled")
            position, hint = deal(claim["deal"], claim["rules"]), hint_in(claim.get("reason"))
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            sys.exit(f"line {number} cannot be checked: {type(error).__name__}: {error}")
        answer, count = check(position, hint, limit)
        print(f"{claim['rules']} {claim['deal']}: {answer} (positions: {count})", flush=True)
        answers.add(answer)
    return 0 if answers == {"confirmed"} else 1


if __name__ == "__main__":
    if len(sys.argv) > 2 or not all(map(str.isdecimal, sys.argv[1:])):
        sys.exit("usage: python check_unwinnable.py [MOST_POSITIONS] < CLAIMS")
    sys.exit(main(*map(int, sys.argv[1:])))
