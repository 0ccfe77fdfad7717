"""The cards for a battle's end, its preview, and the form for its spoils."""

from bot.services import jobs
from bot.services.war import aftermath
from bot.services.war.aftermath import CALLS, BattleEnded, BattleEndPreview, Reckoning, SpoilsDraft
from bot.ui.effects.results import draw_changes
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import MAX_INPUT, Field, Form
from bot.ui.spine.text import Strong
from rules import names
from rules.errors import Refusal

ENDING = router.job("aftermath", 2, lambda *ids: jobs.visiting(aftermath.show_preview, *ids), pages=True)
_CALL = router.job("call-battle", 2, lambda *ids: jobs.visiting(aftermath.show_preview, *ids), "update", pages=True)
_SPOILS = router.action("spoils", 2, aftermath.set_spoils, "update", takes="effects")
_END = router.action("end-battle", 3, aftermath.end, "close")
router.in_inbox("aftermath", "Aftermath", ENDING)


def _spoils_form(shown: SpoilsDraft) -> Form:
    if len(shown.text) > MAX_INPUT:
        raise Refusal("These spoils are too long for a form. /undo takes them back.")
    example = "Bob: treasury +500 for Loot; holding Ford: income 40"
    about = "Start each line with whom it is for."
    field = Field("effects", "Loot and land, as effects", shown.text, example, about, long=True)
    return Form("The spoils", _SPOILS.link(shown.battle_id, shown.call), [field])


_ADD_SPOILS = router.opener("add-spoils", 2, aftermath.spoils_draft, _spoils_form)


def holds_the_field(victor: str) -> str:
    return "It is a tie, for the GM to call." if victor == "tie" else f"The {victor} hold the field."


def _draw_result(card: Card, shown: BattleEnded) -> None:
    card.line(holds_the_field(shown.winner) if shown.winner else "Neither side holds the field.")
    for each in shown.losses:
        card.line(Strong(each.side.title()), f" · {names.listed(each.commanders)}")
        toll = f"{each.fallen:,} fell: {each.dead:,} dead, {each.fallen - each.dead:,} will recover"
        card.line(toll if each.fallen else "None fell")


@draw.register
def _ends(shown: BattleEnded, card: Card) -> None:
    card.title(f"{shown.name} ends")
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
        card.small("Neither side has broken, so this ends it early.")
    _draw_result(card, shown.result)
    if shown.reserve:
        draw(shown.reserve, card)
    for each in shown.reckonings:
        draw(each, card)
    if shown.obstacle:
        card.line(f"⚠ {shown.obstacle}")
    buttons = []
    if not shown.obstacle:
        buttons.append(_END.button("Confirm", *ids, shown.mark, look="primary"))
    buttons.append(_ADD_SPOILS.button("Spoils", *ids))
    for call, side in enumerate(CALLS):
        if side and side != shown.result.winner:
            buttons.append(_CALL.button(f"{side.title()} win", shown.battle_id, call))
    card.buttons(*buttons)
