"""Puts the house rules' rolls beside the game's own, behind the one interface that calls, forms and posts use."""

from bot.services.games.parts import Rolls
from bot.services.games.registry import game
from bot.services.house import dice_requests, house_rolls
from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref
from bot.services.spine.view_models import Choice, ViewModel
from bot.services.table import house_rules, roster
from bot.services.table.sheet_rolls import SheetRollRequest
from bot.store.models.characters import Character
from rules import names, notation
from rules.dice import Modifier
from rules.house.page import NO_PAGE, Page

# What the lists offer in a game whose page has nothing else to roll.
_PLAIN_DICE = ("d20", "2d6", "d100")


def rolls_of(ctx: Context) -> Rolls:
    """Everything that a character can roll in this campaign."""
    own, page = game(ctx).rolls, house_rules.page(ctx)
    return own if own and page is NO_PAGE else _WithHouseRules(own, page)


def is_a_house_roll(ctx: Context, typed: str) -> bool:
    """Whether the text is a table of the page's, or has one of its numbers in it."""
    page = house_rules.page(ctx)
    return page is not NO_PAGE and dice_requests.names_the_page(page, typed)


class _WithHouseRules(Rolls):
    """Hands each roll to the game if it is the game's, and otherwise makes it under the house rules."""

    def __init__(self, own: Rolls | None, page: Page) -> None:
        self._own = own
        self._page = page

    def _game_for(self, typed: str) -> Rolls | None:
        is_ours = notation.looks_like_dice(typed) or dice_requests.names_the_page(self._page, typed)
        return None if is_ours else self._own

    def _listed(self, character: Character) -> list[str]:
        page = self._page
        numbers = [rule.name for rule in page.numbers.values() if character.is_pc or rule.name in character.numbers]
        listed = [dice_requests.read(page, name).name for name in numbers] if page.dice else []
        listed += [table.name for table in page.tables.values()]
        return listed if self._own or (page.dice and numbers) else [*_PLAIN_DICE, *listed]

    def roll(self, act: Action, character: Character, ask: SheetRollRequest, /) -> None:
        if own := self._game_for(ask.what):
            own.roll(act, character, ask)
        else:
            house_rolls.make(act, character, ask)

    def odds(self, ctx: Context, character: Ref | None, ask: SheetRollRequest, /) -> ViewModel:
        if self._own and (self._game_for(ask.what) or ask.what.strip().lower().removesuffix("d10").isdecimal()):
            return self._own.odds(ctx, character, ask)
        roller = roster.mine(ctx, character) if character or roster.own(ctx) else None
        return house_rolls.odds_of(ctx, roller, ask)

    def call_odds(self, ctx: Context, character: Character, ask: SheetRollRequest, /) -> ViewModel:
        own = self._game_for(ask.what)
        return own.call_odds(ctx, character, ask) if own else house_rolls.call_odds(ctx, character, ask)

    def proper_name(self, ctx: Context, character: Character, typed: str, /) -> str:
        own = self._game_for(typed)
        return own.proper_name(ctx, character, typed) if own else house_rolls.checked(ctx, character, typed).name

    def choices(self, ctx: Context, character: Character, called: str, /) -> list[str]:
        if not called:
            return [*(self._own.choices(ctx, character, "") if self._own else ()), *self._listed(character)]
        own = self._game_for(called)
        return own.choices(ctx, character, called) if own else [self.proper_name(ctx, character, called)]

    def private_choices(self, ctx: Context, character: Character, /) -> set[str]:
        return self._own.private_choices(ctx, character) if self._own else set()

    def menu(self, ctx: Context, character: Character, /) -> list[Choice]:
        return [*(self._own.menu(ctx, character) if self._own else ()), *map(Choice, self._listed(character))]

    def both_actions(self, ctx: Context, /) -> Modifier:
        return self._own.both_actions(ctx) if self._own else Modifier("both actions", 0)

    def trait_stat(self, character: Character, typed: str, /) -> str:
        if self._own:
            return self._own.trait_stat(character, typed)
        if rule := self._page.number_meant(typed):
            return rule.name
        known = self.suggest_trait_stats(character)
        raise names.unknown("number", typed, known, "/campaign rules has this campaign's numbers.")

    def suggest_trait_stats(self, character: Character | None, /) -> list[str]:
        if self._own:
            return self._own.suggest_trait_stats(character)
        return [rule.name for rule in self._page.numbers.values()]
