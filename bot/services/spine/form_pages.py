"""Lays a request's form out in pages of five boxes, and reads what was entered back into the request."""

from collections.abc import Mapping, Sequence

from bot.services.spine.action import Action
from bot.services.spine.boxes import MAX_BOXES, MAX_CHOICES, Box, Pick, Text, Tick
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.view_models import ViewModel
from rules.errors import Refusal

Entered = Mapping[str, Sequence[str]]
"""What was typed or picked, by the name of its box."""

# After a list's name, this names the box in which the rest of a long list can be typed.
_OTHERS = "-others"
_LONGEST_QUOTE = 300


class FormPage(ViewModel):
    """One page of a form, ready to be shown. Pages are numbered from 0."""

    form: Form
    mark: int
    number: int
    boxes: Mapping[str, Box]


class NotSent(Refusal):
    """The refusal of a form that can be opened again, holding `entered`."""

    def __init__(self, reason: str, entered: Entered) -> None:
        super().__init__(reason)
        self.entered = entered


def more_box(page: int) -> str:
    """The name of the box that asks for the page after this one."""
    return f"more{page}"


def _boxes(form: Form) -> dict[str, Box]:
    """The form's boxes with their present values. A list that is too long is followed by a box for the rest."""
    boxes: dict[str, Box] = {}
    present = form.request.values
    for name, box in form.boxes.items():
        if isinstance(box, Pick) and not box.choices:
            continue
        boxes[name] = box
        if name in present:
            box.held = box.write(present[name])
        if isinstance(box, Pick) and box.is_too_long:
            box.about = f"The first {MAX_CHOICES} of {len(box.options)}. Type any other in its own box. {box.about}"
            boxes[name + _OTHERS] = Text(f"{box.label}, by name", about="One to a line.", long=True, extra=True)
    return boxes


def _pages(form: Form) -> list[dict[str, Box]]:
    """The boxes of each page. Every page but the last ends with a box that asks for the next."""
    boxes = _boxes(form)
    if len(boxes) <= MAX_BOXES:
        return [boxes]
    pages: list[dict[str, Box]] = []
    rest = sorted(boxes, key=lambda name: boxes[name].extra)
    while len(rest) > MAX_BOXES:
        page = {name: boxes[name] for name in rest[: MAX_BOXES - 1]}
        rest = rest[MAX_BOXES - 1 :]
        more = Tick("More options", about=", ".join(boxes[name].label for name in rest))
        more.held = more.write(not boxes[rest[0]].extra)
        page[more_box(len(pages))] = more
        pages.append(page)
    return [*pages, {name: boxes[name] for name in rest}]


def opened(ctx: Context, request: Request) -> ViewModel:
    """The first page of the request's form, or whatever the request shows in its place."""
    request.check_rights(ctx)
    form = request.model_copy().open(ctx)
    if not isinstance(form, Form):
        return form
    # What a command filled in is not part of how things stand.
    untouched = form.request.from_ids(form.request.ids).form(ctx) if request.values else form
    first = _pages(form)[0]
    for box in first.values():
        if isinstance(box, Text) and box.parts("".join(box.held)) is None:
            raise Refusal(f"“{box.label}” is too long for a form. Give the new text with the command, or as a file.")
    return FormPage(form, untouched.mark, 0, first)


def reopened(ctx: Context, request: Request, entered: Entered, number: int) -> FormPage:
    """A page of the form as things stand, holding what was entered before."""
    request.check_rights(ctx)
    form = request.model_copy().form(ctx)
    pages = _pages(form)
    number = min(number, len(pages) - 1)
    for name, box in pages[number].items():
        box.held = entered.get(name, box.held)
    return FormPage(form, form.mark, number, pages[number])


def _outdated(form: Form, boxes: Mapping[str, Box], entered: Entered, cause: str) -> NotSent:
    """Says what the form holds now, and keeps any lines that sending it as it was would have erased."""
    lines = [f"{cause} since you opened that form, so nothing was done. Here is how it stands:", form.title, form.intro]
    kept = {name: held for name, held in entered.items() if name in boxes}
    for name, box in boxes.items():
        now, typed = "".join(box.held), "".join(entered.get(name, ()))
        if not isinstance(box, Text) or now in ("", typed):
            continue
        lines.append(f"{box.label}: {now[:_LONGEST_QUOTE]}")
        added = [line for line in now.splitlines() if not line or line not in typed.splitlines()]
        merged = "\n".join([*added, typed]).strip()
        if box.merges and box.parts(merged) is not None:
            kept[name] = [merged]
    return NotSent("\n".join(filter(None, lines)), kept)


def _read_box(name: str, box: Box, entered: Entered, is_final: bool) -> object:
    given = entered.get(name, ())
    if isinstance(box, Pick):
        given = box.with_typed([each for each in given if each], "".join(entered.get(name + _OTHERS, ())))
    value = box.read(given)
    if box.required and is_final and value in (None, ""):
        raise Refusal("Nothing was picked." if isinstance(box, Pick) else "This cannot be left empty.")
    return value


def _faults(boxes: Mapping[str, Box], entered: Entered, known: str) -> list[str]:
    """What each box's own check refuses, apart from what is already `known`."""
    faults = []
    for name, box in boxes.items():
        text = "".join(entered.get(name, ()))
        if isinstance(box, Text) and box.check and text.strip():
            try:
                box.check(text)
            except Refusal as refusal:
                if str(refusal) not in known:
                    faults.append(f"{box.label}: {refusal}")
    return faults


def read(ctx: Context, request: Request, mark: int | None, entered: Entered, number: int) -> Form:
    """Reads the pages up to this one into the form's request, or refuses with every box that is wrong.

    A box on a later page keeps its present value.
    """
    request.check_rights(ctx)
    form = request.model_copy().form(ctx)
    pages = _pages(form)
    every_box = {name: box for page in pages for name, box in page.items()}
    has_lost_a_box = any(any(held) for name, held in entered.items() if name not in every_box)
    if mark != form.mark or number >= len(pages) or has_lost_a_box:
        raise _outdated(
            form, every_box, entered, "The bot has been updated" if mark is None else "Something has changed"
        )
    sent = [name for page in pages[: number + 1] for name in page]
    entered_here = {name: entered[name] for name in sent if name in entered}
    is_final = not any(entered.get(more_box(number), ()))
    faults = []
    for name, box in form.boxes.items():
        if name in sent or (name in every_box and box.required):
            try:
                form.request.take(name, _read_box(name, box, entered_here, is_final))
            except Refusal as refusal:
                faults.append(str(refusal) if str(refusal).startswith(box.label) else f"{box.label}: {refusal}")
    if faults:
        raise NotSent("\n".join([*faults, *_faults(form.boxes, entered_here, "")]), entered)
    return form


def send(act: Action, request: Request, mark: int | None, entered: Entered, number: int) -> None:
    """Carries out the request on a form that was sent."""
    form = read(act.as_a_reader(), request, mark, entered, number)
    try:
        form.request.run(act)
    except Refusal as refusal:
        reason = str(refusal)
        raise NotSent("\n".join([reason, *_faults(form.boxes, entered, reason)]), entered) from None
