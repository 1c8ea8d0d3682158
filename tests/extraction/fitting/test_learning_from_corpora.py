import io
import json
import lzma
import tarfile

import numpy as np
import pytest

from extraction.corpora.regulatome import NamedPairs, read_regulatome
from extraction.corpora.standoff import read_standoff
from extraction.evaluation.named_pairs import Proposals, as_record
from extraction.fitting.calibration import threshold_for_f1, threshold_for_precision
from extraction.fitting.examples import chances, labelled
from extraction.text.spans import Span
from extraction.tiers import Passage
from extraction.tiers.learned.classes import CLASSES
from extraction.tiers.learned.vocabulary import Vocabulary


def test_a_listed_pair_of_names_labels_the_mentions_that_could_state_it(tmp_path):
    text = "Fas ligand binds Fas, and SRC acts on Fas ligand."
    relations = [{"a": "SRC", "b": "Fas ligand", "types": ["Catalysis_of_phosphorylation"]}]
    line = {"pmid": "1", "text": text, "entities": ["Fas", "Fas ligand", "SRC"]}
    path = tmp_path / "corpus.jsonl.xz"
    path.write_bytes(lzma.compress(json.dumps(line | {"relations": relations}).encode()))
    (document,) = read_regulatome(path)
    assert [one.of(text) for one in document.names] == ["Fas ligand", "Fas", "SRC", "Fas ligand"]
    passage = Passage(text, Span(0, len(text)), dict(enumerate(document.names)))
    (example,), (bag,) = labelled(document, [passage], 0, Vocabulary([]))
    rows = [row for _, row in bag.members]
    assert {CLASSES[one] for one in example.stated[rows].argmax(1)} == {"phosphorylation"}
    assert (example.first_acts[rows].tolist(), example.stated.sum()) == ([0, 1], 2)


def test_one_statement_goes_to_the_likeliest_pair_of_mentions():
    first, second, third = chances(np.array([0.0, -3.0, -3.0]), times=1)
    assert first > 0.8 > 0.1 > second == pytest.approx(third)
    assert chances(np.array([0.0, 0.0]), times=2).min() > 0.9


def test_events_become_links_with_their_claim(tmp_path):
    files = {
        "txt": "JAK2 may phosphorylate STAT3",
        "a1": "T1\tProtein 0 4\tJAK2\nT2\tProtein 23 28\tSTAT3",
        "a2": "T3\tPhosphorylation 9 22\tphosphorylate\n"
        "E1\tPhosphorylation:T3 Theme:T2 Cause:T1\nM1\tSpeculation E1",
    }
    with tarfile.open(tmp_path / "events.tar", "w") as archive:
        for ending, text in files.items():
            member = tarfile.TarInfo(f"task/PMID-7.{ending}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    (document,) = read_standoff(tmp_path / "events.tar", "task", ())
    assert document.pmid == "7"
    assert document.links == [(((0, 4),), ((23, 28),), ("phosphorylation",), "hedged", (9, 22), 1)]


def test_thresholds_follow_from_scores_that_mean_what_they_say():
    random = np.random.default_rng(0)
    scores = random.random(20_000)
    scored = list(zip(scores, random.random(len(scores)) < scores, strict=True))
    assert threshold_for_precision(scored, [], 0.9) == pytest.approx(0.8, abs=0.02)
    assert threshold_for_precision(scored, [(0.7, False)] * 50, 0.9) > 0.8
    assert threshold_for_f1(scored, 10_000) == pytest.approx(0.38, abs=0.06)


def test_raw_text_is_scored_by_the_names_that_mentions_overlap(pipeline):
    text = "Proliferating cell nuclear antigen (PCNA) binds FEN1. GRB2 binds SOS1. TNF induces IL6."
    names = ["Proliferating cell nuclear antigen", "PCNA", "FEN1", "GRB2", "SOS1", "TNF", "IL6"]
    document = NamedPairs("1", text, names, [(names[0], "FEN1"), ("TNF", "IL6")])
    counts = Proposals([document], pipeline.extract([as_record(document)])).counts()
    assert (counts.proposed.right, counts.proposed.wrong, counts.recall) == (1, 1, 0.5)
