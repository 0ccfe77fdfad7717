"""Talents, and conditions that end by themselves."""

from bot.services.games.realm import checks
from bot.services.spine.action import Action
from bot.services.spine.concerns import Sheet
from bot.services.spine.seat import Seat, check_room, named
from bot.services.table import roster
from bot.services.table.rolling import MAX_MODIFIER
from bot.store.models.characters import Character
from bot.store.models.realm import Ends, Trait
from rules import names
from rules.errors import Refusal, within
from rules.realm.sheet import STATS

MAX_TRAITS = 60
DEATH_SAVE = "Death save"
_UNTIL = {"check": "the next check", "scene": "the scene ends", "turn": "the turn closes", "never": "the GM lifts it"}


def describe(trait: Trait) -> str:
    stat = trait.stat or "every check"
    parts = [
        *([f"{names.signed(trait.modifier)} to {stat}"] if trait.modifier else []),
        *([f"reroll a miss on {stat}"] if trait.reroll else []),
        *(["casts freely in armor"] if trait.ease_in_armor else []),
        *([f"until {_UNTIL[trait.ends]}"] if trait.ends else []),
    ]
    return f"{trait.name} ({', '.join(parts)})" if parts else trait.name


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
    """Giving one of the same name again replaces it."""
    act.need_gm("give talents and conditions")
    act.need_game("realm", "talents or conditions")
    groups = (roster.meant(act, each, lasting=ends is None) for each in roster.addressed(act, character))
    for each in dict.fromkeys(member for group in groups for member in group):
        traits = act.all(Trait, character_id=each.id)
        trait = named(traits, name)
        act.about(Sheet([each], character is None, announce, naming=[] if announce else [trait]))
        if trait is None:
            check_room(traits, MAX_TRAITS, "talents and conditions on a sheet")
            trait = act.add(Trait(character_id=each.id, name=names.name(name)))
        trait.stat = _stat(each, stat) if stat else ""
        trait.modifier = within("A modifier", modifier, -MAX_MODIFIER, MAX_MODIFIER)
        trait.ends, trait.reroll, trait.ease_in_armor = ends, reroll, ease_in_armor
        act.remake(trait)
        act.tell(f"{each.name} gains {describe(trait)}.")


def _stat(character: Character, typed: str) -> str:
    return DEATH_SAVE if names.key(typed) == names.key(DEATH_SAVE) else checks.stat_name(character, typed)


def lift(act: Action, character: str, name: str) -> None:
    act.need_gm("remove talents and conditions")
    group = roster.meant(act, roster.find(act, character), lasting=True)
    traits = [trait for each in group for trait in act.all(Trait, character_id=each.id)]
    if not traits:
        raise Refusal(f"{group[0].name} has no talents or conditions.")
    act.pick(Trait, name, traits, "/sheet lists them.")
    for each in group:
        if trait := named((trait for trait in traits if trait.character_id == each.id), name):
            act.remove(trait)
            act.tell(f"{each.name} loses {trait.name}.", Sheet([each], naming=[trait]))


def expire(act: Action, character: Character, ends: Ends) -> list[Trait]:
    over = act.all(Trait, character_id=character.id, ends=ends)
    if over:
        act.remove(*over)
    return over


def suggest(seat: Seat, character: str | None = None) -> list[str]:
    group = roster.meant(seat, roster.mine(seat, character), lasting=True)
    return list(dict.fromkeys(trait.name for each in group for trait in seat.all(Trait, character_id=each.id)))


def suggest_stats(seat: Seat, character: str | None = None) -> list[str]:
    skills = roster.mine(seat, character).skills if character else ()
    return [*STATS, *skills, DEATH_SAVE]
