"""Lee et al.'s preprocessing: placeholders in, asides out, and clauses apart."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from extraction.syntax.graph import Graph
from extraction.syntax.tree import PLACEHOLDER
from extraction.text.spans import Span
from extraction.text.spelling import LIST_JOINT, NAME_ENDINGS, SUBSTITUTION, plain_spelling
from extraction.text.tokens import split_tokens

_CLOSING = {"(": ")", "[": "]"}
_LIST_GOES_ON = re.compile(rf"({LIST_JOINT})-?({'|'.join(NAME_ENDINGS)})")
_MUTATION = re.compile(rf"[ -]{SUBSTITUTION}\b")  # "BRAF V600E" acts as BRAF
_PARTICLES = ("up", "down", "cross")
_REACTION_PREFIXES = ("adp", "o", "s", "n", "mono", "di", "tri", "poly", "trans")
_REACTION = re.compile("(yl|ubiquitin)at(e[sd]?|ing|ion)$")
_CONTRASTS = ("whereas", "while", "whilst")


class Word(NamedTuple):
    """`mentions` numbers the names behind a placeholder: two for "long form (SHORT)"."""

    text: str
    span: Span
    mentions: tuple[int, ...] = ()
    inner_mentions: tuple[int, ...] = ()  # "erythropoietin" in "erythropoietin receptor"
    listed: tuple[int, ...] = ()  # the inner ones that take part too: the 3 of "Smad2/3"

    @property
    def mention(self) -> int:
        """ "Long form (SHORT)" takes part once, by the name that is used from then on."""
        return self.mentions[-1]

    @property
    def taking_part(self) -> tuple[int, ...]:
        return self.mention, *self.listed


@dataclass(eq=False, slots=True)
class Clause:
    words: list[Word]
    graph: Graph | None = None  # until a tier needs the parse


def split_clauses(text: str, sentence: Span, mentions: Mapping[int, Span]) -> list[Clause]:
    """The clauses of one sentence. Every word keeps its offsets into `text`."""
    words = _without_asides(text, list(_with_placeholders(text, sentence, mentions)))
    clauses: list[list[Word]] = [[]]
    depth = 0
    for word in words:
        depth = max(0, depth + (word.text in _CLOSING) - (word.text in _CLOSING.values()))
        clause = clauses[-1]
        if not depth and _is_clause_mark(text, word):
            clauses.append([])
        elif not depth and word.text in _CONTRASTS and clause and clause[-1].text == ",":
            clause.pop()
            clauses.append([])
        else:
            clause.append(word)
    return [Clause(clause) for clause in clauses if clause]


def _is_clause_mark(text: str, word: Word) -> bool:
    # Without a space after it, a colon joins: "MYC:MAX".
    return word.text in (";", ":") and text[word.span.end : word.span.end + 1].isspace()


def _with_placeholders(text: str, sentence: Span, mentions: Mapping[int, Span]) -> Iterator[Word]:
    position = sentence.start
    for name in _with_lists_joined(text, _outermost(mentions)):
        yield from _plain_words(text, Span(position, name.span.start))
        yield name
        mutation = _MUTATION.match(text, name.span.end, sentence.end)
        is_own = mutation and all(s.start != name.span.end + 1 for s in mentions.values())
        position = mutation.end() if mutation and is_own else name.span.end
    yield from _plain_words(text, Span(position, sentence.end))


def _plain_words(text: str, within: Span) -> list[Word]:
    words = []
    for token in split_tokens(text, within):
        words.append(Word(plain_spelling(token.of(text)), token))
        # "up-regulates" is one relation word, not "regulates".
        if len(words) > 2 and words[-2].text == "-" and words[-3].text.lower() in _PARTICLES:
            span = Span(words[-3].span.start, token.end)
            words[-3:] = [Word(words[-3].text + words[-1].text, span)]
        elif len(words) > 2 and words[-2].text == "-" and _is_reaction(words[-3], words[-1]):
            words[-3:] = [Word(words[-1].text, Span(words[-3].span.start, token.end))]
    return words


def _is_reaction(prefix: Word, word: Word) -> bool:
    """ "ADP-ribosylates" and "mono-ubiquitination" are one word too."""
    return prefix.text.lower() in _REACTION_PREFIXES and bool(_REACTION.search(word.text))


def _outermost(mentions: Mapping[int, Span]) -> list[Word]:
    names: list[Word] = []
    for number, span in sorted(mentions.items(), key=lambda item: (item[1].start, -item[1].end)):
        if not names or not names[-1].span.overlaps(span):
            names.append(Word(PLACEHOLDER, span, (number,)))
        elif (last := names[-1]).span.contains(span) and last.span != span:
            names[-1] = last._replace(inner_mentions=(*last.inner_mentions, number))
        else:  # "IL-1 alpha and beta": two names that share words
            names[-1] = last._replace(
                span=Span(last.span.start, span.end), mentions=(*last.mentions, number)
            )
    return names


def _with_lists_joined(text: str, names: list[Word]) -> list[Word]:
    """What is said of "Smad2/3" is said of each, and the two are no pair."""
    joined = names[:1]
    for name in names[1:]:
        last = joined[-1]
        if _LIST_GOES_ON.fullmatch(text, last.span.end, name.span.end):
            joined[-1] = last._replace(
                span=Span(last.span.start, name.span.end),
                inner_mentions=last.inner_mentions + name.inner_mentions + name.mentions,
                listed=last.listed + name.mentions,
            )
        else:
            joined.append(name)
    return joined


def _without_asides(text: str, words: list[Word]) -> list[Word]:
    """Drops brackets with no protein in them, and folds "name (alias)" into one word."""
    kept: list[Word] = []
    opened: list[int] = []
    for word in words:
        kept.append(word)
        if word.text in _CLOSING:
            opened.append(len(kept) - 1)
        elif opened and word.text == _CLOSING[kept[opened[-1]].text]:
            start = opened.pop()
            inside = kept[start + 1 : -1]
            if not any(one.mentions for one in inside):
                del kept[start:]
            elif start and kept[start - 1].mentions and _only_names(inside):
                kept[start - 1 :] = [_folded(text, kept[start - 1], inside)]
    return kept


def _folded(text: str, name: Word, inside: list[Word]) -> Word:
    """An alias is one word, or starts as the name does. Other brackets only qualify the name."""
    mentions, inner = list(name.mentions), list(name.inner_mentions)
    listed = name.listed
    for word in inside:
        spelt = word.span.of(text)
        is_alias = " " not in spelt or spelt[0].lower() == text[name.span.start].lower()
        (mentions if is_alias else inner).extend(word.mentions)
        inner.extend(word.inner_mentions)
        if word.listed and is_alias:  # "kinases 1 and 2 (ERK1/2)" is one list, given twice
            listed = word.listed
    return name._replace(mentions=tuple(mentions), inner_mentions=tuple(inner), listed=listed)


def _only_names(words: list[Word]) -> bool:
    return all(word.mentions or word.text in ("/", "or") for word in words)
