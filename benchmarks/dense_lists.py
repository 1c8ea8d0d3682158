"""What 10,000 characters of sentences that are little but protein names cost to extract."""

import time
from itertools import count

from extraction.pipeline import load_pipeline
from extraction.readers.record import Record
from extraction.tiers.catalogue import QUEUE_TIERS


def main() -> None:
    pipeline = load_pipeline()
    pipeline.extract([Record(abstract="GRB2 binds SOS1.")], QUEUE_TIERS)
    for left, right in ((1, 59), (30, 30), (1, 19), (14, 14), (3, 57)):
        names, text = (f"ZNF{500 + number % 90}" for number in count()), ""
        while len(text) < 10_000:
            lists = (", ".join(next(names) for _ in range(size)) for size in (left, right))
            text += f"{' bind '.join(lists)}. "
        began = time.process_time()
        (result,) = pipeline.extract([Record(abstract=text)], QUEUE_TIERS)
        seconds, skipped = time.process_time() - began, len(result.skipped)
        print(f"{left:2} bind {right:2}: {seconds:.1f} s of CPU, {skipped} sentences skipped")


if __name__ == "__main__":
    main()
