"""The tables. Times are seconds since 1970. Any change here needs a migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    text,
)

metadata = MetaData()

# Buttons carry ids, so an id is never used twice, even after a delete.
battles = Table(
    "battles",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False, index=True),
    Column("channel_id", BigInteger, nullable=False, index=True),
    Column("live", Boolean, nullable=False),
    Column("scenario", Text, nullable=False),
    Column("settings", LargeBinary, nullable=False),
    Column("board_message", BigInteger, nullable=False),
    Column("board_opened", Integer, nullable=False),
    Column("board_since", BigInteger, nullable=False),
    Column("shown", Integer, nullable=False),
    Index("one_live_battle", "channel_id", unique=True, sqlite_where=text("live"), postgresql_where=text("live")),
    sqlite_autoincrement=True,
)

entries = Table(
    "entries",
    metadata,
    Column("battle_id", Integer, ForeignKey("battles.id", ondelete="CASCADE"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("effective", Integer, nullable=False),
    Column("parent", Integer),
    Column("opened", Integer, nullable=False),
    Column("round", Integer, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("user_name", Text, nullable=False),
    Column("created", BigInteger, nullable=False),
    Column("record", LargeBinary, nullable=False),
    Column("position", LargeBinary, nullable=False),
)

# So that a summary can be marked when its round is undone.
summaries = Table(
    "summaries",
    metadata,
    Column("battle_id", Integer, ForeignKey("battles.id", ondelete="CASCADE"), primary_key=True),
    Column("revision", Integer, primary_key=True),
    Column("message_id", BigInteger, nullable=False),
)

grounds = Table(
    "grounds",
    metadata,
    Column("battle_id", Integer, ForeignKey("battles.id", ondelete="CASCADE"), primary_key=True, autoincrement=False),
    Column("picture", LargeBinary, nullable=False),
)

drafts = Table(
    "drafts",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("user_id", BigInteger, nullable=False),
    Column("updated", BigInteger, nullable=False),
    Column("draft", LargeBinary, nullable=False),
    Index("drafts_by_owner", "guild_id", "user_id"),
    sqlite_autoincrement=True,
)

departures = Table(
    "departures",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("noticed", BigInteger, nullable=False),
)
