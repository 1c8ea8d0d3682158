"""Labelled corpora, and the documents that are kept out of training."""
