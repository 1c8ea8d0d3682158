"""Stores what imports bring, so that one work is one paper."""
