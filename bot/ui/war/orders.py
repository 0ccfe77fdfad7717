"""The buttons and forms by which commanders, heroes and the GM give orders."""

from bot.services.spine.view_models import mark_private
from bot.services.war import battle_edits, heroes, plans
from bot.services.war.battle_edits import BattleEditDraft
from bot.services.war.heroes import BattleSpellDraft
from bot.services.war.plans import PlanDraft
from bot.store.models.battles import Stances
from bot.ui.spine import router
from bot.ui.spine.cards import Button
from bot.ui.spine.forms import Field, Form, Pick, whole_lines
from rules import names
from rules.war.orders import DEFAULT_STANCE, STANCES
from rules.war.troops import WINGS

STANCE = router.action("stance", 4, plans.choose)
LEAD = router.action("lead", 4, heroes.lead)
RALLY = router.action("rally", 4, heroes.rally)
_BY_WING = router.action("wing-stances", 3, plans.choose_by_wing, takes=" ".join(WINGS))
_DEPLOYED = router.action("deployed", 3, plans.deploy, takes=" ".join(WINGS))
_CAST = router.action("battle-spell", 3, heroes.cast, needs="spell dice", takes="target")
_EDITED = router.action("battle-edited", 2, battle_edits.edit, takes="modifiers units")


def stance_buttons(battle_id: int, number: int, commander_id: int = 0) -> list[Button]:
    """Make a button for each stance. With no commander, a press is for those whom the presser commands."""
    return [STANCE.button(each.title(), battle_id, number, commander_id, at) for at, each in enumerate(STANCES)]


def describe_stances(stances: Stances) -> str:
    """Name the one stance of all the wings, or else each wing's."""
    if len(set(stances.values())) == 1:
        return stances["center"].title()
    return ", ".join(f"{stance.title()} ({wing})" for wing, stance in stances.items())


def _stances_form(shown: PlanDraft) -> Form:
    about = "Charge, Hold, Skirmish or Withdraw"
    fields = []
    for wing in WINGS:
        stance = shown.stances.get(wing, DEFAULT_STANCE)
        fields.append(Field(wing, wing.title(), stance.title(), about=about, limit=20))
    return Form(f"{shown.who}'s stances", _BY_WING.link(shown.battle_id, shown.round, shown.commander_id), fields)


def _deploy_form(shown: PlanDraft) -> Form:
    have = ", ".join(f"{men} {role}" for role, men in shown.reserve.items())
    fields = []
    for wing in WINGS:
        sent = ", ".join(f"{march.men} {march.role}" for march in shown.marches if march.wing == wing)
        about = f"Whoever is not sent is in reserve. You have {have}" if wing == WINGS[0] else ""
        fields.append(Field(wing, wing.title(), sent, about=about))
    return Form(f"{shown.who}'s men", _DEPLOYED.link(shown.battle_id, shown.round, shown.commander_id), fields)


def _spell_form(shown: BattleSpellDraft) -> Form:
    # Casting a private spell names it to all who watch, so it is never filled in for them.
    only_spell = shown.spells[0].value if len(shown.spells) == 1 and not shown.spells[0].private else ""
    known = names.listed((mark_private(each.value, each.private) for each in shown.spells), "or")
    fields: list[Field | Pick] = [
        Field("spell", "Spell", only_spell, about=known, required=True, limit=100),
        Field("dice", "Dice", about=f"From 1 to {shown.power}", required=True, limit=20),
        Pick("target", "Target", shown.targets, about="/cast takes any other character."),
    ]
    return Form(f"{shown.who} casts", _CAST.link(shown.battle_id, shown.round, shown.hero_id), fields)


def _edit_form(shown: BattleEditDraft) -> Form:
    edges = "\n".join(f"{each.side} {each.wing}: {each.name} {each.amount:+}" for each in shown.edges)
    units = whole_lines("\n".join(f"{label}:" for label in shown.labels))
    numbers = "After a colon: men, fallen, skill, damage, guard or morale and a number, fled 0, or a wing"
    fields = [
        Field("modifiers", "Modifiers", edges, "defenders left: Palisade +20", "Each lasts until deleted", long=True),
        Field("units", "Units", units, about=numbers, long=True),
    ]
    return Form("Edit the battle", _EDITED.link(shown.battle_id, shown.mark), fields)


BY_WING = router.opener("by-wing", 3, plans.draft, _stances_form)
DEPLOY = router.opener("deploy", 3, plans.draft, _deploy_form)
CAST = router.opener("battle-cast", 3, heroes.spell_draft, _spell_form)
EDIT = router.opener("edit-battle", 1, battle_edits.draft, _edit_form)
