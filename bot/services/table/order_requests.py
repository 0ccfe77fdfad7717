"""The requests that send a month's orders and keep standing ones."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from bot.services.spine.action import Action
from bot.services.spine.boxes import Pick, Text
from bot.services.spine.context import Context, Ref
from bot.services.spine.requests import Form, Request
from bot.services.spine.view_models import ViewModel
from bot.services.table import action_menu, current_turn, order_champions, orders, standing_orders
from bot.services.table.orders import MAX_ORDER, OrderLine
from bot.store.models.orders import ACTIONS, Slot
from rules import names


def _action_box(slot: Slot, example: str = "") -> Text:
    return Text(f"{slot.capitalize()} action", example=example, long=True, limit=MAX_ORDER)


class KeepStandingOrders(Request, route="standing", opener="edit-standing"):
    """The orders that are used in any month in which the player sends none."""

    character: Ref | None = None
    # A list from the form, or one action from a command.
    picks: Annotated[
        list[str] | str,
        Pick("From the menu", about="Each pick uses one action, so leave an action's box empty for each."),
    ] = ""
    first: Annotated[str, _action_box("first", "Scout the northern pass")] = ""
    second: Annotated[str, _action_box("second")] = ""
    third: Annotated[str, _action_box("third")] = ""
    fourth: Annotated[str, _action_box("fourth")] = ""
    fifth: Annotated[str, _action_box("fifth")] = ""
    sixth: Annotated[str, _action_box("sixth")] = ""
    seventh: Annotated[str, _action_box("seventh")] = ""
    eighth: Annotated[str, _action_box("eighth")] = ""
    ninth: Annotated[str, _action_box("ninth")] = ""
    tenth: Annotated[str, _action_box("tenth")] = ""
    champion: Annotated[str, Text("Hand an action to a champion", limit=names.MAX_NAME)] = ""
    both: Annotated[
        str,
        Text(
            "Or one task that takes both",
            about="Write it here alone. Its roll gets a bonus.",
            long=True,
        ),
    ] = ""

    @property
    def given(self) -> dict[Slot, str | None]:
        return {slot: getattr(self, slot) for slot in (*ACTIONS, "both")}

    def _meant(self, ctx: Context) -> dict[Slot, str | None]:
        """The orders, less any box of a form that was only filled with “-” or “n/a” beside a real one."""
        real = {slot: "" if names.means_nothing(text or "") else text for slot, text in self.given.items()}
        return real if not ctx.caller.typed_a_command and (self.further or any(real.values())) else self.given

    @property
    def further(self) -> list[str]:
        """The orders that take whichever actions are free."""
        return self.picks if isinstance(self.picks, list) else [self.picks] * bool(self.picks.strip())

    def _holding(self, ctx: Context, lines: Sequence[OrderLine], title: str, depends_on: object = None) -> Form:
        """The form, filled in from the orders that stand. Its one champion is the last that has an action."""
        others = dict.fromkeys(line.other for line in lines if line.other)
        shared = f"Your characters share these actions. Rewriting one from {names.listed(others)} replaces it."
        form = Form(self, title, shared if others else "", depends_on=depends_on)
        allowed = (
            orders.slots(ctx)
            if ctx.features.sheet_rolls or any(line.slot == "both" for line in lines)
            else orders.actions(ctx)
        )
        form.hide(*(slot for slot in self.given if slot not in allowed))
        menu = action_menu.choices(ctx)
        form.offer("picks", menu, most=min(len(menu), len(orders.actions(ctx))))
        if menu:
            form.change("first", example="Your own words, or a name from the menu")
        form.change(
            "champion",
            about="A follower's name. They do the last action that you wrote. Leave it empty to act yourself.",
        )
        form.change("champion", example=", ".join(order_champions.suggest(ctx, self.character)))
        giver, named_before = orders.giver(ctx, self.character), [line.champion for line in lines]
        form.change("champion", check=lambda typed: order_champions.read(ctx, giver, typed, named_before))
        for line in (each for each in lines if each.slot in allowed):
            self.take(line.slot, line.text)
            if line.champion:
                self.champion = line.champion
                label = f"Champion for the {line.slot} action"
                form.change("champion", label=label, about="Leave it empty to act yourself.")
        return form

    def form(self, ctx: Context) -> Form:
        kept = standing_orders.show(ctx, self.character)
        self.character = kept.character_id
        return self._holding(ctx, kept.lines, f"Standing orders: {kept.who}")

    def carry_out(self, act: Action) -> None:
        standing_orders.keep(
            act, self.character, orders.with_more(act, self._meant(act), self.further), self.champion or None
        )


class SendOrders(KeepStandingOrders, route="orders", opener="write-orders edit-orders"):
    """A player's actions for the month. A form says everything, and a command only what changes."""

    def open(self, ctx: Context) -> ViewModel:
        """Once the turn is locked, a player has only the receipt to read."""
        receipt = orders.receipt(ctx, self.character)
        is_locked = current_turn.need(ctx).state == "locked" and not ctx.is_gm
        return replace(receipt, locked=True) if is_locked and receipt.lines else self.form(ctx)

    def form(self, ctx: Context) -> Form:
        receipt = orders.receipt(ctx, self.character)
        self.character = receipt.character_id
        return self._holding(ctx, receipt.lines, f"Turn {receipt.turn}: {receipt.who}", orders.accepting(ctx).id)

    def carry_out(self, act: Action) -> None:
        orders.send(
            act,
            self.character,
            self._meant(act),
            self.champion or None,
            whole=not act.caller.typed_a_command,
            more=self.further,
        )


class SeeStandingOrders(Request, opener="show-standing"):
    """Shows the standing orders or, if there are none yet, their form."""

    character: Ref | None = None

    def open(self, ctx: Context) -> ViewModel:
        kept = standing_orders.show(ctx, self.character)
        return kept if kept.lines else KeepStandingOrders(character=self.character).form(ctx)
