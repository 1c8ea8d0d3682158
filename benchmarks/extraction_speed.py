"""Raw text to evidence on one core, beside spaCy or BERT on the same abstracts."""

import argparse
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial

from threadpoolctl import threadpool_limits

from benchmarks.abstracts import options_and_abstracts
from benchmarks.bert import Bert
from extraction.batching import in_batches
from extraction.pipeline import load_pipeline
from extraction.readers.record import Record
from extraction.text.sentences import split_paragraphs
from extraction.text.spans import Span
from extraction.text.tokens import split_tokens

_BATCH, _WARM_UP = 100, 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiers", nargs="*", default=["rules", "default"])
    parser.add_argument("--peer", choices=["spaCy", "BERT"], default="spaCy")
    options, records = options_and_abstracts(parser, count=1000)
    # A process each, or one system would fill the caches of the next.
    pools = {
        name: ProcessPoolExecutor(1)
        for name in (options.peer, "tagger", "identifiers", *options.tiers)
    }
    for name, pool in pools.items():
        pool.submit(_seconds, name, records[:_WARM_UP]).result()
    timed, seconds = records[_WARM_UP:], dict.fromkeys(pools, 0.0)
    for batch in in_batches(timed, _BATCH):  # in turns, so that noise hits all alike
        for name, pool in pools.items():
            seconds[name] += pool.submit(_seconds, name, batch).result()
    for name, spent in seconds.items():
        pools[name].shutdown()
        rate, ratio = len(timed) / spent, seconds[options.peer] / spent
        print(f"{name:12} {rate:7.2f} abstracts/s {ratio:5.2f} × {options.peer}")


def _seconds(name: str, batch: Sequence[Record]) -> float:
    run = _system(name)
    with threadpool_limits(1):
        began = time.process_time()
        run(batch)
        return time.process_time() - began


@cache
def _system(name: str) -> Callable[[Sequence[Record]], object]:
    if name == "spaCy":
        import spacy

        peer = spacy.load("en_core_web_sm")
        return lambda batch: list(peer.pipe((record.text for record in batch), batch_size=32))
    pipeline = load_pipeline()
    if name == "BERT":
        return Bert(pipeline)
    if name == "tagger":
        return lambda batch: pipeline.mention_finder.tagger.tag(_sentences(batch))
    if name == "identifiers":
        return lambda batch: pipeline.mention_finder.find(_texts(batch))
    return partial(pipeline.extract, tiers=[name])


def _texts(records: Sequence[Record]) -> list[tuple[str, list[Span]]]:
    return [split_paragraphs([record.title, record.abstract]) for record in records]


def _sentences(records: Sequence[Record]) -> list[tuple[str, list[Span]]]:
    return [(text, split_tokens(text, span)) for text, spans in _texts(records) for span in spans]


if __name__ == "__main__":
    main()
