"""A campaign in mid-play, with a marked secret in every place that can hold one.

A mark is in mixed case and is only ever typed back in capitals, so the bot's echo of a name is not taken for a leak.
"""

import re
from dataclasses import dataclass

from bot.demo.table import SimulatedUser
from bot.services.notices.outbox import FIRST_RETRY, MAX_ATTEMPTS
from tests.play.scenery import confirm, entry_of, from_more, new_thread, private_channel

GM, OWNER, RIVAL, OUTSIDER, FOREIGNER = EVERYONE = ("gm", "owner", "rival", "outsider", "foreigner")
PC, RIVALS_PC, OFFSTAGE, HIDDEN = "KaraQz", "Orin", "OffstageQz", "Shade"

_SEALED = ["OrderQz", "PastDeedQz", "PastResultQz", "PublishedQz", "MineQz", "UpkeepQz", "ProjectQz", "RollQz"]
_SEALED += ["CallQz", "CheckQz", "WhisperQz", "ChampionQz", "TrystQz", "AsideQz", r"\b86,?421\b", r"\b7,?654,?321\b"]
_GMS = ["OutcomeQz", "DraftQz", "NewsQz", "PeekQz", OFFSTAGE, "KnackQz", "VeiledQz"]
_GMS += ["PrizeQz", "OmenQz", "DebtQz", "RewardQz"]
_SEALED += ["HoldingQz", "GiftQz", "RumorQz"]
_SEALED += ["BribeQz", "TributeQz", "StandingQz"]
_GMS += ["TruthQz", "UnfoundQz", "JottingQz"]
_SEALED += ["FenQz", "LeadQz", "FindingQz", "BogQz", "HamletQz"]
_SEALED += ["MurmurQz", "SecondThoughtQz", "LungeQz", "SlipQz"]
_GMS += ["MusingQz", "BlunderQz"]
_SEALED += [r"\b41,?263\b"]
_SEALED += ["DilemmaQz", "OptionQz", "ReplyQz"]
_GMS += ["SnareQz", "SchemeQz", "SequelQz", "CabalQz", "CannedQz"]
_BY_GAME = {
    "demigod": {r"Might 37\b": {GM}},
    "realm": {mark: {GM} for mark in ("GearQz", "SpellQz", "MishapQz", r"(Skill|WS|vs) 83\b", r"\b7,?919\b")}
    | {mark: {GM, OWNER} for mark in ("OfferedQz", "RuseQz", r"\b2,?853\b")}
    | {"RuneQz": {GM, RIVAL}},
}


def readers(system):
    """Who may know each mark. The outsider runs a second campaign in the guild, and the foreigner one elsewhere."""
    marks = {mark: {GM, OWNER} for mark in _SEALED} | {mark: {GM} for mark in _GMS} | _BY_GAME[system]
    marks |= {"LoanQz": {GM, OWNER, RIVAL}, "LetterQz": {GM, OWNER, RIVAL}, "DiaryQz": {GM, RIVAL}}
    # These were edited out or deleted.
    marks |= {"FirstThoughtQz": set(), "RegretQz": set()}
    marks |= {PC: {GM, OWNER, RIVAL, OUTSIDER}, "SiblingQz": {OUTSIDER}, "AbroadQz": {FOREIGNER}}
    return {re.compile(mark): who for mark, who in marks.items()}


@dataclass
class Stage:
    people: dict[str, SimulatedUser]
    # Who can read each channel.
    audiences: dict[int, set[str]]


async def build(table, system):
    gm, owner, rival, outsider = table.gm, *map(table.seat, (OWNER, RIVAL, OUTSIDER))
    await gm("campaign create", name="Home", system=system)
    study, den = await private_channel(table, "study", gm), await private_channel(table, "den", gm, owner)
    await _sheets(gm, owner, rival, system)
    await gm("campaign private", channel=study)
    await gm("campaign private", channel=den, character=PC)
    await _house_rules(gm)
    await _months(gm, owner, rival)
    await _places(gm)
    await {"demigod": _demigod, "realm": _realm}[system](table, gm, owner, rival)
    await _events_and_plans(gm, owner)
    await _secret_rolls(gm, owner, den)
    await _ordinary_posts(gm, owner, study, den)
    threads = await _the_bots_threads(gm, owner, rival)
    await _rare_buttons(gm, rival)
    await _failed_delivery(gm, den)
    aside = await _private_scene(gm, owner)
    await _attack_by_a_group(gm, system)

    sibling, (_, abroad) = table.guild.create_text_channel("sibling"), table.new_server("Elsewhere")
    founder, foreigner = table.seat("founder", sibling, manager=True), table.seat(FOREIGNER, abroad, manager=True)
    await founder("campaign create", name="Next Door", system=system)
    await founder("campaign gm", user=outsider.actor)
    await outsider.at(sibling)("npc add", name="SiblingQz", stats="agility 3")
    await foreigner("campaign create", name="AbroadQz", system=system)
    await foreigner("character create", name="AbroadQz")

    guild = {GM, OWNER, RIVAL, OUTSIDER}
    audiences = {table.channel.id: guild, sibling.id: guild, study.id: {GM}, den.id: {GM, OWNER}, aside.id: {GM, OWNER}}
    people = dict(zip(EVERYONE, (gm, owner, rival, outsider, foreigner), strict=True))
    return Stage(people, audiences | threads | {abroad.id: {FOREIGNER}})


async def _sheets(gm, owner, rival, system):
    stats = {"demigod": "might 4, wits 3, agility 3", "realm": "WS 45 S 34 T 42"}[system]
    for player, name in ((owner, PC), (rival, RIVALS_PC)):
        await player("character create", name=name, stats=stats)
        await gm("character approve", character=name)
    await owner("character create", name="Understudy")
    await gm.fill(await gm.press("Send back"), note="Once more")
    await owner("character create", name="Hopeful")
    await gm("npc add", name="ChampionQz", stats="agility 3")
    await gm("character give", character="ChampionQz", player=owner.actor)
    for name in (PC, RIVALS_PC, "ChampionQz"):
        await gm("gm note", character=name, text="JottingQz")


# Long enough that its read-back has pages, and short enough for one box.
SONG = " and song" * 7
PAGE = (
    "Event Canned: CannedQz\nYes\n\n"
    "Numbers\nSpies\nFame: public\n\nIncome\nRents: population * tax / 100 + Spies / 50000\n\nActions\n"
    + "".join(
        f'Feast {letter}: treasury -2 for Wine and meat; Fame +1 if Spies > 0; "There is dancing{SONG}"\n'
        for letter in "BCDEFGHIJKLMNOPQRSTUVWYZ"
    )
)


async def _house_rules(gm):
    await confirm(gm, "campaign rules", text=PAGE)
    await gm("gm set", character=PC, stats="Spies 41263, Fame 2")
    await gm("campaign rules", text=f"{PAGE}\nCoin: marks")


async def _months(gm, owner, rival):
    """One turn that has closed, and one that the GM is halfway through resolving."""
    await gm("domain set", character=PC, stats="population 86421, treasury 7654321, resource MineQz 40")
    await gm("domain set", character=RIVALS_PC, stats="population 100")
    await gm("domain staff", character=PC, role="levy", count=5)
    await gm("domain expense", character=PC, name="UpkeepQz", amount=30)
    await gm("project set", character=PC, name="ProjectQz", total=5, cost=10, done="holding RewardQz: income 9")
    await gm("gm apply", effects="holding HoldingQz: income 5", character=PC)
    await gm("domain set", character="ChampionQz", stats="population 10")
    await gm("turn open", deadline="2h")
    # For the reminder, and the prompt to lock.
    await gm.table.env.advance_time(2 * 3600 + 1)
    await owner("domain pay", to="ChampionQz", amount=7, note="BribeQz")
    await owner("domain pay", to="ChampionQz", amount=3, monthly=True, note="TributeQz")
    await owner("domain pay", to=RIVALS_PC, amount=5, note="LoanQz")
    await owner("orders", standing=True, both="StandingQz")
    await owner("orders", both="PastDeedQz")
    await gm.fill(await gm.press("Outcome", await gm("turn resolve")), outcome="PastResultQz", effects="item GiftQz")
    await gm("gm apply", character=PC, turn=1, note="RumorQz")
    await gm("gm apply", effects="treasury -5 for DebtQz", character=PC, turn=2, months=2, note="OmenQz")
    await gm("turn report", character=PC, text="PublishedQz")
    await confirm(gm, "turn close")
    await gm("domain set", character=PC, stats="treasury 7654321")
    await owner("orders", first="OrderQz", second="OrderQz again", champion="ChampionQz")
    await gm.fill(await gm.press("Outcome", await gm("turn resolve")), outcome="OutcomeQz", effects="item PrizeQz")
    queue = await gm("turn resolve")
    await gm.fill(await gm.press("Call a roll", queue), what="Agility", reason="CheckQz")
    await gm("turn report", character=PC, text="DraftQz")
    await gm("turn news", text="NewsQz")
    await rival("say", text="Good evening.")


async def _events_and_plans(gm, owner):
    await gm("gm event", text="DilemmaQz", choices="Stay | OptionQz: item SnareQz", character=PC)
    await owner.fill(await owner.press("Something else", await owner("play")), text="ReplyQz")
    await owner("play")
    await gm("gm event", text="SequelQz", choices="Stay (default)", turn=9)
    await gm("gm plan", text="SchemeQz", character=PC)
    await gm("project set", character=OFFSTAGE, name="CabalQz", total=9, pace=1)
    await gm("gm plan")


async def _places(gm):
    region = ("FenQz (BogQz): {} -> LeadQz", "LeadQz: {} -> UnfoundQz", "UnfoundQz: {}", "HamletQz: {}", "Common: {}")
    text = "\n".join(each.format("TruthQz") for each in region)
    await gm.press("Confirm", await gm.fill(await gm("place paste"), text=text))
    await gm("gm apply", effects=f"{PC}: reveal FenQz: FindingQz; claim HamletQz\n{RIVALS_PC}: reveal Common: Sheep")


async def _secret_rolls(gm, owner, den):
    await owner("roll", what="Agility", secret=True, note="RollQz")
    await gm("roll", what="2d6", secret=True, note="PeekQz")
    await gm("roll", what="Agility", character=OFFSTAGE)
    await gm("gm call", what="Agility", character=PC, reason="CallQz", secret=True)
    await gm("gm call", reason="Keep your footing")
    await owner.at(den)("say", text="WhisperQz [[Agility]]")


async def _ordinary_posts(gm, owner, study, den):
    for channel in (gm.channel, study, den):
        await gm.at(channel)("story")
    inside = owner.at(den)
    await inside.write("MurmurQz")
    await owner.actor.edit(await inside.write("FirstThoughtQz"), "SecondThoughtQz")
    await owner.actor.delete(await inside.write("RegretQz [[2d6]]"))
    await inside.write("LungeQz [[2d6]]")
    await inside.write("[[SlipQz]]")
    await gm.at(study).write("MusingQz [[BlunderQz]]")
    # Its cause is that the PC has no such target, and its form can be opened.
    await owner.write("[[Agility]] [[attack Nobody]]")


async def _the_bots_threads(gm, owner, rival):
    """The rival's own, and one between the two players. Gives who can read each."""
    earlier = {each.id for each in gm.channel.threads}
    await from_more(gm, "Private threads")
    await rival.fill(await from_more(rival, "Write to"), to=PC)
    own, shared = (each for each in gm.channel.threads if each.id not in earlier)
    await rival.at(own).write("DiaryQz [[2d6]]")
    await owner.at(shared).write("LetterQz [[2d6]]")
    return {own.id: {GM, RIVAL}, shared.id: {GM, OWNER, RIVAL}}


async def _rare_buttons(gm, rival):
    """Uploads that wait to be confirmed, and an entry that can be undone and is too long for the log's page."""
    await gm("turn report", character=RIVALS_PC, file=("report.txt", b"A quiet month.\n\n" * 400))
    await gm("domain wages", file=("wages.csv", b"Role,Day wage,Days\nlaborer,2,20\n"))
    await rival("say", text="On and on. " * 100)
    await gm("log", entry=entry_of(await rival("roll", what="1d6")))
    await rival("log")
    await rival("log", search="the")
    await rival("domain pay", to=PC, amount=1, monthly=True)
    await rival("domain show")


async def _failed_delivery(gm, den):
    env = gm.table.env
    env.inject_error("POST", f"/channels/{den.id}/messages", status=403, code=50013, times=None)
    await gm("gm call", what="Agility", character=PC, reason="CallQz again", secret=True)
    # Until the bot gives up, so that no retry falls due in the middle of a sweep.
    await env.advance_time(FIRST_RETRY.total_seconds() * 2**MAX_ATTEMPTS)
    env.backend.faults.clear()


async def _private_scene(gm, owner):
    thread = await new_thread(gm, "aside", private=True, members=[gm, owner])
    await gm("character create", name="Page", player=owner.actor)
    await owner("character switch", character=PC)
    await gm("npc add", name="Spy", stats="agility 3")
    await gm.at(thread)("scene start", name="TrystQz", who="Page, Spy")
    await owner.at(thread)("roll", what="Agility", character="Page", note="AsideQz")
    await gm.at(thread)("roll", what="Agility", character="Spy", note="AsideQz")
    await gm.at(thread)("scene next")
    return thread


async def _attack_by_a_group(gm, system):
    """It makes an entry for each attacker, and the preview of its undo offers to take them all."""
    mill = gm.at(await new_thread(gm, "mill"))
    for name in ("Miller", "Rat"):
        await gm("npc add", name=name, stats="agility 3")
    await mill("scene start", name="The Mill", who="Miller")
    await mill("scene add", character="Rat", count=2)
    await mill("attack", character="Rat", target="Miller", using={"demigod": "Might", "realm": "Unarmed"}[system])
    await mill("undo")


async def _demigod(table, gm, owner, rival):
    await gm("campaign set", setting="fate dice", value="on")
    await owner("ability propose", name="Storm Call", description="Wind and lightning")
    await gm("ability tier", character=PC, name="Storm Call", decision="2")
    await owner("ability buy", ranks="Storm Call 1")
    await owner("ability propose", name="Flight", description="I ride the gale")
    await gm("task set", name="Read the bones", total=80, character=PC, attempts=2)
    await gm("npc add", name=OFFSTAGE, stats="might 3, KnackQz 2")
    await gm("npc add", name=HIDDEN, stats="level 9, might 37, VeiledQz 2", hidden=True)
    await gm("defense", against="melee", using="Might + VeiledQz", character=HIDDEN)
    await gm("gm goal", target=OFFSTAGE, goal="KnackQz lost", kind="curse", threshold=5, victories=1)
    await gm("scene start", name="The Temple", who=f"{PC}, {RIVALS_PC}")
    await gm("scene add", character=HIDDEN)
    table.dice.will_show(2)
    early = await owner("attack", target=HIDDEN, using="Might + Storm Call", goal="Take the crown")
    await gm("attack", character=HIDDEN, target=PC, using="Might + VeiledQz", goal="Crush", kind="lethal")
    await owner("roll", what="Wits")
    await owner.press("Use fate", early)
    await gm("scene next")


async def _realm(table, gm, owner, rival):
    await gm("npc add", name=OFFSTAGE, stats="WS 35, power 2, skill KnackQz 40")
    await gm("npc add", name=HIDDEN, stats="WS 83, wounds 7919, power 3", hidden=True)
    await gm("gm talent", character=HIDDEN, name="VeiledQz", modifier=5, stat="Agility")
    await gm("gm talent", character=PC, name="Lucky", reroll=True)
    await gm("item add", name="GearQz", kind="weapon", character=OFFSTAGE)
    await gm("item add", name="Sword", kind="weapon", quality="good", character=PC)
    for spell in ("SpellQz", "OfferedQz", "Firebolt"):
        await gm("spell add", name=spell, casting_value=5, damage="1", lasting=True)
    for wizard, spell in ((OFFSTAGE, "SpellQz"), (HIDDEN, "Firebolt"), (PC, "Firebolt"), (RIVALS_PC, "Firebolt")):
        await gm("spell grant", character=wizard, spell=spell)
    await gm("spell offer", character=PC, choices="OfferedQz")
    await gm.fill(await gm("spell table"), quadruple="MishapQz")
    for wizard in (PC, RIVALS_PC):
        await gm("gm set", character=wizard, stats="power 2, rune lore 1")
    table.dice.will_show(4, 4, 1)
    await gm("cast", spell="SpellQz", dice=2, character=OFFSTAGE, target=RIVALS_PC)
    await gm("character create", name="Doomed", player=owner.actor)
    await owner("character switch", character=PC)
    await gm("gm set", character="Doomed", stats="wounds 0")
    await gm("scene start", name="The Ford", who=f"{PC}, {RIVALS_PC}, Doomed")
    await gm("scene add", character=HIDDEN)
    await gm("gm damage", character="Doomed", amount=8)
    table.dice.will_show(20, 7)
    early = await owner("attack", target=HIDDEN, using="Sword")
    table.dice.will_show(20, 1)
    await gm("attack", character=HIDDEN, target=PC, using="Unarmed")
    await owner("roll", what="Agility")
    await owner.press("Use fate", early)
    await gm("scene next")
    table.dice.will_show(6, 6, 1)
    await gm("cast", spell="Firebolt", dice=2, character=HIDDEN, target=PC)
    await gm("scene grant", character=HIDDEN)
    await _realm_rulings(table, gm, owner, rival)
    await _battle(gm, owner)


async def _battle(gm, owner):
    """One player against another, a round in, with a reserve that the rival must not learn of."""
    await gm("domain staff", character=PC, role="levy", count=9000)
    await gm("domain staff", character=RIVALS_PC, role="levy", count=5000)
    await gm("battle start", name="The Feud", attackers=PC, defenders=RIVALS_PC)
    deploying = await owner.press("Deploy", await owner.press("Details"))
    await owner.fill(deploying, left="2000 levy", center="2000 levy", right="2147 levy")
    await gm("battle next")
    await gm.fill(await gm.press("Edit", await gm.press("Details")), modifiers="attackers left: RuseQz +10")
    await owner.press("Charge", await owner.press("Details"))


async def _realm_rulings(table, gm, owner, rival):
    """A contested dispel, a choice between two rolls and a rune, each left waiting."""
    await gm("npc add", name="Imp", stats="power 2, wounds 1")
    await gm("spell grant", character="Imp", spell="Firebolt")
    await gm("scene add", character="Imp")
    await gm("npc add", name="Victim", stats="wounds 30")
    await gm("scene add", character="Victim")
    table.dice.will_show(4, 5, 1)
    await gm("cast", spell="Firebolt", dice=2, character="Imp", target="Victim")
    await gm("gm damage", character="Victim", amount=90)
    table.dice.will_show(9, 8)
    await rival("dispel", dice=2, spell="Firebolt by Imp")
    await gm("scene grant", character=PC)
    # The first roll works but brings a Curse, and the second does neither.
    table.dice.will_show(4, 4, 1, 2)
    await owner("cast", spell="Firebolt", dice=2)
    await owner("fate use")

    await gm("item add", name="Axe", kind="weapon", character=RIVALS_PC)
    await gm("rune inscribe", item="Axe", word="RuneQz", character=RIVALS_PC)
    await gm("scene remove", character=RIVALS_PC)
    await gm.press(f"Bring {RIVALS_PC} in anyway", await gm("scene add", character=RIVALS_PC))
    queue = await gm("turn resolve")
    while "Rune succeeds" not in queue.buttons:
        queue = await gm.press("Skip", queue)
