"""Scorpion with drag and drop: python pygame_scorpion.py [DEAL] [RULES]

Needs pygame-ce. Click the reserve to deal it; U undoes, R redoes and the wheel scrolls.
"""

import sys
from collections import defaultdict
from math import ceil

import pygame
from pygame import Rect, Vector2

from scorpion import Cursor, Game, IllegalMoveError, Place

SIZE, PITCH, SHELF, HEIGHT = Vector2(70, 96), 80, 110, 760
SPEED = 3000  # pixels a second


def piles_of(view):
    """The cards at each place, None if face down. Only their places tell twins apart."""
    piles = {Place("reserve", i): [card] for i, card in enumerate(view.reserve)}
    piles |= {Place("cell", i): [card] for i, card in enumerate(view.cells) if card}
    piles |= {Place("completed", i): list(run) for i, run in enumerate(view.completed)}
    piles |= {Place("column", i): list(c.down + c.up) for i, c in enumerate(view.columns)}
    return defaultdict(list, piles)


def slots_of(rules):
    """Where each place lies: the columns in a row, and the others in rows above them.

    Finished runs share one slot, and so do the cards of a face-down reserve.
    """
    reserve = rules.reserve_size if rules.reserve == "open" else min(1, rules.reserve_size)
    sizes = {"reserve": reserve, "cell": rules.cells, "completed": rules.runs != "stay"}
    above = [Place(zone, i) for zone, size in sizes.items() for i in range(size)]
    across = max(len(rules.columns), 9)
    grid = {place: (i % across, i // across) for i, place in enumerate(above)}
    grid |= {Place("column", i): (i, ceil(len(above) / across)) for i in range(len(rules.columns))}
    return {place: Vector2(10 + PITCH * x, 10 + SHELF * y) for place, (x, y) in grid.items()}


class App:
    def __init__(self, game):
        self.slots = slots_of(game.rules)
        width = max(7 * PITCH + 10, *(at.x + PITCH for at in self.slots.values()))
        self.screen = pygame.display.set_mode((int(width), HEIGHT))
        self.font = pygame.font.SysFont("dejavusans,segoeuisymbol,applesymbols,arial", 17)
        self.scroll = 0
        self.go_to(Cursor(game))
        self.message = "Drag a card, or click the reserve. U: undo, R: redo, wheel: scroll."

    def go_to(self, cursor):
        self.cursor = cursor
        self.piles = piles_of(cursor.state.view())  # As drawn, which lags behind a move.
        self.hand, self.hand_at = [], Vector2()  # The cards that are held or in flight.
        self.source = None  # Where the player picked them up.
        self.events = []  # What the last move has yet to show.
        self.message = f"Score {cursor.state.score}, {cursor.state.status}"

    def spot(self, place, row=0):
        """Where a card lies. Long columns close up, as far as they can still be read."""
        at = self.slots.get(place, self.slots.get(Place(place.zone))) - Vector2(0, self.scroll)
        if place.zone != "column":
            return at
        step = (HEIGHT - 130 - self.slots[place].y) / max(1, len(self.piles[place]))
        return at + Vector2(0, row * min(28, max(19, step)))

    def layout(self):
        """Yield (card, place, depth, position) from the back. A finished run shows its King."""
        for place, cards in list(self.piles.items()):
            for row, card in enumerate(cards[:1] if place.zone == "completed" else cards):
                yield card, place, len(cards) - row, self.spot(place, row)

    def handle(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            self.pick_up(event.pos)
        elif event.type == pygame.MOUSEMOTION and self.source:
            self.hand_at += event.rel
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self.source:
            self.drop(event.pos)
        elif event.type == pygame.MOUSEWHEEL:
            lowest = self.scroll + max((at.y for *_, at in self.layout()), default=0)
            self.scroll = max(0, min(self.scroll - 60 * event.y, lowest + 140 - HEIGHT))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_u and self.cursor.can_undo:
            self.go_to(self.cursor.undo())
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_r and self.cursor.can_redo:
            self.go_to(self.cursor.redo())

    def lift(self, place, depth):
        pile = self.piles[place]
        self.hand, self.hand_at = pile[-depth:], self.spot(place, len(pile) - depth)
        del pile[-depth:]

    def pick_up(self, mouse):
        self.go_to(self.cursor)
        hits = [(p, d) for _, p, d, at in self.layout() if Rect(at, SIZE).collidepoint(mouse)]
        if hits:
            self.source, depth = hits[-1]
            self.lift(self.source, depth)

    def target_at(self, mouse):
        for place in self.slots:
            if place.zone != "reserve" and Rect(self.spot(place), SIZE).collidepoint(mouse):
                return place
        return Place("column", max(0, mouse[0] - 5) // PITCH)

    def drop(self, mouse):
        source, self.source = self.source, None
        try:
            move = self.cursor.state.move_from_drag(source, len(self.hand), self.target_at(mouse))
        except IllegalMoveError as error:
            self.go_to(self.cursor)
            self.message = str(error)
            return
        self.cursor, events = self.cursor.step(move)
        self.events = list(events)
        if events[0].kind == "dealt":  # The deal starts from the first card, not the one held.
            self.piles[source], self.hand = self.hand, []

    def animate(self, seconds):
        """Fly the cards of the first waiting event from its source to its target."""
        if not self.events:
            return
        event = self.events[0]
        if not self.hand:
            self.lift(event.source, len(event.cards))
            self.hand = list(event.cards)  # Face up now.
        home = self.spot(event.target, len(self.piles[event.target]))
        self.hand_at = self.hand_at.move_towards(home, SPEED * seconds)
        if self.hand_at == home:
            self.piles[event.target] += self.hand
            self.hand, self.events = [], self.events[1:]
            if not self.events:
                self.go_to(self.cursor)

    def draw(self):
        self.screen.fill("darkgreen")
        for place in self.slots:
            pygame.draw.rect(self.screen, "seagreen", Rect(self.spot(place), SIZE), 2, 6)
            self.write({"cell": "cell", "completed": "runs"}.get(place.zone, ""), place, "seagreen")
        for card, _, _, at in self.layout():
            self.draw_card(card, at)
        if waiting := self.cursor.state.view().reserve.count(None):
            self.write(str(waiting), Place("reserve"), "white")
        if runs := len(self.cursor.state.completed):
            self.write(str(runs), Place("completed"), "black")
        for row, card in enumerate(self.hand):
            self.draw_card(card, self.hand_at + Vector2(0, 22 * row))
        message = self.font.render(self.message, True, "white", "darkgreen")
        self.screen.blit(message, (10, HEIGHT - 30))

    def write(self, words, place, ink):
        label = self.font.render(words, True, ink)
        self.screen.blit(label, label.get_rect(center=self.spot(place) + SIZE / 2))

    def draw_card(self, card, at):
        pygame.draw.rect(self.screen, "white" if card else "royalblue4", Rect(at, SIZE), 0, 6)
        pygame.draw.rect(self.screen, "gray30", Rect(at, SIZE), 1, 6)
        if card:
            ink = "red3" if card.suit.is_red else "black"
            label = self.font.render(card.rank.symbol + card.suit.symbol, True, ink)
            self.screen.blit(label, at + Vector2(5, 0))


def main(number="5", rules="scorpion"):
    pygame.init()
    pygame.display.set_caption("Scorpion")
    app, clock = App(Game.new(int(number), rules)), pygame.time.Clock()
    while True:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                return
            app.handle(event)
        app.animate(clock.tick(60) / 1000)
        app.draw()
        pygame.display.flip()


if __name__ == "__main__":
    main(*sys.argv[1:])
