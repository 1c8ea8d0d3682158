"""Streaming writers. docs/exports.md describes what each writes."""
