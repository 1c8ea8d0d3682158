"""From sentences to protein mentions: tag, settle, ground."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from extraction.bundled import BUNDLED
from extraction.proteins.abbreviations import Abbreviation, find_abbreviations
from extraction.proteins.grounding import Mention, Named, Reading
from extraction.proteins.identity import Protein
from extraction.proteins.lexicon import Lexicon, load_lexicon
from extraction.proteins.marked import marked_names, replacing
from extraction.proteins.models import GroundingModels
from extraction.proteins.names import Spelt, settle_names
from extraction.proteins.organisms import HUMAN, MOUSE
from extraction.proteins.setting import Indexing
from extraction.proteins.tagger import ProteinTagger
from extraction.proteins.viral_names import with_viral_names
from extraction.readers.record import Record
from extraction.text.spans import Span
from extraction.text.spelling import Unligated
from extraction.text.tokens import split_tokens

Text = tuple[str, Sequence[Span]]  # with its sentences


class MentionFinder:
    def __init__(self) -> None:
        self.lexicon: Lexicon = load_lexicon()
        self.tagger = load_tagger()
        self.models = GroundingModels.load(BUNDLED / "grounding.npz")

    def using(self, lexicon: Lexicon) -> "MentionFinder":
        finder = copy(self)
        if lexicon is not self.lexicon:
            finder.lexicon, finder.tagger = lexicon, _tagger_using(self.tagger, lexicon)
        return finder

    def of_records(self, records: Sequence[Record], texts: list[Text]) -> list[list[Mention]]:
        """A record's own annotations take the tagger's place."""
        both = list(zip(records, texts, strict=True))
        plain = [(record, text) for record, text in both if not record.annotations]
        tagged = iter(self.find([text for _, text in plain], [record for record, _ in plain]))
        return [self._adopt(one, text) if one.annotations else next(tagged) for one, text in both]

    def find(self, texts: Sequence[Text], records: Sequence[Record] = ()) -> list[list[Mention]]:
        """`records` say what else is known of each text."""
        plain = [Unligated(text) for text, _ in texts]
        moved = [
            (one.text, [*map(one.new_span, sentences)])
            for one, (_, sentences) in zip(plain, texts, strict=True)
        ]
        papers = named_papers(moved, self.tagger, self.lexicon)
        return [
            [found._replace(span=one.old_span(found.span)) for found in self._ground(paper, record)]
            for one, paper, record in zip(
                plain, papers, records or [Record()] * len(texts), strict=True
            )
        ]

    def _ground(self, paper: Named, record: Record) -> list[Mention]:
        marked = marked_names(paper.text, paper.sentences, record.marked_names)
        indexing = Indexing(record.journal, record.mesh, record.body_start if record.body else None)
        paper = paper._replace(names=replacing(paper.names, marked), indexing=indexing)
        mentions = Reading(paper, self.lexicon).mentions(self.models) if paper.names else []
        chosen = {name.span for name in marked}
        return [one._replace(is_vague=False) if one.span in chosen else one for one in mentions]

    def _adopt(self, record: Record, text: Text) -> list[Mention]:
        """A file's own names and identifiers. Those without an identifier are grounded as usual."""
        genes = {Span(start, end): gene for start, end, gene in sorted(record.annotations)}
        names = [Spelt(span, span.of(text[0]), is_family=False) for span in genes]
        return [
            one._replace(protein=self._gene(gene, one.protein))
            if (gene := genes.get(one.span))
            else one
            for one in self._ground(Named(*text, names, _abbreviations(*text)), record)
        ]

    def _gene(self, ncbi_gene: str, guess: Protein) -> Protein:
        if known := self.lexicon.with_ncbi_gene(ncbi_gene):
            return known
        gene = Protein(f"NCBIGene:{ncbi_gene}", guess.symbol, "", ncbi_gene, organism="", taxon=0)
        # The lexicon has all their Gene IDs, so the guess was wrong.
        if guess.taxon in (0, HUMAN.taxon, MOUSE.taxon) or guess.ncbi_gene:
            return gene
        return replace(
            gene, organism=guess.organism, taxon=guess.taxon, orthologue=guess.orthologue
        )


def load_tagger() -> ProteinTagger:
    return ProteinTagger.load(BUNDLED / "protein_tagger.pt", load_lexicon())


def named_papers(texts: Sequence[Text], tagger: ProteinTagger, lexicon: Lexicon) -> list[Named]:
    tokens = [(text, split_tokens(text, span)) for text, spans in texts for span in spans]
    tagged = iter(tagger.tag(tokens))
    papers = []
    for text, sentences in texts:
        found = [name for names in islice(tagged, len(sentences)) for name in names]
        found = with_viral_names(text, sentences, found, lexicon)
        abbreviations = _abbreviations(text, sentences) if found else []
        names = settle_names(text, found, abbreviations, lexicon) if found else []
        papers.append(Named(text, sentences, names, abbreviations))
    return papers


_tagger_using = lru_cache(maxsize=1)(ProteinTagger.using)


def _abbreviations(text: str, sentences: Sequence[Span]) -> list[Abbreviation]:
    return [found for span in sentences for found in find_abbreviations(text, span)]
