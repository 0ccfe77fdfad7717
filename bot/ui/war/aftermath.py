"""The cards for a battle's end and its preview."""

from bot.services.war import aftermath
from bot.services.war.aftermath import CALLS, BattleEnded, BattleEndPreview, Reckoning, SetSpoils
from bot.ui.effects.results import draw_changes
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.text import Strong
from rules import names

ENDING = router.preview("aftermath", 2, aftermath.preview)
_CALL = router.preview("call-battle", 2, aftermath.preview, "update")
_END = router.action("end-battle", 3, aftermath.end, "close")
router.in_inbox("aftermath", "Aftermath", ENDING)


def holds_the_field(victor: str) -> str:
    return "It is a tie, and the GM picks the winner." if victor == "tie" else f"The {victor} hold the field."


def _draw_result(card: Card, shown: BattleEnded) -> None:
    card.line(holds_the_field(shown.winner) if shown.winner else "Neither side holds the field.")
    for each in shown.losses:
        card.line(Strong(each.side.title()), f" · {names.listed(each.commanders)}")
        toll = f"{each.fallen:,} fell: {each.dead:,} dead, {each.fallen - each.dead:,} will recover"
        card.line(toll if each.fallen else "None fell")


@draw.register
def _ends(shown: BattleEnded, card: Card) -> None:
    card.title(f"{shown.name} ends")
    card.gist = f"{shown.name} ends. {holds_the_field(shown.winner)}" if shown.winner else None
    _draw_result(card, shown)


@draw.register
def _reckoning(shown: Reckoning, card: Card) -> None:
    card.rule()
    card.line(Strong(shown.who), f" · after {shown.battle or 'a battle'}")
    draw_changes(card, shown.changes)


@draw.register
def _ending(shown: BattleEndPreview, card: Card) -> None:
    ids = shown.battle_id, shown.call
    card.title(f"End {shown.result.name}?", "ask")
    card.source = ENDING.link(*ids)
    if not shown.is_decided:
        card.small("Neither side is beaten yet, so this ends the battle early.")
    _draw_result(card, shown.result)
    if shown.reserve:
        draw(shown.reserve, card)
    for each in shown.reckonings:
        draw(each, card)
    if shown.obstacle:
        card.line(f"⚠ {shown.obstacle}")
    confirm = None if shown.obstacle else _END.button("Confirm", *ids, shown.mark, look="primary")
    buttons = [confirm, form_button("Spoils", SetSpoils.from_ids(ids))]
    for call, side in enumerate(CALLS):
        if side and side != shown.result.winner:
            buttons.append(_CALL.button(f"{side.title()} win", shown.battle_id, call))
    card.buttons(*buttons)
