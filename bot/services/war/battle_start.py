"""Starts a battle, turning the two sides as they were typed into commanders and units."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated

from bot.services.economy import wage_roles
from bot.services.spine.action import Action
from bot.services.spine.boxes import Text, Tick
from bot.services.spine.context import Context, check_limit
from bot.services.spine.requests import Form, Request
from bot.services.spine.rooms import Room
from bot.services.spine.subjects import FollowUp
from bot.services.spine.view_models import ViewModel
from bot.services.table import battlefield, current_turn, roster
from bot.services.table.common_boxes import name_box
from bot.services.war import armies, boards, chances
from bot.services.war.chances import Chances
from bot.store.models.battles import Battle, Commander
from bot.store.models.characters import Character
from bot.store.models.domains import Domain
from rules import names, new_names
from rules.errors import Refusal, within
from rules.war import army_reader
from rules.war.orders import RoundOrders
from rules.war.troops import SIDES, Side, Unit

MAX_BATTLES = 10
MAX_COMMANDERS = 10
MAX_CONTINGENTS = 20


@dataclass(frozen=True)
class _Force:
    """One commander and the troops that they bring, checked but not yet stored."""

    side: Side
    name: str
    character: Character | None
    domain: Domain | None
    units: list[Unit]
    # Their commander is a smith who spends this month on a rune, and so only sends the men.
    at_the_forge: bool


class BattleBegins(ViewModel, kind="battle begins"):
    """The event for a battle's start. It has no numbers, from which the enemy could work out a reserve."""

    is_story = True

    name: str
    attackers: tuple[str, ...]
    defenders: tuple[str, ...]


def role_named(ctx: Context, typed: str) -> str:
    if key := wage_roles.find_role(ctx, typed):
        return key
    raise names.unknown("role", typed, wage_roles.profiles(ctx), "/domain wages lists the roles.")


def check_free(ctx: Context, who: str, domain: Domain, wanted: Counter[str]) -> None:
    """Refuse unless the domain pays these men, and they are not already in a battle."""
    away = battlefield.men_in_battle(ctx, domain)
    for role, men in wanted.items():
        paid = domain.staff.get(role, 0)
        if men > paid - away[role]:
            busy = f", and {away[role]:,} are already in a battle" if away[role] else ""
            raise Refusal(f"{who} cannot bring {men:,} {role}: the payroll has {paid:,}{busy}.")


def _check_is_a_band(ctx: Context, name: str) -> None:
    """Refuse a band's name that has stray words, or is too like a character's.

    A band may be called after an NPC who has neither a domain nor a player, as "Bandits" or "Titan's host" is.
    """
    new_names.read(name, "band", "Write a side like “Bob; Bandits: 120 levy”.", numbered=True, phrase=True)
    landed = {domain.character_id for domain in ctx.all(Domain)}
    others = []
    for character in roster.visible(ctx):
        if character.template_id:
            continue
        is_its_namesake = re.match(rf"{re.escape(names.key(character.name))}(?:'?s)?\b", names.key(name))
        if character.has_a_player or character.id in landed or not is_its_namesake:
            others.append(character.name)
    new_names.check_is_new("character or band", name, others)


def _commander(ctx: Context, muster: army_reader.Muster) -> Character | None:
    """Find the character who is named as a commander, or return None for a band that is on no payroll.

    An unknown name is a band's, unless it looks like a slip that would lose troops or leave them off a payroll.
    """
    known = roster.suggest_known(ctx)
    keys = set(map(names.key, [*known, *roster.retired(ctx)]))
    if names.key(muster.name) in keys:
        return roster.playing(ctx, muster.name)
    if isinstance(muster.name, new_names.Quoted) and muster.troops:
        return None
    allies = [names.key(each) for each in re.split(r",| and | & ", muster.name)]
    if keys.intersection(allies) or re.search(r":.*[0-9]", muster.name):
        raise Refusal(f"“{muster.name}” is more than one commander. Put ; between allies, as in “Bob; Mira: 9 levy”.")
    if muster.troops:
        _check_is_a_band(ctx, muster.name)
        return None
    if re.search(r"[0-9] *[^\W\d]|:", muster.name):
        raise Refusal(f"I cannot read “{muster.name}”. Give a name, a colon and the troops, as in “Bandits: 120 levy”.")
    advice = f"For a band that is on no payroll, write “{muster.name}: 120 levy”."
    raise names.unknown("character", muster.name, known, advice)


def _force(ctx: Context, side: Side, muster: army_reader.Muster) -> _Force:
    character = _commander(ctx, muster)
    name = character.name if character else muster.name
    domain = ctx.first(Domain, character_id=character.id) if character else None
    profiles = wage_roles.profiles(ctx)
    wanted = Counter[str]()
    for typed, men in muster.troops:
        role = role_named(ctx, typed)
        if role not in profiles:
            raise Refusal(f"A {role} has no profile, and so does not fight. Give it one with Edit on /domain wages.")
        wanted[role] += men
    if domain and not muster.alone:
        if not wanted:
            wanted = Counter({role: men for role, men in domain.staff.items() if role in profiles})
        check_free(ctx, name, domain, wanted)
    elif wanted and character and character.is_pc:
        raise Refusal(f"{name} has no domain, and so no troops. Name them alone to bring them as a hero.")
    is_at_the_forge = character is not None and character.id in current_turn.busy_smith_ids(ctx)
    if is_at_the_forge:
        if not (domain and wanted):
            raise Refusal(f"{name} is at work on a rune this month, and has no troops to send. Leave them out.")
        character = None
    post = battlefield.post_of(ctx, character) if character else None
    if post:
        if not wanted:
            raise Refusal(f"{name} is already in “{post.battle.name}”.")
        # They send the men and their orders, and are a hero only where they are.
        if domain:
            character = None
    units = [Unit(side, 0, role, profiles[role], men) for role, men in wanted.items()]
    return _Force(side, str(name), character, domain if wanted else None, units, is_at_the_forge)


def _forces(ctx: Context, attackers: str, defenders: str) -> list[_Force]:
    forces: list[_Force] = []
    ctx.load(Domain)
    for side, typed in zip(SIDES, (attackers, defenders), strict=True):
        musters = army_reader.side(typed)
        within(f"The number of commanders among the {side}", len(musters), 1, MAX_COMMANDERS)
        ours = [_force(ctx, side, each) for each in musters]
        roles = sum(len(force.units) for force in ours)
        if not roles:
            raise Refusal(f"The {side} have no troops. Hire some with /domain staff, or write “Bandits: 120 levy”.")
        within(f"The roles among the {side}, counting each commander's,", roles, 1, MAX_CONTINGENTS)
        forces += ours
    times_named = Counter(names.key(force.name) for force in forces)
    for force in forces:
        if times_named[names.key(force.name)] > 1:
            raise Refusal(f"{force.name} is named twice. Put all of a commander's troops together, on one side.")
    return forces


def _units(forces: list[_Force], commander_ids: Iterable[int]) -> tuple[Unit, ...]:
    """Gather all the forces' units, each marked with its commander's id."""
    units = []
    for commander_id, force in zip(commander_ids, forces, strict=True):
        units += [replace(unit, commander=commander_id) for unit in force.units]
    return tuple(units)


def _check_place(ctx: Context) -> None:
    """Refuse a battle that could not be started here, whatever its sides."""
    ctx.need_gm("start a battle")
    if Room(ctx).kind == "gms":
        raise Refusal("Players cannot see the GM channel. Start the battle where it will be played.")


def _side_box(label: str, example: str, about: str) -> Text:
    return Text(label, example=example, about=about, required=True, check=army_reader.side)


class StartBattle(Request, route="start-battle", opener="ask-battle"):
    """Starts a battle in this channel, or only estimates its chances."""

    name: Annotated[str, name_box("Name", "The Siege of Oakford")] = ""
    attackers: Annotated[
        str, _side_box("Attackers", "Bob; Mira: 30 archer", "A name alone brings all their troops.")
    ] = ""
    defenders: Annotated[
        str, _side_box("Defenders", "Bandits: 120 levy", "Troops that belong to no domain need a name and numbers.")
    ] = ""
    preview: Annotated[bool, Tick("Only estimate the chances, in private")] = False

    def form(self, ctx: Context) -> Form:
        _check_place(ctx)
        return Form(self, "Start a battle")

    def estimate(self, ctx: Context) -> Chances:
        ctx.need_gm("see a battle's chances")
        forces = _forces(ctx, self.attackers, self.defenders)
        return chances.estimate(_units(forces, range(len(forces))), 1, RoundOrders())

    def carry_out(self, act: Action) -> None:
        if self.preview:
            act.whisper(self.estimate(act.as_a_reader()))
            return
        _check_place(act)
        forces = _forces(act, self.attackers, self.defenders)
        boards.check_channel_is_free(act)
        check_limit(act.all(Battle, open=True), MAX_BATTLES, "battles at once")
        for earlier in act.all(Battle, open=False):
            # Its men and its channel are free only because it has ended.
            act.relies_on(earlier, "open")
        battle = act.add(Battle(name=names.name(self.name), since=act.now))
        ids = []
        for force in forces:
            commander = act.add(Commander(name=force.name, battle_id=battle.id, side=force.side))
            commander.character_id = force.character.id if force.character else None
            if force.domain:
                commander.domain_id = force.domain.id
                for unit in force.units:
                    act.relies_on(force.domain, f"staff.{unit.role}", at_least=unit.men)
            ids.append(commander.id)
        battle.units = _units(forces, ids)
        everyone = armies.load(act, battle)
        for army in everyone:
            leader = battlefield.leader(act, army.commander)
            if leader and leader.member_id not in (army.member_id, act.member_id):
                raise Refusal(f"This place is private, and I do not see that the player of {army.name} can read it.")
            act.ping(army.member_id)
        act.about(FollowUp(battle))
        attacker_names = tuple(army.name for army in everyone if army.side == "attackers")
        defender_names = tuple(army.name for army in everyone if army.side == "defenders")
        act.record(BattleBegins(battle.name, attacker_names, defender_names))
        # Anyone can read the options of a command that is answered in public.
        act.reply_by_post()
        bands = [force.name for force in forces if force.units and not force.domain]
        if bands:
            act.advise(f"On no payroll: {names.listed(bands)}.")
        smiths = [force.name for force in forces if force.at_the_forge]
        if smiths:
            act.advise(f"At work on a rune this month, so their troops go without them: {names.listed(smiths)}.")
        act.whisper(boards.details(act, battle.id))
