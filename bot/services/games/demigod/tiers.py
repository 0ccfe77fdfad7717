"""The GM's review of proposed abilities: giving each a tier, rejecting it or asking for changes."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from typing import Annotated

from bot.services.games.demigod import sheet as sheets
from bot.services.spine.action import Action
from bot.services.spine.boxes import Text
from bot.services.spine.context import Context
from bot.services.spine.requests import Form, Request
from bot.services.spine.rooms import players_of
from bot.services.spine.subjects import News, PrivateBusiness, PromptAnswer, Secret, Speech, Subject
from bot.services.spine.view_models import InboxLine, Quoted, Remark, ViewModel, fingerprint
from bot.services.table import roster
from bot.store.models.abilities import Ability
from bot.store.models.characters import Character
from bot.store.models.outbox import Notice
from rules import names
from rules.demigod.sheet import TIERS
from rules.errors import Refusal, within

MAX_NOTE = 500
# A player hears once about a whole batch, unless the GM stops partway for this long.
PAUSE = timedelta(minutes=2)


class TierPrompt(ViewModel, kind="tier prompt"):
    """The prompt that asks the GM to give one proposed ability a tier."""

    ability_id: int
    mark: int
    who: str
    name: str
    wording: Quoted
    old_wording: Quoted
    tier: int | None
    others_waiting: int
    # Whether a press goes on through everyone's proposals, or only through this batch.
    whole_queue: bool = False
    confirming: int | None = None


class MoreProposalsButton(ViewModel, kind="more tiers"):
    """The button that leads the GM on to the proposals that still wait."""

    count: int


class BuyRanksButton(ViewModel, kind="tiers given"):
    """The button that invites a player to buy ranks, once their abilities have tiers."""

    character_id: int


def _queue(ctx: Context) -> list[Ability]:
    present = {character.id for character in ctx.all(Character, is_pc=True, retired=False)}
    pending = (each for each in ctx.all(Ability, review="waiting") if each.character_id in present)
    return sorted(pending, key=lambda each: each.batch)


def _mark(ability: Ability) -> int:
    """A fingerprint of the proposal's wording, by which a stale prompt is recognized."""
    return fingerprint(ability.name, ability.proposed)


def prompt(ctx: Context, ability: Ability, whole_queue: bool = False) -> TierPrompt:
    others = [each for each in _queue(ctx) if each is not ability]
    if not whole_queue:
        others = [each for each in others if each.batch == ability.batch]
    return TierPrompt(
        ability.id,
        _mark(ability),
        roster.name_of(ctx, ability.character_id),
        ability.name,
        ability.proposed,
        ability.description,
        ability.tier,
        len(others),
        whole_queue,
    )


def review(ctx: Context) -> TierPrompt:
    ctx.need_gm("give abilities their tiers")
    if queue := _queue(ctx):
        return prompt(ctx, queue[0], whole_queue=True)
    raise Refusal("No ability is waiting for a tier.")


def _verdict(ability: Ability) -> str:
    if ability.review == "approved":
        if ability.tier is None:
            return f"{ability.name} is an NPC's, and needs no tier."
        return f"{ability.name} is Tier {ability.tier}, at {TIERS[ability.tier].price}. {ability.gm_note}".strip()
    if ability.review == "rejected":
        return f"{ability.name} was rejected. {ability.gm_note}".strip()
    return f"The GM asked for changes to {ability.name}. {ability.gm_note}".strip()


def pending(ctx: Context, ability_id: int) -> Ability:
    ctx.need_gm("give abilities their tiers")
    ability = ctx.get(Ability, ability_id)
    if ability.review != "waiting":
        raise Refusal(f"That has already been decided: {_verdict(ability)}")
    return ability


def _pressed(act: Action, ability_id: int, mark: int, whole_queue: int) -> Ability | None:
    """The ability on a prompt, unless its wording has changed, in which case the GM is shown the new one."""
    ability = pending(act, ability_id)
    act.about(PromptAnswer(naming=[ability]))
    if mark == _mark(ability):
        return ability
    act.hint("The wording has changed since that prompt, so nothing was decided. Here it is as it stands.")
    act.show(prompt(act, ability, bool(whole_queue)))
    return None


def press_tier(act: Action, ability_id: int, mark: int, whole_queue: int, tier: int, confirmed: int) -> None:
    within("A tier", tier, 0, len(TIERS) - 1)
    if ability := _pressed(act, ability_id, mark, whole_queue):
        if TIERS[tier].unusual and not confirmed:
            act.show(replace(prompt(act, ability, bool(whole_queue)), confirming=tier))
            return
        _give_tier(act, ability, tier)
        _move_on(act, ability, whole_queue)


def press_reject(act: Action, ability_id: int, mark: int, whole_queue: int) -> None:
    if ability := _pressed(act, ability_id, mark, whole_queue):
        _reject(act, ability, "")
        _move_on(act, ability, whole_queue)


class AskForChanges(Request, route="changes", redraws=True):
    """Sends a proposal back to its player."""

    ability: int = 0
    # Every button of a prompt carries its fingerprint. The form has no use for it, since it shows the wording.
    seen: int = 0
    whole_queue: int = 0
    note: Annotated[str, Text("What should change?", long=True, limit=MAX_NOTE)] = ""

    def form(self, ctx: Context) -> Form:
        ability = pending(ctx, self.ability)
        return Form(self, ability.name, ability.proposed, depends_on=_mark(ability))

    def carry_out(self, act: Action) -> None:
        ability = pending(act, self.ability)
        act.about(PromptAnswer(naming=[ability]))
        _ask_for_changes(act, ability, self.note)
        _move_on(act, ability, self.whole_queue)


def decide(act: Action, character: str, name: str, decision: str, note: str = "") -> None:
    """Decides a proposal by command rather than by button. It also re-tiers an ability decided long ago."""
    act.need_gm("give abilities their tiers")
    owner = roster.mine(act, character)
    if not owner.is_pc:
        raise Refusal("An NPC's abilities have no tiers, since NPCs have no budget.")
    ability = act.pick(Ability, name, act.all(Ability, character_id=owner.id), "/sheet lists the abilities.")
    act.about(PromptAnswer(naming=[ability]))
    if decision == "reject":
        _reject(act, pending(act, ability.id), note)
    elif decision == "changes":
        _ask_for_changes(act, pending(act, ability.id), note)
    else:
        _give_tier(act, ability, int(decision), note)


def _give_tier(act: Action, ability: Ability, tier: int, note: str = "") -> None:
    # New wording that was sent back is not approved by a change of tier.
    if ability.review == "waiting" or ability.tier is None:
        ability.description = ability.proposed or ability.description
    ability.proposed = ""
    ability.tier = tier
    ability.review = "approved"
    owner = _announce(act, ability, note)
    if ability.ranks:
        left = sheets.load(act, owner).points_left - sheets.secret_points(act, owner)
        state = f"a debt of {names.count(-left, 'point')}" if left < 0 else f"{names.count(left, 'point')} left"
        act.tell(f"With its {names.count(ability.ranks, 'rank')} at that price, {owner.name} has {state}.")
        sheets.check_level(act, owner)


def _reject(act: Action, ability: Ability, note: str) -> None:
    if ability.tier is None:
        ability.review = "rejected"
    else:
        ability.review = "approved"
        ability.proposed = ""
        note = f"Its new wording was rejected, and the old one stands. {note}"
    _announce(act, ability, note)


def _ask_for_changes(act: Action, ability: Ability, note: str) -> None:
    ability.review = "changes"
    ability.since = act.now
    _announce(act, ability, note)


def _announce(act: Action, ability: Ability, note: str) -> Character:
    """Tells of the decision, and replaces the summary of its batch that is due to the player. Gives the owner."""
    ability.gm_note = names.line(note, MAX_NOTE, "The note")
    owner = act.get(Character, ability.character_id)
    # A note is for the player, and goes no further if it was written in private.
    has_private_note = ability.gm_note and not act.room.is_table
    act.tell(f"{owner.name}: {_verdict(ability)}", PrivateBusiness(owner.member_id) if has_private_note else None)
    batch = act.all(Ability, character_id=owner.id, batch=ability.batch)
    summaries = act.all(Notice, topic="", subject=ability.batch)
    not_yet_due = [each for each in summaries if each.due and each.due > act.now]
    act.remove(*not_yet_due)
    subject = _summary_subject(act, owner, batch)
    pause = PAUSE if any(each.review == "waiting" for each in batch) else timedelta()
    for notice in act.mail.send(list(_summary(owner, batch)), subject, [owner.member_id], pause):
        notice.subject = ability.batch
    return owner


def _summary_subject(act: Action, owner: Character, batch: list[Ability]) -> Subject:
    """Says who hears the summary of a batch.

    A private summary is posted here if its player is the only one here, since a notice might ping the table.
    """
    if not any(each.is_private or each.gm_note for each in batch):
        return News()
    if act.room.present == players_of(owner):
        return Speech()
    return Secret(owner.member_id)


def _summary(owner: Character, batch: list[Ability]) -> Iterator[ViewModel]:
    plain = [each for each in batch if each.review == "approved" and not each.gm_note]
    for number, tier in enumerate(TIERS):
        if given := [each.name for each in plain if each.tier == number]:
            verb = "is" if len(given) == 1 else "are"
            yield Remark(f"{owner.name}: {names.listed(given)} {verb} Tier {number}, at {tier.price}.")
    for ability in batch:
        if ability.review != "waiting" and ability not in plain:
            yield Remark(f"{owner.name}: {_verdict(ability)}")
    if any(each.tier is not None and not each.ranks for each in batch):
        yield BuyRanksButton(owner.id)


def _move_on(act: Action, decided: Ability, whole_queue: int) -> None:
    """Shows the GM the next proposal, if there is one."""
    queue = _queue(act)
    following = next((each for each in queue if whole_queue or each.batch == decided.batch), None)
    if following:
        act.show(prompt(act, following, bool(whole_queue)), PromptAnswer(naming=[following]))
    elif queue:
        act.show(MoreProposalsButton(len(queue)))
    elif whole_queue:
        act.hint("That was the last one.")


def waiting(ctx: Context) -> Iterator[InboxLine]:
    queue = _queue(ctx) if ctx.is_gm else []
    if queue:
        what = queue[0].name if len(queue) == 1 else f"{queue[0].name} and {len(queue) - 1} more"
        yield InboxLine("tiers", f"Give a tier to {what}", min(each.since for each in queue))
    mine = {character.id for character in roster.own(ctx)}
    for ability in ctx.all(Ability, review="changes"):
        if ability.character_id in mine:
            yield InboxLine("reword", _verdict(ability), ability.since, (ability.character_id,))
