"""Text whose parts have labels: "PMID: 1", "Title: …", "Abstract: …"."""

import re
from collections.abc import Iterable, Iterator, Set

from extraction.readers import headings
from extraction.readers.lines import tidy_lines
from extraction.readers.plain_text import LONGEST_TITLE, could_be_title
from extraction.readers.record import Entry
from extraction.readers.tagged import Field, Fields, grouped, start_before_repeat

# Also numbered, or in Markdown.
_LABEL = re.compile(r"(?:[0-9]+[.)] )?[#*\- ]{0,6}([A-Za-z][A-Za-z ()_/-]{0,38}?)\** ?[:：=]\** ?")
_UNLABELLED, _MORE = "(no label)", "(more of the abstract)"


def is_labelled(start: list[str]) -> bool:
    labels = (_LABEL.match(line) for line in tidy_lines(start))
    return len({headings.field_of(label[1]) for label in labels if label} & headings.CORE) > 1


def read_labelled(lines: Iterable[str]) -> Iterator[Entry]:
    for number, fields in enumerate(grouped(_fields_in(lines), _boundary), 1):
        yield from _record(f"Record {number}", fields)


def _fields_in(lines: Iterable[str]) -> Iterator[Field]:
    """A known label's tag is the name of its field. "Results:" only goes on with an abstract."""
    field, is_gap, is_in_abstract = None, False, False
    for line in tidy_lines(lines):
        if not re.search(r"\w", line):
            is_gap = True
            continue
        label = _LABEL.match(f"{line}:" if line.lower().strip("#* ") == "abstract" else line)
        if label and (headings.is_known(label[1]) or not is_in_abstract):
            following = Field(
                headings.field_of(label[1]) or label[1], [line[label.end() :]], is_gap
            )
            is_in_abstract = following.tag == "abstract"
        elif field and (not any(field.lines) or (not is_gap and _runs_on(field, line))):
            field.lines.append(line)
            is_gap = False
            continue
        else:
            following = Field(_MORE if is_in_abstract else _UNLABELLED, [line], is_gap)
        if field:
            yield field
        field, is_gap = following, False
    if field:
        yield field


def _runs_on(field: Field, line: str) -> bool:
    is_whole = field.lines[-1].endswith((".", "?")) or len(line) > LONGEST_TITLE
    return field.tag != "pmid" and not (field.tag == "title" and is_whole)


def _boundary(record: list[Field], tags: Set[str], field: Field) -> int | None:
    if field.tag not in headings.CORE or field.tag not in tags:
        return None
    start, last = start_before_repeat(record, field, {"title", "abstract"}), record[-1]
    if start < len(record) and record[start].tag == _MORE:  # it may be the next one's title
        is_title = (
            "title" not in tags and last is record[start] and could_be_title(" ".join(last.lines))
        )
        return start if is_title else start + 1
    return start


def _record(where: str, fields: Fields) -> Iterator[Entry]:
    opening = next(iter(fields), None)
    above = fields[opening].pop(0) if opening in (_UNLABELLED, _MORE) else ""
    more, unlabelled = fields.pop(_MORE, []), fields.pop(_UNLABELLED, [])
    named = {tag: fields.first(tag).strip() for tag in fields}
    # Text without a label is whichever of the two is missing.
    if "title" not in named:
        named["title"] = unlabelled.pop(0) if unlabelled and "abstract" in named else above
    if paragraphs := [named["abstract"], *more] if "abstract" in named else unlabelled:
        named["abstract"] = " ".join(paragraphs)
    named["pmid"] = re.split(r" (?:PMCID|DOI):| \[", named.get("pmid", ""))[0]
    others = () if "abstract" in named else named.items()
    return headings.minding_unread(where, headings.record_of(where, named), others)
