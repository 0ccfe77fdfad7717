"""Fits a card to Discord's limits, which discord.py does not check, as one or more Components V2 messages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.ui.spine.cards import Attachment, Block, Button, ButtonRow, Card, Divider, TextWithButton, Tone
from bot.ui.spine.text import Line
from rules import names

# Discord allows 4,000 characters and 40 components, and fails near 10,000 bytes. The rest is for the foot.
MAX_CHARACTERS = 3700
MAX_BYTES = 9000
MAX_COMPONENTS = 35
MAX_LABEL = 80
# A message takes ten files, in a request of 25 MiB. The limit on each file comes with the interaction.
MAX_FILES = 10
MAX_UPLOAD = 24 * 2**20
COLORS: dict[Tone, int] = {"plain": 0x7A8699, "good": 0x3BA55D, "bad": 0xD83C3E, "ask": 0xE8A317}


@dataclass(frozen=True)
class Page:
    """As much of a card as fits in one Discord message."""

    blocks: Sequence[Block]
    tone: Tone
    campaign_id: int
    foot: str = ""
    # The label and custom id of its Previous and Next buttons.
    turners: Sequence[tuple[str, str]] = ()

    def files(self) -> list[discord.File]:
        attached = (block for block in self.blocks if isinstance(block, Attachment))
        return [discord.File(each.reader(), each.name) for each in attached]

    def view(self) -> ui.LayoutView:
        """A fresh view, stopped so that discord.py keeps no copy of it. The router takes its clicks."""
        children: list[ui.Item[Any]] = []
        seen: set[str] = set()
        blocks = list(self.blocks)
        if self.foot:
            blocks.append(Line((self.foot,), "small"))
        for block in blocks:
            last = children[-1] if children else None
            if isinstance(block, Line) and isinstance(last, ui.TextDisplay):
                last.content += "\n" + block.markdown()
            else:
                children.append(self._component(block, seen))
        for child in children:
            if isinstance(child, ui.TextDisplay):
                child.content = _never_blank(child.content)
        if self.turners:
            children.append(ui.ActionRow(*(ui.Button(label=label, custom_id=to) for label, to in self.turners)))
        view = ui.LayoutView(timeout=None)
        # A picture goes above the card, whose padding would take a seventh of its width on a phone.
        pictures = [each for each in children if isinstance(each, ui.MediaGallery)]
        rest = [each for each in children if each not in pictures]
        for item in (*pictures, ui.Container(*rest, accent_color=COLORS[self.tone])):
            view.add_item(item)
        view.stop()
        return view

    def _component(self, block: Block, seen: set[str]) -> ui.Item[Any]:
        match block:
            case Line():
                return ui.TextDisplay(block.markdown())
            case ButtonRow(buttons):
                return ui.ActionRow(*(self._button(button, seen) for button in buttons))
            case TextWithButton(_, button):
                return ui.Section(_never_blank(_text(block)), accessory=self._button(button, seen))
            case Attachment(name, _, ""):
                return ui.File(f"attachment://{name}")
            case Attachment(name, _, picture_of):
                return ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{name}", description=picture_of))
        return ui.Separator()

    def _button(self, button: Button, seen: set[str]) -> ui.Button[Any]:
        """Make a button. Ids must differ within a message, so a repeat gains a suffix that the router ignores."""
        wanted = button.link.custom_id(self.campaign_id)
        custom_id = wanted
        repeats = 0
        while custom_id in seen:
            repeats += 1
            custom_id = f"{wanted}#{repeats}"
        seen.add(custom_id)
        label = names.cut(button.label, MAX_LABEL)
        return ui.Button(label=label, custom_id=custom_id, style=discord.ButtonStyle[button.look])


def _never_blank(text: str) -> str:
    """Discord refuses a whole message for one blank text, which cutting a long run of empty lines can leave."""
    return text if text.strip() else "\u200b"


def _text(block: Block) -> str:
    if isinstance(block, Line):
        return block.markdown()
    if isinstance(block, TextWithButton):
        return "\n".join(line.markdown() for line in block.lines)
    return ""


def _fitting(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks, with any that is too long for a page split into several."""
    for block in blocks:
        if isinstance(block, Line):
            yield from block.split()
        elif isinstance(block, TextWithButton) and len(_text(block)) > MAX_CHARACTERS // 2:
            *above, last = (piece for line in block.lines for piece in line.split())
            yield from above
            yield replace(block, lines=(last,))
        else:
            yield block


class _Size(NamedTuple):
    """How much of each of a message's limits some blocks take up."""

    # In UTF-16 units, as Discord counts them.
    characters: int = 0
    text_bytes: int = 0
    components: int = 0
    files: int = 0
    file_bytes: int = 0

    def plus(self, other: "_Size") -> "_Size":
        return _Size(
            self.characters + other.characters,
            self.text_bytes + other.text_bytes,
            self.components + other.components,
            self.files + other.files,
            self.file_bytes + other.file_bytes,
        )

    def fits(self) -> bool:
        return (
            self.characters <= MAX_CHARACTERS
            and self.text_bytes <= MAX_BYTES
            and self.components <= MAX_COMPONENTS
            and self.files <= MAX_FILES
            and self.file_bytes <= MAX_UPLOAD
        )


def _size(block: Block, after: Block | None) -> _Size:
    """The room that a block takes when it follows another. Lines in a run share one component."""
    text = _text(block) + "\n"
    characters = len(text.encode("utf-16-le")) // 2
    if isinstance(block, Line):
        components = 0 if isinstance(after, Line) else 1
    elif isinstance(block, ButtonRow):
        components = 1 + len(block.buttons)
    elif isinstance(block, TextWithButton):
        # A section, its text and its button.
        components = 3
    else:
        components = 1
    if isinstance(block, Attachment):
        return _Size(characters, len(text.encode()), components, files=1, file_bytes=block.size)
    return _Size(characters, len(text.encode()), components)


def _section_fits(blocks: Sequence[Block], start: int, used: _Size) -> bool:
    """Whether the page has room for the dividing line at `start`, and for all that follows it up to the next."""
    previous = None
    for block in blocks[start:]:
        if previous and isinstance(block, Divider):
            break
        used = used.plus(_size(block, previous))
        previous = block
    return used.fits()


def _pack(card: Card) -> list[list[Block]]:
    """Share the card's blocks out among as few pages as will hold them."""
    page: list[Block] = []
    packed = [page]
    used = _Size()
    blocks = list(_fitting(card.blocks))
    for index, block in enumerate(blocks):
        if card.whole_sections and isinstance(block, Divider) and not _section_fits(blocks, index, used):
            page = []
            packed.append(page)
            used = _Size()
        previous = page[-1] if page else None
        used = used.plus(_size(block, previous))
        if page and not used.fits():
            page = []
            packed.append(page)
            used = _size(block, None)
        # No page starts with a dividing line.
        if page or not isinstance(block, Divider):
            page.append(block)
    return [page for page in packed if page]


def entry_label(number: int) -> str:
    """What is written under a result, by which /log and /undo find it."""
    return f"Log #{number}"


def pages(card: Card, campaign_id: int, foot: str = "", turning: bool = False) -> list[Page]:
    """Split a card into pages that each fit one message.

    With `turning`, a card that knows its source gets Previous and Next. Otherwise its pages are all to be sent.
    """
    packed = _pack(card)
    if len(packed) == 1:
        return [Page(packed[0], card.tone, campaign_id, foot)]
    made = []
    for index, blocks in enumerate(packed):
        turners = []
        if turning and card.source:
            if index > 0:
                turners.append(("Previous", replace(card.source, page=index - 1).custom_id(campaign_id)))
            if index + 1 < len(packed):
                turners.append(("Next", replace(card.source, page=index + 1).custom_id(campaign_id)))
        place = f"page {index + 1} of {len(packed)}"
        made.append(Page(blocks, card.tone, campaign_id, f"{foot} · {place}" if foot else place, turners))
    return made
