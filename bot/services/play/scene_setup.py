"""The GM's requests to start a scene with everyone in it, to bring more in, and to end it."""

from typing import Annotated

from bot.services.games.registry import fights_of, game
from bot.services.play import scenes
from bot.services.play.scenes import SAVE_MODIFIERS, SceneEndPreview
from bot.services.spine.action import Action
from bot.services.spine.boxes import MAX_CHOICES, Number, Pick, Text, Tick
from bot.services.spine.context import Context, Refs
from bot.services.spine.requests import Form, Request
from bot.services.table import roster, rounds
from bot.services.table.common_boxes import name_box
from bot.store.models.characters import Character
from bot.store.models.scenes import Presence, Scene
from rules import names, npc_lists
from rules.errors import Refusal


def _singular(ctx: Context, typed: str) -> str:
    """The NPC's name that a typed plural stands for, or else what was typed."""
    known = set(map(names.key, roster.suggest_npcs(ctx)))
    return next((each for each in names.singulars(typed) if names.key(each) in known), typed)


class SetScene(Request, route="set-scene", opener="ask-scene", gm="set a scene"):
    """Starts a scene or, given its id, adds to one. An NPC who is both picked and counted comes only as copies."""

    scene: int | None = None
    # The NPCs between these two ids have just been made, and start out picked.
    first_new: int = 0
    last_new: int = 0
    name: Annotated[str, name_box("Name", "Ambush at the Ford")] = ""
    mobs: Annotated[str, Text("Mobs", example="6 Goblin, 2 Wolf", about="How many copies of each NPC to bring.")] = ""
    npcs: Annotated[Refs | None, Pick("NPCs", most=MAX_CHOICES)] = None
    who: Annotated[Refs | None, Pick("PCs", most=MAX_CHOICES)] = None
    initiative: Annotated[bool, Tick("Act in order of Agility", extra=True)] = False
    move: Annotated[bool, Tick("Bring the open scene of that name here", extra=True)] = False

    def form(self, ctx: Context) -> Form:
        form = Form(self, "Add to scene" if self.scene else "Start a scene")
        if self.scene:
            rounds.need(ctx, self.scene)
            form.hide("name", "initiative", "move")
        else:
            scenes.check_place(ctx)
            form.change("who", about="Leave it empty for every free PC.")
            if not ctx.first(Scene, open=True):
                form.hide("move")
        busy = {each.character_id for each in ctx.all(Presence)}
        free = [each for each in ctx.all(Character, retired=False) if each.in_play and each.id not in busy]
        npcs = [each for each in reversed(free) if not each.has_a_player]
        just_made = [each.id for each in npcs if self.first_new <= each.id <= self.last_new and not each.template_id]
        form.offer("npcs", roster.as_choices(ctx, npcs, fights_of(ctx).health), just_made)
        form.offer("who", roster.as_choices(ctx, (each for each in free if each.has_a_player)))
        form.change("mobs", check=lambda text: _counted(ctx, text))
        return form

    def check_rights(self, ctx: Context) -> None:
        super().check_rights(ctx)
        ctx.need_feature(game(ctx).fights is not None, "fights, and so no scenes. Just post, and roll in [[brackets]]")

    def carry_out(self, act: Action) -> None:
        counts = _counted(act, self.mobs)
        copied = [npc for npc, _ in counts]
        alone = [each for each in roster.several(act, self.npcs) if each not in copied] if self.npcs else []
        if self.scene:
            if self.who:
                alone = roster.several(act, self.who) + alone
            if not (alone or counts):
                raise Refusal("Nobody was picked, so nobody joins.")
        else:
            scenes.start(act, self.name, self.who, self.initiative, self.move)
        for each in alone:
            act.next_entry()
            scenes.add(act, each.id, 1, self.scene)
        for npc, count in counts:
            act.next_entry()
            scenes.add(act, npc.id, 1 if count is None else count, self.scene, copied=count is not None)


def _counted(ctx: Context, mobs: str) -> list[tuple[Character, int | None]]:
    return [(roster.find(ctx, _singular(ctx, typed)), count) for typed, count in npc_lists.counted(mobs)]


class EndScene(Request, route="death-saves", redraws=True):
    """Previews the end of a scene, with a modifier on each side's death saves."""

    scene: int | None = None
    # The modifiers on the preview that the form is opened from.
    allies_now: int = 0
    enemies_now: int = 0
    allies: Annotated[int, Number("Modifier for allies", example="+2", bounds=SAVE_MODIFIERS)] = 0
    enemies: Annotated[int, Number("Modifier for enemies", example="-2", bounds=SAVE_MODIFIERS)] = 0

    def form(self, ctx: Context) -> Form:
        self.allies, self.enemies = self.allies_now, self.enemies_now
        return Form(self, f"Death saves: {self.preview(ctx).name}")

    def preview(self, ctx: Context) -> SceneEndPreview:
        return scenes.ending(ctx, self.scene, self.allies, self.enemies)

    def carry_out(self, act: Action) -> None:
        act.whisper(self.preview(act.as_a_reader()))
