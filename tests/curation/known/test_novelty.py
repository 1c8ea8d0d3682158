import io

import pytest
from django.core.management import call_command
from django.template.loader import render_to_string

from curation.jobs.known_files import load_known_file
from curation.models.known import KnownFile
from curation.models.proteins import Protein
from curation.models.relations import Relation
from curation.queries.known import NOVELTY
from tests.curation.known.test_known import BIOGRID, mitab
from tests.curation.queries.test_filters import pairs


def test_a_pair_is_new_only_if_a_file_could_have_had_it(imported, relation, user):
    imported(
        "GRB2 binds SOS1. MDM2 binds TP53. Ras activates RAF1. STAT3 forms a homodimer.",
        "In mice, Mdm2 binds p53.",
        "BCL2 binds BAX. ATM phosphorylates CHEK2.",
    )
    Protein.objects.filter(symbol="BAX").update(key="name:bax")
    Protein.objects.filter(symbol="ATM").update(key="UniProt:Q9ZZZ9", name="")
    assert (pairs("known=new"), pairs("known=unchecked")) == (set(), pairs(""))

    content = mitab("uniprotkb:P62993", "uniprotkb:Q07889").encode()
    load_known_file(user, "human", io.BytesIO(content))
    unchecked = {"RAF1-RAS", "STAT3-STAT3", "Mdm2-Trp53", "BAX-BCL2", "ATM-CHEK2"}
    expected = {"known": {"GRB2-SOS1"}, "new": {"MDM2-TP53"}, "unchecked": unchecked}
    assert {one: pairs(f"known={one}") for one in expected} == expected
    for one in Relation.objects.annotate(novelty=NOVELTY):
        assert "-".join(sorted([one.a.symbol, one.b.symbol])) in expected[one.novelty]
    badge = render_to_string("known/badge.html", {"relation": relation("Mdm2", "Trp53")})
    assert ">Not checked</a>" in badge

    load_known_file(user, "with a homodimer", io.BytesIO(BIOGRID.encode()))
    assert pairs("known=new") == {"MDM2-TP53", "STAT3-STAT3"}


@pytest.mark.django_db(transaction=True)
def test_files_that_were_loaded_earlier_tell_their_organisms(user):
    loaded = load_known_file(user, "old", io.BytesIO(BIOGRID.encode())).kinds
    call_command("migrate", "curation", "0021", verbosity=0)
    call_command("migrate", verbosity=0)
    assert KnownFile.objects.get().kinds == loaded == ["10090 10090", "9606 9606", "9606 itself"]
