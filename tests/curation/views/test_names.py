import io

from django.urls import reverse

from curation.actions.gene_tables import load_gene_table
from curation.models.gene_tables import GeneTable, GeneUpload
from curation.models.papers import Abstract
from curation.models.proteins import Correction
from curation.models.relations import Evidence
from curation.queries.gene_layers import forget_layers, layer_of
from curation.queries.proteins import current_lexicon
from extraction.proteins.index import Kind

HTMX = {"HX-Request": "true"}


def test_correcting_from_the_review_screen(signed_in, imported):
    imported("SOS1 binds p150.")
    url = f"/evidence/{Evidence.objects.get().id}/correction/"
    assert 'value="HGNC:8979"' in signed_in.get(url, {"name": "second", "search": "pik3r"}).text
    assert "up to 1 sentence," in signed_in.get(url, {"name": "second"}).text
    form = signed_in.get(url).text
    assert (form.count("as it is now"), ">binds</mark>" in form) == (1, True)
    assert signed_in.post(url, {"name": "second", "protein": "HGNC:0"}).status_code == 400
    for _ in range(2):
        page = signed_in.post(url, {"name": "second", "protein": "HGNC:8979"}, follow=True).text
    assert "corrected by a curator" in page
    assert "Last correction" in page
    assert "PIK3R1" in signed_in.get("/names/").text
    undo = f"/corrections/{Correction.objects.get().id}/undo/"
    assert "PIK3R1" not in signed_in.post(undo, follow=True, headers=HTMX).text


def test_orthologues_are_found_and_shown_together(signed_in, imported, relation):
    imported("MDM2 binds TP53.", "In mice, Mdm2 binds p53.")
    assert "Trp53" in signed_in.get("/", {"q": "TP53"}).text
    page = signed_in.get(f"/relations/{relation('MDM2', 'TP53').id}/").text
    assert f"/relations/{relation('Mdm2', 'Trp53').id}/sentences/" in page
    assert "human, assumed" in page


def test_only_an_administrator_loads_tables(signed_in, user, work):
    def load(**fields):
        table = io.BytesIO(b"symbol,name\nCDC42,<b>GTPase</b>")
        return signed_in.post("/names/tables/", {"file": table, **fields}, follow=True)

    assert load(organism="yeast").status_code == 403
    user.is_superuser = True
    user.save()
    assert "no HGNC ID column" in load().text
    assert "its NCBI taxon" in load(organism="Zorbia").text
    assert "Loading the table for S. cerevisiae" in load(organism="yeast").text
    work()
    assert GeneTable.objects.get().taxon == 4932


GENE_INFO = "#tax_id\tGeneID\tSymbol\tdbXrefs\tdescription\n7719\t778759\tSmad4\t-\tPrécis\n"


def test_a_table_says_what_it_skipped_and_a_bad_one_changes_nothing(signed_in, user, work):
    def load(text):
        form = {"file": io.BytesIO(text.encode("cp1252")), "organism": "Ciona", "taxon": 7719}
        signed_in.post("/names/tables/", {**form, "replace": "on"})
        work()
        return signed_in.get("/names/").text

    user.is_superuser = True
    user.save()
    page = load(GENE_INFO + "7719\t5\t-\t-\t-\n")
    assert ("1 without a name" in page, "read as Western" in page) == (True, True)
    assert "Line 3: &#x27;X&#x27; is not an NCBI" in load(GENE_INFO + "7719\tx\tSmad5\t-\t-\n")
    forget_layers(7719)  # as after a restore on another machine
    assert layer_of(GeneTable.objects.get()).rows(Kind.ACCESSION, "778759")
    assert current_lexicon().with_ncbi_gene("778759").name == "Précis"


def test_a_choice_of_organism_is_listed_once(signed_in, imported):
    imported("MDM2 binds TP53.")
    url = reverse("set-organism", args=[Abstract.objects.get().id])
    signed_in.post(url, {"taxon": 10090})
    page = signed_in.get("/names/").text
    assert (Correction.objects.count(), page.count("A protein of mouse")) == (2, 1)


def test_a_table_that_keeps_stopping_the_worker_is_given_up(user, work):
    load_gene_table(user, io.BytesIO(b"hgnc_id,symbol\n5,A1BG"))
    GeneUpload.objects.update(attempts=3)
    work()
    assert "kept stopping" in GeneUpload.objects.get().problem
    assert not GeneTable.objects.exists()
