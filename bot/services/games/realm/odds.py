"""`/odds` for a stat, a skill, a bare target number or a spell."""

from bot.services.games.realm import checks, magic
from bot.services.games.realm import sheet as sheets
from bot.services.spine.seat import Ref, Seat, named
from bot.services.spine.shown import Shown
from bot.services.table import roster
from bot.services.table.rolling import Ask
from bot.store.models.characters import Character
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
