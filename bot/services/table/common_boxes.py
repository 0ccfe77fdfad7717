"""The boxes that several requests share."""

import re
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from bot.services.spine.boxes import MAX_CHOICES, Number, Pick, Text, Tick
from bot.services.spine.context import Context, Refs
from bot.services.spine.requests import Form
from bot.services.table import house_rules
from rules import names, stats

MAX_MODIFIER = 100
MAX_NOTE = 300


def read_modifier(text: str, what: str) -> int:
    """Realm's players write +10%, which is 10 points."""
    return stats.change(text, what).amount


def modifier_box(label: str, about: str = "", extra: bool = False) -> Number:
    return Number(label, about=about, extra=extra, bounds=(-MAX_MODIFIER, MAX_MODIFIER), parse=read_modifier)


def _read_turn(text: str, what: str) -> int:
    return stats.number(re.sub(r"(?i)^(?:turn|month) ", "", text), what)


def turn_box(label: str, about: str = "") -> Number:
    return Number(label, about=about, parse=_read_turn)


def name_box(label: str, example: str = "") -> Text:
    return Text(label, example=example, required=True, limit=names.MAX_NAME, check=names.name)


@dataclass(eq=False, kw_only=True)
class EffectsBox(Text):
    """A box for effects. Its form gives it their reader, which must know the campaign's own name for its coin."""

    long: bool = True
    merges: bool = True


def check_effects(ctx: Context, form: Form) -> Form:
    """Has the form name a fault in any of its effects, along with those of its other boxes."""
    for box in form.boxes.values():
        if isinstance(box, EffectsBox):
            box.check = partial(house_rules.read_effects, ctx)
    return form


def effects_box(label: str, about: str = "", example: str = "") -> Text:
    return EffectsBox(label, about=about, example=example)


GivenModifier = Annotated[int, modifier_box("Modifier", "Only if the GM has given one.")]
Difficulty = Annotated[int | None, Number("Successes needed", example="1")]
Forced = Annotated[bool, Tick("Roll even at a modifier of 7 or more", extra=True)]
Announce = Annotated[bool, Tick("Tell the table, even from a private place", extra=True)]
Reason = Annotated[str, Text("What it is for", limit=MAX_NOTE)]
Bonuses = Annotated[str, Text("Bonuses and penalties", limit=500, check=stats.bonuses, extra=True)]
PartyMembers = Annotated[Refs | None, Pick("Who", about="Leave it empty for the party.", most=MAX_CHOICES)]
