"""Cards, which hold a message's text, buttons and files before layout, and `draw`, which puts a view model on one."""

import io
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import singledispatch
from typing import IO, Literal

from bot.services.spine.requests import NextSteps, Request
from bot.services.spine.view_models import Hint, Remark, Spoiler, ViewModel, load
from bot.ui.spine.links import Link
from bot.ui.spine.text import Line, Span, Style

Tone = Literal["plain", "good", "bad", "ask"]
Look = Literal["secondary", "primary", "success", "danger"]


@dataclass(frozen=True)
class Button:
    """A labeled button on a card, and the route that a press leads to."""

    label: str
    link: Link
    look: Look = "secondary"


def form_button(label: str, request: Request, look: Look = "secondary") -> Button:
    """A button that opens the request's form. It carries the request's ids."""
    return Button(label, Link(request.opener, request.ids), look)


# Opens the home card. Every board has it, and `ui/home/play.py` has its route.
PLAY = Button("Play", Link("play"), "primary")


@dataclass(frozen=True)
class ButtonRow:
    """A row of buttons on a card."""

    buttons: tuple[Button, ...]


@dataclass(frozen=True)
class TextWithButton:
    """Text with a button beside it."""

    lines: tuple[Line, ...]
    button: Button


@dataclass(frozen=True)
class Divider:
    """A dividing line."""


@dataclass(frozen=True)
class Attachment:
    """A file or a picture that is sent with a card."""

    name: str
    # A large one is in a file from `files.scratch`, which is sent whole, wherever its position was left.
    data: bytes | IO[bytes]
    # For a picture: what it shows, for those who cannot see it.
    picture_of: str = ""

    @property
    def size(self) -> int:
        return len(self.data) if isinstance(self.data, bytes) else self.data.seek(0, io.SEEK_END)

    def reader(self) -> io.BufferedIOBase:
        """Open the data from its start, for discord.py to upload.

        The reader does not own the file, since discord.py disables `close` on whatever it is given.
        """
        if isinstance(self.data, bytes):
            return io.BytesIO(self.data)
        self.data.flush()
        reader = open(self.data.fileno(), "rb", closefd=False)  # noqa: SIM115
        reader.seek(0)
        return reader


@dataclass(frozen=True)
class LazyPicture:
    """A picture that is slow to make. A reply has it made off the event loop, just before it is sent."""

    name: str
    make: Callable[[], bytes]
    picture_of: str

    def finished(self) -> Attachment:
        return Attachment(self.name, self.make(), self.picture_of)


class Tip(Line):
    """A line that says what to do next. It is shown on a fresh card, and left out of the log and the chronicle."""


Block = Line | ButtonRow | TextWithButton | Divider | Attachment | LazyPicture


@dataclass
class Card:
    """The content of one message, built up from lines, buttons and files. `layout` splits it into pages."""

    blocks: list[Block] = field(default_factory=list)
    tone: Tone = "plain"
    # The view that draws this card again, which lets a long one turn its pages.
    source: Link | None = None
    # What it wants of whoever it pings, in words that hold no secret.
    asks: str = ""
    # Whether a long card turns its pages only at a dividing line, unless what lies between two is too long for one.
    whole_sections: bool = False
    # The one line that the chronicle gives its event, if that is not the card's first. It may be empty.
    gist: str | None = None
    _titled: bool = False

    def title(self, text: str, tone: Tone | None = None) -> None:
        """Add a title. The first is a heading and sets the color. Later ones are bold, to keep a long card short."""
        self.blocks.append(Line((text,), "strong" if self._titled else "title"))
        if tone and not self._titled:
            self.tone = tone
        self._titled = True

    def line(self, *spans: Span) -> None:
        if any(spans):
            self.blocks.append(Line(spans))

    def small(self, *spans: Span) -> None:
        if any(spans):
            self.blocks.append(Line(spans, "small"))

    def tip(self, text: str) -> None:
        """Add what to do next, unless an earlier result on this card has said the same."""
        tip = Tip((text,), "small", advises=True)
        if tip not in self.blocks:
            self.blocks.append(tip)

    def advice(self, text: str, style: Style = "body") -> None:
        """Add a line of the bot's own words, in which a command's name can be tapped."""
        if text:
            self.blocks.append(Line((text,), style, advises=True))

    def note(self, text: str) -> None:
        """Add what someone said that a roll was for, in quotation marks."""
        if text:
            self.line(f"“{text}”")

    def prose(self, markdown: str) -> None:
        """Add text that keeps its Markdown, such as a GM's report or a post in character."""
        if markdown:
            self.blocks.append(Line((markdown,), "prose"))

    def rule(self) -> None:
        if self.blocks and not isinstance(self.blocks[-1], Divider):
            self.blocks.append(Divider())

    def buttons(self, *buttons: Button | None) -> None:
        """Add a row of buttons. A lone button joins a lone one just above it, which keeps a result's card short."""
        given = [button for button in buttons if button]
        above = self.blocks[-1] if self.blocks else None
        if len(given) == 1 and isinstance(above, ButtonRow) and len(above.buttons) == 1:
            given = [*above.buttons, *given]
            self.blocks.pop()
        self.row(*given)

    def row(self, *buttons: Button | None, width: int = 5) -> None:
        given = [button for button in buttons if button]
        for start in range(0, len(given), width):
            self.blocks.append(ButtonRow(tuple(given[start : start + width])))

    def item(self, button: Button, *lines: Line) -> None:
        self.blocks.append(TextWithButton(lines, button))

    @property
    def labels(self) -> list[str]:
        return [button.label for block in self.blocks if isinstance(block, ButtonRow) for button in block.buttons]

    @property
    def lines(self) -> list[Line]:
        """The text alone, for the log and the chronicle."""
        lines: list[Line] = []
        for block in self.blocks:
            if isinstance(block, TextWithButton):
                lines += block.lines
            elif isinstance(block, Line):
                lines.append(block)
        return [line for line in lines if not isinstance(line, Tip)]


@singledispatch
def draw(shown: ViewModel, card: Card) -> None:
    """Add something to a card. Each feature's file registers how its own things look."""
    raise TypeError(f"Nothing draws a {type(shown).__name__}")


def card_of(things: Iterable[ViewModel]) -> Card:
    card = Card()
    for shown in things:
        draw(shown, card)
    return card


@draw.register
def _remark(shown: Remark, card: Card) -> None:
    card.line(shown.text)


@draw.register
def _hint(shown: Hint, card: Card) -> None:
    card.advice(shown.text, "small")


@draw.register
def _next_steps(shown: NextSteps, card: Card) -> None:
    card.small(shown.text)
    first, *others = (form_button(label, request) for label, request in shown.forms.items())
    card.buttons(replace(first, look="primary"), *others)


@draw.register
def _spoiler(shown: Spoiler, card: Card) -> None:
    """Draw the inner event behind spoiler marks. Its color is dropped, since that would give the result away."""
    inner = card_of([load(shown.event)])
    for block in inner.blocks:
        card.blocks.append(replace(block, spoiler=True) if isinstance(block, Line) else block)
