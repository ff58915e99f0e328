"""Alembic migrations, run by `rules.store` at start."""
