"""What each corpus says of the stretches of a text, and what it leaves open."""

import json
import lzma
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Flag, auto
from pathlib import Path
from typing import NamedTuple

from extraction.corpora.mentions import Labelled, read_coneco, training_corpora
from extraction.proteins.abbreviations import find_abbreviations
from extraction.proteins.genes import Source
from extraction.proteins.identity import name_key
from extraction.proteins.lexicon import Lexicon, Sense
from extraction.proteins.organism_cues import Role, find_cues
from extraction.proteins.organisms import HUMAN
from extraction.proteins.variants import variants, without_organism
from extraction.text.sentences import split_sentences
from extraction.text.spans import Span
from extraction.text.spelling import plain_separators
from extraction.text.tokens import distinct_words
from extraction.tiers.fcg.counting.known_documents import KnownDocuments
from extraction.training.lexicon.others import other_things
from extraction.training.lexicon.usage import kind_of_long_form
from extraction.training.lexicon.wheels import Wheels
from extraction.training.unlabelled import unlabelled_documents

_MICRO_RNA = re.compile(r"([a-z]{3})?(mir|mirna|microrna|let7)\d?.*")
_SYMBOL = re.compile(r"(?<![\w-])[A-Za-z][A-Za-z\d]*(?:-\d+)?(?![\w])")
_OFTEN = 10  # abstracts that define an abbreviation as something other than a protein
_MOST_SENTENCES = 4  # for one name from unlabelled text


class Could(Flag):
    """What a stretch could be."""

    OTHER = auto()
    PROTEIN = auto()
    FAMILY = auto()
    PART = auto()  # of a longer name
    NAME = PROTEIN | FAMILY


# BioRelEx's entities. Others are no partners.
_BIORELEX = {
    **dict.fromkeys(("protein", "protein-isoform", "gene"), Could.NAME),
    "protein-family": Could.NAME | Could.OTHER,
    **dict.fromkeys(
        "protein-complex fusion-protein experimental-construct protein-RNA-complex protein-domain "
        "protein-region peptide mutation experiment-tag reagent DNA RNA".split(),
        Could.NAME | Could.PART | Could.OTHER,
    ),
}


class Marked(NamedTuple):
    text: str
    stretches: Sequence[tuple[Span, Could]]
    is_complete: bool = True  # whether the rest of the text holds no name


def marked_corpora(
    data: Path, work: Path, lexicon: Lexicon, unseen: KnownDocuments
) -> Iterator[tuple[str, Marked]]:
    """Each text with the name of its corpus."""
    for corpus, documents in training_corpora(data).items():
        for one in documents:
            if not unseen.covers(one.pmid, one.text):
                yield corpus, _without_rnas(one, lexicon)
    complexes = [one for one in read_coneco(data) if not unseen.covers(one.pmid, one.text)]
    others = other_things(Wheels(work))
    yield from (
        ("regulatome", one) for one in _regulatome(data, complexes, lexicon, others, unseen)
    )
    yield from (("regulatome", one) for one in _biorelex(data, unseen))
    yield from (("unlabelled", one) for one in _evident(data, lexicon, others))


def _without_rnas(document: Labelled, lexicon: Lexicon) -> Marked:
    """The corpora mark genes, whether or not they make a protein."""
    stretches = []
    for span, is_family in document.names:
        key = name_key(span.of(document.text))
        is_rna = _MICRO_RNA.fullmatch(key) and not lexicon.senses(key)
        if not is_rna and not (lexicon.is_something_else(key) and not key.isalpha()):
            stretches.append((span, Could.FAMILY if is_family else Could.PROTEIN))
    return Marked(document.text, stretches)


def _regulatome(
    data: Path,
    coneco: Sequence[Labelled],
    lexicon: Lexicon,
    others: set[str],
    unseen: KnownDocuments,
) -> Iterator[Marked]:
    """It lists each document's names, chemicals among them, without their places or kinds."""
    with lzma.open(data / "ppi/regulatome-train.jsonl.xz", "rt", encoding="utf-8") as file:
        documents = list(map(json.loads, file))
    complexes = {(one.pmid, name.span.of(one.text)) for one in coneco for name in one.names}
    for document in documents:
        pmid, text = document["pmid"], plain_separators(document["text"])
        if not unseen.covers(pmid, text):
            kinds = {
                plain_separators(name): Could.FAMILY
                if (pmid, name) in complexes
                else _kind_of(name, lexicon, others)
                for name in document["entities"]
            }
            yield Marked(text, [(at, kind) for n, kind in kinds.items() for at in _places(n, text)])
    listed = {document["pmid"] for document in documents}
    for one in coneco:
        if one.pmid not in listed:
            yield Marked(one.text, [(name.span, Could.FAMILY) for name in one.names], False)


def _kind_of(name: str, lexicon: Lexicon, others: set[str]) -> Could:
    if len(name) < 2 or name.isdigit():
        return Could.NAME | Could.PART | Could.OTHER
    if name.endswith("+"):
        return Could.OTHER
    senses = next(filter(None, (lexicon.senses(key) for _, key in variants(name))), ())
    proteins, not_proteins = lexicon.definitions(name)
    is_other = not_proteins > proteins or name_key(name) in others
    if not senses:
        return Could.OTHER if is_other and len(name) > 5 else Could.NAME | Could.OTHER
    is_family = any(not sense.taxon for sense in senses)
    is_gene = any(sense.taxon == HUMAN.taxon for sense in senses)
    kind = Could.NAME if is_family == is_gene else Could.FAMILY if is_family else Could.PROTEIN
    if any(sense.usage > 2 or sense.curated for sense in lexicon.listed_senses(name_key(name))):
        return kind
    if not_proteins >= _OFTEN and not proteins:
        return Could.OTHER
    return kind | Could.OTHER if is_other or len(name) < 3 else kind


def _places(name: str, text: str) -> list[Span]:
    return [Span(*one.span()) for one in re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", text)]


def _biorelex(data: Path, unseen: KnownDocuments) -> Iterator[Marked]:
    with lzma.open(data / "ppi/biorelex-train.json.xz", "rt", encoding="utf-8") as file:
        sentences = json.load(file)
    for sentence in sentences:
        if not unseen.covers(sentence["paperid"], sentence["text"]):
            stretches = [
                (Span(*place), _BIORELEX.get(entity["label"], Could.OTHER))
                for entity in sentence["entities"]
                for name in entity["names"].values()
                for place in name["mentions"]
            ]
            # Its names run on, as in "the ZAP-70 protein", so only symbols are taken as they are.
            loose = Could.NAME | Could.PART | Could.OTHER
            text = sentence["text"]
            own = [(at, loose if " " in at.of(text) else kind) for at, kind in stretches]
            yield Marked(text, own, is_complete=False)


def _evident(data: Path, lexicon: Lexicon, others: set[str]) -> Iterator[Marked]:
    """Sentences with a name that the rest of its abstract, or the lexicon, leaves in no doubt."""
    taken: Counter[tuple[str, Could]] = Counter()
    for paragraphs in unlabelled_documents(data, ("abstracts-00", "abstracts-01")):
        text = plain_separators(" ".join(paragraphs))
        kinds = dict(_evident_names(text, lexicon, others))
        if all(taken[one] >= _MOST_SENTENCES for one in kinds.items()):
            continue
        for sentence in split_sentences(text, Span(0, len(text)))[::-2]:
            own = sentence.of(text)
            found = [
                (name, kind) for name, kind in kinds.items() if name in own and _places(name, own)
            ]
            if any(taken[one] < _MOST_SENTENCES for one in found):
                taken.update(found)
                stretches = [(at, kind) for name, kind in found for at in _places(name, own)]
                yield Marked(own, stretches, is_complete=False)


def _evident_names(text: str, lexicon: Lexicon, others: set[str]) -> Iterator[tuple[str, Could]]:
    cues = find_cues(text, distinct_words(text), lexicon)
    named = {cue.organism for cue in cues if cue.role is Role.SUBJECT}
    taxa = {one.taxon for one in named if not one.is_vertebrate}
    for name in sorted({*_SYMBOL.findall(text)} - {cue.span.of(text) for cue in cues}):
        if name.islower() and name.isalpha():
            continue
        key = name_key(without_organism(name))
        if taxa and not any(lexicon.definitions(name)) and len(key) > 2:
            if _is_evident_in(taxa, name, text, lexicon.senses(key)):
                yield name, Could.NAME | Could.PART
        elif not name.istitle() and lexicon.is_something_else(key):
            yield name, Could.OTHER
    for long, short in find_abbreviations(text, Span(0, len(text))):
        name = short.of(text)
        # Only those that the lexicon could mislead the tagger about.
        if lexicon.definitions(name)[1] and (lexicon.senses(name_key(name)) or not name.isalpha()):
            is_protein = kind_of_long_form(long.of(text), lexicon, others)
            if is_protein is not None and not re.search(
                f"{re.escape(name)}\\)?.(rec|kin|gen)", text
            ):
                yield name, Could.NAME | Could.PART if is_protein else Could.OTHER


def _is_evident_in(taxa: set[int], name: str, text: str, senses: Iterable[Sense]) -> bool:
    is_symbol = not name.isalpha() or not (name.istitle() or name.isupper())
    is_proper = name.istitle() and name.lower() not in text and re.search(f"[a-z] {name}", text)
    studied = (one for one in senses if one.taxon in taxa and one.sources & Source.MESH)
    return bool(is_symbol or is_proper) and any(studied)
