"""The forms that add NPCs, start a scene and add characters to one."""

from bot.services.play import npcs, scene_setup
from bot.services.play.npcs import NewNpcsOffer, NpcDraft
from bot.services.play.scene_setup import SceneDraft
from bot.ui.games.registry import WORDINGS
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import MAX_CHOICES, MAX_INPUT, Field, Form, Pick, Tick
from rules.names import MAX_NAME

PASTE = router.action("paste-npcs", 0, npcs.paste, needs="npcs", takes="ally hidden")
SET = router.action("set-scene", 1, scene_setup.submit, takes="name who npcs mobs")


def npc_form(shown: NpcDraft) -> Form:
    about = "One to a line, or a pasted table whose first heading is Name."
    example = WORDINGS[shown.system].example_npcs
    fields: list[Field | Tick] = [
        Field("npcs", "NPCs", shown.text[:MAX_INPUT], example, about, long=True, required=True),
        Tick("ally", "They are on the party's side", shown.ally),
        Tick("hidden", "Keep their numbers off cards", shown.hidden),
    ]
    return Form("Add NPCs", PASTE.link(), fields)


def _scene_form(shown: SceneDraft) -> Form:
    """Build the form that adds to a scene or, if there is none, starts one."""
    fields: list[Field | Pick] = []
    if shown.scene_id:
        title = "Add to scene"
        about_pcs = ""
    else:
        title = "Start a scene"
        about_pcs = "Leave it empty for every free PC."
        fields.append(Field("name", "Name", example="Ambush at the Ford", required=True, limit=MAX_NAME))
    about_npcs = "Type any other under Mobs, with no number." if len(shown.npcs) > MAX_CHOICES else ""
    fields += [
        Field("mobs", "Mobs", example="6 Goblin, 2 Wolf", about="Numbered copies come in place of the NPC itself."),
        Pick("npcs", "NPCs", shown.npcs, shown.fresh, about_npcs, most=MAX_CHOICES, required=False),
        Pick("who", "PCs", shown.pcs, about=about_pcs, most=MAX_CHOICES, required=False),
    ]
    return Form(title, SET.link(shown.scene_id), fields)


ADD_NPCS = router.opener("ask-npcs", 0, npcs.draft, npc_form)
STAGE = router.opener("ask-scene", 3, scene_setup.draft, _scene_form)


@draw.register
def _offstage(shown: NewNpcsOffer, card: Card) -> None:
    card.small("Players see nothing of them until they join a scene.")
    stage = None
    if shown.scene_id is not None:
        label = "Add to scene" if shown.scene_id else "Start a scene"
        stage = STAGE.button(label, shown.scene_id, shown.first_id, shown.last_id, look="primary")
    card.buttons(stage, ADD_NPCS.button("Add NPCs"))
