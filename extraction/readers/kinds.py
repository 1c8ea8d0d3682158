"""Tells retracted papers, notices, reviews and preprints from other papers.

`types` are publication types, on separate lines or between semicolons.
"""

import re
from collections.abc import Set

# Links between records, as PubMed's XML names them.
RETRACTS = {"RetractionOf"}
NOTICE_OF = {*RETRACTS, "PartialRetractionOf", "ErratumFor", "ExpressionOfConcernFor"}
SAME_WORK = {
    *("UpdateOf", "UpdateIn", "RepublishedFrom", "RepublishedIn"),
    *("CorrectedandRepublishedFrom", "CorrectedandRepublishedIn"),
}
_RETRACTED_IN = {"RetractionIn", "RetractedandRepublishedIn"}
_REPUBLISHES = {"RepublishedFrom", "CorrectedandRepublishedFrom", "RetractedandRepublishedFrom"}


def _type(names: str) -> re.Pattern[str]:
    return re.compile(rf"(?im)(^|;) *+({names}) *+(;|$)")


_RETRACTED_TYPE = _type("retracted( publication| article)?")
_NOTICE_TYPE = _type(
    "(published )?erratum|correction|corrigendum|retraction( of publication| notice)?"
    "|expression of concern"
)
_REPUBLISHED_TYPE = _type("corrected and republished article")
_REVIEW_TYPE = _type("(systematic |scoping |mini-? ?)?reviews?( articles?)?|review-article")
_PREPRINT_TYPE = _type("preprint")
# How publishers and Web of Science mark a title. "Retraction:" starts the notice instead.
_RETRACTED_TITLE = re.compile(
    r"(?i)\A\s*retracted( article)?\s*:|\[retracted( article)?\]|\(retracted article\b"
)
# "Correction of the defect" and "Retraction of neurites" start papers.
_NOTICE_START = re.compile(
    r"""(?ix) \[? (?: (?:author|publisher|editorial|partial) \s | (?:notice|statement) \s of \s )?
    (?: (?:erratum|corrigendum|expression \s of \s concern|retraction \s not(?:e|ice)) \b
      | (?:correction|retraction|errata|corrigenda) (?:\s (?:notice|to|for|of))?
        \s* (?: [:\]"“‘] | \s['–—-] | \.?$ )
      | (?:correction|retraction) \s for \s [^,]{1,40} \s et \s al\b
      | this \s (?:corrects|retracts) \s the \s article )"""
)
_NOTICE_END = re.compile(
    r"(?:: |\[)(?:Erratum|Corrigendum|Retraction|Expression of [Cc]oncern)\]?\.?$"
    r"|\((?:Retraction of |Expression of Concern of )?[Vv]ol \d+, [^()]*\d{4}\)$"  # Web of Science
)
_PREPRINT_SERVER = re.compile(r"(?i)(bio|med|chem|a)rxiv\b|res(earch)? sq(uare)?$|.*\[preprint\]")
# Cold Spring Harbor's journals share bioRxiv's prefix, but put letters after it.
_PREPRINT_DOI = re.compile(r"10\.(1101/[0-9]|64898/|21203/rs\.|48550/arxiv|20944/preprints)")


def is_retracted(title: str, types: str, links: Set[str]) -> bool:
    is_marked = _RETRACTED_TITLE.search(title) and not links & RETRACTS
    return bool(is_marked or links & _RETRACTED_IN or _RETRACTED_TYPE.search(types))


def is_notice(title: str, abstract: str, types: str, links: Set[str]) -> bool:
    """Whether it is an erratum, an expression of concern or a retraction notice."""
    if links & _REPUBLISHES or _REPUBLISHED_TYPE.search(types):
        return False
    return bool(
        links & NOTICE_OF
        or _NOTICE_TYPE.search(types)
        or _NOTICE_START.match(title.strip() or abstract)
        or _NOTICE_END.search(title[-100:].rstrip())
        or abstract.startswith(("[This corrects the article", "[This retracts the article"))
    )


def is_review(types: str) -> bool:
    return bool(_REVIEW_TYPE.search(types))


def is_preprint(journal: str, doi: str, types: str) -> bool:
    return bool(
        _PREPRINT_TYPE.search(types) or _PREPRINT_SERVER.match(journal) or _PREPRINT_DOI.match(doi)
    )
