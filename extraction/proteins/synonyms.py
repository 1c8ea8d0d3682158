"""Groups the names that one paper uses for one thing."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from extraction.proteins.abbreviations import Abbreviation
from extraction.proteins.constructs import unchanged
from extraction.proteins.identity import name_key
from extraction.proteins.names import Spelt
from extraction.proteins.variants import without_organism

_GOES_ON = re.compile(
    r"(\)| \([^()]{1,12}\)|/[\w/-]+)?[ -](receptors?|ligands?|like|family|related|homolog\w*|type"
    r"|binding protein|associated|interacting|domains?|homology|subfamily|superfamily)\b"
)
_COMPLEX = re.compile(r"\)?([ -](E3|ubiquitin|protein|ligase))*[ -](complex|holoenzyme)")
_MEMBER = re.compile(r"(\w{2,}?)[ -]?(I{0,3}(?:alpha|beta|gamma|delta|[α-δ]|\d)[ -]?\d?[A-Da-d]?)")
_ENDS = re.compile(r"[,;.)/]| (or|and) | \(")
_ALSO_CALLED = re.compile(
    r"( protein| gene)?(,| \(|;) ?(which is )?(also|formerly|previously|originally|otherwise)"
    r"( (known as|called|named|termed|designated|referred to as))? "
)


class Synonyms(NamedTuple):
    members: list[int]  # among the paper's mentions
    names: list[str]  # the abbreviation first
    definition: str  # the long form, whether or not it was tagged
    expansion: str  # "glycine receptor beta" for "GlyR beta", where the paper defines GlyR
    # Shares of its mentions:
    family_share: float  # those that the tagger took for a family
    modifier_share: float  # those that only qualify another name: "IL-3 (…) receptor"
    complex_share: float  # "the SCF complex"


def group_synonyms(
    text: str, names: Sequence[Spelt], abbreviations: Sequence[Abbreviation]
) -> list[Synonyms]:
    """Spellings of one name, a long form with its abbreviation, and "A, also known as B"."""
    keys = {name.span: name_key(without_organism(name.name)) for name in names}
    plain = set(keys.values())
    for name in names:  # a mutant goes with its protein
        if (base := unchanged(name.name)) != name.name and name_key(base) in plain:
            keys[name.span] = name_key(base)
    by_end = {span.end: key for span, key in reversed(keys.items())}
    leader: dict[str, str] = {}
    definitions: dict[str, str] = {}
    for long, short in abbreviations:
        if short in keys and keys[short] not in leader:
            definitions.setdefault(keys[short], long.of(text))
            if long.end in by_end and by_end[long.end] not in definitions:
                leader[by_end[long.end]] = keys[short]
    for first, second in _also_called(text, names):
        kept, joined = (leader.get(keys[one.span], keys[one.span]) for one in (first, second))
        leader = {key: kept if own == joined else own for key, own in leader.items()}
        leader[joined] = kept
    members = defaultdict(list)
    for index, name in enumerate(names):
        members[leader.get(keys[name.span], keys[name.span])].append(index)
    # The inner name of "insulin receptor" is there to be a partner.
    ends = {name.span.start: name.span.end for name in names}
    long_forms = {short.of(text).removesuffix("s"): long.of(text) for long, short in abbreviations}
    groups = []
    for key, indices in members.items():
        own = [names[index] for index in indices]
        spellings = (
            one.name
            for one in sorted(own, key=lambda one: name_key(without_organism(one.name)) != key)
        )
        counts = (
            sum(one.is_family for one in own),
            sum(bool(_GOES_ON.match(text, ends[one.span.start])) for one in own),
            sum(bool(_COMPLEX.match(text, one.span.end)) for one in own),
        )
        shares = (count / len(own) for count in counts)
        ordered, definition = [*dict.fromkeys(spellings)], definitions.get(key, "")
        member = _MEMBER.fullmatch(ordered[0])
        stem = member and not definition and long_forms.get(member[1])
        expansion = f"{stem} {member[2]}" if member and stem else ""
        groups.append(Synonyms(indices, ordered, definition, expansion, *shares))
    return groups


def _also_called(text: str, names: Sequence[Spelt]) -> Iterator[tuple[Spelt, Spelt]]:
    for first, second in pairwise(names):
        start = first.span.end + text.startswith(")", first.span.end)
        if _ALSO_CALLED.fullmatch(text, start, second.span.start) and _ENDS.match(
            text, second.span.end
        ):
            yield first, second
