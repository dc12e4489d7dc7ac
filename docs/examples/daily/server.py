"""A daily deal in the browser. Run this file, and open http://127.0.0.1:8000."""

import bisect
import functools
import hashlib
import hmac
import json
import os
import secrets
import sqlite3
import threading
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from operator import attrgetter
from pathlib import Path
from typing import Any, Literal

import uvicorn
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse
from pydantic import BaseModel

from scorpion import (
    Cursor,
    DealReserve,
    Game,
    IllegalMoveError,
    Move,
    Place,
    ScorpionError,
    Status,
    Zone,
    bots,
    coach,
    render,
    solver,
)

DATABASE = Path(os.environ.get("DAILY_DATABASE") or "daily.sqlite3")
MAX_GAMES, MAX_ATTEMPTS, MAX_MOVES = 10_000, 10, 500
COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
SYMBOL = attrgetter("symbol")  # Sentences name a card as it is drawn.
NO_GAME = """<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
<title>Daily Scorpion</title><p>{} <a href="/">Play today's game</a>.</p></html>"""

app = FastAPI(openapi_url=None)
lock = threading.Lock()  # Requests use the database one at a time.

DATABASE.touch(mode=0o600)  # It holds the secret and the hidden cards.
database = sqlite3.connect(DATABASE, check_same_thread=False)
with database:
    database.execute("CREATE TABLE IF NOT EXISTS games (name TEXT PRIMARY KEY, data TEXT)")
    database.execute("CREATE TABLE IF NOT EXISTS secret (id INTEGER PRIMARY KEY, value TEXT)")
    database.execute("INSERT OR IGNORE INTO secret VALUES (1, ?)", [secrets.token_hex(32)])
[SECRET] = database.execute("SELECT value FROM secret").fetchone()
SECRET = os.environ.get("DAILY_SECRET") or SECRET


@dataclass
class Progress:
    """What one player has done with one deal."""

    attempts: list[Game]  # A restart adds one, so that undo can take it back.
    losing: list[str] = field(default_factory=list)  # The steps that are known to lose.

    @property
    def game(self) -> Game:
        return self.attempts[-1]

    @game.setter
    def game(self, game: Game) -> None:
        self.attempts[-1] = game


def load(name: str) -> Progress | None:
    if not (row := database.execute("SELECT data FROM games WHERE name = ?", [name]).fetchone()):
        return None
    attempts, losing = json.loads(row[0])
    return Progress([Game.from_dict(game) for game in attempts], losing)


def save(name: str, progress: Progress) -> None:
    attempts = [game.to_dict() for game in progress.attempts]
    data = json.dumps([attempts, progress.losing[-MAX_MOVES:]])
    with database:  # REPLACE gives the highest rowid, so the games that were played last stay.
        database.execute("REPLACE INTO games VALUES (?, ?)", [name, data])
        oldest = "SELECT rowid FROM games ORDER BY rowid DESC LIMIT -1 OFFSET ?"
        database.execute(f"DELETE FROM games WHERE rowid IN ({oldest})", [MAX_GAMES])


class Action(BaseModel):
    do: Literal["look", "hint", "move", "deal", "undo", "escape", "restart"]
    seen: str = ""  # The version of the board that the player acted on.
    card: str | None = None
    to: tuple[Zone, int] | None = None


@functools.lru_cache(maxsize=1000)
def deal_of(day: date, level: str) -> Game:
    # The face-up cards would give away a small number, or one made from the date alone.
    digest = hmac.digest(SECRET.encode(), f"{day} {level}".encode(), "sha256")
    return Game.new(next(coach.deals(level, start=int.from_bytes(digest))))


def read_address(day: str, level: str) -> tuple[date, str]:
    today = datetime.now(UTC).date()
    try:
        when = date.fromisoformat(day) if day else today
    except ValueError:
        raise HTTPException(400, f"Write a day as year-month-day, such as {today}.") from None
    if when > today:
        raise HTTPException(404, "That day has not been dealt yet.")
    if level not in ("easy", "medium", "hard"):
        raise HTTPException(400, "The levels are easy, medium and hard.")
    return when, level


@app.exception_handler(HTTPException)
def no_game(request: Request, error: HTTPException) -> Response:
    return HTMLResponse(NO_GAME.format(error.detail), error.status_code)


@app.get("/")
def page(request: Request, day: str = "", level: str = "easy") -> Response:
    query = "day={}&level={}".format(*read_address(day, level))
    if request.url.query != query:  # The address names the game, even after midnight.
        return RedirectResponse(f"/?{query}")
    return FileResponse(Path(__file__).with_name("page.html"))


@app.post("/")
def play(day: str, level: str, action: Action, request: Request, response: Response) -> Any:
    player = request.cookies.get("player") or secrets.token_urlsafe()
    response.set_cookie("player", player, COOKIE_SECONDS, httponly=True, samesite="strict")
    when, level = read_address(day, level)
    name, start = f"{player} {when} {level}", deal_of(when, level)
    with lock:
        progress = load(name) or Progress([start])
        before = version(progress)
        if action.do != "look" and action.seen != before:
            response.status_code = 409
            return screen(progress, "refused", "that board was out of date, so here is your game")
        try:
            answer = act(progress, action)
        except IllegalMoveError as error:
            words = error.translate(card=SYMBOL)
            return screen(progress, "refused", words, marked=error.cards)
        except ScorpionError as error:
            return screen(progress, "refused", str(error))
        if version(progress) != before:  # A visitor who only looks takes no room.
            save(name, progress)
        return answer


def act(progress: Progress, action: Action) -> dict[str, Any]:
    game = progress.game
    view = game.final.view()
    match action.do:
        case "hint":
            return hint(progress)
        case "move" | "deal" if len(game.moves) >= MAX_MOVES:
            raise ScorpionError(f"a game is limited to {MAX_MOVES} moves; undo or restart")
        case "move" if not action.card:
            raise ScorpionError("choose a King first, and then an empty column for it")
        case "move" if action.to and (found := view.locate(action.card)):
            progress.game = game.play(view.move_from_drag(*found[0], Place(*action.to)))
        case "move" if len(moves := view.moves_for(action.card)) > 1:
            words = f"choose an empty column for the {moves[0].card.symbol}"
            places = [Place(Zone.COLUMN, move.column) for move in moves]
            return screen(progress, "hint", words, places) | {"choosing": action.card}
        case "move" | "deal":  # The view plays a card's only move, or says why it has none.
            progress.game = game.play(view.check_move(action.card or "deal"))
        case "restart" if game.moves:
            progress.attempts = [*progress.attempts, Cursor(game, 0).played][-MAX_ATTEMPTS:]
            return screen(progress, "", "back at the start; Undo returns to where you were")
        case "undo" if not game.moves and len(progress.attempts) > 1:
            progress.attempts.pop()
        case "undo":
            progress.game = game.undo()
        case "escape" if game.moves and coach.dead_end(view):
            return escape(progress)
    return screen(progress, "", "build each suit down from King to Ace; tap a card to move it")


def escape(progress: Progress) -> dict[str, Any]:
    """Go back to the last position that can be won, which may be long before the dead end."""
    game = progress.game

    @functools.cache
    def verdict(ply: int) -> solver.Verdict:
        return solver.solve(Cursor(game, ply).state, max_seconds=2).verdict

    # The day's deal can be won, and a game that is lost stays lost.
    plies = range(1, len(game.moves))
    ply = bisect.bisect(plies, False, key=lambda ply: verdict(ply) is not solver.Verdict.WINNABLE)
    progress.game, move = Cursor(game, ply).played, game.moves[ply]
    if verdict(ply + 1) is not solver.Verdict.UNWINNABLE:
        return screen(progress, "", "this can still be won")
    progress.losing.append(step(progress.game, move))
    return screen(progress, "", f"this can still be won, but not if you {instruction(move)}")


def hint(progress: Progress) -> dict[str, Any]:
    """Advise from the view alone, leaving out the moves that the player has seen lose."""
    game, view = progress.game, progress.game.final.view()
    # The coach does not know which moves lost, so it would lead back to them, round and round.
    visits = Counter(state.symmetric_key for state in game.states() if progress.losing)
    steps = {move: step(game, move) for move in view.legal_moves()}
    repeats = {move: visits[key] for move, key in steps.items() if key not in progress.losing}
    advice = coach.suggest(view)
    if not repeats or (not advice and coach.dead_end(view)):
        return screen(progress, "hint", "this game is lost; undo or restart")
    if advice and repeats.get(advice.move) == min(repeats.values()):
        move, why = advice.move, f": that {advice.reason.translate(card=SYMBOL)}"
    else:
        others = [other.move for other in bots.hints(view) if other.move in repeats]
        move, why = min(others, key=repeats.get), ": that is the best move that is left to try"
    if isinstance(move, DealReserve):
        return screen(progress, "hint", instruction(move), [Place(Zone.RESERVE)], move)
    return screen(progress, "hint", instruction(move) + why, [move.card], move)


def instruction(move: Move) -> str:
    if isinstance(move, DealReserve):
        return "deal the reserve"
    return f"move the {move.card.symbol} to column {move.column + 1}"


def step(game: Game, move: Move) -> str:
    """Name a move by the position that it leads to, in which one empty column is like another."""
    return game.final.play(move).symmetric_key


def version(progress: Progress) -> str:
    shown = len(progress.attempts), len(progress.game.moves), str(progress.game.final.view())
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


def screen(progress: Progress, kind: str, words: str, marked=(), arrow=None) -> dict[str, Any]:
    """Tell the browser what to show. It all comes from the view, which has no hidden card."""
    cursor = Cursor(progress.game)
    if cursor.can_undo:
        cursor = cursor.undo().redo()  # This gives it the last move's events.
    view = cursor.state.view()
    dead_end = (proof := coach.dead_end(view)) and proof.parts[0]
    marked = marked or (dead_end.cards if dead_end else ())
    if view.status is Status.WON:
        kind, words = "won", f"you won in {cursor.ply} moves!"
    return {
        "board": render.svg(
            view, last_move=cursor.events, marked=marked, arrow=arrow, focusable=True
        ),
        "version": version(progress),
        "moves": cursor.ply,
        "rules": view.rules.describe(),
        "notice": [kind, words[0].upper() + words[1:]],
        "dead_end": dead_end and f"Dead end: {dead_end.translate(card=SYMBOL)}.",
    }


if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=int(os.environ.get("PORT", "8000")))
