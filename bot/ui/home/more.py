"""The More card, with the buttons that do not fit on a character's home card."""

from collections.abc import Sequence

from bot.services.home.play import MoreMenu
from bot.services.story.private_threads import WriteTo
from bot.services.table.notes import KeepNotes
from bot.services.table.order_requests import SeeStandingOrders
from bot.ui.economy import domains
from bot.ui.games.registry import WORDINGS
from bot.ui.history import log
from bot.ui.home import inbox
from bot.ui.home.play import HOME
from bot.ui.months import house_rules, turns
from bot.ui.play import characters
from bot.ui.spine.cards import Button, Card, draw, form_button


def _game_buttons(shown: MoreMenu) -> Sequence[Button | None]:
    return WORDINGS[shown.system].more(shown.character_id, shown.for_gm)


def _draw_character_buttons(card: Card, shown: MoreMenu) -> None:
    card.row(
        form_button("Standing orders", SeeStandingOrders(character=shown.character_id)) if shown.is_pc else None,
        domains.PROJECTS_OF.button("Projects", shown.character_id),
        None if shown.for_gm else form_button("Write to", WriteTo(character=shown.character_id)),
        form_button("Notes", KeepNotes(character=shown.character_id))
        if shown.for_gm
        else turns.reminders_button(shown.reminded),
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
    else:
        card.row(domains.PROJECTS.button("Projects"), turns.reminders_button(shown.reminded), *_game_buttons(shown))
    card.row(HOME.button("Back", shown.character_id))
    card.advice("/help has the commands, and /rules the rules.", "small")
