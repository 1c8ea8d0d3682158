"""Tiers that learn from labelled pairs."""
