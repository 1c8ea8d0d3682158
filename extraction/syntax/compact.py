"""Runs Stanza models of the bundled shape without Stanza's documents and data loaders.

But for rounding, the trees are those of `stanza.Pipeline`, which spends most of its time outside
the networks.
"""

from collections.abc import Sequence
from itertools import chain, islice
from typing import Any

import numpy as np
import torch
from stanza.models.common.chuliu_edmonds import chuliu_edmonds, chuliu_edmonds_one_root
from stanza.models.common.vocab import ROOT_ID, VOCAB_PREFIX_SIZE
from stanza.models.depparse.model import GraphParser
from stanza.models.pos.vocab import WordVocab
from torch import Tensor
from torch.nn.functional import pad

from extraction.batching import batches_by_length, padded
from extraction.inference.stanza_layers import Biaffine, Highway
from extraction.syntax.networks import Networks
from extraction.syntax.tree import Node, Tree

_WORDS_PER_BATCH = 3000
_WORDS_REMEMBERED = 15_000
_LONGEST_WORD = 100
_TAGGER_SHAPE = {"share_hid": True, "char": True, "pretrain": True, "charlm": False}
_PARSER_SHAPE = {
    "pretrain": True,
    "char": False,
    "use_upos": False,
    "use_ufeats": False,
    "linearization": False,
    "distance": False,
    "use_arc_embedding": False,
}


def is_compact(networks: Networks) -> bool:
    """Whether they have the bundled shape."""
    tagger, parser, _ = networks
    return isinstance(parser, GraphParser) and all(
        isinstance(model.vocab["xpos"], WordVocab)
        and not model.args.get("bert_model")
        and all(bool(model.args.get(name)) == value for name, value in shape.items())
        for model, shape in ((tagger, _TAGGER_SHAPE), (parser, _PARSER_SHAPE))
    )


class CompactModels:
    @torch.inference_mode()
    def __init__(self, networks: Networks) -> None:
        self._tagger = tagger = networks.tagger.eval()
        self._parser = parser = networks.parser.eval()
        self._pretrain = networks.vectors
        self._tagging = Highway(
            tagger.taggerlstm, tagger.taggerlstm_h_init, tagger.taggerlstm_c_init
        )
        self._parsing = Highway(
            parser.parserlstm, parser.parserlstm_h_init, parser.parserlstm_c_init
        )
        self._arcs, self._labels = Biaffine(parser.unlabeled), Biaffine(parser.deprel)
        self._tag_names = list(tagger.vocab["xpos"])
        self._seen: dict[str, Tensor] = {}

    @torch.inference_mode()
    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        trees: list[Tree] = [[] for _ in sentences]
        for group in batches_by_length(list(map(len, sentences)), _WORDS_PER_BATCH):
            parsed = self._parse_batch([sentences[index] for index in group])
            for index, tree in zip(group, parsed, strict=True):
                trees[index] = tree
        return trees

    def _parse_batch(self, sentences: list[Sequence[str]]) -> list[Tree]:
        words, lengths = list(chain.from_iterable(sentences)), torch.tensor([*map(len, sentences)])
        numbers: dict[str, int] = {}
        rows = torch.tensor([numbers.setdefault(word, len(numbers)) for word in words])
        distinct, tag_count = list(numbers), len(self._tag_names)
        states = self._tagging.states(self._tagger_inputs(distinct), rows, lengths)
        tags = self._tagger.tag_clf["xpos"](self._tagger.upos_hid(states).relu_()).argmax(dim=1)
        tagged, rows = torch.unique(rows * tag_count + tags, return_inverse=True)
        inputs = self._embed_for_parser(distinct, tagged // tag_count, tagged % tag_count)
        tag_names = map(self._tag_names.__getitem__, tags.tolist())
        nodes = map(Node, words, tag_names, *self._attach(inputs, rows, lengths))
        return [list(islice(nodes, len(sentence))) for sentence in sentences]

    def _tagger_inputs(self, words: list[str]) -> Tensor:
        """Spelling out a word is slow, and most have been seen before."""
        seen = self._seen = self._seen if len(self._seen) < _WORDS_REMEMBERED else {}
        if new := [word for word in words if word not in seen]:
            seen.update(zip(new, self._embed_for_tagger(new), strict=True))
        return torch.stack([seen[word] for word in words])

    def _embed_for_tagger(self, words: list[str]) -> Tensor:
        model = self._tagger
        order = sorted(range(len(words)), key=lambda index: -len(words[index]))
        letters = [model.vocab["char"].map(words[index][:_LONGEST_WORD]) for index in order]
        spelling = model.charmodel(
            torch.from_numpy(padded(letters)),
            None,
            order,
            [1] * len(words),
            list(map(len, letters)),
        )
        meaning = model.trans_pretrained(model.pretrained_emb(_ids(self._pretrain.vocab, words)))
        own = model.word_emb(_ids(model.vocab["word"], words))
        return torch.cat([own, meaning, model.trans_char(spelling.data)], dim=1)

    def _embed_for_parser(self, words: list[str], rows: Tensor, tags: Tensor) -> Tensor:
        """The root, and then `words[rows[i]]` with the tag `tags[i]`."""
        model = self._parser
        columns = (
            _ids(self._pretrain.vocab, words)[rows],
            *(_ids(model.vocab[kind], words)[rows] for kind in ("word", "lemma")),
            _ids(model.vocab["xpos"], self._tag_names)[tags],
        )
        vector, word, lemma, tag = (pad(column, (1, 0), value=ROOT_ID) for column in columns)
        meaning = model.trans_pretrained(model.pretrained_emb(vector))
        own = model.word_emb(word), model.lemma_emb(lemma), model.xpos_emb(tag)
        return torch.cat([meaning, *own], dim=1)

    def _attach(self, inputs: Tensor, rows: Tensor, lengths: Tensor) -> tuple[list[int], list[str]]:
        """Each word's head and label. The parser reads a root before each sentence."""
        sizes = lengths + 1
        roots = (sizes.cumsum(0) - sizes).repeat_interleave(lengths)
        places = torch.arange(len(rows)) + torch.repeat_interleave(lengths) + 1
        rows = torch.zeros(int(sizes.sum()), dtype=torch.long).index_put_((places,), rows + 1)
        states = self._parsing.states(inputs, rows, sizes)
        scores = self._arcs.all_arcs(states, sizes)
        heads = torch.tensor([head for own in scores for head in _best_heads(own.numpy())])
        labels = self._labels.best_outputs(states, places, roots + heads) + VOCAB_PREFIX_SIZE
        return (heads - 1).tolist(), self._parser.vocab["deprel"].unmap(labels.tolist())


def _ids(vocabulary: Any, words: list[str]) -> Tensor:
    return torch.tensor(vocabulary.map(words))


def _best_heads(scores: Any) -> list[int]:
    """Of words 1 onwards; 0 is the root. Each search runs only if the cheaper one before fails."""
    np.fill_diagonal(scores, -np.inf)
    heads = scores.argmax(axis=1)
    heads[0] = 0
    ancestors = heads
    for _ in range(len(heads).bit_length()):
        ancestors = ancestors[ancestors]
    if ancestors.any():  # a cycle
        heads = chuliu_edmonds(scores.astype(np.float64))
    if np.count_nonzero(heads[1:] == 0) != 1:
        heads = chuliu_edmonds_one_root(scores - scores.max(axis=1, keepdims=True) - 1)
    result: list[int] = heads[1:].tolist()
    return result
