"""The house rules' menu of actions. A pick is an order whose words are the action's name."""

import re

from bot.services.spine.context import Context
from bot.services.spine.view_models import Choice
from bot.services.table import house_rules
from bot.store.models.characters import Character
from bot.store.models.effects import Effects, TargetedEffect
from bot.store.models.orders import Order
from rules import names
from rules.effects import normal_form
from rules.effects.numbers import labelled
from rules.house.page import MenuAction, Page

# What parts a pick from a remark of the player's, as in "Farm: by the river".
_REMARK = re.compile(r":|\n| [-–—] ")


def pick_in(page: Page, text: str) -> MenuAction | None:
    """The action that an order's words pick from that page's menu, if they do."""
    if not page.menu:
        return None
    return page.menu.get(names.key(text)) or page.menu.get(names.key(_REMARK.split(text)[0]).rstrip(".!"))


def picked(ctx: Context, text: str) -> MenuAction | None:
    return pick_in(house_rules.page(ctx), text)


def price(action: MenuAction | None) -> str:
    """What the action costs and gives, as the page has it."""
    return "; ".join(map(normal_form.spelled, action.effects)) if action else ""


def choices(ctx: Context) -> list[Choice]:
    return [Choice(action.name, price(action)) for action in house_rules.page(ctx).menu.values()]


def suggest(ctx: Context) -> dict[str, str]:
    """Each action, labelled with its price."""
    return {names.cut(f"{each.value} · {each.about}".rstrip(" ·"), 100): str(each.value) for each in choices(ctx)}


def runs_by_itself(ctx: Context, order: Order) -> bool:
    """Whether the order is a pick that the GM has left as it is, and so has the menu's effects."""
    if order.resolved or order.outcome or order.sealed or picked(ctx, order.text) is None:
        return False
    return ctx.get(Character, order.character_id).in_play


def needs_the_gm(ctx: Context, order: Order) -> bool:
    """Whether nothing would come of the order if the turn closed now."""
    return not (order.resolved or runs_by_itself(ctx, order))


def effects_of(ctx: Context, order: Order) -> Effects:
    """What the order does at the close: the GM's effects, or else those of its pick."""
    action = picked(ctx, order.text) if runs_by_itself(ctx, order) else None
    return (
        tuple(TargetedEffect((), labelled(effect, action.name)) for effect in action.effects)
        if action
        else order.sealed
    )
