"""Reads the unified PPI XML format of Pyysalo et al. 2008."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from lxml import etree

from extraction.errors import UserError
from extraction.text.spans import Span
from extraction.tiers import Pair, Passage

# Set to "true" on a <sentence> whose other pairs nobody has judged, so that they are no negatives.
ONLY_LISTED_PAIRS = "onlyListedPairs"
_LABELS = re.compile(r"(?i)(1(?:[.,]0+)?|true|yes)|0(?:[.,]0+)?|false|no")


class Instance(NamedTuple):
    """Two gold mentions in one sentence."""

    pair: Pair
    document: str  # its PMID where the corpus gives one
    ids: tuple[str, str]
    relation: frozenset[str]  # the two names exactly as written
    is_interaction: bool


class Entity(NamedTuple):
    id: str
    name: str
    span: Span


class Sentence(NamedTuple):
    document: str
    text: str
    entities: list[Entity]
    interactions: set[frozenset[str]]  # by the entities' ids
    judged: set[frozenset[str]] | None = None  # None if every pair is


def read_corpora(paths: Sequence[Path]) -> list[Instance]:
    sentences = (sentence for path in paths for sentence in _read(path))
    instances = [one for sentence in sentences for one in _instances(sentence)]
    repeats = Counter(frozenset(instance.ids) for instance in instances)
    if repeated := next((ids for ids, count in repeats.items() if count > 1), None):
        raise UserError(f"The entity {min(repeated)} occurs twice. Is a corpus given twice?")
    return instances


def read_sentences(paths: Sequence[Path]) -> list[Sentence]:
    """For scoring from raw text, where any pair that is not listed counts as a negative."""
    sentences = [sentence for path in paths for sentence in _read(path)]
    if any(sentence.judged is not None for sentence in sentences):
        raise UserError("Only some pairs of this corpus were judged, so it needs gold mentions.")
    return sentences


def parse_label(text: str) -> bool | None:
    match = _LABELS.fullmatch(text.strip())
    return bool(match[1]) if match else None


def _read(path: Path) -> list[Sentence]:
    try:
        with path.open("rb") as file:
            root = etree.parse(file, etree.XMLParser(resolve_entities=False, no_network=True))
    except etree.XMLSyntaxError as error:
        raise UserError(f"{path} is not well-formed XML: {error.msg}") from None
    try:
        sentences = [
            _sentence(sentence, _document_key(document))
            for document in root.iter("document")
            for sentence in document.iter("sentence")
        ]
    except UserError as error:
        raise UserError(f"{path}, {error}") from None
    if not any(len(sentence.entities) > 1 for sentence in sentences):
        raise UserError(
            f"{path} has no <document> with a <sentence> that holds two <entity> elements, "
            "as a corpus in the unified PPI format does."
        )
    return sentences


def _document_key(document: etree._Element) -> str:
    pmid = document.get("PMID") or document.get("origId") or ""
    return pmid if re.fullmatch(r"\d{4,9}", pmid) else _attribute(document, "id")


def _sentence(sentence: etree._Element, document: str) -> Sentence:
    text = _attribute(sentence, "text")
    entities = [
        Entity(_attribute(entity, "id"), _attribute(entity, "text"), _span(entity, text))
        for entity in sentence.iter("entity")
    ]
    ids, gold, listed = {entity.id for entity in entities}, set(), set()
    for link in sentence.iter("interaction", "pair"):
        ends = frozenset((_attribute(link, "e1"), _attribute(link, "e2")))
        if not ends <= ids:
            raise UserError(
                f"line {link.sourceline}: {min(ends - ids)} is not an entity of its sentence."
            )
        listed.add(ends)
        if _interacts(link):
            gold.add(ends)
    judged = listed if parse_label(sentence.get(ONLY_LISTED_PAIRS, "")) else None
    return Sentence(document, text, entities, gold, judged)


def _interacts(link: etree._Element) -> bool:
    """The corpora's first release lists every <pair>, and says which of them interact."""
    if link.tag == "interaction":
        return True
    value = link.get("interaction", "false")
    if (label := parse_label(value)) is None:
        raise UserError(
            f"line {link.sourceline}: interaction must be True or False, not {value!r}."
        )
    return label


def _instances(sentence: Sentence) -> Iterator[Instance]:
    document, text, entities, interactions, judged = sentence
    spans = {number: entity.span for number, entity in enumerate(entities)}
    passage = Passage(text, Span(0, len(text)), spans, sentence.document)
    for a, b in combinations(sorted(spans, key=spans.__getitem__), 2):
        ids = entities[a].id, entities[b].id
        if judged is not None and frozenset(ids) not in judged:
            continue
        names = frozenset((entities[a].name, entities[b].name))
        yield Instance(Pair(passage, a, b), document, ids, names, frozenset(ids) in interactions)


def _span(entity: etree._Element, text: str) -> Span:
    """A name in several pieces is placed at its first."""
    offsets = _attribute(entity, "charOffset")
    if match := re.fullmatch(r"(\d{1,9})-(\d{1,9})(,\d+-\d+)*", offsets):
        start, end = int(match[1]), int(match[2])
        end += text[start : end + 1] == entity.get("text") != text[start:end]  # inclusive offsets
        if start < end <= len(text):
            return Span(start, end)
    raise UserError(
        f"line {entity.sourceline}: charOffset {offsets!r} does not lie in its sentence."
    )


def _attribute(element: etree._Element, name: str) -> str:
    if (value := element.get(name)) is None:
        raise UserError(f"line {element.sourceline}: <{element.tag}> has no {name} attribute.")
    return value
