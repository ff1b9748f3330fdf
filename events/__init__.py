"""What happened: event types, the hash chain, the archive format and the Postgres log."""
