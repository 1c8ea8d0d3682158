"""The pairs and methods found in whole articles, and what reading them as a whole costs."""

import argparse
import gc
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from extraction.articles.context import in_context
from extraction.corpora import articles
from extraction.evaluation.articles import MethodScores, PairScores, score_methods, score_pairs
from extraction.pipeline import load_pipeline
from extraction.readers.record import Record
from extraction.results import Extraction

_TIERS, _TIMES_LONGER = ["default"], 10
Value = TypeVar("Value")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the corpora")
    data, pipeline = parser.parse_args().data, load_pipeline()
    curated, parsing = _timed(lambda: articles.articles_in(data / articles.CURATED))
    recorded = articles.curated_pairs(data)
    abstracts = [replace(one, body="", sections=()) for one in curated]
    pipeline.extract(curated[:1], _TIERS)  # loads the models

    _show("abstracts", score_pairs(_extracted("abstracts", abstracts), recorded))
    judged, judging = _timed(lambda: pipeline.judged(curated, _TIERS))
    _show("sentences by themselves", score_pairs([_summed(one) for one, _ in judged], recorded))
    _show("without near misses", score_pairs([in_context(one, []) for one, _ in judged], recorded))
    results, reading = _timed(lambda: [in_context(*one) for one in judged])
    _show("whole articles", score_pairs(results, recorded))
    print(f"whole articles: the last step takes {reading / (judging + reading):.1%} of the time")
    print(f"from XML to evidence: {len(curated) / (parsing + judging + reading):.1f} articles/s")
    marked = _extracted("marked articles", articles.articles_in(data / articles.MARKED))
    _show("methods", score_methods(marked, articles.marked_methods(data)))

    usual = sorted(curated, key=lambda one: len(one.body))[len(curated) // 2]
    once, longer = (_last_step(one) for one in (usual, _repeated(usual, _TIMES_LONGER)))
    print(f"a body {_TIMES_LONGER} times as long: the last step takes {longer / once:.1f} times")


def _show(name: str, scores: PairScores | MethodScores) -> None:
    print(f"{name}:", ", ".join(f"{key} {value:.3f}" for key, value in scores._asdict().items()))


def _timed(work: Callable[[], Value]) -> tuple[Value, float]:
    gc.disable()  # as in the pipeline
    began = time.process_time()
    value = work()
    spent = time.process_time() - began
    gc.enable()
    return value, spent


def _extracted(name: str, records: Sequence[Record]) -> list[Extraction]:
    judged, judging = _timed(lambda: load_pipeline().judged(records, _TIERS))
    results, reading = _timed(lambda: [in_context(*one) for one in judged])
    print(f"{name}: the last step takes {reading / (judging + reading):.1%} of the time")
    return results


def _last_step(record: Record) -> float:
    [judged] = load_pipeline().judged([record], _TIERS)
    return min(_timed(lambda: in_context(*judged))[1] for _ in range(3))


def _summed(result: Extraction) -> Extraction:
    """The baseline, which ranks a pair by the sum of its scores."""
    sums = dict.fromkeys((result.keys(one.a, one.b) for one in result.evidence), 0.0)
    for one in result.evidence:
        sums[result.keys(one.a, one.b)] += one.score * (one.finding.claim == "asserted")
    ranked = [replace(one, in_paper=sums[result.keys(one.a, one.b)]) for one in result.evidence]
    return replace(result, evidence=ranked)


def _repeated(record: Record, times: int) -> Record:
    shifts = [copy * (len(record.body) + 1) for copy in range(times)]
    sections = (
        one._replace(start=one.start + shift, end=one.end + shift)
        for shift in shifts
        for one in record.sections
    )
    return replace(record, body="\n".join([record.body] * times), sections=tuple(sections))


if __name__ == "__main__":
    main()
