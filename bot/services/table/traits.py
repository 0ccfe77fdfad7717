"""Traits: lasting talents, and conditions that end by themselves.

They add to a check in Realm, and give dice in Demigod.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from bot.services.spine.action import Action
from bot.services.spine.context import Context, check_limit, named
from bot.services.spine.subjects import Secret
from bot.services.table.common_boxes import MAX_MODIFIER
from bot.store.models.campaigns import System
from bot.store.models.characters import Character
from bot.store.models.rolls import Modifiers
from bot.store.models.traits import Ends, Trait
from rules import names
from rules.dice import Modifier
from rules.effects.values import MAX_TURNS, GainTrait
from rules.errors import within
from rules.features import FEATURES

MAX_TRAITS = 60
_UNTIL = {"scene": "the scene ends", "turn": "the turn closes", "never": "the GM lifts it"}


@dataclass(frozen=True)
class TraitTerms:
    """What a trait does and how long it lasts.

    One with no end is a talent. `stat` is as the game's `trait_stat` gives it.
    """

    modifier: int = 0
    stat: str = ""
    ends: Ends | None = None
    reroll: bool = False
    ease_in_armor: bool = False
    # How many closes it lasts, if it ends with a turn.
    turns: int = 1


@dataclass(frozen=True)
class TraitGiven:
    """A trait that has just been given, with its terms and those of any that it replaced."""

    trait: Trait
    old: TraitTerms | None
    new: TraitTerms


def terms_of(trait: Trait) -> TraitTerms:
    return TraitTerms(trait.modifier, trait.stat, trait.ends, trait.reroll, trait.ease_in_armor, trait.turns)


def terms_in(effect: GainTrait, stat: str) -> TraitTerms:
    """The terms that an effect gives, on the proper name of its stat."""
    return TraitTerms(effect.modifier, stat, effect.ends, effect.reroll, effect.ease_in_armor, effect.turns or 1)


def worded(name: str, terms: TraitTerms, system: System) -> str:
    """The trait's name, followed in brackets by what it does and how long it lasts."""
    features = FEATURES[system]
    roll = features.roll_word
    stat = terms.stat or f"every {roll}"
    parts = []
    if terms.modifier:
        unit = ""
        if features.modifiers_are_dice:
            unit = " die" if abs(terms.modifier) == 1 else " dice"
        parts.append(f"{names.signed(terms.modifier)}{unit} to {stat}")
    if terms.reroll:
        parts.append(f"reroll a miss on {stat}")
    if terms.ease_in_armor:
        parts.append("casts freely in armor")
    if terms.ends and terms.turns == 1:
        end = _UNTIL.get(terms.ends, f"the next {roll}")
        parts.append(f"until {end}")
    elif terms.ends:
        parts.append(f"for {terms.turns} turns")
    return f"{name} ({', '.join(parts)})" if parts else name


def describe(trait: Trait, system: System) -> str:
    return worded(trait.name, terms_of(trait), system)


def borne(ctx: Context, character: Character, name: str) -> Trait | None:
    """The character's trait of that name, if they have one."""
    return named(ctx.all(Trait, character_id=character.id), name)


def give(act: Action, character: Character, name: str, terms: TraitTerms) -> TraitGiven:
    """Gives a trait, in place of any of the same name. It takes the action's audience, and nobody is told."""
    if terms.reroll or terms.ease_in_armor:
        act.need_feature(act.features.special_talents, "talents that reroll or ease casting. Give dice with a modifier")
    traits = act.all(Trait, character_id=character.id)
    trait = named(traits, name)
    old = terms_of(trait) if trait else None
    if trait is None:
        check_limit(traits, MAX_TRAITS, "talents and conditions on a sheet")
        trait = act.add(Trait(character_id=character.id, name=names.name(name)))
    trait.modifier = within("A modifier", terms.modifier, -MAX_MODIFIER, MAX_MODIFIER)
    trait.stat, trait.ends = terms.stat, terms.ends
    trait.reroll, trait.ease_in_armor = terms.reroll, terms.ease_in_armor
    trait.turns = within("The number of turns", terms.turns, 1, MAX_TURNS)
    act.remake(trait)
    return TraitGiven(trait, old, terms)


def applying_to(ctx: Context, character: Character, stat: str) -> list[Trait]:
    """The character's traits that apply to a roll of that stat."""
    return [each for each in ctx.all(Trait, character_id=character.id) if each.stat in ("", stat)]


def name_of(ctx: Context, character: Character, trait: Trait) -> str:
    """The trait's name, or only what sort it is if this audience may not know of it."""
    if ctx.may_name(character, trait):
        return trait.name
    return "a condition" if trait.ends else "a talent"


def modifiers(ctx: Context, character: Character, traits: Iterable[Trait]) -> Modifiers:
    return tuple(Modifier(name_of(ctx, character, each), each.modifier) for each in traits if each.modifier)


def use_up(act: Action, traits: Iterable[Trait]) -> None:
    """Removes those of these traits that last for one roll, now that it has been made."""
    if spent := [each for each in traits if each.ends == "check"]:
        act.remove(*spent)


def _ending(ctx: Context, characters: Iterable[Character], ends: Ends) -> list[tuple[Character, Trait]]:
    by_owner = defaultdict(list)
    for each in ctx.all(Trait, ends=ends):
        by_owner[each.character_id].append(each)
    return [(who, each) for who in characters for each in by_owner.get(who.id, ())]


def aftermath(ctx: Context, present: Iterable[Character]) -> list[str]:
    """Lines for the preview of a scene's end, one for each condition that would end with it."""
    return [f"{who.name} loses {each.name}." for who, each in _ending(ctx, present, "scene")]


def leave_scene(act: Action, characters: Iterable[Character]) -> None:
    over = _ending(act, characters, "scene")
    if over:
        act.remove(*(trait for _, trait in over))
    for character, trait in over:
        seen = character.is_pc and act.may_name(character, trait)
        act.tell(f"{character.name} loses {trait.name}.", None if seen else Secret(character.member_id))


def month_ahead(ctx: Context, character: Character) -> list[str]:
    """Lines for the character's report, one for each condition that wears off at this close."""
    reader = ctx.as_a_player() if ctx.settings.reports == "public" else ctx
    ending = reader.known(character, ctx.all(Trait, character_id=character.id, ends="turn"))
    return [f"{each.name} wears off." for each in ending if each.turns == 1]


def new_month(act: Action, characters: Iterable[Character]) -> None:
    """Counts down the conditions that last for turns, and removes those that have run out."""
    over = []
    for _, trait in _ending(act, characters, "turn"):
        if trait.turns > 1:
            trait.turns -= 1
        else:
            over.append(trait)
    if over:
        act.remove(*over)
