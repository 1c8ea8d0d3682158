"""From sentences to protein mentions: tag, settle, ground."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from extraction.bundled import BUNDLED
from extraction.proteins.abbreviations import find_abbreviations
from extraction.proteins.grounding import ground
from extraction.proteins.lexicon import Protein, load_lexicon
from extraction.proteins.names import settle_names
from extraction.proteins.tagger import Name, ProteinTagger
from extraction.text.spans import Span
from extraction.text.tokens import split_tokens


class Mention(NamedTuple):
    span: Span
    protein: Protein


class MentionFinder:
    def __init__(self) -> None:
        self._lexicon = load_lexicon()
        self._tagger = ProteinTagger.load(BUNDLED / "proteins.pt", self._lexicon)

    def find(self, texts: Sequence[tuple[str, Sequence[Span]]]) -> list[list[Mention]]:
        """The mentions of each text, which is given with its sentences."""
        tokens = [(text, split_tokens(text, span)) for text, spans in texts for span in spans]
        tagged = iter(self._tagger.tag(tokens))
        return [
            self._mentions(text, spans, [n for names in islice(tagged, len(spans)) for n in names])
            for text, spans in texts
        ]

    def _mentions(self, text: str, sentences: Sequence[Span], tagged: list[Name]) -> list[Mention]:
        if not tagged:
            return []
        abbreviations = [found for span in sentences for found in find_abbreviations(text, span)]
        spans = settle_names(text, tagged, abbreviations, self._lexicon)
        return list(map(Mention, spans, ground(text, spans, abbreviations, self._lexicon)))
