"""Forms. Like buttons, they carry row ids and nothing else, so one sent after a restart still works."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from discord import TextStyle, ui

from bot.ui.spine.cards import Link

MAX_INPUT = 4000
MAX_FIELDS = 5
# An option with fewer characters and fewer words, such as a name, is quicker to type again than to copy.
LONG_OPTION, MANY_WORDS = 30, 3


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    value: str = ""
    example: str = ""
    about: str = ""
    long: bool = False
    required: bool = False
    limit: int = MAX_INPUT


@dataclass(frozen=True)
class Form:
    title: str
    link: Link
    fields: Sequence[Field]

    def modal(self, campaign_id: int) -> ui.Modal:
        title = self.title if len(self.title) <= 45 else self.title[:44] + "…"
        modal = ui.Modal(title=title, custom_id=self.link.custom_id(campaign_id))
        for field in self.fields:
            box: ui.TextInput[Any] = ui.TextInput(
                custom_id=field.name,
                style=TextStyle.paragraph if field.long else TextStyle.short,
                default=field.value or None,
                placeholder=field.example[:100] or None,
                required=field.required,
                max_length=field.limit,
            )
            modal.add_item(ui.Label(text=field.label[:45], description=field.about[:100] or None, component=box))
        modal.stop()
        return modal


def whole_lines(text: str) -> str:
    """As many of the lines as one box holds, for a form in which a line left out changes nothing."""
    return text if len(text) <= MAX_INPUT else text[: text.rfind("\n", 0, MAX_INPUT)]


def long_fields(label: str, text: str, about: str = "", spare: int = 0) -> list[Field] | None:
    """Boxes that hold the text between them, broken only between paragraphs. None if it will not go."""
    parts = [""]
    for paragraph in text.split("\n\n") if text else ():
        if parts[-1] and len(parts[-1]) + 2 + len(paragraph) > MAX_INPUT:
            parts.append("")
        parts[-1] = f"{parts[-1]}\n\n{paragraph}" if parts[-1] else paragraph
    if len(parts) > MAX_FIELDS or max(map(len, parts)) > MAX_INPUT:
        return None
    parts = [*parts, *[""] * spare][:MAX_FIELDS]
    return [
        Field(
            f"text+{n}" if n else "text",
            f"{label}, continued" if n else label,
            part,
            about="" if n else about,
            long=True,
        )
        for n, part in enumerate(parts)
    ]


def submitted(components: Sequence[Any]) -> dict[str, str]:
    """What was typed, by field. Text that ran over several boxes is joined up again."""
    boxes = (box for each in components for box in each.get("components") or [each.get("component") or {}])
    typed: dict[str, str] = {}
    for box in (each for each in boxes if "custom_id" in each):
        name = box["custom_id"].partition("+")[0]
        typed[name] = "\n\n".join(filter(None, [typed.get(name), box.get("value")]))
    return typed


def typed_in(data: Mapping[str, Any]) -> dict[str, str]:
    """What would be lost with an interaction: every box of a form, or a command's long options."""
    if "components" in data:
        return submitted(data["components"])
    typed: dict[str, str] = {}
    for option in data.get("options", ()):
        typed |= typed_in(option)
        if isinstance(value := option.get("value"), str) and (
            len(value) > LONG_OPTION or len(value.split()) >= MANY_WORDS
        ):
            typed[option["name"]] = value
    return typed
