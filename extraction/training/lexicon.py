"""Compiles the lexicon: the sources' names, and how unlabelled abstracts use them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple
from math import log
from pathlib import Path

from extraction.proteins.abbreviations import find_abbreviations
from extraction.proteins.candidates import topic_words
from extraction.proteins.identity import Protein, name_key
from extraction.proteins.lexicon import Compiled, Source, index_keys, save_lexicon
from extraction.text.spans import Span
from extraction.text.tokens import distinct_words
from extraction.training.lexicon_sources import Sources
from extraction.training.unlabelled import unlabelled_documents

Names = dict[str, dict[Protein, int]]
_SYMBOL_LIKE = re.compile(r"\b(?=\w*[A-Z\d])[A-Za-z]\w+(?:-(?:\d\w*|[A-Z]\w?)\b)?")
# The tagger learnt to read matches of these sources; of rival senses, the first here counts.
_MARKED = (
    Source.SYMBOL,
    Source.FAMPLEX,
    Source.NAME,
    Source.FAMILY_SYMBOL,
    Source.ALIAS | Source.PREVIOUS,
)
_OF_HGNC = Source.SYMBOL | Source.NAME | Source.ALIAS | Source.PREVIOUS
_FEWEST_DEFINITIONS = 2
_TOPIC_WORDS, _FEWEST_FOR_A_TOPIC = 12, 3


def compile_lexicon(data: Path, wheels: Path, out: Path) -> None:
    sources = Sources(wheels)
    names: Names = defaultdict(lambda: defaultdict(int))
    for gene in sources.genes:
        for key, source in gene.spellings():
            names[key][gene.protein] |= source
    for name, source, protein in sources.other_names():
        for key in index_keys(name):
            # MeSH lists a family's members among its names.
            is_genes = any(bits & _OF_HGNC for bits in names.get(key, {}).values())
            if not (source is Source.MESH and protein.is_family and is_genes):
                names[key][protein] |= source
    texts = [" ".join(paragraphs) for paragraphs in unlabelled_documents(data)]
    for key, protein in _defined_names(texts, names):
        names[key][protein] |= Source.DEFINED
    spelt = [_keys_in(text, names) for text in texts]
    named = [_surely_named(keys, names) for keys in spelt]
    usage = _usage(spelt, names)
    proteins = [*(gene.protein for gene in sources.genes), *sources.families]
    index = {protein: number for number, protein in enumerate(proteins)}
    foreign = sources.foreign_symbols()
    known = set(names).union(*foreign.values())
    compiled = Compiled(
        proteins=[list(astuple(protein)[:5]) for protein in proteins],
        names={
            key: " ".join(f"{index[p]},{bits:d},{usage[key, p]}" for p, bits in senses.items())
            for key, senses in names.items()
        },
        fame=dict(Counter(key for keys in named for key in keys)),
        topics=_topics(texts, named),
        rodents={f"{o.taxon} {o.human.key}": [o.key, o.symbol] for o in sources.orthologues},
        foreign={group: " ".join(sorted(keys)) for group, keys in foreign.items()},
        not_proteins=" ".join(sorted({*map(name_key, sources.non_protein_names())} - known)),
        marks=_marks(names),
    )
    save_lexicon(compiled, out / "lexicon.json.gz")


def _marks(names: Names) -> dict[str, str]:
    keys: dict[str, list[str]] = {"protein": [], "family": []}
    for key, senses in sorted(names.items()):
        ranked = ([one for one, bits in senses.items() if bits & source] for source in _MARKED)
        if not key.startswith("~") and (best := next(filter(None, ranked), None)):
            keys["family" if all(one.is_family for one in best) else "protein"].append(key)
    return {kind: " ".join(listed) for kind, listed in keys.items()}


def _sure_sense(names: Names, key: str) -> Protein | None:
    """Three letters can stand for anything."""
    senses = names.get(key, ())
    is_distinctive = len(key) > 4 or (len(key) > 2 and key[0] != "p" and not key.isalpha())
    return next(iter(senses)) if len(senses) == 1 and is_distinctive else None


def _defined_names(texts: Iterable[str], names: Names) -> list[tuple[str, Protein]]:
    """Where one side of "long form (SHORT)" is sure, the other is a name of the same gene."""
    counts: Counter[tuple[str, Protein]] = Counter()
    for text in texts:
        counts.update(set(_definitions(text, names)))
    return [found for found, count in counts.items() if count >= _FEWEST_DEFINITIONS]


def _definitions(text: str, names: Names) -> Iterator[tuple[str, Protein]]:
    for definition in find_abbreviations(text, Span(0, len(text))):
        long, short = (index_keys(span.of(text)) for span in definition)
        for known, new in ((long, short), (short, long)):
            protein = next(filter(None, (_sure_sense(names, key) for key in known)), None)
            if protein and not protein.is_family:
                yield from ((key, protein) for key in new)


def _keys_in(text: str, names: Names) -> set[str]:
    spelt = {*_SYMBOL_LIKE.findall(text)}
    spelt.update(long.of(text) for long, _ in find_abbreviations(text, Span(0, len(text))))
    return {name_key(name) for name in spelt} & names.keys()


def _surely_named(keys: set[str], names: Names) -> set[str]:
    return {protein.key for key in keys if (protein := _sure_sense(names, key))}


def _usage(spelt: Iterable[set[str]], names: Names) -> Counter[tuple[str, Protein]]:
    """An abstract that has both "p62" and "SQSTM1" shows what "p62" is used for."""
    usage: Counter[tuple[str, Protein]] = Counter()
    for keys in spelt:
        sure = _surely_named(keys, names)
        for key in keys:
            others = sure if not _sure_sense(names, key) else _surely_named(keys - {key}, names)
            usage.update((key, protein) for protein in names[key] if protein.key in others)
    return usage


def _topics(texts: Iterable[str], named: Sequence[set[str]]) -> dict[str, str]:
    """For each protein, the words that best tell its abstracts from all others."""
    overall: Counter[str] = Counter()
    abstracts = defaultdict(list)
    for text, proteins in zip(texts, named, strict=True):
        overall.update(words := topic_words(distinct_words(text)))
        for protein in proteins:
            abstracts[protein].append(words)
    topics = {}
    for protein, own in abstracts.items():
        if len(own) >= _FEWEST_FOR_A_TOPIC:
            weights = {
                word: count * log(count / len(own) * len(named) / overall[word])
                for word, count in Counter(word for words in own for word in words).items()
                if count > 1
            }
            best = sorted(weights, key=lambda word: (-weights[word], word))
            topics[protein] = " ".join(best[:_TOPIC_WORDS])
    return topics
