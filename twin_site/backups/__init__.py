"""The whole database in one file, which opens on SQLite or PostgreSQL, and in any later release."""
