"""Finds the places in what follows "reveal" or "claim", which may list several, describe one or say whom it is for."""

import re
from dataclasses import replace

from bot.services.places import geography
from bot.services.spine.context import Context
from bot.services.table import roster
from bot.store.models.places import Place
from rules import names
from rules.effects import kinds
from rules.effects.values import EffectLine, Reveal
from rules.errors import Refusal

_DESCRIBED = re.compile(r"(?P<place>.+?)(?: [-–—] |—)(?P<words>.+)|(?P<bracketed_place>[^(]+) \((?P<bracketed>.+)\)")
_TOLD_TO = re.compile(r"(?P<places>.+) (?:to|for) (?P<who>.+)", re.IGNORECASE)
_BETWEEN = re.compile(r",? (?:and|&) |, ?", re.IGNORECASE)


def _exists(ctx: Context, typed: str) -> bool:
    return geography.called(ctx, typed) is not None


def _without_description(ctx: Context, effect: Reveal) -> Reveal:
    """Both "Saltby - a port town" and "Saltby (a port town)" are the place and its words."""
    found = _DESCRIBED.fullmatch(effect.name)
    if found is None or effect.words or _exists(ctx, effect.name):
        return effect
    place, words = found["place"] or found["bracketed_place"], found["words"] or found["bracketed"]
    return replace(effect, name=place.strip(), words=words.strip())


def _characters_in(ctx: Context, typed: str) -> tuple[str, ...]:
    """The names in "Bob and Mira", or none unless each is a character's."""
    known = {"everyone", *map(names.key, roster.suggest_known(ctx))}
    listed = [typed] if names.key(typed) in known else _BETWEEN.split(typed)
    return tuple(listed) if all(names.key(each) in known for each in listed) else ()


def _places_in(ctx: Context, typed: str) -> list[str]:
    """Several must all exist, since "Hare and Hounds" may as well be the name of one new place."""
    if _exists(ctx, typed):
        return [typed]
    listed = [each.strip() for each in _BETWEEN.split(typed)]
    missing = [each for each in listed if not _exists(ctx, each)]
    if len(listed) == 1 or len(missing) == len(listed):
        return [typed]
    if missing:
        unknown = names.unknown("place", missing[0], (each.name for each in ctx.all(Place)))
        raise Refusal(f"{unknown} Give a new place a line of its own, and put any words about a place after a colon.")
    return listed


def split(ctx: Context, line: EffectLine) -> list[EffectLine]:
    """A line for each place that this one names. A line about anything else is left as it is."""
    effect = kinds.on_a_place(line.effect)
    if effect is None or effect.quoted:
        return [line]
    if isinstance(effect, Reveal):
        effect = _without_description(ctx, effect)
    told = None if _exists(ctx, effect.name) else _TOLD_TO.fullmatch(effect.name)
    if told and (who := _characters_in(ctx, told["who"])):
        line, effect = replace(line, who=who), replace(effect, name=told["places"])
    return [replace(line, effect=replace(effect, name=names.name(each))) for each in _places_in(ctx, effect.name)]
