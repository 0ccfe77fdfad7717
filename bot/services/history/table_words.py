"""The labels that a GM sees for each database table and its fields, when changes to them are described.

Whatever is not named here is bookkeeping, and is not shown.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class RowLabels:
    """How to describe changes to one kind of row."""

    # What the row is called, if not by its model's noun.
    noun: str = ""
    # Whether the row is only a fact about a character, who is then the subject.
    is_about_its_owner: bool = False
    # What is said when the row comes or goes, if anything. These may use the row's fields, as in {round}.
    comes: str = "added"
    goes: str = "removed"
    # The fields that are shown from old to new, with their labels. A mapping's label uses its {key}.
    labels: Mapping[str, str] = field(default_factory=dict)
    # The fields that hold a state, with the words for each value.
    states: Mapping[str, Mapping[object, str]] = field(default_factory=dict)
    # The fields that are too long to show, with what is said when one changes.
    summaries: Mapping[str, str] = field(default_factory=dict)


def _flag(no: str, yes: str) -> Mapping[object, str]:
    return {False: no, True: yes}


def _plain(*fields: str) -> dict[str, str]:
    """Fields that the table calls by their own names."""
    return {name: name.replace("_", " ") for name in fields}


UNSAID = RowLabels(comes="", goes="")
_EFFECTS = "the effects change"

# By table. A key such as `moves.grant` is for the rows of one kind.
WORDS: Mapping[str, RowLabels] = {
    "abilities": RowLabels(
        labels=_plain("name", "description", "tier")
        | {"ranks": "rank", "proposed": "proposed wording", "gm_note": "GM's note"},
        states={
            "review": {
                "waiting": "waiting for the GM",
                "changes": "sent back",
                "rejected": "rejected",
                "approved": "approved",
            }
        },
    ),
    "battles": RowLabels(
        labels=_plain("round", "victor"),
        states={"open": _flag("over", "under way")},
        summaries={"spoils": "the spoils change"},
    ),
    "calls": RowLabels(states={"open": _flag("settled", "waiting to be rolled")}),
    "campaigns": RowLabels(labels={"name": "name", "settings": "{key}"}),
    "castings": RowLabels(
        comes="cast",
        goes="never cast",
        states={
            "dispelled": {"no": "not dispelled", "yes": "dispelled", "contested": "dispel waiting for the GM"},
            "lasts": _flag("over", "in force"),
            "cursed": _flag("no Curse to rule on", "Curse waiting for the GM"),
        },
    ),
    "characters": RowLabels(
        labels=_plain("name", "armor")
        | {
            "stats": "{key}",
            "skills": "{key}",
            "numbers": "{key}",
            "defenses": "defense against {key} attacks",
            "member_id": "player",
            "gm_note": "GM's note",
            "fate_ready": "fate",
            "fate_most": "max fate",
            "points": "points earned",
            "npc_level": "level",
            # The preview of an undo puts this one, as a sheet shows it, in the place of the next.
            "wounds": "wounds",
            "wounds_lost": "wounds lost",
            "wounds_granted": "extra wounds",
            "hits_at_zero": "hits taken at 0 wounds",
            "power": "Power",
            "rune_lore": "Rune Lore",
        },
        states={
            "state": {"up": "standing", "down": "down", "dying": "dying", "knocked out": "knocked out", "dead": "dead"},
            "standing": {"draft": "a draft", "waiting": "waiting for approval", "approved": "approved"},
            "frozen": _flag("free to edit", "frozen"),
            "retired": _flag("in play", "retired"),
            "ally": _flag("an enemy", "an ally"),
            "hidden": _flag("numbers shown", "numbers hidden"),
        },
        summaries={"portrait": "the portrait changes"},
    ),
    "commanders": RowLabels(is_about_its_owner=True, comes="joins the {side}", goes="leaves the {side}"),
    "completions": RowLabels(summaries={"effects": _EFFECTS}),
    "domains": RowLabels(
        labels=_plain("population", "prosperity", "tax")
        | {"character_id": "holder", "resources": "{key}", "staff": "{key}"}
    ),
    "expenses": RowLabels(labels=_plain("amount"), states={"once": _flag("monthly", "once")}),
    "feats": RowLabels(
        is_about_its_owner=True,
        comes="acts in round {round} of the battle",
        goes="has the action for round {round} of the battle back",
    ),
    "findings": RowLabels(is_about_its_owner=True, comes="learns of {name}", goes="loses that news of {name}"),
    "gm_plans": RowLabels(labels=_plain("turn") | {"character_id": "about"}, summaries={"text": "its words change"}),
    "goals": RowLabels(
        labels=_plain("name", "kind", "victories", "threshold"), states={"won": _flag("not yet won", "won")}
    ),
    "holdings": RowLabels(labels=_plain("name", "income", "upkeep", "quantity")),
    "house_rules": RowLabels(summaries={"text": "the text changes"}),
    "items": RowLabels(
        labels=_plain("name", "kind", "value", "quality", "quantity") | {"character_id": "owner"},
        states={
            "worn": _flag("carried", "equipped"),
            "ranged": _flag("melee", "ranged"),
            "strong": _flag("flat damage", "adds SB"),
        },
        summaries={"runes": "its runes change"},
    ),
    "ledger": RowLabels(noun="ledger line"),
    "lore": RowLabels(noun="spell", states={"known": _flag("on offer", "known")}),
    "mishaps": RowLabels(noun="line of the Curse table"),
    "moves": RowLabels(
        is_about_its_owner=True, comes="uses an action in round {round}", goes="has an action back for round {round}"
    ),
    "moves.grant": RowLabels(
        is_about_its_owner=True,
        comes="gains an extra action in round {round}",
        goes="loses the extra action in round {round}",
    ),
    "notes": RowLabels(summaries={"text": "the text changes"}),
    "offers": RowLabels(labels={"picks": "spells to pick"}),
    "orders": RowLabels(
        labels=_plain("text", "champion", "outcome"),
        states={"resolved": _flag("in the queue", "resolved"), "failed": _flag("the rune holds", "the rune fails")},
        summaries={"option": "its choice changes", "sealed": _EFFECTS, "effects": "its costs or projects change"},
    ),
    "payments": RowLabels(labels=_plain("amount", "note")),
    "places": RowLabels(
        labels=_plain("name", "terrain", "population")
        | {"truth": "GM's notes", "domain_id": "holder", "resources": "{key}"}
    ),
    "plans": RowLabels(labels={"stances": "stance on the {key}"}, summaries={"marches": "the deployment changes"}),
    "questions": RowLabels(
        labels={"character_id": "for"},
        states={"is_put": _flag("waiting for its turn", "put")},
        summaries={"options": _EFFECTS},
    ),
    "presences": RowLabels(
        is_about_its_owner=True,
        comes="joins the scene",
        goes="leaves the scene",
        states={"defeated": _flag("in the fight", "defeated"), "cursing": _flag("not cursing", "cursing")},
    ),
    "projects": RowLabels(
        labels=_plain("name", "progress", "total", "cost", "pace") | {"character_id": "owner"},
        states={"closed": _flag("under way", "finished"), "paused": _flag("under way", "paused")},
    ),
    "reports": RowLabels(
        labels={"text": "prose"},
        summaries={"figures": "the figures change", "changes": "the figures change", "news": "the news changes"},
    ),
    "roads": RowLabels(noun="link between places"),
    "scenes": RowLabels(
        labels=_plain("name", "round"),
        states={"open": _flag("over", "under way"), "initiative": _flag("in any order", "in order of Agility")},
    ),
    "scheduled": RowLabels(summaries={"effects": _EFFECTS}),
    "spells": RowLabels(
        labels=_plain("name", "casting_value", "effect", "damage") | {"per_die": "damage per die"},
        states={"lasting": _flag("instant", "lasting")},
        summaries={"does": _EFFECTS},
    ),
    "standing_orders": RowLabels(labels=_plain("text", "champion")),
    "tasks": RowLabels(labels=_plain("progress", "total", "attempts")),
    "traits": RowLabels(labels=_plain("stat", "modifier") | {"ends": "ends with", "turns": "turns left"}),
    "turns": RowLabels(
        comes="opened",
        goes="not yet opened",
        labels=_plain("number", "news"),
        states={"state": {"open": "open", "locked": "locked", "closed": "closed"}},
        summaries={"deadline": "the deadline changes"},
    ),
    "wage_charts": RowLabels(
        noun="wage chart", summaries={"wages": "the wages change", "profiles": "the troops' profiles change"}
    ),
}


def words_for(table: str, kind: object = None) -> RowLabels:
    return WORDS.get(f"{table}.{kind}") or WORDS.get(table, UNSAID)
