"""Orders whose effects are filled in: a pick from the house rules' menu, by its name, or an event's choice."""

import re
from collections.abc import Iterable

from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.view_models import Choice
from bot.services.table import house_rules
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.effects import Effects, TargetedEffect
from bot.store.models.orders import Order
from bot.store.models.questions import Option, Question
from rules import names, new_names
from rules.effects import normal_form
from rules.effects.numbers import coin_moved, labelled
from rules.house.page import MenuAction, Page

# What parts a pick from a remark of the player's, as in "Farm: by the river".
_REMARK = re.compile(r":|\n")


def pick_in(page: Page, text: str) -> MenuAction | None:
    """The action that an order's words pick from that page's menu, if they do."""
    if not page.menu:
        return None
    return page.menu.get(names.key(text)) or page.menu.get(names.key(_REMARK.split(text)[0]).strip("-•*.! "))


def picked(ctx: Context, text: str) -> MenuAction | None:
    return pick_in(house_rules.page(ctx), text)


def advise_of_near_misses(act: Action, texts: Iterable[str]) -> None:
    """Tells the player of each short order that looks like a pick from the menu, but is not one."""
    page = house_rules.page(act)
    for text in dict.fromkeys(texts):
        if len(text) > names.MAX_NAME or pick_in(page, text):
            continue
        if meant := new_names.near_miss(text, (action.name for action in page.menu.values())):
            act.advise(f"“{text}” is not on the menu, so the GM rules on it. If you meant {meant}, pick that instead.")


def price(action: MenuAction | None) -> str:
    """What the action costs and gives, as the page has it."""
    return normal_form.for_players(action.effects) if action else ""


def choices(ctx: Context) -> list[Choice]:
    return [Choice(action.name, price(action)) for action in house_rules.page(ctx).menu.values()]


def suggest(ctx: Context) -> dict[str, str]:
    """Each action, labelled with its price."""
    return {names.cut(f"{each.value} · {each.about}".rstrip(" ·"), 100): str(each.value) for each in choices(ctx)}


def chosen(ctx: Context, order: Order) -> Option | None:
    """The event's choice that the order is, if it is one."""
    question = ctx.peek(Question, order.question_id)
    return dict(enumerate(question.options)).get(order.option) if question and order.option is not None else None


def _filled_in(ctx: Context, order: Order) -> Effects | None:
    """The effects of the order's pick or choice, unless the GM has ruled on it or its character is out of play."""
    if order.resolved or order.outcome or order.sealed:
        return None
    effects = None
    if option := chosen(ctx, order):
        effects = tuple(TargetedEffect(each.who, labelled(each.effect, option.label)) for each in option.effects)
    elif not order.question_id and (action := picked(ctx, order.text)):
        effects = tuple(TargetedEffect((), labelled(effect, action.name)) for effect in action.effects)
    return effects if effects is not None and ctx.get(Character, order.character_id).in_play else None


def runs_by_itself(ctx: Context, order: Order) -> bool:
    return _filled_in(ctx, order) is not None


def needs_the_gm(ctx: Context, order: Order) -> bool:
    """Whether nothing would come of the order if the turn closed now."""
    is_a_default = order.question_id and order.standing and not (order.outcome or order.sealed)
    return not (order.resolved or is_a_default or runs_by_itself(ctx, order))


def effects_of(ctx: Context, order: Order) -> Effects:
    """What the order does at the close: the GM's effects, or else those that are filled in."""
    return _filled_in(ctx, order) or order.sealed


def shortfall(ctx: Context, character: Character, given: Iterable[Order]) -> str:
    """A warning if the coin that these picks are sure to take is more than the character has."""
    picks = filter(None, (picked(ctx, order.text) for order in given if order.character_id == character.id))
    cost = -sum(coin_moved(effect) for action in picks for effect in action.effects)
    domain = ctx.first(Domain, character_id=character.id) if cost > 0 else None
    if domain is None or cost <= (held := ctx.treasury(domain.id)):
        return ""
    return f"⚠ These picks cost {cost:,}, and the treasury has {held:,} before the month's income. It may go into debt."
