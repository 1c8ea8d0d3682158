"""The networks of Stanza's tagger and parser."""

from typing import Any, NamedTuple

import torch
from stanza.models.common.pretrain import Pretrain
from stanza.models.depparse.model import GraphParser
from stanza.models.pos.trainer import Trainer
from stanza.models.pos.vocab import MultiVocab

from extraction.bundled import BUNDLED


class Networks(NamedTuple):
    tagger: Any
    parser: Any
    vectors: Any


def networks_of(pipeline: Any) -> Networks:
    pos, depparse = pipeline.processors["pos"], pipeline.processors["depparse"]
    return Networks(pos.trainer.model, depparse.trainer.model, pos.pretrain)


def bundled_networks() -> Networks:
    """A `stanza.Pipeline` would build optimisers too, which takes a second of imports."""
    vectors, tagging = Pretrain(str(BUNDLED / "pretrain.pt")), Trainer.__new__(Trainer)
    tagging.load(str(BUNDLED / "tagger.pt"), vectors)
    saved = torch.load(BUNDLED / "parser.pt", weights_only=True)
    vocabulary = MultiVocab.load_state_dict(saved["vocab"])
    parser = GraphParser(saved["config"], vocabulary, emb_matrix=vectors.emb)
    parser.load_params(saved["model"])
    return Networks(tagging.model, parser, vectors)
