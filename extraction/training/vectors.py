"""Word vectors from unlabelled text, shared by the protein tagger and the Stanza models."""

from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from extraction.text.spelling import plain_spelling
from extraction.text.tokens import split_words
from extraction.training.unlabelled import unlabelled_documents

DIMENSIONS = 100
# Molecular biology comes last, where it weighs most.
_FILES = ("abstracts-01", "fulltext-00", "abstracts-00")


def train_vectors(data: Path, work: Path) -> None:
    from gensim.models import Word2Vec  # only this recipe needs it

    corpus = work / "unlabelled.txt"
    with corpus.open("w", encoding="utf-8") as file:
        for paragraph in chain.from_iterable(unlabelled_documents(data, _FILES)):
            print(*split_words(plain_spelling(paragraph)), file=file)
    corpus.write_text(corpus.read_text("utf-8").lower(), "utf-8")
    # A narrow window groups words by their role in the sentence rather than by topic.
    model = Word2Vec(
        corpus_file=str(corpus),
        vector_size=DIMENSIONS,
        sg=1,
        window=2,
        negative=5,
        min_count=5,
        sample=3e-4,
        epochs=5,
        workers=1,
        seed=1,
    )
    np.savez(work / "vectors.npz", words=model.wv.index_to_key, vectors=model.wv.vectors)


def load_vectors(work: Path, count: int) -> tuple[list[str], NDArray[np.float32]]:
    """The commonest words and their vectors, centred and of unit variance."""
    saved = np.load(work / "vectors.npz")
    vectors = saved["vectors"][:count] - saved["vectors"][:count].mean(axis=0)
    return saved["words"][:count].tolist(), vectors / vectors.std()
