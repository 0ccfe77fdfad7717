"""The requests that send a month's orders and keep standing ones."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from bot.services.spine.action import Action
from bot.services.spine.boxes import Text
from bot.services.spine.context import Context, Ref
from bot.services.spine.requests import Form, Request
from bot.services.spine.view_models import ViewModel
from bot.services.table import current_turn, orders, standing_orders
from bot.services.table.orders import MAX_ORDER, OrderLine, Slot
from rules import names


class KeepStandingOrders(Request, route="standing", opener="edit-standing"):
    """The orders that are used in any month in which the player sends none."""

    character: Ref | None = None
    first: Annotated[str, Text("First action", example="Scout the northern pass", long=True, limit=MAX_ORDER)] = ""
    second: Annotated[str, Text("Second action", long=True, limit=MAX_ORDER)] = ""
    champion: Annotated[str, Text("Hand an action to a champion", limit=names.MAX_NAME)] = ""
    both: Annotated[
        str, Text("Or spend both on one task", about="For a flat bonus. Leave the others empty.", long=True)
    ] = ""

    @property
    def given(self) -> dict[Slot, str | None]:
        return {"first": self.first, "second": self.second, "both": self.both}

    def _holding(self, ctx: Context, lines: Sequence[OrderLine], title: str, depends_on: object = None) -> Form:
        """The form, filled in from the orders that stand. Its one champion is the last that has an action."""
        form = Form(self, title, depends_on=depends_on)
        form.change("champion", about="Leave it empty to act yourself. They take the second, or the only one given.")
        form.change("champion", example=", ".join(orders.suggest_champions(ctx, self.character)))
        giver, named_before = orders.giver(ctx, self.character), [line.champion for line in lines]
        form.change("champion", check=lambda typed: orders.champion_of(ctx, giver, typed, [*named_before, "none"]))
        for line in lines:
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
        standing_orders.keep(act, self.character, self.given, self.champion or None)


class SendOrders(KeepStandingOrders, route="orders", opener="write-orders edit-orders"):
    """A player's two actions for the month. A form says everything, and a command only what changes."""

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
        orders.send(act, self.character, self.given, self.champion or None, whole=not act.caller.typed_a_command)


class SeeStandingOrders(Request, opener="show-standing"):
    """Shows the standing orders or, if there are none yet, their form."""

    character: Ref | None = None

    def open(self, ctx: Context) -> ViewModel:
        kept = standing_orders.show(ctx, self.character)
        return kept if kept.lines else KeepStandingOrders(character=self.character).form(ctx)
