"""`/odds` for a stat, a skill, a bare target number or a spell."""

from bot.services import roster
from bot.services.realm import checks, magic
from bot.services.realm import sheet as sheets
from bot.services.rolling import Ask
from bot.services.seat import Ref, Seat, named
from bot.services.shown import Shown
from bot.store.characters import Character
from rules.errors import Refusal
from rules.realm.checks import Challenge


def chances(seat: Seat, ref: Ref | None, ask: Ask) -> Shown:
    if ask.against:
        raise Refusal("In Realm, /odds is for your own check or spell. Leave out “against”.")
    if ask.what.strip().isdecimal() and len(ask.what.strip()) < 4:
        return checks.CheckOdds("", Challenge("Target", int(ask.what), ask.modifiers), in_full=True)
    character = roster.mine(seat, ref)
    if spell := named(sheets.known_spells(seat, character), ask.what):
        return magic.chances(seat, character, spell, ask.modifiers)
    return checks.CheckOdds(character.name, checks.challenge(seat, character, ask), in_full=True)


def suggest(seat: Seat, character: Character) -> list[str]:
    return [*checks.suggest(seat, character), *(spell.name for spell in sheets.known_spells(seat, character))]
