"""The one list of games."""

from collections.abc import Mapping

from tablelog.server.rules import ambition, craft
from tablelog.server.rules.game import Game

GAMES: Mapping[str, Game] = {game.name: game for game in (ambition.GAME, craft.GAME)}
