"""The card for a round of battle that has been fought, and the card that shows its dice."""

from collections.abc import Sequence

from bot.services.war import battle_rounds
from bot.services.war.battle_rounds import ReserveDecided, RoundDice, RoundFought, WingResult
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Strong
from bot.ui.table.roll_parts import number, terms
from bot.ui.war.aftermath import holds_the_field
from rules import names
from rules.realm.checks import Check
from rules.war.strikes import Exchange
from rules.war.troops import WINGS, WOUNDS_A_MAN, Wing

DICE = router.view("battle-dice", 1, battle_rounds.dice)
_HELP_VERBS = {"lead": "leads", "rally": "rallies", "spell": "casts"}


def _men(roles: Sequence[tuple[str, int]]) -> str:
    return names.listed(f"{men:,} {role}" for role, men in roles)


def _draw_front(card: Card, shown: RoundFought, front: WingResult) -> None:
    """Add what became of one side's men in a wing, and what its heroes did there."""
    fell = f"{front.fell:,}" if front.fell else "none"
    card.line(f"{front.men:,} {front.side} {front.stance}: {fell} fell")
    helps = [each for each in shown.helps if each.side == front.side and each.wing == front.wing]
    notes = [f"{each.hero} {_HELP_VERBS[each.kind]}" for each in helps]
    if front.rallied:
        notes.append(f"{_men(front.rallied)} came back")
    if front.fled:
        notes.append(f"{_men(front.fled)} fled")
    card.small(" · ".join(notes))


def _draw_wing(card: Card, shown: RoundFought, wing: Wing) -> None:
    fronts = [front for front in shown.fronts if front.wing == wing]
    if not fronts:
        return
    card.line(Strong(wing.title()))
    for front in fronts:
        _draw_front(card, shown, front)
    # A spell can strike a wing in which its own side has no men.
    present = {front.side for front in fronts}
    from_afar = [each for each in shown.helps if each.wing == wing and each.side not in present]
    card.small(" · ".join(f"{each.hero} casts" for each in from_afar if each.kind == "spell"))


@draw.register
def _fought(shown: RoundFought, card: Card) -> None:
    card.asks = "A round of battle has been fought."
    card.rule()
    card.title(f"{shown.name} · Round {shown.number} is fought")
    standing = ", ".join(f"{each.standing:,} {each.side}" for each in shown.strengths)
    card.gist = f"{shown.name}, round {shown.number}: {standing} still stand"
    if shown.victor:
        card.line(Strong(holds_the_field(shown.victor)))
    for each in shown.strengths:
        card.line(
            Strong(f"{each.side.title()} {each.standing:,}/{each.men:,} standing"),
            f" · {names.listed(each.commanders)}",
        )
    card.rule()
    for wing in WINGS:
        _draw_wing(card, shown, wing)
    card.buttons(DICE.button("Dice", shown.clash_id))


@draw.register
def _reserve_decided(shown: ReserveDecided, card: Card) -> None:
    card.line(f"The {shown.side}' reserve decided it: men who were held back count toward a side's strength.")


def _working(check: Check) -> str:
    asked = check.challenge
    return f"{check.face} vs {number(asked.target)} · {asked.stat} {asked.value}{terms(asked.modifiers)}"


def _draw_exchange(card: Card, shown: RoundDice, title: str, exchange: Exchange) -> None:
    def label(at: int) -> str:
        unit = shown.fought.met[at]
        return f"{shown.names[unit.commander]}: {unit.role}, {unit.position}"

    if exchange.strikes:
        card.rule()
        card.title(title)
    for strike in exchange.strikes:
        who = f"{strike.hero}: a spell, {strike.wing}" if strike.unit is None else label(strike.unit)
        total = sum(wounds for _, wounds in strike.wounds)
        card.line(Strong(who), f" · {names.count(total, 'wound')}")
        if strike.unit is None and (strike.side, strike.wing) in shown.veiled:
            continue
        hits = f"{strike.tenths * 10}% of {names.count(strike.men, 'blow')} hit"
        blows = f"{hits}, each for {strike.face} (d10) + {strike.damage} (Damage) − the target's Guard"
        card.small(f"{_working(strike.check)} · {blows}" if strike.check else blows)
    for nerve in exchange.nerves:
        card.line(Strong(label(nerve.unit)), " · stands" if nerve.check.passed else " · flees")
        card.small(_working(nerve.check))


@draw.register
def _dice(shown: RoundDice, card: Card) -> None:
    card.title(f"The dice of round {shown.fought.number}")
    card.source = DICE.link(shown.clash_id)
    card.small(f"A low roll against Skill lands more blows. One man falls for every {WOUNDS_A_MAN} wounds.")
    _draw_exchange(card, shown, "Opening shots", shown.fought.volley)
    _draw_exchange(card, shown, "Hand to hand", shown.fought.melee)
