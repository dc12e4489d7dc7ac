"""The daily-deal example, played in headless Chromium against a server on 127.0.0.1."""

import os
import random
import re
import runpy
import shutil
import socket
import threading
from datetime import date

import pytest
from support import ROOT

from scorpion import DECK, DealReserve, IllegalMoveError, Status, coach, solver

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
if os.environ.get("SCORPION_REQUIRE_BROWSER"):
    assert CHROMIUM, "Chromium is not on PATH"
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")

DAY = date(2025, 3, 1)
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}
# A point near the top of a card, which the cards over it leave free.
STRIP = """selector => {
    const card = [...document.querySelectorAll(selector)].at(-1);
    card.scrollIntoView({block: "nearest"});
    const box = card.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 8];
}"""
IDLE = """() => new Promise(function check(done) {
    document.querySelector("[aria-busy]") ? setTimeout(check, 2, done) : done();
})"""


def load(secret):
    pytest.importorskip("fastapi")
    pytest.importorskip("uvicorn")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DAILY_SECRET", secret)
        return runpy.run_path(str(ROOT / "docs" / "examples" / "daily" / "server.py"))


@pytest.fixture(scope="module")
def site():
    site = load("a secret for the tests")
    uvicorn = site["uvicorn"]
    server = uvicorn.Server(uvicorn.Config(site["app"], log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield site | {"url": f"http://127.0.0.1:{listener.getsockname()[1]}"}
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def browser():
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        # Each tap redraws the board, which is slow on an emulated GPU.
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])


class Player:
    """Works the page, and checks each response against the cards that are hidden just then."""

    def __init__(self, site, browser, device):
        site["games"].clear()
        self.site, self.level, self.touch = site, "easy", device is PHONE
        self.responses, self.errors = [], []
        self.page = browser.new_page(**device, reduced_motion="reduce")
        self.page.on("response", lambda response: self.responses.append(response))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.goto(f"{site['url']}/?day={DAY}")
        self.check()

    @property
    def cursor(self):
        return next(c for key, c in self.site["games"].items() if key[2] == self.level)

    @property
    def notice(self):
        return self.page.get_attribute("#notice", "class"), self.page.inner_text("#notice").lower()

    def check(self):
        self.page.evaluate(IDLE)
        assert self.responses
        while self.responses:
            response = self.responses.pop()
            assert response.url.startswith(self.site["url"])
            text = str(response.headers)
            if response.status == 400:
                # A refusal names the card that is needed, so it must be the view's, word for word.
                with pytest.raises(IllegalMoveError) as refusal:
                    self.cursor.state.view().check_move(response.request.post_data_json["card"])
                cards = [str(card) for card in refusal.value.cards]
                assert response.json() == {"detail": str(refusal.value), "cards": cards}
            else:
                text += response.text()
            assert secrets_in(text, self.cursor.state) == []
        assert self.errors == []

    def press(self, selector):
        x, y = self.page.evaluate(STRIP, selector)
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(x, y)
        self.check()

    def drag(self, card, column):
        self.page.mouse.move(*self.page.evaluate(STRIP, f'[data-card="{card}"]'))
        self.page.mouse.down()
        self.page.mouse.move(
            *self.page.evaluate(STRIP, f'[data-zone=column][data-index="{column}"]')
        )
        self.page.mouse.up()
        self.check()

    def play(self, move):
        dealt = isinstance(move, DealReserve)
        self.press("[data-zone=reserve]" if dealt else f'[data-card="{move.card}"]')

    def shown(self):
        return set(
            self.page.evaluate(
                "[...board.querySelectorAll('[data-card]')].map(c => c.dataset.card)"
            )
        )


def secrets_in(text, state):
    """Find hidden cards, and any number long enough to be the deal's, in decimal or hex."""
    hidden = state.view().unseen
    names = [name for card in hidden for name in (str(card), card.name)]
    text = re.sub(r' d=\\?"[^"]*"', "", text)  # The outline of a suit has pieces like "5C".
    return re.findall("|".join([r"[0-9a-f]{40,}", *(rf"\b{name}\b" for name in names)]), text)


def way_to_a_dead_end(start):
    """Give the shortest of some random games that end in one."""
    ways = []
    for seed in range(15):
        state, way, chance = start, [], random.Random(seed)
        while len(way) < 20 and state.legal_moves():
            way.append(chance.choice(state.legal_moves()))
            state = state.play(way[-1])
            if coach.dead_end(state.view()):
                ways.append(way)
                break
    return min(ways, key=len)


@pytest.fixture
def player(request, site, browser):
    player = Player(site, browser, request.param)
    yield player
    player.page.close()


def test_the_check_for_secrets_finds_them(site):
    game = site["deal_of"](DAY, "easy")
    assert len(secrets_in(str(game.final.to_dict()), game.final)) == 15
    assert secrets_in(str(game.deal_number), game.final) == [str(game.deal_number)]


def test_the_deal_takes_256_bits_from_the_secret(site):
    numbers = {s["deal_of"](DAY, "easy").deal_number for s in (site, load("another secret"))}
    assert len(numbers) == 2
    assert min(numbers).bit_length() > 240


@pytest.mark.parametrize("player", [PHONE], ids=["phone"], indirect=True)
def test_taps_win_the_game(player):
    state = player.cursor.state
    # A tap takes a king to the first empty column, so only the cards of the solution count.
    for move in solver.solve(state).moves:
        player.play(move)
    assert player.cursor.state.status is Status.WON
    assert player.notice == ("won", f"you won in {player.cursor.ply} moves!")
    assert player.page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    ) == [375, 667]


@pytest.mark.parametrize("player", [DESKTOP], ids=["desktop"], indirect=True)
def test_hint_drag_undo_refusal_difficulty_and_dead_end(player):
    start, opening = player.cursor.state, player.shown()
    advice = coach.suggest(start.view())
    player.press("#hint")
    assert player.notice == ("hint", f"hint: this move {advice.reason}".lower())
    player.drag(advice.move.card, advice.move.column)
    assert player.cursor.state == start.play(advice.move)
    player.press("#undo")
    assert (player.cursor.state, player.shown()) == (start, opening)

    stuck = next(card for card in DECK if str(card) in opening and not start.moves_for(card))
    player.press(f'[data-card="{stuck}"]')
    kind, words = player.notice
    assert (kind, str(stuck).lower() in words, player.cursor.ply) == ("refused", True, 0)

    player.level = "hard"
    player.page.select_option("#level", "hard")
    player.check()
    assert coach.grade(player.cursor.state).level is coach.Level.HARD
    assert player.shown() == {str(c) for column in player.cursor.state.columns for c in column.up}

    opening = player.shown()
    for move in way_to_a_dead_end(player.cursor.state):
        assert player.notice[0] != "dead-end"
        player.play(move)
    reason = coach.dead_end(player.cursor.state.view())
    assert player.notice == ("dead-end", f"dead end: {reason}".lower())
    player.press("#restart")
    assert (player.notice[0], player.shown()) == ("", opening)

    assert player.page.request.get(f"{player.site['url']}/9999-01-01/easy/board").status == 404
