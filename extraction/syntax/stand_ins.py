"""Common verbs that the parser is shown in place of ones that the treebank hardly has."""

import re

from extraction.syntax.tree import PLACEHOLDER

_LIKE_INTERACT = re.compile(
    r"(?:(?:hetero|homo)?-?(?:di|tri|tetra|oligo|multi)meri[sz]e|auto-?\w+(?:yl|in)ate"
    r"|co-?(?:immuno)?precipitate|co-?purif(?:y|ie)|crosslink)(s?)"
)
# The treebank has these almost only as adjectives: "phosphorylated B".
_LIKE_INHIBITED = re.compile(r"\w+(ylated|inated|activated)|degraded")


def with_stand_ins(words: list[str]) -> list[str]:
    shown = list(words)
    for index, word in enumerate(words[1:], 1):
        if words[index - 1] == PLACEHOLDER:
            if match := _LIKE_INTERACT.fullmatch(word):
                shown[index] = f"interact{match[1]}"
            elif words[index + 1 : index + 2] == [PLACEHOLDER] and _LIKE_INHIBITED.fullmatch(word):
                shown[index] = "inhibited"
    return shown
