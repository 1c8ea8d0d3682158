"""What the words in the search box stand for: a paper, a protein, or a pair."""

import re
from collections.abc import Iterator
from functools import cached_property

from django.db.models import Q

from curation.models.papers import PaperKey, papers_with
from curation.queries.identifiers import proteins_identified_by
from curation.queries.kin import human_keys, with_keys, with_kin
from curation.queries.proteins import current_lexicon, proteins_matching
from curation.queries.sides import between, touching
from extraction.proteins import identity
from extraction.proteins.identity import name_key
from extraction.readers.pmids import parse_pmid
from extraction.readers.record import bare_doi

# The surest first: a hyphen or a space may also lie within a name.
_BETWEEN_NAMES = (
    re.compile(r"\s*[,;+&|–—↔]\s*|\s+(?:-+|x|and|with|vs\.?|binds?|interacts? with)\s+", re.I),
    re.compile(r"\s+"),
    re.compile(r"\s*[-‐‑/:]+\s*"),
)
_MOST_GUESSES = 3  # at where two names meet that the lexicon does not know


class Search:
    def __init__(self, text: str, *, has_kin: bool = False) -> None:
        self._text, self._has_kin = text, has_kin

    @cached_property
    def papers(self) -> list[int] | None:
        """None unless it is for a paper. A bare number is a Gene ID only if no paper has it."""
        if doi := bare_doi(self._text):
            return list(PaperKey.objects.filter(key=f"doi:{doi}").values_list("paper", flat=True))
        if not (pmid := parse_pmid(self._text)):
            return None
        found = list(papers_with([pmid]).values_list("id", flat=True))
        return found if found or not self.identified else None

    @cached_property
    def identified(self) -> list[identity.Protein]:
        """The proteins that have the whole text for an identifier."""
        return self._identified(self._text) if self._text else []

    @cached_property
    def of_relations(self) -> Q:
        """ "BRCA1-BARD1" finds the complex of that name, and the pair."""
        if not self._text or self.papers is not None:
            return Q()
        whole = touching(self._proteins(self._text))
        return whole | between(*pair) if (pair := self._pair()) else whole

    def _pair(self) -> tuple[list[int], list[int]] | None:
        splits = [] if self.identified else list(dict.fromkeys(_splits(self._text)))
        known = [names for names in splits if all(map(self._is_known, names))]
        if known or not splits or not self._is_known(self._text):
            for one, other in known[:1] or splits[:_MOST_GUESSES]:
                if (ones := self._proteins(one)) and (others := self._proteins(other)):
                    return ones, others
        return None

    def _is_known(self, name: str) -> bool:
        """The 2 of "IL-2" is no Gene ID."""
        if name.isdecimal():
            return not re.search(r"[^\W\d]", self._text)
        return bool(current_lexicon().senses(name_key(name)) or self._identified(name))

    def _identified(self, text: str) -> list[identity.Protein]:
        return proteins_identified_by(current_lexicon(), text)

    def _proteins(self, name: str) -> list[int]:
        identified = self._identified(name)
        found = human_keys(with_keys(one.key for one in identified)) if identified else {}
        if not name.isdecimal():  # "P2RX7" has the form of an accession
            found |= human_keys(proteins_matching(name))
        if self._has_kin:
            keys = {*found.values(), *(one.orthologue or one.key for one in identified)}
            found |= human_keys(with_kin(keys))
        return sorted(found)


def _splits(text: str) -> Iterator[tuple[str, str]]:
    for pattern in _BETWEEN_NAMES:
        for gap in pattern.finditer(text):
            if gap.start() and gap.end() < len(text):
                yield text[: gap.start()], text[gap.end() :]
