"""Counts how unlabelled abstracts use the lexicon's names."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from math import log
from pathlib import Path
from typing import NamedTuple

from extraction.corpora.tables import lines_of
from extraction.proteins.abbreviations import find_abbreviations
from extraction.proteins.genes import index_keys
from extraction.proteins.identity import Protein, name_key
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.organism_cues import Role, find_cues
from extraction.proteins.organisms import HUMAN, Organism
from extraction.proteins.topics import topic_words
from extraction.proteins.variants import without_organism
from extraction.text.spans import Span
from extraction.text.spelling import plain_spelling
from extraction.text.tokens import distinct_words

Meanings = Mapping[str, Set[str]]  # by name key: the keys of human proteins and of families
_SYMBOL_LIKE = re.compile(r"\b(?=\w*[A-Z\d])[A-Za-z]\w+(?:-(?:\d\w*|[A-Z]\w?|alpha|beta|gamma)\b)?")
_FEWEST_DEFINITIONS = 2
_TOPIC_WORDS, _FEWEST_FOR_A_TOPIC = 24, 2
_BEYOND_CHANCE = 7.5  # a log-likelihood ratio
_MOST_RECORDED = 30  # a paper with more proteins in the databases is a screen


class Abstract(NamedTuple):
    pmid: str
    words: set[str]  # as `topic_words` gives them
    keys: set[str]  # of all that could be a name
    definitions: list[tuple[str, str]]  # long and short
    organism: Organism | None  # the only one that it is about

    @classmethod
    def of(cls, pmid: str, text: str, lexicon: Lexicon) -> "Abstract":
        words, whole = distinct_words(text), Span(0, len(text))
        pairs = [(a.of(text), b.of(text)) for a, b in find_abbreviations(text, whole)]
        spelt = {*_SYMBOL_LIKE.findall(text), *(long for long, _ in pairs)}
        keys = {name_key(one) for name in spelt for one in (name, without_organism(name))}
        named = {c.organism for c in find_cues(text, words, lexicon) if c.role is not Role.TOOL}
        return cls(pmid, topic_words(words), keys, pairs, named.pop() if len(named) == 1 else None)

    @property
    def could_be_of_mammals(self) -> bool:
        return not self.organism or self.organism.is_vertebrate or self.organism.group == "virus"


def sure_sense(meanings: Meanings, key: str) -> str | None:
    """Three letters can stand for anything."""
    senses = meanings.get(key, ())
    is_distinctive = len(key) > 4 or (len(key) > 2 and key[0] != "p" and not key.isalpha())
    return next(iter(senses)) if len(senses) == 1 and is_distinctive else None


def defined_names(abstracts: Iterable[Abstract], meanings: Meanings) -> list[tuple[str, str]]:
    """Where one side of "long form (SHORT)" is sure, the other is a name of the same gene."""
    counts: Counter[tuple[str, str]] = Counter()
    for abstract in abstracts:
        counts.update(set(_definitions(abstract, meanings)))
    return [found for found, count in counts.items() if count >= _FEWEST_DEFINITIONS]


def _definitions(abstract: Abstract, meanings: Meanings) -> Iterator[tuple[str, str]]:
    for definition in abstract.definitions:
        long, short = map(index_keys, definition)
        for known, new in ((long, short), (short, long)):
            protein = next(filter(None, (sure_sense(meanings, key) for key in known)), "")
            if protein.startswith("HGNC:"):
                yield from ((key, protein) for key in new)


def kind_of_long_form(long: str, lexicon: Lexicon, others: Set[str]) -> bool | None:
    """True for a protein, False for something else, and None if neither is known."""
    key = name_key(long)
    if any(
        sense.taxon in (0, HUMAN.taxon) for own in index_keys(long) for sense in lexicon.senses(own)
    ):
        return True
    return False if key in others or key.removesuffix("s") in others else None


def abbreviation_counts(
    abstracts: Iterable[Abstract], lexicon: Lexicon, others: Set[str]
) -> dict[str, tuple[int, int]]:
    """For each that is ever something else: how often it is a protein, and how often that."""
    counts = Counter(
        (plain_spelling(short), kind_of_long_form(long, lexicon, others))
        for abstract in abstracts
        for long, short in set(abstract.definitions)
    )
    return {
        short: (counts[short, True], count)
        for (short, is_protein), count in counts.items()
        if is_protein is False
    }


def surely_named(keys: Set[str], meanings: Meanings) -> set[str]:
    return {protein for key in keys if (protein := sure_sense(meanings, key))}


def usage_beside(abstracts: Iterable[Abstract], meanings: Meanings) -> Counter[tuple[str, str]]:
    """An abstract that has both "p62" and "SQSTM1" shows what "p62" is used for."""
    usage: Counter[tuple[str, str]] = Counter()
    for abstract in abstracts:
        keys = abstract.keys & meanings.keys()
        namings = Counter(filter(None, (sure_sense(meanings, key) for key in keys)))
        for key in keys:
            own = sure_sense(meanings, key)
            usage.update((key, one) for one in meanings[key] if namings[one] > (one == own))
    return usage


def recorded_proteins(data: Path, lexicon: Lexicon) -> dict[str, set[str]]:
    """By PMID: the keys of the human proteins that interaction databases record for the paper."""
    recorded: dict[str, set[str]] = defaultdict(set)
    for row in csv.DictReader(lines_of(data / "ppi/database-pairs.tsv.xz"), delimiter="\t"):
        for name in (row["a"], row["b"]):
            recorded[row["pmid"]].update(map(_as_human, _recorded(name, row["id_kind"], lexicon)))
    return {pmid: own for pmid, own in recorded.items() if len(own) <= _MOST_RECORDED}


def _recorded(name: str, kind: str, lexicon: Lexicon) -> list[Protein]:
    if kind == "symbol":
        return lexicon.with_symbol(name, HUMAN.taxon)
    return lexicon.with_accession(name.partition("-")[0])


def _as_human(protein: Protein) -> str:
    return protein.orthologue or protein.key


def topics(named: Sequence[tuple[Abstract, set[str]]]) -> dict[str, list[str]]:
    """For each protein, the words that best tell its abstracts from all others."""
    overall: Counter[str] = Counter()
    by_protein = defaultdict(list)
    for abstract, proteins in named:
        overall.update(abstract.words)
        for protein in proteins:
            by_protein[protein].append(abstract.words)
    found = {}
    for protein, own in by_protein.items():
        if len(own) >= _FEWEST_FOR_A_TOPIC:
            weights = {
                word: count * log(lift)
                for word, count in Counter(word for words in own for word in words).items()
                if count > 1 and (lift := count / len(own) * len(named) / overall[word]) > 8
            }
            telling = (word for word in weights if weights[word] > _BEYOND_CHANCE)
            found[protein] = sorted(telling, key=lambda word: (-weights[word], word))[:_TOPIC_WORDS]
    return found
