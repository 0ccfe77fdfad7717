"""The form that changes one setting."""

from bot.services.server import campaigns
from bot.services.server.campaigns import Overview
from bot.services.spine.view_models import Choice, last_used_first
from bot.ui.spine import router
from bot.ui.spine.forms import Field, Form, Pick

SUBMIT = router.action("setting", 0, campaigns.change_setting, needs="setting value")


def _form(shown: Overview) -> Form:
    choices = (Choice(name, about, f"{name}: {value}"[:100]) for name, value, about, _ in shown.settings)
    fields: list[Field | Pick] = [
        Pick("setting", "Setting", last_used_first("time zone", choices)),
        Field("value", "New value", example="Europe/Berlin", about="Or default.", required=True, limit=100),
    ]
    return Form("Change a setting", SUBMIT.link(), fields)


ASK = router.opener("ask-setting", 0, campaigns.settings_to_change, _form)
