"""The `/npc` commands: adding, editing, copying and listing the GM's characters."""

import re
from collections.abc import Sequence

from bot.services.games.registry import (
    sheets_of,
)
from bot.services.play import characters
from bot.services.spine.action import Action
from bot.services.spine.context import Context, check_limit
from bot.services.spine.subjects import PREPARATION, SheetChange
from bot.services.spine.view_models import Hint, ViewModel
from bot.services.table import items, roster
from bot.services.table.items import ItemSpec
from bot.store.history import changes
from bot.store.models.campaigns import System
from bot.store.models.characters import Character
from bot.store.models.traits import Trait
from bot.store.tables import ROWS
from rules import names, npc_lists
from rules.errors import Refusal, on_line


class NpcList(ViewModel):
    """The GM's list of NPCs, each with a one-line summary."""

    rows: Sequence[tuple[str, str]]


class NpcDraft(ViewModel):
    """The contents of the form into which the GM types or pastes NPCs."""

    system: System
    text: str
    ally: bool
    hidden: bool


class NewNpcsOffer(ViewModel):
    """An offer to bring newly made NPCs into a scene. They are given by the first and last of their ids."""

    first_id: int
    last_id: int
    # This channel's scene. It is 0 if a new one could start here, and None where none can be played.
    scene_id: int | None


def _summary(ctx: Context, npc: Character) -> str:
    tags = [
        "ally" if npc.ally else "enemy",
        "numbers hidden" if npc.hidden else "",
        npc.state if npc.state != "up" else "",
    ]
    return " · ".join(filter(None, [*tags, sheets_of(ctx).status_line(ctx, npc), sheets_of(ctx).stat_line(npc)]))


def _make(act: Action, name: str, typed: str, weapon: str, ally: bool, hidden: bool) -> Character:
    npc = characters.enlist(act, name, is_pc=False)
    npc.ally, npc.hidden = ally, hidden
    act.about(SheetChange([npc]))
    asked = characters.read_stats(act, npc, typed) if typed.strip() else {}
    given = list(map(str, sheets_of(act).set_numbers(act, npc, asked, True)))
    if weapon.strip():
        act.need_feature(act.features.arms, "weapons. Give the NPC an ability among its stats")
        called, value = npc_lists.weapon(weapon)
        gained = items.gain(act, npc, called, 1, ItemSpec("weapon", value))
        given.append(items.describe(gained.item, runes=False))
    side = "an ally" if ally else "an enemy"
    act.tell(f"{npc.name} is ready, as {side}: {', '.join(given) or sheets_of(act).stat_line(npc)}.", PREPARATION)
    return npc


def add(act: Action, name: str, typed: str, ally: bool = False, hidden: bool = False, weapon: str = "") -> None:
    act.need_gm("add an NPC")
    _offer_a_scene(act, [_make(act, name, typed, weapon, ally, hidden)])


def _offer_a_scene(act: Action, made: Sequence[Character]) -> None:
    scene = act.room.scene
    scene_id: int | None
    if scene:
        scene_id = scene.id
    elif act.room.kind == "gms":
        scene_id = None
    else:
        scene_id = 0
    act.whisper(NewNpcsOffer(made[0].id, made[-1].id, scene_id))


def draft(ctx: Context, text: str = "", ally: bool = False, hidden: bool = False) -> NpcDraft:
    ctx.need_gm("add an NPC")
    return NpcDraft(ctx.campaign.system, text, ally, hidden)


def paste(act: Action, *, npcs: str, ally: str = "", hidden: str = "") -> None:
    act.need_gm("add an NPC")
    made = []
    for each in npc_lists.read(npcs, armed=act.features.arms):
        with on_line(each.line):
            made.append(_make(act, each.name, each.stats, each.weapon, bool(ally), bool(hidden)))
    _offer_a_scene(act, made)


def edit(act: Action, name: str, ally: bool | None, hidden: bool | None, rename: str | None) -> None:
    """Renames an NPC, or changes its side or whether its numbers are hidden. The last two also reach its copies."""
    act.need_gm("edit an NPC")
    npc = roster.find(act, name)
    if npc.is_pc:
        raise Refusal(f"{npc.name} is a PC. Use /character edit or /gm set.")
    if rename:
        npc.name = characters.new_name(act, rename, npc)
    group = roster.group_of(act, npc, lasting=True)
    for each in group:
        if ally is not None:
            each.ally = ally
        if hidden is not None:
            each.hidden = hidden
    who = npc.name if ally is None and hidden is None else names.listed(each.name for each in group)
    act.tell(f"{who}: {_summary(act, npc)}.", PREPARATION)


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
        act.whisper(Hint(f"Copies start fresh, without {left}. /gm condition on {template.name} now reaches them all."))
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
    highest = 0
    for character in characters:
        if match := numbered.fullmatch(names.key(character.name)):
            highest = max(highest, int(match[1]))
    return highest


def listing(ctx: Context) -> NpcList:
    ctx.need_gm("see the NPCs")
    roster.load_sheets(ctx)
    # Copies in a scene are on its board, and would bury the rest here.
    kept = ctx.all(Character, is_pc=False, retired=False)
    return NpcList(
        [(npc.name, _summary(ctx, npc)) for npc in kept if not (npc.template_id and roster.is_known(ctx, npc))]
    )
