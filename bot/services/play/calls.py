"""The GM calls for a roll, and a player answers with a tap."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.services.games.registry import (
    fights_of,
    rolls_of,
)
from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import PREPARATION, Affairs, Directed, Secret, Sequel
from bot.services.spine.view_models import Hint, ViewModel, Waiting, fingerprint
from bot.services.table import current_turn, roster, sheet_rolls
from bot.services.table.sheet_rolls import MAX_MODIFIER, MAX_NOTE, Ask
from bot.store.models.characters import Character
from bot.store.models.orders import Order
from bot.store.models.rolls import Call, Modifiers
from rules import names, stats
from rules.dice import Modifier, total
from rules.errors import Refusal, within
from rules.realm.checks import Style

MAX_BONUSES = 10


@dataclass(frozen=True)
class CallRequest:
    """A call as it was typed. With no `what`, each player picks."""

    what: str = ""
    difficulty: int | None = None
    bonuses: str = ""
    reason: str = ""
    style: Style = "degrees"
    forced: bool = False
    secret: bool = False
    announce: bool = False


class Called(ViewModel, kind="called"):
    who: tuple[str, ...]
    what: str
    reason: str
    modifiers: Modifiers
    difficulty: int | None


class Answerable(ViewModel, kind="answerable"):
    """The buttons under a call. Without `call_id`, they find the presser's own call in that entry."""

    entry: int
    ready: bool
    pickable: bool
    call_id: int = 0


class CallCard(ViewModel):
    parts: Sequence[ViewModel]


class CallChoice(ViewModel):
    entry: int
    call_id: int
    # For each option, its button's label and mark.
    options: Sequence[tuple[str, int]]


def _bonuses(text: str) -> Modifiers:
    """`rope +10, running leap +10`, or a bare number."""
    typed = stats.bonuses(text)
    if len(typed) > MAX_BONUSES:
        raise Refusal(f"The limit is {MAX_BONUSES} bonuses on one roll.")
    return tuple(Modifier(names.name(n), within(n, v, -MAX_MODIFIER, MAX_MODIFIER)) for n, v in typed.items())


def _whole_party(act: Action, what: str) -> list[Character]:
    """Those who are asked when the GM names nobody."""
    standing = [each for each in roster.addressed(act, None) if each.state == "up"]
    left_out = [each for each in standing if not each.is_pc and not _joins_in(act, each, what)]
    if left_out:
        who = names.listed(each.name for each in left_out)
        act.whisper(Hint(f"Left out, as hidden from the table or without that on their sheet: {who}."))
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


def _named(act: Action, who: str) -> list[Character]:
    """A group's name asks those of it who have a player."""
    asked: list[Character] = []
    for named in roster.addressed(act, who):
        group = roster.group_of(act, named)
        run = [each for each in group if each.member_id and each.in_play]
        if group != [named] and not run:
            raise Refusal(f"{named.name} is a group, and none of it has a player to ask. Roll for them with /roll.")
        asked += run or [named]
    return list(dict.fromkeys(asked))


def call(act: Action, who: str | None, request: CallRequest) -> None:
    act.need_gm("call for a roll")
    characters = _named(act, who) if who else _whole_party(act, request.what)
    forging = current_turn.at_the_forge(act)
    if smiths := names.listed(each.name for each in characters if each.id in forging):
        if who:
            act.whisper(Hint(f"Asked although at work on a rune this month: {smiths}."))
        else:
            act.whisper(Hint(f"Left out, to work on a rune this month: {smiths}. Name them to ask anyway."))
            characters = [each for each in characters if each.id not in forging]
    if not characters:
        raise Refusal("Nobody in the party is on their feet and free to roll. Name a character to ask anyway.")
    if request.secret and len({each.member_id for each in characters}) > 1:
        raise Refusal("A secret roll is called from one player at a time. Name the character.")
    if request.secret and request.announce:
        raise Refusal("A roll cannot be both secret and announced. Leave one of them out.")
    act.about(Directed(characters, to_the_party=who is None, announced=request.announce))
    call_on(act, characters, request)


def call_on(act: Action, characters: Sequence[Character], request: CallRequest, order: Order | None = None) -> None:
    calls = make(act, characters, request, order)
    for character in characters:
        act.ping(character.member_id)
    for part in _card(act, calls):
        act.record(part, quiet=order is not None)


def make(act: Action, characters: Sequence[Character], request: CallRequest, order: Order | None) -> list[Call]:
    what, added = stats.split_modifier(names.line(request.what, 80, "What to roll"))
    both = (rolls_of(act).both_actions(act),) if order and order.slot == "both" else ()
    modifiers = tuple(m for m in (*both, *sheet_rolls.typed(act, added), *_bonuses(request.bonuses)) if m.amount)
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
            what=what and rolls_of(act).proper_name(act, character, what),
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


def _ask(asked: Call, what: str, modifiers: Modifiers = ()) -> Ask:
    return Ask(
        what, (*asked.modifiers, *modifiers), asked.difficulty, asked.reason, asked.style, asked.forced, call=asked
    )


def _card(ctx: Context, calls: Sequence[Call], one: bool = False) -> list[ViewModel]:
    """The modifiers and the odds come first. Where the player picks, the odds are for the first of their options."""
    first, characters = calls[0], [ctx.get(Character, each.character_id) for each in calls]
    options = [rolls_of(ctx).choices(ctx, each, first.what) for each in characters]
    odds = [
        rolls_of(ctx).call_odds(ctx, c, _ask(first, first.what or o[0]))
        for c, o in zip(characters, options, strict=True)
    ]
    header = Called(
        tuple(each.name for each in characters), first.what, first.reason, first.modifiers, first.difficulty
    )
    return [
        header,
        *odds,
        Answerable(first.entry, bool(first.what), any(len(o) > 1 for o in options), first.id if one else 0),
    ]


def _own(ctx: Context, entry: int, call_id: int) -> list[Call]:
    """The open calls in an entry that the caller can answer. A GM's own character comes before other people's."""
    calls = [each for each in ctx.all(Call, open=True) if each.entry == entry and call_id in (0, each.id)]
    if calls[1:]:
        ctx.load(Character, retired=False)
    characters = {each: ctx.get(Character, each.character_id) for each in calls}
    mine = [each for each in calls if characters[each].member_id == ctx.member_id] or (calls if ctx.is_gm else [])
    if not mine:
        raise Refusal("That roll is not waiting on you: it is someone else's, or has been rolled or withdrawn.")
    return mine


def card(ctx: Context, entry: int, call_id: int) -> CallCard:
    if (calls := _own(ctx, entry, call_id))[1:]:
        roster.load_sheets(ctx)
    return CallCard([part for each in calls for part in _card(ctx, [each], one=True)])


def choices(ctx: Context, entry: int, call_id: int) -> ViewModel:
    calls = _own(ctx, entry, call_id)
    if len(calls) > 1:
        return card(ctx, entry, call_id)
    character = ctx.get(Character, calls[0].character_id)
    secret = rolls_of(ctx).private_choices(ctx, character)
    options = rolls_of(ctx).choices(ctx, character, calls[0].what)
    return CallChoice(entry, calls[0].id, [(it + " (private)" * (it in secret), fingerprint(it)) for it in options])


def press(act: Action, entry: int, call_id: int) -> None:
    calls = _own(act, entry, call_id)
    if len(calls) > 1:
        act.whisper(card(act, entry, call_id))
    else:
        _answer(act, calls[0], None)


def pick(act: Action, call_id: int, mark: int) -> None:
    asked = act.peek(Call, call_id)
    [asked] = _own(act, asked.entry if asked else 0, call_id)
    options = rolls_of(act).choices(act, act.get(Character, asked.character_id), asked.what)
    if (option := next((each for each in options if fingerprint(each) == mark), None)) is None:
        raise Refusal("That is no longer on the sheet. Pick again.")
    _answer(act, asked, option)


def answer(act: Action, using: str | None, modifier: int = 0, ref: str | None = None) -> None:
    """The buttons as a command: the oldest attack that waits for a defense, or else the oldest called roll."""
    first = roster.playing(act, ref)
    others = [] if ref else [each for each in act.all(Character, member_id=act.member_id) if each.in_play]
    for character in dict.fromkeys((first, *others)):
        if fights_of(act).resist(act, character, using, modifier):
            return
        if asked := act.first(Call, open=True, character_id=character.id):
            _answer(act, asked, using, modifier)
            return
    raise Refusal(f"No roll is waiting on {first.name}. /inbox lists what is.")


def answered_by(act: Action, character: Character, ask: Ask) -> bool:
    """Typing the very roll that the GM called for answers the call, bonuses and all. A roll in private stays there."""
    for asked in act.all(Call, open=True, character_id=character.id):
        differs = ask.against or ask.difficulty not in (None, asked.difficulty) or (ask.secret and not asked.secret)
        if differs or not (act.room.is_table or asked.is_private):
            continue
        if asked.what and rolls_of(act).proper_name(act, character, ask.what) in rolls_of(act).choices(
            act, character, asked.what
        ):
            _answer(act, asked, ask.what, total(ask.modifiers), ask.note)
            return True
    return False


def roll_for(act: Action, asked: Call) -> None:
    """The GM does not wait for the player, who is sent the result and may use fate on it until the close."""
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
        act.about(Affairs(character.member_id) if more_to_come else Secret(character.member_id))
    elif asked.secret:
        act.about(Secret(character.member_id, f"A secret roll by {character.name}"))
    else:
        act.about(Sequel(asked, [character], f"A private roll by {character.name}"))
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
def waiting(ctx: Context) -> Iterator[Waiting]:
    for each in ctx.all(Call, open=True):
        character = ctx.get(Character, each.character_id)
        if character.in_play:
            text = f"{character.name} is asked to roll {each.what}".strip() + (
                f": {each.reason}" if each.reason else ""
            )
            yield Waiting("call", text, each.since, (each.entry, each.id), character.member_id, gm_may_answer=True)


def suggest(ctx: Context, character: str | None = None) -> list[str]:
    """What the whole party could roll, or the one character who is named."""
    ctx.need_gm("call for a roll")
    options = [rolls_of(ctx).choices(ctx, each, "") for each in roster.several(ctx, character)]
    return sorted(
        (each for each in options[0] if all(each in other for other in options)), key=lambda each: "+" in each
    )
