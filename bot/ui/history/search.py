"""Searching the log. An entry matches as it is drawn, so a search finds what the reader would read and nothing else."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from bot.services import jobs
from bot.services.history import log, searching
from bot.services.history.log import LogPage, Record
from bot.services.spine.caller import Person
from bot.ui.history import log as cards
from bot.ui.history.sieve import Sieve
from bot.ui.spine import interactions, router
from bot.ui.spine.cards import Button, Card
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.replies import Answer
from bot.ui.spine.text import Line
from rules import names
from rules.errors import Refusal

# The words travel in the buttons, whose ids Discord holds to 100 characters.
MAX_SEARCH = 50
_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3})")


def _folded(text: str) -> str:
    return _THOUSANDS.sub("", names.key(text))


def _matches(words: Sequence[str], record: Record) -> bool:
    missing = words
    for lines in cards.drawn(record):
        text = _folded(" ".join(line.plain for line in lines))
        if not (missing := [word for word in missing if word not in text]):
            return True
    return False


def _excerpt(record: Record, words: Sequence[str]) -> list[Line]:
    """Where a word is, if the start of the entry does not show it."""
    start = _folded(" ".join(line.plain for line in cards.brief(record)[0]))
    if missing := next((word for word in words if word not in start), None):
        for line in (each for each in cards.lines_of(record) if missing in _folded(each.plain)):
            for index, word in enumerate(line.plain.split()):
                if missing in _folded(word):
                    return [line.around(index)]
    return []


def _button(label: str, search: str, before: int, member_id: int) -> Button:
    return Button(label, replace(SEARCH.link(before, member_id), words=search))


def _card(search: str, page: LogPage) -> Card:
    card, found, resume = Card(), page.records, page.before
    card.title(f"“{search}” in the log")
    for record, user_id in found:
        cards.draw_record(card, record, user_id, _excerpt(record, _folded(search).split()))
    if resume and len(found) < log.PAGE:
        card.line(f"I have looked back as far as #{resume}. Next looks further.")
    elif not found:
        card.line(f"Nothing {'' if page.is_first else 'earlier '}that you can see has those words.")
    card.buttons(
        None if page.is_first else _button("Newest", search, 0, page.member_id),
        _button("Next", search, resume, page.member_id) if resume else None,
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
    job = jobs.viewing(searching.search, before, member_id, Sieve(words), partial(_matches, words))
    outcome = await interactions.run(interaction, job, campaign_id)
    [page] = outcome.private
    assert isinstance(page, LogPage)
    return Answer(private=_card(search, page), campaign_id=outcome.campaign_id, foot=f"as of #{outcome.number}")


async def begin(interaction: Interaction, typed: str, player: Person | None) -> Answer:
    runner, caller = interactions.runtime_of(interaction).runner, interactions.caller_of(interaction)
    member_id = await runner.read(caller, lambda visit: log.member_of(visit.context(), player)) if player else 0
    return await _answer(interaction, typed, 0, member_id)


async def _press(interaction: Interaction, campaign_id: int, ids: tuple[int, ...], typed: Mapping[str, str]) -> Answer:
    return replace(await _answer(interaction, typed["words"], ids[0], ids[1], campaign_id), then="update")


SEARCH = router.Route("find", 2, _press, has_words=True)
