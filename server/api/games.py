"""Routes that describe the games. They hold nothing of any campaign, and need no token."""

from typing import Any

from litestar import Response, get
from msgspec import Struct

from tablelog.server.api.contract import contract
from tablelog.server.api.requests import json_response
from tablelog.server.rules.game import Game, ReferenceTable
from tablelog.server.rules.games import GAMES
from tablelog.server.rules.refusals import NotFound, quoted
from tablelog.server.schemas import game_schema


class GameListing(Struct):
    name: str
    title: str


class Games(Struct):
    games: list[GameListing]


class Reference(Struct):
    tables: list[ReferenceTable]


def game_named(name: str) -> Game:
    if name not in GAMES:
        raise NotFound("unknown_game", f"There is no game {quoted(name)}. The games are: {', '.join(GAMES)}.")
    return GAMES[name]


@get("/v1/games", opt=contract("List the games", "anyone", answer=Games))
async def list_games() -> Response[bytes]:
    return json_response(Games([GameListing(game.name, game.title) for game in GAMES.values()]))


@get(
    "/v1/games/{game:str}",
    opt=contract("JSON Schemas of a game's commands, events, sheet, entries and view", "anyone", answer=dict[str, Any]),
)
async def describe_game(game: str) -> Response[bytes]:
    return json_response(game_schema(game_named(game)))


@get("/v1/games/{game:str}/tables", opt=contract("The tables that a game's rules use", "anyone", answer=Reference))
async def game_tables(game: str) -> Response[bytes]:
    return json_response(Reference(list(game_named(game).tables())))


routes = [list_games, describe_game, game_tables]
