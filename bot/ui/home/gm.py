"""The GM's home card, which has what waits on them and a few buttons for what is next, and the menus behind it."""

from collections.abc import Sequence

from bot.services.home import gm_home
from bot.services.home.gm_home import GmHome, GmMenu, SetupProgress
from bot.ui.history import log
from bot.ui.home import gm_buttons, inbox
from bot.ui.home.overview import draw_waiting, recap_lines
from bot.ui.home.play import HOME, MORE, ROW_WIDTH
from bot.ui.months import agenda, turns
from bot.ui.spine import router
from bot.ui.spine.cards import Card, TextWithButton, draw
from bot.ui.spine.text import Mention, Strong
from rules import names
from rules.features import FEATURES
from rules.house.calendar import turn_title
from rules.house.page import NO_PAGE

MOST_BUTTONS = 8
# The most names in one line.
_MOST_NAMES = 8

MENU = router.view("gm-menu", 1, gm_home.menu, "update")


def _first_names(everyone: Sequence[str]) -> str:
    """List the first few names, and count the rest."""
    listed = list(everyone[:_MOST_NAMES])
    if len(everyone) > _MOST_NAMES:
        listed.append(f"{len(everyone) - _MOST_NAMES} more")
    return names.listed(listed)


def _draw_checklist(card: Card, shown: GmHome, set_up: SetupProgress) -> None:
    steps = [(bool(set_up.characters), f"Characters: {set_up.characters} so far")]
    if not FEATURES[shown.around.system].taxes:
        steps.append((shown.around.page is not NO_PAGE, "Write the rules"))
    elif shown.uses_land:
        steps.append(
            (set_up.has_domains, "Found domains" + ("" if set_up.characters else ", once there are characters"))
        )
    steps += [
        (shown.has_story, "Keep the story that is written here"),
        (set_up.has_threads, "Give each player a private thread"),
        (set_up.time_zone != "UTC", f"Set the time zone, now {set_up.time_zone}, in More › Campaign › Settings"),
    ]
    card.line(Strong("Setting up"), ", in any order")
    for done, step in steps:
        card.small(f"{'✓' if done else '○'} {step}")


def _draw_scenes(card: Card, shown: GmHome) -> None:
    if scene := shown.scene:
        card.line(Strong(scene.name), f" · round {scene.round}")
        if shown.is_won:
            card.small("No enemy is left standing.")
        else:
            card.small(f"To act: {_first_names(scene.to_act)}" if scene.to_act else "The players have acted.")
        if not shown.has_story:
            card.small("Moves in [[brackets]] do nothing in ordinary messages until you press Keep the story.")
    for name, channel_id in shown.elsewhere[:_MOST_NAMES]:
        if channel_id:
            card.small(name, " goes on in ", Mention(channel_id, "#"))
        else:
            card.small(name, " has no channel")


def _draw_month(card: Card, shown: GmHome) -> None:
    month = shown.around.month
    if month is None:
        return
    locked = month.state == "locked"
    to_do = []
    if shown.unresolved:
        to_do.append(f" · {names.count(shown.unresolved, 'order')} to resolve")
    if shown.unwritten and (month.sent or locked):
        to_do.append(f" · {names.count(shown.unwritten, 'report')} to write")
    card.line(Strong(turn_title(month.number, month.date)), ", locked" if locked else "", *to_do)
    if month.sent:
        card.small(f"Orders in: {_first_names(month.sent)}")
    if month.missing:
        card.small(f"Not yet: {_first_names(month.missing)}")
    if not locked:
        turns.draw_due(card, month.deadline)


@draw.register
def _gm(shown: GmHome, card: Card) -> None:
    card.title(shown.around.campaign)
    card.source = HOME.link(0)
    draw_waiting(card, shown.around)
    agenda.draw_plans(card, shown.plans, with_buttons=False)
    _draw_scenes(card, shown)
    _draw_month(card, shown)
    if shown.set_up and not (shown.scene or shown.around.month):
        _draw_checklist(card, shown, shown.set_up)
    beside_text = sum(isinstance(block, TextWithButton) for block in card.blocks)
    card.row(*gm_buttons.for_the_home(shown, MOST_BUTTONS - beside_text - 1), MORE.button("More", 0), width=ROW_WIDTH)
    if shown.around.recap:
        card.blocks += recap_lines(shown.around.recap)


@draw.register
def _menu(shown: GmMenu, card: Card) -> None:
    menus = dict(enumerate(gm_buttons.MENUS, 1))
    if shown.position not in menus:
        card.title("More")
        card.row(*(MENU.button(title, position) for position, title in menus.items()), width=ROW_WIDTH)
        card.row(inbox.INBOX.button("Inbox"), log.OPEN.button("Log"), log.UNDO_LATEST.button("Undo"))
        card.row(HOME.button("Back", 0))
        card.advice("/help has the commands, and /rules the rules.", "small")
        return
    title = menus[shown.position]
    card.title(title)
    card.row(*gm_buttons.MENUS[title](shown.home), width=ROW_WIDTH)
    card.row(MENU.button("Back", 0))
