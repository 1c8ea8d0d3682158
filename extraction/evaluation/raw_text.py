"""Scores from raw text: the tagger's pairs are matched to the corpus's by overlap."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from extraction.corpora.unified_xml import Entity, Instance, Sentence
from extraction.pipeline import Pipeline
from extraction.readers.record import Record
from extraction.text.spans import Span
from extraction.tiers import Judgement, Pair


class RawText:
    """The pairs that the product finds in a corpus's documents, given nothing but their text.

    The corpora do not mark what a protein does to itself, so such pairs are left out.
    """

    def __init__(
        self, sentences: Sequence[Sentence], gold: Sequence[Instance], pipeline: Pipeline
    ) -> None:
        self._gold = {frozenset(instance.ids): instance for instance in gold}
        documents = defaultdict(list)
        for sentence in sentences:
            documents[sentence.document].append(sentence)
        records = [Record(abstract=" ".join(s.text for s in one)) for one in documents.values()]
        self.instances = [
            self._matched(pair, document, entities)
            for (document, own), (_, pairs) in zip(
                documents.items(), pipeline.candidates(records), strict=True
            )
            for entities in [list(_entities(own))]
            for pair in pairs
            if not pair.is_of_one_protein
        ]

    def scored(self, judgements: Sequence[Judgement]) -> tuple[list[Instance], list[Judgement]]:
        """Every gold pair, found or not, and each other pair that was taken to interact."""
        instances = dict(self._gold)
        best = dict.fromkeys(self._gold, Judgement())
        for instance, judgement in zip(self.instances, judgements, strict=True):
            ids = frozenset(instance.ids)
            if ids in self._gold or judgement.is_positive:
                instances.setdefault(ids, instance)
                rivals = best.get(ids, judgement), judgement
                best[ids] = max(rivals, key=lambda one: (one.is_positive, one.score))
        return list(instances.values()), list(best.values())

    def _matched(self, pair: Pair, document: str, entities: list[Entity]) -> Instance:
        """Where names nest, a mention overlaps several; it is right if any such pair interacts."""
        sides = []
        for span in (pair.passage.mentions[pair.a], pair.passage.mentions[pair.b]):
            own = Entity(f"{document}:{span.start}-{span.end}", span.of(pair.passage.text), span)
            overlapping = [entity for entity in entities if entity.span.overlaps(span)]
            overlapping.sort(
                key=lambda e: abs(e.span.start - span.start) + abs(e.span.end - span.end)
            )
            sides.append([*overlapping, own])
        options = [
            self._gold.get(frozenset((a.id, b.id)))
            or Instance(pair, document, (a.id, b.id), frozenset((a.name, b.name)), False)
            for a, b in product(*sides)
            if a != b
        ]
        return max(options, key=lambda one: one.is_interaction)._replace(pair=pair)


def _entities(sentences: list[Sentence]) -> Iterator[Entity]:
    """With offsets into the whole document."""
    offset = 1  # a record's text starts with its title, here empty, and a space
    for sentence in sentences:
        for identifier, name, span in sentence.entities:
            yield Entity(identifier, name, Span(span.start + offset, span.end + offset))
        offset += len(sentence.text) + 1
