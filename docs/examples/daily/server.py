"""A daily deal in the browser. Run this file, and open http://127.0.0.1:8000."""

import functools
import hmac
import os
import secrets
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Annotated, Literal

import uvicorn
from fastapi import Body, Depends, FastAPI, HTTPException, Request, Response
from fastapi.responses import FileResponse, JSONResponse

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
Level = Literal["easy", "medium", "hard"]
Key = tuple[str, date, Level]

app = FastAPI(openapi_url=None)
games: dict[Key, Cursor] = {}


@functools.cache
def deal_of(day: date, level: Level) -> Game:
    # The face-up cards would give away a small number, or one made from the date alone.
    digest = hmac.digest(SECRET.encode(), f"{day} {level}".encode(), "sha256")
    return Game.new(next(coach.deals(level, start=int.from_bytes(digest))))


def find_game(day: date, level: Level, request: Request, response: Response) -> Key:
    if day > datetime.now(UTC).date():
        raise HTTPException(404, "that day has not been dealt yet")
    player = request.cookies.get("player") or secrets.token_urlsafe()
    response.set_cookie("player", player, httponly=True, samesite="strict")
    games.setdefault((player, day, level), Cursor(deal_of(day, level)))
    return player, day, level


GameKey = Annotated[Key, Depends(find_game)]


def screen(key: Key, hint: bool = False) -> dict[str, object]:
    """Tell the browser what to show. It all comes from the view, which has no hidden card."""
    cursor = games[key]
    view = cursor.state.view()
    dead_end = coach.dead_end(view)
    advice = coach.suggest(view) if hint else None
    reason = advice.reason if advice else dead_end
    return {
        "board": render.svg(
            view,
            last_move=cursor.events,
            marked=reason.cards if reason else (),
            arrow=advice.move if advice else None,
        ),
        "won": view.status is Status.WON,
        "moves": cursor.ply,
        "dead_end": dead_end and str(dead_end),
        "hint": hint and (f"this move {advice.reason}" if advice else "no move helps; try undo"),
    }


@app.get("/")
def page() -> FileResponse:
    return FileResponse(Path(__file__).with_name("page.html"))


@app.get("/{day}/{level}/board")
def board(key: GameKey, hint: bool = False) -> dict[str, object]:
    return screen(key, hint)


@app.post("/{day}/{level}/tap")
def tap(key: GameKey, card: Annotated[str, Body(embed=True)]) -> dict[str, object]:
    """Send a card where it can go. A king takes the first of the empty columns."""
    view = games[key].state.view()
    moves = view.moves_for(card) or [view.check_move(card)]  # With no move, this says why.
    games[key] = games[key].play(moves[0])
    return screen(key)


@app.post("/{day}/{level}/drag")
def drag(
    key: GameKey,
    source: Annotated[int, Body()],
    depth: Annotated[int, Body()],
    target: Annotated[int, Body()],
) -> dict[str, object]:
    view = games[key].state.view()
    move = view.move_from_drag(Place(Zone.COLUMN, source), depth, Place(Zone.COLUMN, target))
    games[key] = games[key].play(move)
    return screen(key)


@app.post("/{day}/{level}/{button}")
def press(key: GameKey, button: Literal["deal", "undo", "restart"]) -> dict[str, object]:
    match button:
        case "deal":
            games[key] = games[key].play("deal")
        case "undo":
            games[key] = games[key].undo()
        case "restart":
            games[key] = Cursor(games[key].game, 0)
    return screen(key)


@app.exception_handler(ScorpionError)
def refuse(request: Request, error: ScorpionError) -> JSONResponse:
    cards = error.cards if isinstance(error, IllegalMoveError) else ()
    return JSONResponse({"detail": str(error), "cards": [str(card) for card in cards]}, 400)


if __name__ == "__main__":
    uvicorn.run(app, host="127.0.0.1", port=int(os.environ.get("PORT", "8000")))
