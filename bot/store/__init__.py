"""The storage layer: the tables, the journal, database connections, backups and migrations."""
