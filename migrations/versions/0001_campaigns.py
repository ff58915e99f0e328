"""Campaigns, their state, members and journal, and the servers that removed the bot."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _campaign_key() -> sa.Column[int]:
    owner = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    return sa.Column("campaign", sa.Integer, owner, primary_key=True)


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("guild", sa.BigInteger, nullable=False, index=True),
        sa.Column("channel", sa.BigInteger, nullable=False),
        sa.Column("ended", sa.Boolean, nullable=False),
        sa.Column("wake_at", sa.Double),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "one_campaign_a_channel",
        "campaigns",
        ["channel"],
        unique=True,
        sqlite_where=sa.text("NOT ended"),
        postgresql_where=sa.text("NOT ended"),
    )
    op.create_table(
        "state",
        _campaign_key(),
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("data", sa.Text, nullable=False),
    )
    op.create_table(
        "members",
        _campaign_key(),
        sa.Column("member", sa.Integer, primary_key=True),
        sa.Column("user_id", sa.BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "journal",
        _campaign_key(),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("entry", sa.Text, nullable=False),
        sa.Column("previous", sa.Text, nullable=False),
        sa.Column("post", sa.Integer),
        sa.Column("post_channel", sa.BigInteger),
    )
    op.create_index(
        "outbox",
        "journal",
        ["campaign", "post"],
        sqlite_where=sa.text("post IS NOT NULL"),
        postgresql_where=sa.text("post IS NOT NULL"),
    )
    op.create_table(
        "removals",
        sa.Column("guild", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("noticed_at", sa.Double, nullable=False),
    )
    op.create_table(
        "facts",
        sa.Column("name", sa.Text, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
