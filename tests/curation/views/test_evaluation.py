import io
from itertools import combinations

import pytest
from django.core.management import call_command
from lxml import html

from curation.actions.votes import Extras, reject_relation, vote_on_evidence
from curation.models.relations import Evidence, Relation, Verdict
from curation.queries.precision import by_minimum, vote_totals
from curation.review.audit import Sample, relation_sample, sentence_sample
from extraction.corpora.unified_xml import read_corpora, read_sentences
from extraction.counts import Counts
from extraction.errors import UserError

ACCEPTED, REJECTED, UNSURE = Verdict
SYMBOLS = ["GRB2", "SOS1", "MDM2", "TP53", "JAK2", "STAT3", "BCL2"]


def test_the_sample_ends_at_the_first_lot_that_nobody_has_looked_at(imported, user):
    imported(*(f"GRB2 binds {symbol}." for symbol in SYMBOLS[1:6]))
    votes = (ACCEPTED, UNSURE, REJECTED, None, ACCEPTED)
    for place, (sentence, verdict) in enumerate(zip(Evidence.objects.all(), votes, strict=True)):
        Evidence.objects.filter(id=sentence.id).update(audit_order=place / 10)
        Relation.objects.filter(id=sentence.relation_id).update(audit_order=place / 10)
        if verdict:
            vote_on_evidence(user, sentence, verdict)
    expected = Sample(Counts(1, 1), undecided=1)
    assert relation_sample(samples=False) == sentence_sample(samples=False) == expected
    assert by_minimum(vote_totals(samples=False))[1].relations == Counts(2, 1)


def test_audit_items_are_mixed_in_and_the_queue_goes_on_in_order(signed_in, imported, monkeypatch):
    monkeypatch.setattr("curation.review.next_step.ONE_IN", 3)
    imported(*(f"{a} binds {b}." for a, b in combinations(SYMBOLS[:5], 2)))
    page, audited, queued = signed_in.get("/"), [], []
    while buttons := html.fromstring(page.text).xpath("//button[@value='accepted']/@hx-post"):
        if audit := page.context["audit"]:
            audited.append(audit.level)
        else:
            queued.append((-page.context["relation"].rank, page.context["relation"].id))
        page = signed_in.post(buttons[0], {"verdict": "accepted"}, follow=True)
    assert (audited, len(queued), queued) == (["relation", "sentence"], 8, sorted(queued))
    assert "10 of 10 random relations accepted" in signed_in.get("/evaluation/").text


def test_breakdowns_and_the_track_record(signed_in, imported, relation, user):
    imported("GRB2 binds SOS1.", "SOS1 binds GRB2.", "JAK2 phosphorylates STAT3.")
    imported("GRB2 does not bind SOS1.")
    vote_on_evidence(user, relation("JAK2", "STAT3").evidence.get(), REJECTED)
    page = signed_in.get("/").text
    assert "from R1, your team accepted 0 of 1" in page
    assert "Negated elsewhere:</b> “GRB2 does not bind SOS1.”" in page
    vote_on_evidence(user, relation("GRB2", "SOS1").evidence.first(), ACCEPTED)
    totals = vote_totals(samples=False)
    minimums = [precision.relations for precision in by_minimum(totals).values()]
    assert minimums == [Counts(1, 1), Counts(1, 0), Counts(), Counts(), Counts()]
    assert totals["type"]["phosphorylation"].sentences == Counts(0, 1)
    assert totals["tier"]["rules"].sentences == Counts(1, 1)


def test_the_corpus_holds_only_judged_pairs(signed_in, imported, relation, user, tmp_path):
    imported("𝛼 <&> \x0b. GRB2 binds SOS1 and EGFR.", "JAK2 binds STAT3.", "MDM2 binds TP53.")
    imported("BCL2 binds BAX.")
    vote_on_evidence(user, relation("GRB2", "SOS1").evidence.get(), ACCEPTED)
    vote_on_evidence(user, relation("JAK2", "STAT3").evidence.get(), REJECTED)
    misnamed = Extras(reason="wrong protein")
    vote_on_evidence(user, relation("BCL2", "BAX").evidence.get(), REJECTED, misnamed)
    reject_relation(user, relation("MDM2", "TP53").id, relation("MDM2", "TP53").newest)
    corpus = tmp_path / "votes.xml"
    corpus.write_bytes(signed_in.get("/evaluation/votes.xml").getvalue())
    labels = {" ".join(sorted(one.relation)): one.is_interaction for one in read_corpora([corpus])}
    assert labels == {"GRB2 SOS1": True, "JAK2 STAT3": False}
    call_command("evaluate", corpus, system="rules", stdout=(report := io.StringIO()))
    assert "0.500" in report.getvalue()
    with pytest.raises(UserError, match="gold mentions"):
        read_sentences([corpus])


def test_a_count_that_stops_early_says_so(signed_in, imported, relation, user, monkeypatch):
    monkeypatch.setattr("curation.views.evaluation.MOST_COUNTED", 1)
    imported("GRB2 binds SOS1.", "MDM2 binds TP53.", "JAK2 binds STAT3.", "CDK4 binds CCND1.")
    vote_on_evidence(user, relation("GRB2", "SOS1").evidence.get(), ACCEPTED)
    assert "More than 1 are still open" in signed_in.get("/evaluation/").text
