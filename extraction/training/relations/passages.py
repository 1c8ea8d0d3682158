"""The parsed sentences of labelled documents, with the corpus's names or with the tagger's."""

from collections.abc import Iterable, Sequence

from extraction.corpora.documents import Document
from extraction.pipeline import load_pipeline
from extraction.proteins.mentions import Text
from extraction.text.sentences import split_paragraphs
from extraction.text.spans import Span
from extraction.tiers import Passage
from extraction.tiers.pairing import is_searched

_MOST_NAMES, _MOST_WORDS = 24, 100


def with_own_names(documents: Sequence[Document]) -> list[list[Passage]]:
    return _parsed(_passages(_split(one), one.names) for one in documents)


def with_tagged_names(documents: Sequence[Document]) -> list[list[Passage]]:
    texts = list(map(_split, documents))
    found = zip(texts, load_pipeline().mention_finder.find(texts), strict=True)
    return _parsed(_passages(text, [one.span for one in mentions]) for text, mentions in found)


def _split(document: Document) -> Text:
    text, title = document.text, document.title_length
    text, sentences = split_paragraphs([text[:title], text[title + 1 :]] if title else [text])
    return text, list(filter(is_searched, sentences))


def _passages(text: Text, names: Sequence[Span]) -> list[Passage]:
    passages = (
        Passage(
            text[0], sentence, {n: one for n, one in enumerate(names) if sentence.contains(one)}
        )
        for sentence in text[1]
    )
    return list(filter(is_fit_to_learn_from, passages))


def is_fit_to_learn_from(passage: Passage) -> bool:
    return 1 < len(passage.mentions) <= _MOST_NAMES and len(passage.words[0]) <= _MOST_WORDS


def _parsed(documents: Iterable[list[Passage]]) -> list[list[Passage]]:
    listed = list(documents)
    load_pipeline().parser.add_graphs(c for own in listed for one in own for c in one.clauses)
    return listed
