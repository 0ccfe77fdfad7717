"""The `/npc` commands: adding, editing and listing the GM's characters."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from bot.services.games.registry import game, sheets_of
from bot.services.house import house_numbers, number_views
from bot.services.play import characters
from bot.services.play.scene_setup import SetScene
from bot.services.spine.action import Action
from bot.services.spine.boxes import Text, Tick
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, NextSteps, Request
from bot.services.spine.subjects import PREPARATION, SheetChange
from bot.services.spine.view_models import ViewModel
from bot.services.table import house_rules, items, roster
from bot.services.table.items import ItemSpec
from bot.store.models.characters import Character
from rules import names, npc_lists
from rules.errors import Refusal, on_line
from rules.npc_lists import ListedNpc, NpcSheet


class NpcList(ViewModel):
    """The GM's list of NPCs, each with a one-line summary."""

    rows: Sequence[tuple[str, str]]


def _summary(ctx: Context, npc: Character) -> str:
    tags = [
        "ally" if npc.ally else "enemy",
        "numbers hidden" if npc.hidden else "",
        npc.state if npc.state != "up" else "",
    ]
    return " · ".join(filter(None, [*tags, sheets_of(ctx).status_line(ctx, npc), number_views.stat_line(ctx, npc)]))


def _npc_sheet(ctx: Context) -> NpcSheet:
    features = ctx.features
    return NpcSheet(
        [*sheets_of(ctx).built_in_names, *house_rules.page(ctx).numbers],
        armed=features.arms,
        has_abilities=features.proposals,
        needs_numbers=features.sheet_rolls,
    )


def _make(act: Action, listed: ListedNpc, ally: bool, hidden: bool) -> Character:
    npc = characters.enlist(act, characters.new_name(act, listed.name), is_pc=False)
    npc.ally, npc.hidden = ally, hidden
    act.about(SheetChange([npc]))
    asked = characters.read_stats(act, npc, listed.stats) if listed.stats.strip() else {}
    house, rest = house_numbers.split(act, npc, asked)
    changed = [
        *sheets_of(act).set_numbers(act, npc, rest, True),
        *house_numbers.set_numbers(act, npc, house, final=True),
    ]
    given = [str(replace(each, old=None) if each.name in npc.numbers else each) for each in changed]
    if listed.weapon.strip():
        act.need_feature(act.features.arms, "weapons. Give the NPC what it rolls among its stats")
        called, value = npc_lists.weapon(listed.weapon)
        gained = items.gain(act, npc, called, 1, ItemSpec("weapon", value))
        given.append(items.describe(gained.item, runes=False))
    side = "an ally" if ally else "an enemy"
    numbers = ", ".join(given) or sheets_of(act).stat_line(npc)
    act.tell(f"{npc.name} is ready, as {side}{numbers and ': '}{numbers}.", PREPARATION)
    return npc


def _offer_a_scene(act: Action, made: Sequence[Character]) -> None:
    if game(act).fights is None:
        act.whisper(NextSteps("To speak as one, start a post with their name.", {"Add NPCs": AddNpcs()}))
        return
    scene = act.room.scene
    forms: dict[str, Request] = {}
    if scene or act.room.kind != "gms":
        staging = SetScene(scene=scene.id if scene else None, first_new=made[0].id, last_new=made[-1].id)
        forms["Add to scene" if scene else "Start a scene"] = staging
    act.whisper(NextSteps("Players see nothing of them until they join a scene.", forms | {"Add NPCs": AddNpcs()}))


class AddNpcs(Request, route="paste-npcs", opener="ask-npcs", gm="add an NPC"):
    """Makes the NPCs in a typed list or a pasted table, or the one that a command describes."""

    npcs: Annotated[str | ListedNpc, Text("NPCs", long=True, required=True)] = ""
    ally: Annotated[bool, Tick("They are on the party's side")] = False
    hidden: Annotated[bool, Tick("Keep their numbers off cards")] = False

    def form(self, ctx: Context) -> Form:
        form = Form(self, "Add NPCs")
        about = "One to a line, or a pasted table whose first heading is Name."
        form.change("npcs", about=about, example=game(ctx).examples.npcs)
        return form

    def carry_out(self, act: Action) -> None:
        made = []
        if isinstance(self.npcs, ListedNpc):
            made.append(_make(act, self.npcs, self.ally, self.hidden))
        else:
            for each in npc_lists.read(self.npcs, _npc_sheet(act)):
                with on_line(each.line):
                    made.append(_make(act, each, self.ally, self.hidden))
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


def listing(ctx: Context) -> NpcList:
    ctx.need_gm("see the NPCs")
    roster.load_sheets(ctx)
    # Copies in a scene are on its board, and would bury the rest here.
    kept = ctx.all(Character, is_pc=False, retired=False)
    return NpcList(
        [(npc.name, _summary(ctx, npc)) for npc in kept if not (npc.template_id and roster.is_known(ctx, npc))]
    )
