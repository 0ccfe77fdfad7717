"""The GM's forms for editing one place, and for pasting in a region of many."""

from dataclasses import replace

from bot.services.parsing.gazetteer.entries import EXAMPLE
from bot.services.places import place_edits, region_paste
from bot.services.places.maps import mark
from bot.services.places.place_edits import PlaceDraft
from bot.services.places.region_paste import RegionDraft
from bot.ui.spine import router
from bot.ui.spine.forms import MAX_FIELDS, Field, Form, long_fields

SUBMIT = router.action("place-details", 2, place_edits.submit, "update", takes="truth links terrain owner")
PASTE = router.action("region", 0, region_paste.receive, needs="text")


def _place_form(shown: PlaceDraft) -> Form:
    place = shown.place
    fields = [
        Field("truth", "The truth", place.truth, about="Only GMs ever see it.", long=True),
        Field("links", "Links", ", ".join(shown.links), "Oakford, Greyhill"),
        Field("terrain", "Terrain", place.terrain, "marsh", "Whoever explores it learns this."),
        Field("owner", "Owner", place.owner, about="A PC or an NPC, or empty for nobody."),
    ]
    return Form(place.name, SUBMIT.link(mark(place.name), shown.mark), fields)


def region_form(shown: RegionDraft) -> Form | None:
    """Build the form for pasting places, or return None if the text is too long for its boxes."""
    about = "A list, Markdown notes, or a table or CSV. You see how it was read before it is saved."
    fields = long_fields("Places", shown.text, about, spare=MAX_FIELDS)
    if fields is None:
        return None
    first, *more = fields
    return Form("Add places", PASTE.link(), [replace(first, example=f"{EXAMPLE}\nOakford (village): Pop 120"), *more])


EDIT = router.opener("edit-place", 1, place_edits.draft, _place_form)
ADD = router.opener("ask-region", 0, region_paste.draft, region_form)
EDIT_REGION = router.opener("edit-region", 1, region_paste.redraft, region_form)
