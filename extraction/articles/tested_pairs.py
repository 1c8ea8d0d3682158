"""Finds pairs that an article put to a binding experiment, where no sentence says "A binds B".

"C was also present in A immunoprecipitates" and "the same held for C (Fig. 2B)" tell a reader
enough, but not a tier, which sees one sentence alone.
"""

import re
from collections import defaultdict
from dataclasses import replace

from extraction.articles.placing import Placer
from extraction.proteins.grounding import Mention
from extraction.readers.sections import SectionType
from extraction.results import Evidence, Extraction
from extraction.tiers import Claim, Finding, Pair
from extraction.tiers.catalogue import LIKELY

Rejected = list[tuple[Pair, float]]  # with the learned model's score

OF_RESULTS = (SectionType.RESULTS, SectionType.FIGURE, SectionType.OTHER)
_TOOLS = re.compile(
    r"(?i)gst|e?[gycr]fp|mcherry|flag|ha|myc|his|mbp|tap|gal4|lexa|igg|fc|(?:β|beta)-(?:actin|gal.*)"
    r"|gapdh|luciferase|protein [ag]"
)
_DENIAL = re.compile(
    r"\b(?:not|no|neither|nor|none|fail\w*|unable|cannot|(?:negative )?controls?)\b"
)
_BETWEEN_LIST_MEMBERS = re.compile(r"(?:[^ ,]+, )*(?:[^ ,]+,? )?(?:(?:and|or) )?")
_TRIED_A_PAIR = 3


def tested_pairs(placer: Placer, result: Extraction, rejected: Rejected) -> list[Evidence]:
    """As Likely evidence: the best sentence for each method that a pair did not have."""
    if not result.record.body:
        return []
    methods, candidates = defaultdict(set), defaultdict(list)
    for one in result.evidence:
        if one.finding.claim in (Claim.ASSERTED, Claim.NEGATED):
            methods[result.keys(one.a, one.b)] |= {own.method for own in one.experiments}
    for pair, score in sorted(rejected, key=lambda one: -one[1]):
        if placer.layout.section_at(pair.passage.sentence.start).type in OF_RESULTS:
            own = candidates[result.keys(pair.a, pair.b)]
            if len(own) < _TRIED_A_PAIR and _could_be_tested(pair):
                finding = Finding(LIKELY, pair.places[0].clause, (), type="binding", is_likely=True)
                own.append(Evidence(pair.a, pair.b, pair.quoted, score, finding))
    added = []
    for keys, own in candidates.items():
        for one in own:
            figure = placer.figures.of(one.sentence, result.mentions[one.a].span.start)
            cues = placer.assays.cues_of(one, figure)
            if new := {cue.method for cue in cues} - methods[keys]:
                trigger = next((cue.span for cue in cues if one.sentence.contains(cue.span)), None)
                one = placer.place(replace(one, finding=replace(one.finding, trigger=trigger)))
                if one.finding.claim is Claim.ASSERTED:
                    methods[keys] |= new
                    added.append(one)
    return added


def _could_be_tested(pair: Pair) -> bool:
    passage = pair.passage
    first, second = passage.proteins[pair.a], passage.proteins[pair.b]
    if not (_is_recordable(first) and _is_recordable(second)) or first.protein == second.protein:
        return False
    is_list = _BETWEEN_LIST_MEMBERS.fullmatch(passage.text, first.span.start, second.span.start)
    if is_list and len({one.protein.key for one in passage.proteins.values()}) > 2:
        return False  # "A bound B, C and D" tests neither B with C nor C with D
    is_denied = _DENIAL.search(passage.text, passage.sentence.start, second.span.end + 12)
    return not is_denied and pair.places[0].clause is pair.places[1].clause


def _is_recordable(mention: Mention) -> bool:
    is_one = mention.protein.is_identified and not mention.is_several
    return is_one and not _TOOLS.fullmatch(mention.name)
