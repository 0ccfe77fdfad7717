"""The forms for an attack, and for the whole of the NPCs' round."""

from bot.services.play import attacks
from bot.services.play.attacks import BANDS, Aiming, Band, NpcRound
from bot.ui.games.registry import WORDINGS
from bot.ui.spine import router
from bot.ui.spine.forms import MAX_CHOICES, MAX_FIELDS, Form, Pick, Tick
from bot.ui.table.roll_parts import MODIFIER

_FIELDS = [f"{what}{place}" for what in ("band", "using") for place in range(BANDS)]

ATTACK = router.action("attack", 2, attacks.attack, needs="using", takes="target goal kind modifier")
ROUND = router.action("npc-round", 2 + BANDS, attacks.fight_round, takes=" ".join([*_FIELDS, "then"]))


def _called(band: Band) -> str:
    name = band.name if len(band.name) <= 22 else band.name[:21] + "…"
    return name if band.size == 1 else f"{name} ×{band.size}"


def _attack_form(shown: Aiming) -> Form:
    band, wording = shown.band, WORDINGS[shown.system]
    about = "No enemy is standing." if not band.likely else "/attack takes any." if band.targets[MAX_CHOICES:] else ""
    fields = [
        Pick("target", "Target", band.targets, band.likely, about, most=band.size, required=bool(band.likely)),
        wording.means("using", "With", band.weapons),
        *wording.attack_fields,
        MODIFIER,
    ]
    return Form(f"{_called(band)}: attack", ATTACK.link(shown.scene_id, band.character_id), fields)


def _round_form(shown: NpcRound) -> Form:
    """Whatever room the form has left goes to those who have more to choose from than a weapon and their fists."""
    with_a_choice = [band for band in shown.bands if len(band.weapons) > 2][: MAX_FIELDS - 1 - len(shown.bands)]
    picks = []
    for place, band in enumerate(shown.bands):
        about = "" if band in with_a_choice else f"{band.weapons[0].value}: {band.weapons[0].about}"
        label = f"{_called(band)}: whom to attack"
        picks.append(Pick(f"band{place}", label, band.targets, band.likely, about, most=band.size, required=False))
        if band in with_a_choice:
            picks.append(WORDINGS[shown.system].means(f"using{place}", f"{_called(band)}: with", band.weapons))
    ids = [*(band.character_id for band in shown.bands), *[0] * BANDS][:BANDS]
    then = Tick("then", f"Then start round {shown.round + 1}", shown.ends_it)
    return Form(f"NPCs: round {shown.round}", ROUND.link(shown.scene_id, shown.round, *ids), [*picks, then])


AIM = router.opener(
    "ask-attack", 2, attacks.aiming, lambda it: _round_form(it) if isinstance(it, NpcRound) else _attack_form(it)
)
AIM_NPCS = router.opener("ask-npc-round", 1, attacks.npc_round, _round_form)
