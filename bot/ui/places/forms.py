"""The GM's forms for one place, and for a region."""

from dataclasses import replace

from bot.services.places import editing
from bot.services.places.editing import PlaceDraft, RegionDraft
from bot.services.places.maps import mark
from bot.ui.spine import router
from bot.ui.spine.forms import MAX_FIELDS, Field, Form, long_fields
from rules.places.region import EXAMPLE

SUBMIT = router.action("place-details", 2, editing.submit, "update", takes="truth links terrain owner")
PASTE = router.action("region", 0, editing.paste, needs="text")


def _place_form(shown: PlaceDraft) -> Form:
    place = shown.place
    fields = [
        Field("truth", "The truth", place.truth, about="Only GMs ever see it.", long=True),
        Field("links", "Links", ", ".join(shown.links), "Oakford, Greyhill"),
        Field("terrain", "Terrain", place.terrain, "marsh", "Whoever explores it learns this."),
        Field("owner", "Owner", place.owner, about="A PC or an NPC, or empty for nobody."),
    ]
    return Form(place.name, SUBMIT.link(mark(place.name), shown.mark), fields)


def region_form(_: RegionDraft) -> Form:
    about = "One to a line, or a table with a header row. Also Owner:, Population: and Resources:."
    fields = long_fields("Places", "", about, spare=MAX_FIELDS)
    assert fields
    first, *more = fields
    return Form("Add places", PASTE.link(), [replace(first, example=f"{EXAMPLE}\nOakford (village): Pop 120"), *more])


EDIT = router.opener("edit-place", 1, editing.draft, _place_form)
ADD = router.opener("ask-region", 0, editing.region_draft, region_form)
