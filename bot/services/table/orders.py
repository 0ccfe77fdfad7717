"""A player's two sealed actions for the month."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref, named
from bot.services.spine.subjects import Affairs
from bot.services.spine.view_models import Hint, Quoted, ViewModel, defaults_suffice
from bot.services.table import current_turn, roster
from bot.store.models.characters import Character
from bot.store.models.orders import Order, StandingOrder
from bot.store.models.rolls import Call
from bot.store.models.turns import Turn
from rules import names, new_names
from rules.errors import Refusal

MAX_ORDER = 4000
Slot = Literal["first", "second", "both"]
_AT_THE_FORGE = (
    "Inscribing takes the smith's whole month, so the other action can only go to a champion. "
    "Name one in the champion option, or give up the rune with /orders withdraw."
)
_REWORDED = "The first action is a rune. To change it, press Inscribe on /play. To give it up, send that box empty."


@dataclass(frozen=True)
class OrderLine:
    slot: Slot
    text: Quoted
    champion: Quoted = ""
    # What came of it: called rolls, projects and costs, and then the GM's own words.
    results: tuple[str, ...] = ()
    outcome: str = ""
    # On a receipt: the player's other character, if it is theirs.
    other: str = ""
    standing: bool = False


class Ordered(ViewModel, kind="ordered"):
    upgrades = (defaults_suffice,)

    character_id: int
    who: str
    turn: int
    lines: tuple[OrderLine, ...]
    locked: bool = False
    # Whether the report that quotes them will be public.
    published: bool = False


def line(ctx: Context, order: Order) -> OrderLine:
    """The order with all that the GM has done about it, which its player sees only in the report."""
    rolled = (call.answer for call in ctx.all(Call, order_id=order.id) if call.answer)
    return OrderLine(
        order.slot, order.text, order.champion, (*rolled, *order.effects), order.outcome, standing=order.standing
    )


def of(ctx: Context, turn: Turn, character: Character) -> list[Order]:
    """The two actions belong to the player, whichever of their characters uses them."""
    return sorted(ctx.all(Order, turn_id=turn.id, member_id=character.member_id), key=lambda order: order.slot)


def month_before(ctx: Context, order: Order) -> list[Order]:
    """The same character's orders in the turn before."""
    last = ctx.first(Turn, number=ctx.get(Turn, order.turn_id).number - 1)
    return ctx.all(Order, turn_id=last.id, character_id=order.character_id) if last else []


def receipt(ctx: Context, ref: Ref | None = None) -> Ordered:
    character, turn = giver(ctx, ref), current_turn.need(ctx)
    lines = tuple(
        OrderLine(
            each.slot,
            each.text,
            each.champion,
            other="" if each.character_id == character.id else ctx.get(Character, each.character_id).name,
            standing=each.standing,
        )
        for each in of(ctx, turn, character)
    )
    return Ordered(character.id, character.name, turn.number, lines, published=ctx.settings.reports == "public")


def giver(ctx: Context, ref: Ref | None) -> Character:
    character = roster.playing(ctx, ref)
    if not character.is_pc:
        raise Refusal(f"Orders are given by a PC. To hand an action to {character.name}, use the champion option.")
    return character


def accepting(ctx: Context) -> Turn:
    turn = current_turn.need(ctx)
    if turn.state == "locked" and not ctx.is_gm:
        raise Refusal(f"Orders for turn {turn.number} are locked. The GM can enter yours, or reopen the turn.")
    return turn


def draft(ctx: Context, ref: Ref | None = None) -> Ordered:
    """What the form starts with. Once the turn is locked, there is only the receipt to read."""
    shown = receipt(ctx, ref)
    if shown.lines and current_turn.need(ctx).state == "locked" and not ctx.is_gm:
        return replace(shown, locked=True)
    accepting(ctx)
    return shown


def send(
    act: Action, ref: Ref | None, given: Mapping[Slot, str | None], champion: str | None = None, whole: bool = False
) -> None:
    """Set the actions that are given, and keep the other. A `whole` form says everything, so a blank clears."""
    character, turn = giver(act, ref), accepting(act)
    texts = read(given, champion, whole)
    give_way(act, turn, character)
    sent = {order.slot: order for order in of(act, turn, character)}
    # A form that no longer has the rune's box filled in gives the rune up.
    rune = next((each for each in sent.values() if each.rune and (not whole or "first" in texts)), None)
    reworded = bool(rune and whole and texts["first"] != rune.text)
    if rune:
        texts = _beside_a_rune(rune, texts)
        del sent["first"]
    champions = _champions({slot: order.champion for slot, order in sent.items()}, list(texts), champion, whole)
    if rune and not all(champions.values()):
        raise Refusal(_REWORDED if reworded else _AT_THE_FORGE)
    replaced = [order for slot, order in sent.items() if slot not in texts and (whole or "both" in (slot, *texts))]
    discard(act, *replaced)
    for slot, text in texts.items():
        _write(act, turn, character, slot, text, champions[slot])
    fall_back(act, turn, character)
    acknowledge(act, character)


def read(given: Mapping[Slot, str | None], champion: str | None, may_be_blank: bool) -> dict[Slot, str]:
    texts = {slot: tidy for slot, text in given.items() if (tidy := names.prose(text or "", MAX_ORDER, "That order"))}
    if "both" in texts and len(texts) > 1:
        raise Refusal("There are two actions. Either spend both on one task, or give a first and a second.")
    if not texts and not may_be_blank:
        raise Refusal("Say what the action is, in first, second or both.")
    if champion and ("both" in texts or not texts):
        raise Refusal("A champion takes one action. Give it as the second, and leave out both.")
    return texts


def give_way(act: Action, turn: Turn, character: Character) -> None:
    """Take the player's standing orders out of this month."""
    standing = [order for order in of(act, turn, character) if order.standing]
    discard(act, *standing)


def fall_back(act: Action, turn: Turn, character: Character) -> list[Order]:
    """If the player has no orders this month, and has standing ones for a character in play, those are copied in."""
    kept = [] if of(act, turn, character) else act.all(StandingOrder, member_id=character.member_id)
    copies = []
    for each in kept:
        if (whose := act.get(Character, each.character_id)).in_play:
            copies.append(order := place(act, turn, whose, each.slot, each.text))
            sheet = named(_npcs(act, whose), each.champion)
            order.standing, order.champion, order.champion_id = True, each.champion, sheet.id if sheet else None
    return copies


def _champions(standing: Mapping[Slot, str], slots: list[Slot], typed: str | None, whole: bool) -> dict[Slot, str]:
    """Who takes each action that is being written. A champion stays with their action until told otherwise."""
    kept = {slot: standing.get(slot, "") for slot in slots}
    name = "" if names.key(typed or "") == "none" else typed or ""
    # The form's one box is about the last action that has a champion.
    in_the_box = max((slot for slot, each in standing.items() if each), default=None) if whole else None
    if in_the_box and in_the_box in kept:
        return kept | {in_the_box: name}
    if not (typed and slots) or (in_the_box and names.key(name) == names.key(standing[in_the_box])):
        return kept
    if not name:
        return dict.fromkeys(slots, "")
    return kept | {max(slots, key=lambda slot: (names.key(kept[slot]) == names.key(name), slot)): name}


def _beside_a_rune(rune: Order, texts: dict[Slot, str]) -> dict[Slot, str]:
    others = [text for text in texts.values() if text != rune.text]
    if "both" in texts or len(others) > 1:
        raise Refusal(_AT_THE_FORGE)
    return {"second": others[0]} if others else {}


def _npcs(ctx: Context, character: Character) -> list[Character]:
    return [each for each in ctx.all(Character, member_id=character.member_id) if not each.is_pc and each.in_play]


def champion_of(
    ctx: Context, character: Character, typed: str | None, named_before: Collection[str] = ()
) -> tuple[str, Character | None]:
    """Their name, and their sheet if the player runs one. A name that was taken before is not asked about again."""
    name = new_names.tidy(typed, "A champion's name") if typed else ""
    if own := named(_npcs(ctx, character), name):
        return own.name, own
    if pc := named((each for each in ctx.all(Character, member_id=character.member_id) if each.in_play), name):
        raise Refusal(f"{pc.name} is the player's own character, and a champion is someone else.")
    if name and name not in named_before:
        new_names.check_is_new("champion", name, (each.name for each in _npcs(ctx, character)))
    return str(name), None


def _write(act: Action, turn: Turn, character: Character, slot: Slot, text: str, champion: str | None) -> None:
    name, own = champion_of(act, character, champion, [each.champion for each in of(act, turn, character)])
    order = next((each for each in of(act, turn, character) if each.slot == slot), None)
    if order and (order.text, order.champion) == (text, name):
        return
    if order:
        _check_untouched(act, order)
        if order.resolved:
            order.resolved = False
            act.whisper(Hint("That order had been resolved. It is back in the queue, with its outcome and effects."))
    else:
        order = place(act, turn, character, slot, text)
    order.character_id, order.text, order.champion, order.champion_id = (
        character.id,
        text,
        name,
        own.id if own else None,
    )


def place(act: Action, turn: Turn, character: Character, slot: Slot, text: str) -> Order:
    assert character.member_id
    roster.freeze(act, character)
    if turn.state == "open":
        act.relies_on(turn, "state")
    return act.add(
        Order(
            turn_id=turn.id,
            member_id=character.member_id,
            character_id=character.id,
            slot=slot,
            text=text,
            since=act.now,
        )
    )


def is_begun(ctx: Context, order: Order) -> bool:
    return bool(order.resolved or order.outcome or order.effects or order.sealed or ctx.first(Call, order_id=order.id))


def _check_untouched(ctx: Context, order: Order) -> None:
    if not ctx.is_gm and is_begun(ctx, order):
        raise Refusal("The GM has begun to resolve that order, so only the GM can change it now.")


def discard(act: Action, *given: Order) -> None:
    if not given:
        return
    act.load_each(Call, "order_id", [order.id for order in given])
    calls = []
    for order in given:
        _check_untouched(act, order)
        if order.sealed:
            act.whisper(Hint("What that order would have done at the close goes with it."))
        calls += act.all(Call, order_id=order.id)
    act.remove(*calls, *given)


def check_form(ctx: Context, turn: int) -> None:
    if turn != current_turn.need(ctx).number:
        raise Refusal(f"That form was for turn {turn}, which is over. /play has a new one.")


def submit(
    act: Action, character_id: int, turn: int, *, first: str = "", second: str = "", both: str = "", champion: str = ""
) -> None:
    check_form(act, turn)
    send(act, character_id, {"first": first, "second": second, "both": both}, champion.strip() or None, whole=True)


def withdraw(act: Action, ref: Ref | None) -> None:
    character, turn = giver(act, ref), accepting(act)
    if not (orders := of(act, turn, character)):
        raise Refusal(f"{character.name} has no orders to withdraw.")
    discard(act, *orders)
    if orders[0].standing:
        act.whisper(Hint("That is for this month alone. The standing option with withdraw clears them for good."))
    else:
        fall_back(act, turn, character)
    acknowledge(act, character)


def follow(act: Action, character: Character) -> None:
    """This month's orders go with a character to their new player, and are that player's two actions.

    Standing orders are the old player's wishes, and are dropped.
    """
    kept = act.all(StandingOrder, character_id=character.id)
    act.remove(*(each for each in kept if each.member_id != character.member_id))
    turn = current_turn.current(act)
    moving = act.all(Order, turn_id=turn.id, character_id=character.id) if turn else []
    if not (turn and moving and character.member_id):
        return
    for order in of(act, turn, character):
        if order.standing and order not in moving and not is_begun(act, order):
            discard(act, order)
    if any(order not in moving for order in of(act, turn, character)):
        raise Refusal(
            f"Both {character.name} and the new player have orders this turn, and a player has two actions. "
            "Clear one set with /orders withdraw, or wait for the close."
        )
    for order in moving:
        order.member_id = character.member_id


def acknowledge(act: Action, character: Character) -> None:
    act.record(receipt(act, character.id), Affairs(character.member_id))


def suggest_champions(ctx: Context, character: str | None = None) -> list[str]:
    mine = ctx.all(Character, member_id=roster.mine(ctx, character).member_id or ctx.member_id)
    return [each.name for each in mine if not each.is_pc and each.in_play]
