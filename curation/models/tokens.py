"""Tokens for the JSON API."""
