"""Whether a clause asserts an interaction, denies it, or only entertains it."""

import re
from collections.abc import Iterable, Iterator

from extraction.syntax.graph import SUBJECTS, Arc, Graph
from extraction.tiers import Claim

_DENIALS = re.compile(
    "fail(s|ed|ing|ure)?|unable|inability|incapable|lack(s|ed|ing)?|absen(t|ce)|unlikely"
    "|undetectable|undetected"
)
_NEGATIVE_WORDS = frozenset({"not", "no", "neither", "nor", "none", "never", "n't"})
_NEGATIVE_MODIFIERS = frozenset({"hardly", "barely", "scarcely", "little", "negligible"})
_FOCUS_WORDS = frozenset({"only", "just", "merely", "solely", "simply", "surprisingly"})
# "Binding of A to B was not seen" denies the binding. Other verbs take it for granted, as in
# "the A-B complex does not enter the nucleus" and "X may weaken the binding of A to B".
_SHOWING = re.compile(
    "(observ|detect|find|see|show|demonstrat|identif|occur|exist|form|reveal|confirm|establish"
    "|report|measur|not|exhibit|display|suggest|indicat|induc|allow|permit|support|promot|caus"
    "|trigger|result|verif|obtain|undergo|prov|describ|reproduc|recover)"
    "(e|es|s|n|y|ies|ied|ed|red|ing|able)?|found|saw|evident|apparent|present|be|been|is|was|are|were"
)
_MODALS = frozenset({"may", "might", "could", "would", "should"})
_OPEN_QUESTION = re.compile(r"\?$|(remains?|yet) to be (established|shown|confirmed|demonstrated)")
_REPORTS = ("found", "showed", "demonstrated", "revealed", "confirmed", "observed")
_DOUBTS = re.compile(
    "possibl[ey]|probabl[ey]|potential(ly)?|putative(ly)?|presum(ed|ably|ptive)|perhaps|likely"
    "|hypothetical|predicted|proposed|postulated|candidate|suspected"
)
_CONJECTURES = re.compile(
    "(hypothesi[sz]|speculat|postulat|propos|predict|believ|suspect|assum|presum|expect|suppos)"
    "(e|es|s|ed|ing)?|thought|hypothesis|possibility|possible|likely|probable|conceivable"
)
_ENQUIRIES = re.compile(
    "(test|examin|investigat|assess|evaluat|explor|assay|screen|search|ask)(e|es|s|ed|ing)?"
    "|unknown|unclear|uncertain|controversial"
)
# Verbs and nouns through which a denial or a doubt reaches what they govern.
_COMPLEMENTS = ("xcomp", "ccomp", "csubj")
_CARRIERS = re.compile("evidence|ability|capacity|capable|incapable|existence|formation")


def claim_of(graph: Graph, trigger: int, arcs: Iterable[Arc]) -> Claim:
    """`arcs` are those of the match."""
    arcs = list(arcs)
    heads = {trigger, *(arc.head for arc in arcs if arc.label in SUBJECTS)}
    scope = {word for head in heads for word in _scope(graph, head)}
    if _is_questioned(graph, trigger):
        return Claim.HEDGED
    if any(_denies(graph, word) for word in scope) or any(_is_excluded(graph, a) for a in arcs):
        return Claim.NEGATED
    if any(_doubts(graph, word, word in heads) for word in scope):
        return Claim.HEDGED
    return Claim.ASSERTED


def _scope(graph: Graph, word: int) -> Iterator[int]:
    """The word, and each governor whose negation or hedge applies to it."""
    yield word
    _, tag, head, label = graph.tree[word]
    if head < 0:
        return
    if label == "conj":
        if not graph.is_verb(word) or _shares_auxiliary(graph, word, head):
            # The first conjunct's own "no" or "not" is weighed by _is_excluded.
            yield from list(_scope(graph, head))[not graph.is_verb(word) :]
    elif graph.is_verb(word) or graph.below(word, "cop") or tag == "JJ":
        completes_noun = label in ("acl", "prep_of") and (tag == "VB" or graph.below(word, "mark"))
        # CRAFT also calls the first of two clauses joined by a comma a complement of the second.
        is_complement = label in _COMPLEMENTS and (head < word or label == "csubj")
        if is_complement or completes_noun or _CARRIERS.fullmatch(graph.words[head]):
            yield from _scope(graph, head)
    elif label in (*SUBJECTS, "dobj", "prep_as", "prep_in", "prep_of", "prep_for", "nn"):
        if _passes_on(graph, head, label):
            yield from _scope(graph, head)


def _passes_on(graph: Graph, head: int, label: str) -> bool:
    """Whether what is said of `head` bears on the truth of a noun that it governs."""
    word = graph.words[head]
    if label == "nsubj" and (graph.below(head, "dobj") or word.startswith("result")):
        return False  # what causes or shows something else is taken to exist
    if label == "prep_as" or (_SHOWING.fullmatch(word) and graph.tree[head].tag[0] != "N"):
        return True
    return any(kind.fullmatch(word) for kind in (_CARRIERS, _DENIALS, _CONJECTURES, _ENQUIRIES))


def _shares_auxiliary(graph: Graph, second: int, first: int) -> bool:
    """True of "does not bind or cleave", not of "does not bind but cleaves"."""
    if "but" in graph.words[first:second] or graph.tree[second].tag in ("VBZ", "VBD"):
        return False
    own = graph.words_below(second, "aux", "auxpass", "cop") - {"to"}
    return not own and not any(
        first < arc.dependent < second for arc in graph.below(second, *SUBJECTS)
    )


def _denies(graph: Graph, word: int) -> bool:
    return bool(
        _DENIALS.fullmatch(graph.words[word])
        or graph.above(word, "prep_without")
        or any(_is_negative(graph, arc.dependent) for arc in _own_modifiers(graph, word))
        or graph.words_below(word, "advmod", "amod") & _NEGATIVE_MODIFIERS
        or _follows_negative(graph, word)
    )


def _own_modifiers(graph: Graph, word: int) -> Iterator[Arc]:
    for arc in graph.below(word, "neg", "preconj", "det", "advmod"):
        # "binds A but not B": that "not" is B's, even where the parser gives it to the verb.
        if arc.dependent < word or graph.below(word, "cop"):
            yield arc
            if graph.words[arc.dependent] == "longer":
                yield from graph.below(arc.dependent, "neg")


def _follows_negative(graph: Graph, word: int) -> bool:
    """ "nor binds", "no longer binds", "not directly bind", however they were parsed."""
    before = word - 1
    while before >= 0 and not _is_negative(graph, before):
        if graph.tree[before].tag not in ("RB", "RBR", "JJ") or graph.words[before] in _FOCUS_WORDS:
            return False
        before -= 1
    return before >= 0


def _is_negative(graph: Graph, index: int) -> bool:
    word, following = graph.words[index], graph.words[index + 1 : index + 2]
    if (word, *following) in (("rather", "than"), ("instead", "of")):
        return True
    return word in _NEGATIVE_WORDS and _FOCUS_WORDS.isdisjoint(following)


def _is_excluded(graph: Graph, arc: Arc) -> bool:
    """ "Neither A nor B binds", "binds A but not B or C", "none of the A isoforms"."""
    noun = first = arc.dependent
    if graph.is_verb(noun):
        return False
    while graph.tree[first].label == "conj":
        first = graph.tree[first].head
    for before in reversed(range(noun)):
        if _is_negative(graph, before):  # it counts within the phrase, or right before it
            return any(first in graph.path_to_root(word) for word in range(before + 2))
        if graph.words[before] == "but" or graph.tree[before].tag in ("VBZ", "VBD", "VBP", "VB"):
            break
    return False


def _is_questioned(graph: Graph, trigger: int) -> bool:
    before, after = f" {' '.join(graph.words[:trigger])} ", " ".join(graph.words[trigger:])
    return (
        " whether " in re.split(r", (?:we|which)\b", before)[-1]
        or " if " in before.rpartition(",")[2]
        or bool(_OPEN_QUESTION.search(after))
    )


def _doubts(graph: Graph, word: int, is_trigger: bool) -> bool:
    text = graph.words[word]
    modifiers = graph.words_below(word, "advmod", "amod", "nn")
    modals = graph.words_below(word, "aux") & _MODALS
    # In "we found that A could bind B", it was able to.
    if any(graph.words[arc.head] in _REPORTS for arc in graph.above(word, "ccomp")):
        modals.discard("could")
    return bool(
        modals
        or any(map(_DOUBTS.fullmatch, modifiers))
        or (not is_trigger and (_CONJECTURES.fullmatch(text) or _ENQUIRIES.fullmatch(text)))
        or (text == "suggested" and graph.below(word, "xcomp"))
    )
