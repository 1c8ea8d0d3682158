"""Talking to PubMed, through NCBI's E-utilities."""
