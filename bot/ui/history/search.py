"""Searching the log. It looks at each entry as it is drawn, so it finds what the reader would read and nothing else."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.services import jobs
from bot.services.history import log
from bot.services.history.log import LogPage, Record
from bot.services.spine.caller import Person
from bot.ui.history import log as cards
from bot.ui.spine import desk, router
from bot.ui.spine.cards import Button, Card, card_of
from bot.ui.spine.desk import Interaction
from bot.ui.spine.replies import Answer
from bot.ui.spine.text import Line
from rules import names
from rules.errors import Refusal

# The words travel in the buttons, whose ids Discord holds to 100 characters.
MAX_SEARCH = 50
# The entries that one press looks through, and how many of them are read at a time.
REACH, _BATCH = 10_000, 250
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3})")

Found = list[tuple[Record, int | None]]


def _folded(text: str) -> str:
    return _THOUSANDS.sub("", names.key(text))


def _matching(page: LogPage, words: Sequence[str]) -> Found:
    texts = (_folded(" ".join(line.plain for line in card_of(record.events).lines)) for record, _ in page.records)
    return [each for each, text in zip(page.records, texts, strict=True) if all(word in text for word in words)]


def _excerpt(record: Record, words: Sequence[str]) -> list[Line]:
    """Where a word is, if the start of the entry does not show it."""
    start = _folded(" ".join(line.plain for line in cards.brief(record)[0]))
    missing = next((word for word in words if word not in start), None)
    for line in cards.lines_of(record) if missing else ():
        for index, word in enumerate(line.plain.split()):
            if missing and missing in _folded(word):
                return [line.around(index)]
    return []


def _button(label: str, search: str, before: int, member_id: int) -> Button:
    return Button(label, replace(SEARCH.link(before, member_id), words=search))


def _card(search: str, found: Found, before: int, resume: int, member_id: int) -> Card:
    card = Card()
    card.title(f"“{search}” in the log")
    for record, user_id in found:
        cards.draw_record(card, record, user_id, _excerpt(record, _folded(search).split()))
    if resume and len(found) < log.PAGE:
        card.line(f"I have looked back as far as #{resume}. Next looks further.")
    elif not found:
        card.line(f"Nothing {'earlier ' if before else ''}that you can see has those words.")
    card.buttons(
        _button("Newest", search, 0, member_id) if before else None,
        _button("Next", search, resume, member_id) if resume else None,
    )
    return card


async def _answer(
    interaction: Interaction, typed: str, before: int, member_id: int, campaign_id: int | None = None
) -> Answer:
    search = names.line(typed, MAX_SEARCH, "The search")
    if len(search.encode("utf-16-le")) > 2 * MAX_SEARCH:
        raise Refusal(f"The limit of a search is {MAX_SEARCH} characters, and an emoji counts as two.")
    if not (words := _folded(search).split()):
        raise Refusal("Give a word or a name to search for.")
    found: Found = []
    resume = before
    for _ in range(REACH // _BATCH):
        outcome = await desk.run(interaction, jobs.viewing(log.page, resume, member_id, _BATCH), campaign_id)
        [page] = outcome.private
        assert isinstance(page, LogPage)
        found += await asyncio.to_thread(_matching, page, words)
        resume = found[log.PAGE - 1][0].number if len(found) > log.PAGE else page.before
        if len(found) > log.PAGE or not resume:
            break
    card = _card(search, found[: log.PAGE], before, resume, member_id)
    return Answer(private=card, campaign_id=outcome.campaign_id, foot=f"as of #{outcome.number}")


async def begin(interaction: Interaction, typed: str, player: Person | None) -> Answer:
    runner, caller = desk.desk_of(interaction).runner, desk.caller_of(interaction)
    member_id = await runner.read(caller, lambda visit: log.member_of(visit.seat(), player)) if player else 0
    return await _answer(interaction, typed, 0, member_id)


async def _press(interaction: Interaction, campaign_id: int, ids: tuple[int, ...], typed: Mapping[str, str]) -> Answer:
    return replace(await _answer(interaction, typed["words"], ids[0], ids[1], campaign_id), then="update")


SEARCH = router.Route("find", 2, _press, has_words=True)
