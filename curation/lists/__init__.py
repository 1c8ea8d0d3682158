"""Reads a pasted list of genes."""
