"""The shell around the rules: live tables, routes, embedded Postgres and the command line."""
