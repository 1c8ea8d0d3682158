"""Files of unlabelled text as tagged shards on disk, so that an interrupted run resumes."""

import gzip
import json
import logging
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from hashlib import sha256
from itertools import chain
from pathlib import Path

import numpy as np

from extraction.batching import in_batches
from extraction.bundled import BUNDLED
from extraction.processes import DEFAULT_JOBS, in_processes
from extraction.tiers import Pair
from extraction.tiers.fcg.counting.documents import Document, read_documents
from extraction.tiers.fcg.counting.known_documents import KnownDocuments
from extraction.tiers.fcg.counting.tagging import Tagged, pairs_in, tag
from extraction.tiers.fcg.couplings import PAIRS_AT_ONCE, CouplingCounter, Couplings, count_pairs
from extraction.tiers.fcg.feature_tables import NO_KEYS, boolean_features
from extraction.tiers.fcg.model_files import counts_as_bytes, counts_from
from extraction.tiers.fcg.ngrams import Grams, Keys
from extraction.tiers.model_archives import FORMAT

log = logging.getLogger(__name__)
CHARACTERS_PER_SHARD = 1_000_000
CHECKPOINT_SECONDS = 60
_PAIRS_SAMPLED = 100_000


@dataclass(frozen=True)
class Unlabelled:
    """Shards are named by their content, so any stretch of them is a fair sample of the text."""

    shards: Sequence[Path]
    jobs: int = DEFAULT_JOBS
    held_out: tuple[KnownDocuments, ...] = ()

    @classmethod
    def from_files(
        cls, paths: Sequence[Path], folder: Path, jobs: int = DEFAULT_JOBS
    ) -> "Unlabelled":
        """Tags what `folder` does not hold yet."""
        for path in paths:
            next(read_documents(path))  # before minutes are spent on the files ahead of it
        folder.mkdir(parents=True, exist_ok=True)
        shards: set[Path] = set()

        def untagged() -> Iterator[tuple[Path, list[Document]]]:
            for documents in chain.from_iterable(map(_in_shards, map(read_documents, paths))):
                name = sha256(_tagger_version() + json.dumps(documents).encode()).hexdigest()
                if (shard := folder / f"{name[:32]}.json.gz") not in shards and not shard.exists():
                    yield shard, documents
                shards.add(shard)

        for number, _ in enumerate(in_processes(_tag_shard, untagged(), jobs), 1):
            if number % 20 == 0:
                log.info("Tagged %d shards", number)
        return cls(sorted(shards), jobs)

    def without(self, documents: KnownDocuments) -> "Unlabelled":
        return replace(self, held_out=(*self.held_out, documents))

    def pairs(self, shard: Path) -> Iterator[Pair]:
        documents = (Tagged(*one) for one in json.loads(gzip.decompress(shard.read_bytes())))
        return pairs_in(one for one in documents if not self._is_held_out(one))

    def commonest(self, sets: Sequence[str], count: int) -> Keys:
        """The features that most examples have, in a sample of fixed size."""
        sample = chain.from_iterable(map(self.pairs, self.shards))
        keys, counts = NO_KEYS, np.zeros(0, np.int64)
        batches = in_batches(sample, PAIRS_AT_ONCE)
        for _, batch in zip(range(_PAIRS_SAMPLED // PAIRS_AT_ONCE), batches, strict=False):
            grams = Grams(batch)
            vocabulary, table = boolean_features(grams, grams.groups(sets))
            keys, places = np.unique(np.concatenate([keys, vocabulary]), return_inverse=True)
            counts = np.bincount(places, np.concatenate([counts, table.sum(axis=0)]))
        return np.sort(keys[np.argsort(-counts, kind="stable")[:count]])

    def count(self, counter: CouplingCounter) -> Couplings:
        total = counter([])
        if not self.shards:
            return total
        held_out = [sorted(known) for one in self.held_out for known in one]
        job = [FORMAT, [shard.name for shard in self.shards], held_out]
        name = sha256(json.dumps(job).encode() + total.edfs.tobytes() + total.cdfs.tobytes())
        checkpoint, done = self.shards[0].with_name(f"{name.hexdigest()[:32]}.counts"), 0
        if checkpoint.exists():
            number, _, content = checkpoint.read_bytes().partition(b"\n")
            done, total = int(number), counts_from(content)
        saved = time.monotonic()
        for counts in in_processes(partial(self._count, counter), self.shards[done:], self.jobs):
            done, total = done + 1, total + counts
            if time.monotonic() - saved >= CHECKPOINT_SECONDS:
                _write_whole(checkpoint, b"%d\n" % done + counts_as_bytes(total))
                log.info("Counted %d of %d shards", done, len(self.shards))
                saved = time.monotonic()
        checkpoint.unlink(missing_ok=True)
        return total

    def _count(self, counter: CouplingCounter, shard: Path) -> Couplings:
        return count_pairs(counter, self.pairs(shard))

    def _is_held_out(self, document: Tagged) -> bool:
        return any(
            one.covers(document.pmid, text)
            for one in self.held_out
            for text, _ in document.sentences
        )


def _in_shards(documents: Iterable[Document]) -> Iterator[list[Document]]:
    shard, size = [], 0
    for document in documents:
        shard.append(document)
        size += sum(map(len, document.paragraphs)) + 1
        if size >= CHARACTERS_PER_SHARD:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


def _tag_shard(job: tuple[Path, list[Document]]) -> None:
    shard, documents = job
    _write_whole(shard, gzip.compress(json.dumps(tag(documents)).encode(), 3))


def _write_whole(path: Path, content: bytes) -> None:
    draft = path.with_suffix(f".{os.getpid()}.draft")
    with draft.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


@cache
def _tagger_version() -> bytes:
    names = ("protein_tagger.pt", "lexicon.trie")
    return sha256(b"".join((BUNDLED / name).read_bytes() for name in names)).digest()
