"""The unlabelled text, without any document of a test set."""

import json
import lzma
from collections.abc import Iterator, Sequence
from pathlib import Path

from extraction.corpora.held_out import held_out_documents

ABSTRACTS = ("abstracts-01", "abstracts-00")


def unlabelled_documents(data: Path, files: Sequence[str] = ABSTRACTS) -> Iterator[list[str]]:
    """The paragraphs of each."""
    held_out = held_out_documents(data)
    for name in files:
        with lzma.open(data / f"unlabelled/{name}.jsonl.xz", "rt", encoding="utf-8") as file:
            for record in map(json.loads, file):
                paragraphs = record.get("paragraphs") or [record["title"], record["abstract"]]
                paragraphs = [paragraph for paragraph in paragraphs if paragraph]
                if not held_out.covers(record.get("pmid"), " ".join(paragraphs)):
                    yield paragraphs
