"""A player's home card, which a GM also gets for whomever they act for."""

from bot.services.home import play
from bot.services.home.play import ArchivedHome, NoCharacterHome, OtherCharacter, PlayerHome
from bot.services.play.attacks import Attack
from bot.services.play.rolls import MakeRoll
from bot.services.play.sheet_requests import CreateCharacter
from bot.services.posts.say import Say
from bot.services.table.order_requests import SendOrders
from bot.services.table.questions import EventsWait, OpenEvents
from bot.ui.economy import domains
from bot.ui.games.registry import WORDINGS
from bot.ui.history import log
from bot.ui.home.overview import draw_overview
from bot.ui.house.numbers import STANDINGS
from bot.ui.months import reports
from bot.ui.places import maps
from bot.ui.play import scenes
from bot.ui.spine import router
from bot.ui.spine.cards import PLAY, Button, Card, Look, draw, form_button
from bot.ui.spine.text import Line, Mention, Span, Strong, When
from bot.ui.table import questions
from bot.ui.table.sheets import SHEET
from rules import names
from rules.house.calendar import turn_title

# How many of the player's other characters get a button.
_MOST_OTHERS = 3
# A longer event is behind a button, which keeps the card to one page.
_LONGEST_EVENT = 1000
# The short buttons that fit across a phone.
ROW_WIDTH = 3

OPEN = router.view(PLAY.link.kind, 0, play.home)
HOME = router.view("home", 1, play.home, "update")
MORE = router.view("more", 1, play.more, "update")


@draw.register
def _archived(shown: ArchivedHome, card: Card) -> None:
    card.title(shown.campaign)
    card.advice("This campaign is archived. /campaign chronicle tells its story.")
    card.buttons(log.OPEN.button("Log"), MORE.button("More", 0))


@draw.register
def _no_character(shown: NoCharacterHome, card: Card) -> None:
    card.title(shown.around.campaign)
    card.source = HOME.link(0)
    card.line(f"A {shown.around.system.title()} campaign. Make a character, and you can play at once.")
    card.buttons(form_button("Make a character", CreateCharacter(), "primary"), MORE.button("More", 0))
    draw_overview(card, shown.around)


def _takes_part_in_month(shown: PlayerHome) -> bool:
    return shown.around.month is not None and shown.character.is_pc and shown.character.in_play


def _state_of_orders(shown: PlayerHome) -> str:
    if not shown.ordered:
        return "no orders yet"
    if shown.standing:
        return "orders as every month"
    unspent = shown.around.page.actions - len(shown.ordered)
    if unspent <= 0 or "both" in shown.ordered:
        return "orders sent"
    return "one action unspent" if unspent == 1 else f"{unspent} actions unspent"


def _draw_month(card: Card, shown: PlayerHome) -> None:
    month = shown.around.month
    if month is None or not _takes_part_in_month(shown):
        return
    spans: list[Span] = [Strong(turn_title(month.number, month.date)), f" · {_state_of_orders(shown)}"]
    if month.state == "locked":
        spans.append(", locked")
    elif month.deadline:
        spans += [", due ", When(month.deadline, relative=True)]
    card.line(*spans)


def _draw_events(card: Card, shown: OpenEvents) -> None:
    """Add the first event that waits for an answer, with its choices, and a button for the rest."""
    waiting = [] if shown.locked else [event for event, answer in shown.events if answer is None]
    drawn = [event for event in waiting[:1] if len(event.text) <= _LONGEST_EVENT]
    for event in drawn:
        card.rule()
        card.prose(event.text)
        questions.draw_terms(card, event)
        questions.draw_choices(card, event)
        card.rule()
    if left := len(waiting) - len(drawn):
        draw(EventsWait(shown.character_id, left), card)
    elif len(shown.events) > len(drawn):
        text = f"{names.count(len(shown.events) - len(drawn), 'event')} {'this turn' if shown.locked else 'answered'}"
        card.item(questions.SHOW.button("Events", shown.character_id), Line((text,), "small"))


def _action_buttons(shown: PlayerHome) -> list[Button | None]:
    """Offer what the character can do here and now: attack, cast, roll, speak and end their turn."""
    character = shown.character
    scene = shown.scene
    is_up = character.in_play and character.state == "up"
    has_an_action = is_up and scene is not None and scene.can_act
    in_a_private_scene = bool(scene and scene.hidden_in)
    buttons: list[Button | None] = []
    if scene and has_an_action:
        buttons.append(form_button("Attack", Attack(scene=scene.id, character=character.id), "primary"))
    if is_up and shown.casts and (has_an_action or not scene):
        buttons.append(WORDINGS[shown.around.system].cast(character.id))
    if is_up and not in_a_private_scene:
        buttons.append(form_button("Roll", MakeRoll(character=character.id)))
    if character.in_play and not in_a_private_scene:
        buttons.append(form_button("Say", Say(character=character.id)))
    if scene and has_an_action:
        buttons.append(scenes.DONE_IN_ROUND.button("I'm done", scene.id, character.id, scene.round))
    return buttons


def _affairs_buttons(shown: PlayerHome) -> list[Button | None]:
    """Offer the character's orders, report, sheet, domain and map."""
    character = shown.character
    month = shown.around.month
    buttons: list[Button | None] = []
    if month and _takes_part_in_month(shown):
        is_open = month.state == "open"
        if is_open or shown.ordered or shown.for_gm:
            look: Look = "secondary" if shown.ordered else "primary"
            buttons.append(form_button("Orders", SendOrders(character=character.id), look))
        if is_open:
            buttons.append(WORDINGS[shown.around.system].craft(character))
    if shown.last_report:
        buttons.append(reports.READ_ONE.button("Report", shown.last_report, character.id))
    buttons.append(SHEET.button("Sheet", character.id))
    if shown.treasury is not None:
        buttons.append(domains.SHOW.button("Domain", character.id))
    if shown.has_map:
        buttons.append(maps.MAP.button("Map", character.id))
    if shown.around.page.has_public_numbers:
        buttons.append(STANDINGS.button("Standings"))
    return buttons


def _switch_to(other: OtherCharacter) -> Button:
    return HOME.button(f"As {other.name}", other.id, look="primary" if other.to_act_in else "secondary")


@draw.register
def _player(shown: PlayerHome, card: Card) -> None:
    who = shown.character
    scene = shown.scene
    card.title(who.name)
    card.source = HOME.link(who.id)
    coin = "" if shown.treasury is None else domains.treasury(shown.treasury, shown.around.page.coin)
    card.line(shown.condition)
    card.line(coin)
    if scene:
        yet_to_act = ", yet to act" if scene.can_act else ""
        card.line(Strong(scene.name), f" · round {scene.round}{yet_to_act}")
        if scene.hidden_in:
            card.small("It is private, so roll and speak in ", Mention(scene.hidden_in, "#"), ".")
    for other in shown.others[:_MOST_OTHERS]:
        if other.to_act_in:
            card.line(Strong(other.name), f" has yet to act in {other.to_act_in.name}")
    _draw_month(card, shown)
    card.small(shown.out)
    if who.in_play:
        _draw_events(card, shown.events)
    draw_overview(card, shown.around)
    steps = [WORDINGS[shown.around.system].steps[step] for step in shown.to_spend]
    card.row(*(form_button(label, request.from_ids([who.id])) for label, request in steps))
    card.row(*_action_buttons(shown), width=ROW_WIDTH)
    card.row(*_affairs_buttons(shown), MORE.button("More", who.id), width=ROW_WIDTH)
    card.row(
        form_button("Make a character", CreateCharacter(), "primary") if shown.needs_heir else None,
        *(_switch_to(other) for other in shown.others[:_MOST_OTHERS]),
        HOME.button("As GM", 0) if shown.for_gm else None,
    )
