"""Runs the recipes: `python -m extraction.training STEP... --data DIR --work DIR`."""

import argparse
import logging
import random
from collections.abc import Callable
from pathlib import Path

import torch

from extraction.bundled import BUNDLED
from extraction.training.grounding import train_grounding
from extraction.training.lexicon import compile_lexicon
from extraction.training.measuring import measure_proteins, measure_syntax
from extraction.training.proteins import train_proteins
from extraction.training.rules_and_paths import train_tiers
from extraction.training.stack import replay_votes, train_stack
from extraction.training.syntax import train_parser, train_tagger
from extraction.training.vectors import train_vectors
from extraction.training.word_network import pretrain_reader
from extraction.training.word_tiers import train_word_tiers

# In the order in which they depend on one another.
_STEPS: dict[str, Callable[[Path, Path, Path], None]] = {
    "lexicon": compile_lexicon,
    "vectors": lambda data, work, out: train_vectors(data, work),
    "proteins": train_proteins,
    "grounding": lambda data, work, out: train_grounding(data, out),
    "tagger": train_tagger,
    "parser": train_parser,
    "reader": pretrain_reader,
    "tiers": lambda data, work, out: train_tiers(data, out),
    "word-tiers": train_word_tiers,
    "stack": lambda data, work, out: train_stack(data, out),
    "measure-votes": lambda data, work, out: replay_votes(data),
    "measure-syntax": lambda data, work, out: measure_syntax(data, out),
    "measure-proteins": lambda data, work, out: measure_proteins(data),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("steps", nargs="+", choices=_STEPS)
    parser.add_argument("--data", type=Path, required=True, help="the corpora")
    parser.add_argument("--work", type=Path, required=True, help="wheels, vectors and checkpoints")
    parser.add_argument("--out", type=Path, default=BUNDLED, help="where finished models go")
    options = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    for folder in (options.work, options.out):
        folder.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)  # small networks gain more from running two steps side by side
    for step in options.steps:
        random.seed(1)
        torch.manual_seed(1)
        _STEPS[step](options.data, options.work, options.out)


if __name__ == "__main__":
    main()
