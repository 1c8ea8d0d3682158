"""Finds proteins for a curator who types a name, part of one, or an identifier."""

from collections.abc import Iterator
from itertools import islice

from extraction.proteins.identity import Protein, name_key
from extraction.proteins.index import Kind
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.lookup import with_accession
from extraction.proteins.organisms import HUMAN
from extraction.proteins.variants import variants
from extraction.text.tokens import distinct_words

_MOST_COMPLETIONS = 3000


def search_lexicon(lexicon: Lexicon, query: str, most: int = 12, taxon: int = 0) -> list[Protein]:
    """Those of `taxon` come first."""
    found = dict.fromkeys(islice(_in_order(lexicon, query.strip(), taxon), 10 * most))
    return sorted(found, key=lambda one: one.taxon != taxon if taxon else False)[:most]


def _in_order(lexicon: Lexicon, query: str, taxon: int) -> Iterator[Protein]:
    yield from with_accession(lexicon, query)
    for _, key in variants(query):
        yield from lexicon.in_any_organism(key)
    if len(key := name_key(query)) > 1:
        keys = {*_starting(lexicon, key, taxon), *_with_words(lexicon, query)}
        yield from sorted(
            filter(None, map(lexicon.protein, keys)),
            key=lambda one: (
                not name_key(one.symbol).startswith(key),
                -lexicon.profile(one.key).fame,
                one.symbol,
                one.key,
            ),
        )


def _starting(lexicon: Lexicon, start: str, taxon: int) -> Iterator[str]:
    """The keys of human proteins, and of that organism's, with a name that starts so."""
    wanted = set(map(str, (0, HUMAN.taxon, taxon, *lexicon.loaded_taxa)))
    for layer in lexicon.layers:
        rows = islice(layer.starting(Kind.NAME, start), _MOST_COMPLETIONS)
        yield from (key for *_, own, key in rows if own in wanted)


def _with_words(lexicon: Lexicon, query: str) -> set[str]:
    """The keys of human proteins whose names have words that start as the query's do."""
    found = [
        {key for _, key in lexicon.layers[0].starting(Kind.WORD, word)}
        for word in distinct_words(query.lower())
        if len(word) > 2
    ]
    return set.intersection(*found) if found else set()
