"""Rerolls with a fate die or a talent. A reroll keeps the roll's costs, and amends only its effects."""

from collections.abc import Iterator

from sqlalchemy import select

from bot.services.games.registry import rerolls_of
from bot.services.spine import sources
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import FollowUp
from bot.services.spine.view_models import InboxLine, Remark, ViewModel
from bot.services.table import battlefield, current_turn, roster, sheet_rolls
from bot.store.models.battles import HeroAction
from bot.store.models.characters import Character
from bot.store.models.rolls import Call, Result, Roll
from bot.store.models.scenes import Move, Scene
from bot.store.models.turns import Turn
from rules.errors import Refusal
from rules.fate import too_late


class LateFateRequest(ViewModel, kind="fate asked"):
    """A player's request that the GM allow a fate die on a roll that it is too late to reroll."""

    roll_id: int
    who: str
    entry: int
    why: str


def _find(ctx: Context, roll_id: int) -> tuple[Roll, Character]:
    roll = ctx.peek(Roll, roll_id)
    if roll is None or not ctx.sees(roll.audience):
        raise Refusal("That roll is no longer there to reroll.")
    feat = ctx.first(HeroAction, roll_id=roll.id)
    if feat and battlefield.is_fought(ctx, feat):
        raise Refusal("That round of the battle has been fought, so the roll stands.")
    return ctx.use(roll), roster.mine(ctx, roll.character_id)


def _acted_since(ctx: Context, character: Character, roll: Roll) -> bool:
    """Whether the character, or another of their player's, has chosen to roll or act since that roll."""
    same_player = [character]
    if character.member_id:
        same_player = ctx.all(Character, member_id=character.member_id)
    their_ids = [each.id for each in same_player]
    rolled_by_the_gm = select(Call.id).where(
        Call.campaign_id == ctx.campaign.id, Call.rolled_for, (Call.id == Roll.subject) | (Call.entry == Roll.entry)
    )
    later_rolls = ctx.query(
        Roll,
        Roll.character_id.in_(their_ids),
        Roll.id > roll.id,
        Roll.entry > roll.entry,
        ~rolled_by_the_gm.exists(),
        Roll.kind.in_(rerolls_of(ctx).deliberate_rolls),
        newest=1,
    )
    if later_rolls:
        return True
    if not character.member_id:
        return False
    later_moves = ctx.query(
        Move, Move.id > roll.id, Move.character_id.in_(their_ids), Move.kind.in_(("act", "spell")), newest=1
    )
    return bool(later_moves)


def _why_too_late(ctx: Context, character: Character, roll: Roll) -> str:
    """Why it is too late for the player to reroll without the GM's leave. Empty if it is not."""
    if ctx.first(HeroAction, roll_id=roll.id) and not rerolls_of(ctx).is_overtaken(ctx, roll):
        return ""
    scene = ctx.peek(Scene, roll.scene_id)
    turn = current_turn.current(ctx)
    theirs = sheet_rolls.made_for(ctx, roll) is None
    return too_late(
        overtaken=rerolls_of(ctx).is_overtaken(ctx, roll),
        fatal=rerolls_of(ctx).fatal_roll(ctx, character) is roll,
        scene_ended=theirs and roll.scene_id is not None and not (scene and scene.open),
        turn_ended=bool(turn and turn.entry > roll.entry and ctx.first(Turn, state="closed")),
        acted_since=theirs and _acted_since(ctx, character, roll),
    )


def _follow_the_roll(act: Action, character: Character, roll: Roll) -> None:
    """Sends the reroll to those who saw the roll, under a spoiler if that was."""
    act.about(FollowUp(roll, [character], f"{character.name} rerolled a secret roll"))
    act.under_a_spoiler = roll.spoiler


def use_latest(act: Action, ref: str | None, entry: int | None) -> None:
    """Spends a fate die on the character's latest roll, or on their roll in that journal entry."""
    character = roster.mine(act, ref)
    _need_fate(act, character)
    tests = [Roll.character_id == character.id, Roll.audience.in_(act.audiences) | act.is_gm]
    if entry is not None:
        tests.append(Roll.entry == min(entry, act.number))
    elif fatal := rerolls_of(act).fatal_roll(act, character):
        tests.append(Roll.id == fatal.id)
    latest = act.query(Roll, *tests, newest=10)
    if not latest:
        where = "" if entry is None else "in that entry "
        raise Refusal(f"{character.name} has no roll {where}that fate could change.")
    use(act, _most_in_need(act, latest).id)


def _most_in_need(ctx: Context, latest: list[Roll]) -> Roll:
    """Picks the roll that fate can best help from the last entry's rolls. `latest` is newest first.

    A roll that was forced on the character, and that fate cannot help, is passed over for an earlier one.
    """
    last = latest[0]
    for roll in latest:
        was_forced = roll.kind in ("fortitude", "defense")
        if not was_forced or _can_help(roll) or roll.fate == "used":
            last = roll
            break
    same_entry = [roll for roll in latest if roll.entry == last.entry]
    return max(same_entry, key=lambda roll: (_can_help(roll), rerolls_of(ctx).is_urgent(roll)))


def _can_help(roll: Roll) -> bool:
    return roll.fate != "used" and roll.result.can_improve


def _need_fate(ctx: Context, character: Character) -> None:
    if not sheet_rolls.has_fate(ctx, character):
        ctx.need_feature(ctx.features.sheet_rolls, "fate dice")
        why = "Only PCs have them." if not character.is_pc else "The GM can switch them on with /campaign set."
        raise Refusal(f"{character.name} has no fate dice. {why}")


def use_on_death(act: Action, character_id: int) -> None:
    character = roster.mine(act, character_id)
    roll = rerolls_of(act).fatal_roll(act, character)
    if roll is None:
        raise Refusal(f"{character.name} has no such choice to make any more.")
    use(act, roll.id)


def use(act: Action, roll_id: int) -> None:
    """Spends a fate die on a roll or, if it is too late for that, asks the GM to allow it."""
    roll, character = _find(act, roll_id)
    _need_fate(act, character)
    if roll.fate == "choosing":
        act.whisper(choice(act, roll.id))
        return
    if roll.fate == "used":
        raise Refusal("That roll has already been rerolled, and a roll takes one fate die at most.")
    if roll.fate != "open" and not act.is_gm:
        if roll.fate == "asked":
            raise Refusal("The GM has been asked about that roll, in their inbox.")
        raise Refusal("The GM let that roll stand.")
    if not roll.result.can_improve:
        raise Refusal(f"No reroll could better that roll in #{roll.entry}, so {character.name} keeps the fate die.")
    # This only refuses if no die is left. `_reroll` spends it.
    character.fate.use()
    _follow_the_roll(act, character, roll)
    why = _why_too_late(act, character, roll)
    if why and not act.is_gm:
        roll.fate, roll.at = "asked", act.now
        act.tell(
            f"{character.name} asks the GM to allow fate on #{roll.entry}, as {why}. It costs a die only if granted."
        )
        act.ask_gms(LateFateRequest(roll.id, character.name, roll.entry, why))
    else:
        _reroll(act, character, roll)


def _reroll(act: Action, character: Character, roll: Roll) -> None:
    character.set_fate(character.fate.use())
    act.adds(character, "fate_ready", -1)
    roll.fate, roll.talent = "used", ""
    what = f"the damage of #{roll.entry}" if roll.kind == "damage" else f"#{roll.entry}"
    _roll_again(act, character, roll, f"{character.name} uses fate on {what}", f" Fate {character.fate}.")


def _roll_again(act: Action, character: Character, roll: Roll, how: str, after: str = "") -> None:
    """Rolls again and keeps the better result. If neither is plainly better, the player is asked to choose."""
    result = rerolls_of(act).reroll(roll, act.dice)
    first = " ".join(map(str, result.first.thrown))
    second = " ".join(map(str, result.second.thrown))
    rolled = f"{how}." if character.hidden else f"{how}: {first}, then {second}."
    if result.kept is None:
        roll.fate = "choosing"
        act.relate(rolled + after)
        act.show(rerolls_of(act).choice_of_results(act, roll, character))
        return
    act.relate(f"{rolled} The {'first' if result.kept is result.first else 'second'} is kept.{after}")
    _keep(act, character, roll, result.kept)


def _keep(act: Action, character: Character, roll: Roll, kept: Result) -> None:
    first = roll.result
    roll.result = kept
    rerolls_of(act).amend(act, character, roll, first)


def _undecided(ctx: Context, roll_id: int) -> tuple[Roll, Character, Result]:
    roll, character = _find(ctx, roll_id)
    if roll.second is None:
        raise Refusal("That choice has already been made.")
    return roll, character, roll.second


def choice(ctx: Context, roll_id: int) -> ViewModel:
    """Shows the two results between which the player has to choose."""
    roll, character, _ = _undecided(ctx, roll_id)
    shown = rerolls_of(ctx).choice_of_results(ctx, roll, character)
    return shown if ctx.is_gm else shown.masked()


def choose(act: Action, roll_id: int, second: int) -> None:
    roll, character, other = _undecided(act, roll_id)
    _follow_the_roll(act, character, roll)
    roll.fate, roll.second = "used", None
    act.relate(f"{character.name} keeps the {'second' if second else 'first'} roll.")
    _keep(act, character, roll, other if second else roll.result)


def use_talent(act: Action, roll_id: int) -> None:
    roll, character = _find(act, roll_id)
    if not roll.talent or roll.fate != "open":
        raise Refusal("No talent can reroll that now. It rerolls once, and never after fate.")
    if not act.is_gm and (why := _why_too_late(act, character, roll)):
        raise Refusal(f"It is too late for {roll.talent}, as {why}. The GM can still press it for you.")
    _follow_the_roll(act, character, roll)
    talent, roll.talent = roll.talent, ""
    _roll_again(act, character, roll, f"{character.name} rerolls #{roll.entry} with {talent}")


def use_latest_talent(act: Action, ref: str | None, entry: int | None = None) -> None:
    character = roster.mine(act, ref)
    tests = [Roll.character_id == character.id, Roll.talent != ""]
    if entry is not None:
        tests.append(Roll.entry == min(entry, act.number))
    latest = act.query(Roll, *tests, newest=1)
    if not latest:
        where = "" if entry is None else "in that entry "
        raise Refusal(f"{character.name} has no failed check {where}that a talent could reroll.")
    use_talent(act, latest[0].id)


def request(ctx: Context, roll_id: int) -> LateFateRequest:
    """Shows the GM a player's request for a late fate die."""
    ctx.need_gm("decide on a late fate die")
    roll, character = _find(ctx, roll_id)
    if roll.fate != "asked":
        raise Refusal("That request has already been decided.")
    return LateFateRequest(roll.id, character.name, roll.entry, "it came too late for them to decide alone")


def rule(act: Action, roll_id: int, granted: int) -> None:
    """Grants or refuses a player's request for a late fate die."""
    request(act, roll_id)
    roll, character = _find(act, roll_id)
    _follow_the_roll(act, character, roll)
    act.ping(character.member_id)
    if granted:
        _reroll(act, character, roll)
    else:
        roll.fate = "refused"
        act.record(Remark(f"The GM lets #{roll.entry} stand. {character.name} keeps the fate die."))


@sources.inbox
def waiting(ctx: Context) -> Iterator[InboxLine]:
    if ctx.is_gm:
        for roll in ctx.all(Roll, fate="asked"):
            who = ctx.get(Character, roll.character_id).name
            yield InboxLine("late fate", f"{who} asks for fate on #{roll.entry}", roll.at, (roll.id,))
    for roll in ctx.all(Roll, fate="choosing"):
        character = ctx.get(Character, roll.character_id)
        yield InboxLine(
            "fate choice",
            f"{character.name} must keep one of two rolls",
            roll.at,
            (roll.id,),
            character.member_id,
            gm_may_answer=True,
        )
