from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from curation.models.relations import Evidence
from curation.queries.precompiled import Given, Precompiled, among


def test_each_run_gives_what_the_queryset_would(imported, django_assert_num_queries):
    imported("GRB2 binds SOS1.", "MDM2 binds TP53.")
    first, second = Evidence.objects.order_by("id")
    query = Precompiled(
        Evidence.objects.filter(among("id", "ids"), tier="rules", id__gt=Given("after"))
        .select_related("abstract")
        .order_by("id")
    )
    both = [first.id, second.id]
    assert query.all(ids=both, after=0) == [first, second]
    assert query.first(ids=[], after=0) is None
    with django_assert_num_queries(1):
        (found,) = query.all(ids=both, after=first.id)
        assert (found.graph, found.abstract.body) == (second.graph, "MDM2 binds TP53.")


@pytest.mark.django_db(transaction=True)
def test_another_thread_runs_it_on_its_own_connection(imported):
    imported("GRB2 binds SOS1.")
    query = Precompiled(Evidence.objects.values_list("tier", flat=True))

    def run():
        try:
            return query.all()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        assert query.all() == pool.submit(run).result() == ["rules"]
