"""What is stored. Django finds a model through the import of its module here."""

from curation.models import (  # noqa: F401
    gene_lists,
    gene_tables,
    imports,
    known,
    papers,
    proteins,
    relations,
    teams,
    tier_choice,
    tokens,
    votes,
)
