"""The Postgres log and its migrations."""
