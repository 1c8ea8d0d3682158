import io
import json
import pickle
import zipfile
from math import log, log10

import numpy as np
import pytest
from sklearn.svm import SVC

from extraction.errors import UserError
from extraction.tiers import model_archives
from extraction.tiers.fcg import fcd_model
from extraction.tiers.fcg.couplings import CDF_SETS, CouplingCounter, ranked_cdfs
from extraction.tiers.fcg.described import Block, Described, Labelled
from extraction.tiers.fcg.fcd_model import FcdDesign, FcdModel, fcd_features
from extraction.tiers.fcg.model_files import (
    counts_as_bytes,
    counts_from,
    model_as_bytes,
    model_from,
)
from extraction.tiers.fcg.ngrams import LEXICAL_SETS, Grams
from extraction.tiers.fcg.word_model import DESIGNS, Design, WordModel

GOOD, BAD = ("binds", "grips", "joins", "clasps"), ("precedes", "outlasts", "resembles", "trails")


@pytest.fixture
def unlabelled(pair_of):
    """Only this text shows that "clasps" is like "binds": both come with "tightly"."""
    texts = [f"MAD {verb} MAX tightly" for verb in GOOD] + [f"MAD {v} MAX in time" for v in BAD]
    return [pair_of(text) for text in texts for _ in range(20)]


@pytest.fixture
def train(pair_of):
    texts = [f"MAD {verb} MAX{end}" for verb in GOOD[:3] for end in ("", " tightly")]
    texts += [f"MAD {verb} MAX{end}" for verb in BAD[:3] for end in ("", " in time")]
    pairs = [pair_of(text) for _ in range(8) for text in texts]
    labels = np.tile(np.arange(12) < 6, 8)
    return Labelled(pairs, Described(pairs), labels, [str(n // 12) for n in range(len(pairs))])


@pytest.fixture
def counter(unlabelled, train):
    edfs = Described(unlabelled).features(Block(LEXICAL_SETS)).vocabulary
    return CouplingCounter(edfs, np.sort(ranked_cdfs(train)[0]))


def keys_by_name(pairs):
    grams = Grams(pairs)
    return {name: key for key, name in grams.names(grams.groups(LEXICAL_SETS)).items()}


def test_the_measures(counter, unlabelled):
    counts, keys = counter(unlabelled), keys_by_name(unlabelled)
    edf = counts.edfs.tolist().index(keys["1_From_P1=clasps"])
    tightly, time = (counts.cdfs.tolist().index(keys[f"P2_Right={w}"]) for w in ("tightly", "time"))
    assert counts.degrees("fcd")[edf, tightly] == pytest.approx(log10(21) / (log10(21) * log10(81)))
    assert counts.degrees("pmi")[edf, tightly] == pytest.approx(log(21 / (20 * 80 / 160 + 1)))
    assert counts.degrees("fcd")[edf, time] == 0


def test_chi_square(train):
    keys, values = ranked_cdfs(train)
    named = dict(zip(keys.tolist(), values, strict=True))
    # 24 of the 48 interacting pairs have it, and none of the other 48.
    assert named[keys_by_name(train.pairs)["P2_Right=tightly"]] == pytest.approx(32)
    assert list(values) == sorted(values, reverse=True)
    assert np.isin(keys, train.described.features(Block(CDF_SETS)).vocabulary).all()


def test_shards_add_up_and_survive_storage(counter, unlabelled):
    shards = [unlabelled[:7], [], unlabelled[7:]]
    first, empty, second = (counts_from(counts_as_bytes(counter(one))) for one in shards)
    assert counts_as_bytes(first + empty + second) == counts_as_bytes(counter(unlabelled))
    with pytest.raises(UserError, match="another model"):
        first + first.only(first.cdfs[:3])


@pytest.mark.parametrize("is_linear", [True, False])
def test_unlabelled_text_explains_a_word_that_training_never_saw(
    counter, unlabelled, train, pair_of, is_linear
):
    unseen = Described([pair_of("MYC clasps MAX"), pair_of("MYC trails MAX")])
    assert len(set(WordModel.fit(DESIGNS["lexical"], train).scores(unseen).round(6))) == 1
    design = Design(fcd=FcdDesign(("SP", "CP"), is_linear=is_linear))
    good, bad = WordModel.fit(design, train, counter(unlabelled)).scores(unseen)
    assert good > bad + 0.05


@pytest.mark.parametrize("largest_kernel", [0, 1000])
def test_margins_are_those_of_scikit_learn(counter, unlabelled, train, monkeypatch, largest_kernel):
    monkeypatch.setattr(fcd_model, "_LARGEST_KERNEL", largest_kernel)
    design, counts = FcdDesign(("SP",)), counter(unlabelled)
    model, _ = FcdModel.fit(design, counts, counts.cdfs, train)
    points = model.projection(fcd_features(design, counts, counts.cdfs, train.described))
    theirs = SVC(C=2, gamma=1).fit(points, train.labels).decision_function(points)
    assert model.margins(train.described) == pytest.approx(theirs, abs=0.03)


def test_a_saved_model_scores_the_same(counter, unlabelled, train):
    model = WordModel.fit(DESIGNS["fcg"].without_corpus(), train, counter(unlabelled))
    again = model_from(model_as_bytes(model))
    assert again.scores(Described(unlabelled)) == pytest.approx(model.scores(Described(unlabelled)))


def test_loading_runs_no_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return (tmp_path / "sprung").touch, ()

    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        about = {"format": model_archives.FORMAT, "lexical": {"sets": [], "bias": 0}}
        archive.writestr("about", json.dumps(about))
        with archive.open("vocabulary.npy", "w") as entry:
            np.save(entry, np.array([Trap()]))
    for content in (file.getvalue(), pickle.dumps(Trap()), file.getvalue()[:99], b""):
        with pytest.raises(UserError, match="damaged"):
            model_from(content)
    assert not (tmp_path / "sprung").exists()


def test_another_format_is_refused(train, monkeypatch):
    content = model_as_bytes(WordModel.fit(DESIGNS["lexical"], train))
    monkeypatch.setattr(model_archives, "FORMAT", 2)
    with pytest.raises(UserError, match="has format 1"):
        model_from(content)


def test_interactions_in_one_document_are_too_few(train):
    train.labels[12:] = False
    with pytest.raises(UserError, match="at least two documents"):
        WordModel.fit(DESIGNS["lexical"], train)


def test_inner_folds_share_no_document(train):
    for seen, unseen in train.inner_folds():
        assert {train.documents[n] for n in seen}.isdisjoint(train.documents[n] for n in unseen)
