"""The form that starts a battle."""

from bot.services.war import battle_start
from bot.services.war.battle_start import BattleStartDraft
from bot.ui.spine import router
from bot.ui.spine.forms import Field, Form
from rules.names import MAX_NAME

START = router.action("start-battle", 0, battle_start.start, needs="name attackers defenders")


def _form(_: BattleStartDraft) -> Form:
    about_attackers = "A bare name brings all of their troops. Put ; between allies."
    about_defenders = "Either side can be on no payroll."
    fields = [
        Field("name", "Name", example="The Siege of Oakford", required=True, limit=MAX_NAME),
        Field("attackers", "Attackers", example="Bob; Mira: 30 archer", about=about_attackers, required=True),
        Field("defenders", "Defenders", example="Bandits: 120 levy", about=about_defenders, required=True),
    ]
    return Form("Start a battle", START.link(), fields)


ASK = router.opener("ask-battle", 0, battle_start.draft, _form)
