"""Fits a card to Discord's limits, which discord.py does not check, as one or more Components V2 messages."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from operator import add, gt
from typing import Any

import discord
from discord import ui

from bot.ui.spine.cards import Attachment, Block, Button, Card, Item, Row, Rule, Tone
from bot.ui.spine.text import Line

# Discord allows 4,000 characters and 40 components, and fails near 10,000 bytes. The rest is for the foot.
MAX_CHARACTERS = 3700
MAX_BYTES = 9000
MAX_COMPONENTS = 35
MAX_LABEL = 80
# A message takes ten files, in a request of 25 MiB. The limit on each file comes with the interaction.
MAX_FILES = 10
MAX_UPLOAD = 24 * 2**20
_ROOM = (MAX_CHARACTERS, MAX_BYTES, MAX_COMPONENTS, MAX_FILES, MAX_UPLOAD)
COLORS: dict[Tone, int] = {"plain": 0x7A8699, "good": 0x3BA55D, "bad": 0xD83C3E, "ask": 0xE8A317}


@dataclass(frozen=True)
class Page:
    blocks: Sequence[Block]
    tone: Tone
    campaign_id: int
    foot: str = ""
    # Each with the page that it leads to.
    turners: Sequence[tuple[str, str]] = ()

    def files(self) -> list[discord.File]:
        attached = (block for block in self.blocks if isinstance(block, Attachment))
        return [discord.File(each.reader(), each.name) for each in attached]

    def view(self) -> ui.LayoutView:
        """A fresh view, stopped so that discord.py keeps no copy of it. The router takes its clicks."""
        children: list[ui.Item[Any]] = []
        seen: set[str] = set()
        for block in (*self.blocks, Line((self.foot,), "small")) if self.foot else self.blocks:
            if isinstance(block, Line) and children and isinstance(last := children[-1], ui.TextDisplay):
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
            case Row(buttons):
                return ui.ActionRow(*(self._button(button, seen) for button in buttons))
            case Item(_, button):
                return ui.Section(_never_blank(_text(block)), accessory=self._button(button, seen))
            case Attachment(name, _, ""):
                return ui.File(f"attachment://{name}")
            case Attachment(name, _, picture_of):
                return ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{name}", description=picture_of))
        return ui.Separator()

    def _button(self, button: Button, seen: set[str]) -> ui.Button[Any]:
        """Ids must differ within a message, so a repeat gains a suffix that the router ignores."""
        wanted = button.link.custom_id(self.campaign_id)
        custom_id = next(each for n in count() if (each := f"{wanted}#{n}" if n else wanted) not in seen)
        seen.add(custom_id)
        label = button.label if len(button.label) <= MAX_LABEL else button.label[: MAX_LABEL - 1] + "…"
        return ui.Button(label=label, custom_id=custom_id, style=discord.ButtonStyle[button.look])


def _never_blank(text: str) -> str:
    """Discord refuses a whole message for one blank text, which cutting a long run of empty lines can leave."""
    return text if text.strip() else "\u200b"


def _text(block: Block) -> str:
    lines = block.lines if isinstance(block, Item) else (block,) if isinstance(block, Line) else ()
    return "\n".join(line.markdown() for line in lines)


def _fitting(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Line):
            yield from block.split()
        elif isinstance(block, Item) and len(_text(block)) > MAX_CHARACTERS // 2:
            *above, last = (piece for line in block.lines for piece in line.split())
            yield from above
            yield replace(block, lines=(last,))
        else:
            yield block


def _cost(block: Block, after: Block | None) -> tuple[int, ...]:
    """Characters as Discord counts them, bytes, components, files and their bytes. Lines in a run are one component."""
    text = _text(block) + "\n"
    if isinstance(block, Line):
        components = 0 if isinstance(after, Line) else 1
    else:
        components = 1 + len(block.buttons) if isinstance(block, Row) else 3 if isinstance(block, Item) else 1
    upload = (1, block.size) if isinstance(block, Attachment) else (0, 0)
    return len(text.encode("utf-16-le")) // 2, len(text.encode()), components, *upload


def _section_fits(blocks: Sequence[Block], start: int, used: tuple[int, ...]) -> bool:
    """Whether the page has room for the dividing line at `start`, and for all that follows it up to the next."""
    previous = None
    for block in blocks[start:]:
        if previous and isinstance(block, Rule):
            break
        used = tuple(map(add, used, _cost(block, previous)))
        previous = block
    return not any(map(gt, used, _ROOM))


def _pack(card: Card) -> list[list[Block]]:
    packed: list[list[Block]] = [[]]
    used = (0,) * len(_ROOM)
    blocks = list(_fitting(card.blocks))
    for index, block in enumerate(blocks):
        if card.whole_sections and isinstance(block, Rule) and not _section_fits(blocks, index, used):
            packed.append([])
            used = (0,) * len(_ROOM)
        total = tuple(map(sum, zip(used, _cost(block, packed[-1][-1] if packed[-1] else None), strict=True)))
        if packed[-1] and any(map(gt, total, _ROOM)):
            packed.append([])
            total = _cost(block, None)
        used = total
        if packed[-1] or not isinstance(block, Rule):
            packed[-1].append(block)
    return [blocks for blocks in packed if blocks]


def pages(card: Card, campaign_id: int, foot: str = "", turning: bool = False) -> list[Page]:
    """With `turning`, a card that knows its source gets Previous and Next. Otherwise its pages are all to be sent."""
    packed = _pack(card)
    if len(packed) == 1:
        return [Page(packed[0], card.tone, campaign_id, foot)]
    made = []
    for index, blocks in enumerate(packed):
        steps = (("Previous", index - 1), ("Next", index + 1))
        source = card.source if turning else None
        turners = [
            (label, source.custom_id(campaign_id, to)) for label, to in steps if source and 0 <= to < len(packed)
        ]
        place = f"page {index + 1} of {len(packed)}"
        made.append(Page(blocks, card.tone, campaign_id, f"{foot} · {place}" if foot else place, turners))
    return made
