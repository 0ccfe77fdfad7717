"""Builds the views of a battle: the board that all can see, each side's details, and its lines in the inbox."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.services.spine import sources, visibility
from bot.services.spine.action import Action
from bot.services.spine.context import Context
from bot.services.spine.subjects import FollowUp
from bot.services.spine.view_models import InboxLine, LiveContent, ViewModel
from bot.services.table import battlefield, wings
from bot.services.war import armies, heroes
from bot.services.war.armies import Army
from bot.store.models.battles import Battle, BattlePlan, Stances
from bot.store.models.characters import Character
from bot.store.models.rolls import Roll
from bot.store.models.spells import Casting, Spell
from rules.errors import Refusal
from rules.war.battle import deployed
from rules.war.orders import RoundOrders, WingModifier
from rules.war.outlook import Outlook, outlook
from rules.war.troops import Side, Unit, Wing

BOARD = "battle"


class BattleBoard(ViewModel):
    """What everyone can see of a battle: who is winning, its commanders, the men on the field and who must choose."""

    battle_id: int
    name: str
    round: int
    open: bool
    victor: str
    outlook: Outlook
    commanders: Sequence[tuple[Side, str]]
    # Those on the field, which is nobody until the first round has been fought.
    units: Sequence[Unit]
    undecided: Sequence[str]


@dataclass(frozen=True)
class ReadyHero:
    """A hero who can still act in this round of battle, and what they could do."""

    id: int
    name: str
    casts: bool
    # The wings in which their side has men to lead.
    manned: Sequence[Wing]
    # The wings from which one of their side's units has fled.
    broken: Sequence[Wing]


@dataclass(frozen=True)
class CommanderView:
    """One commander's men as their sealed orders would place them, and what the reader may order."""

    id: int
    name: str
    side: Side
    units: Sequence[Unit]
    stances: Stances
    may_order: bool
    may_deploy: bool
    # If they can still act this round, and the caller runs them.
    hero: ReadyHero | None
    # What their hero has done this round, if anything.
    deed: str


class BattleDetails(ViewModel):
    """A battle as one reader may see it: their own side in full, and of the enemy what is on the field."""

    board: BattleBoard
    own: Sequence[CommanderView]
    enemy: Sequence[Unit]
    names: Mapping[int, str]
    edges: Sequence[WingModifier]
    is_gm: bool


def _outlook(ctx: Context, battle: Battle) -> Outlook:
    """Say who is winning. Orders are read only once the fighting is over, since until then they are sealed."""
    plans = ctx.all(BattlePlan, battle_id=battle.id) if battle.victor else []
    withdrew = any("withdraw" in plan.stances.values() for plan in plans)
    return outlook(battle.units, battle.round - 1, battle.victor or None, withdrew=withdrew)


def _board(ctx: Context, battle: Battle, everyone: list[Army]) -> BattleBoard:
    return BattleBoard(
        battle.id,
        battle.name,
        battle.round,
        battle.open,
        battle.victor,
        _outlook(ctx, battle),
        [(each.side, each.name) for each in everyone],
        [unit for unit in battle.units if unit.position != "reserve"],
        [each.name for each in everyone if each.undecided],
    )


@sources.topic(BOARD)
def live(ctx: Context, battle_id: int) -> LiveContent | None:
    battle = ctx.peek(Battle, battle_id)
    return LiveContent((_board(ctx, battle, armies.load(ctx, battle)),)) if battle else None


@sources.board(BOARD)
def post_boards(act: Action) -> None:
    for battle in act.all(Battle, open=True):
        if battle.channel_id:
            act.mail.schedule(BOARD, battle.id, FollowUp(battle))


def repost(act: Action, battle: Battle) -> None:
    act.mail.schedule(BOARD, battle.id, FollowUp(battle)).repost = True


def check_channel_is_free(ctx: Context) -> None:
    if local := ctx.first(Battle, open=True, channel_id=ctx.caller.channel_id):
        raise Refusal(f"“{local.name}” is still going in this channel. End it with /battle end, or use a thread.")


def ensure_channel(act: Action, battle: Battle) -> None:
    """Give this channel to a battle that has none, as after an import, or refuse if it does not suit."""
    if battle.channel_id:
        return
    players = visibility.players_of_audience(act, battle.audience)
    if act.room.kind == "gms":
        suits = False
    elif players is None:
        suits = act.room.is_table
    else:
        suits = visibility.among(act.room.present, players)
    if not suits:
        where = "at the table" if players is None else "in a private place that only its players can read"
        raise Refusal(f"“{battle.name}” has no channel yet. Go on with it {where}.")
    check_channel_is_free(act)
    battle.channel_id = act.caller.channel_id


def take_up(act: Action, battle_id: int) -> None:
    """Go on with a battle that has no channel, and post its board here."""
    act.need_gm("take a battle up")
    battle = battlefield.need(act, battle_id)
    ensure_channel(act, battle)
    repost(act, battle)
    act.advise(f"The board of “{battle.name}” is on its way.")


def placed(battle: Battle, army: Army) -> tuple[Unit, ...]:
    """Give an army's units as they would stand once its sealed marches were made."""
    marches = army.plan.marches if army.plan else ()
    allies = [unit for unit in battle.units if unit.side == army.side]
    after_marching = deployed(allies, RoundOrders(marches=marches), battle.round)
    return tuple(unit for unit in after_marching if unit.commander == army.id)


def _heroes(ctx: Context, battle: Battle) -> Iterator[ReadyHero]:
    """List the heroes whom the caller runs, and who can still act this round."""
    if not ctx.features.heroes:
        return
    for post in battlefield.ready(ctx, battle):
        if ctx.runs(post.hero):
            fled = (it.position for it in battle.units if it.fled and it.side == post.side)
            broken = [wing for wing in dict.fromkeys(fled) if wing != "reserve"]
            yield ReadyHero(post.hero.id, post.hero.name, post.hero.power > 0, list(wings.to_lead(ctx, post)), broken)


def _deeds(ctx: Context, battle: Battle, sides: set[Side]) -> dict[int, str]:
    """Say what each hero on these sides has done this round, by the hero's id."""
    feats = [each for each in battlefield.feats(ctx, battle) if each.side in sides]
    if feats:
        ctx.load_each(Roll, "id", [each.roll_id for each in feats if each.roll_id])
        ctx.load_each(Casting, "id", [each.casting_id for each in feats if each.casting_id])
        ctx.load(Spell)
    deeds = {}
    for feat in feats:
        hero = ctx.get(Character, feat.character_id)
        deeds[hero.id] = f"{hero.name} {heroes.describe(ctx, feat)}."
    return deeds


def details(ctx: Context, battle_id: int) -> BattleDetails:
    """Show the caller's own side in full, and of the enemy what is on the field."""
    battle = battlefield.need(ctx, battle_id)
    everyone = armies.load(ctx, battle)
    public = _board(ctx, battle, everyone)
    sides = {each.side for each in everyone if ctx.is_gm or each.member_id == ctx.member_id}
    if not sides:
        sides = {each.side for each in battlefield.posts(ctx, battle) if ctx.runs(each.hero)}
    to_act = {} if battle.victor else {each.id: each for each in _heroes(ctx, battle)}
    deeds = _deeds(ctx, battle, sides)
    is_on_both_sides = len(sides) > 1 and not ctx.is_gm
    if is_on_both_sides:
        # Either side's allies have sealed orders that the other must not read.
        known = [each for each in everyone if each.member_id == ctx.member_id]
    else:
        known = [each for each in everyone if each.side in sides]
    # The caller's own come first, so that on a phone they are on the first page.
    theirs_first = sorted(known, key=lambda each: each.member_id not in (ctx.member_id, None))
    own = []
    for army in theirs_first:
        may_order = army.can_fight and not battle.victor and (ctx.is_gm or army.member_id == ctx.member_id)
        may_deploy = may_order and any(unit.position == "reserve" for unit in army.units)
        stances = army.plan.stances if army.plan else {}
        units = placed(battle, army)
        character_id = army.commander.character_id or 0
        hero = to_act.get(character_id)
        deed = deeds.get(character_id, "")
        own.append(CommanderView(army.id, army.name, army.side, units, stances, may_order, may_deploy, hero, deed))
    known_ids = {army.id for army in known}
    enemy = [unit for unit in public.units if unit.commander not in known_ids]
    edges = [] if is_on_both_sides else [each for each in battle.edges if each.side in sides]
    return BattleDetails(public, own, enemy, armies.names_of(everyone), edges, ctx.is_gm)


@sources.inbox
def waiting(ctx: Context) -> Iterator[InboxLine]:
    for battle in battlefield.open_battles(ctx):
        ids = (battle.id,)
        where = f"round {battle.round} of “{battle.name}”"
        if ctx.is_gm and battle.channel_id is None:
            yield InboxLine("stray battle", f"“{battle.name}” needs a channel", battle.since, ids)
        if battle.victor:
            if ctx.is_gm:
                yield InboxLine("aftermath", f"The fighting at “{battle.name}” is over", battle.since, (*ids, 0))
            continue
        everyone = armies.load(ctx, battle)
        late = [each for each in everyone if each.undecided and each.member_id]
        for army in late:
            lacks = "has no stance for" if army.can_fight else "has yet to act in"
            yield InboxLine("battle", f"{army.name} {lacks} {where}", battle.since, ids, army.member_id)
        if ctx.is_gm:
            text = (
                f"You can run {where} now, or wait for the players" if late else f"The players have chosen for {where}"
            )
            yield InboxLine("battle", text, battle.since, ids)
        elif not any(each.member_id == ctx.member_id for each in late):
            for hero in _heroes(ctx, battle):
                yield InboxLine("battle", f"{hero.name} can still act in {where}", battle.since, ids, ctx.member_id)
