"""Keeps each treasury's total. A transaction adds up a ledger once, and then follows the lines that it writes."""

from collections import Counter

from sqlalchemy import bindparam, event, func, select
from sqlalchemy.orm import Session

from bot.store.models.domains import Domain, LedgerLine
from bot.store.row_cache import CachingSession, WritingSession

_SUMS = (
    select(LedgerLine.domain_id, func.sum(LedgerLine.amount))
    .where(LedgerLine.campaign_id == bindparam("campaign_id"))
    .group_by(LedgerLine.domain_id)
)
_SUM = _SUMS.where(LedgerLine.domain_id == bindparam("domain_id"))


def _known(session: Session) -> dict[tuple[int, int], int]:
    known: dict[tuple[int, int], int] = session.info.setdefault("treasuries", {})
    return known


def sums(session: Session, campaign_id: int) -> Counter[int]:
    """What each domain holds."""
    return Counter({domain: int(held) for domain, held in session.execute(_SUMS, {"campaign_id": campaign_id})})


def load(session: CachingSession, campaign_id: int) -> None:
    domains = [(campaign_id, each.id) for each in session.find(Domain, campaign_id, {})]
    if not _known(session).keys() >= set(domains):
        held = sums(session, campaign_id)
        _known(session).update({key: held[key[1]] for key in domains})


def treasury(session: CachingSession, campaign_id: int, domain_id: int) -> int:
    if session.in_doubt or (campaign_id, domain_id) not in _known(session):
        found = session.execute(_SUM, {"campaign_id": campaign_id, "domain_id": domain_id}).first()
        _known(session)[campaign_id, domain_id] = int(found[1]) if found else 0
    return _known(session)[campaign_id, domain_id]


@event.listens_for(WritingSession, "transient_to_pending")
def _add(session: WritingSession, row: object) -> None:
    if isinstance(row, LedgerLine) and (row.campaign_id, row.domain_id) in _known(session):
        _known(session)[row.campaign_id, row.domain_id] += row.amount


@event.listens_for(WritingSession, "persistent_to_deleted")
def _forget(session: WritingSession, row: object) -> None:
    """Play only ever adds lines. Undo takes them away."""
    if isinstance(row, LedgerLine):
        _known(session).clear()
