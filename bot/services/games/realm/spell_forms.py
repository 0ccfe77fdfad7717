"""The GM's forms for writing a spell and for teaching one."""

from collections.abc import Sequence

from bot.services.games.realm import spells
from bot.services.spine.action import Action
from bot.services.spine.context import Context, named
from bot.services.spine.view_models import Choice, Hint, ViewModel
from bot.services.table import roster
from bot.store.models.spells import Spell, WizardSpell
from rules import names, stats
from rules.errors import Refusal


class NewSpellDraft(ViewModel):
    """Opens the empty form for writing a spell."""


class TeachSpellOffer(ViewModel):
    """The buttons that follow writing a spell: teach it, or write another."""

    spell_id: int


class TeachDraft(ViewModel):
    """The characters that the form for teaching a spell offers."""

    spell_id: int
    spell: str
    characters: Sequence[Choice]


def draft(ctx: Context) -> NewSpellDraft:
    ctx.need_gm("write spells")
    ctx.need_game("realm", "spells")
    return NewSpellDraft()


def write(act: Action, *, name: str, casting_value: str, effect: str = "", damage: str = "", does: str = "") -> None:
    draft(act)
    if known := named(act.all(Spell), name):
        raise Refusal(f"There is already a spell called {known.name}. /spell add rewrites it.")
    value = stats.number(casting_value, "The casting value")
    spell = spells.write(act, name, value, effect, damage.strip() or None, None, None, does.strip() or None)
    act.whisper(TeachSpellOffer(spell.id))


def teach_draft(ctx: Context, spell_id: int) -> TeachDraft:
    """Lists those who do not know the spell: wizards first, and then PCs."""
    ctx.need_gm("grant spells")
    spell = ctx.get(Spell, spell_id)
    knowing = {each.character_id for each in ctx.all(WizardSpell, spell_id=spell.id, known=True)}
    others = [it for it in roster.visible(ctx) if it.in_play and it.id not in knowing and not it.template_id]
    if not others:
        raise Refusal(f"There is nobody left to teach {spell.name} to.")
    others.sort(key=lambda each: (not each.power, not each.is_pc, 0 if each.is_pc else -each.id))
    return TeachDraft(spell.id, spell.name, roster.as_choices(ctx, others, lambda each: f"Power {each.power}"))


def teach(act: Action, spell_id: int, *, character: str = "") -> None:
    act.need_gm("grant spells")
    if not character:
        raise Refusal("Nobody was picked, so nobody learns it.")
    spell = act.get(Spell, spell_id)
    wizards = roster.several(act, character)
    for each in wizards:
        spells.grant(act, each.id, spell.name)
    if powerless := names.listed(each.name for each in wizards if not each.power):
        act.whisper(Hint(f"{powerless} cannot cast without Power. Give some under Effects in /play, as “power 1”."))
