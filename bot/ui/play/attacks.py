"""The form for one attack, and the form for all the NPCs' attacks in a round."""

from bot.services.play import attacks
from bot.services.play.attacks import BANDS, AttackDraft, AttackGroup, NpcAttacksDraft
from bot.ui.games.registry import WORDINGS
from bot.ui.spine import router
from bot.ui.spine.cards import Link
from bot.ui.spine.forms import MAX_CHOICES, MAX_FIELDS, Field, Form, Pick, Tick
from bot.ui.table.roll_parts import MODIFIER

# The longest name that leaves room for the rest of a form's title or label.
_LONGEST_NAME = 22
# A weapon and fists. An NPC with no more than these is not asked what it attacks with.
_USUAL_WEAPONS = 2

# The NPCs' form shows only as many of these as fit.
_TARGET_FIELDS = [f"band{place}" for place in range(BANDS)]
_WEAPON_FIELDS = [f"using{place}" for place in range(BANDS)]
_ROUND_FIELDS = [*_TARGET_FIELDS, *_WEAPON_FIELDS, "then"]

ATTACK = router.action("attack", 2, attacks.attack, needs="using", takes="target goal kind modifier")
ROUND = router.action("npc-round", 2 + BANDS, attacks.fight_round, takes=" ".join(_ROUND_FIELDS))


def _band_label(band: AttackGroup) -> str:
    """Name an attacker, or a group with its size: `Goblin ×6`."""
    name = band.name
    if len(name) > _LONGEST_NAME:
        name = name[: _LONGEST_NAME - 1] + "…"
    if band.size == 1:
        return name
    return f"{name} ×{band.size}"


def _attack_form(shown: AttackDraft) -> Form:
    band = shown.band
    wording = WORDINGS[shown.system]
    if not band.likely:
        about = "No enemy is standing."
    elif len(band.targets) > MAX_CHOICES:
        about = "/attack takes any."
    else:
        about = ""
    fields = [
        Pick("target", "Target", band.targets, band.likely, about, most=band.size, required=bool(band.likely)),
        wording.means("using", "With", band.weapons),
        *wording.attack_fields,
        MODIFIER,
    ]
    return Form(f"{_band_label(band)}: attack", ATTACK.link(shown.scene_id, band.character_id), fields)


def _round_link(shown: NpcAttacksDraft) -> Link:
    """Link to the round's route, which always takes `BANDS` attackers. An empty place has the id 0."""
    attacker_ids = [band.character_id for band in shown.bands]
    while len(attacker_ids) < BANDS:
        attacker_ids.append(0)
    return ROUND.link(shown.scene_id, shown.round, *attacker_ids)


def _round_form(shown: NpcAttacksDraft) -> Form:
    """List targets for each NPC, and add a weapon list for each that has several, while the form has room."""
    wording = WORDINGS[shown.system]
    # Each band's targets take a field, and so does the box for the next round.
    spare_fields = MAX_FIELDS - len(shown.bands) - 1
    fields: list[Field | Pick | Tick] = []
    for place, band in enumerate(shown.bands):
        name = _band_label(band)
        asks_for_weapon = spare_fields > 0 and len(band.weapons) > _USUAL_WEAPONS
        about = "" if asks_for_weapon else f"{band.weapons[0].value}: {band.weapons[0].about}"
        label = f"{name}: whom to attack"
        targets = Pick(_TARGET_FIELDS[place], label, band.targets, band.likely, about, most=band.size, required=False)
        fields.append(targets)
        if asks_for_weapon:
            fields.append(wording.means(_WEAPON_FIELDS[place], f"{name}: with", band.weapons))
            spare_fields -= 1
    fields.append(Tick("then", f"Then start round {shown.round + 1}", shown.ends_it))
    return Form(f"NPCs: round {shown.round}", _round_link(shown), fields)


def _attack_or_round_form(shown: AttackDraft | NpcAttacksDraft) -> Form:
    """Build the form behind Attack, which is the NPCs' round for a GM who has no character to act with."""
    if isinstance(shown, NpcAttacksDraft):
        return _round_form(shown)
    return _attack_form(shown)


AIM = router.opener("ask-attack", 2, attacks.draft, _attack_or_round_form)
AIM_NPCS = router.opener("ask-npc-round", 1, attacks.npc_round, _round_form)
