"""The unlabelled text, without any document of a test set."""

import json
import lzma
from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from extraction.corpora.held_out import unseen_documents

ABSTRACTS = ("abstracts-01", "abstracts-00")


def unlabelled_documents(data: Path, files: Sequence[str] = ABSTRACTS) -> Iterator[list[str]]:
    """The paragraphs of each."""
    return (paragraphs for _, paragraphs in unlabelled_records(data, files))


def unlabelled_records(
    data: Path, files: Sequence[str] = ABSTRACTS, only: Container[str] | None = None
) -> Iterator[tuple[str, list[str]]]:
    """With its PMID, if it has one."""
    held_out = unseen_documents(data)
    for name in files:
        with lzma.open(data / f"unlabelled/{name}.jsonl.xz", "rt", encoding="utf-8") as file:
            for record in map(json.loads, file):
                if only is not None and record.get("pmid") not in only:
                    continue
                paragraphs = record.get("paragraphs") or [record["title"], record["abstract"]]
                paragraphs = [paragraph for paragraph in paragraphs if paragraph]
                if not held_out.covers(record.get("pmid"), " ".join(paragraphs)):
                    yield record.get("pmid") or "", paragraphs
