"""`/odds` for a stat, a skill, a bare target number or a spell."""

from bot.services.games.realm import checks, magic
from bot.services.games.realm import sheet as sheets
from bot.services.spine.context import Context, Ref, named
from bot.services.spine.view_models import ViewModel
from bot.services.table import roster
from bot.services.table.sheet_rolls import SheetRollRequest
from rules.errors import Refusal
from rules.realm.checks import Challenge


def chances(ctx: Context, ref: Ref | None, ask: SheetRollRequest) -> ViewModel:
    if ask.against:
        raise Refusal("In Realm, /odds is for your own check or spell. Leave out “against”.")
    if ask.what.strip().isdecimal() and len(ask.what.strip()) < 4:
        return checks.CheckOdds("", Challenge("Target", int(ask.what), ask.modifiers), in_full=True)
    character = roster.mine(ctx, ref)
    if spell := named(sheets.known_spells(ctx, character), ask.what):
        return magic.chances(ctx, character, spell, ask.modifiers)
    return checks.CheckOdds(character.name, checks.challenge(ctx, character, ask), in_full=True)
