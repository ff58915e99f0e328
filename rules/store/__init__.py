"""Campaigns in SQLite or PostgreSQL, through SQLAlchemy."""
