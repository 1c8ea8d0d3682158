"""The JSON API. docs/api.md introduces it."""
