"""The embedded PostgreSQL, and the processes that `serve` looks after."""
