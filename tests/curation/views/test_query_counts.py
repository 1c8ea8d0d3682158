"""Pages and votes ask the database as often, however much it holds."""

from itertools import combinations

from django.db import connection
from django.test.utils import CaptureQueriesContext

from curation.actions.corrections import correct
from curation.actions.tokens import create_token
from curation.actions.votes import vote_on_evidence
from curation.models.proteins import Protein
from curation.models.relations import Evidence, Verdict

SYMBOLS = ["MDM2", "TP53", "JAK2", "STAT3", "BCL2", "CDK4", "SMAD2", "BRCA1", "EGFR", "AKT1"]


def count(request, *arguments, **options):
    with CaptureQueriesContext(connection) as queries:
        assert request(*arguments, follow=True, **options).status_code == 200
    return len(queries)


def test_more_data_takes_no_more_queries_to_review_and_vote(signed_in, imported):
    def review_and_vote():
        sentence = Evidence.objects.filter(a_name__in=["GRB2", "SOS1"], verdict="").earliest("id")
        return (
            count(signed_in.get, f"/relations/{sentence.relation_id}/"),
            count(signed_in.post, f"/evidence/{sentence.id}/vote/", {"verdict": "rejected"}),
        )

    imported(*(f"GRB2 binds SOS1 in {n} cells." for n in range(6)))
    review_and_vote()  # the first vote has no totals to replace
    few = review_and_vote()
    imported(
        *(f"GRB2 binds SOS1 in {n} cells." for n in range(6, 30)),
        *(f"{a} binds {b}." for a, b in combinations(SYMBOLS, 2)),
    )
    assert review_and_vote() == few


def test_more_rows_take_no_more_queries_to_list(admin_client, admin_user, imported):
    token = {"Authorization": f"Bearer {create_token(admin_user, '')}"}

    def add_and_count(partners):
        for partner in partners:
            imported(f"GRB2 binds {partner}. SOS1 binds {partner}.")
            accepted, corrected = Evidence.objects.filter(verdict="", is_active=True).order_by("id")
            vote_on_evidence(admin_user, accepted, Verdict.ACCEPTED)
            correct(admin_user, corrected, "a" if corrected.a_name == "SOS1" else "b", None)
        urls = (
            *("/?status=accepted", f"/proteins/{Protein.objects.get(symbol='GRB2').id}/"),
            *("/names/", "/imports/", "/evaluation/", "/export/", "/api/relations"),
        )
        return {url: count(admin_client.get, url, headers=token) for url in urls}

    admin_client.get("/api/relations", headers=token)  # a token's first use of the day is stored
    assert add_and_count(SYMBOLS[:2]) == add_and_count(SYMBOLS[2:])
