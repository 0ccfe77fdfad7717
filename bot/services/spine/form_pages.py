"""Lays a request's form out in pages of five boxes, and reads what was entered back into the request."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from bot.services.spine.action import Action
from bot.services.spine.boxes import MAX_BOXES, Box, Pick, Text, Tick
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.view_models import ViewModel, fingerprint
from rules.errors import Refusal

Entered = Mapping[str, Sequence[str]]
"""What was typed or picked, by the name of its box."""

# After a list's name, this names the box in which the rest of a long list can be typed.
_OTHERS = "-others"
_LONGEST_QUOTE = 300


@dataclass(frozen=True)
class Draft:
    """What has been entered on a form so far, and how things stood when it was opened."""

    entered: Entered
    # A form that an earlier release opened has none.
    mark: int | None
    # A fingerprint of each line that each box started with, which tells what was typed from what was left alone.
    started_with: Mapping[str, Sequence[int]]
    # The id of the interaction that first opened it.
    opening: int


class FormPage(ViewModel):
    """One page of a form, ready to be shown. Pages are numbered from 0."""

    form: Form
    draft: Draft
    number: int
    boxes: Mapping[str, Box]


class NotSent(Refusal):
    """The refusal of a form that can be opened again on `draft`."""

    def __init__(self, reason: str, draft: Draft) -> None:
        super().__init__(reason)
        self.draft = draft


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


def _every_box(form: Form) -> dict[str, Box]:
    return {name: box for page in _pages(form) for name, box in page.items()}


def _line_marks(held: Sequence[str]) -> list[int]:
    return [fingerprint(line) for each in held for line in each.splitlines()]


def _starting_lines(form: Form) -> dict[str, list[int]]:
    return {name: _line_marks(box.held) for name, box in _boxes(form).items()}


def opened(ctx: Context, request: Request) -> ViewModel:
    """The first page of the request's form, or whatever the request shows in its place."""
    request.check_rights(ctx)
    form = request.model_copy().open(ctx)
    if not isinstance(form, Form):
        return form
    # What a command filled in is not part of how things stand.
    untouched = form.request.from_ids(form.request.ids).form(ctx) if request.values else form
    first, *later = _pages(form)
    for box in first.values():
        if isinstance(box, Text) and box.parts("".join(box.held)) is None:
            raise Refusal(f"“{box.label}” is too long for a form. Give the new text with the command, or as a file.")
    given = {name: box.held for page in later for name, box in page.items() if name in request.values}
    if given:
        first[more_box(0)].held = first[more_box(0)].write(True)
    draft = Draft(given, untouched.mark, _starting_lines(untouched), ctx.caller.interaction_id or 0)
    return FormPage(form, draft, 0, first)


def with_defaults(ctx: Context, request: Request) -> Request:
    """The request, with whatever it leaves out as its form would start."""
    form = request.model_copy().form(ctx)
    for name, box in _boxes(form).items():
        if name not in request.values and box.held:
            form.request.take(name, box.read(box.held))
        elif name not in request.values and box.required:
            raise Refusal(f"{box.label}: say which, as there is no usual one.")
    return form.request


def _as_it_was(ctx: Context, request: Request, draft: Draft) -> Form:
    """The request's form, provided that nothing has changed since the draft was begun."""
    request.check_rights(ctx)
    try:
        form = request.model_copy().form(ctx)
    except Refusal as refusal:
        # What stands in the way may pass, as another scene does when it is ended.
        raise NotSent(str(refusal), draft) from None
    has_lost_a_box = any(any(draft.entered[name]) for name in draft.entered.keys() - _every_box(form).keys())
    if draft.mark != form.mark or has_lost_a_box:
        raise _outdated(form, draft)
    return form


def reopened(ctx: Context, request: Request, draft: Draft, number: int) -> FormPage:
    """A page of the form, holding what was entered before."""
    form = _as_it_was(ctx, request, draft)
    pages = _pages(form)
    number = min(number, len(pages) - 1)
    for name, box in pages[number].items():
        box.held = draft.entered.get(name, box.held)
    return FormPage(form, draft, number, pages[number])


def _merged(typed: str, now: str, started_with: Sequence[int]) -> str:
    """What was typed, with the lines that were added while its form was open, and without those that were removed."""
    mine, theirs = typed.splitlines(), now.splitlines()
    lines = []
    for kind, my_start, my_end, start, end in SequenceMatcher(None, mine, theirs, autojunk=False).get_opcodes():
        if kind != "equal":
            added = theirs[start:end]
            lines += [line for line in added if not line or not (line in mine or fingerprint(line) in started_with)]
        kept = mine[my_start:my_end]
        lines += [line for line in kept if not line or line in theirs or fingerprint(line) not in started_with]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _outdated(form: Form, draft: Draft) -> NotSent:
    """Says what the form holds now, and moves the draft on to that. A box that was left alone takes its new value."""
    cause = "The bot has been updated" if draft.mark is None else "Something has changed"
    lines = [f"{cause} since you opened that form, so nothing was done. Here is how it stands:", form.title, form.intro]
    # After a restart nothing tells what was typed from what was left alone, so only empty boxes are filled again.
    is_forgotten = draft.mark is not None and not draft.started_with
    if is_forgotten:
        lines.append("I no longer hold your draft, so copy back any text that is missing when you try again.")
    kept = {}
    for name, box in _every_box(form).items():
        entered, started_with = draft.entered.get(name), draft.started_with.get(name)
        if entered is not None and _line_marks(entered) != started_with and not (is_forgotten and box.held):
            kept[name] = entered
        now, typed = "".join(box.held), "".join(entered or ())
        if not isinstance(box, Text) or now == typed:
            continue
        if now:
            lines.append(f"{box.label}: {now[:_LONGEST_QUOTE]}")
        merged = _merged(typed, now, started_with or ())
        if name in kept and box.merges and box.parts(merged) is not None:
            kept[name] = [merged]
    return NotSent("\n".join(filter(None, lines)), Draft(kept, form.mark, _starting_lines(form), draft.opening))


def _read_box(name: str, box: Box, entered: Entered, is_final: bool) -> object:
    given = entered.get(name, ())
    if isinstance(box, Pick):
        given = box.with_typed([each for each in given if each], "".join(entered.get(name + _OTHERS, ())))
    value = box.read(given)
    if box.required and is_final and value in (None, ""):
        raise Refusal("Nothing was picked." if isinstance(box, Pick) else "This cannot be left empty.")
    return value


def _faults(boxes: Mapping[str, Box], entered: Entered) -> list[tuple[str, str]]:
    """The label of each box whose own check refuses it, with the reason."""
    faults = []
    for name, box in boxes.items():
        text = "".join(entered.get(name, ()))
        if isinstance(box, Text) and box.check and text.strip():
            try:
                box.check(text)
            except Refusal as refusal:
                faults.append((box.label, str(refusal)))
    return faults


def _labelled(faults: Sequence[tuple[str, str]], known: str = "") -> list[str]:
    """A line for each fault that is not already `known`."""
    return [f"{label}: {reason}" for label, reason in faults if reason not in known]


def read(ctx: Context, request: Request, draft: Draft, number: int) -> Form:
    """Reads a draft that was sent from this page into the form's request, or refuses with every box that is wrong.

    A later page is not read until it is sent, so that a mistake on it can be reached and mended. If it is not asked
    for, its boxes keep their present values.
    """
    form = _as_it_was(ctx, request, draft)
    is_final = not any(draft.entered.get(more_box(number), ()))
    sent = {name for page in _pages(form)[: number + 1] for name in page}
    if is_final:
        sent |= draft.entered.keys() | {name for name, box in _boxes(form).items() if box.required}
    faults = []
    for name, box in form.boxes.items():
        if name in sent:
            try:
                form.request.take(name, _read_box(name, box, draft.entered, is_final))
            except Refusal as refusal:
                faults.append(str(refusal) if str(refusal).startswith(box.label) else f"{box.label}: {refusal}")
    if faults:
        raise NotSent("\n".join([*faults, *_labelled(_faults(form.boxes, draft.entered))]), draft)
    return form


def send(act: Action, request: Request, draft: Draft, number: int) -> None:
    """Carries out the request on a form that was sent."""
    form = read(act.as_a_reader(), request, draft, number)
    # A request that is refused halfway has changed things, such as by taking the very name that a box asks for.
    faults = _faults(form.boxes, draft.entered)
    try:
        form.request.run(act)
    except Refusal as refusal:
        reason = str(refusal)
        raise NotSent("\n".join([reason, *_labelled(faults, reason)]), draft) from None
