"""Scores for labelled corpora and for curators' votes alike."""
