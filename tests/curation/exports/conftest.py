import pytest

from curation.actions.votes import vote_on_evidence
from curation.models.relations import Evidence, Verdict


@pytest.fixture
def accepted(imported, user):
    """Imports abstracts and accepts every asserted sentence."""

    def run(*records):
        imported(*records)
        for evidence in Evidence.objects.filter(claim="asserted", verdict=""):
            vote_on_evidence(user, evidence, Verdict.ACCEPTED)

    return run
