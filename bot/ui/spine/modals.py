"""Turns a page of a form into Discord's modal, and reads what Discord sends back."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from discord import ComponentType, RadioGroupOption, SelectOption, TextStyle, ui

from bot.services.spine.boxes import MAX_BOXES, MAX_CHOICES, Box, Pick, RollPick, Text
from bot.services.spine.form_pages import FormPage
from bot.services.spine.view_models import Choice
from bot.ui.spine.text import escape
from rules import names

# A longer list folds away, so that the rest of its form stays on a phone's screen.
MAX_IN_VIEW = 4
# Room is left for the escapes.
MAX_INTRO = 1900
# An option with fewer characters and fewer words, such as a name, is quicker to type again than to copy.
LONG_OPTION = 30
MANY_WORDS = 3


def _labeled(label: str, about: str, control: ui.Item[Any]) -> ui.Label[Any]:
    return ui.Label(text=names.cut(label, 45), description=names.cut(about.strip(), 100) or None, component=control)


def _text(name: str, box: Text) -> Iterator[ui.Label[Any]]:
    """The box, and any that its text runs on into."""
    for number, part in enumerate(box.parts("".join(box.held)) or [""]):
        control: ui.TextInput[Any] = ui.TextInput(
            custom_id=f"{name}+{number}" if number else name,
            style=TextStyle.paragraph if box.long else TextStyle.short,
            default=part or None,
            placeholder=None if number else box.example[:100] or None,
            required=box.required and not number,
            max_length=max(box.limit, len(part)),
        )
        yield _labeled(f"{box.label}, continued", "", control) if number else _labeled(box.label, box.about, control)


def _pick(name: str, box: Pick) -> ui.Label[Any]:
    in_parts = isinstance(box, RollPick) and box.is_in_parts
    most = 2 if in_parts else box.most
    # A form from before an upgrade has names where this one has ids.
    held = set(box.held) - {""}
    chosen = [each for each in box.options if held & {str(each.value), each.label}][:most]
    listed = box.options
    if box.is_too_long:
        listed = sorted(listed, key=lambda each: each not in chosen)[:MAX_CHOICES]
    options: list[dict[str, Any]] = [_option(each) | {"default": each in chosen} for each in listed]
    required = box.required and not box.is_too_long
    control: ui.Item[Any]
    if required and most == 1 and 1 < len(listed) <= MAX_IN_VIEW:
        control = ui.RadioGroup(custom_id=name, options=[RadioGroupOption(**each) for each in options])
    else:
        control = ui.Select(
            custom_id=name,
            options=[SelectOption(**each) for each in options],
            min_values=int(required),
            max_values=min(most, len(listed)),
            required=required,
        )
    about = box.about
    if box.is_too_long:
        about = f"The first {MAX_CHOICES} of {len(box.options)}. Type any other in its own box. {about}"
    if in_parts:
        about += " One attribute, and an ability if you use one."
    if any(each.private for each in listed) and not any(each.private for each in chosen):
        about += " What is private is not picked for you."
    return _labeled(box.label, about, control)


def _option(choice: Choice) -> dict[str, Any]:
    about = " · ".join(filter(None, ["Private" if choice.private else "", choice.about]))
    value = str(choice.value)
    return {
        "label": names.cut(choice.label or value, 100),
        "value": value,
        "description": names.cut(about, 100) or None,
    }


def _items(name: str, box: Box) -> Iterator[ui.Item[Any]]:
    if isinstance(box, Text):
        yield from _text(name, box)
    elif isinstance(box, Pick):
        yield _pick(name, box)
    else:
        yield _labeled(box.label, box.about, ui.Checkbox(custom_id=name, default=any(box.held)))


def build(page: FormPage, custom_id: str) -> ui.Modal:
    """The modal, already stopped so that discord.py keeps nothing of it. The router gets what is sent."""
    modal = ui.Modal(title=names.cut(page.form.title, 45), custom_id=custom_id)
    items = [item for name, box in page.boxes.items() for item in _items(name, box)]
    if page.form.intro and len(items) < MAX_BOXES:
        modal.add_item(ui.TextDisplay(escape(names.cut(page.form.intro, MAX_INTRO))))
    for item in items:
        modal.add_item(item)
    modal.stop()
    return modal


def _controls(components: Sequence[Any]) -> Iterator[Mapping[str, Any]]:
    for component in components:
        # An action row holds several, a label holds one, and an introduction holds none.
        for control in component.get("components") or [component.get("component") or {}]:
            if "custom_id" in control:
                yield control


def entered(components: Sequence[Any], only_text: bool = False) -> dict[str, list[str]]:
    """What was typed or picked, by box. Text that ran over several boxes is joined up again."""
    found: dict[str, list[str]] = {}
    for control in _controls(components):
        name = control["custom_id"].partition("+")[0]
        value = control.get("value")
        if control["type"] == ComponentType.text_input.value:
            found[name] = ["\n\n".join(filter(None, [*found.get(name, ()), value]))]
        elif not only_text:
            found[name] = [str(value)] if value else list(control.get("values", ()))
    return found


def typed_in(data: Mapping[str, Any]) -> list[str]:
    """The text to give back if an interaction is refused: every box of a form, or a command's long options."""
    if "components" in data:
        return [text for [text] in entered(data["components"], only_text=True).values()]
    typed = []
    for option in data.get("options", ()):
        typed += typed_in(option)
        value = option.get("value")
        if isinstance(value, str) and (len(value) > LONG_OPTION or len(value.split()) >= MANY_WORDS):
            typed.append(value)
    return typed
