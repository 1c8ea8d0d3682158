"""Dependency parsing, and the collapsed graph that rules read."""
