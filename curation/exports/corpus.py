"""The votes as a corpus in the unified PPI XML format. It lists only the pairs that were judged."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.db.models import F, Q
from lxml import etree

from curation.exports.sentences import stretch
from curation.models.relations import Evidence, Verdict
from curation.models.votes import Reason, Vote
from extraction.corpora.unified_xml import ONLY_LISTED_PAIRS

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SENTENCE = ("abstract_id", "sentence_start", "sentence_end")


class _Pair(NamedTuple):
    paper_id: int
    pmid: int | None
    abstract_id: int
    sentence_start: int
    sentence_end: int
    text: str
    a_start: int
    a_end: int
    b_start: int
    b_end: int
    verdict: str
    is_misnamed: bool  # a vote about the identifier, which does not say whether the names interact

    @property
    def spans(self) -> list[tuple[int, int]]:
        return sorted([(self.a_start, self.a_end), (self.b_start, self.b_end)])

    @property
    def is_judged(self) -> bool:
        return self.verdict == Verdict.ACCEPTED or (bool(self.verdict) and not self.is_misnamed)


def votes_as_corpus(*, samples: bool) -> Iterator[bytes]:
    yield b'<?xml version="1.0" encoding="UTF-8"?>\n<corpus source="PPI Curator">\n'
    for (paper, pmid), of_paper in groupby(_pairs(samples), attrgetter("paper_id", "pmid")):
        document = etree.Element("document", id=f"votes.d{paper}")
        if pmid:
            document.set("origId", str(pmid))
        for _, found in groupby(of_paper, attrgetter(*_SENTENCE)):
            pairs = list(found)
            if any(pair.is_judged for pair in pairs):
                _add_sentence(document, f"votes.d{paper}.s{len(document)}", pairs)
        if len(document):
            yield etree.tostring(document, encoding="utf-8", pretty_print=True)
    yield b"</corpus>\n"


def _pairs(samples: bool) -> Iterator[_Pair]:
    misnamed = Vote.objects.counting().filter(reason=Reason.WRONG_PROTEIN).exclude(evidence=None)
    voted_on = Evidence.objects.filter(is_active=True).exclude(verdict="").values("abstract")
    rows = (
        Evidence.objects.filter(is_active=True, abstract__in=voted_on, gap_end=None)
        .filter(paper__is_sample=samples, paper__is_retracted=False)
        .exclude(a_start=F("b_start"))  # the format pairs two names of one sentence
        .annotate(
            pmid=F("paper__pmid"),
            text=stretch("sentence_start", "sentence_end"),
            is_misnamed=Q(id__in=misnamed.values("evidence")),
        )
        .order_by("paper", *_SENTENCE, "id")
    )
    return map(_Pair._make, rows.values_list(*_Pair._fields).iterator(2000))


def _add_sentence(document: etree._Element, identifier: str, pairs: Sequence[_Pair]) -> None:
    """The names of its unjudged pairs are marked too, as they bear on the parse."""
    text, offset = _NOT_IN_XML.sub(" ", pairs[0].text), pairs[0].sentence_start
    attributes = {"id": identifier, "text": text, ONLY_LISTED_PAIRS: "true"}
    sentence = etree.SubElement(document, "sentence", attributes)
    spans = sorted({span for pair in pairs for span in pair.spans})
    ids = {span: f"{identifier}.e{number}" for number, span in enumerate(spans)}
    for span, entity in ids.items():
        start, end = span[0] - offset, span[1] - offset
        place = {"charOffset": f"{start}-{end}", "text": text[start:end]}
        etree.SubElement(sentence, "entity", {"id": entity, "type": "protein", **place})
    for number, pair in enumerate(pair for pair in pairs if pair.is_judged):
        first, second = pair.spans
        label = str(pair.verdict == Verdict.ACCEPTED)
        ends = {"e1": ids[first], "e2": ids[second], "interaction": label}
        etree.SubElement(sentence, "pair", {"id": f"{identifier}.p{number}", **ends})
