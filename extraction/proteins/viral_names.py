"""Finds the viral proteins that are called by ordinary words: "spike protein", "HCV core"."""

import re
from collections.abc import Sequence

from extraction.proteins.identity import name_key
from extraction.proteins.lexicon import Lexicon
from extraction.proteins.organism_cues import words_and_cues
from extraction.proteins.organisms import Group
from extraction.proteins.tags import Name
from extraction.text.spans import Span

_BEFORE_PROTEIN = re.compile(r"(?<![\w-])(\w+) (?:glyco)?protein\b")
_NEXT_WORD = re.compile(r"\)? (\w{3,})(?![\w-])")


def with_viral_names(
    text: str, sentences: Sequence[Span], tagged: list[Name], lexicon: Lexicon
) -> list[Name]:
    """Only a virus that the text names makes them names, which the tagger cannot know."""
    _, cues = words_and_cues(text, lexicon)
    if not (cues := [cue for cue in cues if cue.organism.group is Group.VIRUS]) or not sentences:
        return tagged
    taxa = {cue.organism.taxon for cue in cues}
    taken = {offset for name in tagged for offset in range(*name.span)}
    following = filter(None, (_NEXT_WORD.match(text, cue.span.end) for cue in cues))
    found = []
    for match in (*_BEFORE_PROTEIN.finditer(text), *following):
        span = Span(*match.span(1 if len(match[1]) > 1 else 0))
        senses = lexicon.senses(name_key(span.of(text)))
        is_viral = any(sense.key and sense.taxon in taxa for sense in senses)
        if is_viral and taken.isdisjoint(range(*span)) and any(s.contains(span) for s in sentences):
            taken.update(range(*span))
            found.append(Name(span, is_family=False))
    return sorted(tagged + found)
