"""A daily deal in the browser. Run this file, and open http://127.0.0.1:8000."""

import functools
import hashlib
import hmac
import os
import secrets
import threading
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
    Game,
    IllegalMoveError,
    Place,
    ScorpionError,
    Status,
    Zone,
    coach,
    render,
)

# Set DAILY_SECRET to a long random text to keep the day's deals when the server restarts.
SECRET = os.environ.get("DAILY_SECRET") or secrets.token_hex(32)
SYMBOL = attrgetter("symbol")  # Sentences name a card as it is drawn.
NO_GAME = """<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">
<title>Daily Scorpion</title><p>{} <a href="/">Play today's game</a>.</p></html>"""

app = FastAPI(openapi_url=None)
# Each game is the list of what its player has been shown, so that undo takes back a restart too.
games: dict[tuple[str, date, str], list[Cursor]] = {}
lock = threading.Lock()


class Action(BaseModel):
    do: Literal["look", "hint", "move", "deal", "undo", "escape", "restart"]
    seen: str = ""  # The version of the board that the player acted on.
    card: str | None = None
    to: tuple[Zone, int] | None = None


@functools.cache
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
    response.set_cookie("player", player, httponly=True, samesite="strict")
    address = read_address(day, level)
    start = Cursor(deal_of(*address))
    with lock:
        history = games.setdefault((player, *address), [start])
        if action.do != "look" and action.seen != version(history):
            response.status_code = 409
            return screen(history, "refused", "that board was out of date, so here is your game")
        try:
            return act(history, action)
        except IllegalMoveError as error:
            return screen(history, "refused", error.translate(card=SYMBOL), marked=error.cards)
        except ScorpionError as error:
            return screen(history, "refused", str(error))


def act(history: list[Cursor], action: Action) -> dict[str, Any]:
    cursor = history[-1]
    view = cursor.state.view()
    match action.do:
        case "hint":
            if not (advice := coach.suggest(view)):
                return screen(history, "hint", "no move helps now")
            move, why = advice.move, advice.reason.translate(card=SYMBOL)
            if str(move) == "deal":
                return screen(history, "hint", "deal the reserve", [Place(Zone.RESERVE)], move)
            words = f"move the {move.card.symbol} to column {move.column + 1}: that {why}"
            return screen(history, "hint", words, [move.card], move)
        case "move" if not action.card:
            raise ScorpionError("choose a King first, and then an empty column for it")
        case "move" if action.to and (found := view.locate(action.card)):
            history.append(cursor.play(view.move_from_drag(*found[0], Place(*action.to))))
        case "move" if len(moves := view.moves_for(action.card)) > 1:
            words = f"choose an empty column for the {moves[0].card.symbol}"
            places = [Place(Zone.COLUMN, move.column) for move in moves]
            return screen(history, "hint", words, places) | {"choosing": action.card}
        case "move" | "deal":  # The view plays a card's only move, or says why it has none.
            history.append(cursor.play(view.check_move(action.card or "deal")))
        case "restart" if cursor.ply:
            history.append(Cursor(cursor.game, 0))
            return screen(history, "", "back at the start; Undo returns to where you were")
        case "undo" | "escape":
            if len(history) == 1:
                raise ScorpionError("there is no move to undo")
            history.pop()
            # This ends, as the day's deal can be won.
            while action.do == "escape" and coach.dead_end(history[-1].state.view()):
                history.pop()
    return screen(history, "", "build each suit down from King to Ace; tap a card to move it")


def version(history: list[Cursor]) -> str:
    return hashlib.sha256(f"{len(history)} {history[-1].state.view()}".encode()).hexdigest()[:16]


def screen(history: list[Cursor], kind: str, words: str, marked=(), arrow=None) -> dict[str, Any]:
    """Tell the browser what to show. It all comes from the view, which has no hidden card."""
    cursor = history[-1]
    view = cursor.state.view()
    dead_end = (proof := coach.dead_end(view)) and proof.parts[0]
    marked = marked or (dead_end.cards if dead_end else ())
    if view.status is Status.WON:
        kind, words = "won", f"you won in {cursor.ply} moves!"
    return {
        "board": render.svg(
            view, last_move=cursor.events, marked=marked, arrow=arrow, focusable=True
        ),
        "version": version(history),
        "moves": cursor.ply,
        "rules": view.rules.describe(),
        "notice": [kind, words[0].upper() + words[1:]],
        "dead_end": dead_end and f"Dead end: {dead_end.translate(card=SYMBOL)}.",
    }


if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=int(os.environ.get("PORT", "8000")))
