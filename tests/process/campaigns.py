"""Campaigns to start from, made through the real commands."""


async def demigod(gm):
    """Gives Kara's player. Kara is a draft, with Storm Call at rank 1."""
    await gm.does("campaign create", name="Olympus", system="demigod")
    return await join_demigod(gm, "Kara")


async def join_demigod(gm, name):
    player = gm.friend(f"{name}'s player")
    await player.does("character create", name=name, stats="might 4, wits 3, agility 3, eminence 2")
    await player.does("ability propose", name="Storm Call", description="I summon wind and lightning")
    await gm.does("ability tier", character=name, name="Storm Call", decision="2")
    await player.does("ability buy", ranks="Storm Call 1")
    return player


async def realm(gm):
    """Gives Bob's player. Bob is a draft, with 14 wounds and 3 fate dice."""
    await gm.does("campaign create", name="The Marches", system="realm")
    return await join_realm(gm, "Bob")


async def join_realm(gm, name):
    player = gm.friend(f"{name}'s player")
    await player.does("character create", name=name, stats="WS 45 BS 35 S 34 T 42 Ag 30")
    return player


async def give_domain(gm, name):
    await gm.does("domain set", character=name, stats="population 500, resources 1000")
    await gm.does("domain staff", character=name, role="levy", count="20")
