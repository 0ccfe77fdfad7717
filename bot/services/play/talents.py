"""The GM's commands for talents and conditions."""

from bot.services.games.registry import rolls_of
from bot.services.spine.action import Action
from bot.services.spine.context import Context, named
from bot.services.spine.subjects import SheetChange
from bot.services.table import roster, traits
from bot.services.table.traits import TraitTerms
from bot.store.models.traits import Ends, Trait
from rules.errors import Refusal


def give(
    act: Action,
    character: str | None,
    name: str,
    *,
    modifier: int = 0,
    stat: str | None = None,
    ends: Ends | None = None,
    reroll: bool = False,
    ease_in_armor: bool = False,
    announce: bool = False,
) -> None:
    """Gives a talent, or a condition if it `ends`. It replaces one of the same name."""
    act.need_gm("give talents and conditions")
    receivers = []
    for addressed in roster.addressed(act, character):
        receivers += roster.group_of(act, addressed, lasting=ends is None)
    for each in dict.fromkeys(receivers):
        # Announcing to the party does not give away a champion whom the table has yet to see.
        announced = announce and (character is not None or roster.is_public(act, each))
        replaced = None if announced else traits.borne(act, each, name)
        with_the_party = character is None and roster.is_public(act, each)
        act.about(SheetChange([each], character is None, announced, naming=[replaced], with_the_party=with_the_party))
        proper_stat = rolls_of(act).trait_stat(each, stat) if stat else ""
        terms = TraitTerms(modifier, proper_stat, ends, reroll, ease_in_armor)
        given = traits.give(act, each, name, terms)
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
        if trait := named((trait for trait in borne if trait.character_id == each.id), name):
            act.remove(trait)
            act.tell(f"{each.name} loses {trait.name}.", SheetChange([each], naming=[trait]))


def suggest(ctx: Context, character: str | None = None) -> list[str]:
    group = roster.group_of(ctx, roster.mine(ctx, character), lasting=True)
    return list(dict.fromkeys(trait.name for each in group for trait in ctx.all(Trait, character_id=each.id)))


def suggest_stats(ctx: Context, character: str | None = None) -> list[str]:
    return rolls_of(ctx).suggest_trait_stats(roster.mine(ctx, character) if character else None)
