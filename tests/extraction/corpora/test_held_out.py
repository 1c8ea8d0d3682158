from extraction.corpora.held_out import held_out_documents
from extraction.corpora.mentions import read_pubtator


def test_test_documents_are_known_by_pmid_and_by_text(shared):
    held_out = held_out_documents(shared / "data")
    pmid, text, *_ = next(read_pubtator(shared / "data", "GNormPlus_Test"))
    assert held_out.covers(pmid, "Other words.")
    assert held_out.covers(None, text.upper())
    assert not held_out.covers(
        None, "A long sentence that was written for this test and is in no corpus at all."
    )
