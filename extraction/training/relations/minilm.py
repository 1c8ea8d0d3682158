"""Starts the deep network's transformer from the published weights of all-MiniLM-L6-v2."""

import torch

from extraction.tiers.learned.transformer import (
    KNOWN_WORDS,
    LAYERS,
    PIECE_SCALE,
    POSITIONS,
    Transformer,
)
from extraction.tiers.learned.vocabulary import Vocabulary

_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
_RESERVED = ("[UNK]", "protein", "[SEP]")  # for an unknown word, a name and an edge
_PARTS = {
    "asking": [f"attention.self.{part}" for part in ("query", "key", "value")],
    "answer": ["attention.output.dense"],
    "first_norm": ["attention.output.LayerNorm"],
    "wide": ["intermediate.dense"],
    "narrow": ["output.dense"],
    "second_norm": ["output.LayerNorm"],
}


def load_minilm(transformer: Transformer, vocabulary: Vocabulary) -> None:
    # Only this recipe needs these.
    from huggingface_hub import hf_hub_download
    from safetensors.torch import load_file
    from tokenizers import BertWordPieceTokenizer

    published = load_file(hf_hub_download(_MODEL, "model.safetensors"))
    splitter = BertWordPieceTokenizer(hf_hub_download(_MODEL, "vocab.txt"))
    pieces, positions, types = (
        published[f"embeddings.{name}_embeddings.weight"]
        for name in ("word", "position", "token_type")
    )
    words = [*_RESERVED, *vocabulary.words][:KNOWN_WORDS]
    split = (splitter.encode(word, add_special_tokens=False).ids for word in words)
    table = torch.stack([pieces[own].sum(0) / max(len(own), 1) ** 0.7 for own in split])
    state = {
        "pieces": (table * PIECE_SCALE).round().clamp(-127, 127),
        "positions": positions[:POSITIONS] + types[0],
    }
    for kind in ("weight", "bias"):
        state[f"norm.{kind}"] = published[f"embeddings.LayerNorm.{kind}"]
        for layer in range(LAYERS):
            for name, parts in _PARTS.items():
                own = [published[f"encoder.layer.{layer}.{part}.{kind}"] for part in parts]
                state[f"layers.{layer}.{name}.{kind}"] = torch.cat(own)
    transformer.load_state_dict(state)
