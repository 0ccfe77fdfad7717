"""Every list that someone can bring up where they sit: in forms, as buttons and as suggestions."""

from dataclasses import dataclass

from bot.demo.table import as_opened, boxes_of, buttons_of
from bot.services.spine.requests import BY_OPENER
from bot.ui.spine.links import Link
from bot.ui.spine.router import ROUTES
from tests.play.scenery import suggestions
from tests.sweeps.places.reader import BOXES
from tests.sweeps.twins.stories import SECRET

DEPTH = 3


@dataclass(frozen=True)
class Listing:
    # Each with all that is said of it.
    entries: list[str]
    # What is sent if the list is left alone.
    default: object = None

    @property
    def has_a_secret(self):
        return any(SECRET in each for each in self.entries)


def _only_shows(button):
    """Whether a press changes nothing, being for a view or a form."""
    kind = Link.read(button.custom_id).kind
    return kind in BY_OPENER or ROUTES[kind].pages


def _in_a_form(form):
    for box in boxes_of(form).values():
        if "options" in box:
            entries = [f"{each['label']} {each.get('description', '')}" for each in box["options"]]
            yield box["custom_id"], Listing(entries, as_opened(form).get(box["custom_id"]))


async def _behind_buttons(sitter, seen, path, pressed):
    if seen.result.modal:
        return {(*path, field): listing for field, listing in _in_a_form(seen.result.modal)}
    found = {path: Listing(seen.buttons)}
    buttons = [button for message in seen.messages for button in buttons_of(message)]
    for button in filter(_only_shows, buttons if len(path) <= DEPTH else ()):
        if button.custom_id in pressed:
            continue
        pressed.add(button.custom_id)
        # A press may redraw the card, so each starts from the command again.
        card = await sitter(path[0])
        for label in (*path[1:], button.label):
            card = await sitter.press(label, card, nth=0)
        found |= await _behind_buttons(sitter, card, (*path, button.label), pressed)
    return found


async def within_reach(sitter):
    """By the way to each: a command and the labels of the buttons that follow it, or a command and its option."""
    found, pressed = {}, set()
    for command in ("play", "inbox"):
        found |= await _behind_buttons(sitter, await sitter(command), (command,), pressed)
    for command, option, subjects in BOXES:
        offered = await suggestions(sitter, command, option, **dict.fromkeys(subjects, "Kara"))
        found[f"/{command}", option] = Listing(offered)
    return found


def faults(listing):
    """What is wrong with a list that is shown in the open."""
    secret = [each for each in listing.entries if SECRET in each]
    found = [f"{each} is not marked" for each in secret if "private" not in each.lower()]
    if secret and SECRET in listing.entries[0] and len(secret) < len(listing.entries):
        found.append(f"{listing.entries[0]} is first")
    if SECRET in str(listing.default):
        found.append(f"{listing.default} is the default")
    return found
