"""The base classes and column types that all tables share."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, get_args, get_type_hints

from pydantic import AwareDatetime, Field, TypeAdapter
from sqlalchemy import BigInteger, DateTime, Dialect, ForeignKey, ForeignKeyConstraint, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, Mapped, MappedAsDataclass, Session, mapped_column

from bot.store.models.declared import TableMetadata, Writer

_NO_NUL = r"^[^\x00]*$"
# The bounds are what an import is held to. Play keeps well inside them.
Number = Annotated[int, Field(ge=-(10**15), le=10**15)]
Count = Annotated[int, Field(ge=0, le=10**15)]
Snowflake = Annotated[int, Field(ge=0, lt=2**63)]
Name = Annotated[str, Field(max_length=80, pattern=_NO_NUL)]
_Prose = Annotated[str, Field(max_length=60_000, pattern=_NO_NUL)]
PlayerText = Annotated[_Prose, Writer("player")]
GmText = Annotated[_Prose, Writer("gm")]
BotText = Annotated[_Prose, Writer("bot")]
Moment = Annotated[datetime, AwareDatetime]

LOCAL = {"local": True}
"""Marks a column that ties a campaign to one server, or tracks delivery. It is never undone and never exported."""


class UtcDateTime(TypeDecorator[datetime]):
    """A column type that stores each moment in UTC, since SQLite drops offsets."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        if value is not None and value.tzinfo is None:
            raise ValueError("A stored moment needs a time zone")
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


adapter: Callable[..., TypeAdapter[Any]] = cache(TypeAdapter)
"""Validates and dumps values of one type. Each is built once, since building one is slow."""


class Json(TypeDecorator[Any]):
    """A column type that stores a typed, immutable value as JSON text.

    To change the value, assign a new one, so that the journal sees it.
    """

    impl = Text
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self.shape = shape

    def written(self, value: Any) -> str | None:
        return None if value is None else adapter(self.shape).dump_json(value).decode()

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return self.written(value)

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else adapter(self.shape).validate_json(value)


class Base(MappedAsDataclass, DeclarativeBase, kw_only=True, eq=False, repr=False):
    """The SQLAlchemy base of every table, with default column types and the checks that undo asks of a row."""

    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar[Mapping[Any, Any]] = {
        int: BigInteger,
        str: Text,
        Literal: Text,
        datetime: UtcDateTime,
    }
    journaled: ClassVar[bool] = False

    def claims(self) -> set[str]:
        """The keys that only one row may hold at a time, such as a name. Undo keeps them from being held twice."""
        return set()

    def fits(self, session: Session) -> bool:
        """Whether a row that was set aside, and has just been brought back, could be made as things now stand."""
        return True


class CampaignOwned(Base):
    """A base for rows that belong to one campaign, and are deleted with it."""

    __abstract__ = True
    declared: ClassVar[TableMetadata]

    def __init_subclass__(cls, **options: Any) -> None:
        if "__tablename__" in vars(cls) and "declared" not in vars(cls):
            raise TypeError(f"{cls.__name__} needs a `declared`, from bot/store/models/declared.py")
        super().__init_subclass__(**options)

    campaign_id: Mapped[int] = mapped_column(
        ForeignKey("campaigns.id", deferrable=True, initially="DEFERRED"),
        primary_key=True,
        init=False,
        sort_order=-2,
        info=LOCAL,
    )


class Row(CampaignOwned):
    """A base for a campaign's rows that have an id. They are journaled unless their model says otherwise.

    Ids come from one counter per campaign, so they are never reused, and an import keeps them as they are.
    """

    __abstract__ = True
    journaled: ClassVar[bool] = True
    # Whether it is in an export even though it is not journaled.
    exported: ClassVar[bool] = False
    noun: ClassVar[str] = "entry"
    id: Mapped[Count] = mapped_column(primary_key=True, autoincrement=False, init=False, sort_order=-1)


class Named(Row):
    """A base for rows that have a name."""

    __abstract__ = True
    name: Mapped[Name]


def refers(column: str, table: str) -> ForeignKeyConstraint:
    """A foreign key within the campaign. It is checked at commit, so rows may come and go in any order."""
    return ForeignKeyConstraint(
        ["campaign_id", column], [f"{table}.campaign_id", f"{table}.id"], deferrable=True, initially="DEFERRED"
    )


@cache
def column_types(model: type[Base]) -> dict[str, Any]:
    """The Python type of each column."""
    hints = get_type_hints(model, include_extras=True)
    return {column.key: get_args(hints[column.key])[0] for column in model.__table__.columns}


@cache
def local_columns(model: type[Base]) -> frozenset[str]:
    """The names of the columns that are marked LOCAL."""
    return frozenset(column.key for column in model.__table__.columns if column.info.get("local"))


@cache
def player_text(model: type[Base]) -> dict[str, str]:
    """The columns that hold what players wrote, each with what erasure leaves there."""
    erased = {}
    for name, shape in column_types(model).items():
        for mark in get_args(shape):
            if isinstance(mark, Writer) and mark.who == "player":
                erased[name] = mark.erased
    return erased
