"""The cards and buttons for damage, Heroic Fortitude, dying and death saves."""

from bot.services.games.realm import combat, death_choice
from bot.services.games.realm.combat import AttackAgainButton, DeathSaveRolled
from bot.services.games.realm.death_choice import ConfirmDeath
from bot.services.games.realm.wounds import DeathPrompt, WoundsChanged
from bot.services.play import fate
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Strong
from bot.ui.table.roll_parts import draw_reroll_buttons, number, with_health
from rules import changes
from rules.realm.combat import FATAL_ABOVE, SURVIVES_ON, Damage

REPEAT = router.action("strike-again", 1, combat.repeat)
REROLL_DEATH = router.action("fate-death", 1, fate.use_on_death, "close")
BURN = router.action("burn", 1, death_choice.burn, "close")
ACCEPT = router.action("accept-death", 1, death_choice.accept, "close")
DIE = router.action("die", 1, death_choice.die, "close")
DYING = router.view("dying", 1, death_choice.card)
router.in_inbox("dying", "Choose", DYING)


def _working(damage: Damage) -> str:
    """The damage as a sum, such as `(7 + 3) − (1 + 4) = 5`, followed by what each number is."""
    amounts = [*damage.faces, *(each.amount for each in damage.bonuses)]
    dealt = " + ".join(number(amount) for amount in amounts).replace("+ −", "− ")
    sources = " + ".join([*("d10" for _ in damage.faces), *(each.source for each in damage.bonuses)])
    soaked = f"{number(damage.armor)} + {damage.toughness_bonus}"
    return f"({dealt}) − ({soaked}) = {damage.suffered} · {sources}, less armor + Toughness bonus"


@draw.register
def _wounded(shown: WoundsChanged, card: Card) -> None:
    health = with_health(shown.who, "/".join(map(str, shown.wounds or ())))
    state = "" if shown.state in ("up", "dying") else f", {shown.state}"
    if shown.suffered is None:
        card.line(health + state)
    else:
        card.line(Strong(f"{shown.suffered} damage"), " · ", health + state)
    fate = "" if shown.state == "up" else f", and {shown.who} is {shown.state}"
    card.gist = health + fate if shown.suffered is None else f"{shown.suffered} damage to {shown.who}{fate}"
    if shown.before and shown.wounds:
        card.line(f"Wounds {changes.arrow(shown.before, shown.wounds[0])}")
    if shown.damage:
        card.small(_working(shown.damage))
    if roll := shown.fortitude:
        result = f"fails, as over {FATAL_ABOVE} is fatal" if roll.fatal else f"holds, and {shown.who} fights on"
        card.line(Strong("Heroic Fortitude"), f": {roll.total} {result}.")
        parts = "damage + d10 + earlier hits at 0 wounds"
        card.small(f"{roll.suffered} + {roll.face} + {roll.earlier_hits} = {roll.total} · {parts}")
    elif shown.is_pc and shown.state == "up" and shown.wounds and not shown.wounds[0]:
        card.line(Strong("Heroic Fortitude"), f": {shown.who} fights on, at −20.")
    if shown.state == "dying":
        card.line(Strong(f"{shown.who} is dying."))
    else:
        draw_reroll_buttons(card, shown.reroll, "damage")


@draw.register
def _dying(shown: DeathPrompt, card: Card) -> None:
    card.asks = "A character is dying, and must choose."
    if not card.blocks:
        card.title(f"{shown.who} is dying")
    card.tone = "ask"
    options = []
    if shown.can_reroll:
        options.append("reroll that d10 with fate")
    if shown.can_burn:
        options.append("burn a fate die (lose it for good) and live")
    options.append("accept death")
    choice = ", or ".join(options)
    card.small(f"{shown.who}'s player may {choice}. There is no hurry.")
    card.buttons(
        REROLL_DEATH.button("Use fate", shown.character_id, look="primary") if shown.can_reroll else None,
        BURN.button("Burn fate", shown.character_id) if shown.can_burn else None,
        ACCEPT.button("Accept death", shown.character_id, look="danger"),
    )


@draw.register
def _confirm_death(shown: ConfirmDeath, card: Card) -> None:
    choice = shown.choice
    card.title(f"Let {choice.who} die?", "ask")
    card.line(f"{choice.who} can still burn a fate die and live.")
    card.buttons(
        BURN.button("Burn fate", choice.character_id, look="primary"),
        DIE.button("Confirm", choice.character_id, look="danger"),
    )


@draw.register
def _repeatable(shown: AttackAgainButton, card: Card) -> None:
    card.buttons(REPEAT.button("Attack again", shown.blow_id))


@draw.register
def _saved(shown: DeathSaveRolled, card: Card) -> None:
    save = shown.save
    card.gist = f"{shown.who} {'lives' if save.lives else 'dies'}"
    sign = "−" if save.modifier < 0 else "+"
    modifier = f" {sign} {abs(save.modifier)}" if save.modifier else ""
    card.line(
        Strong(card.gist),
        f" · death save {save.face}{modifier} vs {SURVIVES_ON}",
    )
