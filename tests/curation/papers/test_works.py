"""One work is one paper, whatever copies of it arrive and in whatever order."""

import io
import json
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curation.actions.import_removal import Removal, remove_import
from curation.actions.imports import start_import
from curation.actions.votes import Extras, reject_relation, undo, vote_on_evidence
from curation.models.imports import Import
from curation.models.papers import Abstract, Paper, papers_with
from curation.models.relations import Evidence, Kind, Relation
from curation.models.votes import Vote
from extraction.text.folding import folded

TITLE = "Three partners."
TEXT = "GSK-3β phosphorylates TRIM41. We then asked about others. KEAP1 binds NFE2L2."
FULL = {"pmid": 1, "title": TITLE, "abstract": TEXT}
CUT = {"pmid": 1, "title": TITLE[:-1], "abstract": TEXT[:48].replace("β", "beta") + " …"}


def article(pmid, title, abstract="", version=1, kind="Journal Article", link=None):
    links = (
        link
        and f'<CommentsCorrections RefType="{link[0]}"><PMID>{link[1]}</PMID></CommentsCorrections>'
    )
    return (
        f'<PubmedArticle><MedlineCitation><PMID Version="{version}">{pmid}</PMID><Article>'
        f"<ArticleTitle>{title}</ArticleTitle><Abstract><AbstractText>{abstract}</AbstractText>"
        f"</Abstract><PublicationTypeList><PublicationType>{kind}</PublicationType>"
        f"</PublicationTypeList></Article><CommentsCorrectionsList>{links or ''}"
        "</CommentsCorrectionsList></MedlineCitation></PubmedArticle>"
    )


@pytest.fixture
def upload(work):
    def run(*records):
        is_xml = isinstance(records[0], str) and records[0].startswith("<")
        lines = (json.dumps({"abstract": one} if isinstance(one, str) else one) for one in records)
        content = (
            f"<PubmedArticleSet>{''.join(records)}</PubmedArticleSet>"
            if is_xml
            else "\n".join(lines)
        )
        job = start_import("file", io.BytesIO(content.encode()), None)
        work()
        return Import.objects.get(id=job.id)

    return run


def standing():
    return Abstract.objects.exclude(state="replaced").get()


def active():
    return Evidence.objects.filter(is_active=True).order_by("id")


@pytest.mark.parametrize("order", list(permutations([FULL, CUT, TEXT])))
@pytest.mark.parametrize("at_once", [False, True])
def test_copies_in_any_order_are_one_paper_with_the_full_text(upload, user, order, at_once):
    for batch in [order] if at_once else [[one] for one in order]:
        upload(*batch)
        if not Vote.objects.exists():
            vote_on_evidence(user, active().first(), "accepted")
    assert (Paper.objects.get().pmid, standing().record.text) == (1, f"{TITLE} {TEXT}")
    assert sorted(active().values_list("verdict", "relation__papers")) == [("", 1), ("accepted", 1)]


@pytest.mark.parametrize(
    "copy",
    [
        {"title": "THREE PARTNERS", "abstract": TEXT.replace("-3β", "3 beta")},
        {"abstract": f"{TITLE} {TEXT} © 2020 The Authors. All rights reserved."},
        {"abstract": f"Background: {TEXT} Copyright (c) 2020 Publisher Inc."},
        {"abstract": TEXT.replace("β", "?")},
        {"abstract": TEXT.encode().decode("cp1252")},
        {"abstract": TEXT[:60]},
    ],
)
@pytest.mark.parametrize("is_first", [False, True])
def test_a_copy_is_known_by_its_text(upload, copy, is_first):
    for record in (copy, FULL) if is_first else (FULL, copy):
        upload(record)
    assert (Paper.objects.get().pmid, active().count()) == (1, 2)
    assert folded(TEXT) in folded(standing().body)


@pytest.mark.parametrize(
    "records",
    [
        ({"pmid": 1, "abstract": TEXT}, {"pmid": 2, "abstract": TEXT}),
        ("PKCα binds RACK1.", "PKCβ binds RACK1."),
        (
            {"title": "One.", "abstract": "None available."},
            {"title": "Two.", "abstract": "None available."},
        ),
        (TEXT, TEXT.replace("KEAP1", "CUL3")),
        (
            {"doi": "10.1000/supp", "abstract": TEXT},
            {"doi": "10.1000/supp", "abstract": "Yeast grows fast."},
        ),
    ],
)
def test_different_works_stay_apart(upload, records):
    upload(*records)
    assert Paper.objects.count() == 2


def test_a_doi_joins_two_papers_and_their_votes(upload, user, admin_user, relation):
    upload({"pmid": 1, "abstract": TEXT})
    upload({"doi": "10.1000/a", "abstract": f"A first sentence. {TEXT}"})
    one, other = relation("GSK3B", "TRIM41").evidence.order_by("id")
    vote_on_evidence(
        user, one, "accepted", Extras(kind=Kind(type="binding", agent_start=one.b_start))
    )
    for voter, sentence in zip(
        (user, admin_user), relation("KEAP1", "NFE2L2").evidence.all(), strict=True
    ):
        vote_on_evidence(voter, sentence, "accepted" if voter == user else "rejected")
    assert other.paper != one.paper
    upload({"pmid": 1, "doi": "10.1000/A", "abstract": TEXT})
    kept = active().get(relation=one.relation)
    assert (Paper.objects.get().pmid, kept.verdict, kept.type, kept.agent) == (
        1,
        "accepted",
        "binding",
        "b",
    )
    assert (relation("KEAP1", "NFE2L2").status, active().count()) == ("disputed", 2)
    for vote in Vote.objects.standing():
        undo(vote.user, vote)
    assert set(Relation.objects.values_list("status", "papers")) == {("open", 1)}


def test_a_trivial_revision_is_the_same_sentence(upload, user, relation):
    upload({"pmid": 1, "abstract": TEXT})
    pair = relation("GSK3B", "TRIM41")
    reject_relation(user, pair.id, pair.newest)
    job = upload(article(1, TITLE, TEXT.replace("β", "beta")[:-1]))
    pair.refresh_from_db()
    assert (job.outcomes, pair.status, pair.sentences) == ({"revised": 1}, "rejected", 1)


def test_pubmeds_copy_stands_over_others(upload):
    upload(article(1, TITLE, TEXT))
    job = upload({**FULL, "abstract": "MDM2 binds TP53. " * 9})
    assert (job.records.get().reason, standing().body) == (
        "A better or later copy is stored.",
        TEXT,
    )


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_version_stands(upload, order):
    upload(*[article(1, "", "GRB2 binds SOS1.", 1), article(1, "", "MDM2 binds TP53.", 2)][::order])
    assert standing().body == "MDM2 binds TP53."


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_preprint_and_an_erratum_are_the_journals_paper(upload, signed_in, order):
    records = (
        article(9, "VPS35 binds VPS29.", "A coat.", kind="Preprint", link=("UpdateIn", 2)),
        article(2, "VPS35 binds VPS29 on endosomes.", "A coat.", link=("UpdateOf", 9)),
        article(3, "Correction: VPS35 binds VPS29.", link=("ErratumFor", 2)),
    )
    for number in order:
        upload(records[number])
    assert [(one.paper.pmid, one.abstract.pmid) for one in active()] == [(2, 2)]
    assert Paper.objects.get() == papers_with([9]).get()
    assert signed_in.get("/?q=9").context["relation"].papers == 1


def test_a_retraction_notice_gives_no_evidence(upload):
    notice = article(2, "Retraction: WNK1 phosphorylates OXSR1.", link=("RetractionOf", 1))
    job = upload(notice, article(1, "WNK1 phosphorylates OXSR1.", "Salt was studied."))
    assert (job.outcomes, [one.paper.is_retracted for one in active()]) == (
        {"notice": 1, "imported": 1},
        [True],
    )


def test_removing_an_import_spares_what_has_a_vote_or_another_source(upload, user, relation):
    job = upload("GRB2 binds SOS1.", "MDM2 binds TP53.", "BCL2 binds BAX.", "JAK2 binds STAT3.")
    upload("BCL2 binds BAX.")
    vote_on_evidence(user, relation("GRB2", "SOS1").evidence.get(), "accepted")
    reject_relation(user, relation("JAK2", "STAT3").id, relation("JAK2", "STAT3").newest)
    removal = Removal.of(job)
    assert ([*map(len, removal)], removal.sentences) == ([1, 2, 1], 1)
    assert remove_import(job) == removal
    assert Paper.objects.count() == 3
    assert not Relation.objects.filter(a__symbol__in=("MDM2", "TP53")).exists()
    assert upload("MDM2 binds TP53.", "GRB2 binds SOS1.").outcomes == {"imported": 1, "present": 1}


def test_the_page_asks_before_removing_an_import(upload, signed_in):
    job = upload("GRB2 binds SOS1.", "MDM2 binds TP53. BCL2 binds BAX.")
    upload("GRB2 binds SOS1.")
    url = f"/imports/{job.id}/remove/"
    assert url in signed_in.get(f"/imports/{job.id}/").text
    question = signed_in.get(url).text
    assert "1 paper will go, with 2 sentences of evidence." in question
    assert "1 paper that another import brought too will stay." in question
    assert Paper.objects.count() == 2
    assert "is removed, with 1 paper." in signed_in.post(url, follow=True).text
    assert (Paper.objects.count(), signed_in.get(url).status_code) == (1, 404)


@given(st.text(), st.sampled_from([" ", "-", ".", "\u00a0", "–"]))
def test_folding_is_blind_to_punctuation(text, mark):
    assert folded(f"{mark}a {text} b{mark}") == folded(f"A {text} B")
