"""Cards for `/log`: a page of entries, one entry in full, and whether the dice are fair."""

from collections.abc import Iterator, Sequence
from itertools import chain

from bot.services.history import log, undo, undoable
from bot.services.history.differences import Difference
from bot.services.history.log import Fairness, LogEntry, LogPage, Record
from bot.services.spine.joined_replies import EntryNumber
from bot.ui.posts.posts import DELETING
from bot.ui.spine import layout, router
from bot.ui.spine.cards import Card, draw
from bot.ui.spine.text import Line, Mention, Span, Strong, When

# What a page gives each of its entries. The rest is behind a button.
BRIEF = 300

PAGE = router.view("log", 2, log.page, "update")
OPEN = router.view("open-log", 0, log.page)
UNDO_LATEST = router.view("undo-latest", 0, undoable.recent)
ENTRY = router.view("entry", 1, log.entry)
UNDO = router.view("undo", 1, undo.preview)


def drawn(record: Record) -> Iterator[list[Line]]:
    """Each event's lines, drawn only when they are asked for. A close holds everyone's reports."""
    card = Card()
    for event in record.events:
        start = len(card.blocks)
        draw(event, card)
        yield Card(card.blocks[start:]).lines


def lines_of(record: Record) -> Iterator[Line]:
    """As its card read, with no headings or buttons, and struck through if it was undone."""
    for line in chain.from_iterable(drawn(record)):
        style = "strong" if line.style == "title" else line.style
        yield Line(line.spans, style, bool(record.undone_by), line.spoiler)


def brief(record: Record) -> tuple[list[Line], bool]:
    """The start of an entry, and whether there is more."""
    kept: list[Line] = []
    room = BRIEF
    for line in lines_of(record):
        room -= len(line.markdown().encode())
        if room < 0:
            is_a_post = line.style == "prose" and len(kept) == 1
            return [*kept, line.brief(70, "…")] if is_a_post or not kept else kept, True
        kept.append(line)
    return kept, False


def heading(record: Record, user_id: int | None) -> Line:
    who: tuple[Span, ...] = (" · ", Mention(user_id)) if user_id else ()
    marks = " · private" if record.private else ""
    if record.undone_by:
        marks += " · on hold until the turn closes again" if record.aside else f" · undone by #{record.undone_by}"
    return Line((Strong(f"#{record.number}"), " · ", When(record.at, relative=True), *who, marks), "small")


def draw_record(card: Card, record: Record, user_id: int | None, excerpt: Sequence[Line] = ()) -> None:
    card.rule()
    lines, more = brief(record)
    if more:
        card.item(ENTRY.button("In full", record.number), heading(record, user_id), *lines, *excerpt)
    else:
        card.blocks += [heading(record, user_id), *lines]


@draw.register
def _entry_number(shown: EntryNumber, card: Card) -> None:
    card.small(layout.entry_label(shown.number))


@draw.register
def _page(shown: LogPage, card: Card) -> None:
    card.title("The log")
    for record, user_id in shown.records:
        draw_record(card, record, user_id)
    if not shown.records:
        card.line("There is nothing here for you to see.")
    card.buttons(
        None if shown.is_first else PAGE.button("Newest", 0, shown.member_id),
        PAGE.button("Next", shown.before, shown.member_id) if shown.before else None,
    )


def spelled(difference: Difference) -> str:
    return f"{difference.subject}: {difference.change}"


@draw.register
def _entry(shown: LogEntry, card: Card) -> None:
    card.source = ENTRY.link(shown.record.number)
    card.blocks += [heading(shown.record, shown.user_id), *lines_of(shown.record)]
    if shown.changes:
        card.rule()
    for change in shown.changes:
        card.small(spelled(change))
    card.buttons(
        UNDO.button("Undo", shown.record.number) if shown.undoable else None,
        DELETING.button("Delete", shown.post_id) if shown.post_id else None,
    )


@draw.register
def _fairness(shown: Fairness, card: Card) -> None:
    card.title("Are the dice fair?")
    card.small(
        "Dice thrown in the open", *((" by the commands of ", Mention(shown.user_id)) if shown.user_id else ()), "."
    )
    for tally in shown.tallies:
        card.rule()
        card.line(Strong(f"d{tally.sides}"), f": {sum(tally.counts):,} thrown, so about {tally.expected:,.1f} of each")
        for index, count in enumerate(tally.counts):
            face = f"{index * 10 + 1}–{index * 10 + 10}" if tally.sides == 100 else str(index + 1)
            filled = round(10 * count / max(tally.counts))
            card.small(f"{'▰' * filled}{'▱' * (10 - filled)} {face}: {count:,}")
        chance = tally.chance
        card.line(
            "Too few to judge yet."
            if chance is None
            else f"Fair dice are at least this uneven {chance:.1%} of the time."
        )
    if not shown.tallies:
        card.line("None have been thrown yet.")
