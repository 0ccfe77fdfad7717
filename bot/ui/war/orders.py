"""The buttons by which commanders and heroes give orders."""

from bot.services.war import heroes, plans
from bot.store.models.battles import Stances
from bot.ui.spine import router
from bot.ui.spine.cards import Button
from rules.war.orders import STANCES

STANCE = router.action("stance", 4, plans.choose)
LEAD = router.action("lead", 4, heroes.lead)
RALLY = router.action("rally", 4, heroes.rally)


def stance_buttons(battle_id: int, number: int, commander_id: int = 0) -> list[Button]:
    """Make a button for each stance. With no commander, a press is for those whom the presser commands."""
    return [STANCE.button(each.title(), battle_id, number, commander_id, at) for at, each in enumerate(STANCES)]


def describe_stances(stances: Stances) -> str:
    """Name the one stance of all the wings, or else each wing's."""
    if len(set(stances.values())) == 1:
        return stances["center"].title()
    return ", ".join(f"{stance.title()} ({wing})" for wing, stance in stances.items())
