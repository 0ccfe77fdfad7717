"""The More card, with the buttons that do not fit on a home card."""

from collections.abc import Sequence

from bot.services.home.play import MoreMenu
from bot.services.places.region_paste import PasteRegion
from bot.services.play.npcs import AddNpcs
from bot.services.play.sheet_requests import GrantRest
from bot.services.server.campaigns import ChangeSetting
from bot.services.story.private_threads import WriteTo
from bot.services.table.notes import KeepNotes
from bot.services.table.order_requests import SeeStandingOrders
from bot.services.war.battle_start import StartBattle
from bot.ui.economy import domains
from bot.ui.games.registry import WORDINGS
from bot.ui.history import log
from bot.ui.home import inbox
from bot.ui.home.play import HOME
from bot.ui.months import agenda, house_rules, turns
from bot.ui.places import maps
from bot.ui.play import characters
from bot.ui.spine.cards import Button, Card, draw, form_button
from bot.ui.story.cards import PRIVATE_THREADS
from rules.features import FEATURES


def _reminders_button(shown: MoreMenu) -> Button:
    return turns.REMINDERS.button("Stop reminding me" if shown.reminded else "Remind me", not shown.reminded)


def _game_buttons(shown: MoreMenu) -> Sequence[Button | None]:
    return WORDINGS[shown.system].more(shown.character_id, shown.for_gm)


def _draw_gm_buttons(card: Card, shown: MoreMenu) -> None:
    has_sheets = FEATURES[shown.system].sheet_rolls
    card.small("The party")
    card.row(*_game_buttons(shown), form_button("Grant a rest", GrantRest()) if has_sheets else None)
    card.row(form_button("Write to", WriteTo()), PRIVATE_THREADS.button("Private threads"))
    card.small("The world")
    card.row(
        characters.NPCS.button("NPCs"),
        form_button("Add NPCs", AddNpcs()),
        form_button("Start a battle", StartBattle()) if has_sheets else None,
    )
    card.row(maps.MAP.button("Map", 0), form_button("Add places", PasteRegion()))
    card.small("The month")
    card.row(
        domains.SURVEY.button("Domains"),
        domains.PROJECTS.button("Projects"),
        agenda.PLANS.button("Plans"),
        turns.LOCK.button("Lock orders", shown.turn_id) if shown.turn_id else None,
    )
    card.small("The campaign")
    card.row(log.UNDO_LATEST.button("Undo"), form_button("Settings", ChangeSetting()), _reminders_button(shown))


def _draw_character_buttons(card: Card, shown: MoreMenu) -> None:
    card.row(
        form_button("Standing orders", SeeStandingOrders(character=shown.character_id)) if shown.is_pc else None,
        domains.PROJECTS_OF.button("Projects", shown.character_id),
        None if shown.for_gm else form_button("Write to", WriteTo(character=shown.character_id)),
        form_button("Notes", KeepNotes(character=shown.character_id)) if shown.for_gm else _reminders_button(shown),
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
        house_rules.SHOW.button("House rules") if shown.has_house_rules or shown.for_gm else None,
    )
    if shown.character_id:
        _draw_character_buttons(card, shown)
    elif shown.for_gm:
        _draw_gm_buttons(card, shown)
    else:
        card.row(domains.PROJECTS.button("Projects"), _reminders_button(shown), *_game_buttons(shown))
    card.row(HOME.button("Back", shown.character_id))
    card.advice("/help has the commands, and /rules the rules.", "small")
