"""Stanza's tagger and parser, from the bundled files, a folder or a published package."""

import json
import tempfile
from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import stanza

from extraction.errors import UserError
from extraction.syntax.choice import model_folder
from extraction.syntax.clauses import Clause
from extraction.syntax.compact import CompactModels, is_compact
from extraction.syntax.graph import Graph
from extraction.syntax.networks import bundled_networks, networks_of
from extraction.syntax.stand_ins import with_stand_ins
from extraction.syntax.tree import Node, Tree

_OPTIONS = {
    "lang": "en",
    "tokenize_pretokenized": True,
    "logging_level": "ERROR",
    "use_gpu": False,
    "depparse_batch_size": 1000,
    # That repair assumes Universal Dependencies' labels.
    "depparse_resolve_head_constraints": False,
}


class Parser:
    def __init__(self, model: str = "bundled") -> None:
        """`model` is "bundled", a published package, or a folder laid out like the bundled one."""
        self._model, self._folder = model, model_folder(model)
        try:
            networks = bundled_networks() if model == "bundled" else networks_of(self._stanza)
        except Exception as error:  # Stanza passes on whatever torch or its HTTP client raises
            reason = str(error).partition("\n")[0]
            raise UserError(f"The parser '{model}' could not be loaded: {reason}") from error
        is_quick = self._folder and is_compact(networks)
        self._parse = CompactModels(networks).parse if is_quick else self.parse_through_pipeline

    @cached_property
    def _stanza(self) -> Any:
        return _from_folder(self._folder) if self._folder else _published(self._model)

    def parse(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        return self._parse(sentences) if sentences else []

    def parse_through_pipeline(self, sentences: Sequence[Sequence[str]]) -> list[Tree]:
        document = self._stanza([list(words) for words in sentences])
        return [
            [Node(word.text, word.xpos, word.head - 1, word.deprel) for word in sentence.words]
            for sentence in document.sentences
        ]

    def add_graphs(self, clauses: Iterable[Clause]) -> None:
        """Parses, in one batch, those that no earlier tier has had parsed."""
        waiting = [clause for clause in dict.fromkeys(clauses) if clause.graph is None]
        texts = [[word.text for word in clause.words] for clause in waiting]
        trees = self.parse(list(map(with_stand_ins, texts)))
        for clause, words, tree in zip(waiting, texts, trees, strict=True):
            nodes = zip(words, tree, strict=True)
            clause.graph = Graph(
                [n if n.word == word else n._replace(word=word) for word, n in nodes]
            )


def _published(package: str) -> Any:
    return stanza.Pipeline(
        package=package,
        processors="tokenize,pos,lemma,depparse",
        download_method=stanza.DownloadMethod.REUSE_RESOURCES,
        **_OPTIONS,
    )


def _from_folder(folder: Path) -> Any:
    paths = {"pos_model_path": folder / "tagger.pt", "depparse_model_path": folder / "parser.pt"}
    if (vectors := folder / "pretrain.pt").is_file():
        paths |= {"pos_pretrain_path": vectors, "depparse_pretrain_path": vectors}
    processors = {"tokenize": "local", "pos": "local", "lemma": "identity", "depparse": "local"}
    # Stanza wants its catalogue on disk even when it is given every path.
    with tempfile.TemporaryDirectory() as catalogue:
        entries: dict[str, object] = {name: {package: {}} for name, package in processors.items()}
        Path(catalogue, "resources.json").write_text(json.dumps({"en": entries}))
        return stanza.Pipeline(
            dir=catalogue,
            package=None,
            processors=processors,
            download_method=None,
            **{option: str(path) for option, path in paths.items()},
            **_OPTIONS,
        )
