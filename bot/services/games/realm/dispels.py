"""Dispelling, which reverses a spell's effects but not its caster's Curse."""

from collections.abc import Iterable, Iterator

from bot.services.games.realm import curses, enchantments, magic
from bot.services.spine.action import Action
from bot.services.spine.concerns import Between, Deed, InScene, Sequel
from bot.services.spine.seat import Ref, Seat
from bot.services.spine.shown import Remark, Shown, Waiting
from bot.services.table import battlefield, roster, rounds
from bot.store.models.characters import Character
from bot.store.models.realm import Casting, Spell
from bot.store.models.rolls import Roll
from bot.store.models.scenes import Scene
from rules import names
from rules.errors import Refusal
from rules.realm import odds
from rules.realm.magic import Cast, check_dice, roll_dispel


class DispelRuling(Shown, kind="dispel ruling"):
    casting_id: int
    spell: str
    target: str


def _across_the_field(seat: Seat, wizard: Character) -> list[Casting]:
    """The enemy's spells in this round of the wizard's battle."""
    post = battlefield.post_of(seat, wizard)
    theirs = [each for each in battlefield.feats(seat, post.battle) if each.side != post.side] if post else []
    return list(filter(None, (seat.peek(Casting, each.casting_id) for each in theirs)))


def _in_reach(seat: Seat, wizard: Character) -> list[Casting]:
    """This round's spells in the wizard's scene, and lasting ones from before. The newest comes first."""
    scene = rounds.of(seat, wizard)
    fresh = seat.all(Casting, scene_id=scene.id, round=scene.round) if scene else []
    found = {*seat.all(Casting, lasts=True), *fresh, *_across_the_field(seat, wizard)}
    live = (each for each in found if each.cast.works and not each.counters and each.dispelled == "no")
    return sorted((each for each in live if seat.sees(each.audience)), key=lambda each: -each.id)


def _label(seat: Seat, casting: Casting) -> str:
    spell, caster = seat.peek(Spell, casting.spell_id), seat.peek(Character, casting.caster_id)
    assert spell
    assert caster
    return f"{spell.name[:45]} by {caster.name[:45]}"


def _by_name(seat: Seat, oldest_first: Iterable[Casting]) -> dict[str, Casting]:
    """Each casting under its label, and under its spell's name alone. Of two that share one, the newer has it."""
    labeled = [(_label(seat, each), each) for each in oldest_first]
    return {label.rpartition(" by ")[0]: each for label, each in labeled} | dict(labeled)


def _choose(seat: Seat, wizard: Character, ref: Ref | None) -> Casting:
    castings, hostile = _in_reach(seat, wizard), _across_the_field(seat, wizard)
    if isinstance(ref, str):
        options = _by_name(seat, reversed(castings))
        return seat.use(
            names.pick("spell to dispel", ref, options, "Only this round's spells and lasting ones can be.")
        )
    for casting in castings:
        caster = seat.peek(Character, casting.caster_id)
        is_an_enemys = casting in hostile or (caster and caster.friendly != wizard.friendly)
        if casting.id == ref or (ref is None and is_an_enemys):
            return seat.use(casting)
    raise Refusal(
        "There is no enemy spell to dispel. A spell can be dispelled until its round ends, or while it lasts."
    )


def chances(seat: Seat, casting_id: int | None, character: Ref | None = None) -> magic.SpellOdds:
    wizard = roster.able(seat, character)
    check_dice(1, wizard.power, wizard.name)
    casting = _choose(seat, wizard, casting_id)
    unseen = seat.get(Character, casting.caster_id).hidden and not seat.is_gm
    value = 0 if unseen else casting.cast.casting_value
    table = [odds.cast(dice, value, dispelling=True) for dice in range(1, wizard.power + 1)]
    return magic.SpellOdds(wizard.name, seat.get(Spell, casting.spell_id).name, value, (), table, casting.id, wizard.id)


def dispel(act: Action, dice: int, character: Ref | None = None, spell: Ref | None = None) -> None:
    act.need_game("realm", "spells")
    wizard = roster.able(act, character)
    check_dice(dice, wizard.power, wizard.name)
    countered, scene = _choose(act, wizard, spell), rounds.of(act, wizard)
    act.about(InScene(scene, naming=[countered]) if scene else Deed([wizard], naming=[countered]))
    post = battlefield.post_of(act, wizard) if countered in _across_the_field(act, wizard) else None
    feat = battlefield.spend(act, post, "dispel") if post else None
    if scene and not post:
        rounds.spend(act, scene, wizard, "spell", in_turn=False)
    roll = roll_dispel(dice, countered.cast.casting_value, act.dice)
    casting = magic.begin(act, wizard, act.get(Spell, countered.spell_id), roll, scene)
    casting.counters = countered.id
    magic.announce(act, casting, magic.keep(act, wizard, casting, feat))
    if roll.works:
        _reverse(act, countered)
        _tell_caster(act, countered, casting)
    curses.strike(act, casting)


def _reverse(act: Action, casting: Casting) -> None:
    if magic.overtaken(act, casting):
        casting.dispelled, casting.lasts = "contested", False
        enchantments.lift(act, casting, healing_too=False)
        act.hint("Its target has fallen or rolled Fortitude since, so the GM decides whether the damage is taken back.")
        act.ask_gms(_ruling(act, casting))
    else:
        casting.dispelled = "yes"
        scene = act.peek(Scene, casting.scene_id)
        magic.lose_effect(act, casting, healing_too=bool(scene and scene.open and scene.round == casting.round))


def _tell_caster(act: Action, spell: Casting, dispel: Casting) -> None:
    """Whoever runs the caster learns that the spell is gone, though not who ended it if that was done in private."""
    caster = act.get(Character, spell.caster_id)
    if caster.member_id is None:
        # A contested dispel has already gone to the GM, for a ruling.
        if not act.is_gm and spell.dispelled != "contested":
            wizard = act.get(Character, dispel.caster_id)
            act.ask_gms(Remark(f"{wizard.name} has dispelled {_label(act, spell)}."))
        return
    hearers = act.hearers()
    if hearers is None or caster.member_id in hearers:
        act.ping(caster.member_id)
    else:
        news = Remark(f"{_label(act, spell)} has been dispelled.")
        act.mail.send([news], Between([caster], "A spell has been dispelled"))


def _ruling(seat: Seat, casting: Casting) -> DispelRuling:
    return DispelRuling(casting.id, seat.get(Spell, casting.spell_id).name, seat.get(Character, casting.target_id).name)


def ruling(seat: Seat, casting_id: int) -> DispelRuling:
    seat.need_gm("rule on a dispel")
    casting = seat.get(Casting, casting_id)
    if casting.dispelled != "contested":
        raise Refusal("That has already been decided.")
    return _ruling(seat, casting)


def rule(act: Action, casting_id: int, take_back: int) -> None:
    asked, casting = ruling(act, casting_id), act.get(Casting, casting_id)
    casting.dispelled = "yes"
    act.about(Sequel(casting, [act.get(Character, casting.caster_id)]))
    if take_back:
        magic.lose_effect(act, casting)
    else:
        act.tell(f"{asked.spell} is dispelled, but its damage to {asked.target} stands.")


def end(act: Action, spell: str) -> None:
    """A lasting spell runs its course."""
    act.need_gm("end a lasting spell")
    casting = act.use(names.pick("lasting spell", spell, _by_name(act, act.all(Casting, lasts=True))))
    casting.lasts = False
    act.about(Sequel(casting, [act.get(Character, casting.caster_id)]))
    act.tell(f"{act.get(Spell, casting.spell_id).name} comes to an end.")
    enchantments.lift(act, casting, healing_too=False)


def amend(act: Action, stored: Roll) -> None:
    assert isinstance(stored.result, Cast)
    casting = act.get(Casting, stored.subject)
    countered = act.get(Casting, casting.counters)
    first, casting.cast = casting.cast, stored.result
    magic.announce(act, casting, None)
    if casting.cast.works and countered.dispelled == "no":
        _reverse(act, countered)
        _tell_caster(act, countered, casting)
    elif first.works and not casting.cast.works:
        countered.dispelled = "no"
        magic.take_effect(act, countered)
    curses.amend(act, casting, first)


def waiting(seat: Seat) -> Iterator[Waiting]:
    for casting in seat.all(Casting, dispelled="contested") if seat.is_gm else ():
        asked = _ruling(seat, casting)
        yield Waiting(
            "dispel", f"Decide what dispelling {asked.spell} does for {asked.target}", casting.since, (casting.id,)
        )


def _chance(seat: Seat, wizard: Character, casting: Casting) -> Waiting:
    text = f"{wizard.name} can dispel {_label(seat, casting)}"
    return Waiting("enemy spell", text, casting.since, (casting.id, wizard.id), wizard.member_id)


def chances_to_take(seat: Seat) -> Iterator[Waiting]:
    """Enemy spells that one of the caller's wizards can dispel with this round's action."""
    for post in (each for battle in battlefield.going(seat) for each in battlefield.ready(seat, battle)):
        if (wizard := post.hero).power and wizard.member_id == seat.member_id:
            for casting in (each for each in _in_reach(seat, wizard) if each in _across_the_field(seat, wizard)):
                yield _chance(seat, wizard, casting)
    for scene in seat.all(Scene, open=True):
        for wizard in (each for each in magic.ready_wizards(seat, scene) if each.member_id == seat.member_id):
            for casting in _in_reach(seat, wizard):
                if casting.scene_id == scene.id and not seat.get(Character, casting.caster_id).friendly:
                    yield _chance(seat, wizard, casting)


def suggest(seat: Seat, character: str | None = None) -> list[str]:
    return [_label(seat, each) for each in _in_reach(seat, roster.mine(seat, character))]


def suggest_lasting(seat: Seat) -> list[str]:
    return [_label(seat, each) for each in seat.all(Casting, lasts=True)] if seat.is_gm else []


def suggest_dice(seat: Seat, character: str | None = None) -> dict[str, int]:
    shown = chances(seat, None, character)
    return {magic.describe_odds(each, known=bool(shown.casting_value)): each.dice for each in shown.odds}
