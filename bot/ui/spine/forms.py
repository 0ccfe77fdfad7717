"""Forms, which are Discord's modals. Like buttons they carry only row ids, so one sent after a restart still works."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from discord import ComponentType, RadioGroupOption, SelectOption, TextStyle, ui

from bot.services.spine.view_models import Choice
from bot.ui.spine.cards import Link

MAX_CUSTOM_ID = 100
MAX_INPUT = 4000
MAX_FIELDS = 5
MAX_CHOICES = 25
# A longer list folds away, so that the rest of its form stays on a phone's screen.
MAX_IN_VIEW = 4
# An option with fewer characters and fewer words, such as a name, is quicker to type again than to copy.
LONG_OPTION = 30
MANY_WORDS = 3


@dataclass(frozen=True)
class Field:
    """A text box on a form."""

    name: str
    label: str
    value: str = ""
    example: str = ""
    about: str = ""
    long: bool = False
    required: bool = False
    limit: int = MAX_INPUT

    def control(self) -> ui.Item[Any]:
        return ui.TextInput(
            custom_id=self.name,
            style=TextStyle.paragraph if self.long else TextStyle.short,
            default=self.value or None,
            placeholder=self.example[:100] or None,
            required=self.required,
            max_length=self.limit,
        )


@dataclass(frozen=True)
class Pick:
    """A list to pick from. Its service is given the values with commas between, as a command's would be."""

    name: str
    label: str
    choices: Sequence[Choice]
    # A required one starts on its first choice, unless others are chosen.
    chosen: Collection[str] = ()
    about: str = ""
    most: int = 1
    required: bool = True

    def control(self) -> ui.Item[Any]:
        listed = self.choices[:MAX_CHOICES]
        chosen = [each.value for each in listed if each.value in self.chosen][: self.most]
        if self.required and not chosen:
            chosen = [listed[0].value]
        options: list[dict[str, Any]] = [
            {
                "label": each.label or each.value,
                "value": each.value,
                "description": _description(each)[:100] or None,
                "default": each.value in chosen,
            }
            for each in listed
        ]
        if self.required and self.most == 1 and 1 < len(listed) <= MAX_IN_VIEW:
            return ui.RadioGroup(custom_id=self.name, options=[RadioGroupOption(**each) for each in options])
        return ui.Select(
            custom_id=self.name,
            options=[SelectOption(**each) for each in options],
            min_values=int(self.required),
            max_values=min(self.most, len(listed)),
            required=self.required,
        )


@dataclass(frozen=True)
class Tick:
    """A box to tick. Its service is given "yes" or nothing."""

    name: str
    label: str
    ticked: bool = False
    about: str = ""

    def control(self) -> ui.Item[Any]:
        return ui.Checkbox(custom_id=self.name, default=self.ticked)


def _description(choice: Choice) -> str:
    if not choice.private:
        return choice.about
    return f"Private · {choice.about}" if choice.about else "Private"


def _about(field: Field | Pick | Tick) -> str:
    if isinstance(field, Pick) and len(field.choices) > MAX_CHOICES:
        return f"The first {MAX_CHOICES} of {len(field.choices)}. {field.about}"
    return field.about


def _fresh_id(custom_id: str, interaction_id: int) -> str:
    """Add the id of the interaction that opens a form, or as many of its last digits as fit. The router ignores them.

    A phone keeps a draft for each id, and would show an old one in place of what the form holds now.
    """
    room = MAX_CUSTOM_ID - len(custom_id) - len("#")
    if room < 1:
        return custom_id
    return f"{custom_id}#{str(interaction_id)[-room:]}"


@dataclass(frozen=True)
class Form:
    """A form's title and fields, and the route that it is submitted to."""

    title: str
    link: Link
    # A list with nothing in it is left out.
    fields: Sequence[Field | Pick | Tick]

    def modal(self, campaign_id: int, interaction_id: int) -> ui.Modal:
        title = self.title if len(self.title) <= 45 else self.title[:44] + "…"
        modal = ui.Modal(title=title, custom_id=_fresh_id(self.link.custom_id(campaign_id), interaction_id))
        for field in self.fields:
            if isinstance(field, Pick) and not field.choices:
                continue
            about = _about(field)[:100] or None
            modal.add_item(ui.Label(text=field.label[:45], description=about, component=field.control()))
        modal.stop()
        return modal


def whole_lines(text: str) -> str:
    """As many of the lines as one box holds, for a form in which a line left out changes nothing."""
    return text if len(text) <= MAX_INPUT else text[: text.rfind("\n", 0, MAX_INPUT)]


def long_fields(label: str, text: str, about: str = "", spare: int = 0) -> list[Field] | None:
    """Boxes that hold the text between them, broken only between paragraphs. None if it will not go."""
    parts = [""]
    for paragraph in text.split("\n\n"):
        if parts[-1] and len(parts[-1]) + 2 + len(paragraph) > MAX_INPUT:
            parts.append("")
        parts[-1] = f"{parts[-1]}\n\n{paragraph}" if parts[-1] else paragraph
    if len(parts) > MAX_FIELDS or max(map(len, parts)) > MAX_INPUT:
        return None
    empty_boxes = min(spare, MAX_FIELDS - len(parts))
    parts += [""] * empty_boxes
    fields = [Field("text", label, parts[0], about=about, long=True)]
    for number, part in enumerate(parts[1:], 1):
        fields.append(Field(f"text+{number}", f"{label}, continued", part, long=True))
    return fields


def _value(box: Mapping[str, Any]) -> str:
    value = box.get("value")
    if value is True:
        return "yes"
    return value or ", ".join(box.get("values", ()))


def submitted(components: Sequence[Any], only_text: bool = False) -> dict[str, str]:
    """What was typed or picked, by field. Text that ran over several boxes is joined up again."""
    boxes: list[Mapping[str, Any]] = []
    for component in components:
        # An action row holds several boxes, and a label holds one.
        boxes += component.get("components") or [component.get("component") or {}]
    typed: dict[str, str] = {}
    for box in boxes:
        if "custom_id" not in box:
            continue
        if only_text and box["type"] != ComponentType.text_input.value:
            continue
        name = box["custom_id"].partition("+")[0]
        typed[name] = "\n\n".join(filter(None, [typed.get(name), _value(box)]))
    return typed


def typed_in(data: Mapping[str, Any]) -> dict[str, str]:
    """The text to give back if an interaction is refused: every box of a form, or a command's long options."""
    if "components" in data:
        return submitted(data["components"], only_text=True)
    typed: dict[str, str] = {}
    for option in data.get("options", ()):
        typed |= typed_in(option)
        value = option.get("value")
        if isinstance(value, str) and (len(value) > LONG_OPTION or len(value.split()) >= MANY_WORDS):
            typed[option["name"]] = value
    return typed
