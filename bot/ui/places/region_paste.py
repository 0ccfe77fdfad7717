"""The upload for /place paste, and the preview of the places that were read."""

import discord

from bot.services import jobs
from bot.services.jobs import Job
from bot.services.parsing.gazetteer import places as gazetteers
from bot.services.parsing.uploads import decode
from bot.services.places import place_edits, region_paste
from bot.services.places.place_edits import PlaceFacts
from bot.services.places.region_paste import PasteRegion, PlacePreview, RegionNotSaved, RegionPreview
from bot.ui.spine import files, router
from bot.ui.spine.cards import Attachment, Card, draw, form_button
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.text import Strong
from rules import names

MAX_FILE_BYTES = 2 * gazetteers.MAX_TEXT

PREVIEW = router.preview("region-read", 1, region_paste.preview)
SAVE = router.action("save-region", 2, region_paste.confirm, "close")


async def read_file(interaction: Interaction, file: discord.Attachment) -> None:
    def read(data: bytes) -> Job:
        text = decode(data)
        return jobs.doing(region_paste.receive_read, text, gazetteers.read(text))

    await files.receive(interaction, PasteRegion().check_rights, file, MAX_FILE_BYTES, read)


@draw.register
def _unsaved(shown: RegionNotSaved, card: Card) -> None:
    card.title("Nothing was saved", "bad")
    card.advice(shown.reason)
    card.blocks.append(Attachment("places.txt", shown.text.encode()))


@draw.register
def _region(shown: RegionPreview, card: Card) -> None:
    counts = []
    if shown.new:
        counts.append(f"add {names.count(len(shown.new), 'place')}")
    if shown.changed:
        counts.append(f"change {names.count(len(shown.changed), 'place')}")
    card.title(f"{' and '.join(counts).capitalize()}?", "ask")
    card.source = PREVIEW.link(shown.text_id)
    confirm = SAVE.button("Confirm", shown.text_id, shown.mark, look="primary")
    card.buttons(confirm, form_button("Edit", PasteRegion(waiting=shown.text_id)))
    card.small("Nothing is saved until you confirm. Only GMs ever see a truth.")
    if shown.titles:
        card.small(f"Passed over as a title, and not made a place: {names.listed(shown.titles)}.")
    if shown.left_out:
        card.small(f"Left out: {names.listed(shown.left_out)}.")
    card.rule()
    for place in shown.places:
        _draw_place(card, place)


def _draw_place(card: Card, place: PlacePreview) -> None:
    if place.before is None:
        card.line(Strong(place.name), " · new")
        _draw_new(card, place.after)
    elif place.is_changed:
        card.line(Strong(place.name), " · changed")
        _draw_changes(card, place.before, place.after)
    else:
        card.line(Strong(place.name), " · unchanged")
    for remark in place.remarks:
        card.small(f"⚠ {remark}")


def _draw_new(card: Card, facts: PlaceFacts) -> None:
    parts = [facts.terrain]
    parts += [f"{name} {amount:,}" for name, amount in facts.numbers.items() if amount]
    if facts.owner:
        parts.append(f"held by {facts.owner}")
    card.line(" · ".join(filter(None, parts)))
    if facts.links:
        card.line(f"Links: {facts.links}")
    if facts.truth:
        card.line(f"Truth: {facts.truth}")


def _draw_changes(card: Card, before: PlaceFacts, after: PlaceFacts) -> None:
    for difference in place_edits.differences(before, after):
        card.line(difference[0].upper() + difference[1:])
    if before.truth != after.truth:
        card.line(f"Truth: {after.truth}")
        if before.truth:
            card.small(f"It was: {before.truth}")
