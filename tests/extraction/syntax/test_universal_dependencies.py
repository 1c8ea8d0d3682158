"""The rules must read Stanza's published packages, which use UD, as they read CRAFT's labels."""

import pytest

from extraction.corpora.treebank import read_treebank, with_placeholders
from extraction.syntax.graph import Arc, Graph
from extraction.syntax.tree import PLACEHOLDER, Node
from extraction.tiers.rules.claims import claim_of
from extraction.tiers.rules.patterns import RULES

# Each word is word/tag/head/label, with heads counted from 1. A, B and C are proteins.
UD2 = [
    ("A/NN/2/nsubj binds/VBZ/0/root B/NN/2/obj", "R1 AB asserted"),
    (
        "A/NN/2/nsubj interacts/VBZ/0/root with/IN/4/case B/NN/2/obl and/CC/6/cc C/NN/4/conj",
        "R1 AB asserted, R1 AC asserted",
    ),
    (
        "A/NN/3/nsubj:pass is/VBZ/3/aux:pass cleaved/VBN/0/root by/IN/5/case B/NN/3/obl:agent",
        "R1 BA asserted",
    ),
    (
        "A/NN/4/nsubj does/VBZ/4/aux not/RB/4/advmod bind/VB/0/root to/IN/6/case B/NN/4/obl",
        "R1 AB negated",
    ),
    (
        "A/NN/2/nsubj failed/VBD/0/root to/TO/4/mark bind/VB/2/xcomp B/NN/4/obj",
        "R1 AB negated",
    ),
    (
        "A/NN/4/nsubj not/RB/3/advmod only/RB/4/advmod binds/VBZ/0/root B/NN/4/obj",
        "R1 AB asserted",
    ),
    (
        "Neither/CC/2/cc:preconj A/NN/5/nsubj nor/CC/4/cc B/NN/2/conj binds/VBZ/0/root C/NN/5/obj",
        "R1 AC negated, R1 BC negated",
    ),
    ("A/NN/3/nsubj may/MD/3/aux bind/VB/0/root B/NN/3/obj", "R1 AB hedged"),
    (
        "A/NN/0/root which/WDT/3/nsubj binds/VBZ/1/acl:relcl B/NN/3/obj",
        "R1 AB asserted",
    ),
    (
        "No/DT/2/det binding/NN/8/nsubj:pass of/IN/4/case A/NN/2/nmod to/IN/6/case B/NN/2/nmod "
        "was/VBD/8/aux:pass seen/VBN/0/root",
        "R2 AB negated",
    ),
    (
        "Binding/NN/8/nsubj:pass of/IN/3/case A/NN/1/nmod to/IN/5/case B/NN/1/nmod "
        "was/VBD/8/aux:pass not/RB/8/advmod seen/VBN/0/root",
        "R2 AB negated",
    ),
    (
        "interaction/NN/0/root between/IN/3/case A/NN/1/nmod and/CC/5/cc B/NN/3/conj",
        "R3 AB asserted",
    ),
    (
        "A/NN/4/nsubj and/CC/3/cc B/NN/1/conj form/VBP/0/root a/DT/6/det complex/NN/4/obj",
        "R4 AB asserted",
    ),
    (
        "A/NN/4/nsubj is/VBZ/4/cop a/DT/4/det receptor/NN/0/root for/IN/6/case B/NN/4/nmod",
        "R6 BA asserted",
    ),
    (
        "A/NN/5/nsubj is/VBZ/5/cop not/RB/5/advmod a/DT/5/det ligand/NN/0/root for/IN/7/case "
        "B/NN/5/nmod",
        "R6 BA negated",
    ),
    (
        "A/NN/3/compound binding/NN/3/compound site/NN/0/root on/IN/5/case B/NN/3/nmod",
        "R8 AB asserted",
    ),
]


def matches(graph):
    for rule in RULES:
        for trigger in range(len(graph.tree)):
            for agent, patient, _ in rule.matches(graph, trigger):
                claim = claim_of(graph, trigger, (*agent.arcs, *patient.arcs))
                yield rule.name, agent.word, patient.word, claim


@pytest.mark.parametrize(("written", "expected"), UD2)
def test_ud2_trees(written, expected):
    rows = [word.split("/") for word in written.split()]
    tree = [
        Node(PLACEHOLDER if word in "ABC" else word, tag, int(head) - 1, label)
        for word, tag, head, label in rows
    ]
    said = {
        f"{rule} {rows[a][0]}{rows[b][0]} {claim}" for rule, a, b, claim in matches(Graph(tree))
    }
    assert ", ".join(sorted(said)) == expected


@pytest.fixture(scope="module")
def genia(shared):
    return read_treebank(shared / "data/treebank/genia-ud1-dev.conllu.xz")


def test_every_genia_preposition_is_folded_into_its_arc(genia):
    checked = 0
    for tree in genia:
        graph = Graph(tree)
        for index, node in enumerate(tree):
            markers = [n for n in tree if n.head == index and n.label == "case" and n.tag != "POS"]
            if node.label == "nmod" and markers:
                label = f"prep_{markers[0].word.lower()}"
                assert Arc(node.head, index, label) in graph.above(index)
                checked += 1
    assert checked > 3000


def test_genia_gold_trees_match_as_the_bundled_parses_do(genia, parser):
    gold = list(map(with_placeholders, genia))
    parsed = parser.parse([[node.word for node in tree] for tree in gold])
    from_gold, from_parser = (
        {
            (n, a, b): claim
            for n, tree in enumerate(trees)
            for _, a, b, claim in matches(Graph(tree))
        }
        for trees in (gold, parsed)
    )
    common = from_gold.keys() & from_parser.keys()
    assert len(common) > 0.7 * max(len(from_gold), len(from_parser)) > 30
    assert sum(from_gold[key] == from_parser[key] for key in common) > 0.95 * len(common)
    assert "negated" in {from_gold[key] for key in common}
