"""`Link`, which is what a button's or a form's `custom_id` says. It holds only ids, so nothing expires."""

import re
from dataclasses import dataclass
from typing import Self

_CUSTOM_ID = re.compile(
    r"(?P<kind>[a-z-]+)"
    r"(?:@(?P<page>[0-9]{1,4}))?"
    r":(?P<campaign>[0-9]{1,16})"
    r"(?P<ids>(?::-?[0-9]{1,16})*)"
    r"(?:!(?P<actor>[0-9]{1,16}))?"
    r"(?P<stamp>(?:~[1-8]?[0-9]{1,18})*)"
    r"(?:\((?P<words>.+)\))?"
    # A suffix that only makes the id unique.
    r"(?:#[0-9]+)?"
)


@dataclass(frozen=True)
class Link:
    """The route and row ids that a button or form leads to. It is for the card's own campaign unless it names one."""

    kind: str
    ids: tuple[int, ...] = ()
    campaign_id: int | None = None
    # What was typed, for a route that has no row to find it in.
    words: str = ""
    page: int | None = None
    # The character who was chosen to act.
    actor: int = 0
    # On a form, its mark and the interaction that opened it. On a button that opens one again, the key of its draft.
    stamp: tuple[int, ...] = ()

    def custom_id(self, campaign_id: int) -> str:
        kind = self.kind if self.page is None else f"{self.kind}@{self.page}"
        actor = f"!{self.actor}" if self.actor else ""
        stamp = "".join(f"~{each}" for each in self.stamp)
        words = f"({self.words})" if self.words else ""
        return ":".join(map(str, (kind, self.campaign_id or campaign_id, *self.ids))) + actor + stamp + words

    @classmethod
    def read(cls, custom_id: str) -> Self | None:
        match = _CUSTOM_ID.fullmatch(custom_id)
        if match is None:
            return None
        ids = tuple(map(int, match["ids"].split(":")[1:]))
        stamp = tuple(map(int, match["stamp"].split("~")[1:]))
        page = int(match["page"]) if match["page"] else None
        return cls(
            match["kind"], ids, int(match["campaign"]), match["words"] or "", page, int(match["actor"] or 0), stamp
        )
