"""Gathers what a GM would look up before ruling on an order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import or_

from bot.services.economy import accounting, domains
from bot.services.economy.projects import ProjectList
from bot.services.games.registry import game, sheets_of
from bot.services.house import number_views
from bot.services.places import maps
from bot.services.places.maps import Belief
from bot.services.spine.context import Context
from bot.services.table import gm_plans, notes, orders, roster
from bot.services.table.gm_plans import PlanLine
from bot.services.table.orders import OrderLine
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from bot.store.models.orders import Order
from bot.store.models.turns import Turn
from rules import names
from rules.places import place_names

# How many of the characters and places that an order names are looked up, and how many outcomes are shown for each.
_MOST_NAMES = 8
_MOST_MENTIONS = 2
_LONGEST_MENTION = 300


@dataclass(frozen=True)
class Mention:
    """The sentences of an earlier outcome that name a character or a place."""

    turn: int
    # Whose order it was.
    who: str
    words: str


@dataclass(frozen=True)
class Briefing:
    """The stats, coin, plans, notes, places and past outcomes that are shown to the GM beside an order."""

    # Of whoever acts: the champion, if they have a sheet.
    stats: str
    spells: Sequence[str]
    # The treasury and the month's forecast net, if there is a domain.
    coin: tuple[int, int] | None
    plans: Sequence[PlanLine]
    # The unfinished projects of those whom the order names.
    plots: Sequence[ProjectList]
    last_month: Sequence[OrderLine]
    # By name: the character's, their champion's, and those of anyone whom the order names.
    notes: Sequence[tuple[str, str]]
    places: Sequence[Belief]
    mentions: Sequence[Mention]


def _stats(ctx: Context, actor: Character) -> str:
    numbers = [
        sheets_of(ctx).status_line(ctx, actor),
        number_views.stat_line(ctx, actor),
        *(f"{name} {value}" for name, value in actor.skills.items()),
    ]
    return ", ".join(filter(None, numbers))


def _words_for(ctx: Context) -> dict[str, Character]:
    """Each character by their name, and by any word of it that no other's has, as Baron Hask is by “Hask”."""
    everyone = [each for each in ctx.all(Character, retired=False) if not each.template_id]
    bearers: dict[str, set[Character]] = {}
    for character in everyone:
        for word in re.findall(r"[^\W\d_]{3,}", character.name):
            if word[0].isupper() and word != "The":
                bearers.setdefault(word, set()).add(character)
    by_one_word = {word: theirs.pop() for word, theirs in bearers.items() if len(theirs) == 1}
    return by_one_word | {each.name: each for each in everyone}


def _naming(ctx: Context, words: Sequence[str], shown: Sequence[Order]) -> list[Order]:
    """The latest orders whose outcomes have any of these words for one character or place."""
    has_a_word = or_(*(Order.outcome.icontains(word, autoescape=True) for word in words))
    likely = ctx.query(Order, has_a_word, Order.id.not_in([each.id for each in shown]), newest=5 * _MOST_MENTIONS)
    return [each for each in likely if place_names.mentioned(each.outcome, words)][:_MOST_MENTIONS]


def _mentions(ctx: Context, subjects: Sequence[Sequence[str]], shown: Sequence[Order]) -> list[Mention]:
    """The latest outcomes that name each subject by any of its words, apart from those that are `shown` already."""
    naming = {order for words in subjects[:_MOST_NAMES] for order in _naming(ctx, words, shown)}
    every_word = [word for words in subjects for word in words]
    found = []
    for order in sorted(naming, key=lambda each: each.id, reverse=True):
        sentences = re.split(r"(?<=[.!?])\s+|\n+", order.outcome)
        words = " ".join(each for each in sentences if place_names.mentioned(each, every_word)) or order.outcome
        turn = ctx.get(Turn, order.turn_id).number
        found.append(Mention(turn, roster.name_of(ctx, order.character_id), names.cut(words, _LONGEST_MENTION)))
    return found


def on(ctx: Context, order: Order) -> Briefing:
    giver = ctx.get(Character, order.character_id)
    actor = ctx.get(Character, order.champion_id or order.character_id)
    sent = orders.as_sent(ctx, order)
    text = f"{sent.event}\n{sent.text}"
    by_word = _words_for(ctx)
    in_the_text = dict.fromkeys(by_word[word] for word in place_names.mentioned(text, by_word))
    named = [each for each in in_the_text if each is not giver][:_MOST_NAMES]
    concerned = list(dict.fromkeys([giver, actor, *named]))
    earlier = sorted(orders.month_before(ctx, order), key=lambda each: each.position)
    places = maps.beliefs(ctx, giver, text)
    magic = game(ctx).magic
    coin = None
    if domain := ctx.first(Domain, character_id=order.character_id):
        coin = accounting.treasury(ctx, domain), accounting.forecast(ctx, domain).month.net
    all_notes = [(each.name, notes.on(ctx, each)) for each in concerned]
    looked_up = [[word for word, bearer in by_word.items() if bearer is each] for each in named]
    looked_up += [[each.truth.name] for each in places]
    return Briefing(
        stats=f"{actor.name}: {_stats(ctx, actor)}" if order.champion_id else _stats(ctx, actor),
        spells=[str(each.value) for each in magic.menu(ctx, actor)] if magic else [],
        coin=coin,
        plans=gm_plans.about(ctx, concerned),
        plots=[ProjectList(each.name, going) for each in named if (going := domains.progress(ctx, each))],
        last_month=[orders.line(ctx, each) for each in earlier],
        notes=[(name, text) for name, text in all_notes if text],
        places=places,
        mentions=_mentions(ctx, looked_up, [order, *earlier]),
    )
