"""Alembic migrations. The bot runs them as it starts."""
