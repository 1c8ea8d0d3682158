import csv
import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.corpora.tables import lines_of
from extraction.errors import UserError
from extraction.proteins.gene_tables import GeneReader, Skipped
from extraction.proteins.layers import compile_layer
from extraction.proteins.lexicon import load_lexicon
from extraction.proteins.organisms import YEAST, organism_of
from extraction.proteins.search import search_lexicon
from extraction.readers.record import Annotation, Record

TABLE = "symbol,name,synonyms,ncbi_gene,uniprot\nCDC42,Rho GTPase,YLR229C|Cdc42Sc,850930,P19073\n"


def read_genes(text, organism=None):
    return list(GeneReader(io.StringIO(text, newline=""), organism))


def with_table(genes, keys=None):
    return load_lexicon().with_layers([compile_layer(genes, load_lexicon(), keys or {})])


@pytest.mark.parametrize(
    ("name", "taxon", "symbol", "key", "ncbi_gene", "uniprot"),
    [
        ("Saccharomyces_cerevisiae.gene_info.gz", 4932, "CDC42", "SGD:S000004219", "850930", ""),
        ("uniprot-yeast-2018.tab.xz", 4932, "CDC42", "UniProt:P19073", "", "P19073"),
        ("uniprot-yeast-geneid-2022.tsv.xz", 4932, "CDC42", "UniProt:P19073", "850930", "P19073"),
        ("uniprot-human-2020.tab.xz", 9606, "TP53", "UniProt:P04637", "", "P04637"),
    ],
)
def test_downloads_as_they_come(shared, name, taxon, symbol, key, ncbi_gene, uniprot):
    organism = YEAST if "uniprot-yeast" in name else None  # those have no organism column
    genes = GeneReader(lines_of(shared / "data/genes" / name), organism)
    (one,) = [gene.protein for gene in genes if gene.protein.symbol == symbol]
    assert (one.taxon, one.key, one.ncbi_gene, one.uniprot) == (taxon, key, ncbi_gene, uniprot)


def test_uniprots_present_headings_and_a_row_without_a_name():
    text = (
        "Entry\tReviewed\tProtein names\tGene Names\tOrganism\tOrganism (ID)\n"
        "Q4H2P9\treviewed\tSmad4 protein (Co-Smad)\tSmad4 CiSmad\tCiona intestinalis\t7719\n"
        "Q4H2P8\treviewed\t\t\tCiona intestinalis\t7719\n"
        "P04637\treviewed\tp53\tTP53\tHomo sapiens (Human)\t9606\n"
    )
    (gene,) = reader = GeneReader(io.StringIO(text))
    assert (gene.protein.organism, gene.protein.taxon) == ("Ciona intestinalis", 7719)
    assert {name for name, _ in gene.names()} == {"Smad4", "CiSmad", "Smad4 protein", "Co-Smad"}
    assert reader.skipped == {Skipped.NO_NAME: 1, Skipped.OTHER_ORGANISM: 1}


def test_a_table_gives_a_bundled_gene_the_identifier_that_it_lacked():
    text = "#tax_id\tGeneID\tSymbol\tdbXrefs\n3702\t829541\tOST1\tAraport:AT4G33950\n"
    protein = with_table(read_genes(text)).with_ncbi_gene("829541")
    assert (protein.key, protein.uniprot) == ("TAIR:AT4G33950", "Q940H6")


def test_a_key_that_is_in_use_takes_the_bundled_ones_place():
    lexicon = with_table(read_genes(TABLE, YEAST), {"CDC42": "NCBIGene:850930"})
    found = [*lexicon.with_symbol("CDC42", 4932), *lexicon.with_accession("P19073")]
    assert [one.key for one in found] == ["NCBIGene:850930"] * 2


def test_hgncs_own_download(shared):
    text = gzip.decompress((shared / "data/proteins/hgnc_complete_set-2018.txt.gz").read_bytes())
    genes = {gene.protein.symbol: gene for gene in read_genes(text.decode())}
    assert 19_000 < len(genes) < 20_000
    protein, aliases, *_ = genes["TP53"]
    assert (protein.key, protein.ncbi_gene, protein.uniprot) == ("HGNC:11998", "7157", "P04637")
    assert {"p53", "LFS1", "Li-Fraumeni syndrome"} == set(aliases)


@pytest.mark.parametrize(
    "text",
    [
        TABLE.replace(",", "\t"),
        TABLE.replace(",", ";").replace("\n", "\r\n"),
        TABLE.replace("\n", "\r"),
        TABLE.replace("850930", '"850,930"') + "Total,,,850930,",
        "My yeast genes\n\n" + TABLE + "\n,,,,\n",
        TABLE.replace("symbol,name", "Gene Symbol, Description").replace("850930", "850930.0"),
    ],
)
def test_a_table_as_people_save_it(text):
    assert read_genes(text, YEAST) == read_genes(TABLE, YEAST)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "No header"),
        ("symbol,name\n", "no protein-coding gene"),
        (TABLE.replace("CDC42", "2-Sep"), "Line 2.*is a date"),
        (TABLE.replace("850930", "YLR229C"), "not an NCBI Gene ID"),
        (TABLE.replace("Rho GTPase", "GTPase, Rho"), "too many cells"),
        ("hgnc_id,symbol\nHGNC:5,A1BG\n", "HGNC's table"),
    ],
)
def test_a_bad_table_names_its_fault(text, message):
    with pytest.raises(UserError, match=message):
        read_genes(text, YEAST)


CELL = st.text("abcXYZ019 -'(),β", max_size=12).map(lambda text: " ".join(f"g{text}1".split()))


@given(st.lists(st.tuples(CELL, CELL), min_size=1, max_size=5), st.sampled_from("\t,;"))
def test_what_a_csv_writer_wrote_is_read_back(rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("symbol", "name"), *rows])
    genes = read_genes(file.getvalue(), YEAST)
    assert [(gene.protein.symbol, gene.protein.name) for gene in genes] == rows


def test_a_table_identifies_its_own_organism_only(pipeline):
    ciona = organism_of("Ciona intestinalis", 7719)
    genes = [*read_genes(TABLE, YEAST), *read_genes("symbol,name\nSmad4,Smad four", ciona)]
    texts = ["Cdc42p binds Ste20p.", "CDC42 binds PAK1.", "In C. intestinalis, Smad4 binds Smad2."]
    extended = pipeline.using(with_table(genes))
    results = extended.extract([Record(abstract=text) for text in texts])
    keys = [result.mentions[0].protein.key for result in results]
    assert keys == ["SGD:S000004219", "HGNC:1736", "gene:Smad4@7719"]


def test_a_files_annotations_replace_the_tagger(pipeline):
    marked = Annotation(1, 6, "2885"), Annotation(13, 17), Annotation(22, 26, "17246")
    record = Record(abstract="Zorba binds SOS1 and Mdm2, like TP53.", annotations=marked)
    result = pipeline.extract([record])[0]
    assert [one.protein.key for one in result.mentions] == [
        "HGNC:4566",
        "HGNC:11187",
        "MGI:96952",
    ]
    assert [(one.a, one.b) for one in result.evidence] == [(0, 1), (0, 2)]


@pytest.mark.parametrize(
    "query", ["p53", "tp53", "tumor protein p53", "7157", "P04637", "hgnc:11998"]
)
def test_searching(query):
    assert search_lexicon(load_lexicon(), query)[0].symbol == "TP53"
