"""Trains Stanza's part-of-speech tagger and dependency parser at a compact size."""

import random
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from stanza import Document
from stanza.models import parser as parser_options
from stanza.models import tagger as tagger_options
from stanza.models.common.pretrain import Pretrain, PretrainedWordVocab
from stanza.models.common.vocab import VOCAB_PREFIX_SIZE
from stanza.models.depparse.data import DataLoader as ParserData
from stanza.models.depparse.trainer import GraphTrainer
from stanza.models.depparse.trainer import unpack_batch as unpack_parser_batch
from stanza.models.pos.data import Dataset as TaggerData
from stanza.models.pos.trainer import Trainer as TaggerTrainer
from stanza.models.pos.trainer import unpack_batch as unpack_tagger_batch
from torch.nn.functional import cross_entropy

from extraction.corpora.held_out import held_out_documents
from extraction.corpora.treebank import read_treebank, with_placeholders
from extraction.fitting.networks import fit, shuffled_batches
from extraction.syntax.tree import PLACEHOLDER, Tree
from extraction.text.spelling import plain_spelling
from extraction.training.vectors import load_vectors

_VOCABULARY, _DIMENSIONS = 28_000, 64
_SHARED = "--shorthand en_craft --lang en --transformed_dim 64 --augment_nopunct 0.05 --device cpu"
# Without --share_hid a bilinear layer takes most of the tagger's time.
_TAGGER = (
    "--share_hid --hidden_dim 112 --num_layers 2 --deep_biaff_hidden_dim 96 --word_emb_dim 32 "
    "--word_cutoff 6 --char_emb_dim 24 --char_hidden_dim 64 --dropout 0.2 --word_dropout 0.05"
)
_PARSER = (
    "--hidden_dim 160 --num_layers 3 --deep_biaff_hidden_dim 88 --word_emb_dim 32 "
    "--word_cutoff 8 --tag_emb_dim 32 --no_char --no_upos --no_ufeats --no_linearization "
    "--no_distance --dropout 0.22 --word_dropout 0.06"
)
_LONGEST_SENTENCE = 100


def train_tagger(data: Path, work: Path, out: Path) -> None:
    pretrain = _compact_vectors(work)
    pretrain.save(str(out / "pretrain.pt"))
    args = tagger_options.parse_args(f"{_SHARED} {_TAGGER}".split())
    trees = _training_trees(data, "craft-train", "genia-ud1-future_use")
    vocab = TaggerData(_document(_half_hidden(trees)), args, pretrain).vocab
    trainer = TaggerTrainer(args, vocab, pretrain, device="cpu")
    dev = read_treebank(data / "treebank/craft-dev.conllu.xz")

    def dev_score() -> float:
        pairs = zip(dev, _retag(trainer, pretrain, dev), strict=True)
        return float(
            np.mean([g.tag == p.tag for pair in pairs for g, p in zip(*pair, strict=True)])
        )

    fit(
        trainer.model,
        batches=lambda: _tagger_batches(trainer, pretrain, _half_hidden(trees))[1],
        loss=lambda batch: _run_tagger(trainer, batch)[0],
        dev_score=dev_score,
        epochs=8,
        rate=4e-3,
        checkpoint=work / "tagger.pt",
    )
    _save(trainer, out / "tagger.pt")


def train_parser(data: Path, work: Path, out: Path) -> None:
    pretrain = Pretrain(str(out / "pretrain.pt"))
    tagger = TaggerTrainer(pretrain=pretrain, model_file=str(out / "tagger.pt"), device="cpu")
    args = parser_options.parse_args(f"{_SHARED} {_PARSER}".split())
    trees = _training_trees(data, "craft-train")
    tagger.model.eval()
    dev = _retag(tagger, pretrain, read_treebank(data / "treebank/craft-dev.conllu.xz"))
    # With its dropout on, the tagger errs on sentences that it has learnt much as it does on new
    # ones, and the parser learns how far to trust it.
    tagger.model.train()
    copies: list[Any] = []
    for _ in range(3):
        document = _document(_retag(tagger, pretrain, _half_hidden(trees)))
        vocab = copies[0].vocab if copies else None
        copies.append(ParserData(document, 900, args, pretrain, vocab).dataset)
    trainer = GraphTrainer(args, copies[0].vocab, pretrain, device="cpu", build_optimizer=False)
    dev_batches = ParserData(_document(dev), 2000, args, pretrain, trainer.vocab, True, True)

    def batches() -> list[Any]:
        return [
            ParserData.collate([random.choice(copies)[index] for index in batch])
            for batch in _batches_of_one_length(trees)
        ]

    def dev_score() -> float:
        parses = [parse for batch in dev_batches for parse in trainer.predict(batch)]
        pairs = zip((dev[index] for index in dev_batches.data_orig_idx), parses, strict=True)
        hits = [[g.head + 1, g.label] == p for pair in pairs for g, p in zip(*pair, strict=True)]
        return float(np.mean(hits))

    fit(
        trainer.model,
        batches=batches,
        loss=lambda batch: _parser_loss(trainer.model, batch),
        dev_score=dev_score,
        epochs=13,
        rate=3e-3,
        checkpoint=work / "parser.pt",
    )
    _save(trainer, out / "parser.pt")


def _batches_of_one_length(trees: list[Tree]) -> list[list[int]]:
    """Batches whose sentences all end together, so that none needs padding."""
    by_length = defaultdict(list)
    for index in random.sample(range(len(trees)), len(trees)):
        by_length[len(trees[index])].append(index)
    batches = [
        indices[part::parts]
        for length, indices in by_length.items()
        for parts in [max(1, round(length * len(indices) / 900))]
        for part in range(parts)
    ]
    return random.sample(batches, len(batches))


def _parser_loss(model: Any, batch: Any) -> torch.Tensor:
    """Stanza's loss, except that labels are scored for the gold arcs alone."""
    inputs, _, *lengths_and_text = unpack_parser_batch(batch, "cpu")
    padding, heads, labels = inputs[1], inputs[9], inputs[10]
    states = model.embed(*inputs, *lengths_and_text)
    as_dependent, as_head = model.drop(states), model.drop(states)
    impossible = padding[:, None] | torch.eye(padding.shape[1], dtype=torch.bool)
    arcs = model.unlabeled(as_dependent, as_head).squeeze(3).masked_fill(impossible, -1e4)
    rows, words = (~padding[:, 1:]).nonzero(as_tuple=True)  # column 0 is the root
    gold = heads[rows, words]
    scores = model.deprel(as_dependent[rows, words + 1, None], as_head[rows, gold, None])
    label_loss = cross_entropy(scores[:, 0, 0], labels[rows, words] - VOCAB_PREFIX_SIZE)
    return cross_entropy(arcs[rows, words + 1], gold) + label_loss


def _training_trees(data: Path, *names: str) -> list[Tree]:
    held_out = held_out_documents(data)
    return [
        # GENIA tags the preposition "to" as TO; CRAFT keeps TO for the infinitive.
        [n._replace(tag="IN") if (n.tag, n.label) == ("TO", "case") else n for n in tree]
        for name in names
        for tree in read_treebank(data / f"treebank/{name}.conllu.xz")
        if len(tree) <= _LONGEST_SENTENCE
        and not held_out.covers(None, " ".join(node.word for node in tree))
    ]


def _half_hidden(trees: list[Tree]) -> list[Tree]:
    return [with_placeholders(tree) if random.random() < 0.5 else tree for tree in trees]


def _compact_vectors(work: Path) -> Pretrain:
    words, vectors = load_vectors(work, _VOCABULARY)
    _, _, axes = np.linalg.svd(vectors, full_matrices=False)
    vectors = vectors @ axes[:_DIMENSIONS].T
    symbols = [word[:3].isalpha() and word[-1].isdigit() for word in words]
    special = np.zeros((VOCAB_PREFIX_SIZE, _DIMENSIONS), np.float32)
    rows = np.vstack([special, vectors, vectors[symbols].mean(axis=0)])
    vocab = PretrainedWordVocab([*words, PLACEHOLDER.lower()], lower=True)
    return Pretrain(vocab=vocab, emb=torch.from_numpy(rows / 2))


def _document(trees: list[Tree]) -> Any:
    # No lemmatiser is bundled, and the rules read Penn tags only: UPOS is just a coarse copy.
    return Document(
        [
            [
                {
                    "id": (number,),
                    "text": (word := plain_spelling(node.word)),
                    "lemma": word,
                    "upos": node.tag[:2],
                    "xpos": node.tag,
                    "head": node.head + 1,
                    "deprel": node.label,
                }
                for number, node in enumerate(tree, 1)
            ]
            for tree in trees
        ]
    )


def _tagger_batches(
    tagger: Any, pretrain: Pretrain, trees: list[Tree]
) -> tuple[list[list[int]], list[Any]]:
    dataset = TaggerData(_document(trees), tagger.args, pretrain, tagger.vocab, evaluation=True)
    groups = shuffled_batches([len(tree) for tree in trees], 900)
    return groups, [dataset.collate_fn([dataset[index] for index in group]) for group in groups]


def _run_tagger(tagger: Any, batch: Any) -> Any:
    inputs, _, *lengths_and_text = unpack_tagger_batch(batch, "cpu")
    return tagger.model(*inputs, *lengths_and_text)


@torch.no_grad()
def _retag(tagger: Any, pretrain: Pretrain, trees: list[Tree]) -> list[Tree]:
    retagged = list(trees)
    for group, batch in zip(*_tagger_batches(tagger, pretrain, trees), strict=True):
        _, (_, xpos, _) = _run_tagger(tagger, batch)
        for position, ids in zip(batch.orig_idx, xpos.tolist(), strict=True):
            tree, tags = trees[group[position]], tagger.vocab["xpos"].unmap(ids)
            retagged[group[position]] = [
                n._replace(tag=t) for n, t in zip(tree, tags, strict=False)
            ]
    return retagged


def _save(trainer: Any, path: Path) -> None:
    trainer.model.half()  # halves the file; Stanza widens the weights again on loading
    trainer.save(str(path))
