"""Runs the recipes: `python -m extraction.training STEP... --data DIR --work DIR`."""

import argparse
import logging
import random
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch

from extraction.bundled import BUNDLED
from extraction.training.articles import train_promise, train_ranking
from extraction.training.families import compile_families
from extraction.training.grounding import train_grounding
from extraction.training.lexicon import compile_lexicon
from extraction.training.measuring import measure_proteins, measure_syntax
from extraction.training.methods import compile_methods
from extraction.training.proteins import train_proteins
from extraction.training.relations.calibrating import calibrate
from extraction.training.relations.language_model import pretrain_encoder
from extraction.training.relations.lessons import prepare_lessons
from extraction.training.relations.measuring import measure_aimed, measure_relations
from extraction.training.relations.networks import self_train, train_networks
from extraction.training.relations.sample import print_sample
from extraction.training.relations.silver import prepare_silver
from extraction.training.relations.votes import replay_votes
from extraction.training.rules_and_paths import train_tiers
from extraction.training.syntax import train_parser, train_tagger
from extraction.training.vectors import train_vectors
from extraction.training.word_tiers import train_word_tiers

# In the order in which they depend on one another.
_STEPS: dict[str, Callable[[Path, Path, Path], None]] = {
    "lexicon": compile_lexicon,
    "families": lambda data, work, out: compile_families(work, out),
    "methods": lambda data, work, out: compile_methods(data, out),
    "vectors": lambda data, work, out: train_vectors(data, work),
    "proteins": train_proteins,
    "grounding": lambda data, work, out: train_grounding(data, out),
    "tagger": train_tagger,
    "parser": train_parser,
    "tiers": lambda data, work, out: train_tiers(data, out),
    "word-tiers": train_word_tiers,
    "encoder": lambda data, work, out: pretrain_encoder(data, work),
    "lessons": lambda data, work, out: prepare_lessons(data, work),
    "silver": lambda data, work, out: prepare_silver(data, work),
    "networks": lambda data, work, out: train_networks(work),
    "self-training": self_train,
    "calibration": lambda data, work, out: calibrate(data, out),
    "ranking": lambda data, work, out: train_ranking(data, out),
    "promise": lambda data, work, out: train_promise(data, out),
    "measure-relations": lambda data, work, out: measure_relations(data, out),
    "measure-aimed": lambda data, work, out: measure_aimed(data),
    "sample-relations": lambda data, work, out: print_sample(data),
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
        np.random.seed(1)
        torch.manual_seed(1)
        _STEPS[step](options.data, options.work, options.out)


if __name__ == "__main__":
    main()
