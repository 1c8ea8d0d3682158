import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.syntax.clauses import split_clauses
from extraction.text.spans import Span


def clauses_of(text):
    mentions = dict(enumerate(Span(*name.span()) for name in re.finditer(r"\b[A-D]\b", text)))
    return split_clauses(text, Span(0, len(text)), mentions)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A (a small (20 kDa) protein) binds B [1].", ["P binds P ."]),
        ("A (like its kin C) binds B", ["P ( like its kin P ) binds P"]),
        ("A binds B; C binds D", ["P binds P", "P binds P"]),
        ("A binds B, whereas C does not", ["P binds P", "P does not"]),
        ("RESULTS: the A:B dimer", ["RESULTS", "the P : P dimer"]),
        ("A up-regulates B", ["P upregulates P"]),
    ],
)
def test_preprocessing(text, expected):
    spelt = [" ".join("P" if w.mentions else w.text for w in c.words) for c in clauses_of(text)]
    assert spelt == expected


def test_an_alias_shares_the_word_of_its_name():
    (clause,) = clauses_of("A (B) binds C")
    assert [word.mentions for word in clause.words] == [(0, 1), (), (2,)]


@given(st.text("ab ()[];:,-/", min_size=2, max_size=40), st.data())
def test_every_mention_is_placed_once_and_words_stay_in_order(text, data):
    edges = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True)
    spans = [Span(*sorted(pair)) for pair in data.draw(st.lists(edges, max_size=5))]
    clauses = split_clauses(text, Span(0, len(text)), dict(enumerate(spans)))
    words = [word for clause in clauses for word in clause.words]
    placed = [number for word in words for number in (*word.mentions, *word.inner_mentions)]
    assert sorted(placed) == list(range(len(spans)))
    offsets = [edge for word in words for edge in word.span]
    assert offsets == sorted(offsets)
