"""Looks up the campaign's page of house rules, and reads effects in its words."""

from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.store.models.house_rules import HouseRules
from rules.effects import effect_reader
from rules.effects.values import EffectLine
from rules.house import page_reader
from rules.house.page import NO_PAGE, Page


def text(ctx: Context) -> str:
    row = ctx.first(HouseRules)
    return row.text if row else ""


def page(ctx: Context) -> Page:
    """The house rules. A campaign with none has an empty page."""
    written = text(ctx)
    return page_reader.read(written) if written else NO_PAGE


def rely_on(act: Action) -> None:
    """Says that this action is only right under the page as it stands, so that undo takes the two together."""
    if row := act.first(HouseRules):
        act.relies_on(act.use(row), "text")


def read_effects(ctx: Context, typed: str) -> tuple[EffectLine, ...]:
    return effect_reader.read(typed, page(ctx).coin)
