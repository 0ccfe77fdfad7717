"""The table of posts written in character."""

from typing import ClassVar

from sqlalchemy.orm import Mapped

from bot.store.models.audiences import HasAudience
from bot.store.models.base import Count, PlayerText, refers
from bot.store.models.declared import TableMetadata


class Post(HasAudience):
    """A message that a player or GM posted in a character's voice."""

    __tablename__ = "posts"
    declared = TableMetadata(seen_by="player", on_sheet=False, owner="member_id", notice="post")
    __table_args__ = (refers("character_id", "characters"), refers("member_id", "members"))
    noun: ClassVar[str] = "post"

    character_id: Mapped[Count]
    member_id: Mapped[Count]
    text: Mapped[PlayerText]
