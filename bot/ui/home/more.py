"""The More card, with the buttons that do not fit on a home card."""

from collections.abc import Sequence

from bot.services.home.play import MoreMenu
from bot.ui.economy import domains
from bot.ui.games.registry import WORDINGS
from bot.ui.history import log
from bot.ui.home import inbox
from bot.ui.home.play import HOME
from bot.ui.months import events, turns
from bot.ui.places import forms as places
from bot.ui.places import maps
from bot.ui.play import characters, rests, scene_setup
from bot.ui.server import settings
from bot.ui.spine.cards import Button, Card, draw
from bot.ui.table import notes, standing_orders
from bot.ui.war import battle_start


def _reminders_button(shown: MoreMenu) -> Button:
    return turns.REMINDERS.button("Stop reminding me" if shown.reminded else "Remind me", not shown.reminded)


def _game_buttons(shown: MoreMenu) -> Sequence[Button | None]:
    return WORDINGS[shown.system].more(shown.character_id, shown.for_gm)


def _draw_gm_buttons(card: Card, shown: MoreMenu) -> None:
    card.small("The party")
    card.row(*_game_buttons(shown), rests.ASK.button("Grant a rest"))
    card.small("The world")
    card.row(
        characters.NPCS.button("NPCs"),
        scene_setup.ADD_NPCS.button("Add NPCs"),
        battle_start.ASK.button("Start a battle"),
    )
    card.row(maps.MAP.button("Map", 0), places.ADD.button("Add places"))
    card.small("The month")
    card.row(
        domains.SURVEY.button("Domains"),
        domains.PROJECTS.button("Projects"),
        events.AGENDA.button("Scheduled"),
        turns.LOCK.button("Lock orders", shown.turn_id) if shown.turn_id else None,
    )
    card.small("The campaign")
    card.row(log.UNDO_LATEST.button("Undo"), settings.ASK.button("Settings"), _reminders_button(shown))


def _draw_character_buttons(card: Card, shown: MoreMenu) -> None:
    card.row(
        standing_orders.SHOW.button("Standing orders", shown.character_id) if shown.is_pc else None,
        domains.PROJECTS_OF.button("Projects", shown.character_id),
        notes.EDIT.button("Notes", shown.character_id) if shown.for_gm else _reminders_button(shown),
    )
    card.row(*_game_buttons(shown))


@draw.register
def _more(shown: MoreMenu, card: Card) -> None:
    card.title("More")
    card.row(
        characters.PARTY.button("Party"),
        log.OPEN.button("Log"),
        inbox.INBOX.button("Inbox"),
        turns.STATUS.button("Turn"),
    )
    if shown.character_id:
        _draw_character_buttons(card, shown)
    elif shown.for_gm:
        _draw_gm_buttons(card, shown)
    else:
        card.row(domains.PROJECTS.button("Projects"), _reminders_button(shown), *_game_buttons(shown))
    card.row(HOME.button("Back", shown.character_id))
    card.advice("/help has the commands, and /rules the rules.", "small")
