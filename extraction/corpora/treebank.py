"""Reads CoNLL-U treebanks and hides protein-like words as the pipeline will."""

import lzma
import re
from collections.abc import Iterable
from pathlib import Path

from extraction.syntax.tree import PLACEHOLDER, Node, Tree

_SYMBOL = re.compile(r"[A-Za-z].*[A-Z0-9]")


def read_treebank(path: Path) -> list[Tree]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        blocks = file.read().split("\n\n")
    return [tree for block in blocks if (tree := read_tree(block.splitlines()))]


def read_tree(lines: Iterable[str]) -> Tree:
    rows = (line.split("\t") for line in lines)
    return [Node(row[1], row[4], int(row[6]) - 1, row[7]) for row in rows if row[0].isdigit()]


def with_placeholders(tree: Tree) -> Tree:
    """The treebanks do not mark proteins; nouns spelt like symbols stand in for them."""
    return [
        node._replace(word=PLACEHOLDER, tag="NN")
        if node.tag in ("NN", "NNP") and _SYMBOL.match(node.word)
        else node
        for node in tree
    ]
