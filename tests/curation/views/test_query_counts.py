"""The review screen and a vote ask the database as often, however much it holds."""

from itertools import combinations

from django.db import connection
from django.test.utils import CaptureQueriesContext

from curation.models.relations import Evidence

SYMBOLS = ["MDM2", "TP53", "JAK2", "STAT3", "BCL2", "CDK4", "SMAD2", "BRCA1", "EGFR", "AKT1"]


def test_more_data_takes_no_more_queries_to_review_and_vote(signed_in, imported):
    def count(request, *arguments):
        with CaptureQueriesContext(connection) as queries:
            assert request(*arguments, follow=True).status_code == 200
        return len(queries)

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
