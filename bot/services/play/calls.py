"""Called rolls: the GM asks characters to roll, and their players answer with a button or a command."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, get_args

from bot.services.games.registry import game
from bot.services.house.all_rolls import rolls_of
from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.spine.boxes import Pick, RollPick, Tick, words
from bot.services.spine.context import Context, Refs
from bot.services.spine.requests import Form, Request, first_in_the_open
from bot.services.spine.subjects import PREPARATION, Addressed, FollowUp, PrivateBusiness, Secret
from bot.services.spine.view_models import Choice, InboxLine, ViewModel, fingerprint, marked
from bot.services.table import current_turn, roster, sheet_rolls
from bot.services.table.common_boxes import (
    MAX_MODIFIER,
    MAX_NOTE,
    Announce,
    Bonuses,
    Difficulty,
    Forced,
    GivenModifier,
    PartyMembers,
    Reason,
)
from bot.services.table.sheet_rolls import SheetRollRequest
from bot.store.models.characters import Character
from bot.store.models.orders import Order
from bot.store.models.rolls import Call, Modifiers
from rules import names, stats
from rules.dice import Modifier, total
from rules.errors import Refusal, within
from rules.realm.checks import Style

MAX_BONUSES = 10


class CallRoll(Request, route="call-roll", opener="ask-call", gm="call for a roll"):
    """The GM's call for a roll, from some characters or the whole party."""

    what: Annotated[str, RollPick("What to roll", about="Leave it empty to let them pick.")] = ""
    character: PartyMembers = None
    reason: Reason = ""
    difficulty: Difficulty = None
    bonuses: Bonuses = ""
    style: Annotated[Style, Pick("Style", choices=words(get_args(Style)), extra=True)] = "degrees"
    forced: Forced = False
    secret: Annotated[bool, Tick("Keep it between one player and the GMs", extra=True)] = False
    announce: Announce = False

    def form(self, ctx: Context) -> Form:
        form = Form(self, "Call a roll")
        form.offer("what", suggest(ctx))
        form.offer("character", roster.as_choices(ctx, roster.company(ctx)))
        form.change("bonuses", example=game(ctx).examples.bonuses)
        form.change("difficulty", label=ctx.features.difficulty_word)
        form.hide("style" if ctx.features.difficulties else "difficulty")
        if not ctx.features.modifiers_are_dice:
            form.hide("forced")
        return form

    def carry_out(self, act: Action) -> None:
        who = self.character or None
        characters = _named(act, who) if who else _whole_party(act, self.what)
        forging = current_turn.busy_smith_ids(act)
        smiths = names.listed(each.name for each in characters if each.id in forging)
        if smiths:
            if who:
                act.advise(f"Asked although at work on a rune this month: {smiths}.")
            else:
                act.advise(f"Left out, to work on a rune this month: {smiths}. Name them to ask anyway.")
                characters = [each for each in characters if each.id not in forging]
        if not characters:
            raise Refusal("Nobody in the party is on their feet and free to roll. Name a character to ask anyway.")
        if self.secret and len({each.member_id for each in characters}) > 1:
            raise Refusal("A secret roll is called from one player at a time. Name the character.")
        if self.secret and self.announce:
            raise Refusal("A roll cannot be both secret and announced. Leave one of them out.")
        act.about(Addressed(characters, to_the_party=who is None, announced=self.announce))
        call_on(act, characters, self)


class RollCalled(ViewModel, kind="called"):
    """The event of the GM calling for a roll: who is asked, for what, and with which modifiers."""

    who: tuple[str, ...]
    what: str
    reason: str
    modifiers: Modifiers
    difficulty: int | None


class CallButtons(ViewModel, kind="answerable"):
    """The buttons that answer a called roll.

    Without `call_id`, they find the presser's own call in that journal entry.
    """

    entry: int
    ready: bool
    pickable: bool
    call_id: int = 0


class CallCard(ViewModel):
    """A private card of the called rolls that the caller can answer, each with its odds and buttons."""

    parts: Sequence[ViewModel]


def _bonuses(text: str) -> Modifiers:
    """Reads the GM's bonuses, such as `rope +10, running leap +10` or a bare number."""
    typed = stats.bonuses(text)
    if len(typed) > MAX_BONUSES:
        raise Refusal(f"The limit is {MAX_BONUSES} bonuses on one roll.")
    modifiers = []
    for name, amount in typed.items():
        modifiers.append(Modifier(names.name(name), within(name, amount, -MAX_MODIFIER, MAX_MODIFIER)))
    return tuple(modifiers)


def _whole_party(act: Action, what: str) -> list[Character]:
    """Those who are asked when the GM names nobody."""
    standing = [each for each in roster.addressed(act, None) if each.state == "up"]
    left_out = [each for each in standing if not each.is_pc and not _joins_in(act, each, what)]
    if left_out:
        who = names.listed(each.name for each in left_out)
        act.advise(f"Left out, as hidden from the table or without that on their sheet: {who}.")
    return [each for each in standing if each not in left_out]


def _joins_in(ctx: Context, champion: Character, typed: str) -> bool:
    """Whether a champion can answer the party's call, whose card shows their name and their numbers."""
    if champion.hidden or not roster.is_public(ctx, champion):
        return False
    what, _ = stats.split_modifier(typed)
    try:
        rolls_of(ctx).choices(ctx, champion, what)
    except Refusal:
        return False
    return True


def _named(act: Action, who: Refs) -> list[Character]:
    """The characters whom the GM named. A group's name stands for those of it who have a player."""
    asked: list[Character] = []
    for named in roster.addressed(act, who):
        group = roster.group_of(act, named)
        run = [each for each in group if each.member_id and each.in_play]
        if group != [named] and not run:
            raise Refusal(f"{named.name} is a group, and none of it has a player to ask. Roll for them with /roll.")
        asked += run or [named]
    return list(dict.fromkeys(asked))


def call_on(act: Action, characters: Sequence[Character], request: CallRoll, order: Order | None = None) -> None:
    """Stores a call for each character, pings their players and records the card."""
    calls = make(act, characters, request, order)
    for character in characters:
        act.ping(character.member_id)
    for part in _card(act, calls):
        act.record(part, quiet=order is not None)


def make(act: Action, characters: Sequence[Character], request: CallRoll, order: Order | None) -> list[Call]:
    """Stores a call for each character, without telling anyone."""
    what, added = stats.split_modifier(names.line(request.what, 80, "What to roll"))
    offered: list[Modifier] = []
    if order and order.slot == "both":
        offered.append(rolls_of(act).both_actions(act))
    offered.extend(sheet_rolls.typed(act, added))
    offered.extend(_bonuses(request.bonuses))
    modifiers = tuple(modifier for modifier in offered if modifier.amount)
    if request.secret:
        act.about(Secret(characters[0].member_id))
    calls = []
    for character in characters:
        roster.check_in_play(character)
        if not character.member_id:
            raise Refusal(f"{character.name} has no player to ask. Roll for them with /roll.")
        asked = Call(
            character_id=character.id,
            entry=act.number,
            since=act.now,
            what=what and names.line(rolls_of(act).proper_name(act, character, what), 80, "In full, what to roll"),
            reason=names.line(request.reason, MAX_NOTE, "The reason"),
            difficulty=request.difficulty,
            modifiers=modifiers,
            style=request.style,
            forced=request.forced,
            secret=request.secret,
            order_id=order.id if order else None,
        )
        calls.append(act.add(asked))
    return calls


def _ask(asked: Call, what: str, modifiers: Modifiers = ()) -> SheetRollRequest:
    return SheetRollRequest(
        what, (*asked.modifiers, *modifiers), asked.difficulty, asked.reason, asked.style, asked.forced, call=asked
    )


def _card(ctx: Context, calls: Sequence[Call], for_one_call: bool = False) -> list[ViewModel]:
    """The parts of a call's card: its heading, each character's odds, and the buttons.

    Where the player picks what to roll, the odds are for the first of their options.
    """
    rolls = rolls_of(ctx)
    first = calls[0]
    characters = [ctx.get(Character, each.character_id) for each in calls]
    options = [rolls.choices(ctx, character, first.what) for character in characters]
    who = tuple(character.name for character in characters)
    parts: list[ViewModel] = [RollCalled(who, first.what, first.reason, first.modifiers, first.difficulty)]
    for character, theirs in zip(characters, options, strict=True):
        what = first.what or theirs[0]
        parts.append(rolls.call_odds(ctx, character, _ask(first, what)))
    pickable = any(len(theirs) > 1 for theirs in options)
    call_id = first.id if for_one_call else 0
    parts.append(CallButtons(first.entry, bool(first.what), pickable, call_id))
    return parts


def _answerable_calls(ctx: Context, entry: int, call_id: int) -> list[Call]:
    """The open calls in an entry that the caller can answer. A GM's own character comes before other people's."""
    calls = [each for each in ctx.all(Call, open=True) if each.entry == entry and call_id in (0, each.id)]
    if len(calls) > 1:
        ctx.load(Character, retired=False)
    characters = {each: ctx.get(Character, each.character_id) for each in calls}
    mine = [each for each in calls if characters[each].member_id == ctx.member_id]
    if not mine and ctx.is_gm:
        mine = calls
    if not mine:
        raise Refusal("That roll is not waiting on you: it is someone else's, or has been rolled or withdrawn.")
    return mine


def card(ctx: Context, entry: int, call_id: int) -> CallCard:
    """Shows each call in the entry that the caller can answer, with buttons of its own."""
    calls = _answerable_calls(ctx, entry, call_id)
    if len(calls) > 1:
        roster.load_sheets(ctx)
    parts = []
    for asked in calls:
        parts += _card(ctx, [asked], for_one_call=True)
    return CallCard(parts)


def allowed_rolls(ctx: Context, character: Character, called: str) -> list[Choice]:
    """The rolls that can answer a call. They show no odds, since those would leave out the call's bonuses."""
    return marked(rolls_of(ctx).choices(ctx, character, called), rolls_of(ctx).private_choices(ctx, character))


class AnswerCall(Request, route="answer-call", opener="call-choices"):
    """Answers a called roll with a skill or a pool of the player's choice."""

    entry: int = 0
    call: int = 0
    using: Annotated[str, RollPick("Roll with", required=True)] = ""
    modifier: GivenModifier = 0

    def open(self, ctx: Context) -> ViewModel:
        """Someone who has several calls in the entry is shown those first."""
        has_several = len(_answerable_calls(ctx, self.entry, self.call)) > 1
        return card(ctx, self.entry, self.call) if has_several else self.form(ctx)

    def form(self, ctx: Context) -> Form:
        asked = _answerable_calls(ctx, self.entry, self.call)[0]
        self.call = asked.id
        character = ctx.get(Character, asked.character_id)
        choices = allowed_rolls(ctx, character, asked.what)
        form = Form(self, f"{character.name}: roll", asked.reason)
        form.offer("using", choices, first_in_the_open(choices))
        return form

    def carry_out(self, act: Action) -> None:
        _answer(act, _answerable_calls(act, self.entry, self.call)[0], self.using, self.modifier)


def press(act: Action, entry: int, call_id: int) -> None:
    """Rolls the caller's call in that entry. If they have several, it shows those instead."""
    calls = _answerable_calls(act, entry, call_id)
    if len(calls) > 1:
        act.whisper(card(act, entry, call_id))
    else:
        _answer(act, calls[0], None)


def pick(act: Action, call_id: int, mark: int) -> None:
    """Answers a call with the option whose fingerprint is `mark`, for buttons that earlier releases posted."""
    asked = act.peek(Call, call_id)
    [asked] = _answerable_calls(act, asked.entry if asked else 0, call_id)
    options = rolls_of(act).choices(act, act.get(Character, asked.character_id), asked.what)
    option = next((each for each in options if fingerprint(each) == mark), None)
    if option is None:
        raise Refusal("That is no longer on the sheet. Pick again.")
    _answer(act, asked, option)


def answer(act: Action, using: str | None, modifier: int = 0, ref: str | None = None) -> None:
    """`/answer`: defends against the oldest waiting attack, or else makes the oldest called roll."""
    first = roster.playing(act, ref)
    others = [] if ref else [each for each in act.all(Character, member_id=act.member_id) if each.in_play]
    fights = game(act).fights
    for character in dict.fromkeys((first, *others)):
        if defense := fights and fights.defense(act, character, using or "", modifier):
            defense.run(act)
            return
        if asked := act.first(Call, open=True, character_id=character.id):
            _answer(act, asked, using, modifier)
            return
    raise Refusal(f"No roll is waiting on {first.name}. /inbox lists what is.")


def answered_by(act: Action, character: Character, ask: SheetRollRequest, in_a_post: bool = False) -> bool:
    """If a typed roll is one that the GM called for, makes it as the call's answer, with the call's bonuses.

    Returns whether it did. A roll that is typed in private never answers a public call. A call that lets the player
    pick is answered only by a roll in a post, in the place where it was made.
    """
    rolls = rolls_of(act)
    for asked in act.all(Call, open=True, character_id=character.id):
        other_difficulty = ask.difficulty not in (None, asked.difficulty)
        more_secret = ask.secret and not asked.secret
        if ask.against or other_difficulty or more_secret:
            continue
        if not (act.room.is_table or asked.is_private):
            continue
        if not (asked.what or (in_a_post and asked.channel_id == act.caller.channel_id)):
            continue
        rolled = rolls.proper_name(act, character, ask.what)
        if rolled in rolls.choices(act, character, asked.what):
            _answer(act, asked, ask.what, total(ask.modifiers), ask.note)
            return True
    return False


def roll_for(act: Action, asked: Call) -> None:
    """Rolls a call in its player's place. They are sent the result, and may use fate on it until the close."""
    asked.rolled_for = True
    _answer(act, asked, None)


def _answer(act: Action, asked: Call, using: str | None, modifier: int = 0, note: str = "") -> None:
    character = roster.able(act, asked.character_id)
    what = rolls_of(act).proper_name(act, character, using) if using else asked.what
    if what not in rolls_of(act).choices(act, character, asked.what):
        raise Refusal(f"The GM called for {asked.what}." if asked.what else "Say what you roll, in the using option.")
    act.use(asked).open = False
    if asked.rolled_for:
        act.about(Secret(character.member_id, f"The GM has rolled for {character.name}"))
    elif asked.order_id:
        # The result shows on the order, so the GM need only hear when the last such roll is in.
        more_to_come = any(each.order_id for each in act.all(Call, open=True))
        act.about(PrivateBusiness(character.member_id) if more_to_come else Secret(character.member_id))
    elif asked.secret:
        act.about(Secret(character.member_id, f"A secret roll by {character.name}"))
    else:
        act.about(FollowUp(asked, [character], f"A private roll by {character.name}"))
    ask = _ask(asked, what, sheet_rolls.typed(act, modifier))
    rolls_of(act).roll(act, character, replace(ask, note=" · ".join(filter(None, [ask.note, note]))))


def withdraw(act: Action, who: str | None) -> None:
    act.need_gm("withdraw a called roll")
    ids = {each.id for each in roster.several(act, who)} if who else None
    calls = [each for each in act.all(Call, open=True) if ids is None or each.character_id in ids]
    if not calls:
        raise Refusal("No called roll is waiting.")
    for each in calls:
        each.open = False
    act.tell(f"{names.count(len(calls), 'called roll')} withdrawn.", PREPARATION)


@sources.inbox
def waiting(ctx: Context) -> Iterator[InboxLine]:
    for each in ctx.all(Call, open=True):
        character = ctx.get(Character, each.character_id)
        if character.in_play:
            text = f"{character.name} is asked to roll {each.what}".strip()
            if each.reason:
                text += f": {each.reason}"
            yield InboxLine("call", text, each.since, (each.entry, each.id), character.member_id, gm_may_answer=True)


def suggest(ctx: Context, character: str | None = None) -> list[Choice]:
    """What the whole party could roll, or the one character who is named."""
    ctx.need_gm("call for a roll")
    asked = roster.several(ctx, character)
    options = [rolls_of(ctx).choices(ctx, each, "") for each in asked]
    shared = [option for option in options[0] if all(option in theirs for theirs in options)]
    # Combinations, which have a plus sign, come last.
    return marked(sorted(shared, key=lambda option: "+" in option), rolls_of(ctx).private_choices(ctx, asked[0]))
