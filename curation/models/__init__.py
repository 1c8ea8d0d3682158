"""What is stored. Django finds a model through the import of its module here."""

from curation.models import imports, papers, proteins, relations, tiers, votes  # noqa: F401
