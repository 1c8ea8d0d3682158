"""Stores what the pipeline found, under the relation of the proteins that its names mean."""
