"""Raw text to evidence on one core, beside spaCy's small English pipeline on the same abstracts."""

import argparse
import time
from collections.abc import Callable, Sequence
from functools import partial

import spacy
from threadpoolctl import threadpool_limits

from benchmarks.abstracts import options_and_abstracts
from extraction.pipeline import load_pipeline
from extraction.readers.record import Record
from extraction.text.sentences import split_abstract
from extraction.text.spans import Span
from extraction.text.tokens import split_tokens

_BATCH = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiers", nargs="*", default=["rules", "balanced"])
    options, records = options_and_abstracts(parser, count=1000)
    peer, pipeline = spacy.load("en_core_web_sm"), load_pipeline()
    systems: dict[str, Callable[[Sequence[Record]], object]] = {
        "spaCy": lambda batch: list(peer.pipe((record.text for record in batch), batch_size=32)),
        "tagger": lambda batch: pipeline.mention_finder.tagger.tag(_sentences(batch)),
        "identifiers": lambda batch: pipeline.mention_finder.find(_texts(batch)),
        **{tiers: partial(pipeline.extract, tiers=[tiers]) for tiers in options.tiers},
    }
    seconds = dict.fromkeys(systems, 0.0)
    with threadpool_limits(1):
        for run in systems.values():
            run(records[:10])
        for start in range(0, len(records), _BATCH):  # in turns, so that noise hits all alike
            for name, run in systems.items():
                began = time.perf_counter()
                run(records[start : start + _BATCH])
                seconds[name] += time.perf_counter() - began
    for name, spent in seconds.items():
        rate, ratio = len(records) / spent, seconds["spaCy"] / spent
        print(f"{name:12} {rate:6.1f} abstracts/s {ratio:5.2f} × spaCy")


def _texts(records: Sequence[Record]) -> list[tuple[str, list[Span]]]:
    return [split_abstract(record.title, record.text) for record in records]


def _sentences(records: Sequence[Record]) -> list[tuple[str, list[Span]]]:
    return [(text, split_tokens(text, span)) for text, spans in _texts(records) for span in spans]


if __name__ == "__main__":
    main()
