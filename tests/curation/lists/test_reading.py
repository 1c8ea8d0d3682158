from contextlib import suppress

import pytest
from hypothesis import given, strategies

from curation.lists.reading import read_list
from extraction.errors import UserError
from extraction.proteins.lexicon import load_lexicon
from extraction.proteins.organisms import HUMAN, MOUSE, YEAST


def read(text, organism=HUMAN):
    reading = read_list(text, load_lexicon(), organism)
    return [one.symbol for one in reading.proteins.values()], reading.report


@pytest.mark.parametrize(
    "text",
    [
        "TP53\nMDM2\nCCND1\nCTNNB1",
        "\ufeffGene symbol\r\n tp53 \r\n\r\nMdm2\xa0\r\nCCND1\u200b\r\nNA\r\nCTNNB1\r\nTP53\r\n",
        "TP53 MDM2 CCND1 CTNNB1",
        "p53 Mdm2 cyclin D1 β-catenin",
        "Genes: p53, MDM-2, cyclin D1, and beta-catenin.",
        "TP53;MDM2|CCND1 /// CTNNB1",
        "ＴＰ５３，MDM2、CCND1；CTNNB1",
        "TP53/MDM2 and CCND1-CTNNB1",
        "1. TP53\n2) MDM2\n- CCND1\n• CTNNB1*",
        "1 TP53\n2 MDM2\n3 CCND1\n4 CTNNB1",
        "genes <- c(\"TP53\", 'MDM2', “CCND1”,\n ‘CTNNB1’)",
        "['TP53', 'MDM2', 'CCND1', 'CTNNB1']",
        '[1] "TP53"  "MDM2"\n[3] "CCND1" "CTNNB1"',
        "TP53 (p53)\nMDM2 (an E3 ligase, we think)\nCCND1 (595)\nthat one (CTNNB1)",
        "P04637-2\nUniProt Q00987\nHGNC:1582\nGene 1499",
        "7157\n4193.0\n595\n1499",
        "sp|P04637|P53_HUMAN\nMDM2_HUMAN\nhttps://www.ncbi.nlm.nih.gov/gene/595\nP35222;P35222-2",
        "TP53\tMDM2\nTP53\tCCND1\nTP53\tCTNNB1",
        "rank\tgene\tlog2FC\tsignificant\n1\tTP53\t2.5\tyes\n2\tMDM2\t-1\tyes\n"
        "3\tCCND1\t0.3\tyes\n9\tCTNNB1\t1e-5\tno",
        '"","symbol","description","padj"\n"1","TP53","guards, mostly",0.1\n"2","MDM2","a",0.2\n'
        '"3","CCND1","b",NA\n"4","CTNNB1","c",0.3',
        "TP53;2,5\nMDM2;0,1\nCCND1;-3,0\nCTNNB1;7",
        "count,entrez\n12,7157\n9,4193\n10,595\n2,1499",
    ],
)
def test_a_list_however_it_is_written(text):
    symbols, report = read(text)
    assert symbols == ["TP53", "MDM2", "CCND1", "CTNNB1"]
    assert report["unknown"] == report["doubtful"] == []


def test_what_is_not_taken_as_it_stands_is_listed_back():
    symbols, report = read("SMAD2/3, p53, 2-Sep, 1-Mar, NOTAGENE1, ENSG00000141510, MDM2 inhibitor")
    assert symbols == ["SMAD2", "SMAD3", "TP53", "SEPTIN2"]
    assert report["unknown"] == ["NOTAGENE1", "ENSG00000141510", "MDM2 inhibitor"]
    assert report["doubtful"] == [("1-Mar", "MARCHF1, MTARC1")]
    assert report["renamed"] == [("p53", "TP53"), ("2-Sep", "SEPTIN2")]


def test_a_symbol_that_papers_use_for_another_gene_is_pointed_out():
    symbols, report = read("MST1 LATS1")
    assert (symbols, report["rivals"]) == (["MST1", "LATS1"], [("MST1", "STK4")])


def test_the_columns_that_are_left_out_are_named():
    symbols, report = read("Table S1. Hits\ngene\tscore\nTP53\t1\nNOTAGENE1\t2\nMDM2\t9")
    assert (symbols, report["unknown"]) == (["TP53", "MDM2"], ["NOTAGENE1"])
    assert report["left_out"] == ["Table S1. Hits", "score"]


def test_names_are_of_the_chosen_organism_and_identifiers_of_their_own():
    symbols, report = read("TP53 yap1 Q00987", MOUSE)
    assert symbols == ["Trp53", "Yap1", "MDM2"]
    assert ("Q00987", "MDM2 (human)") in report["renamed"]
    assert read("Cdc28p, CLB2", YEAST)[0] == ["CDC28", "CLB2"]


def test_the_limit_counts_genes_and_not_repeats(monkeypatch):
    monkeypatch.setattr("curation.lists.reading.MOST_NAMES", 2)
    assert read("TP53, p53, MDM2, TP53")[0] == ["TP53", "MDM2"]
    with pytest.raises(UserError, match="up to 2 genes"):
        read("TP53, MDM2, NOTAGENE1")


PIECES = ["TP53", "cyclin D1", "7157", "²", "1.5", "sp|", "gene", *"\t\n\r ,;|/\"'()[]-.:\0é"]


@given(strategies.lists(strategies.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_is_read_or_refused_with_a_reason(text):
    with suppress(UserError):
        symbols, report = read(text)
        assert symbols or report["unknown"] or report["doubtful"]
