"""Tells the formats of text files apart, by their first lines."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO

from extraction.errors import UserError
from extraction.readers import (
    abstract_text,
    bibtex,
    delimited,
    json_records,
    labelled,
    medline,
    other_formats,
    pmid_lists,
    pubmed_page,
    pubtator,
    ris,
)
from extraction.readers.lines import first_lines, metered, read_lines, read_pieces, without_controls
from extraction.readers.plain_text import read_plain_text
from extraction.readers.pmid_lists import Found
from extraction.readers.record import Entry

Reader = Callable[[Iterator[str]], Iterator[Found]]


def read_text(file: IO[bytes], encoding: str) -> Iterator[Found]:
    start = first_lines(read_pieces(file, encoding))
    other_formats.refuse_binary("".join(start))
    if not "".join(start).strip():
        start = first_lines(metered(partial(filter, str.strip), read_pieces(file, encoding)))
    read = reader_for(without_controls(start))
    # One line of JSON may be the whole of a large file.
    parts = read_pieces if read is json_records.read_json_document else read_lines
    return metered(read, without_controls(parts(file, encoding)))


def reader_for(lines: Iterator[str]) -> Reader:
    start = first_lines(lines)
    if not (text := "".join(start)).strip():
        raise UserError("The file is empty.")
    if json_records.is_document(text):
        return json_records.read_json_document
    if json_records.LINES_SIGNATURE.search(text[:4000]):
        return json_records.read_json_lines
    other_formats.refuse_other_text(text)
    for signature, read in (
        (ris.SIGNATURE, ris.read_ris),
        (medline.SIGNATURE, medline.read_medline),
        (pubtator.SIGNATURE, pubtator.read_pubtator),
        (bibtex.SIGNATURE, bibtex.read_bibtex),
    ):
        if signature.search(text):
            return read
    if pmid_lists.is_summary_list(start):
        return pmid_lists.summarised_items
    if pubmed_page.is_pubmed_page(start):
        return pubmed_page.read_pubmed_pages
    if abstract_text.is_abstract_text(start):
        return abstract_text.read_abstract_text
    if layout := delimited.layout_of(start):
        return partial(delimited.read_delimited, layout=layout)
    if labelled.is_labelled(start):
        return labelled.read_labelled
    if pmid_lists.is_pmid_list(start):
        return _list_reader(start)
    if layout := delimited.layout_without_header(start):
        return partial(delimited.read_delimited, layout=layout)
    other_formats.refuse_unnamed_table(start)
    return read_plain_text


def read_pmid_list(lines: Iterable[str]) -> Iterator[Entry]:
    """Of text that is given as a list of PubMed IDs, whatever else it looks like."""
    start = first_lines(rest := iter(lines))
    if (layout := delimited.layout_of(start)) and layout.has_pmids:
        read: Reader = partial(delimited.read_delimited, layout=layout, only_pmids=True)
    else:
        other_formats.refuse_timeline("".join(start))
        read = _list_reader(start)
    return pmid_lists.each_once(metered(read, chain(start, rest)))


def _list_reader(start: list[str]) -> Reader:
    if pmid_lists.has_columns_of_numbers(start):
        other_formats.refuse_table()
    return pmid_lists.listed_items
