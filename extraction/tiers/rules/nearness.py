"""Lee et al.'s limits on how far apart two proteins may stand. They need no parse."""

from extraction.syntax.clauses import Clause, Word
from extraction.syntax.graph import MEANS
from extraction.tiers.rules.patterns import could_trigger
from extraction.tiers.rules.relation_words import is_physical, verb_named, word_named

WINDOW = 7
MOST_BEARING_WORDS = 3
_LONGEST_APPOSITION = 14
_NEW_SUBJECT = (",", "that", "which", "and")
# In a collapsed graph these bear no dependency of their own, or none that tells anything.
_FUNCTION_WORDS = frozenset(
    "a an the its their this these both either neither and or nor but not no only also that which "
    "of to with by for from in on at as between within via through "
    "is are was were be been being has have had do does did can could may might will would".split()
)


def are_near(clause: Clause, a: int, b: int) -> bool:
    between = _from_means(_without_apposition(clause.words[min(a, b) + 1 : max(a, b)]))
    if len(between) > 3 * WINDOW:  # too many, however much of it is punctuation
        return False
    words = [word.text.lower() for word in between if word.text[0].isalnum()]
    bearing = sum(word not in _FUNCTION_WORDS for word in words)
    return a != b and len(words) <= WINDOW and bearing <= MOST_BEARING_WORDS


def _without_apposition(words: list[Word]) -> list[Word]:
    """In "A, a small adaptor, binds B" the commas do the work of brackets."""
    texts = [word.text for word in words[:_LONGEST_APPOSITION]]
    if texts[:1] == [","] and texts[1:2] in (["a"], ["an"], ["the"]) and "," in texts[2:]:
        end = texts.index(",", 2)
        if not any(word.mentions for word in words[:end]):
            return words[end:]
    return words


def _from_means(words: list[Word]) -> list[Word]:
    """In "A slows the growth of axons by phosphorylating B", A is as near as a subject can be."""
    for index in range(min(len(words), WINDOW + 1)):
        if words[index].mentions or words[index].text in _NEW_SUBJECT:
            break
        if _is_means(words, index):
            return words[index:]
    return words


def _is_means(words: list[Word], index: int) -> bool:
    if words[index].text.lower() not in MEANS:
        return False
    verbs = (word.text for word in words[index + 1 : index + 3] if word.text.endswith("ing"))
    return any(known and is_physical(known.type) for known in map(verb_named, verbs))


def has_trigger_near(clause: Clause, a: int, b: int) -> bool:
    """Whether the clause is worth parsing for the sake of this pair."""
    first, last = sorted((a, b))
    between = [word.text for word in clause.words[first + 1 : last]]
    outside = (*clause.words[max(0, first - WINDOW) : first], *clause.words[last + 1 :][:WINDOW])
    if first > 1 and _is_means(clause.words, first - 2):  # "By cleaving B, A ..."
        return True
    return any(map(could_trigger, between)) or any(
        could_trigger(word.text) and (_joins_from_outside(word.text) or "by" in between)
        for word in outside
    )


def _joins_from_outside(word: str) -> bool:
    """ "Binding of A to B" and "A and B interact" make a pair; "induces A and B" cannot."""
    relation_word = word_named(word)
    return not relation_word or not relation_word.is_directed or bool(relation_word.partner_labels)
