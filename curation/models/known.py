"""Interactions that are already known, from files of other databases."""
