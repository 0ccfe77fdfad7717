"""The parts of a roll's card that both games share."""

from collections.abc import Iterable

from bot.services.play import fate
from bot.services.table.sheet_rolls import RerollOffer
from bot.ui.spine import router
from bot.ui.spine.cards import Card
from rules.dice import Modifier

USE_FATE = router.action("fate", 1, fate.use)
USE_TALENT = router.action("talent", 1, fate.use_talent)


def terms(modifiers: Iterable[Modifier]) -> str:
    """Write modifiers as the terms of a sum: ` + 20 (rope) − 20 (Heroic Fortitude)`."""
    text = ""
    for modifier in modifiers:
        sign = "−" if modifier.amount < 0 else "+"
        text += f" {sign} {abs(modifier.amount)} ({modifier.source})"
    return text


def number(value: int) -> str:
    """Write a number with commas between its thousands, and a real minus sign."""
    return f"{value:,}".replace("-", "−")


def draw_reroll_buttons(card: Card, reroll: RerollOffer | None, which: str) -> None:
    """Add the buttons that reroll by talent or fate. `which` tells this roll from another on the same card."""
    if reroll:
        fate_label = f"Use fate: {which}" if "Use fate" in card.labels else "Use fate"
        card.buttons(
            USE_TALENT.button(f"Reroll: {reroll.talent}", reroll.roll_id) if reroll.talent else None,
            USE_FATE.button(fate_label, reroll.roll_id) if reroll.fate else None,
        )


def with_health(name: str, health: str) -> str:
    """Put health after a name: `Dave 9/14`, but `Goblin 1 (9/14)`, which would otherwise read as 19/14."""
    if not health:
        return name
    if name[-1:].isdigit():
        return f"{name} ({health})"
    return f"{name} {health}"


def gist_of_a_roll(who_rolls_what: str, note: str, result: str) -> str:
    """A roll in one line, such as `Bob rolls Agility (to leap the gap): Success`."""
    reason = f" ({note})" if note else ""
    return f"{who_rolls_what}{reason}: {result}"
