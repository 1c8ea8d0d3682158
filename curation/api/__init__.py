"""The JSON API. docs/admin/api.md introduces it."""
