"""The `/item` commands: they check who may change a character's items, and report each change."""

from typing import Annotated, get_args

from bot.services.spine.action import Action
from bot.services.spine.boxes import YES_OR_NO, Number, Pick, Text, words
from bot.services.spine.context import Context, Ref
from bot.services.spine.requests import Form, Request
from bot.services.spine.subjects import SheetChange
from bot.services.spine.view_models import Choice
from bot.services.table import items, roster, rounds
from bot.services.table.common_boxes import Announce, name_box
from bot.services.table.items import ItemSpec, StackChange
from bot.store.models.characters import Character
from bot.store.models.items import MAX_QUANTITY, Item, ItemKind
from rules import names
from rules.errors import Refusal
from rules.realm.runes import SLOTS, Quality


def _describe(act: Action, holder: Character, item: Item, quantity: int | None = None) -> str:
    """Describes the item, with its runes only if this action's audience may know of them."""
    return items.describe(item, act.may_name(holder, None), quantity)


def _pay_for_armor_change(act: Action, holder: Character) -> None:
    """Spends the holder's action for the round, if they are in a scene."""
    if scene := rounds.of(act, holder):
        rounds.spend(act, scene, holder)
        act.advise(f"Changing armor takes {holder.name}'s action for round {scene.round}.")


def _part_with(act: Action, holder: Character, item: Item, count: int) -> None:
    """Charges a player who gives away or drops worn armor as if they had put it away."""
    if item.worn and item.kind in items.PROTECTIVE and count == item.quantity and not act.is_gm:
        _pay_for_armor_change(act, holder)


def _held(ctx: Context, character: str | None, name: str) -> list[tuple[Character, Item]]:
    """The item of that name, in the hands of each of a group who has one."""
    group = roster.group_of(ctx, roster.mine(ctx, character), lasting=True)
    holders = roster.those_who_fit(group, lambda member: items.carried(ctx, member, name))
    return [(holder, items.find(ctx, holder, name)) for holder in holders]


def _tally(stacked: StackChange) -> str:
    return f"{stacked.old:,} → {stacked.new:,}"


class AddGear(Request, route="gear"):
    """Gives a character an item. One for an NPC also goes to its numbered copies.

    Only a count adds to a stack, so repeating the command makes no second item.
    """

    character: Ref | None = None
    name: Annotated[str, name_box("Name", "Sword")] = ""
    kind: Annotated[ItemKind | None, Pick("Kind", choices=words(get_args(ItemKind)), required=True)] = None
    value: Annotated[str, Text("Damage or armor", example="SB+1", about="Leave it empty for the usual.", limit=20)] = ""
    count: Annotated[
        int | None, Number("How many", about="Added to any that are carried already.", bounds=(1, MAX_QUANTITY))
    ] = None
    quality: Annotated[Quality | None, Pick("Quality", choices=words(get_args(Quality)), extra=True)] = None
    ranged: Annotated[bool | None, Pick("Hits with Ballistic Skill", choices=YES_OR_NO, extra=True)] = None
    announce: Announce = False

    def form(self, ctx: Context) -> Form:
        holder = roster.mine(ctx, self.character)
        roster.check_editable(ctx, holder)
        self.character = holder.id
        return Form(self, f"Gear for {holder.name}")

    def take(self, name: str, value: object) -> None:
        super().take(name, value)
        if name == "value" and self.value and self.kind:
            items.read_value(self.kind, self.value)

    def carry_out(self, act: Action) -> None:
        holder = roster.mine(act, self.character)
        roster.check_editable(act, holder)
        spec = ItemSpec(self.kind, self.value or None, self.quality, self.ranged)
        stacks = {each: items.carried(act, each, self.name) for each in roster.group_of(act, holder, lasting=True)}
        for each in roster.those_who_fit(list(stacks), lambda it: self.count is not None or not stacks[it]):
            stack = stacks[each]
            if stack and self.count is None:
                raise Refusal(
                    f"{each.name} already has an item called {stack.name}. Give a count to add more, or use /item edit."
                )
            act.about(SheetChange([each], announced=self.announce, naming=[stack]))
            got = items.gain(act, each, self.name, 1 if self.count is None else self.count, spec)
            ending = ""
            if got.old:
                ending = f": {_tally(got)}"
            elif got.item.worn:
                ending = ", worn"
            act.tell(f"{each.name} gains {_describe(act, each, got.item, got.new - got.old)}{ending}.")


def edit(
    act: Action, name: str, value: str | None, quality: Quality | None, ranged: bool | None, character: str | None
) -> None:
    for holder, item in _held(act, character, name):
        roster.check_editable(act, holder)
        before = items.describe(item, runes=False)
        if value is not None:
            act.need_feature(act.features.arms, "damage or armor on an item")
            items.change_value(item, value)
        item.quality = quality or item.quality
        if ranged is not None:
            item.ranged = ranged and item.kind == "weapon"
        if sum(rune.slots for rune in item.runes) > SLOTS[item.quality]:
            raise Refusal(f"An item of {item.quality} quality cannot bear the runes that are on {item.name}.")
        act.about(SheetChange([holder], naming=[item]))
        act.tell(f"{holder.name}: {before} → {_describe(act, holder, item)}.")


def equip(act: Action, name: str, worn: bool, character: str | None) -> None:
    act.need_feature(act.features.arms, "gear to wear or wield")
    held = _held(act, character, name)
    to_change = [(holder, item) for holder, item in held if item.worn != worn]
    # If there is nothing to change, `_equip` refuses for the first of them.
    for holder, item in to_change or held[:1]:
        _equip(act, holder, item, worn)


def _equip(act: Action, holder: Character, item: Item, worn: bool) -> None:
    if item.worn == worn:
        raise Refusal(f"{item.name} is already {'worn' if worn else 'put away'}.")
    before = items.armor(act, holder)
    ousted = None
    if worn and item.kind != "other":
        ousted = act.first(Item, character_id=holder.id, kind=item.kind, worn=True)
    act.about(SheetChange([holder], naming=[item]))
    item.worn = worn
    instead = ""
    if ousted:
        ousted.worn = False
        instead = f", and puts away {ousted.name if act.may_name(holder, ousted) else 'what it replaces'}"
    act.tell(f"{holder.name} {'equips' if worn else 'puts away'} {_describe(act, holder, item)}{instead}.")
    if item.kind in items.PROTECTIVE:
        act.advise(f"Total armor {before} → {items.armor(act, holder)}.")
        _pay_for_armor_change(act, holder)


def give(act: Action, name: str, to: str, character: str | None, count: int = 1) -> None:
    holder = roster.mine(act, character)
    receiver = roster.find(act, to)
    item = items.find(act, holder, name)
    if receiver is holder:
        raise Refusal(f"{holder.name} already has {item.name}.")
    if holder.standing != "approved" and not act.is_gm:
        raise Refusal(f"{holder.name} is still a draft, and can give gear away once the GM has approved it.")
    if not receiver.member_id and not act.is_gm:
        raise Refusal("Only the GM moves gear to an NPC.")
    _part_with(act, holder, item, count)
    act.about(SheetChange([holder, receiver], naming=[item]))
    left, got = items.move(act, holder, item, receiver, count)
    if item.kind in items.PROTECTIVE and not got.old and not act.is_gm and rounds.of(act, receiver):
        got.item.worn = False
    tallies = ""
    for owner, stack in ((holder, left), (receiver, got)):
        if stack.old and stack.new and act.may_name(owner, stack.item):
            tallies += f" {owner.name}: {_tally(stack)}."
    act.relate(f"{holder.name} gives {_describe(act, receiver, item, count)} to {receiver.name}.{tallies}")


def remove(act: Action, name: str, character: str | None, count: int = 1) -> None:
    for holder, item in _held(act, character, name):
        _part_with(act, holder, item, count)
        left = items.lose(act, holder, item.name, count)
        lost = f"loses {names.stack(item.name, count)}: {_tally(left)}" if left.new else f"no longer has {item.name}"
        act.tell(f"{holder.name} {lost}.", SheetChange([holder], naming=[item]))


def suggest(ctx: Context, character: str | None = None) -> list[Choice]:
    holder = roster.mine(ctx, character)
    return roster.belongings(holder, ctx.all(Item, character_id=holder.id))
