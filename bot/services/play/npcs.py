"""The GM's characters, kept for reuse."""

import re
from collections.abc import Sequence

from bot.services.games.registry import game
from bot.services.play import characters
from bot.services.spine.action import Action
from bot.services.spine.concerns import PREPARATION, Sheet
from bot.services.spine.seat import Seat, check_room
from bot.services.spine.shown import Hint, Shown
from bot.services.table import roster
from bot.store.history import changes
from bot.store.models.characters import Character
from bot.store.models.things import Trait
from bot.store.tables import ROWS
from rules import names
from rules.errors import Refusal


class Npcs(Shown):
    rows: Sequence[tuple[str, str]]


def _summary(seat: Seat, npc: Character) -> str:
    tags = [
        "ally" if npc.ally else "enemy",
        "numbers hidden" if npc.hidden else "",
        npc.state if npc.state != "up" else "",
    ]
    return " · ".join(filter(None, [*tags, game(seat).brief(seat, npc), game(seat).stat_line(npc)]))


def add(act: Action, name: str, typed: str, ally: bool = False, hidden: bool = False) -> None:
    act.need_gm("add an NPC")
    npc = characters.enlist(act, name, is_pc=False)
    npc.ally, npc.hidden = ally, hidden
    act.about(Sheet([npc]))
    given = ", ".join(map(str, game(act).set_numbers(act, npc, characters.read_stats(act, npc, typed), True)))
    act.tell(f"{npc.name} is ready, as {'an ally' if ally else 'an enemy'}: {given}.", PREPARATION)
    act.whisper(Hint(f"{game(act).npc_advice} Players see nothing of them until you use /scene add."))


def edit(act: Action, name: str, ally: bool | None, hidden: bool | None, rename: str | None) -> None:
    """Sides and hiding also reach the NPC's numbered copies."""
    act.need_gm("edit an NPC")
    npc = roster.find(act, name)
    if npc.is_pc:
        raise Refusal(f"{npc.name} is a PC. Use /character edit or /gm set.")
    if rename:
        npc.name = characters.new_name(act, rename, npc)
    group = roster.meant(act, npc, lasting=True)
    for each in group:
        each.ally = each.ally if ally is None else ally
        each.hidden = each.hidden if hidden is None else hidden
    who = npc.name if ally is None and hidden is None else names.listed(each.name for each in group)
    act.tell(f"{who}: {_summary(act, npc)}.", PREPARATION)


def copy(act: Action, template: Character, count: int) -> list[Character]:
    """Fresh, numbered copies with everything on the sheet. The numbers go on from any that are still about."""
    if template.is_pc:
        raise Refusal(f"{template.name} is a PC, and only NPCs come in numbered copies.")
    everyone = act.all(Character, retired=False)
    check_room(everyone, roster.MAX_CHARACTERS, "characters in a campaign", count)
    stem = template.name[: names.MAX_NAME - 4].rstrip()
    taken = (re.fullmatch(re.escape(names.key(stem)) + r" ([0-9]{1,3})", names.key(each.name)) for each in everyone)
    first = max((int(match[1]) for match in taken if match), default=0) + 1
    belongings = [row for model in ROWS if model.declared.on_sheet for row in act.all(model, character_id=template.id)]
    if conditions := [row for row in belongings if isinstance(row, Trait) and row.ends]:
        left = names.listed(each.name for each in conditions)
        act.whisper(Hint(f"Copies start fresh, without {left}. /gm condition on {template.name} now reaches them all."))
    belongings = [row for row in belongings if row not in conditions]
    made = []
    for number in range(first, first + count):
        fresh = {"state": "up", "wounds_lost": 0, "template_id": template.id, "created": act.now, "retired": False}
        made.append(twin := act.add(changes.clone(template, name=f"{stem} {number}", hits_at_zero=0, **fresh)))
        for row in belongings:
            act.add(changes.clone(row, character_id=twin.id))
    return made


def listing(seat: Seat) -> Npcs:
    seat.need_gm("see the NPCs")
    roster.load_sheets(seat)
    # Copies in a scene are on its board, and would bury the rest here.
    kept = seat.all(Character, is_pc=False, retired=False)
    return Npcs(
        [(npc.name, _summary(seat, npc)) for npc in kept if not (npc.template_id and roster.is_known(seat, npc))]
    )
