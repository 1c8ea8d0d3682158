"""What is stored. Django finds a model through the import of its module here."""

from curation.models import imports, known, papers, proteins, relations, teams, tiers, tokens, votes  # noqa: F401
