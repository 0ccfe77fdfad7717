"""`Request`, by which an action is declared once for its command, its form and its buttons."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import field, replace
from typing import Any, ClassVar, Self

from pydantic import BaseModel, ConfigDict

from bot.services.spine.action import Action
from bot.services.spine.boxes import Box, Pick
from bot.services.spine.context import Context
from bot.services.spine.view_models import Choice, ViewModel, fingerprint

# Each action by the route that its form is sent to, and by the routes of the buttons that open it.
BY_ROUTE: dict[str, type["Request"]] = {}
BY_OPENER: dict[str, type["Request"]] = {}


class Request(BaseModel):
    """What someone asks for. A subclass has a field for each thing that they can say, and every field has a default.

    A field that is annotated with a `Box` is asked for on the form. The others are row ids, which its buttons and its
    form carry in the order of declaration. A command may give a name in place of an id.
    """

    model_config = ConfigDict(validate_assignment=True, extra="forbid")

    route: ClassVar[str]
    opener: ClassVar[str]
    # Whether the answer takes the place of the card that the form was opened from.
    redraws: ClassVar[bool]
    # If it is only for GMs, the words that complete "Only a GM of this campaign can".
    gm: ClassVar[str]
    boxes: ClassVar[dict[str, Box]]
    id_fields: ClassVar[list[str]]

    def __init_subclass__(cls, route: str = "", opener: str = "", redraws: bool = False, gm: str = "") -> None:
        """Registers the action. Its opener is `ask-<route>` unless it names another.

        Any further ones, after a space, are on buttons that earlier releases posted.
        """
        super().__init_subclass__()
        cls.route, cls.redraws, cls.gm = route, redraws, gm
        if route:
            assert route not in BY_ROUTE, route
            BY_ROUTE[route] = cls
            opener = opener or f"ask-{route}"
        for kind in reversed(opener.split()):
            assert kind not in BY_OPENER, kind
            BY_OPENER[kind] = cls
            cls.opener = kind

    @classmethod
    def __pydantic_init_subclass__(cls, **_: object) -> None:
        fields = cls.model_fields
        cls.boxes = {name: each for name in fields for each in fields[name].metadata if isinstance(each, Box)}
        cls.id_fields = [name for name in fields if name not in cls.boxes]

    @classmethod
    def from_ids(cls, ids: Sequence[int]) -> Self:
        """The request that a button or a form stands for. An id of 0, or one that is missing, is left out."""
        return cls(**{name: each for name, each in zip(cls.id_fields, ids, strict=False) if each})

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(int(getattr(self, name) or 0) for name in self.id_fields)

    @property
    def values(self) -> dict[str, object]:
        """The fields that have boxes, without those that are at their defaults."""
        fields = type(self).model_fields
        return {name: getattr(self, name) for name in self.boxes if getattr(self, name) != fields[name].default}

    def form(self, ctx: Context) -> "Form":
        """Sets the ids and any field that has a present value, and gives the form.

        It is called again when the form is sent, to read what was entered and to see whether anything has changed.
        """
        raise NotImplementedError

    def carry_out(self, act: Action) -> None:
        """The service, which does what was asked."""
        raise NotImplementedError

    def check_rights(self, ctx: Context) -> None:
        if self.gm:
            ctx.need_gm(self.gm)

    def run(self, act: Action) -> None:
        """Carries the request out if the caller may, whichever way it came."""
        self.check_rights(act)
        self.carry_out(act)

    def open(self, ctx: Context) -> ViewModel:
        """What its button shows: the form, unless there is a card or another form to show first."""
        return self.form(ctx)

    def take(self, name: str, value: object) -> None:
        """Keeps what was read from a box."""
        setattr(self, name, type(self).model_fields[name].default if value is None else value)


class Form(ViewModel):
    """A request's form as things stand, starting with its declared boxes."""

    request: Request
    title: str
    # What it is about, which is shown above the boxes if there is room.
    intro: str = ""
    # Whatever must still be so when it is sent, besides the present values.
    depends_on: object = None
    boxes: dict[str, Box] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.boxes.update({name: copy(box) for name, box in self.request.boxes.items()})

    @property
    def mark(self) -> int:
        """The fingerprint of what it was opened on."""
        return fingerprint(self.request.ids, self.request.values, self.depends_on)

    def change(self, name: str, **changes: Any) -> None:
        self.boxes[name] = replace(self.boxes[name], **changes)

    def offer(self, name: str, choices: Sequence[Choice], start: object = None, **changes: Any) -> None:
        """Gives a list its choices, and the value that it starts on. A list with no choices is left out."""
        self.change(name, choices=choices, **changes)
        box = self.boxes[name]
        assert isinstance(box, Pick)
        box.held = [] if start is None else box.write(start)

    def hide(self, *names: str) -> None:
        for name in names:
            del self.boxes[name]


class NextSteps(ViewModel):
    """Advice under a result, with a labeled button for each form that could follow. The first is the likeliest."""

    text: str
    forms: Mapping[str, Request]


def first_in_the_open(choices: Sequence[Choice]) -> object:
    """The value for a list to start on: its first that is not private."""
    return next((choice.value for choice in choices if not choice.private), None)
