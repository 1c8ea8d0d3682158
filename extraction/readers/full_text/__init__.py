"""Whole articles: JATS and PDF, and what they share with BioC."""
