import json
import lzma

import pytest

from extraction.corpora.unified_xml import Instance
from extraction.errors import UserError
from extraction.evaluation.word_tiers import documents_of
from extraction.processes import in_processes
from extraction.tiers.fcg.counting import unlabelled
from extraction.tiers.fcg.counting.unlabelled import Unlabelled
from extraction.tiers.fcg.couplings import CouplingCounter
from extraction.tiers.fcg.model_files import counts_as_bytes

LONG = "In all of the cell lines that we have examined so far, endogenous MDM2 binds to TP53."
ELEVEN = "We studied AKT1, BAX, BCL2, CDK2, EGFR, GRB2, JAK2, MDM2, MYC, SOS1 and TP53."


@pytest.fixture
def files(tmp_path, monkeypatch):
    """Four shards, with 1, 3, 1 and 2 pairs."""
    monkeypatch.setattr(unlabelled, "CHARACTERS_PER_SHARD", 1)
    abstracts = [
        {"pmid": "1001", "title": "GRB2 binds SOS1.", "abstract": ELEVEN},
        {"abstract": "BCL2 binds BAX and BAK1."},
        {"abstract": "JAK2 phosphorylates STAT3."},
    ]
    (tmp_path / "a.jsonl").write_text("\n".join([*map(json.dumps, abstracts), "{broken"]))
    article = {"pmid": None, "paragraphs": ["Results on CDK2 and CCNE1", LONG]}
    (tmp_path / "b.xz").write_bytes(lzma.compress(json.dumps(article).encode()))
    return [tmp_path / "a.jsonl", tmp_path / "b.xz"]


@pytest.fixture
def text(files, tmp_path):
    return Unlabelled.from_files(files, tmp_path / "shards", jobs=1)


@pytest.fixture
def counter(text):
    return CouplingCounter(text.commonest(["SP-Lex"], 50), text.commonest(["GA-BOW"], 10))


def test_abstracts_and_articles_are_counted_once(text, files, counter, tmp_path, monkeypatch):
    assert text.count(counter).examples == 7
    monkeypatch.delattr(unlabelled, "tag")
    assert Unlabelled.from_files(files * 2, tmp_path / "shards", jobs=1) == text


def test_test_documents_are_dropped_by_pmid_and_by_sentence(text, counter):
    pair = next(p for shard in text.shards for p in text.pairs(shard) if p.passage.text == LONG)
    corpus = [Instance(pair, "1001", ("e0", "e1"), frozenset(), is_interaction=True)]
    assert text.without(documents_of(corpus)).count(counter).examples == 4


def test_an_interrupted_count_resumes(text, counter, monkeypatch):
    whole, count, seen = text.count(counter), Unlabelled._count, []

    def interrupted(self, counter, shard):
        seen.append(shard)
        if len(seen) == 3:
            raise KeyboardInterrupt
        return count(self, counter, shard)

    monkeypatch.setattr(unlabelled, "CHECKPOINT_SECONDS", 0)
    monkeypatch.setattr(Unlabelled, "_count", interrupted)
    with pytest.raises(KeyboardInterrupt):
        text.count(counter)
    assert counts_as_bytes(text.count(counter)) == counts_as_bytes(whole)
    assert seen == [*text.shards[:3], *text.shards[2:]]
    assert sorted(text.shards[0].parent.iterdir()) == text.shards


def test_a_bad_file_is_named_before_anything_is_tagged(files, tmp_path):
    (bad := tmp_path / "bad.jsonl").write_text('{"paragraphs": 3}')
    with pytest.raises(UserError, match=r"bad\.jsonl: No record"):
        Unlabelled.from_files([*files, bad], tmp_path / "shards", jobs=1)
    assert not (tmp_path / "shards").exists()


def test_processes_keep_the_order():
    assert list(in_processes(abs, range(0, -9, -1), jobs=2)) == list(range(9))
