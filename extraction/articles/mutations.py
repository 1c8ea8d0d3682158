"""The mutation, region or site that a sentence speaks of, and what it does to the interaction."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from extraction.articles.layout import Layout
from extraction.experiments import Experiment
from extraction.methods.features import AMINO_ACID
from extraction.results import Evidence
from extraction.text.spans import Span
from extraction.text.spelling import SUBSTITUTION
from extraction.tiers import Claim

_ONE = rf"(?:{SUBSTITUTION}|(?:{AMINO_ACID})\d{{1,4}}(?:{AMINO_ACID}))"
_SITE = r"(?:(?:Ser|Thr|Tyr|Lys)[ -]?|(?:serine|threonine|tyrosine|lysine)[ -]|[STYK])\d{1,4}"
_RANGE = r"\d{1,4} ?(?:-|to) ?\d{2,4}"
_FEATURE = re.compile(
    rf"""(?=[A-Zadklmrst(Δ∆])(?:
        (?P<mutation> (?<![A-Z]){_ONE}(?:[/,]{_ONE})*\b | [Δ∆](?:\(?\d+-\d+\)?|[A-Z]\w*|\d+) )
      | \b(?P<region> (?:[Rr]esidues|[Aa]mino\ acids|aa)\ ?(?-x:{_RANGE})\b )
      | \((?P<fragment> \d{{1,4}}-\d{{2,4}} )\)
      | \b(?P<site> (?-x:{_SITE}(?:(?:/|,? and |, ){_SITE})*)\b )
      | \b(?P<unnamed> (?:(?:kinase|catalytically)[ -](?:dead|inactive)\ |deletion\ |point\ )?
            [Mm]utants?\b )
    )""",
    re.VERBOSE,
)
_MUTANT = r"(?:(?:point |double |deletion )?(?:mutants?|mutations?|substitutions?|variants?))"
# What may stand between a name and its feature, and between a feature and its name.
_AFTER_NAME = re.compile(
    rf"[ -]?(?:{_MUTANT} )?(?:\(|(?:containing|with|carrying|lacking) (?:the )?)?"
)
_BEFORE_NAME = re.compile(rf"\)?[ -]?(?:(?:{_MUTANT}|forms?) )?(?:(?:of|in|on|within) (?:\w+ )??)?")
_AT = re.compile(r"\b(?:at|on)(?: residues?| positions?)? $")
_OF_AN_ORGANISM = re.compile(
    r"\)? (?:mutant )?(?:cell|mice|mouse|embryo|strain|plant|animal|flies|background|lines?\b)"
)
_ALSO_WILD_TYPE = re.compile(r"(?i)\b(?:neither|either|both)\b[^,;]{0,40}\b(?:wild[ -]type|wt)\b")
_CONTRAST = re.compile(r";|\b(?:but|whereas|while|although|however)\b")
_CHANGED = re.compile(r"[Mm]utat|[Ss]ubstitut|[Dd]eletion|[Rr]eplace")
_OF_A_CHANGE = {
    "has no effect": r"(?:not|n't) (?:\w+ly )?(?:affect|alter|impair|abolish|disrupt|change|reduce"
    r"|prevent|interfere)\w*|(?:no|little) (?:\w+ )?effect|unaffected|retain(?:s|ed)?|still",
    "weakens": r"(?:partial|near|almost|large)\w* (?:\w+ )?(?:abolish|disrupt|abrogat)\w+"
    r"|(?:reduc|decreas|weaken|diminish|impair|attenuat|compromis)(?:e?s|ed|e)?",
    "abolishes": r"(?:abolish|abrogat|disrupt|eliminat|prevent)(?:e?s|ed|e)?|lost|loses?",
    "strengthens": r"(?:enhanc|increas|strengthen)(?:e?s|ed|e)?",
}
_OF_A_REGION = {
    "has no effect": r"dispensable|not (?:required|necessary|needed|essential)",
    "is needed": r"required|necessary|needed|essential",
    "is enough": r"(?<!not )sufficient",
}
_CHANGE_EFFECT, _REGION_EFFECT = (
    re.compile("|".join(rf"\b({words})\b" for words in effects.values()))
    for effects in (_OF_A_CHANGE, _OF_A_REGION)
)
_DENIAL = re.compile(
    r"\b(?:fail(?:s|ed)?|unable|incapable|no longer|cannot|not|no|lost|neither|none)\b"
)
_LONGEST = 80
_FARTHEST_EFFECT = 50  # from the word that states the interaction, or it is the effect on another


class _Feature(NamedTuple):
    kind: str
    span: Span
    owner: int | None


def feature_in(layout: Layout, evidence: Evidence) -> Experiment | None:
    """None where the sentence has several, since it would take a parse to tell them apart."""
    text, finding = layout.text, evidence.finding
    features = list(_features(layout, evidence))
    features = [one for one in features if one.kind != "unnamed"] or features
    if len(features) != 1 or len(features[0].span.of(text)) > _LONGEST:
        return None
    [(kind, span, owner)] = features
    clause = _clause(text, evidence.sentence, finding.trigger or span)
    is_change = kind in ("mutation", "unnamed") or text.endswith("lacking ", 0, span.start)
    effect, words = "", None
    if finding.claim is Claim.NEGATED:
        if not is_change or owner is None or _ALSO_WILD_TYPE.search(text, *evidence.sentence):
            return None
        effect, words = "abolishes", _DENIAL.search(text, *clause)
    elif finding.claim is Claim.ASSERTED and clause.contains(span):
        is_changed = is_change or _CHANGED.search(text, clause.start, span.start)
        effect, words = _effect(text, clause, finding.trigger or span, bool(is_changed))
    if (kind == "unnamed" or owner is None) and not effect:
        return None
    name = "Δ" * (is_change and kind == "region") + span.of(text)
    sources = (span, Span(*words.span())) if words else (span,)
    return Experiment(feature=name, feature_of=owner, effect=effect, sources=sources)


def _features(layout: Layout, evidence: Evidence) -> Iterator[_Feature]:
    text, finding = layout.text, evidence.finding
    names = {number: layout.mentions[number].span for number in (evidence.a, evidence.b)}
    for found in _FEATURE.finditer(text, *evidence.sentence):
        kind = str(found.lastgroup)
        span = Span(*found.span(kind))
        if _OF_AN_ORGANISM.match(text, span.end) or span in names.values():
            continue
        if kind == "site" and finding.type == "binding" and found[0][1].isdigit():
            continue  # "S6" may as well be a strand, a helix or a ribosomal protein
        owners = [n for n, name in names.items() if _is_attached(text, kind, span, name)]
        is_modified = kind == "site" and finding.agent is not None and finding.type != "binding"
        if is_modified and not owners and _AT.search(text, max(0, span.start - 20), span.start):
            # "A phosphorylates B at Ser5", unless another name comes between.
            target = next((n for n in names if n != finding.agent), evidence.a)
            between = Span(max(name.end for name in names.values()), span.start)
            owners = [target] * (between.start <= between.end and not layout.mentions_in(between))
        if owners:
            yield _Feature(kind, span, owners[0])
        elif kind == "mutation" and text.startswith((" mutation", " substitution"), span.end):
            # "The S94A mutation disrupts A-B binding" leaves it to the curator to say whose it is.
            if len(layout.mentions_in(evidence.sentence)) == len(names):
                yield _Feature(kind, span, None)


def _is_attached(text: str, kind: str, feature: Span, name: Span) -> bool:
    if name.overlaps(feature):  # "YAP-S94A" is a mutant, but "S100A" a name
        return kind != "site" and feature.start > name.start and name.end <= feature.end + 1
    if name.end <= feature.start:
        return bool(_AFTER_NAME.fullmatch(text, name.end, feature.start))
    return kind != "fragment" and bool(_BEFORE_NAME.fullmatch(text, feature.end, name.start))


def _clause(text: str, sentence: Span, word: Span) -> Span:
    turns = [found.start() for found in _CONTRAST.finditer(text, *sentence)]
    return Span(
        max((turn for turn in turns if turn <= word.start), default=sentence.start),
        min((turn for turn in turns if turn > word.start), default=sentence.end),
    )


def _effect(
    text: str, clause: Span, trigger: Span, is_change: bool
) -> tuple[str, re.Match[str] | None]:
    pattern, effects = (
        (_CHANGE_EFFECT, _OF_A_CHANGE) if is_change else (_REGION_EFFECT, _OF_A_REGION)
    )
    near = [
        found
        for found in pattern.finditer(text, *clause)
        if max(found.start() - trigger.end, trigger.start - found.end()) <= _FARTHEST_EFFECT
    ]
    return (list(effects)[(near[0].lastindex or 1) - 1], near[0]) if len(near) == 1 else ("", None)
