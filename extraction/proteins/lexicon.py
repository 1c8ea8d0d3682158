"""Human proteins from HGNC and their families from FamPlex, looked up by any usual spelling."""

import gzip
import json
import re
from bisect import bisect_left
from dataclasses import astuple, dataclass
from functools import cache, lru_cache
from pathlib import Path

from extraction.bundled import BUNDLED
from extraction.text.spelling import plain_spelling

_GREEK = re.compile("alpha|beta|gamma|delta|epsilon|zeta|theta|kappa")
_ROMAN = re.compile(r"\bI{1,3}\b")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[\W_]+(?=\d)")
_SEPARATORS = re.compile(r"[^\w\0]|_")


@dataclass(frozen=True, slots=True)
class Protein:
    """`key` is "HGNC:6018", "FPLX:RAS" or, for a name that is not identified, "name:" and it."""

    key: str
    symbol: str
    name: str = ""
    ncbi_gene: str = ""
    uniprot: str = ""

    @property
    def is_family(self) -> bool:
        return self.key.startswith("FPLX:")

    @property
    def is_identified(self) -> bool:
        return not self.key.startswith("name:")


@lru_cache(maxsize=100_000)
def name_key(name: str) -> str:
    """What is left of a name without its spelling: "IL-1β" and "IL1B" both give "il1b"."""
    key = _ROMAN.sub(lambda numeral: str(len(numeral[0])), plain_spelling(name)).lower()
    key = _GREEK.sub(lambda letter: letter[0][0], key)
    # "CDK1/2" is not CDK12.
    return _SEPARATORS.sub("", _BETWEEN_DIGITS.sub("\0", key)).replace("\0", ".")


class Lexicon:
    def __init__(
        self, proteins: list[Protein], names: dict[str, list[int]], doubtful: list[str]
    ) -> None:
        """`names` maps a `name_key` to the indices of the proteins that it may mean.

        The `doubtful` keys, such as "rap", mean their protein only with other evidence.
        """
        self.doubtful = frozenset(doubtful)
        self._proteins = proteins
        self._names = names
        self._sorted_keys = sorted(names)

    def candidates(self, key: str) -> list[Protein]:
        return [self._proteins[index] for index in self._names.get(key, ())]

    def has_name_starting(self, key: str) -> bool:
        position = bisect_left(self._sorted_keys, key)
        return position < len(self._names) and self._sorted_keys[position].startswith(key)

    def save(self, path: Path) -> None:
        proteins, doubtful = list(map(astuple, self._proteins)), sorted(self.doubtful)
        content = {"proteins": proteins, "names": self._names, "doubtful": doubtful}
        path.write_bytes(gzip.compress(json.dumps(content).encode(), mtime=0))


@cache
def load_lexicon(path: Path = BUNDLED / "lexicon.json.gz") -> Lexicon:
    content = json.loads(gzip.decompress(path.read_bytes()))
    proteins = [Protein(*fields) for fields in content["proteins"]]
    return Lexicon(proteins, content["names"], content["doubtful"])
