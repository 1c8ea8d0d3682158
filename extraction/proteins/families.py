"""Which human proteins belong to which families and complexes, as FamPlex has it. All by key."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache, lru_cache

from extraction.bundled import BUNDLED

TABLE = "families.tsv"  # each line is a family, and then all its members and subfamilies


def members_of(key: str) -> Collection[str]:
    return _members().get(key, ())


def families_of(key: str) -> Collection[str]:
    """The broader ones too."""
    return _families().get(key, ())


@lru_cache(maxsize=5000)
def clan_of(key: str) -> frozenset[str]:
    """The protein itself, and all that a chain of families and members leads to."""
    found = [key]
    for one in found:
        found += [other for other in (*families_of(one), *members_of(one)) if other not in found]
    return frozenset(found)


@cache
def _members() -> dict[str, list[str]]:
    lines = (BUNDLED / TABLE).read_text(encoding="utf-8").splitlines()
    return {family: members for family, *members in (line.split("\t") for line in lines)}


@cache
def _families() -> dict[str, list[str]]:
    families = defaultdict(list)
    for family, members in _members().items():
        for member in members:
            families[member].append(family)
    return families
