import csv
import io

import pytest

from curation.actions.corrections import correct, undo_correction
from curation.actions.gene_tables import load_gene_table, remove_gene_table
from curation.actions.tier_choice import choose_tiers
from curation.actions.votes import reject_relation, undo, vote_on_evidence
from curation.exports.csv import relations_as_csv
from curation.exports.selection import Selection
from curation.models.relations import Evidence, Relation, Status, Verdict
from curation.models.votes import Vote
from extraction.errors import UserError
from extraction.proteins.lexicon import load_lexicon
from extraction.proteins.organisms import YEAST

GRB2, PIK3R1, SOS1 = (load_lexicon().protein(f"HGNC:{n}") for n in (4566, 8979, 11187))
FIRST, SECOND = "SOS1 phosphorylates p150.", "In these cells, SOS1 binds p150."


def shown():
    """Each relation as "A B": (status, sentences)."""
    return {
        " ".join(sorted((one.a.symbol, one.b.symbol))): (one.status, one.sentences)
        for one in Relation.objects.exclude(status=Status.WITHDRAWN)
    }


@pytest.fixture
def fix(user):
    def correct_name(text, name, protein, **options):
        evidence = Evidence.objects.filter(abstract__body=text).latest("id")
        return correct(user, evidence, "a" if evidence.a_name == name else "b", protein, **options)

    return correct_name


def test_a_correction_for_one_abstract_leaves_the_others(imported, fix, user):
    imported(FIRST, SECOND)
    correction = fix(FIRST, "p150", PIK3R1)
    assert shown() == {"PIK3R1 SOS1": ("open", 1), "SOS1 p150": ("open", 1)}
    undo_correction(user, correction)
    assert shown() == {"SOS1 p150": ("open", 2)}


def test_later_imports_obey_and_undo_reaches_them(imported, fix, user):
    imported(FIRST)
    correction = fix(FIRST, "p150", PIK3R1, everywhere=True)
    imported(SECOND)
    assert shown() == {"PIK3R1 SOS1": ("open", 2)}
    undo_correction(user, correction)
    assert shown() == {"SOS1 p150": ("open", 2)}


def test_a_vote_follows_its_sentence_and_can_still_be_undone(imported, fix, user):
    imported(FIRST, SECOND)
    vote_on_evidence(user, Evidence.objects.get(abstract__body=FIRST), Verdict.ACCEPTED)
    fix(FIRST, "p150", PIK3R1)
    assert shown() == {"PIK3R1 SOS1": ("accepted", 1), "SOS1 p150": ("open", 1)}
    (row,) = csv.DictReader(io.StringIO("".join(relations_as_csv(Selection().sentences()))))
    assert {row["protein_a"], row["protein_b"]} == {"PIK3R1", "SOS1"}
    undo(user, Vote.objects.get())
    assert shown()["PIK3R1 SOS1"] == ("open", 1)


def test_sides_and_direction_follow_when_the_order_changes(imported, fix):
    imported(FIRST)
    fix(FIRST, "SOS1", load_lexicon().protein("MGI:98834"))
    fix(FIRST, "p150", GRB2)
    evidence = Evidence.objects.get()
    assert (evidence.relation.a.symbol, evidence.a_name) == ("GRB2", "p150")
    assert evidence.spans[0].of(evidence.abstract.record.text) == "p150"
    assert evidence.side(evidence.agent).name == "SOS1"


@pytest.mark.parametrize("protein", [None, SOS1])
def test_no_protein_or_the_same_one_sets_evidence_aside(imported, fix, user, work, protein):
    imported(FIRST)
    vote_on_evidence(user, Evidence.objects.get(), Verdict.ACCEPTED)
    correction = fix(FIRST, "p150", protein, everywhere=True)
    imported(SECOND)
    choose_tiers(user, [])
    work()
    assert shown() == {}
    assert "".join(relations_as_csv(Selection().sentences())).count("\n") == 1
    undo_correction(user, correction)
    assert shown() == {"SOS1 p150": ("accepted", 2)}


def test_moved_evidence_reopens_a_rejected_relation(imported, fix, user, relation):
    imported(FIRST, "SOS1 binds PIK3R1.")
    target = relation("SOS1", "PIK3R1")
    reject_relation(user, target.id, target.newest)
    correction = fix(FIRST, "p150", PIK3R1)
    assert shown() == {"PIK3R1 SOS1": ("open", 2)}
    undo_correction(user, correction)
    assert shown() == {"PIK3R1 SOS1": ("rejected", 1), "SOS1 p150": ("open", 1)}


def test_everywhere_does_not_give_a_yeast_protein_a_human_identifier(imported, fix):
    imported(FIRST, "In budding yeast, Cdc24 binds p150.")
    fix(FIRST, "p150", PIK3R1, everywhere=True)
    assert shown().keys() == {"PIK3R1 SOS1", "CDC24 p150"}


def test_an_abstracts_own_correction_outranks_one_for_everywhere(imported, fix):
    imported(FIRST, SECOND)
    fix(FIRST, "p150", GRB2)
    fix(SECOND, "p150", PIK3R1, everywhere=True)
    assert shown().keys() == {"GRB2 SOS1", "PIK3R1 SOS1"}


def test_extracting_again_keeps_a_correction(imported, fix, user, work):
    imported(FIRST)
    fix(FIRST, "p150", PIK3R1)
    choose_tiers(user, [])
    work()
    assert shown() == {"PIK3R1 SOS1": ("open", 1)}
    assert Evidence.objects.count() == 1


def test_a_vote_on_proteins_that_have_since_changed_is_refused(imported, fix, user):
    imported(FIRST)
    seen = Evidence.objects.get().relation_id
    fix(FIRST, "p150", PIK3R1)
    with pytest.raises(UserError, match="corrected"):
        vote_on_evidence(user, Evidence.objects.get(), Verdict.ACCEPTED, shown=seen)


def test_a_table_identifies_stored_abstracts_until_it_is_removed(imported, user, work):
    imported("Cdc99p binds Ste20p.")
    load_gene_table(user, io.BytesIO("symbol;uniprot\nCDC99;Q99999".encode("utf-16")), YEAST)
    work()
    assert shown() == {"CDC99 STE20": ("open", 1)}
    remove_gene_table(user, YEAST.taxon)
    work()
    assert shown() == {"Cdc99 STE20": ("open", 1)}


def test_a_fresh_hgnc_table_renames_without_regrouping(imported, user, work):
    imported("GRB2 binds SOS1.")
    vote_on_evidence(user, Evidence.objects.get(), Verdict.ACCEPTED)
    load_gene_table(user, io.BytesIO(b"HGNC ID\tApproved symbol\nHGNC:4566\tGRB2A\n"))
    work()
    imported("In these cells, GRB2A binds SOS1.")
    assert shown() == {"GRB2A SOS1": ("accepted", 2)}
