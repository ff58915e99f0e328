"""Connections, tables and migrations, on SQLite or PostgreSQL."""
