"""Finds the campaign's game. A new game is a package with a `game.py` like the others', and one more entry here.

`game` gives all of it, for code that can do without a part. The other functions give one part, or refuse.
"""

from collections.abc import Mapping
from typing import TypeVar

from bot.services.games.custom.game import CUSTOM
from bot.services.games.demigod.game import DEMIGOD
from bot.services.games.parts import Crafts, Fights, Game, Heroes, Magic, Rerolls, Sheets
from bot.services.games.realm.game import REALM
from bot.services.spine.context import Context
from bot.services.table import house_rules
from bot.store.history.legality import SheetJudge
from bot.store.models.campaigns import System
from rules.errors import Refusal

Part = TypeVar("Part")

GAMES: Mapping[System, Game] = {"demigod": DEMIGOD, "realm": REALM, "custom": CUSTOM}


def game(ctx: Context) -> Game:
    return GAMES[ctx.campaign.system]


def example_effects(ctx: Context) -> str:
    """What an empty box for effects shows: a number of the house rules, if they have one, and the game's own."""
    own = [f"{rule.name} +1" for rule in house_rules.page(ctx).settable[:1]]
    return "\n".join([*own, game(ctx).examples.effects])


def _need(part: Part | None, what: str) -> Part:
    if part is None:
        raise Refusal(f"This campaign's game has no {what}.")
    return part


def sheets_of(ctx: Context) -> Sheets:
    return _need(game(ctx).sheets, "sheets")


def rerolls_of(ctx: Context) -> Rerolls:
    return _need(game(ctx).rerolls, "rerolls")


def fights_of(ctx: Context) -> Fights:
    return _need(game(ctx).fights, "fights")


def magic_of(ctx: Context) -> Magic:
    return _need(game(ctx).magic, "spells")


def heroes_of(ctx: Context) -> Heroes:
    return _need(game(ctx).heroes, "such thing")


def crafts_of(ctx: Context) -> Crafts:
    return _need(game(ctx).crafts, "such thing")


def sheet_judge(ctx: Context) -> SheetJudge:
    """The function with which undo checks that a sheet stays legal. A game with no sheets has no rule to break."""
    sheets = game(ctx).sheets
    return sheets.judge if sheets else lambda *_: {}
