from typing import NamedTuple

ROOT = -1
# Every protein reaches the parser as this one word, so a parse never depends on a name.
PLACEHOLDER = "PROTEIN0"


class Node(NamedTuple):
    """One word of a dependency tree. `head` indexes the same tree, or is ROOT."""

    word: str
    tag: str  # Penn Treebank
    head: int
    label: str


Tree = list[Node]
