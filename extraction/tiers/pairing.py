"""Which pairs of an abstract's mentions are judged, and which findings on them are evidence."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, pairwise

from extraction.proteins.grounding import Mention
from extraction.proteins.identity import name_key
from extraction.text.spans import Span
from extraction.tiers import Finding, Pair, Passage
from extraction.tiers.pronouns import opening_pronoun
from extraction.tiers.rules.relation_words import is_physical

# The work on a sentence grows with the square of the first two, and in step with the third.
LONGEST_SENTENCE, MOST_MENTIONS, MOST_PAIRS = 1500, 60, 200
_LIST_JOINT = re.compile(r"\W*(?:(?:and|or)\W+)?")
_REFLEXIVE = re.compile(r"sel(?:f|ves)|auto|mer(?:s?\b|i[sz])", re.IGNORECASE)
_NEAREST_NAMESAKE = 40  # characters


def is_searched(sentence: Span) -> bool:
    return sentence.end - sentence.start <= LONGEST_SENTENCE


def pairs_in(
    text: str, sentences: Sequence[Span], mentions: Sequence[Mention], skipped: list[Span]
) -> Iterator[Pair]:
    """Those of each sentence. A sentence that is too large joins `skipped`."""
    starts, document = [mention.span.start for mention in mentions], object()
    before, named_before = Span(0, 0), list[int]()
    for sentence in sentences:
        inside = range(bisect_left(starts, sentence.start), bisect_left(starts, sentence.end))
        spans = {n: mentions[n].span for n in inside if sentence.contains(mentions[n].span)}
        named, antecedent = list(spans), None
        if named_before and (pronoun := opening_pronoun(text, sentence)):
            if (meant := _meant(mentions, named_before, spans, pronoun)) is not None:
                spans, antecedent = {meant: pronoun, **spans}, (meant, before)
        before, named_before = sentence, named
        is_too_large = not is_searched(sentence) or len(inside) > MOST_MENTIONS
        if is_too_large or len(numbers := _paired(text, mentions, spans)) > MOST_PAIRS:
            skipped.append(sentence)
            continue
        numbers += _with_themselves(text, sentence, mentions, spans)
        proteins = {n: mentions[n] for n in spans}
        passage = Passage(text, sentence, spans, document, proteins, antecedent)
        yield from (Pair(passage, a, b) for a, b in sorted(numbers))


def is_evidence(pair: Pair, finding: Finding) -> bool:
    passage, a, b = pair
    if pair.is_of_one_protein:
        # "TP53 activates TP53" is mostly a protein and its gene. Only the rules know the rest.
        return finding.rule is not None and is_physical(finding.type or "")
    # "Insulin receptor (INSR)" only spells a name out. "Thrombopoietin receptor (MPL)" tells more.
    initials = {passage.text[passage.mentions[end].start].lower() for end in (a, b)}
    return finding.rule != "R7" or len(initials) > 1


def _meant(
    mentions: Sequence[Mention], before: list[int], spans: dict[int, Span], pronoun: Span
) -> int | None:
    """The last mention of the sentence before, if that names one protein and this one does not."""
    keys = {mentions[n].protein.key for n in before}
    if len(keys) != 1 or any(mentions[n].protein.key in keys for n in spans):
        return None
    return None if any(span.start < pronoun.end for span in spans.values()) else before[-1]


def _paired(
    text: str, mentions: Sequence[Mention], spans: dict[int, Span]
) -> list[tuple[int, int]]:
    """Where they are too many, the members of one list are not paired with one another."""
    pairs = [
        (a, b)
        for a, b in combinations((n for n in spans if not mentions[n].is_vague), 2)
        if mentions[a].protein.key != mentions[b].protein.key
    ]
    if len(pairs) <= MOST_PAIRS:
        return pairs
    breaks = (not _LIST_JOINT.fullmatch(text[a.end : b.start]) for a, b in pairwise(spans.values()))
    lists = dict(zip(spans, accumulate(breaks, initial=0), strict=True))
    return [(a, b) for a, b in pairs if lists[a] != lists[b]]


def _with_themselves(
    text: str, sentence: Span, mentions: Sequence[Mention], spans: dict[int, Span]
) -> list[tuple[int, int]]:
    """A name twice in a row, as in "STING-STING", and each name where a word may be reflexive."""
    single = [n for n in spans if not mentions[n].is_vague and not mentions[n].is_several]
    pairs = [
        (a, b)
        for a, b in pairwise(single)
        if mentions[a].protein.key == mentions[b].protein.key
        and 0 < spans[b].start - spans[a].end <= _NEAREST_NAMESAKE
        and name_key(mentions[a].name) == name_key(mentions[b].name)
    ]
    return (
        pairs + [(n, n) for n in single] if single and _REFLEXIVE.search(text, *sentence) else pairs
    )
