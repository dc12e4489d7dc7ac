"""Scorpion with drag and drop: python pygame_scorpion.py [DEAL] [RULES]

Needs pygame-ce. Click the reserve to deal it; U undoes and R redoes.
"""

import sys

import pygame
from pygame import Rect, Vector2

from scorpion import Cursor, Game, IllegalMoveError, Place

SIZE, PITCH, TOP, HEIGHT = Vector2(70, 96), 80, 130, 760
SPEED = 3000  # pixels a second


def spot(state, place, row=0):
    """Where the card in some row of a place lies. Long columns close up to fit."""
    if place.zone == "reserve":
        return Vector2(10 + 56 * place.index, 10)
    if place.zone == "completed":
        return Vector2(10 + PITCH * (max(len(state.columns), 7) - 4 + place.index), 10)
    column = state.columns[place.index]
    step = min(28, (HEIGHT - TOP - 140) / max(1, len(column.down + column.up)))
    return Vector2(10 + PITCH * place.index, TOP + step * row)


def layout(view):
    """Yield (card, place, depth, position) from the back; a face-down card is None."""
    piles = [(Place("reserve", i), [card]) for i, card in enumerate(view.reserve)]
    piles += [(Place("completed", i), run[:1]) for i, run in enumerate(view.completed)]
    piles += [(Place("column", i), c.down + c.up) for i, c in enumerate(view.columns)]
    for place, cards in piles:
        for row, card in enumerate(cards):
            yield card, place, len(cards) - row, spot(view, place, row)


class App:
    def __init__(self, game):
        self.screen = pygame.display.set_mode(
            (10 + PITCH * max(len(game.rules.columns), 7), HEIGHT)
        )
        self.font = pygame.font.SysFont("dejavusans,segoeuisymbol,applesymbols,arial", 17)
        self.cursor = Cursor(game)
        self.message = "Drag a card, or click the reserve. U: undo, R: redo."
        self.drag = None  # (place, depth)
        self.lifted = {}  # Where cards are drawn while they are held or in flight.
        self.events = []  # What the last move has yet to show.

    @property
    def view(self):
        return self.cursor.state.view()

    def handle(self, event):
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == 1:
            self.pick_up(event.pos)
        elif event.type == pygame.MOUSEMOTION and self.drag:
            self.lifted = {card: at + event.rel for card, at in self.lifted.items()}
        elif event.type == pygame.MOUSEBUTTONUP and event.button == 1 and self.drag:
            self.drop(event.pos)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_u and self.cursor.can_undo:
            self.go_to(self.cursor.undo())
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_r and self.cursor.can_redo:
            self.go_to(self.cursor.redo())

    def go_to(self, cursor, events=()):
        self.cursor, self.drag, self.lifted, self.events = cursor, None, {}, list(events)
        self.message = f"Score {cursor.state.score}, {cursor.state.status}"

    def pick_up(self, mouse):
        cards = list(layout(self.view))
        hits = [(p, d) for _, p, d, at in cards if Rect(at, SIZE).collidepoint(mouse)]
        if hits:
            self.go_to(self.cursor)
            self.drag = place, depth = hits[-1]
            self.lifted = {c: at for c, p, d, at in cards if c and p == place and d <= depth}

    def drop(self, mouse):
        state, (source, depth) = self.cursor.state, self.drag
        on_runs = mouse[1] < TOP and source.zone == "column"
        target = Place("completed") if on_runs else Place("column", max(0, mouse[0] - 5) // PITCH)
        try:
            move = state.move_from_drag(source, depth, target)
        except IllegalMoveError as error:
            self.go_to(self.cursor)
            self.message = str(error)
            return
        drawn = {card: at for card, _, _, at in layout(self.view)} | self.lifted
        self.go_to(*self.cursor.step(move))
        for event in reversed(self.events):
            for card in event.cards:
                self.lifted[card] = drawn.get(card, spot(state, event.source))
            if event.kind == "turned-up":
                del self.lifted[event.cards[0]]

    def animate(self, seconds):
        """Fly the cards of the first waiting event home."""
        if not self.events:
            return
        event, homes = self.events[0], {card: at for card, _, _, at in layout(self.view)}
        for card in self.lifted.keys() & event.cards:
            home = homes.get(card, spot(self.view, event.target))
            self.lifted[card] = self.lifted[card].move_towards(home, SPEED * seconds)
            if self.lifted[card] == home:
                del self.lifted[card]
        if self.lifted.keys().isdisjoint(event.cards):
            self.events.pop(0)

    def draw(self):
        view = self.view
        self.screen.fill("darkgreen")
        for index in range(len(view.columns)):
            slot = Rect(spot(view, Place("column", index)), SIZE)
            pygame.draw.rect(self.screen, "seagreen", slot, 2, 6)
        still_down = {event.cards[0] for event in self.events if event.kind == "turned-up"}
        for card, _, _, at in layout(view):
            if card not in self.lifted:
                self.draw_card(None if card in still_down else card, at)
        for card, at in sorted(self.lifted.items(), key=lambda item: item[1].y):
            self.draw_card(card, at)
        self.screen.blit(self.font.render(self.message, True, "white"), (10, HEIGHT - 30))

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
