"""Battles, their logs, drafts, and servers that the bot has left."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "battles",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel_id", sa.BigInteger, nullable=False, index=True),
        sa.Column("live", sa.Boolean, nullable=False),
        sa.Column("scenario", sa.Text, nullable=False),
        sa.Column("settings", sa.LargeBinary, nullable=False),
        sa.Column("board_message", sa.BigInteger, nullable=False),
        sa.Column("board_opened", sa.Integer, nullable=False),
        sa.Column("board_since", sa.BigInteger, nullable=False),
        sa.Column("shown", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    live = sa.text("live")
    op.create_index("one_live_battle", "battles", ["channel_id"], unique=True, sqlite_where=live, postgresql_where=live)
    op.create_table(
        "entries",
        sa.Column("battle_id", sa.Integer, sa.ForeignKey("battles.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("revision", sa.Integer, primary_key=True),
        sa.Column("effective", sa.Integer, nullable=False),
        sa.Column("parent", sa.Integer),
        sa.Column("opened", sa.Integer, nullable=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("user_name", sa.Text, nullable=False),
        sa.Column("created", sa.BigInteger, nullable=False),
        sa.Column("record", sa.LargeBinary, nullable=False),
        sa.Column("position", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "drafts",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("user_id", sa.BigInteger, nullable=False),
        sa.Column("updated", sa.BigInteger, nullable=False),
        sa.Column("draft", sa.LargeBinary, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("drafts_by_owner", "drafts", ["guild_id", "user_id"])
    op.create_table(
        "departures",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("noticed", sa.BigInteger, nullable=False),
    )
