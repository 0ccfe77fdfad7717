"""Sending, changing and withdrawing orders: the secret actions that a player takes each month."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from bot.services.spine.action import Action
from bot.services.spine.context import Context, Ref, named
from bot.services.spine.subjects import PrivateBusiness
from bot.services.spine.view_models import Quoted, ViewModel, defaults_suffice
from bot.services.table import action_menu, current_turn, house_rules, order_champions, roster
from bot.store.models.characters import Character
from bot.store.models.orders import ACTIONS, SLOTS, Order, Slot, StandingOrder
from bot.store.models.questions import Question
from bot.store.models.rolls import Call
from bot.store.models.turns import Turn
from rules import names
from rules.errors import Refusal
from rules.house.page import USUAL_ACTIONS

MAX_ORDER = 4000
_AT_THE_FORGE = (
    "Inscribing takes the smith's whole month, so the other action can only go to a champion. "
    "Name one in the champion option, or give up the rune with /orders withdraw."
)
_REWORDED = "The first action is a rune. To change it, press Inscribe on /play. To give it up, send that box empty."


@dataclass(frozen=True)
class OrderLine:
    """One order, as a receipt or a report shows it."""

    slot: Slot
    text: Quoted
    champion: Quoted = ""
    # What came of it: called rolls, projects and costs, and then the GM's own words.
    results: tuple[str, ...] = ()
    outcome: str = ""
    # On a receipt: the player's other character, if it is theirs.
    other: str = ""
    standing: bool = False
    # On a receipt: what it costs and gives, if it is a pick from the menu.
    price: str = ""
    # Of an answer: the event's words.
    event: str = ""


class OrdersReceipt(ViewModel, kind="ordered"):
    """A player's orders for a turn. It is both the event of sending them and their receipt."""

    upgrades = (defaults_suffice, defaults_suffice)

    character_id: int
    who: str
    turn: int
    lines: tuple[OrderLine, ...]
    locked: bool = False
    # Whether the report that quotes them will be public.
    published: bool = False
    # How many the player has.
    actions: int = USUAL_ACTIONS


def as_sent(ctx: Context, order: Order) -> OrderLine:
    """The order as its player gave it."""
    question = ctx.peek(Question, order.question_id)
    option = action_menu.chosen(ctx, order)
    text = option.label if option else order.text
    return OrderLine(order.slot, text, order.champion, standing=order.standing, event=question.text if question else "")


def line(ctx: Context, order: Order) -> OrderLine:
    """The order with all that the GM has done about it, which its player sees only in the report."""
    rolled = (call.answer for call in ctx.all(Call, order_id=order.id) if call.answer)
    return replace(as_sent(ctx, order), results=(*rolled, *order.effects), outcome=order.outcome)


def of(ctx: Context, turn: Turn, character: Character) -> list[Order]:
    """The turn's actions from the character's player, whichever of that player's characters gave them."""
    given = ctx.all(Order, turn_id=turn.id, member_id=character.member_id)
    return sorted((order for order in given if not order.question_id), key=lambda order: order.position)


def month_before(ctx: Context, order: Order) -> list[Order]:
    """The same character's orders in the turn before."""
    last = ctx.first(Turn, number=ctx.get(Turn, order.turn_id).number - 1)
    return ctx.all(Order, turn_id=last.id, character_id=order.character_id) if last else []


def receipt(ctx: Context, ref: Ref | None = None) -> OrdersReceipt:
    """The player's orders for this turn, with nothing of what the GM has done about them."""
    character = giver(ctx, ref)
    turn = current_turn.need(ctx)
    lines = []
    for order in of(ctx, turn, character):
        other = ""
        if order.character_id != character.id:
            other = ctx.get(Character, order.character_id).name
        price = action_menu.price(action_menu.picked(ctx, order.text))
        lines.append(
            OrderLine(order.slot, order.text, order.champion, other=other, standing=order.standing, price=price)
        )
    published = ctx.settings.reports == "public"
    return OrdersReceipt(
        character.id, character.name, turn.number, tuple(lines), published=published, actions=len(actions(ctx))
    )


def giver(ctx: Context, ref: Ref | None) -> Character:
    """The PC who gives the orders. An NPC is refused."""
    character = roster.playing(ctx, ref)
    if not character.is_pc:
        raise Refusal(f"Orders are given by a PC. To hand an action to {character.name}, use the champion option.")
    return character


def accepting(ctx: Context) -> Turn:
    """The current turn, if it still takes orders from the caller."""
    turn = current_turn.need(ctx)
    if turn.state == "locked" and not ctx.is_gm:
        raise Refusal(f"Orders for turn {turn.number} are locked. The GM can enter yours, or reopen the turn.")
    return turn


def actions(ctx: Context) -> tuple[Slot, ...]:
    """The actions that each player has."""
    return ACTIONS[: house_rules.page(ctx).actions]


def slots(ctx: Context) -> tuple[Slot, ...]:
    """What an order can be for: any of the actions or, where there are two, both."""
    theirs = actions(ctx)
    return (*theirs, "both") if len(theirs) == USUAL_ACTIONS else theirs


def last(among: Iterable[Slot]) -> Slot:
    return max(among, key=SLOTS.index)


def _check_slots(ctx: Context, given: Iterable[Slot]) -> None:
    for slot in given:
        if slot not in slots(ctx):
            what = "no order takes both" if slot == "both" else f"there is no {slot}"
            raise Refusal(f"A player has {names.count_in_words(len(actions(ctx)), 'action')} here, so {what}.")


def with_more(
    ctx: Context, given: Mapping[Slot, str | None], more: Sequence[str], spent: Collection[Slot] = ()
) -> Mapping[Slot, str | None]:
    """The given orders, and further ones in the first actions that are neither given nor `spent`."""
    taken = {*spent, *(slot for slot, text in given.items() if text and text.strip())}
    free = [] if "both" in taken else [slot for slot in actions(ctx) if slot not in taken]
    if len(more) > len(free):
        theirs = names.count_in_words(len(actions(ctx)), "action")
        raise Refusal(
            f"A player has {theirs}, so none is left for “{more[len(free)][:60]}”. "
            "To make room, empty an action's box under Orders."
        )
    return {**given, **dict(zip(free, more, strict=False))}


def send(
    act: Action,
    ref: Ref | None,
    given: Mapping[Slot, str | None],
    champion: str | None = None,
    whole: bool = False,
    more: Sequence[str] = (),
) -> None:
    """Set the actions that are given, and keep the others. A `whole` form says everything, so a blank clears.

    `more` are orders for whichever actions are still free.
    """
    character = giver(act, ref)
    turn = accepting(act)
    drop_standing_orders(act, turn, character)
    sent = {order.slot: order for order in of(act, turn, character)}
    if champion and order_champions.is_nobody(act, character, champion):
        champion = ""
    texts = read(act, with_more(act, given, more, () if whole else sent), champion, whole)
    rune = next((order for order in sent.values() if order.rune), None)
    if whole and "first" not in texts:
        # A form that no longer has the rune's box filled in gives the rune up.
        rune = None
    reworded = bool(rune and whole and texts["first"] != rune.text)
    if rune:
        texts = _beside_a_rune(rune, texts)
        del sent["first"]
        _check_slots(act, texts)
    old_champions = {slot: order.champion for slot, order in sent.items()}
    champions = _champions(old_champions, list(texts), champion, whole)
    if rune and not all(champions.values()):
        raise Refusal(_REWORDED if reworded else _AT_THE_FORGE)
    replaced = []
    for slot, order in sent.items():
        # An order for both actions cannot stand beside one for either.
        clashes = slot == "both" or "both" in texts
        if slot not in texts and (whole or clashes):
            replaced.append(order)
    discard(act, *replaced)
    for slot, text in texts.items():
        _write(act, turn, character, slot, text, champions[slot])
    copy_standing_orders(act, turn, character)
    acknowledge(act, character)
    action_menu.advise_of_near_misses(act, texts.values())
    if warning := action_menu.shortfall(act, character, of(act, turn, character)):
        act.advise(warning)


def read(ctx: Context, given: Mapping[Slot, str | None], champion: str | None, may_be_blank: bool) -> dict[Slot, str]:
    """Tidies the typed orders, drops the blank ones, and refuses a combination that cannot be sent."""
    texts: dict[Slot, str] = {}
    for slot, typed in given.items():
        text = names.prose(typed or "", MAX_ORDER, "That order")
        if text:
            texts[slot] = text
    _check_slots(ctx, texts)
    if "both" in texts and len(texts) > 1:
        raise Refusal("There are two actions. Either spend both on one task, or give a first and a second.")
    if not texts and not may_be_blank:
        raise Refusal("Say what the action is, in first, second or both.")
    if champion and ("both" in texts or not texts):
        raise Refusal("A champion takes one action. Give it as the second, and leave out both.")
    return texts


def drop_standing_orders(act: Action, turn: Turn, character: Character) -> None:
    """Take the player's standing orders out of this month."""
    standing = [order for order in of(act, turn, character) if order.standing]
    discard(act, *standing)


def copy_standing_orders(act: Action, turn: Turn, character: Character) -> list[Order]:
    """Copies the player's standing orders into the month, if they have no others and the character is in play."""
    if of(act, turn, character):
        return []
    copies = []
    for standing in act.all(StandingOrder, member_id=character.member_id):
        owner = act.get(Character, standing.character_id)
        if not owner.in_play or standing.slot not in slots(act):
            continue
        order = place(act, turn, owner, standing.slot, standing.text)
        champion = named(order_champions.of_the_player(act, owner.member_id), standing.champion)
        order.standing = True
        order.champion = standing.champion
        order.champion_id = champion.id if champion else None
        copies.append(order)
    return copies


def _champions(old: Mapping[Slot, str], slots: list[Slot], typed: str | None, whole: bool) -> dict[Slot, str]:
    """The champion's name, or nothing, for each of the `slots` that are being written.

    `old` has those of the orders already sent. A champion stays with their action until told otherwise, which an
    empty name does and None does not.
    """
    kept = {slot: old.get(slot, "") for slot in slots}
    name = typed or ""
    slots_with_a_champion = [slot for slot, champion in old.items() if champion]
    if whole and slots_with_a_champion:
        # The form's one box is about the last action that has a champion.
        in_the_box = last(slots_with_a_champion)
        if in_the_box in kept:
            return kept | {in_the_box: name}
        if names.key(name) == names.key(old[in_the_box]):
            return kept
    if typed is None or not slots:
        return kept
    if not name:
        return dict.fromkeys(slots, "")
    # The champion keeps an action that is theirs already, or else takes the last.
    already_theirs = [slot for slot in slots if names.key(kept[slot]) == names.key(name)]
    return kept | {last(already_theirs or slots): name}


def _beside_a_rune(rune: Order, texts: dict[Slot, str]) -> dict[Slot, str]:
    """The order that was sent along with a rune, as the second action."""
    others = [text for text in texts.values() if text != rune.text]
    if "both" in texts or len(others) > 1:
        raise Refusal(_AT_THE_FORGE)
    return {"second": others[0]} if others else {}


def _write(act: Action, turn: Turn, character: Character, slot: Slot, text: str, champion: str | None) -> None:
    sent = of(act, turn, character)
    name, own = order_champions.read(act, character, champion, [each.champion for each in sent])
    order = next((each for each in sent if each.slot == slot), None)
    if order and (order.text, order.champion) == (text, name):
        return
    if order:
        check_untouched(act, order)
        if order.resolved:
            order.resolved = False
            act.advise("That order had been resolved. It is back in the queue, with its outcome and effects.")
    else:
        order = place(act, turn, character, slot, text)
    order.character_id = character.id
    order.text = text
    order.champion = name
    order.champion_id = own.id if own else None


def place(
    act: Action, turn: Turn, character: Character, slot: Slot, text: str, question_id: int | None = None
) -> Order:
    """Adds an order to the turn."""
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
            question_id=question_id,
        )
    )


def is_begun(ctx: Context, order: Order) -> bool:
    """Whether the GM has begun to resolve the order."""
    return bool(order.resolved or order.outcome or order.effects or order.sealed or ctx.first(Call, order_id=order.id))


def check_untouched(ctx: Context, order: Order) -> None:
    if not ctx.is_gm and is_begun(ctx, order):
        raise Refusal("The GM has begun to resolve that order, so only the GM can change it now.")


def discard(act: Action, *given: Order) -> None:
    """Removes orders, with the rolls that were called for them."""
    if not given:
        return
    act.load_each(Call, "order_id", [order.id for order in given])
    calls = []
    for order in given:
        check_untouched(act, order)
        if order.sealed:
            act.advise("What that order would have done at the close goes with it.")
        calls += act.all(Call, order_id=order.id)
    act.remove(*calls, *given)


def withdraw(act: Action, ref: Ref | None) -> None:
    character = giver(act, ref)
    turn = accepting(act)
    orders = of(act, turn, character)
    if not orders:
        raise Refusal(f"{character.name} has no orders to withdraw.")
    discard(act, *orders)
    if orders[0].standing:
        act.advise("That is for this month alone. The standing option with withdraw clears them for good.")
    else:
        copy_standing_orders(act, turn, character)
    acknowledge(act, character)


def move_to_new_player(act: Action, character: Character) -> None:
    """This month's orders go with a character to their new player, and are that player's actions.

    Standing orders are the old player's wishes, and are dropped.
    """
    kept = act.all(StandingOrder, character_id=character.id)
    act.remove(*(each for each in kept if each.member_id != character.member_id))
    turn = current_turn.current(act)
    moving = act.all(Order, turn_id=turn.id, character_id=character.id) if turn else []
    if not (turn and character.member_id):
        return
    for answer in [order for order in moving if order.question_id]:
        answer.member_id = character.member_id
        moving.remove(answer)
    if not moving:
        return
    for order in of(act, turn, character):
        if order.standing and order not in moving and not is_begun(act, order):
            discard(act, order)
    if any(order not in moving for order in of(act, turn, character)):
        raise Refusal(
            f"Both {character.name} and the new player have orders this turn, and a player has "
            f"{names.count_in_words(len(actions(act)), 'action')}. "
            "Clear one set with /orders withdraw, or wait for the close."
        )
    for order in moving:
        order.member_id = character.member_id


def acknowledge(act: Action, character: Character) -> None:
    """Records the player's receipt for their orders as they now stand."""
    act.record(receipt(act, character.id), PrivateBusiness(character.member_id))
