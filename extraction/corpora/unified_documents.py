"""BioInfer, IEPA and LLL as documents. They do not say how their pairs interact."""

from collections.abc import Iterator
from pathlib import Path

from extraction.corpora.documents import Document, Link
from extraction.corpora.unified_xml import read_sentences
from extraction.tiers.learned.classes import EFFECTS, PHYSICAL, RELATED, STATED


def read_unified(path: Path) -> Iterator[Document]:
    """A document for each sentence."""
    for pmid, text, entities, interactions, _ in read_sentences([path]):
        spans = {entity.id: entity.span for entity in entities}
        links = [
            Link((spans[min(ends)],), (spans[max(ends)],), STATED)
            for ends in sorted(interactions, key=sorted)
        ]
        names = sorted(set(spans.values()))
        yield Document(pmid, text, names, links, (*PHYSICAL, *EFFECTS, RELATED))
