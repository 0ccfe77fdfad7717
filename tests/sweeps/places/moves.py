"""Makes any command, button or form succeed if it can, knowing little more than the command tree."""

import json
import re
from collections import defaultdict

from discord import AppCommandOptionType as Type

from bot.demo.table import as_entered, as_opened, boxes_of, more_box_of
from tests.sweeps import tree
from tests.sweeps.places.hands import NOTHING, buttons
from tests.sweeps.places.marks import Origin, found_in, takes_a_mark
from tests.sweeps.places.stages import FOE, FRIEND, PC

COMMANDS = tree.leaves()

# Options that name something, by the name of the option, and what they are first given.
_NAMED = {"character": PC, "who": f"{PC}, {FOE}", "target": FOE, "to": FRIEND, "what": "Agility", "dice": "2"}
SUGGESTED = object()
TEXT_BOX = 4
MOST_PAGES = 12
_LEFT_ALONE = {"champion", "mobs"}
# What a command needs beyond its required and text options, or must do without (None).
_NEEDS = {
    "ability tier": {"decision": "1"},
    "battle start": {"attackers": f"{PC}: alone; {{}}: 30 levy", "defenders": "{}: 30 levy"},
    "campaign set": {"setting": "working share", "value": "40"},
    "character approve": {"character": SUGGESTED},
    "character give": {"player": Type.user},
    "character create": {"stats": None},
    "character edit": {"stats": None},
    "domain set": {"stats": "resource {} 4"},
    "gm condition": {"ends": "scene"},
    "gm goal": {"target": PC, "threshold": 9, "victories": 1, "kind": "lethal"},
    "gm cure": {"target": PC},
    "gm talent": {"modifier": 5, "reroll": True},
    "item equip": {"worn": False},
    "item edit": {"quality": "good"},
    "npc add": {"stats": "agility 4", "weapon": None},
    "npc edit": {"character": SUGGESTED},
    "place set": {"rename": None, "population": None, "resources": "{} 4"},
    "project set": {"total": 5},
    "scene add": {"character": SUGGESTED},
    "spell add": {"lasting": True, "does": None},
    "task set": {"total": 90},
}
# Suggestion boxes in which a new word makes a new thing.
_OPEN_BOXES = {"name", "goal", "role"}


def is_never(answer):
    """It is refused whatever is typed, being a GM's or the other game's."""
    return "Only a GM of" in answer.text or "This campaign plays" in answer.text


class Mover:
    """With `marks`, it types a new one wherever it can. Without, it types plain words."""

    def __init__(self, hands, things, never, marks=None):
        self.hands, self.things, self.marks = hands, things, marks
        # Each person and command that is not worth trying again.
        self.never = never
        # The commands and routes that wrote, and the entries that were made with a mark, by move.
        self.succeeded, self.entries = set(), {}
        self.held_back = set()
        self._pressed, self._shared, self._plain = set(), defaultdict(set), 0

    def _text(self, origin):
        if self.marks:
            return self.marks.text(origin)
        self._plain += 1
        return tree.text_for(origin.option).replace(tree.ANYTHING, f"Plain{self._plain}")

    async def command(self, sitter, name, given=None, manner="", secrets=True):
        """Try it with new words, then with what its boxes suggest, and then without those it can spare.

        Of the suggestions it takes the newest marked one, unless `secrets` is false.
        """
        if (sitter.actor.name, name) in self.never:
            return NOTHING
        given = _NEEDS.get(name, {}) | (given or {})
        boxes = [each for each in COMMANDS[name].parameters if each.autocomplete and each.name in _OPEN_BOXES]
        tries = [(given, False), *([(given, True)] if boxes else [])]
        if spare := {each.name: None for each in boxes if not each.required}:
            tries.append((given | spare, False))
        for fixed, suggested in tries:
            options = await self._options(sitter, name, fixed, manner, suggested, secrets)
            answer = await self.hands.command(sitter, name, options)
            self._note(f"/{name}", answer, options)
            if answer.result.modal:
                answer = await self._send(sitter, answer, manner)
            if is_never(answer):
                self.never.add((sitter.actor.name, name))
            if answer.wrote or is_never(answer):
                break
        return answer

    async def _options(self, sitter, name, given, manner, suggested, secrets):
        options = {}
        for option in sorted(COMMANDS[name].parameters, key=lambda each: each.name != "character"):
            key, is_text = option.name, option.type is Type.string and not option.choices
            if given.get(key) is SUGGESTED:
                options[key] = await self._suggested(sitter, name, key, {}, secrets, FOE)
            elif "{}" in str(given.get(key)):
                options[key] = given[key].format(self._text(Origin(f"/{name}", f"{key} label", manner)))
            elif key in given:
                options[key] = self.things.get(given[key], given[key])
            elif key in _NAMED:
                options[key] = _NAMED[key]
            elif option.autocomplete and (suggested or key not in _OPEN_BOXES):
                if option.required or key in ("ranks", "using", "spell", "goal"):
                    options[key] = await self._suggested(sitter, name, key, options, secrets, tree.text_for(key))
            elif is_text and (option.required or (takes_a_mark(key) and (key != "thing" or suggested))):
                options[key] = self._text(Origin(f"/{name}", key, manner))
            elif option.required:
                options[key] = tree.values(option, self.things)[0]
        return {key: value for key, value in options.items() if value is not None}

    async def _suggested(self, sitter, name, key, options, secrets, otherwise):
        filled = {each: value for each, value in options.items() if each in ("character", "target") and value}
        offered = [str(each["value"]) for each in await self.hands.suggestions(sitter, name, key, filled)]
        marked = sorted(filter(found_in, offered), key=lambda each: (len(each), each), reverse=True)
        plain = [each for each in offered if each not in marked]
        return [*(marked if secrets else ()), *plain, otherwise][0]

    async def _send(self, sitter, opened, manner=""):
        form = opened.result.modal
        kind = form["custom_id"].partition(":")[0]
        boxes = boxes_of(form)
        typed = {
            name: self._text(Origin(kind, name, manner))
            for name, box in boxes.items()
            if box["type"] == TEXT_BOX and name not in _LEFT_ALONE and "+" not in name and "-others" not in name
            if (kind, name) not in (("roll", "dice"), ("edit", "name"))
        }
        # As with a command, a form that can be for one character or for the party is sent for the one.
        picked = {}
        for name, box in boxes.items():
            labels = [option["label"] for option in box.get("options", ())]
            if name == "character" and PC in labels and not box.get("required", True):
                picked[name] = PC
            elif labels and box.get("required", True) and name not in as_opened(form):
                picked[name] = next((each for each in labels if each in (PC, FRIEND)), labels[0])
        wanted = as_opened(form) | typed | picked
        sent = {name: as_entered(boxes[name], value) for name, value in wanted.items() if name != more_box_of(form)}
        answer = await self.hands.send(sitter, opened, sent)
        self._note(kind, answer, typed)
        return answer

    def _note(self, move, answer, typed):
        if answer.wrote:
            self.succeeded.add(move)
            numbers = re.findall(r'#(\d+)"', answer.text)
            if numbers and found_in(json.dumps(typed, default=str)):
                self.entries[move] = int(numbers[-1])

    async def press_all(self, sitter, answer):
        """Each route once for each person: on their answer, on new cards in the channel, and on whatever follows."""
        seen = self._shared[sitter.actor.id]
        fresh = [each for each in self.hands.posted(sitter.channel)[-4:] if each.id not in seen]
        seen.update(each.id for each in fresh)
        for message in (*answer.messages, *fresh):
            for kind, custom_id in buttons(message):
                # The inbox also has buttons for the imported copy.
                if int(re.split("[:#~!]", custom_id)[1]) != self.hands.campaign_id:
                    continue
                if kind in self.held_back or (sitter.actor.id, kind) in self._pressed:
                    continue
                self._pressed.add((sitter.actor.id, kind))
                after = await self.hands.press(sitter, message, custom_id)
                self._note(kind, after, {})
                if after.result.modal:
                    after = await self._send(sitter, after)
                await self.press_all(sitter, after)

    async def decide(self, sitter, name, *kinds):
        """From a command's answer, press a button of each route in turn. The first may be some pages on."""
        answer = await self.hands.command(sitter, name, {})
        for _ in range(MOST_PAGES):
            onward = self._offered(answer, lambda kind, whole: kind == "order" or "@" in whole)
            if self._offered(answer, lambda kind, _: kind == kinds[0]) or not onward:
                break
            answer = await self.hands.press(sitter, *onward[-1])
        for wanted in kinds:
            if not (found := self._offered(answer, lambda kind, _, wanted=wanted: kind == wanted)):
                return
            answer = await self.hands.press(sitter, *found[0])
            self._note(wanted, answer, {})
            if answer.result.modal:
                answer = await self._send(sitter, answer)

    def _offered(self, answer, fits):
        """The inbox's own pages belong to no campaign, and it also has buttons for the imported copy."""
        return [
            (message, whole)
            for message in answer.messages
            for kind, whole in buttons(message)
            if fits(kind, whole) and (kind == "inbox" or int(re.split("[:#~!]", whole)[1]) == self.hands.campaign_id)
        ]

    async def confirm(self, sitter, name, **options):
        """A command that shows a preview, and its Confirm."""
        preview = await self.hands.command(sitter, name, options)
        for message in preview.messages:
            for kind, custom_id in buttons(message):
                if kind in self.held_back:
                    self._note(kind, await self.hands.press(sitter, message, custom_id), {})
                    return
