"""Recognises the documents of a test set, so that nothing is learnt from them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from extraction.text.sentences import split_sentences
from extraction.text.spans import Span

# Shorter sentences ("Statistical analysis") recur in unrelated papers.
_FINGERPRINT_LETTERS = 60
_NOT_A_LETTER = re.compile("[^a-z]+")


class KnownDocuments(NamedTuple):
    """By PMID and, since some corpora give none, by their sentences."""

    pmids: frozenset[str]
    fingerprints: frozenset[str]

    @classmethod
    def of(cls, pmids_and_texts: Iterable[tuple[str, str]]) -> "KnownDocuments":
        """Either may be empty."""
        distinct = set(pmids_and_texts)
        return cls(
            frozenset(pmid for pmid, _ in distinct if pmid),
            frozenset(one for _, text in distinct for one in _fingerprints(text)),
        )

    def covers(self, pmid: str | None, text: str) -> bool:
        return pmid in self.pmids or not self.fingerprints.isdisjoint(_fingerprints(text))


def _fingerprints(text: str) -> Iterator[str]:
    for sentence in split_sentences(text, Span(0, len(text))):
        letters = _NOT_A_LETTER.sub("", sentence.of(text).lower())
        if len(letters) >= _FINGERPRINT_LETTERS:
            yield letters[:_FINGERPRINT_LETTERS]
