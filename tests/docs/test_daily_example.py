"""The daily-deal example, played in headless Chromium against a server on 127.0.0.1."""

import functools
import os
import random
import re
import runpy
import shutil
import socket
import threading
from datetime import UTC, date, datetime

import pytest
from support import ROOT, position

from scorpion import Cursor, DealReserve, Game, Status, coach, deal, solver

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
if os.environ.get("SCORPION_REQUIRE_BROWSER"):
    assert CHROMIUM, "Chromium is not on PATH"
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")]

DAY = date(2025, 3, 1)
DEVICES = {
    "desktop": {"viewport": {"width": 1280, "height": 720}},
    "phone": {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True},
    "sideways": {"viewport": {"width": 844, "height": 340}, "has_touch": True, "is_mobile": True},
}
# A point near the top of a card, which the cards over it leave free.
STRIP = """selector => {
    const card = [...document.querySelectorAll(selector)].at(-1);
    card.scrollIntoView({block: "nearest"});
    const box = card.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 12];
}"""
IDLE = """() => new Promise(function check(done) {
    document.querySelector("main:not([aria-busy]) svg") ? done() : setTimeout(check, 2, done);
})"""
IN_SIGHT = """selector => {
    const box = document.querySelector(selector).getBoundingClientRect();
    return box.height > 0 && box.top >= 0 && box.bottom <= innerHeight;
}"""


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

    def __init__(self, site, page, touch):
        self.site, self.page, self.touch = site, page, touch
        self.level, self.responses, self.errors = "easy", [], []
        page.on("response", lambda response: self.responses.append(response))
        page.on("pageerror", lambda error: self.errors.append(error))

    def open(self):
        self.level = "easy"
        self.page.goto(f"{self.site['url']}/?day={DAY}")
        self.check()

    @property
    def history(self):
        return next(h for key, h in self.site["games"].items() if key[2] == self.level)

    @property
    def cursor(self):
        return self.history[-1]

    @property
    def notice(self):
        return self.page.get_attribute("#notice", "class"), self.page.text_content("#notice")

    @property
    def focus(self):
        return self.page.evaluate("document.activeElement.ariaLabel")

    def check(self):
        self.page.evaluate(IDLE)
        while self.responses:
            response = self.responses.pop()
            assert response.url.startswith(self.site["url"])
            if response.request.method == "POST":
                data = response.json()
                # A refusal may name the card that is needed, which follows from the rules.
                data["notice"] = re.sub(r"it needs the \S+", "", data["notice"][1])
                assert secrets_in(f"{response.headers} {data}", self.cursor.state) == []
        assert self.errors == []

    def tap(self, selector):
        x, y = self.page.evaluate(STRIP, selector)
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(x, y)

    def press(self, selector):
        self.tap(selector)
        self.check()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.check()

    def drag(self, card, selector):
        self.page.mouse.move(*self.page.evaluate(STRIP, f'[data-card="{card}"]'))
        self.page.mouse.down()
        self.page.mouse.move(*self.page.evaluate(STRIP, selector))
        self.page.mouse.up()
        self.check()

    def play(self, move):
        self.press(piece(move))
        if self.notice[1].startswith("Choose an empty column"):
            self.press(column(move.column))

    def set_up(self, state):
        self.history[:] = [Cursor(Game(state))]
        self.page.reload()
        self.check()

    def shows_the_game(self):
        shown = "[...board.querySelectorAll('[data-card]')].map(c => c.dataset.card)"
        columns = self.cursor.state.columns
        return self.page.evaluate(shown) == [str(card) for c in columns for card in c.up]

    def sees(self, selector):
        return self.page.evaluate(IN_SIGHT, selector)


def piece(move):
    return "[data-zone=reserve]" if isinstance(move, DealReserve) else f'[data-card="{move.card}"]'


def column(index):
    return f'[data-zone=column][data-index="{index}"]'


def secrets_in(text, state):
    """Find hidden cards, and any number long enough to be the deal's, in decimal or hex."""
    hidden = state.view().unseen
    names = [name for card in hidden for name in (str(card), card.name, card.symbol)]
    text = re.sub(r' d=\\?"[^"]*"', "", text)  # The outline of a suit has pieces like "5C".
    return re.findall("|".join([r"[0-9a-f]{40,}", *(rf"\b{name}(?!\w)" for name in names)]), text)


def way_to_a_dead_end(start):
    """Give the shortest of some random games that end in one."""
    ways = []
    for seed in range(15):
        state, way, chance = start, [], random.Random(seed)
        while len(way) < min(map(len, ways), default=21) - 1 and state.legal_moves():
            way.append(chance.choice(state.legal_moves()))
            state = state.play(way[-1])
            if coach.dead_end(state.view()):
                ways.append(way)
                break
    return min(ways, key=len)


@pytest.fixture(scope="module")
def player_on(site, browser):
    """Keep a tab for each device, as opening one takes longer than most of these tests."""

    @functools.cache
    def player_on(device):
        context = browser.new_context(**DEVICES[device], reduced_motion="reduce")
        context.add_init_script("localStorage.knowsRules = true")
        return Player(site, context.new_page(), device != "desktop")

    return player_on


@pytest.fixture
def player(request, site, player_on):
    site["games"].clear()
    player = player_on(getattr(request, "param", "desktop"))
    player.open()
    yield player
    player.page.unroute_all()
    player.responses.clear()


def on(*devices):
    return pytest.mark.parametrize("player", devices, indirect=True)


def test_the_check_for_secrets_finds_them(site):
    game = site["deal_of"](DAY, "easy")
    assert len(secrets_in(str(game.final.to_dict()), game.final)) == 15
    assert secrets_in(str(game.deal_number), game.final) == [str(game.deal_number)]


def test_the_deal_takes_256_bits_from_the_secret(site):
    numbers = {s["deal_of"](DAY, "easy").deal_number for s in (site, load("another secret"))}
    assert len(numbers) == 2
    assert min(numbers).bit_length() > 240


@on("phone")
def test_taps_win_the_game(player):
    for move in solver.solve(player.cursor.state).moves:
        player.play(move)
    assert player.cursor.state.status is Status.WON
    assert player.notice == ("won", f"You won in {player.cursor.ply} moves!")
    assert player.page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    ) == [375, 667]


def test_a_newcomer_is_told_the_rules_once_and_can_ask_again(site, browser):
    player = Player(site, browser.new_page(), touch=False)
    site["games"].clear()
    player.open()
    assert player.cursor.state.rules.describe() in player.page.inner_text("dialog[open]")
    player.keys("Tab", "Enter")
    assert player.page.is_hidden("dialog")
    player.open()
    assert (player.page.is_hidden("dialog"), "King to Ace" in player.notice[1]) == (True, True)
    player.press("#explain")
    assert player.page.is_visible("dialog")
    player.page.close()


def test_a_hint_is_dragged_and_undone(player):
    start = player.cursor.state
    move = coach.suggest(start.view()).move
    player.press("#hint")
    assert player.notice[1].startswith(f"Move the {move.card.symbol} to column {move.column + 1}")
    player.drag(move.card, column(move.column))
    assert player.cursor.state == start.play(move)
    player.press("#undo")
    assert (player.cursor.state, player.shows_the_game()) == (start, True)


def test_each_refusal_gives_the_true_reason(player):
    player.set_up(deal(5))
    player.press("[data-card='7H']")
    assert player.notice[1].startswith("7♥ has nowhere to go; it needs the 8♥")
    player.drag("7H", column(1))
    assert player.notice == ("refused", "7♥ cannot go on 6♦; it needs the 8♥")
    player.drag("7H", "[data-zone=completed]")
    assert "they leave by themselves" in player.notice[1]
    player.press(column(0) + "[data-down][data-depth='7']")
    assert player.notice[1].startswith("A face-down card turns up when")
    player.press("#undo")
    assert player.notice == ("refused", "There is no move to undo")
    assert (player.cursor.ply, player.shows_the_game()) == (0, True)


@on("sideways")
def test_a_dead_end_is_short_and_stays_until_it_is_undone(player):
    way = way_to_a_dead_end(player.cursor.state)
    for move in way:
        assert player.page.is_hidden("#stuck")
        player.play(move)
    state, words = player.cursor.state, player.page.inner_text("#why")
    first = coach.dead_end(state.view()).parts[0]
    assert words == f"Dead end: {first.translate(card=lambda card: card.symbol)}."
    stuck = next(card for c in state.columns for card in c.up if not state.moves_for(card))
    player.press(f'[data-card="{stuck}"]')
    assert (player.notice[0], player.page.inner_text("#why")) == ("refused", words)
    assert all(map(player.sees, ["#why", "#escape", "#notice", "#undo"]))
    player.press("#escape")
    assert (player.cursor.ply, player.page.is_hidden("#stuck")) == (len(way) - 1, True)


@on("sideways")
def test_a_long_deadlock_is_cut_to_one_sentence(player):
    player.set_up(deal(13))
    assert len(coach.dead_end(deal(13).view()).parts) > 1
    assert re.fullmatch(r"Dead end: the \w+[♣♦♥♠] [^;.]+\.", player.page.inner_text("#why"))
    assert all(map(player.sees, ["#why", "#escape", "#undo"]))


def test_the_keyboard_alone_plays(player):
    player.set_up(deal(5))
    player.keys(*["Tab"] * 4)
    assert player.focus == "reserve, face down"
    player.keys("ArrowRight", *["ArrowUp"] * 3)
    assert player.focus == "five of hearts, column 1, under 3 cards"
    player.keys("Enter")
    assert player.focus == "five of hearts, column 3, under 3 cards"
    assert player.page.get_by_role("button", name="three of clubs, column 1").count() == 1
    player.keys("Tab", "Enter")
    assert player.cursor.ply == 0
    player.page.dispatch_event("[data-card=JC]", "click")  # As a screen reader presses it.
    player.check()
    assert player.cursor.ply == 1
    player.keys("Enter")  # Undo still has the focus.
    player.keys("Tab", "Enter")  # A hint leaves the board's stop on its card.
    player.keys("Shift+Tab", "Shift+Tab", " ")
    assert player.cursor.state == deal(5).play(coach.suggest(deal(5).view()).move)


@on("phone", "desktop")
def test_a_king_chooses_among_empty_columns(player):
    player.set_up(position("AH KH..2H"))
    if player.touch:
        player.press("[data-card=KH]")
        assert player.notice == ("hint", "Choose an empty column for the K♥")
        player.press(column(3))
    else:
        player.page.focus("[data-card=KH]")
        player.keys("Enter")
        assert player.focus == "column 2, empty"
        player.keys("ArrowRight", "ArrowRight", "Enter")
    assert list(map(str, player.cursor.played.moves)) == ["KH>4"]


def test_reload_and_back_show_the_game_that_the_address_names(player):
    page, move = player.page, player.cursor.state.legal_moves()[0]
    player.play(move)
    player.level = "medium"
    for go in (lambda: page.click("#medium"), page.reload):
        with page.expect_navigation():
            go()
        player.check()
        assert page.url.endswith(f"/?day={DAY}&level=medium")
        assert (page.inner_text("[aria-current]"), player.shows_the_game()) == ("Medium", True)
    player.level = "easy"
    page.go_back()
    player.check()
    assert (page.inner_text("[aria-current]"), player.shows_the_game()) == ("Easy", True)
    assert page.inner_text("#progress").endswith("1 move")


def test_a_move_on_an_old_board_is_refused(player):
    player.set_up(deal(5))
    other = Player(player.site, player.page.context.new_page(), touch=False)
    other.open()
    other.press("[data-card='5H']")
    other.page.close()
    player.press("[data-zone=reserve]")
    assert "out of date" in player.notice[1]
    assert (player.cursor.ply, player.shows_the_game()) == (1, True)


def test_a_lost_answer_does_not_send_the_next_move_to_an_unseen_board(player):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    player.set_up(deal(5))
    player.page.route("**/*", lose_the_answer, times=1)
    player.press("[data-card='5H']")
    assert "did not answer" in player.notice[1]
    player.press("[data-zone=reserve]")
    assert "out of date" in player.notice[1]
    assert (player.cursor.ply, player.shows_the_game()) == (1, True)


def test_clicks_during_a_request_wait_their_turn_and_a_restart_can_be_undone(player):
    player.set_up(deal(5))
    with player.site["lock"]:  # No answer comes until both cards have been clicked.
        player.tap("[data-card='5H']")
        player.tap("[data-card='JC']")
    player.check()
    played = player.cursor.played
    assert list(map(str, played.moves)) == ["5H>3", "JC>5"]
    player.press("#restart")
    assert (player.cursor.ply, "Undo returns" in player.notice[1]) == (0, True)
    player.press("#undo")
    assert (player.cursor.played, player.shows_the_game()) == (played, True)


@on("sideways")
def test_a_long_column_keeps_its_size_and_a_hint_scrolls_into_view(player):
    player.set_up(position("AC KS..2S KD..2D AH", "KH..2H", "KC..2C", "AS", "AD"))
    assert player.page.locator("[data-card=AH]").bounding_box()["width"] > 50
    move = coach.suggest(player.cursor.state.view()).move
    player.page.evaluate("board.scrollTop = 0")
    if player.sees(f"{piece(move)} text"):
        player.page.evaluate("board.scrollTop = board.scrollHeight")
    assert not player.sees(f"{piece(move)} text")
    player.press("#hint")
    assert player.sees(f"{piece(move)} text")


@pytest.mark.parametrize(
    ("query", "words"),
    [
        *[(f"day={day}", "year-month-day, such as 2") for day in ("banana", "12/25/2026", "0")],
        ("day=9999-01-01", "not been dealt"),
        ("level=<b>", "easy, medium and hard"),
    ],
)
def test_a_bad_address_says_what_is_wanted_and_links_to_today(site, player_on, query, words):
    player = player_on("desktop")
    assert player.page.goto(f"{site['url']}/?{query}").status in (400, 404)
    assert words in player.page.inner_text("body")
    assert player.page.get_by_role("link", name="today").get_attribute("href") == "/"


def test_the_plain_address_leads_to_today(site, player_on):
    before = datetime.now(UTC).date()
    address = player_on("desktop").page.request.get(site["url"]).url
    days = before, datetime.now(UTC).date()
    assert address in [f"{site['url']}/?day={day}&level=easy" for day in days]
