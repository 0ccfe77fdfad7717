"""The GM's home card: setting up, the scene and the month."""

from collections.abc import Sequence

from bot.services.home.play import ActAs, GmHome, SetupProgress
from bot.services.months.event_requests import PutAnEvent
from bot.services.months.events import ApplyEffects, FoundDomains
from bot.services.months.turns import SetDeadline, WriteNews
from bot.services.places.region_paste import PasteRegion
from bot.services.play.attacks import NpcAttacks
from bot.services.play.calls import CallRoll
from bot.services.play.npcs import AddNpcs
from bot.services.play.scene_setup import SetScene
from bot.services.posts.say import Narrate
from bot.services.server.campaigns import ChangeSetting
from bot.ui.home.overview import draw_overview
from bot.ui.home.play import HOME, MORE
from bot.ui.months import agenda, house_rules, order_queue, reports, turns
from bot.ui.play import scenes
from bot.ui.spine.cards import Card, draw, form_button
from bot.ui.spine.text import Mention, Strong
from bot.ui.story.cards import PRIVATE_THREADS, STORY_ON
from rules import names
from rules.features import FEATURES
from rules.house.calendar import turn_title
from rules.house.page import NO_PAGE

# The most names in one line.
_MOST_NAMES = 8


def _first_names(everyone: Sequence[str]) -> str:
    """List the first few names, and count the rest."""
    listed = list(everyone[:_MOST_NAMES])
    if len(everyone) > _MOST_NAMES:
        listed.append(f"{len(everyone) - _MOST_NAMES} more")
    return names.listed(listed)


def _draw_checklist(card: Card, shown: GmHome, set_up: SetupProgress) -> None:
    has_page = shown.around.page is not NO_PAGE
    taxes = FEATURES[shown.around.system].taxes
    steps = (
        (set_up.characters, f"Characters: {set_up.characters} so far"),
        (set_up.time_zone != "UTC", f"Set the time zone (now {set_up.time_zone})"),
        (set_up.has_domains, "Found domains, if you use them") if taxes else (has_page, "Write the rules"),
        (set_up.has_places, "Add places, if you want a map"),
        (set_up.has_story, "Keep the story that is written here"),
        (set_up.has_threads, "Give each player a private thread"),
        (shown.around.month, "Open the first turn"),
    )
    card.line(Strong("Setting up"))
    for done, step in steps:
        card.small(f"{'✓' if done else '○'} {step}")
    card.row(
        None if has_page or taxes else house_rules.SHOW.button("House rules", look="primary"),
        form_button("Time zone", ChangeSetting()) if set_up.time_zone == "UTC" else None,
        form_button("Found domains", FoundDomains()) if shown.landless else None,
        None if set_up.has_places else form_button("Add places", PasteRegion()),
        None if set_up.has_story else STORY_ON.button("Keep the story"),
        None if set_up.has_threads else PRIVATE_THREADS.button("Private threads"),
        None if shown.around.month else form_button("Open the turn", SetDeadline(), "primary"),
        width=3,
    )


def _draw_scene(card: Card, shown: GmHome) -> None:
    scene = shown.scene
    call = form_button("Call a roll", CallRoll()) if shown.has_party else None
    for name, channel_id in shown.elsewhere[:_MOST_NAMES]:
        if channel_id:
            card.small(name, " goes on in ", Mention(channel_id, "#"))
        else:
            card.small(name, " has no channel")
    if scene is None:
        if shown.has_scenes:
            card.line(Strong("No scene here"))
        card.row(
            form_button("Add NPCs", AddNpcs()),
            form_button("Start a scene", SetScene()) if shown.can_start and shown.has_scenes else None,
            call,
        )
        return
    card.line(Strong(scene.name), f" · round {scene.round}")
    card.small(f"To act: {_first_names(scene.to_act)}" if scene.to_act else "The players have acted.")
    card.row(
        form_button("NPCs attack", NpcAttacks(scene=scene.id), "primary") if scene.can_act else None,
        scenes.NEXT_ROUND.button(
            "Next round", scene.id, scene.round, look="secondary" if scene.can_act or scene.to_act else "primary"
        ),
        call,
        form_button("Add to scene", SetScene(scene=scene.id)),
        scenes.ENDING.button("End scene", scene.id),
    )


def _draw_month(card: Card, shown: GmHome) -> None:
    month = shown.around.month
    if month is None:
        return
    locked = month.state == "locked"
    to_do = []
    if shown.unresolved:
        to_do.append(f" · {names.count(shown.unresolved, 'order')} to resolve")
    if shown.unwritten:
        to_do.append(f" · {names.count(shown.unwritten, 'report')} to write")
    card.line(Strong(turn_title(month.number, month.date)), ", locked" if locked else "", *to_do)
    if month.sent:
        card.small(f"Sent: {_first_names(month.sent)}")
    if month.missing:
        card.small(f"Not yet: {_first_names(month.missing)}")
    if not locked:
        turns.draw_due(card, month.deadline)
    card.row(
        order_queue.QUEUE.button("Resolve", look="primary" if shown.unresolved else "secondary"),
        reports.DRAFTS.button("Reports"),
        form_button("Event", PutAnEvent()),
        agenda.PLANS.button("Plans"),
        form_button("News", WriteNews()),
        form_button("Reopen" if locked else "Deadline", SetDeadline()),
        reports.CLOSING.button("Close turn"),
        width=3,
    )


@draw.register
def _gm(shown: GmHome, card: Card) -> None:
    card.title(shown.around.campaign)
    card.source = HOME.link(0)
    draw_overview(card, shown.around)
    agenda.draw_plans(card, shown.plans)
    checklist = None if shown.scene else shown.set_up
    if checklist:
        _draw_checklist(card, shown, checklist)
    if shown.scene:
        _draw_scene(card, shown)
        _draw_month(card, shown)
    else:
        _draw_month(card, shown)
        _draw_scene(card, shown)
    buttons = []
    # The checklist has these two buttons itself.
    if not checklist:
        if shown.landless:
            buttons.append(form_button("Found domains", FoundDomains()))
        if not shown.around.month:
            buttons.append(form_button("Open the turn", SetDeadline()))
    card.row(
        *buttons,
        form_button("Narrate", Narrate()),
        form_button("Effects", ApplyEffects()),
        form_button("Act as", ActAs()),
        MORE.button("More", 0),
    )
