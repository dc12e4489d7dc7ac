"""A slow, literal reading of docs/rules.md that shares no code with the kernel."""

import copy
import itertools
import random

from scorpion import DECK, Collect, Column, DealReserve, State, Transfer


def shuffled(number):
    """Give the deck in the order of dealing."""
    rng, state = random.Random(number), number
    if number < 32000:
        deck = [rank + suit for rank in "A23456789TJQK" for suit in "CDHS"]
    else:
        deck = [rank + suit for suit in "CSHD" for rank in "A23456789TJQK"]
    for i in range(51, 0, -1):
        state = (state * 214013 + 2531011) % 2**32
        j = (state >> 16) % 2**15 % (i + 1) if number < 32000 else int(rng.random() * (i + 1))
        deck[i], deck[j] = deck[j], deck[i]
    return deck[::-1]


class Table:
    def __init__(self, state):
        self.rules = state.rules
        self.down = [list(column.down) for column in state.columns]
        self.up = [list(column.up) for column in state.columns]
        self.reserve = list(state.reserve)
        self.completed = list(state.completed)

    def state(self):
        return State(self.rules, map(Column, self.down, self.up), self.reserve, self.completed)

    def builds(self, card, on):
        if card.rank + 1 != on.rank:
            return False
        if self.rules.build == "suit":
            return card.suit == on.suit
        return (card.suit in "DH") != (on.suit in "DH")

    def is_run(self, cards):
        return len(cards) == 13 and all(self.builds(b, a) for a, b in itertools.pairwise(cards))

    def is_whole_run(self, index):
        return not self.down[index] and self.is_run(self.up[index])

    def won(self):
        if self.rules.runs != "stay":
            return len(self.completed) == 4
        return not self.reserve and all(
            not up or self.is_whole_run(i) for i, up in enumerate(self.up)
        )

    def transfers(self):
        """Give each transfer with its kind."""
        for target, onto in enumerate(self.up):
            for card in DECK:
                if onto and not self.builds(card, onto[-1]):
                    continue
                if not onto and card.rank != 13 and self.rules.empty == "king":
                    continue
                if self.rules.reserve == "open" and card in self.reserve:
                    yield Transfer(card, target), "progress"
                for source, cards in enumerate(self.up):
                    if source != target and card in cards:
                        at = cards.index(card)
                        if at == 0 and not self.down[source] and not onto:
                            yield Transfer(card, target), "idle"
                        elif at > 0 and self.builds(card, cards[at - 1]):
                            yield Transfer(card, target), "sideways"
                        else:
                            yield Transfer(card, target), "progress"

    def moves(self):
        kinds = dict(self.transfers())
        stuck = "progress" not in kinds.values()
        if self.rules.runs == "manual":
            kinds |= {Collect(up[-13]): "collect" for up in self.up if self.is_run(up[-13:])}
        if self.reserve and {"anytime": True, "stuck": stuck, "open": False}[self.rules.reserve]:
            kinds[DealReserve()] = "deal"
        return [] if self.won() or set(kinds.values()) <= {"idle"} else list(kinds)

    def after(self, move):
        table = copy.deepcopy(self)
        match move:
            case Transfer(card, target) if card in table.reserve:
                table.reserve.remove(card)
                table.up[target].append(card)
            case Transfer(card, target):
                (source,) = (up for up in table.up if card in up)
                table.up[target] += source[source.index(card) :]
                del source[source.index(card) :]
            case DealReserve():
                for up, card in zip(table.up, table.reserve, strict=False):
                    up.append(card)
                table.reserve = []
            case Collect(king):
                table.remove_run(next(up for up in table.up if king in up))
        while table.settle_once():
            pass
        return table

    def remove_run(self, up):
        self.completed.append(tuple(up[-13:]))
        del up[-13:]

    def settle_once(self):
        for down, up in zip(self.down, self.up, strict=True):
            if down and not up:
                up.append(down.pop())
                return True
            if self.rules.runs == "auto" and self.is_run(up[-13:]):
                self.remove_run(up)
                return True
        return False

    def score(self):
        return (
            3 * (sum(self.rules.hidden) - sum(map(len, self.down)))
            + sum(self.builds(b, a) for up in self.up for a, b in itertools.pairwise(up))
            + 4 * sum(map(self.is_whole_run, range(len(self.up))))
            + 16 * len(self.completed)
        )

    def apply(self, event):
        """Do as an interface would, knowing nothing but the event."""
        cards, source = list(event.cards), event.source
        if event.kind == "turned-up":
            assert source == event.target
            assert not self.up[source.index]
            self.up[source.index].append(self.down[source.index].pop())
            assert self.up[source.index] == cards
            return
        if source.zone == "reserve":
            self.reserve.remove(*cards)
        else:
            assert self.up[source.index][-len(cards) :] == cards
            del self.up[source.index][-len(cards) :]
        if event.target.zone == "completed":
            self.completed.append(event.cards)
        else:
            self.up[event.target.index] += cards
