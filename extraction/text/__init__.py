"""Sentences, tokens and spellings, always as offsets into unchanged text."""
