"""Inscribing runes. A rune is a month's order, checked when it is given and again when the turn closes."""

from dataclasses import replace
from typing import Annotated

from bot.services.games.realm import combat
from bot.services.spine.action import Action
from bot.services.spine.boxes import Pick, Tick
from bot.services.spine.context import Context, Ref
from bot.services.spine.mail import THE_GMS
from bot.services.spine.requests import Form, Request, first_in_the_open
from bot.services.spine.subjects import PREPARATION, SceneEvent
from bot.services.spine.view_models import Choice, Remark, last_used_first
from bot.services.table import battlefield, current_turn, items, orders, roster
from bot.services.table.common_boxes import name_box
from bot.store.models.characters import Character
from bot.store.models.items import Item
from bot.store.models.orders import Order
from bot.store.models.scenes import Move, Presence, Scene
from bot.store.models.turns import Turn
from rules import names
from rules.errors import Refusal, within
from rules.realm.runes import Rune, check_fits, free_slots, misfit

_STACKED = "A rune goes on one item, and {} is a stack. The GM can add one of them under a name of its own."


def _check_free(ctx: Context, turn: Turn, smith: Character) -> None:
    """Refuses unless the smith's month is free.

    Standing orders and an earlier rune give way, and a champion may keep one action.
    """
    given = [each for each in orders.of(ctx, turn, smith) if not (each.standing or each.rune)]
    if len(given) > 1 or any(not order.champion for order in given):
        raise Refusal(
            f"Inscribing takes {smith.name}'s whole month, and there are orders for it already. "
            "Empty their form, or use /orders withdraw; one action can then go to a champion."
        )
    if ctx.is_gm:
        return
    answers = (each for each in ctx.all(Order, turn_id=turn.id, character_id=smith.id) if each.question_id)
    if any(not (each.standing or each.champion) for each in answers):
        raise Refusal(f"{smith.name} is going to an event this turn. Send a champion to it instead, from /play.")
    if ctx.query(Move, Move.id > turn.id, Move.character_id == smith.id, Move.kind.in_(("act", "spell")), newest=1):
        raise Refusal(
            f"{smith.name} has acted in a scene this turn. If the GM allows the rune, they can enter it for you."
        )
    if post := battlefield.post_of(ctx, smith):
        raise Refusal(f"{smith.name} is at “{post.battle.name}”. If the GM allows the rune, they can enter it for you.")


class Inscribe(Request, route="inscribe"):
    """Places the order for a rune, in place of standing orders and any earlier rune."""

    character: Ref | None = None
    item: Annotated[str, Pick("What to inscribe", about="It takes both of the month's actions.", required=True)] = ""
    word: Annotated[str, name_box("The word of power", "Flame")] = ""
    master: Annotated[bool, Tick("A master word, which takes 2 slots")] = False

    def form(self, ctx: Context) -> Form:
        smith = orders.giver(ctx, self.character)
        turn = orders.accepting(ctx)
        _check_free(ctx, turn, smith)
        self.character = smith.id
        for order in orders.of(ctx, turn, smith):
            if order.rune and (item := ctx.peek(Item, order.item_id)):
                self.item, self.word, self.master = item.name, order.rune.word, order.rune.master
        choices = []
        for item in ctx.all(Item, character_id=smith.id, quantity=1):
            free = free_slots(item.quality, item.runes)
            if free > 0:
                choices.append(Choice(item.name, f"{names.count(free, 'slot')} free", private=item.is_private))
        if not choices:
            raise Refusal(f"{smith.name} has no single item with room for a rune. Better quality holds more.")
        form = Form(self, f"Turn {turn.number}: {smith.name}'s rune", depends_on=turn.id)
        form.offer("item", last_used_first("", choices), first_in_the_open(choices))
        return form

    def carry_out(self, act: Action) -> None:
        act.need_game("realm", "runes")
        smith = orders.giver(act, self.character)
        turn = orders.accepting(act)
        rune = Rune(names.name(self.word, "A rune's word"), self.master)
        if " " in rune.word:
            raise Refusal("A rune is a single word.")
        item = items.find(act, smith, self.item)
        if not smith.rune_lore:
            raise Refusal(f"{smith.name} has no Rune Lore. The GM gives it with /gm set.")
        if item.quantity > 1:
            raise Refusal(_STACKED.format(item.name))
        check_fits(item.name, item.quality, item.runes, rune)
        _check_free(act, turn, smith)
        orders.drop_standing_orders(act, turn, smith)
        for order in orders.of(act, turn, smith):
            if order.rune:
                orders.discard(act, order)
        handed_on = orders.of(act, turn, smith)
        for order in handed_on:
            order.slot = "second"
        if not act.is_gm:
            _leave_any_scene(act, smith)
        act.relies_on(smith, "rune_lore", at_least=1)
        kind = "master word" if self.master else "word"
        order = orders.place(act, turn, smith, "first", f"Inscribe the {kind} {rune.word} on {item.name}")
        order.rune = rune
        order.item_id = item.id
        orders.acknowledge(act, smith)
        if not handed_on:
            act.advise("The other action can only go to a champion.")


def _leave_any_scene(act: Action, smith: Character) -> None:
    presence = act.first(Presence, character_id=smith.id)
    if presence is None:
        return
    scene = act.get(Scene, presence.scene_id)
    act.about(SceneEvent(scene))
    combat.leave_scene(act, [smith])
    act.remove(presence)
    left = Remark(f"{smith.name} leaves the scene, to spend the month elsewhere.")
    act.mail.send([left], SceneEvent(scene), [THE_GMS])


def _ordered(ctx: Context, ref: Ref) -> Order:
    ctx.need_gm("rule on a rune")
    smith = roster.find(ctx, ref)
    for order in ctx.all(Order, turn_id=current_turn.need(ctx).id, character_id=smith.id):
        if order.rune:
            return ctx.use(order)
    raise Refusal(f"{smith.name} is inscribing nothing this turn.")


def rule(act: Action, smith: Ref, succeeds: int, bonus: int = 0, modifier: int = 0) -> None:
    """Records the GM's ruling on whether the rune succeeds, and on what it adds."""
    order = _ordered(act, smith)
    assert order.rune
    order.rune = replace(
        order.rune, bonus=within("The bonus", bonus, -99, 99), modifier=within("The modifier", modifier, -100, 100)
    )
    order.failed = not succeeds
    order.resolved = True
    act.tell(f"When the turn closes: {outlook(act, order)}", PREPARATION)


def _obstacle(ctx: Context, order: Order) -> str:
    """Why the rune would fail if the turn closed now, or nothing."""
    assert order.rune
    smith = ctx.get(Character, order.character_id)
    item = ctx.peek(Item, order.item_id)
    if order.failed:
        return "The month is lost, and the item is unharmed."
    if why := roster.out_of_play(smith):
        return why
    if not smith.rune_lore:
        return f"{smith.name} has no Rune Lore."
    if item is None or item.character_id != smith.id:
        return f"{smith.name} no longer has the item."
    if item.quantity > 1:
        return _STACKED.format(item.name)
    return misfit(item.name, item.quality, item.runes, order.rune)


def outlook(ctx: Context, order: Order) -> str:
    """What will come of the order's rune as things stand. Nothing if the order is for no rune."""
    rune = order.rune
    if rune is None:
        return ""
    if obstacle := _obstacle(ctx, order):
        return f"The rune {rune.word} fails. {obstacle}"
    return f"The {items.describe_rune(rune)} takes hold on {ctx.get(Item, order.item_id).name}."


def complete(act: Action, order: Order) -> None:
    if order.rune and not _obstacle(act, order):
        item = act.get(Item, order.item_id)
        item.runes += (order.rune,)
