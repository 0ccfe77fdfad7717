"""Makes numbered copies of an NPC, such as Goblin 1 to Goblin 6."""

import re
from collections.abc import Sequence

from bot.services.spine.action import Action
from bot.services.spine.context import check_limit
from bot.services.table import roster
from bot.store.history import changes
from bot.store.models.characters import Character
from bot.store.models.traits import Trait
from bot.store.tables import ROWS
from rules import names
from rules.errors import Refusal


def copy(act: Action, template: Character, count: int) -> list[Character]:
    """Makes fresh, numbered copies of an NPC, with everything on its sheet but its conditions."""
    if template.is_pc:
        raise Refusal(f"{template.name} is a PC, and only NPCs come in numbered copies.")
    everyone = act.all(Character, retired=False)
    check_limit(everyone, roster.MAX_CHARACTERS, "characters in a campaign", count)
    stem = template.name[: names.MAX_NAME - 4].rstrip()
    first = _highest_number(stem, everyone) + 1
    belongings = []
    for model in ROWS:
        if model.declared.on_sheet:
            belongings += act.all(model, character_id=template.id)
    conditions = [row for row in belongings if isinstance(row, Trait) and row.ends]
    if conditions:
        left = names.listed(each.name for each in conditions)
        act.advise(f"Copies start fresh, without {left}. /gm condition on {template.name} now reaches them all.")
    belongings = [row for row in belongings if row not in conditions]
    made = []
    for number in range(first, first + count):
        fresh = {"state": "up", "wounds_lost": 0, "template_id": template.id, "created": act.now, "retired": False}
        twin = act.add(changes.clone(template, name=f"{stem} {number}", hits_at_zero=0, **fresh))
        made.append(twin)
        for row in belongings:
            act.add(changes.clone(row, character_id=twin.id))
    return made


def _highest_number(stem: str, characters: Sequence[Character]) -> int:
    """The highest number in a name such as “Goblin 3”, where the stem is “Goblin”. It is 0 if there is none."""
    numbered = re.compile(re.escape(names.key(stem)) + r" ([0-9]{1,3})")
    matches = (numbered.fullmatch(names.key(each.name)) for each in characters)
    return max((int(match[1]) for match in matches if match), default=0)
