"""The parts of a roll's card that both games share."""

from collections.abc import Iterable

from bot.services.play import fate
from bot.services.table.sheet_rolls import Reroll
from bot.ui.spine import router
from bot.ui.spine.cards import Card
from bot.ui.spine.forms import Field
from rules.dice import Modifier

USE_FATE = router.action("fate", 1, fate.use)
USE_TALENT = router.action("talent", 1, fate.use_talent)


def terms(modifiers: Iterable[Modifier]) -> str:
    """` + 20 (rope) − 20 (Heroic Fortitude)`."""
    return "".join(f" {'−' if each.amount < 0 else '+'} {abs(each.amount)} ({each.source})" for each in modifiers)


MODIFIER = Field("modifier", "Modifier", about="Only if the GM has given one.", limit=6)


def number(value: int) -> str:
    return f"{value:,}".replace("-", "−")


def rerolls(card: Card, reroll: Reroll | None, which: str) -> None:
    """`which` tells this roll's button from another on the same card."""
    if reroll:
        fate_label = f"Use fate: {which}" if "Use fate" in card.labels else "Use fate"
        card.buttons(
            USE_TALENT.button(f"Reroll: {reroll.talent}", reroll.roll_id) if reroll.talent else None,
            USE_FATE.button(fate_label, reroll.roll_id) if reroll.fate else None,
        )


def with_health(name: str, health: str) -> str:
    """`Dave 9/14`, but `Goblin 1 (9/14)`, which would otherwise read as 19/14."""
    return name if not health else f"{name} ({health})" if name[-1:].isdigit() else f"{name} {health}"
