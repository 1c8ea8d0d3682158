"""Lays evidence out for templates, which do all the escaping."""
