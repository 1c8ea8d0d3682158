import pytest


@pytest.fixture
def species(extract):
    def by_name(text):
        return {
            one.name: (one.protein.organism, one.is_species_stated)
            for one in extract(text).mentions
        }

    return by_name


@pytest.mark.parametrize(
    ("text", "name", "organism", "is_stated"),
    [
        ("MDM2 binds TP53.", "MDM2", "human", False),
        ("hMSH2 interacts with MSH6.", "hMSH2", "human", True),
        ("Mouse Mdm2 binds human p53.", "Mdm2", "mouse", True),
        ("Mouse Mdm2 binds human p53.", "p53", "human", True),
        ("In rat brain, PSD-95 binds nNOS.", "nNOS", "rat", True),
        ("Cdc42p binds Ste20p.", "Cdc42p", "S. cerevisiae", False),
        ("In fission yeast, Cdc2 binds Cdc13.", "Cdc2", "S. pombe", True),
        ("Yeast Rad52 binds Rad51, as human RAD52 binds RAD51.", "Rad51", "S. cerevisiae", False),
        ("Yeast Rad52 binds Rad51, as human RAD52 binds RAD51.", "RAD52", "human", True),
        ("In Arabidopsis, BRI1 interacts with BAK1.", "BAK1", "Arabidopsis", True),
        ("AtMPK6 phosphorylates ACS6.", "ACS6", "Arabidopsis", False),
        ("In Drosophila, Smad2 binds Smad4.", "Smad4", "Drosophila", True),
        ("HIV-1 Tat binds cyclin T1.", "Tat", "HIV-1", True),
        ("HIV-1 Tat binds cyclin T1.", "cyclin T1", "human", False),
        ("Salmonella SopE activates Cdc42 in HeLa cells.", "SopE", "Salmonella", True),
        ("Salmonella SopE activates Cdc42 in HeLa cells.", "Cdc42", "human", False),
        ("CheA phosphorylates CheY.", "CheA", "E. coli", False),
        ("Aspergillus causes lung disease. Serum PTX3 binds FCN2.", "PTX3", "human", False),
        ("In the wing imaginal disc, Yorkie binds Scalloped.", "Yorkie", "Drosophila", False),
        ("During flowering, CRY2 interacts with CIB1 in blue light.", "CRY2", "Arabidopsis", False),
        ("Flies lack Warts. Here, in HeLa cells, LATS2 phosphorylates YAP.", "YAP", "human", False),
        ("GRB2 was expressed in E. coli, and bound SOS1.", "SOS1", "human", False),
        ("Adenomatous polyposis coli (APC) binds β-catenin.", "β-catenin", "human", False),
        ("Murine double minute 2 (MDM2) binds p53.", "p53", "human", False),
    ],
)
def test_species(species, text, name, organism, is_stated):
    assert species(text)[name] == (organism, is_stated)


def test_a_mouse_protein_has_its_own_identifier_and_knows_its_orthologue(extract):
    line = extract("In mice, Mdm2 binds p53.").as_json()["mentions"][1]
    assert (line["symbol"], line["key"], line["taxon"]) == ("Trp53", "MGI:98834", "10090")
    assert (line["hgnc"], line["ncbi_gene"], line["uniprot"]) == (None, "22059", "P02340")
    assert line["human_orthologue"] == "HGNC:11998"


def test_unidentified_names_meet_within_an_organism_only(extract):
    texts = (
        "Ste99p binds Bem1p.",
        "In budding yeast, Ste99 binds Bem1.",
        "Candida Ste99 binds Bem1.",
    )
    first, second, third = (extract(text).mentions[0].protein.key for text in texts)
    assert first == second != third
