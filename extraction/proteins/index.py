"""A lexicon's file: tab-separated entries in a trie, which is mapped into memory and never loaded.

So opening it takes no time, and all processes share one copy of the parts that are read.
"""

import os
import tempfile
from collections.abc import Iterable, Iterator
from enum import StrEnum
from pathlib import Path

from marisa_trie import Trie

FORMAT = 1  # a file of another format has to be compiled again


class Kind(StrEnum):
    """The first letter of an entry. Its key and its fields follow."""

    FORMAT = "f"
    PROTEIN = "p"  # by key: the fields of Protein
    NAME = "n"  # by name key: the fields of Sense
    ACCESSION = "a"  # by UniProt accession or NCBI Gene ID: the protein's key
    COUNTERPART = "c"  # by a human protein's key: an orthologue's taxon and key
    REPLACED = "r"  # by the key of a protein in a lower layer: the key that it has instead
    PROFILE = "u"  # by key: the fields of Profile
    WORD = "w"  # by a word of a human protein's name: its key
    ORGANISM = "o"  # by taxon: name, group and wider taxon
    NOT_PROTEIN = "x"  # by name key
    ABBREVIATION = "d"  # by spelling: how often it is defined as a protein, and as something else


Entry = tuple[Kind, str, *tuple[str | int, ...]]


class Index:
    def __init__(self, trie: Trie) -> None:
        self._trie = trie

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Index":
        """In memory. No field may hold a tab."""
        lines = ("\t".join([kind + key, *map(str, fields), ""]) for kind, key, *fields in entries)
        return cls(Trie([f"{Kind.FORMAT}\t{FORMAT}\t", *lines], num_tries=4))

    @classmethod
    def open(cls, path: Path) -> "Index":
        index = cls(Trie().mmap(str(path)))
        if index.rows(Kind.FORMAT, "") != [[str(FORMAT)]]:
            raise ValueError(f"{path} is not a lexicon of format {FORMAT}.")
        return index

    def save(self, path: Path) -> None:
        """Atomically, since another process may have the old file mapped, or write the same."""
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            self._trie.save(written := os.path.join(folder, path.name))
            os.replace(written, path)

    def rows(self, kind: Kind, key: str) -> list[list[str]]:
        """The fields of each entry with this key."""
        if not key.isprintable():  # typed by a user: a tab would reach into the fields
            return []
        return [line.split("\t")[1:-1] for line in self._trie.keys(f"{kind}{key}\t")]

    def starting(self, kind: Kind, start: str = "") -> Iterator[list[str]]:
        """The key and the fields of each entry whose key starts so."""
        return (line[1:].split("\t")[:-1] for line in self._trie.iterkeys(kind + start))

    def has_start(self, kind: Kind, start: str) -> bool:
        return any(self._trie.iterkeys(kind + start))
