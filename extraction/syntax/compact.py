"""Runs Stanza models of the bundled shape without Stanza's documents and data loaders.

The trees are those of `stanza.Pipeline`, which spends most of its time outside the networks.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from stanza.models.common.chuliu_edmonds import chuliu_edmonds, chuliu_edmonds_one_root
from stanza.models.common.vocab import ROOT_ID, VOCAB_PREFIX_SIZE
from stanza.models.depparse.model import GraphParser
from stanza.models.pos.vocab import WordVocab
from torch.nn.functional import pad
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from extraction.batching import batches_by_length, padded
from extraction.syntax.tree import Node, Tree

_WORDS_PER_BATCH = 2000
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


class CompactModels:
    def __init__(self, pipeline: Any) -> None:
        pos, depparse = pipeline.processors["pos"], pipeline.processors["depparse"]
        self._tagger, self._parser = pos.trainer.model.eval(), depparse.trainer.model.eval()
        self._pretrain = pos.pretrain

    @property
    def fit(self) -> bool:
        """Whether the pipeline's models have that shape."""
        return isinstance(self._parser, GraphParser) and all(
            isinstance(model.vocab["xpos"], WordVocab)
            and not model.args.get("bert_model")
            and all(bool(model.args.get(name)) == value for name, value in shape.items())
            for model, shape in ((self._tagger, _TAGGER_SHAPE), (self._parser, _PARSER_SHAPE))
        )

    @torch.inference_mode()
    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        numbers: dict[str, int] = {}
        rows = [[numbers.setdefault(word, len(numbers)) for word in words] for words in sentences]
        distinct = list(numbers)
        pretrained = _ids(self._pretrain.vocab, distinct)
        tagger_inputs = self._embed_for_tagger(distinct, pretrained)
        word_ids, lemma_ids = (
            _ids(self._parser.vocab[kind], distinct) for kind in ("word", "lemma")
        )
        tag_names = list(self._tagger.vocab["xpos"])
        tag_ids = _ids(self._parser.vocab["xpos"], tag_names)
        trees: list[Tree] = [[] for _ in sentences]
        for group in batches_by_length(list(map(len, rows)), _WORDS_PER_BATCH):
            group.reverse()  # packed sequences go from long to short
            lengths = [len(rows[index]) for index in group]
            words = torch.from_numpy(padded([rows[index] for index in group]))
            tags = self._tag(tagger_inputs[words], lengths)
            columns = word_ids[words], lemma_ids[words], pretrained[words], tag_ids[tags]
            for index, row, arcs in zip(
                group, tags.tolist(), self._attach(columns, lengths), strict=True
            ):
                trees[index] = [
                    Node(word, tag_names[tag], head - 1, label)
                    for word, tag, (head, label) in zip(sentences[index], row, arcs, strict=False)
                ]
        return trees

    def _embed_for_tagger(self, words: list[str], pretrained: torch.Tensor) -> torch.Tensor:
        """Once for each distinct word, not once for each time that it occurs."""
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
        meaning = model.trans_pretrained(model.pretrained_emb(pretrained))
        own = model.word_emb(_ids(model.vocab["word"], words))
        return torch.cat([own, meaning, model.trans_char(spelling.data)], dim=1)

    def _tag(self, inputs: torch.Tensor, lengths: list[int]) -> Any:
        model = self._tagger
        starts = model.taggerlstm_h_init, model.taggerlstm_c_init
        initial = tuple(start.expand(-1, len(lengths), -1).contiguous() for start in starts)
        packed = pack_padded_sequence(inputs, lengths, batch_first=True)
        states = pad_packed_sequence(model.taggerlstm(packed, lengths, initial)[0], True)[0]
        return model.tag_clf["xpos"](model.upos_hid(states).relu()).argmax(dim=2)

    def _attach(
        self, columns: Sequence[torch.Tensor], lengths: list[int]
    ) -> list[list[tuple[int, str]]]:
        """Stanza scores every label for every two words; only the chosen arcs need one."""
        model, sizes = self._parser, [length + 1 for length in lengths]
        word, lemma, pretrained, xpos = (pad(column, (1, 0), value=ROOT_ID) for column in columns)
        states = model.embed(
            word,
            None,
            None,
            None,
            None,
            xpos,
            None,
            pretrained,
            lemma,
            None,
            None,
            None,
            sizes,
            None,
            None,
        )
        arcs = model.unlabeled(states, states).squeeze(3).numpy()
        trees = [
            _best_heads(scores[:size, :size]) for scores, size in zip(arcs, sizes, strict=True)
        ]
        dependents = torch.cat([row[1:size] for row, size in zip(states, sizes, strict=True)])
        heads = torch.cat([row[tree] for row, tree in zip(states, trees, strict=True)])
        best = model.deprel(dependents[:, None], heads[:, None])[:, 0, 0].argmax(dim=1)
        labels = iter(model.vocab["deprel"].unmap((best + VOCAB_PREFIX_SIZE).tolist()))
        return [[(head, next(labels)) for head in tree] for tree in trees]


def _ids(vocabulary: Any, words: list[str]) -> torch.Tensor:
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
