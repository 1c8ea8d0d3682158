"""Rewrites CRAFT, UD 1 and UD 2 trees into one scheme, with prepositions folded into labels."""

from extraction.syntax.tree import ROOT, Node, Tree

_RENAMED = {
    "obj": "dobj",
    "iobj": "dative",
    "nsubj:pass": "nsubjpass",
    "aux:pass": "auxpass",
    "csubj:pass": "csubj",
    "csubjpass": "csubj",
    "acl:relcl": "relcl",
    "compound": "nn",
    "flat": "nn",
    "nmod:poss": "poss",
    "cc:preconj": "preconj",
    "compound:prt": "prt",
    "oprd": "xcomp",
    "mwe": "fixed",
    **dict.fromkeys(("nmod:npmod", "obl:npmod", "nmod:unmarked", "obl:unmarked"), "npadvmod"),
}
_NEGATORS = frozenset({"not", "n't", "never", "no"})
_BE = frozenset({"be", "is", "are", "was", "were", "been", "being"})
_FINITE = ("VBZ", "VBP", "VBD")
_PREPOSITIONS = ("prep", "agent", "dative")


def common_scheme(tree: Tree) -> Tree:
    """The same words, headed by content words as in Stanford's collapsed dependencies."""
    tree = [
        node if (label := _label(node.word, node.label)) == node.label else Node(*node[:3], label)
        for node in tree
    ]
    _relabel_clause_parts(tree)
    _fold_case_markers(tree)
    _lift_prepositional_objects(tree)
    _lift_predicates(tree)
    return tree


def _label(word: str, label: str) -> str:
    if label in ("advmod", "det") and word.lower() in _NEGATORS:
        return "neg"
    return _RENAMED.get(label) or label.partition(":")[0]


def _children(tree: Tree, head: int) -> list[int]:
    return [index for index, node in enumerate(tree) if node.head == head]


def _relabel_clause_parts(tree: Tree) -> None:
    for index, node in enumerate(tree):
        # CRAFT leaves the role of a relative pronoun open.
        if (node.tag, node.label) == ("WDT", "dep") and not _has_subject(tree, node.head):
            labels = {tree[child].label for child in _children(tree, node.head)}
            tree[index] = node._replace(label="nsubjpass" if "auxpass" in labels else "nsubj")
        # In "was shown to bind" the infinitive completes the verb; it gives no purpose.
        elif node.label == "advcl" and 0 <= node.head < index - 1:
            if tree[node.head + 1].tag == "TO" and tree[node.head + 1].head == index:
                tree[index] = node._replace(label="xcomp")
        # In "binds tightly to B", B is what the verb binds to.
        elif node.label == "prep" and 0 <= node.head < index and tree[node.head].label == "advmod":
            if node.word in ("to", "with"):
                tree[index] = node._replace(head=tree[node.head].head)
        # In "A binds B and C binds D", C starts the second clause.
        elif node.label == "conj" and node.tag in _FINITE and not _has_subject(tree, index):
            noun = tree[index - 1]
            if noun.label == "conj" and noun.tag.startswith("NN"):
                tree[index - 1] = noun._replace(head=index, label="nsubj")


def _fold_case_markers(tree: Tree) -> None:
    """UD hangs a preposition on its object, which then is `nmod`, `obl` or a clause."""
    markers: dict[int, str] = {}
    for node in tree:
        before_gerund = node.label == "mark" and node.tag == "IN" and tree[node.head].tag == "VBG"
        if node.head != ROOT and (before_gerund or (node.label == "case" and node.tag != "POS")):
            markers.setdefault(node.head, node.word.lower())
    for index, node in enumerate(tree):
        if index in markers and node.label in ("nmod", "obl", "advcl", "acl"):
            if node.label in ("nmod", "obl") or not _has_subject(tree, index):
                tree[index] = node._replace(label=f"prep_{markers[index]}")
        elif node.label == "nmod" and index < node.head:
            tree[index] = node._replace(label="nn")


def _has_subject(tree: Tree, verb: int) -> bool:
    return any(tree[child].label.startswith("nsubj") for child in _children(tree, verb))


def _lift_prepositional_objects(tree: Tree) -> None:
    """CRAFT makes the preposition the head: `prep` and `pobj` become one `prep_with`."""
    lifted: set[int] = set()
    for index, node in enumerate(tree):
        if node.label not in ("pobj", "pcomp") or node.head == ROOT or node.head in lifted:
            continue
        marker = tree[node.head]
        label = f"prep_{marker.word.lower()}"
        if marker.label == "conj" and marker.head != ROOT:  # "to A and to B"
            label = "conj"
        elif marker.label not in _PREPOSITIONS and not marker.label.startswith("prep_"):
            continue
        _promote(tree, index, label, "case")
        lifted.add(node.head)


def _lift_predicates(tree: Tree) -> None:
    """CRAFT makes "is" the head of "A is a receptor"; the rules want "receptor" there."""
    for index in range(len(tree)):
        node = tree[index]
        if node.label in ("attr", "acomp") and tree[node.head].word.lower() in _BE:
            if any(tree[child].label == "expl" for child in _children(tree, node.head)):
                tree[index] = node._replace(label="nsubj")  # "there is an interaction"
            else:
                _promote(tree, index, tree[node.head].label, "cop")


def _promote(tree: Tree, index: int, label: str, demoted_label: str) -> None:
    """The word takes the place of its head, and that head's other dependents."""
    node, head = tree[index], tree[tree[index].head]
    for child in _children(tree, node.head):
        tree[child] = Node(*tree[child][:2], index, tree[child].label)
    tree[index] = Node(node.word, node.tag, head.head, label)
    tree[node.head] = Node(head.word, head.tag, index, demoted_label)
