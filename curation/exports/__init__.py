"""Streaming writers. docs/admin/export-formats.md describes what each writes."""
