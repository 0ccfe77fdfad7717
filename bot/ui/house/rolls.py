"""The cards for a roll under the house rules, and for its odds."""

from bot.services.house.house_rolls import HouseOdds, HouseRolled, RollWorking
from bot.store.models.rolls import Modifiers
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Strong
from bot.ui.table import throws
from bot.ui.table.roll_parts import gist_of_a_roll, number
from rules import names


def _draw_modifiers(card: Card, modifiers: Modifiers) -> None:
    card.small(" · ".join(f"{each.source} {names.signed(each.amount)}" for each in modifiers))


@draw.register
def _rolled(shown: HouseRolled, card: Card) -> None:
    total = throws.total(shown.throw, None)
    card.title(f"{shown.who}: {total}" if shown.who else total)
    card.note(shown.note)
    card.gist = gist_of_a_roll(f"{shown.who} rolls {shown.what}" if shown.who else shown.what, shown.note, total)
    card.line(Strong(shown.what))
    if shown.throw.working:
        card.line(*throws.working(shown.throw, throws.ROOM), f" = {number(shown.throw.total)}")
    else:
        card.small("The dice would give away a secret number, so only its owner and the GMs see them.")
    _draw_modifiers(card, shown.modifiers)
    if shown.result is not None:
        card.line(f"→ {shown.result or 'Nothing'}")
        card.small("That is only shown. Nothing is applied.")


@draw.register
def _working(shown: RollWorking, card: Card) -> None:
    card.line(
        f"{shown.who}'s roll in full: ", *throws.working(shown.throw, throws.ROOM), f" = {number(shown.throw.total)}"
    )


@draw.register
def _odds(shown: HouseOdds, card: Card) -> None:
    if shown.is_for_a_call:
        for _, chance in shown.chances:
            card.line(Strong(shown.who), f" {chance} to succeed")
    else:
        card.title(f"{shown.who}: {shown.what}" if shown.who else shown.what)
        for outcome, chance in shown.chances:
            card.line(Strong(outcome), f" · {chance}")
    _draw_modifiers(card, shown.modifiers)
