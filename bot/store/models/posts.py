"""Posts written in character."""

from typing import ClassVar

from sqlalchemy.orm import Mapped

from bot.store.models.base import Count, Number, Prose, Row, refers


class Post(Row):
    __tablename__ = "posts"
    __table_args__ = (refers("character_id", "characters"), refers("member_id", "members"))
    noun: ClassVar[str] = "post"

    character_id: Mapped[Count]
    member_id: Mapped[Count]
    audience: Mapped[Number]
    text: Mapped[Prose]
