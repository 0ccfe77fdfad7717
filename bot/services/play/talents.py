"""The GM's commands for talents and conditions."""

from dataclasses import replace

from bot.services.house.all_rolls import rolls_of
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import SheetChange
from bot.services.spine.view_models import Choice, marked
from bot.services.table import roster, traits
from bot.services.table.traits import TraitTerms
from bot.store.models.traits import Trait
from rules.errors import Refusal


def give(act: Action, character: str | None, name: str, terms: TraitTerms, announce: bool = False) -> None:
    """Gives a talent, or a condition if its terms say when it ends. It replaces one of the same name."""
    act.need_gm("give talents and conditions")
    receivers = []
    for addressed in roster.addressed(act, character):
        receivers += roster.group_of(act, addressed, lasting=terms.ends is None)
    for each in dict.fromkeys(receivers):
        # Announcing to the party does not give away a champion whom the table has yet to see.
        announced = announce and (character is not None or roster.is_public(act, each))
        replaced = None if announced else traits.borne(act, each, name)
        with_the_party = character is None and roster.is_public(act, each)
        act.about(SheetChange([each], character is None, announced, naming=[replaced], with_the_party=with_the_party))
        proper_stat = rolls_of(act).trait_stat(each, terms.stat) if terms.stat else ""
        given = traits.give(act, each, name, replace(terms, stat=proper_stat))
        act.tell(f"{each.name} gains {traits.describe(given.trait, act.campaign.system)}.")


def lift(act: Action, character: str, name: str) -> None:
    """Removes a talent or condition from a character, and from an NPC's numbered copies."""
    act.need_gm("remove talents and conditions")
    group = roster.group_of(act, roster.find(act, character), lasting=True)
    borne = [trait for each in group for trait in act.all(Trait, character_id=each.id)]
    if not borne:
        raise Refusal(f"{group[0].name} has no talents or conditions.")
    # This refuses a name that none of them has.
    act.pick(Trait, name, borne, "/sheet lists them.")
    for each in group:
        if trait := traits.borne(act, each, name):
            act.remove(trait)
            act.tell(f"{each.name} loses {trait.name}.", SheetChange([each], naming=[trait]))


def suggest(ctx: Context, character: str | None = None) -> list[Choice]:
    bearer = roster.mine(ctx, character)
    group = roster.group_of(ctx, bearer, lasting=True)
    return roster.belongings(bearer, [trait for each in group for trait in ctx.all(Trait, character_id=each.id)])


def suggest_stats(ctx: Context, character: str | None = None) -> list[Choice]:
    bearer = roster.mine(ctx, character) if character else None
    private = rolls_of(ctx).private_choices(ctx, bearer) if bearer else set()
    return marked(rolls_of(ctx).suggest_trait_stats(bearer), private)
