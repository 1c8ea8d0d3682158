from math import prod

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from extraction.evaluation.baselines.phrases import Phrase
from extraction.evaluation.baselines.tree_kernel import DECAY, subset_tree_kernel

WORDS = st.builds(
    lambda tag, word: Phrase(tag, (Phrase(word),)), *map(st.sampled_from, ("NV", "ab"))
)
TREES = st.recursive(
    WORDS,
    lambda inner: st.builds(
        Phrase, st.sampled_from("XY"), st.lists(inner, min_size=1, max_size=3).map(tuple)
    ),
    max_leaves=6,
)


def nodes(tree):
    return (
        [tree, *(node for child in tree.children for node in nodes(child))] if tree.children else []
    )


def shared_fragments(one, other):
    """Collins and Duffy's definition, word for word."""
    productions = [(node.label, [child.label for child in node.children]) for node in (one, other)]
    if productions[0] != productions[1] or not one.children:
        return 0
    children = zip(one.children, other.children, strict=True)
    return DECAY * prod(1 + shared_fragments(*pair) for pair in children)


@given(st.lists(TREES, min_size=1, max_size=5))
def test_the_kernel_is_that_of_the_definition(trees):
    expected = [
        [sum(shared_fragments(a, b) for a in nodes(one) for b in nodes(other)) for other in trees]
        for one in trees
    ]
    assert np.allclose(subset_tree_kernel(trees), expected)
