from curation.models.papers import Paper
from curation.models.relations import Evidence


def test_the_samples_show_what_the_product_can_do(signed_in, work):
    signed_in.post("/samples/add/")
    work()
    evidence = Evidence.objects.select_related("relation__a", "relation__b")
    organisms = {side.organism for one in evidence for side in (one.relation.a, one.relation.b)}
    assert {"human", "mouse", "S. cerevisiae", "HIV-1"} <= organisms
    assert any(one.relation.is_of_one_protein for one in evidence)
    article = Paper.objects.exclude(abstracts__full_text="").get()
    own = evidence.filter(paper=article)
    assert {one.claim for one in own} == {"asserted", "negated", "hedged", "cited"}
    methods = {method for one in own for method in one.methods or ()}
    assert methods == {"MI:0007", "MI:0018", "MI:0065", "MI:0096"}
    assert "Suggested" in signed_in.get(f"/papers/{article.id}/").text
    signed_in.post("/samples/remove/")
    assert not Paper.objects.exists()
