import shutil

import pytest
import stanza
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.bundled import BUNDLED
from extraction.corpora.treebank import read_treebank, with_placeholders
from extraction.errors import UserError
from extraction.syntax.parser import Parser
from extraction.syntax.tree import PLACEHOLDER, ROOT
from extraction.training.measuring import agreement, attachment_scores

FILES = ("tagger.pt", "parser.pt", "pretrain.pt")


@pytest.fixture(scope="module")
def craft(shared):
    return read_treebank(shared / "data/treebank/craft-dev.conllu.xz")[::6]


def test_the_models_fit_in_20_mb():
    assert sum((BUNDLED / name).stat().st_size for name in FILES) <= 20_000_000


def test_accuracy_holds_with_and_without_placeholders(parser, craft):
    assert attachment_scores(parser, craft)["LAS"] > 86
    assert attachment_scores(parser, map(with_placeholders, craft))["LAS"] > 86


def test_the_fast_path_gives_the_trees_of_stanzas_pipeline(parser, craft):
    assert agreement(parser, craft[:150]) > 0.995


@settings(max_examples=40)
@given(st.lists(st.sampled_from([PLACEHOLDER, "binds", "(", "of", "and", "水"]), min_size=1))
def test_any_words_give_one_tree(parser, words):
    (tree,) = parser.parse([words])
    assert [node.word for node in tree] == words
    reached = [index for index, node in enumerate(tree) if node.head == ROOT]
    assert len(reached) == 1
    for head in reached:
        reached += [index for index, node in enumerate(tree) if node.head == head]
    assert len(reached) == len(words)


def test_models_can_come_from_a_folder(parser, tmp_path):
    for name in FILES:
        shutil.copy(BUNDLED / name, tmp_path)
    words = [[PLACEHOLDER, "binds", PLACEHOLDER]]
    assert Parser(str(tmp_path)).parse(words) == parser.parse(words)


def test_a_wrong_or_damaged_folder_is_named(tmp_path):
    with pytest.raises(UserError, match="none of these"):
        Parser(str(tmp_path))
    for name in FILES:
        (tmp_path / name).write_text("not a model")
    with pytest.raises(UserError, match="could not be loaded"):
        Parser(str(tmp_path))


def test_a_published_package_is_asked_of_stanza_by_name(monkeypatch):
    def offline(**options):
        raise ConnectionError(f"no route to {options['package']}")

    monkeypatch.setattr(stanza, "Pipeline", offline)
    with pytest.raises(UserError, match="no route to genia"):
        Parser("genia")
