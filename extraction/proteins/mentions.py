"""From sentences to protein mentions: tag, settle, ground."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from itertools import islice

from extraction.bundled import BUNDLED
from extraction.proteins.abbreviations import Abbreviation, find_abbreviations
from extraction.proteins.grounding import Mention, Reading
from extraction.proteins.identity import Protein
from extraction.proteins.lexicon import Lexicon, load_lexicon
from extraction.proteins.names import Spelt, settle_names
from extraction.proteins.organisms import HUMAN
from extraction.proteins.scoring import Scorers
from extraction.proteins.tagger import ProteinTagger
from extraction.readers.record import Annotation, Record
from extraction.text.spans import Span
from extraction.text.tokens import split_tokens

Text = tuple[str, Sequence[Span]]  # with its sentences


class MentionFinder:
    def __init__(self) -> None:
        self.lexicon: Lexicon = load_lexicon()
        self.tagger = ProteinTagger.load(BUNDLED / "proteins.pt", self.lexicon)
        self._scorers = Scorers.load(BUNDLED / "grounding.json")

    def using(self, lexicon: Lexicon) -> "MentionFinder":
        """Identifies by another lexicon. The tagger keeps the one that it learnt from."""
        finder = copy(self)
        finder.lexicon = lexicon
        return finder

    def of_records(self, records: Sequence[Record], texts: list[Text]) -> list[list[Mention]]:
        """A record's own annotations take the tagger's place."""
        both = list(zip(records, texts, strict=True))
        tagged = iter(self.find([text for record, text in both if not record.annotations]))
        return [
            self.adopt(text, record.annotations) if record.annotations else next(tagged)
            for record, text in both
        ]

    def find(self, texts: Sequence[Text]) -> list[list[Mention]]:
        return [reading.mentions(self._scorers) for reading in self.read(texts)]

    def read(self, texts: Sequence[Text]) -> list[Reading]:
        tokens = [(text, split_tokens(text, span)) for text, spans in texts for span in spans]
        tagged = iter(self.tagger.tag(tokens))
        readings = []
        for text, sentences in texts:
            found = [name for names in islice(tagged, len(sentences)) for name in names]
            abbreviations = _abbreviations(text, sentences) if found else []
            names = settle_names(text, found, abbreviations, self.lexicon) if found else []
            readings.append(Reading(text, names, abbreviations, self.lexicon))
        return readings

    def adopt(self, text: Text, annotations: Sequence[Annotation]) -> list[Mention]:
        """A file's own names and identifiers. Those without an identifier are grounded as usual."""
        genes = {Span(start, end): gene for start, end, gene in sorted(annotations)}
        names = [Spelt(span, span.of(text[0]), is_family=False) for span in genes]
        reading = Reading(text[0], names, _abbreviations(*text), self.lexicon)
        return [
            mention._replace(protein=self._gene(gene, mention.protein)) if gene else mention
            for mention, gene in zip(reading.mentions(self._scorers), genes.values(), strict=True)
        ]

    def _gene(self, ncbi_gene: str, guess: Protein) -> Protein:
        if known := self.lexicon.with_ncbi_gene(ncbi_gene):
            return known
        # The lexicon has every human protein, so this is not one.
        gene = Protein(f"NCBIGene:{ncbi_gene}", guess.symbol, "", ncbi_gene, organism="", taxon=0)
        if guess.taxon in (0, HUMAN.taxon):
            return gene
        return replace(
            gene, organism=guess.organism, taxon=guess.taxon, orthologue=guess.orthologue
        )


def _abbreviations(text: str, sentences: Sequence[Span]) -> list[Abbreviation]:
    return [found for span in sentences for found in find_abbreviations(text, span)]
