"""The cards for the page of house rules and for its read-back, and the upload with which a GM writes one."""

import discord

from bot.services import jobs
from bot.services.months import page_edits
from bot.services.months.page_edits import EditHouseRules, HouseRulesChanged, HouseRulesView, PagePreview
from bot.services.parsing.uploads import decode
from bot.ui.house.numbers import STANDINGS
from bot.ui.spine import files, router
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.text import Line, Strong
from rules.errors import Refusal
from rules.house.outline import MAX_PAGE
from rules.house.starters import STARTERS

# Enough for a page of the longest size in any encoding.
MAX_PAGE_BYTES = 8 * MAX_PAGE

SHOW = router.view("show-house-rules", 0, page_edits.show)
PREVIEW = router.preview("house-rules-read", 1, page_edits.preview)
CONFIRM = router.action("save-house-rules", 2, page_edits.confirm, "close")


def draw_starters(card: Card) -> None:
    """Offer each starter page, whose button opens it in the form."""
    for position, (name, about) in enumerate(STARTERS.items(), 1):
        card.item(form_button(name, EditHouseRules(starter=position)), Line((about,)))


@draw.register
def _page(shown: HouseRulesView, card: Card) -> None:
    card.title("House rules")
    card.source = SHOW.link()
    card.buttons(
        form_button("Edit" if shown.text else "Write a page", EditHouseRules()) if shown.for_gm else None,
        STANDINGS.button("Standings") if shown.has_standings else None,
    )
    if not shown.text:
        card.line("This campaign has none yet.")
    for paragraph in shown.text.split("\n\n"):
        heading, *lines = paragraph.strip().splitlines() or [""]
        if heading:
            card.rule()
            card.line(Strong(heading) if lines else heading)
        for line in lines:
            card.line(line)
    if shown.offers_starters:
        card.small("Or start from one of these, and change it as you like.")
        draw_starters(card)


@draw.register
def _preview(shown: PagePreview, card: Card) -> None:
    card.title("This is how I read the page" if shown.sample else "Remove the house rules?", "ask")
    card.small("Nothing changes until you confirm. Past months stay as they are.")
    card.buttons(CONFIRM.button("Confirm", shown.upload_id, shown.mark, look="primary"))
    for warning in shown.warnings:
        card.line(f"⚠ {warning}")
    for heading, lines in shown.parts:
        card.rule()
        card.line(Strong(heading))
        for line in lines:
            card.line(line)
    if shown.sample:
        card.rule()
        card.small("A sample month, with every die on its middle face:")
        draw(shown.sample, card)
    # Last, since a report would have the card turn its own pages.
    card.source = PREVIEW.link(shown.upload_id)


@draw.register
def _changed(shown: HouseRulesChanged, card: Card) -> None:
    card.line("The GM has removed the house rules." if shown.removed else "The GM has written new house rules.")
    card.buttons(None if shown.removed else SHOW.button("Read them"))


async def import_page(interaction: Interaction, file: discord.Attachment, typed: str | None) -> None:
    def read(data: bytes) -> jobs.Job:
        if typed:
            raise Refusal("Give the page as text or as a file, and not both.")
        text = decode(data)
        if not text.strip():
            raise Refusal("That file is empty, so the page was left as it was. To remove it, give the text “none”.")
        return jobs.doing(EditHouseRules(text=text).run)

    await files.receive(interaction, EditHouseRules().check_rights, file, MAX_PAGE_BYTES, read)
