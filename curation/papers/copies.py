"""Whether two texts are copies of one work, and which of them is the better."""

import hashlib
import re
from functools import cached_property

from curation.models.papers import Abstract, pmid_key
from curation.papers.bodies import share_words
from extraction.text.folding import folded, folded_abstract, is_garbled, without_greek

_OPENING = 32  # letters by which a cut-off copy is looked for
_UNMISTAKABLE = 200  # letters; a shorter abstract may be a stock phrase under many titles
_SENTENCE_END = re.compile(r"(?<!\.\.)[.!?][\"'”’)\]]*\s*\Z")


class Copy:
    """An abstract, stored or not. An article's body plays no part in comparing them."""

    def __init__(self, abstract: Abstract) -> None:
        self.abstract = abstract
        self.title, self.body = folded(abstract.title), folded_abstract(abstract.body)
        self.text = f"{abstract.title} {abstract.body}"

    @cached_property
    def may_be_cut_off(self) -> bool:
        body = self.abstract.body
        return bool(self.body) and not _SENTENCE_END.search(body[-20:])

    @cached_property
    def is_garbled(self) -> bool:
        return is_garbled(self.text)

    @property
    def is_doubtful(self) -> bool:
        """Whether PubMed may have a better copy."""
        is_damaged = self.may_be_cut_off or self.is_garbled
        return not self.body or (is_damaged and not self.abstract.is_from_pubmed)

    @property
    def keys(self) -> set[str]:
        """Under which it is stored."""
        return self._keys("opening", *["cut"] * self.may_be_cut_off)

    @property
    def sought_keys(self) -> set[str]:
        """Many abstracts open alike, so two whole ones are not compared for that."""
        return self._keys("cut", *["opening"] * self.may_be_cut_off)

    def is_of_same_work(self, other: "Copy") -> bool:
        """By DOI or by text. A supplement of conference abstracts has one DOI for all of them."""
        if self.abstract.doi and self.abstract.doi == other.abstract.doi:
            return share_words(self.text, other.text)
        if self.abstract.pmcid and self.abstract.pmcid == other.abstract.pmcid:
            return True
        if self._is_article_titled_as(other):
            return share_words(self.text, other.text)
        is_article = self.abstract.full_text_format or other.abstract.full_text_format
        if is_article and not (self.body and other.body):  # "Editorial", or "Supplementary data"
            return self.text == other.text and self.abstract.full_text == other.abstract.full_text
        (title, body), (other_title, other_body) = self._comparable(other), other._comparable(self)
        if _is_all_of(title + body, other_title, other_body) or _is_all_of(
            other_title + other_body, title, body
        ):
            return True
        are_titles_alike = not title or not other_title or title == other_title
        is_same = body == other_body or self._is_cut_from(other) or other._is_cut_from(self)
        shortest = min(len(body), len(other_body))
        return is_same and shortest > 0 and (are_titles_alike or shortest >= _UNMISTAKABLE)

    def says_the_same_as(self, other: "Copy") -> bool:
        return self.title + self.body == other.title + other.body

    def is_better_than(self, other: "Copy") -> bool:
        return self._merits(other) > other._merits(self)

    def _merits(self, other: "Copy") -> tuple[object, ...]:
        """In the order in which they count."""
        own, others = self.abstract, other.abstract
        (title, body), other_body = self._loosely, other._loosely[1]
        identifiers = (own.pmid, others.pmid), (own.doi, others.doi)
        is_other_version = any(all(both) and both[0] != both[1] for both in identifiers)
        is_part = other_body.startswith(body) and body != other_body
        is_shortened = self.may_be_cut_off and len(body) < 0.9 * len(other_body)
        return (
            bool(body),
            not (own.is_preprint and is_other_version),
            (own.pmid or 0) if others.pmid else 0,  # a republication has the later PMID
            own.is_from_pubmed,
            own.version if others.version else 0,
            own.is_from_pubmed or not (is_part or is_shortened),  # PubMed's may be revised
            not self.is_garbled,
            len(self.body) if body == other_body else 0,  # it has kept its Greek letters
            bool(title) or body != other_body,
        )

    def _is_cut_from(self, other: "Copy") -> bool:
        body, whole = self._comparable(other)[1], other._comparable(self)[1]
        return self.may_be_cut_off and len(body) >= _OPENING and whole.startswith(body)

    def _comparable(self, other: "Copy") -> tuple[str, str]:
        return self._loosely if self.is_garbled or other.is_garbled else (self.title, self.body)

    def _is_article_titled_as(self, other: "Copy") -> bool:
        """An article's own abstract is seldom PubMed's to the letter, least of all from a PDF."""
        title, is_article = (
            self._loosely[0],
            self.abstract.full_text_format or other.abstract.full_text_format,
        )
        return bool(is_article) and len(title) >= _OPENING and title == other._loosely[0]

    @cached_property
    def _loosely(self) -> tuple[str, str]:
        return without_greek(self.title), without_greek(self.body)

    def _keys(self, *openings: str) -> set[str]:
        (title, body), pmid, doi = self._loosely, self.abstract.pmid, self.abstract.doi
        keys = {f"text:{_digest(text)}" for text in (title + body, body) if text}
        if len(title) >= _OPENING:
            keys.add(f"text:{_digest(title)}")
        if len(body) >= _OPENING:
            keys |= {f"{kind}:{_digest(body[:_OPENING])}" for kind in openings}
        if self.abstract.pmcid and not self.abstract.is_from_pubmed:
            keys.add(pmcid_key(self.abstract.pmcid))
        return keys | ({pmid_key(pmid)} if pmid else set()) | ({f"doi:{doi}"} if doi else set())


def pmcid_key(pmcid: str) -> str:
    return f"pmcid:{pmcid}"


def _is_all_of(text: str, title: str, body: str) -> bool:
    """It may lack the title, or be the title alone."""
    return bool(text) and (
        text in (title + body, body) or (text == title and len(text) >= _OPENING)
    )


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=8).hexdigest()
