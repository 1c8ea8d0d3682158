from curation.models.relations import Evidence
from curation.presentation.diagram import diagram_of


def test_what_stands_between_a_match_is_folded(imported):
    aside = "a small and very widely expressed adaptor of many different kinds of cultured cells"
    imported(f"GRB2, {aside}, binds to SOS1.")
    words = [word.text for word in diagram_of(Evidence.objects.get()).words]
    assert words == ["GRB2", "…", "binds", "to", "SOS1", "…"]


def test_the_proteins_of_a_list_are_drawn_by_name(imported):
    imported("BRAF phosphorylates MEK1/2.")
    drawn = {
        tuple(word.text for word in diagram_of(evidence, whole=whole).words if word.role)
        for evidence in Evidence.objects.all()
        for whole in (False, True)
    }
    assert drawn == {("BRAF", "phosphorylates", name) for name in ("MEK1", "MEK2")}
