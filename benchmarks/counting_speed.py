"""Tags unlabelled files from scratch, and counts growing shares of them as the bundled fcg does."""

import argparse
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from extraction.corpora.unified_xml import read_corpora
from extraction.evaluation.papers.li_2010_published import PAPERS_EXAMPLES
from extraction.evaluation.word_tiers import labelled, pruned_counter
from extraction.tiers.fcg.counting.unlabelled import Unlabelled
from extraction.tiers.fcg.word_model import DESIGNS

_WHO = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)


@contextmanager
def timed() -> Iterator[list[float]]:
    """Gives wall and processor seconds, once it is left."""

    def now() -> tuple[float, float]:
        return time.perf_counter(), sum(sum(resource.getrusage(who)[:2]) for who in _WHO)

    spent: list[float] = []
    began = now()
    yield spent
    spent += (end - start for start, end in zip(began, now(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="gives the CDFs")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--keep", type=Path, help="an empty folder that keeps the tagged shards")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        with timed() as tagging:
            text = Unlabelled.from_files(options.files, options.keep or Path(folder), options.jobs)
        print(f"tagging: {tagging[0]:.0f} s, processor {tagging[1]:.0f} s", flush=True)
        train = labelled(read_corpora([options.corpus]))
        with timed() as choosing:
            counter = pruned_counter(DESIGNS["fcg"].without_corpus(), text, [train])
        print(f"choosing features: {choosing[0]:.0f} s, processor {choosing[1]:.0f} s")
        for share in (4, 2, 1):
            with timed() as counting:
                part = replace(text, shards=text.shards[: len(text.shards) // share])
                examples = part.count(counter).examples
            print(
                f"counting {examples:,} examples: {counting[0]:.0f} s, processor "
                f"{counting[1]:.0f} s, {counting[1] / examples * 1e6:.0f} s a million"
            )
    hours = (tagging[1] + counting[1]) / examples * PAPERS_EXAMPLES / 3600
    print(f"at this rate, {PAPERS_EXAMPLES:,} examples take {hours:.1f} processor hours")
    own, child = (resource.getrusage(who).ru_maxrss for who in _WHO)
    unit = 1 if sys.platform == "darwin" else 1024
    peak = (own + options.jobs * child) * unit / 1e9
    print(f"memory, if every process peaked at once: {peak:.1f} GB")


if __name__ == "__main__":
    main()
