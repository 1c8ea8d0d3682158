import io

from curation.models.gene_tables import GeneTable
from curation.models.proteins import Correction
from curation.models.relations import Evidence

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


def test_only_an_administrator_loads_tables(signed_in, user):
    def load(**fields):
        table = io.BytesIO(b"symbol,name\nCDC42,<b>GTPase</b>")
        return signed_in.post("/names/tables/", {"file": table, **fields}, follow=True)

    assert load(organism="yeast").status_code == 403
    user.is_superuser = True
    user.save()
    assert "no HGNC ID column" in load().text
    assert "its NCBI taxon" in load(organism="Ciona").text
    assert "Loaded 1 S. cerevisiae genes" in load(organism="yeast").text
    assert GeneTable.objects.get().taxon == 4932
