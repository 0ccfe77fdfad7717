"""Options that several commands share."""

from typing import Annotated

from discord import app_commands

from bot.services.table import roster
from bot.ui.spine.suggestions import Suggest

Mine = Annotated[str, Suggest(roster.suggest_run)]
Anyone = Annotated[str, Suggest(roster.suggest_known)]
Several = Annotated[str, Suggest(roster.suggest_known, several=True)]
Pc = Annotated[str, Suggest(roster.suggest_pcs)]
Text = app_commands.Range[str, 1, 6000]
