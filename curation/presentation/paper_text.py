"""A paper's text as HTML, with its names and evidence marked.

An article has thousands of pieces, and a template would take ten times as long over them.
"""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from html import escape
from itertools import pairwise

from django.utils.safestring import SafeString, mark_safe

from curation.models.papers import Abstract, TaggedName
from curation.models.relations import Evidence
from extraction.readers.sections import Section
from extraction.text.spans import Span

# A browser would change or drop these, and offsets into a paragraph would be wrong.
_KEEPING_LENGTH = str.maketrans("\r\0", "  ")


def shift_into(abstract: Abstract, evidence: Evidence) -> int | None:
    """What to add to its offsets. Evidence with a vote stays in the revision that was judged."""
    if evidence.abstract_id == abstract.id:
        return 0
    found = abstract.text.find(evidence.sentence)
    return None if found < 0 else found - evidence.sentence_start


class PaperText:
    def __init__(
        self, abstract: Abstract, names: list[TaggedName], evidence: Iterable[Evidence]
    ) -> None:
        self._abstract, self._text = abstract, abstract.text.translate(_KEEPING_LENGTH)
        self._names = {Span(one.start, one.end): one.key.startswith("name:") for one in names}
        self._sentences: dict[Span, int] = {}
        for one in evidence:
            if (shift := shift_into(abstract, one)) is not None:
                for start, end in one.spans:
                    self._names.setdefault(Span(start + shift, end + shift), False)
                for start, end in one.quoted_spans:
                    self._sentences.setdefault(Span(start + shift, end + shift), one.id)
        self._name_spans, self._sentence_spans = _apart(self._names), _apart(self._sentences)
        self._edges = sorted({edge for span in (*self._names, *self._sentences) for edge in span})

    @property
    def html(self) -> SafeString:
        return mark_safe("".join(self._blocks()))

    def _blocks(self) -> Iterator[str]:
        record = self._abstract.record
        title = self._pieces(Span(0, len(record.title))) or "A text without a title"
        yield f'<h1 data-from="0">{title}</h1>'
        yield self._paragraph(Span(len(record.title) + 1, record.body_start - 1))
        last_heading = ""
        for section in record.sections:
            if (heading := _heading(section)) != last_heading:
                yield f'<h2 class="{escape(section.type)}">{escape(last_heading := heading)}</h2>'
            start = record.body_start + section.start
            for paragraph in record.body[section.start : section.end].split("\n"):
                yield self._paragraph(Span(start, start + len(paragraph)), section.type)
                start += len(paragraph) + 1

    def _paragraph(self, span: Span, type_: str = "") -> str:
        pieces = self._pieces(span)
        return pieces and f'<p class="{escape(type_)}" data-from="{span.start}">{pieces}</p>'

    def _pieces(self, within: Span) -> str:
        inside = self._edges[
            bisect_right(self._edges, within.start) : bisect_right(self._edges, within.end - 1)
        ]
        edges = [within.start, *inside, within.end] if within.end > within.start else []
        return "".join(self._piece(start, end) for start, end in pairwise(edges))

    def _piece(self, start: int, end: int) -> str:
        text = escape(self._text[start:end])
        name, sentence = _around(self._name_spans, start), _around(self._sentence_spans, start)
        evidence = f' data-evidence="{self._sentences[sentence]}"' if sentence else ""
        if name:
            kind = ' class="unidentified"' if self._names[name] else ""
            place = f'data-at="{start}" data-name="{name.start} {name.end}"'
            return f"<mark{kind} {place}{evidence}>{text}</mark>"
        return f'<span data-at="{start}"{evidence}>{text}</span>' if sentence else text


def _heading(section: Section) -> str:
    return ". ".join(filter(None, (section.label, section.title))) or section.type.capitalize()


def _apart(spans: Iterable[Span]) -> list[Span]:
    """In order, and without those that lie within another."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda one: (one.start, -one.end)):
        if not kept or span.end > kept[-1].end:
            kept.append(span)
    return kept


def _around(spans: list[Span], offset: int) -> Span | None:
    number = bisect_right(spans, offset, key=lambda span: span.start)
    return spans[number - 1] if number and offset < spans[number - 1].end else None
