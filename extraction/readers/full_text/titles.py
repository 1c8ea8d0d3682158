"""What a heading says of its section, and what a caption's label says of its figure or table."""

import re

from extraction.readers.sections import SectionType

REFERENCES, SUPPLEMENT, ABOUT, LEGENDS = "references", "supplement", "about", "legends"
LEFT_OUT = (REFERENCES, SUPPLEMENT, ABOUT, LEGENDS)  # but for the legends in them

_AND = r"(?: and | ?[&/,] ?)"
_KINDS = {
    SectionType.ABSTRACT: "abstract",
    SectionType.INTRODUCTION: "intro(duction)?|background",
    SectionType.RESULTS: rf"(experimental )?(results?|findings)({_AND}(discussion|conclusion)s?)*",
    SectionType.DISCUSSION: (
        rf"(general )?(discussions?|conclusions?|concluding remarks|limitations of the study)"
        rf"({_AND}[a-z ]{{5,30}})?|summary and conclusions?"
    ),
    SectionType.METHODS: (
        rf"((materials?|patients|subjects){_AND}|(online|full|extended|supplementa(l|ry)) "
        rf"|star\W*)*(methods?|methodology)( summary| section| details|{_AND}materials?)?"
        "|(extended |supplemental )?experimental( procedures?| section| methods| design)?"
        "|experimental model and .{0,40}"
    ),
    REFERENCES: rf"references?( cited| list|{_AND}notes)?|literature cited|bibliography",
    SUPPLEMENT: (
        "(electronic |online )?(supplementa(l|ry)|supporting)"
        " (materials?|information|data|files?)( available)?|additional (data )?files?"
        "|associated (data|content)"
    ),
    LEGENDS: rf"(figure|table) (legends|captions)|legends( to figures)?|figures{_AND}tables",
    ABOUT: (
        rf"acknowledge?ments?({_AND}\w+)?|funding( \w+)?|financial (support|disclosures?)"
        r"|authors?\W{0,2}s? (contributions?|information|details)|(credit )?authorship.{0,30}"
        "|contributions|(declaration of )?(competing|conflicts? of) (financial )?interests?"
        "( statement)?|declarations?( of interests?)?|disclosures?|footnotes|publisher.s note"
        "|(data|code|materials?)( and [a-z]+)? availability( statement)?|availability of data.*"
        "|additional information|(list of )?abbreviations( used)?|reporting summary|peer review.*"
        "|decision letter|author response|open access"
    ),
}
_PATTERNS = {kind: re.compile(pattern) for kind, pattern in _KINDS.items()}
_NUMBERING = re.compile(r"(?:[0-9]{1,2}(?:\.[0-9]+)*\.?|[IVX]{1,4}\.|\W+)[\s|]*")
LABEL = re.compile(
    r"""(?ix) (?P<extra> (?:supplementa(?:l|ry)|suppl?\.|appendix) \s+ | extended \s data \s+ )?
    (?: (?P<noun> fig(?:ure)?|table ) \.? \s* (?P<number> (?:S|EV)?[0-9]{1,3} | (?-i:[IVX]{1,4})\b )
      | (?P<first> S[0-9]{1,2} ) \s+ (?P<after> fig(?:ure)?|table ) )
    (?: \s* [—–-] \s* figure \s supplement \s* (?P<part> [0-9]{1,2} ) )?"""
)


def kind_of(heading: str) -> str:
    """A `SectionType`, one of `LEFT_OUT`, or "" for a heading in the authors' own words."""
    numbering = _NUMBERING.match(heading)
    words = " ".join(heading[numbering.end() if numbering else 0 :].lower().split()).rstrip(".:*")
    if len(words) > 70:
        return ""
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.fullmatch(words)), "")


def label_of(text: str) -> tuple[SectionType, str] | None:
    """The label that the text starts with, written as "Fig. 2", "Fig. S1" or "Table 1"."""
    if not (match := LABEL.match(text.strip())):
        return None
    is_table = (match["noun"] or match["after"]).lower() == "table"
    number, extra = (match["number"] or match["first"]).upper(), (match["extra"] or "").lower()
    if extra and not extra.startswith("extended") and number[0] != "S":
        number = f"S{number}"
    label = f"{'Extended Data ' * extra.startswith('extended')}{'Table' if is_table else 'Fig.'} "
    label += number + (f" supplement {match['part']}" if match["part"] else "")
    return SectionType.TABLE if is_table else SectionType.FIGURE, label
