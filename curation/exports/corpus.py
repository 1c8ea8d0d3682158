"""The votes as a corpus in the unified PPI XML format. It lists only the pairs that were judged."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from django.db.models import Exists, F, OuterRef
from lxml import etree

from curation.models.relations import Evidence, Verdict
from curation.models.votes import Reason, Vote
from extraction.corpora.unified_xml import ONLY_LISTED_PAIRS

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def votes_as_corpus(*, samples: bool) -> Iterator[bytes]:
    # Such a vote is about the identifier, and does not say whether the two names interact.
    misnamed = Vote.objects.counting().filter(evidence=OuterRef("id"), reason=Reason.WRONG_PROTEIN)
    active = Evidence.objects.filter(
        is_active=True, paper__is_sample=samples, paper__is_retracted=False, gap_end=None
    ).exclude(a_start=F("b_start"))  # the format pairs two names of one sentence
    rows = (
        active.filter(abstract__in=active.exclude(verdict="").values("abstract"))
        .annotate(is_misnamed=Exists(misnamed))
        .select_related("paper")
        .prefetch_related("abstract")
        .defer("graph")
        .order_by("paper", "abstract", "sentence_start", "sentence_end", "id")
    )
    yield b'<?xml version="1.0" encoding="UTF-8"?>\n<corpus source="PPI Curator">\n'
    for paper, of_paper in groupby(rows.iterator(2000), key=lambda row: row.paper):
        document = etree.Element("document", id=f"votes.d{paper.id}")
        if paper.pmid:
            document.set("origId", str(paper.pmid))
        for _, found in groupby(of_paper, key=lambda row: (row.abstract_id, row.sentence_span)):
            pairs = list(found)
            judged = [
                row
                for row in pairs
                if row.verdict == Verdict.ACCEPTED or (row.verdict and not row.is_misnamed)
            ]
            if judged:
                document.append(_sentence(f"votes.d{paper.id}.s{len(document)}", pairs, judged))
        if len(document):
            yield etree.tostring(document, encoding="utf-8", pretty_print=True)
    yield b"</corpus>\n"


def _sentence(
    identifier: str, pairs: Sequence[Evidence], judged: Sequence[Evidence]
) -> etree._Element:
    """The names of its unjudged pairs are marked too, as they bear on the parse."""
    text, offset = _NOT_IN_XML.sub(" ", pairs[0].sentence), pairs[0].sentence_start
    sentence = etree.Element(
        "sentence", {"id": identifier, "text": text, ONLY_LISTED_PAIRS: "true"}
    )
    spans = sorted({span for row in pairs for span in row.spans})
    ids = {span: f"{identifier}.e{number}" for number, span in enumerate(spans)}
    for span, entity in ids.items():
        start, end = span.start - offset, span.end - offset
        place = {"charOffset": f"{start}-{end}", "text": text[start:end]}
        etree.SubElement(sentence, "entity", {"id": entity, "type": "protein", **place})
    for number, row in enumerate(judged):
        first, second = sorted(row.spans)
        label = str(row.verdict == Verdict.ACCEPTED)
        ends = {"e1": ids[first], "e2": ids[second], "interaction": label}
        etree.SubElement(sentence, "pair", {"id": f"{identifier}.p{number}", **ends})
    return sentence
