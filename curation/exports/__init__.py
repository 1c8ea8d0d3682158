"""Streaming writers of accepted interactions."""
