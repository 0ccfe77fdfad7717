"""`/log search` and its buttons. An entry matches as it is drawn, so a search finds only what the reader would read."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from bot.services.history import indexing, log, search_terms, searching
from bot.services.history.log import LogPage, Record
from bot.services.history.search_terms import fold
from bot.services.places.maps import mark
from bot.services.spine.caller import Person
from bot.services.spine.view_models import ViewModel
from bot.ui.history import log as cards
from bot.ui.places import maps
from bot.ui.spine import interactions, router
from bot.ui.spine.cards import Button, Card, card_of
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.links import Link
from bot.ui.spine.replies import Answer
from bot.ui.spine.text import Line, Strong
from rules import names
from rules.errors import Refusal

logger = logging.getLogger(__name__)

# The words travel in the buttons, whose ids Discord holds to 100 characters.
MAX_SEARCH = 50
_MOST_EXCERPTS = 3
_MOST_TRUTHS = 3
_SHORT_TRUTH = 120


def text_of(events: Sequence[ViewModel]) -> str:
    """The text of these events as their card draws them, which is what is indexed and searched."""
    try:
        lines = card_of(events).lines
    except Exception:
        # One damaged entry, as an import may bring, must not stop the whole log from being indexed and searched.
        logger.exception("An entry could not be drawn, so no search will find it")
        return ""
    return " ".join(line.plain for line in lines)


def _around(lines: Sequence[Line], words: Sequence[str], shown: str = "") -> list[Line]:
    """The text around the first match of each searched word, unless that word is `shown` already."""
    excerpts: list[Line] = []
    for word in words[:_MOST_EXCERPTS]:
        if search_terms.matches([word], " ".join([shown, *(each.plain for each in excerpts)])):
            continue
        for line in lines:
            places = (at for at, each in enumerate(line.plain.split()) if search_terms.matches([word], each))
            if word in fold(line.plain) and (index := next(places, None)) is not None:
                excerpts.append(line.around(index))
                break
    return excerpts


def _excerpts(record: Record, words: Sequence[str]) -> list[Line]:
    start, has_more = cards.brief(record)
    return _around(list(cards.lines_of(record)), words, " ".join(line.plain for line in start)) if has_more else []


def _draw_truths(card: Card, truths: Sequence[tuple[str, str]], words: Sequence[str]) -> None:
    for name, truth in truths[:_MOST_TRUTHS]:
        whole = [Line((truth,))] if truth else []
        lines = whole if len(truth) <= _SHORT_TRUTH else _around(whole, words, name)
        card.item(maps.PLACE.button("Look", 0, mark(name)), Line((Strong(name), " · for GMs only")), *lines)
    if len(truths) > _MOST_TRUTHS:
        card.small(f"And {names.count(len(truths) - _MOST_TRUTHS, 'more place')}. More words narrow it down.")


def _button(label: str, search: str, before: int, member_id: int) -> Button:
    return Button(label, replace(SEARCH.link(before, member_id), words=search))


def _card(search: str, page: LogPage, truths: Sequence[tuple[str, str]]) -> Card:
    card, found, resume = Card(), page.records, page.before
    card.title(f"“{search}” in the log")
    words = fold(search).split()
    _draw_truths(card, truths, words)
    for record, user_id in found:
        cards.draw_record(card, record, user_id, _excerpts(record, words))
    if resume and len(found) < log.PAGE:
        card.line(f"I have looked back as far as #{resume}. Next looks further.")
    elif not (found or truths):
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
    words = fold(search).split()
    if not words:
        raise Refusal("Give a word or a name to search for.")
    database, progress = interactions.runtime_of(interaction).runner.database, interactions.progress_of(interaction)
    searched = await interactions.fetch(interaction, lambda ctx: ctx.campaign, campaign_id)
    await indexing.catch_up(database, searched.guild_id, searched.id, text_of, progress)
    page = await interactions.fetch(
        interaction, lambda ctx: searching.search(ctx, words, before, member_id, text_of), searched.id
    )
    truths = []
    if not (before or member_id):
        truths = await interactions.fetch(interaction, lambda ctx: searching.truths(ctx, words), searched.id)
    return Answer(private=_card(search, page, truths), campaign_id=searched.id)


async def begin(interaction: Interaction, typed: str, player: Person | None) -> Answer:
    member_id = await interactions.fetch(interaction, lambda ctx: log.member_of(ctx, player)) if player else 0
    return await _answer(interaction, typed, 0, member_id)


async def _press(interaction: Interaction, link: Link) -> Answer:
    return replace(await _answer(interaction, link.words, link.ids[0], link.ids[1], link.campaign_id), then="update")


SEARCH = router.Route("find", 2, _press)
