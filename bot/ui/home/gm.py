"""The GM's home card: setting up, the scene and the month."""

from collections.abc import Sequence

from bot.services.home import play
from bot.services.home.play import ActAsChoices, GmHome, SetupProgress
from bot.ui.home.overview import draw_overview
from bot.ui.home.play import HOME, MORE
from bot.ui.months import deadlines, events, order_queue, reports, turns
from bot.ui.places import forms as places
from bot.ui.play import attacks, calls, scene_setup, scenes
from bot.ui.server import settings
from bot.ui.spine import router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.forms import MAX_CHOICES, Field, Form, Pick
from bot.ui.spine.text import Mention, Strong
from rules import names

# The most names in one line.
_MOST_NAMES = 8

ACT_AS = router.view("act-as", 0, play.act_as, "update", takes="character name")


def _act_as_form(shown: ActAsChoices) -> Form:
    fields: list[Field | Pick] = [Pick("character", "Character", shown.characters)]
    if len(shown.characters) > MAX_CHOICES:
        fields.append(Field("name", "Or name another", limit=names.MAX_NAME + 6))
    return Form("Act as", ACT_AS.link(), fields)


ASK_WHOM = router.opener("ask-whom", 0, play.act_as_choices, _act_as_form)


def _first_names(everyone: Sequence[str]) -> str:
    """List the first few names, and count the rest."""
    listed = list(everyone[:_MOST_NAMES])
    if len(everyone) > _MOST_NAMES:
        listed.append(f"{len(everyone) - _MOST_NAMES} more")
    return names.listed(listed)


def _draw_checklist(card: Card, shown: GmHome, set_up: SetupProgress) -> None:
    steps = (
        (set_up.characters, f"Characters: {set_up.characters} so far"),
        (set_up.time_zone != "UTC", f"Set the time zone (now {set_up.time_zone})"),
        (set_up.has_domains, "Found domains, if you use them"),
        (set_up.has_places, "Add places, if you want a map"),
        (shown.around.month, "Open the first turn"),
    )
    card.line(Strong("Setting up"))
    for done, step in steps:
        card.small(f"{'✓' if done else '○'} {step}")
    card.row(
        settings.ASK.button("Time zone") if set_up.time_zone == "UTC" else None,
        events.FOUND.button("Found domains") if shown.landless else None,
        None if set_up.has_places else places.ADD.button("Add places"),
        None if shown.around.month else deadlines.ASK.button("Open the turn", look="primary"),
    )


def _draw_scene(card: Card, shown: GmHome) -> None:
    scene = shown.scene
    call = calls.ASK.button("Call a roll") if shown.has_party else None
    for name, channel_id in shown.elsewhere[:_MOST_NAMES]:
        if channel_id:
            card.small(name, " goes on in ", Mention(channel_id, "#"))
        else:
            card.small(name, " has no channel")
    if scene is None:
        card.line(Strong("No scene here"))
        card.row(
            scene_setup.ADD_NPCS.button("Add NPCs"),
            scene_setup.STAGE.button("Start a scene", 0, 0, 0) if shown.can_start else None,
            call,
        )
        return
    card.line(Strong(scene.name), f" · round {scene.round}")
    card.small(f"To act: {_first_names(scene.to_act)}" if scene.to_act else "The players have acted.")
    card.row(
        attacks.AIM_NPCS.button("NPCs attack", scene.id, look="primary") if scene.can_act else None,
        scenes.NEXT_ROUND.button("Next round", scene.id, scene.round),
        call,
        scene_setup.STAGE.button("Add to scene", scene.id, 0, 0),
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
    card.line(Strong(f"Turn {month.number}"), ", locked" if locked else "", *to_do)
    if month.sent:
        card.small(f"Sent: {_first_names(month.sent)}")
    if month.missing:
        card.small(f"Not yet: {_first_names(month.missing)}")
    if not locked:
        turns.draw_due(card, month.deadline)
    card.row(
        order_queue.QUEUE.button("Resolve", look="primary" if shown.unresolved else "secondary"),
        reports.DRAFTS.button("Reports"),
        turns.WRITE_NEWS.button("News"),
        deadlines.ASK.button("Reopen" if locked else "Deadline"),
        reports.CLOSING.button("Close turn"),
    )


@draw.register
def _gm(shown: GmHome, card: Card) -> None:
    card.title(shown.around.campaign)
    card.source = HOME.link(0)
    draw_overview(card, shown.around)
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
            buttons.append(events.FOUND.button("Found domains"))
        if not shown.around.month:
            buttons.append(deadlines.ASK.button("Open the turn"))
    card.row(*buttons, events.ASK.button("Effects"), ASK_WHOM.button("Act as"), MORE.button("More", 0))
