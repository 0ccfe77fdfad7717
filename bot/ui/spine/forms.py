"""Opens a request's form, and answers one that is sent.

A form's id carries the request's ids, its mark and the interaction that opened it, so it outlives a restart. Discord
cannot answer a form with a form, so one that is refused, or that has another page, is answered with a button.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.services import jobs
from bot.services.jobs import Job
from bot.services.spine import form_pages
from bot.services.spine.form_pages import Draft, Entered, FormPage, NotSent
from bot.services.spine.requests import Request
from bot.ui.spine import interactions, modals, replies
from bot.ui.spine.cards import Button, Card, form_button
from bot.ui.spine.interactions import Interaction
from bot.ui.spine.links import Link
from bot.ui.spine.replies import Answer, Then

_FORGOTTEN = "I no longer hold what was entered, so nothing was done. Any text is on the last card, to copy from."


async def ask(interaction: Interaction, request: Request) -> None:
    """Answer a command with the request's form, holding whatever options were given."""
    await interactions.serve(interaction, partial(_show, interaction, jobs.viewing(form_pages.opened, request), None))


async def act_or_ask(interaction: Interaction, request: Request, is_complete: object) -> None:
    """Carry a command's request out or, if it was given too little, open its form."""
    if is_complete:
        await interactions.act(interaction, request.run)
    else:
        await ask(interaction, request)


async def _show(interaction: Interaction, job: Job, campaign_id: int | None) -> Answer:
    """Opening a form is a read, so it never waits for the write lock."""
    outcome = await interactions.run(interaction, job, campaign_id)
    [page] = outcome.private
    if not isinstance(page, FormPage):
        return replies.answer_of(outcome)
    request = page.form.request
    interactions.runtime_of(interaction).drafts.keep(interaction.user.id, interaction.id, page.draft)
    # Only a form that is opened again names its page, and it cannot be sent without its draft.
    number = None if page.draft.opening == interaction.id else page.number
    link = Link(request.route, request.ids, page=number, stamp=(page.draft.mark or 0, interaction.id))
    return Answer(form=modals.build(page, link.custom_id(outcome.campaign_id)), campaign_id=outcome.campaign_id)


async def pressed(interaction: Interaction, request: Request, link: Link) -> Answer:
    """Open the form afresh or, if the button's stamp names a draft, on what was entered before."""
    if not link.stamp:
        answer = await _show(interaction, jobs.viewing(form_pages.opened, request), link.campaign_id)
        return replies.turned_to(answer, link.page)
    draft = interactions.runtime_of(interaction).drafts.find(interaction.user.id, link.stamp[0])
    if draft is None:
        return _start_again(request, link, [])
    job = jobs.viewing(form_pages.reopened, request, draft, link.page or 0)
    try:
        return await _show(interaction, job, link.campaign_id)
    except NotSent as refusal:
        return _try_again(interaction, request, link, refusal)


def _button(interaction: Interaction, request: Request, draft: Draft, label: str, page: int) -> Button:
    """A button that opens a page of the form on this draft."""
    interactions.runtime_of(interaction).drafts.keep(interaction.user.id, interaction.id, draft)
    return Button(label, Link(request.opener, request.ids, page=page, stamp=(interaction.id,)), "primary")


def _try_again(interaction: Interaction, request: Request, link: Link, refusal: NotSent) -> Answer:
    again = _button(interaction, request, refusal.draft, "Try again", 0)
    return replies.refusal(str(refusal), modals.typed_in(interaction.data or {}), [again], link.campaign_id)


def _start_again(request: Request, link: Link, typed: Sequence[str]) -> Answer:
    return replies.refusal(_FORGOTTEN, typed, [form_button("Open the form", request)], link.campaign_id)


async def sent(interaction: Interaction, request: Request, link: Link, entered: Entered) -> Answer:
    """Carry the request out, or offer the form's next page, or refuse it with a button that opens it again."""
    typed = modals.typed_in(interaction.data or {})
    page = link.page or 0
    mark, opening = link.stamp if len(link.stamp) == 2 else (None, interaction.id)
    earlier = interactions.runtime_of(interaction).drafts.find(interaction.user.id, opening)
    if link.page is not None and earlier is None:
        return _start_again(request, link, typed)
    begun = earlier or Draft({}, mark, {}, opening)
    more = form_pages.more_box(page)
    # A later page that was asked for once is always shown again, so that nothing on it is sent unseen.
    goes_on = entered.get(more) or begun.entered.get(more)
    draft = replace(begun, entered={**begun.entered, **entered, more: goes_on or []}, mark=mark)
    # However often a form is sent or opened again, it is done once.
    interaction.extras["opening"] = draft.opening
    # A card that offered the form again has done its job.
    then: Then = "reply" if draft.opening == opening else "close"
    try:
        if goes_on:
            await interactions.run(interaction, jobs.viewing(form_pages.read, request, draft, page), link.campaign_id)
            card = Card(tone="ask")
            card.line("Nothing is done yet. The rest of the form is next.")
            card.buttons(_button(interaction, request, draft, "More options", page + 1))
            replies.give_back(card, typed)
            return Answer(private=card, campaign_id=link.campaign_id or 0, then=then)
        job = jobs.doing(form_pages.send, request, draft, page)
        return await interactions.answer(interaction, job, link.campaign_id, "update" if request.redraws else then)
    except NotSent as refusal:
        return _try_again(interaction, request, link, refusal)
