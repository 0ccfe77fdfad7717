"""Sharing a sheet with the table. If anything would be left out, its owner sees a preview first."""

from collections.abc import Sequence
from dataclasses import replace

from bot.services import jobs
from bot.services.play import shared_sheets
from bot.services.play.shared_sheets import SheetToShare
from bot.services.spine.view_models import ViewModel
from bot.ui.spine import interactions, replies, router
from bot.ui.spine.cards import Card, card_of, draw
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.links import Link
from bot.ui.spine.replies import Answer
from bot.ui.spine.text import Line, Strong


async def share(interaction: Interaction, character: str | None) -> Answer:
    """Post the sheet at once if the table knows all of it, and otherwise show the preview."""
    outcome = await interactions.run(interaction, jobs.viewing(shared_sheets.draft, character))
    [draft] = outcome.private
    assert isinstance(draft, SheetToShare)
    if _lines_only_in(draft.whole, draft.shared):
        return replies.answer_of(outcome)
    return replies.answer_of(replace(outcome, public=[draft.shared], private=()))


async def _confirm(interaction: Interaction, link: Link) -> Answer:
    outcome = await interactions.run(interaction, jobs.viewing(shared_sheets.sheet, link.ids[0]), link.campaign_id)
    return replies.answer_of(replace(outcome, public=outcome.private, private=()), "close")


CONFIRM = router.Route("share-sheet", 1, _confirm)


def _lines_only_in(sheet: ViewModel, other: ViewModel) -> list[Line]:
    """Draw both sheets, and return the lines of the first that the second lacks."""
    others = set(card_of([other]).lines)
    return [line for line in card_of([sheet]).lines if line not in others]


def _section(card: Card, heading: str, lines: Sequence[Line]) -> None:
    if lines:
        card.rule()
        card.line(Strong(heading))
        card.blocks += lines


@draw.register
def _preview(shown: SheetToShare, card: Card) -> None:
    card.title(f"Share {shown.who}'s sheet?", "ask")
    card.small("It will hold only what the table already knows.")
    _section(card, "Left out:", _lines_only_in(shown.whole, shown.shared))
    _section(card, "Shown instead:", _lines_only_in(shown.shared, shown.whole))
    card.buttons(CONFIRM.button("Confirm", shown.character_id, look="primary"))
