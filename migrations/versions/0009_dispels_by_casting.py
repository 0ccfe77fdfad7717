"""Find a casting's dispels, without which deleting each casting reads all the others"""

from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_index("ix_castings_campaign_id_counters", "castings", ["campaign_id", "counters"])
