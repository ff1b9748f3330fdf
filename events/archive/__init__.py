"""The archive: a log as JSON Lines, and checking one. docs/audit.md gives the format."""
